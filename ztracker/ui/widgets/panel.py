"""A part of the main screen."""

from collections.abc import Callable

from ztracker.ui.canvas import Canvas
from ztracker.ui.desk import Desk
from ztracker.ui.text import Line


class Panel(Canvas):
    """It draws from whichever desk is in use; on the start screen there is none."""

    def __init__(self, desk: Callable[[], Desk | None]) -> None:
        super().__init__()
        self.desk = desk

    def draw(self, width: int, height: int) -> list[Line]:
        desk = self.desk()
        return self.lines_for(desk, width, height) if desk else []

    def lines_for(self, desk: Desk, width: int, height: int) -> list[Line]:
        raise NotImplementedError
