"""The latest results with their arithmetic, and whatever the tracker has to say."""

from collections.abc import Callable

from textual import events

from ztracker.core.events import Entry
from ztracker.ui.desk import Desk
from ztracker.ui.text import BLANK, Line, plain, rule, wrap
from ztracker.ui.widgets.panel import Panel
from ztracker.views.board import digest


class LogPanel(Panel):
    def __init__(self, desk: Callable[[], Desk | None], messages: Callable[[int], list[Line]]):
        super().__init__(desk)
        self.messages = messages

    def lines_for(self, desk: Desk, width: int, height: int) -> list[Line]:
        room, log, halt = height - 1, desk.log, desk.session.halt
        older = max(0, len(log) - desk.fresh - (len(halt.entries) if halt else 0))
        fresh = digest(log[older:])
        lines = self.messages(width)[:room]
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

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._scroll(1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._scroll(-1)

    def _scroll(self, step: int) -> None:
        if desk := self.desk():
            desk.log_scroll = max(0, desk.log_scroll + step)
            self.redraw()


def _line(entry: Entry, *, fresh: bool) -> Line:
    ink = "dim" if not fresh else "" if entry.public else "secret"
    return (
        (f" {entry.text}", ink),
        (f": {entry.detail}." if entry.detail else ".", "dim"),
        ("" if entry.public else " (secret)", "secret" if fresh else "dim"),
    )
