"""The campaign in hand, with its open question, its log and its save."""

import secrets
from pathlib import Path
from typing import Self

from attrs import evolve, frozen

from ztracker.commands.adding import FROM_FILE, stat_block_kind
from ztracker.commands.call import Reading, play
from ztracker.core.campaign import Answer, Campaign, Order
from ztracker.core.engine import Halt
from ztracker.core.errors import Refusal
from ztracker.core.events import Entry
from ztracker.core.rulesets import RULE_SETS, new_campaign, scene_of
from ztracker.core.scene import Scene
from ztracker.storage import campaigns, files
from ztracker.storage.codec import Writer
from ztracker.storage.history import Bookmark, History
from ztracker.storage.library import Shelf
from ztracker.storage.save import Save
from ztracker.views import players
from ztracker.views.listing import Listing, Row, heading

LOG_KEPT = 60  # entries in memory; the rest are in the history


@frozen
class Request:
    """Something that only the screen can do."""

    what: str
    argument: str = ""


Reply = Listing | Request | str | None


class Session:
    """`live` is a GM at the screen: questions are asked, and each action is saved at once."""

    def __init__(self, campaign: Campaign, history: History, save: Save | None, live: bool) -> None:
        self.campaign, self.history, self.save, self.live = campaign, history, save, live
        self.rules = RULE_SETS[campaign.rules]
        self.shelf = Shelf(self.rules)
        self.halt: Halt | None = None
        self.trouble = ""  # why the last save failed
        self.notices: list[str] = []
        self.told: list[Entry] = []  # for a script to print and clear
        if history.mend():
            self.notices.append("The history file is torn or missing; the fight itself is whole.")
        self.log = history.log(LOG_KEPT)
        self._reopen_question()

    @classmethod
    def open(cls, path: Path, *, live: bool) -> Self:
        save = Save(path)
        save.lock()
        try:
            return cls(*save.load(), save, live)
        except Refusal:
            save.unlock()
            raise

    @classmethod
    def create(
        cls, path: Path | None, name: str, rules: str, seed: int | None = None, *, live: bool
    ) -> Self:
        """Nothing is written until the first action, or `write`."""
        campaign = new_campaign(name, rules, secrets.randbits(32) if seed is None else seed)
        if not path:
            return cls(campaign, History(None, Bookmark(), Writer()), None, live)
        save = Save(path)
        save.lock()
        return cls(campaign, save.history(Bookmark()), save, live)

    def scene(self) -> Scene:
        """How things stand for the GM, partway through any open question."""
        return scene_of(self.halt.campaign if self.halt else self.campaign)

    def players_view(self) -> players.PlayersView:
        return players.view(
            scene_of(self.campaign), self.history.log(players.LOG_LINES, public=True)
        )

    def reading(self, order: Order, scene: Scene | None = None) -> Reading:
        return Reading(scene or scene_of(self.campaign), order, self.shelf)

    # Playing

    def run(self, line: str, selected: int | None = None, attachment: str = "") -> Reply:
        order = Order(line, selected, attachment)
        words = self.reading(order)
        if (match := FROM_FILE.fullmatch(line)) and not attachment:
            text = files.read_text(Path(match["file"].strip("\"'")).expanduser())
            if self.live and not match["form"] and words.verb.name == "add":
                return self.preview(text, int(match["count"] or 1))
            return self.run(line, selected, text)
        if words.verb.errand:
            reply: Reply = words.verb.run(self, words)
            return reply
        if self.halt:
            raise Refusal("Answer the open question first, or press Esc.")
        self._play(order, joins=False)
        return None

    def preview(self, text: str, count: int = 1) -> Listing:
        """What was understood of a stat block, and what can be done with it."""
        kind, account = stat_block_kind(self.reading(Order("add", attachment=text)))
        add = f"add {count} from clipboard"
        rows = [
            Row("Add it", "as printed", add),
            Row("Add as a zombie", "with the template applied", f"{add} as zombie"),
            Row("Add as a boss", "undead, with its own attacks", f"{add} as boss"),
            Row("Keep it", "in the bestiary, for any campaign", "keep from clipboard"),
            heading("What was read"),
            *(
                Row("", line)
                for line in sorted(account, key=lambda line: not line.startswith("Not"))
            ),
        ]
        return Listing(kind.name, rows, attachment=text)

    def answer(self, text: str) -> None:
        if self.halt and (order := self.campaign.pending):
            answers = (*order.answers, Answer(self.halt.question.key, text.strip()))
            self._play(evolve(order, answers=answers), joins=True)

    def cancel(self) -> None:
        """Take back the step in hand. Steps that were finished stand."""
        if not self.halt:
            return
        for record in self.history.records():
            if record.after.combatants or record.after.fields.keys() - {"pending"}:
                break
            if not record.joins:
                # Nothing was finished, so leave nothing to undo.
                self.campaign, self.halt = self.history.undo(self.campaign)[0], None
                self.history.undone = []
                return self._changed()
        self.commit("", evolve(self.campaign, pending=None), (), joins=True)

    def _play(self, order: Order, *, joins: bool) -> None:
        asking = self.live or joins
        outcome = play(self.campaign, order, self.shelf, asking=asking)
        self.commit(order.line, outcome.campaign, outcome.entries, joins=joins, halt=outcome.halt)

    def commit(
        self,
        line: str,
        campaign: Campaign,
        entries: tuple[Entry, ...],
        *,
        joins: bool = False,
        halt: Halt | None = None,
    ) -> None:
        self.history.add(line, self.campaign, campaign, entries, joins=joins)
        self.campaign, self.halt = campaign, halt
        self.log = [*self.log[-2 * LOG_KEPT :], *entries]
        if not self.live:
            self.told += entries
        self._changed()

    def undo(self) -> str:
        self.campaign, records = self.history.undo(self.campaign)
        del self.log[max(0, len(self.log) - sum(len(record.log) for record in records)) :]
        if len(self.log) < LOG_KEPT // 2:
            self.log = self.history.log(LOG_KEPT)
        self._reopen_question()
        self._changed()
        return records[-1].line

    def redo(self) -> str:
        self.campaign, records = self.history.redo(self.campaign)
        self.log += [entry for record in records for entry in record.log]
        self._reopen_question()
        self._changed()
        return records[0].line

    def _reopen_question(self) -> None:
        self.halt = None
        if not (order := self.campaign.pending):
            return
        try:
            outcome = play(self.campaign, order, self.shelf, asking=True)
        except Refusal as refusal:
            self.notices.append(f"The open command '{order.line}' was dropped: {refusal}")
            return self.commit("", evolve(self.campaign, pending=None), (), joins=True)
        self.halt = outcome.halt
        if outcome.campaign != self.campaign:  # the rules or the library have changed since
            self.commit(
                order.line, outcome.campaign, outcome.entries, joins=True, halt=outcome.halt
            )

    # Saving

    def _changed(self) -> None:
        if self.live:
            self.write()

    def write(self) -> None:
        """A failure is kept in `trouble`: the fight goes on in memory, and is written again."""
        if not self.save:
            return
        try:
            kept = self.save.write(self.campaign, self.history)
        except OSError as error:
            self.trouble = f"{self.save.path} cannot be written: {files.cause(error)}."
            return
        self.trouble = ""
        if kept:
            self.notices.append(f"The save was changed by something else. That version is {kept}.")

    def move_to(self, save: Save) -> None:
        """Carry on in another file, with the whole history."""
        save.lock()
        self.history.move_to(save.actions)
        self.close()
        self.save = save
        if self.live:
            campaigns.remember(save.path)

    def back_up(self) -> None:
        if self.save and not self.trouble and self.save.path.exists():
            self.save.back_up(self.campaign, self.history)

    def close(self) -> None:
        if self.save:
            self.save.unlock()
