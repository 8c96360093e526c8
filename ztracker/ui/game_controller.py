"""The state of the main screen: the open campaign, what is selected, and what is being typed."""

from collections.abc import Callable
from copy import copy
from itertools import islice

from ztracker.commands import completion, reference
from ztracker.commands.arguments.attacks import WhichTarget
from ztracker.commands.registry import verbs_for
from ztracker.core.model.combatant import Combatant
from ztracker.core.model.errors import Refusal
from ztracker.core.model.log import LogEntry
from ztracker.session import Reply, Request, Session
from ztracker.ui.editor import Editor
from ztracker.ui.pages.menu import Menu
from ztracker.ui.pages.page import Page
from ztracker.ui.selection import Selection
from ztracker.views import board
from ztracker.views.listing import Line, Listing, Row

CHARACTERS = {"space": " "}  # of the keys that verbs know by name
MOVES = {"up": -1, "k": -1, "down": 1, "j": 1, "home": -10_000, "end": 10_000}
# No answer starts with one of these, so they keep working while a question is open.
DURING_QUESTIONS = {"u", "U", "q", "?", "p", "l", ":", "T", "up", "down", "pageup", "pagedown"}
STAT_BLOCK_OPENINGS = ("", "add", "add from")  # a pasted one may take the place of these
LINES_RECALLED = 100
# These can play many steps at once, so a crowd or a long skip of time makes them slow.
HEAVY_KEYS = ("enter", " ", "z", "u", "U")
CROWD = 1000
NOT_AMENDED = "The correction is dropped, and nothing has changed."


class GameController:
    def __init__(
        self, session: Session, pages: list[Page], handle_request: Callable[[Request], None]
    ) -> None:
        self.session, self.pages, self.handle_request = session, pages, handle_request
        self.scene = session.scene()
        self.selection = Selection(self.scene)
        verbs = verbs_for(session.rules).values()
        self.hotkeys = {CHARACTERS.get(verb.key, verb.key): verb for verb in verbs if verb.key}
        self.line: Editor | None = None
        self.answer = Editor()
        self.messages: list[str] = board.recap(self.scene) if self.scene.everyone else []
        self.fresh = 0  # how many of the log's entries the latest command made
        self.log_scroll = 0
        self._typed: list[str] | None = None
        self._recalled = 0
        self._present_selection: Selection | None = None  # kept while an amendment shows the past

    @property
    def log(self) -> list[LogEntry]:
        if not (asked := self.session.open_question):
            return self.session.log
        if self.session.amendment:  # its question is in the past, before the log's latest lines
            return list(asked.entries)
        return [*self.session.log, *asked.entries]

    @property
    def idle(self) -> bool:
        """Whether nothing is being typed or asked."""
        return self.line is None and not self.session.open_question

    # Keys

    def press(self, key: str) -> None:
        if self.line is not None:
            self._type(self.line, key)
        elif self.session.open_question and (
            self.answer.text.strip() or key not in DURING_QUESTIONS
        ):
            self._type_answer(key)
        elif key in MOVES:
            self.selection.move(MOVES[key])
        elif key in ("pageup", "pagedown"):
            self.log_scroll = max(0, self.log_scroll + (3 if key == "pageup" else -3))
        elif key == ":":
            self.open_line("")
        elif key == "enter" and not self.selection.who:
            self.selection.toggle_fold()
        elif key in self.hotkeys:
            self.choose(reference.opening(self.hotkeys[key]))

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
        if self.line is not None:
            return key == "enter" and self.is_slow(self.line.text)
        if key in HEAVY_KEYS:
            return bool(self.session.amendment or self.scene.campaign.skip) or self._crowded
        verb = self.hotkeys.get(key)
        return verb is not None and verb.slow and not verb.needs_words

    def is_slow(self, line: str) -> bool:
        verb = completion.verb_of(self.scene, line)
        return (verb is not None and verb.slow) or self._crowded

    @property
    def _crowded(self) -> bool:
        return len(self.scene.everyone) > CROWD

    def choose(self, line: Line, attachment: str = "") -> None:
        if line.finished:
            self.run(line.text, attachment)
        else:
            self.open_line(line.opening)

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
        return completion.completions(self.scene, self.session.sources(), line)

    def _history(self) -> list[str]:
        """What has been typed, starting from the campaign's own latest commands."""
        if self._typed is None:
            records = islice(self.session.history.records(), LINES_RECALLED)
            lines = [each.line for each in records if not each.joins and not each.amends]
            self._typed = [line for line in reversed(lines) if " " in line]  # one word has a key
        return self._typed

    def _type_answer(self, key: str) -> None:
        if key not in ("enter", "escape"):
            return self.answer.press(key)
        text, self.answer = self.answer.text, Editor()
        if key == "enter":
            self._show_reply(self.session.answer(text))
        else:
            self._cancel()

    def _cancel(self) -> None:
        self.messages = [NOT_AMENDED if self.session.amendment else "That step is taken back."]
        self.session.cancel()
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
        self._show_reply(reply, title=line)

    def _target_row(self, who: Combatant, line: str) -> Row:
        pools = map(str, self.scene.rules.report.pools(who))
        return Row(who.name, ", ".join([*pools, *board.tags(self.scene, who)]), Line(line))

    def _show_reply(self, reply: Reply, title: str = "") -> None:
        self._catch_up()
        if isinstance(reply, Listing):
            self.show(reply)
        elif isinstance(reply, Request):
            self.handle_request(reply)
        elif reply and "\n" in reply:  # more than the log may have room for
            self.show(Listing(title, [Row("", each) for each in reply.splitlines()], from_end=True))
        elif reply:
            self.messages = [reply]

    def show(self, listing: Listing) -> None:
        def choose(row: Row) -> None:
            if row.line:
                if not listing.stays:
                    self.pages.clear()
                self.choose(row.line, listing.attachment)

        def reload() -> Listing:
            reply = self.session.run(listing.stays, listing.subject)
            assert isinstance(reply, Listing)
            return reply

        if self.session.amendment and not self.session.open_question:  # this is its preview
            self.pages.append(Menu(listing, choose, on_close=self._cancel))
        else:
            self.pages.append(Menu(listing, choose, reload if listing.stays else None))

    def _latest_entry_count(self) -> int:
        """How many of the log's entries the latest command made."""
        count = 0
        for record in self.session.history.records():
            count += len(record.log)
            if not record.joins:
                break
        return count

    def _catch_up(self) -> None:
        """Follow whatever the session has just done."""
        session, asked = self.session, self.session.open_question
        if self.scene.campaign is (asked.campaign if asked else session.campaign):
            return
        self.scene = session.scene()
        self._follow_selection(in_the_past=bool(asked and session.amendment))
        self.fresh, self.log_scroll = self._latest_entry_count(), 0
        if asked:
            self.pages.clear()
        for page in list(self.pages):
            if not page.refresh():
                self.pages.remove(page)

    def _follow_selection(self, *, in_the_past: bool) -> None:
        if in_the_past:
            self._present_selection = self._present_selection or copy(self.selection)
        elif self._present_selection:
            self.selection, self._present_selection = self._present_selection, None
        self.selection.follow(self.scene)
