"""How the turn order, the panels beside it and the log share the screen."""

from textual.containers import Container, Horizontal

from ztracker.ui.app_controller import AppController
from ztracker.ui.game_controller import GameController
from ztracker.ui.widgets.grapple import restrained
from ztracker.ui.widgets.initiative import InitiativeList
from ztracker.ui.widgets.log import LogPanel
from ztracker.ui.widgets.side import SidePanels
from ztracker.ui.widgets.summary import summary

THREE_COLUMNS = 136  # from this width the log stands beside the rest
# In lines. The choices take the log's place, so the least log is as tall as they are.
LEAST_LOG, LEAST_FIGHT, EXTRA_PANEL, EDGES = 5, 9, 4, 2


class Board(Container):
    def __init__(self, controller: AppController) -> None:
        self.order, self.side = InitiativeList(controller), SidePanels(controller)
        self.log_panel = LogPanel(controller)
        self.fight = Horizontal(self.order, self.side)
        self.panels = self.order, self.side, self.log_panel
        super().__init__(self.fight, self.log_panel)

    def share_out(self, game: GameController, width: int, height: int) -> None:
        """A short turn order gives its room to the log, and any gives way to a summary."""
        tall = self.log_panel.tall = width >= THREE_COLUMNS
        if tall != self.has_class("-three-columns"):
            self.toggle_class("-three-columns")
        most = height if tall else max(3, height - LEAST_LOG)
        game.selection.fit(most - EDGES)
        if tall:
            self.fight.styles.height = "100%"
            return
        wanted = min(most, max(len(game.selection.rows) + EDGES, _for_panels(game, height)))
        if game.line is None:  # else the GM has moved on, and needs the whole list
            around = 1 + len(self.log_panel.notices(game, width))
            told = summary(game, width, height - min(wanted, LEAST_FIGHT) - around)
            if told:
                wanted = min(wanted, max(LEAST_FIGHT, height - around - len(told)))
        self.fight.styles.height = wanted


def _for_panels(game: GameController, height: int) -> int:
    campaign, lines = game.scene.campaign, height // 2 + EDGES
    if restrained(game.scene) or (campaign.challenge and not campaign.challenge.result):
        lines += EXTRA_PANEL
    return lines + EXTRA_PANEL if campaign.places else lines
