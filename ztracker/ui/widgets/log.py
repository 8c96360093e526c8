"""The latest results with their arithmetic, and whatever the tracker has to say."""

from ztracker.core.events import Entry
from ztracker.ui.desk import Desk
from ztracker.ui.text import BLANK, Line, plain, rule, wrap
from ztracker.ui.widgets.panel import Panel
from ztracker.ui.widgets.prompt import overlong
from ztracker.views.board import digest


class LogPanel(Panel):
    def lines_for(self, desk: Desk, width: int, height: int) -> list[Line]:
        room, log, halt = height - 1, desk.log, desk.session.halt
        older = max(0, len(log) - desk.fresh - (len(halt.entries) if halt else 0))
        fresh = digest(log[older:])
        lines = [*self.sitting.messages(width), *overlong(desk, width)][:room]
        wanted = room + desk.log_scroll
        unseen = len(fresh)
        for entry in reversed([*digest(log[:older])[-wanted:], *fresh[-wanted:]]):
            if len(lines) >= wanted:
                break
            lines[:0] = wrap(_line(entry, fresh=unseen > 0), width - 1, 3)
            unseen -= len(lines) <= wanted
        desk.log_scroll = max(0, min(desk.log_scroll, len(lines) - room))
        shown = lines[: len(lines) - desk.log_scroll][-room:]
        note = "PgDn for the latest" if desk.log_scroll else ""
        if unseen > 0 and not desk.said:
            note = f"▲ {unseen} more: PgUp, or l"
        return [rule(plain("Log", "title"), width, "──", note), *shown, *[BLANK] * room][:height]

    def wheel(self, step: int) -> None:
        if desk := self.sitting.desk:
            desk.log_scroll = max(0, desk.log_scroll - step)


def _line(entry: Entry, *, fresh: bool) -> Line:
    ink = "dim" if not fresh else "" if entry.public else "secret"
    return (
        (f" {entry.text}", ink),
        (f": {entry.detail}." if entry.detail else ".", "dim"),
        ("" if entry.public else " (secret)", "secret" if fresh else "dim"),
    )
