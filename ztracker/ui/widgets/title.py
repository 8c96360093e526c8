"""The top line: which campaign, when it is, and whether it is saved."""

from ztracker.core.model.durations import date
from ztracker.ui.game_controller import GameController
from ztracker.ui.text import Line, between, fit, pad, plain
from ztracker.ui.widgets.panel import Panel
from ztracker.ui.widgets.phones import company
from ztracker.views.board import round_name


class TitleBar(Panel):
    def lines_for(self, game: GameController, width: int, height: int) -> list[Line]:
        scene = game.scene
        if game.session.save_error:
            return [
                fit(plain(" NOT SAVED. Trying again; 'save FILE' saves elsewhere."), width, "alarm")
            ]
        left = (
            (f" {pad(scene.campaign.name, max(8, width - 62)).rstrip()}", "title"),
            (f"   {round_name(scene)}", "bold"),
            (f"   {date(scene.time)}", ""),
            (f"   {scene.rules.report.summary(scene)}", "dim"),
        )
        return [fit(between(left, (*company(game), ("saved ", "good")), width), width, "bar")]
