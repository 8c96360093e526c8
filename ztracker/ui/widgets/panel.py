"""The parts of the GM's screen have this in common."""

from ztracker.ui.app_controller import AppController
from ztracker.ui.canvas import Canvas
from ztracker.ui.game_controller import GameController
from ztracker.ui.text import Line


class Panel(Canvas):
    """It draws the open campaign; on the start screen there is none."""

    def __init__(self, controller: AppController) -> None:
        super().__init__()
        self.controller = controller

    def draw(self, width: int, height: int) -> list[Line]:
        game = self.controller.game
        return self.lines_for(game, width, height) if game else []

    def lines_for(self, game: GameController, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def click(self, y: int) -> None:
        pass

    def wheel(self, step: int) -> None:
        """`step` is -1 for up and 1 for down."""
