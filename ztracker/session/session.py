"""The campaign in hand, with its open question, its log and its save."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Self

from attrs import evolve, frozen

from ztracker.commands.adding import FROM_FILE
from ztracker.commands.call import Reading, play
from ztracker.commands.words import Words
from ztracker.core.campaign import Answer, Campaign, Order
from ztracker.core.engine import Halt
from ztracker.core.errors import Refusal
from ztracker.core.events import Entry
from ztracker.core.library import Kind
from ztracker.core.rulesets import RULE_SETS, new_campaign, scene_of
from ztracker.core.scene import Scene
from ztracker.session import preview
from ztracker.session.mishaps import guarded
from ztracker.storage import campaigns, checkpoints, files
from ztracker.storage.codec import Json, Writer
from ztracker.storage.drafts import Drafts
from ztracker.storage.history import Bookmark, History
from ztracker.storage.journal import Journal, Link
from ztracker.storage.library import Shelf
from ztracker.storage.save import Save
from ztracker.views import players
from ztracker.views.listing import Listing

LOG_KEPT = 60  # entries, for the screen; the rest are in the history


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
        self.drafts = Drafts()
        self.shelf = Shelf(self.rules, self.drafts)
        self.halt: Halt | None = None
        self.trouble = ""  # why the last save failed
        self.notices: list[str] = []
        self.told: list[Entry] = []  # for a script to print and clear
        self._remembered = False
        self._moving_from: Save | None = None  # its history is yet to be copied to `save`
        if save and (kept := save.protect_spare(campaign, history)):
            what = "is not the one last played here" if files.stamp(save.path) else "was missing"
            self._offer(save, kept, f"The save {what}. What was last played")
        if history.torn:
            self.notices.append(
                "The history file is torn, missing or another copy's; the fight itself is whole."
            )
        self._reopen_question()

    @classmethod
    def open(cls, path: Path, *, live: bool) -> Self:
        save = Save(path)
        save.lock()
        try:
            session = cls(*save.load(), save, live)
        except BaseException:
            save.unlock()
            raise
        session._remember()
        return session

    @classmethod
    def recover(cls, path: Path) -> Self:
        kept = Save(path).recover()
        session = cls.open(path, live=True)
        damaged = f" The damaged save is {kept}." if kept else ""
        session.notices.append(f"This is the last good copy.{damaged}")
        return session

    @classmethod
    def create(
        cls, path: Path | None, name: str, rules: str, seed: int | None = None, *, live: bool
    ) -> Self:
        """Nothing is written until the first action, or `write`."""
        campaigns.check_name(name)
        campaign = new_campaign(
            name, rules, int.from_bytes(os.urandom(4)) if seed is None else seed
        )
        bookmark = Bookmark(series=campaign.seed)
        if not path:
            return cls(campaign, History(Journal(None), bookmark, Writer()), None, live)
        save = Save(path)
        save.lock_new()
        return cls(campaign, save.history(bookmark), save, live)

    @property
    def log(self) -> list[Entry]:
        """The end of the log, oldest first."""
        return self.history.log(LOG_KEPT)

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
        order = Order(Words(line).line, selected, attachment)
        words = self.reading(order)
        if (match := FROM_FILE.fullmatch(order.line)) and not attachment:
            path = files.path_of(match["file"].strip("\"'“”"))
            if not (text := files.read_text(path)):
                raise Refusal(f"{path} is empty.")
            if self.live and not match["form"] and words.verb.name == "add":
                return self.preview(text, int(match["count"] or 1))
            return self.run(line, selected, text)
        if words.verb.errand:
            reply: Reply = words.verb.run(self, words)
            return reply
        self.check_no_question()
        self._play(order, joins=False)
        return None

    def check_no_question(self) -> None:
        if self.halt and self.live:
            raise Refusal("Answer the open question first, or press Esc.")
        if self.halt:
            raise Refusal(
                f"The save has an open question: {self.halt.question.text} Answer it on the "
                "screen, or put 'answer ROLL' before this line. 'answer all' has it rolled, with "
                "any that follow."
            )

    def preview(self, text: str, count: int = 1) -> Listing:
        return preview.stat_block(self.reading(Order("add", attachment=text)), count)

    def answer(self, text: str) -> None:
        if self.halt and (order := self.campaign.pending):
            answers = (*order.answers, Answer(self.halt.question.key, text.strip()))
            self._play(evolve(order, answers=answers), joins=True)

    def cancel(self) -> None:
        """Take back the step in hand. Steps that were finished stand."""
        if self.halt:
            self._drop_question()

    def _drop_question(self) -> None:
        campaign = evolve(self.campaign, pending=None)
        if self.history.forget_if_idle():
            self.campaign, self.halt = campaign, None
            self._changed()
        else:
            self.commit("", campaign, (), joins=True)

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
        log_from: Link | None = None,
    ) -> None:
        self.history.add(line, self.campaign, campaign, entries, joins=joins, log_from=log_from)
        self.campaign, self.halt = campaign, halt
        if not self.live:
            self.told += entries
        self._changed()

    def keep(self, line: str, kind: Kind) -> None:
        """Put an entry in the bestiary, as an action that can be undone."""
        self.check_no_question()
        change = self.shelf.keep(kind)
        self._write_drafts()
        self.history.add(line, self.campaign, self.campaign, (), bestiary=change)
        self._changed()

    def undo(self) -> str:
        if not self.live:
            self.check_no_question()
        return self._go_to(*self.history.undo(self.campaign, self._restock))

    def redo(self) -> str:
        if not self.live:
            self.check_no_question()
        return self._go_to(*self.history.redo(self.campaign, self._restock))

    def _restock(self, change: Json, backwards: bool) -> None:
        if not self.shelf.restock(change, backwards=backwards):
            self.notices.append(
                f"Your bestiary has changed since, so {change['name']} is left as it is."
            )
        self._write_drafts()

    def _go_to(self, campaign: Campaign, line: str) -> str:
        self.campaign = campaign
        self._reopen_question()
        self._changed()
        return line

    def _reopen_question(self) -> None:
        self.halt = None
        if not (order := self.campaign.pending):
            return
        try:
            with guarded():  # one command that cannot go on must not keep the campaign shut
                outcome = play(self.campaign, order, self.shelf, asking=True)
        except Refusal as refusal:
            self.notices.append(f"The open command '{order.line}' was dropped: {refusal}")
            return self._drop_question()
        self.halt = outcome.halt
        if outcome.campaign != self.campaign:  # the rules or the library have changed since
            self.commit(
                order.line, outcome.campaign, outcome.entries, joins=True, halt=outcome.halt
            )

    # Saving

    def _changed(self) -> None:
        if self.live:
            self.write()

    def write_file(self, path: Path, data: bytes) -> None:
        """At once on the screen. A script's files wait for `write`."""
        self.drafts.add(path, data)
        self._write_drafts()

    def _write_drafts(self) -> None:
        if self.live:
            self.drafts.write_now()

    @property
    def unsaved(self) -> bool:
        """Whether the save has failed, or has been changed or deleted by something else."""
        return bool(self.trouble or (self.save and self.save.disturbed))

    def write(self) -> None:
        """A failure is kept in `trouble`: the fight goes on in memory, and is written again."""
        try:
            with self.drafts.writing():
                if self.save:
                    self._write_save(self.save)
        except OSError as error:
            self.trouble = f"{error.filename} cannot be written: {files.cause(error)}."
        else:
            self.trouble = ""

    def _write_save(self, save: Save) -> None:
        if self.history.journal.path != save.actions:  # a script has said 'save FILE'
            self.history = self._history_in(save, self._moving_from)
        known, deleted = save.history_trouble, save.disturbed and not files.stamp(save.path)
        try:
            kept = save.write(self.campaign, self.history)
        except OSError as error:
            raise OSError(error.errno, files.cause(error), str(save.path)) from None
        if kept:
            self._offer(save, kept, "The save was changed by something else. That version")
        if deleted:
            self.notices.append("The save was deleted by something else, and is written again.")
        if save.history_trouble and not known:
            self.notices.append(f"The fight is saved, but not its log. {save.history_trouble}")
        self._remember()

    def _offer(self, save: Save, kept: Path, what: str) -> None:
        path = save.kept_copies()[kept.stem]
        listed = checkpoints.listed(save, self.drafts).values()
        name = next(each.name for each in listed if each.path == path)
        self.notices.append(f"{what} is kept: 'restore {name}' brings it back ({kept}).")

    def _remember(self) -> None:
        """Only a campaign at the GM's screen becomes the last one, which the players follow."""
        if self.live and self.save and not self._remembered:
            campaigns.remember(self.save.path)
            self._remembered = True

    def move_to(self, save: Save) -> None:
        """Carry on in a new file, with the whole history. If that fails, nothing has changed."""
        save.lock_new()
        try:
            if save.last_good.exists():
                raise Refusal(f"{save.beside} holds a missing save's spare. Name another file.")
            if self.live:
                history = self._history_in(save, self.save)
                save.write(self.campaign, history)
                self.history = history
            elif self.save:
                self._moving_from = self._moving_from or self.save
                for path in reversed(self.drafts.saves_in(self.save.checkpoints)):
                    self.drafts.add(save.checkpoints / path.name, self.drafts.read(path))
        except OSError as error:
            save.unlock()
            raise Refusal(f"{save.path} cannot be written: {files.cause(error)}.") from None
        except Refusal:
            save.unlock()
            raise
        if self.save:
            self.save.unlock()
        self.save, self.trouble, self._remembered = save, "", False
        self._remember()

    def _history_in(self, new: Save, old: Save | None) -> History:
        if old:
            with suppress(OSError):  # the old disk may be gone, which is no reason to stay on it
                new.copy_history_from(old)
        return History(
            self.history.journal.carried_to(new.actions), self.history.bookmark, new.writer
        )

    def back_up(self) -> None:
        if self.save and not self.trouble and files.stamp(self.save.path):
            self.save.back_up(self.campaign, self.history)

    def close(self) -> None:
        """A failed save gets a last try. Closing twice does no harm."""
        if self.save and self.save.locked:
            if self.live:
                if self.unsaved or self.save.history_trouble:
                    self.write()
                self.back_up()
            self.save.unlock()
