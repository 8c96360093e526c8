"""The GM's place at the table: the open campaign, what is selected, and what is being typed."""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice
from typing import TYPE_CHECKING

from ztracker.commands import completion
from ztracker.commands.fighting import WhichTarget
from ztracker.commands.registry import verbs_for
from ztracker.core.combatant import Combatant
from ztracker.core.errors import Refusal
from ztracker.core.events import Entry
from ztracker.session import Request, Session
from ztracker.ui.editor import Editor
from ztracker.ui.pages.menu import Menu
from ztracker.ui.selection import Selection
from ztracker.views import board
from ztracker.views.listing import Listing, Row

if TYPE_CHECKING:
    from ztracker.ui.pages.page import Page

MOVES = {"up": -1, "k": -1, "down": 1, "j": 1, "home": -10_000, "end": 10_000}
# No answer starts with one of these, so they keep working while a question is open.
DURING_QUESTIONS = {"u", "U", "q", "?", "p", "l", ":", "T", "up", "down", "pageup", "pagedown"}
STAT_BLOCK_OPENINGS = ("", "add", "add from")  # a pasted one may take the place of these
LINES_RECALLED = 100
SLOW_VERBS = ("add", "bring", "time", "rest", "log", "export", "restore")
CROWD = 1000


class Desk:
    def __init__(self, session: Session, pages: list[Page], ask: Callable[[Request], None]) -> None:
        self.session, self.pages, self.ask = session, pages, ask
        self.scene = session.scene()
        self.selection = Selection(self.scene)
        self.hotkeys = {verb.key: verb for verb in verbs_for(session.rules).values() if verb.key}
        self.line: Editor | None = None
        self.answer = Editor()
        self.said: list[str] = board.recap(self.scene) if self.scene.everyone else []
        self.fresh = 0  # how many of the log's entries the latest command made
        self.log_scroll = 0
        self._typed: list[str] | None = None
        self._recalled = 0

    @property
    def log(self) -> list[Entry]:
        halt = self.session.halt
        return [*self.session.log, *halt.entries] if halt else self.session.log

    @property
    def idle(self) -> bool:
        """Whether nothing is being typed or asked."""
        return self.line is None and not self.session.halt

    # Keys

    def press(self, key: str) -> None:
        if self.line is not None:
            self._type(self.line, key)
        elif self.session.halt and (self.answer.text or key not in DURING_QUESTIONS):
            self._reply(key)
        elif key in MOVES:
            self.selection.move(MOVES[key])
        elif key in ("pageup", "pagedown"):
            self.log_scroll = max(0, self.log_scroll + (3 if key == "pageup" else -3))
        elif key == ":":
            self.open_line("")
        elif key == "enter" and not self.selection.who:
            self.selection.toggle_fold()
        elif key in self.hotkeys:
            self.choose(self.hotkeys[key].opening)

    def paste(self, text: str) -> None:
        """Several lines, or one with hit points in it, are a stat block. The rest is typing."""
        text = text.strip()
        several_lines = len(text.splitlines()) > 1
        typed = (self.line or self.answer).text.strip()
        if several_lines and typed not in STAT_BLOCK_OPENINGS:
            raise Refusal("Several lines cannot be pasted here. For a stat block, press Esc first.")
        if several_lines or (self.idle and "; hp " in text):
            self.show(self.session.preview(text))
            self.line = None
        elif text:
            if self.idle:
                self.open_line("")
            (self.line or self.answer).paste(text)

    def may_be_slow(self, key: str) -> bool:
        """Whether this key could set off more than a moment's work."""
        if key not in ("enter", "z", "l", "u", "U"):
            return False
        if self.line is not None:
            verb = completion.verb_of(self.scene, self.line.text)
            slow = verb is not None and verb.name in SLOW_VERBS
        else:
            slow = key == "l" or self.scene.campaign.skip is not None
        return slow or len(self.scene.everyone) > CROWD

    def choose(self, command: str, attachment: str = "") -> None:
        """Run it, or open the line on it if it ends in a space."""
        if command.endswith(" "):
            self.open_line(command)
        else:
            self.run(command, attachment)

    def open_line(self, text: str) -> None:
        self.line, self._recalled = Editor(text), 0

    def _type(self, line: Editor, key: str) -> None:
        if key == "escape" or (key == "backspace" and not line.text):
            self.line = None
        elif key == "enter":
            self.line = None
            if line.text.strip():
                self._history().append(line.text)
                self.run(line.text)
        elif key == "tab":
            if words := self.completions():
                line.before = completion.complete(line.before, words[0])
        elif key in ("up", "down"):
            lines = self._history()
            self._recalled = max(0, min(len(lines), self._recalled + (1 if key == "up" else -1)))
            line.set(lines[-self._recalled] if self._recalled else "")
        else:
            line.press(key)

    def completions(self) -> list[str]:
        line = self.line.before if self.line else ""
        return completion.completions(self.scene, self.session.shelf, line)

    def _history(self) -> list[str]:
        """What has been typed, starting from the campaign's own latest commands."""
        if self._typed is None:
            records = islice(self.session.history.records(), LINES_RECALLED)
            lines = [each.line for each in records if not each.joins and " " in each.line]
            self._typed = lines[::-1]
        return self._typed

    def _reply(self, key: str) -> None:
        if key not in ("enter", "escape"):
            return self.answer.press(key)
        text, self.answer = self.answer.text, Editor()
        if key == "enter":
            self.session.answer(text)
        else:
            self.session.cancel()
            self.said = ["That step is taken back."]
        self._catch_up()

    # Commands

    def run(self, line: str, attachment: str = "") -> None:
        who = self.selection.who
        try:
            reply = self.session.run(line, who.id if who else None, attachment)
        except WhichTarget as which:
            reply = Listing(
                str(which).rstrip("."), [self._target_row(*pair) for pair in which.choices]
            )
        self._catch_up()
        if isinstance(reply, Listing):
            self.show(reply)
        elif isinstance(reply, Request):
            self.ask(reply)
        elif reply and "\n" in reply:  # more than the log may have room for
            self.show(Listing(line, [Row("", each) for each in reply.splitlines()], from_end=True))
        elif reply:
            self.said = [reply]

    def _target_row(self, who: Combatant, command: str) -> Row:
        pools = map(str, self.scene.rules.report.pools(who))
        return Row(who.name, ", ".join([*pools, *board.tags(self.scene, who)]), command)

    def show(self, listing: Listing) -> None:
        def choose(row: Row) -> None:
            if not listing.stays:
                self.pages.clear()
            self.choose(row.command, listing.attachment)

        def again() -> Listing:
            reply = self.session.run(listing.stays, listing.subject)
            assert isinstance(reply, Listing)
            return reply

        self.pages.append(Menu(listing, choose, again if listing.stays else None))

    def _news(self) -> int:
        """How many of the log's entries the latest command made."""
        count = 0
        for record in self.session.history.records():
            count += len(record.log)
            if not record.joins:
                break
        return count

    def _catch_up(self) -> None:
        """Follow whatever the session has just done."""
        session = self.session
        if self.scene.campaign is (session.halt.campaign if session.halt else session.campaign):
            return
        self.scene = session.scene()
        self.selection.follow(self.scene)
        self.fresh, self.log_scroll = self._news(), 0
        if session.halt:
            self.pages.clear()
        for page in list(self.pages):
            if not page.refresh():
                self.pages.remove(page)
