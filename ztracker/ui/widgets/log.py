"""The latest results with their arithmetic, and whatever the tracker has to say."""

from ztracker.core.model.log import LogEntry
from ztracker.ui.game_controller import GameController
from ztracker.ui.text import BLANK, Line, plain, rule, wrap
from ztracker.ui.widgets.panel import Panel
from ztracker.ui.widgets.prompt import overlong
from ztracker.views.board import digest


class LogPanel(Panel):
    def lines_for(self, game: GameController, width: int, height: int) -> list[Line]:
        room, log, asked = height - 1, game.log, game.session.open_question
        older = max(0, len(log) - game.fresh - (len(asked.entries) if asked else 0))
        fresh = digest(log[older:])
        lines = [*self.controller.messages(width), *overlong(game, width)][:room]
        wanted = room + game.log_scroll
        unseen = len(fresh)
        for entry in reversed([*digest(log[:older])[-wanted:], *fresh[-wanted:]]):
            if len(lines) >= wanted:
                break
            lines[:0] = wrap(_line(entry, fresh=unseen > 0), width - 1, 3)
            if len(lines) <= wanted:
                unseen -= 1
        game.log_scroll = max(0, min(game.log_scroll, len(lines) - room))
        shown = lines[: len(lines) - game.log_scroll][-room:]
        note = "PgDn for the latest" if game.log_scroll else ""
        if unseen > 0 and not game.messages:
            note = f"▲ {unseen} more: PgUp, or l"
        return [rule(plain("Log", "title"), width, "──", note), *shown, *[BLANK] * room][:height]

    def wheel(self, step: int) -> None:
        if game := self.controller.game:
            game.log_scroll = max(0, game.log_scroll - step)


def _line(entry: LogEntry, *, fresh: bool) -> Line:
    ink = "dim" if not fresh else "" if entry.public else "secret"
    return (
        (f" {entry.text}", ink),
        (f": {entry.detail}." if entry.detail else ".", "dim"),
        ("" if entry.public else " (secret)", "secret" if fresh else "dim"),
    )
