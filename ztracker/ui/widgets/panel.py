"""The parts of the GM's screen have this in common."""

from ztracker.ui.canvas import Canvas
from ztracker.ui.desk import Desk
from ztracker.ui.sitting import Sitting
from ztracker.ui.text import Line


class Panel(Canvas):
    """It draws from whichever desk is in use; on the start screen there is none."""

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting.colours)
        self.sitting = sitting

    def redraw(self) -> None:
        if self.colours != self.sitting.colours:
            self.colours = self.sitting.colours
            self.refresh()
        super().redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        desk = self.sitting.desk
        return self.lines_for(desk, width, height) if desk else []

    def lines_for(self, desk: Desk, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def click(self, y: int) -> None:
        pass

    def wheel(self, step: int) -> None:
        """`step` is -1 for up and 1 for down."""
