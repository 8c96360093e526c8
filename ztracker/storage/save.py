"""One campaign on disk: its save, and the folder beside it with all that can be done without."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ztracker.core.campaign import Campaign, Order
from ztracker.core.errors import Refusal
from ztracker.core.rulesets import RULE_SETS, scene_of
from ztracker.storage import codec, files
from ztracker.storage.codec import Damaged, Writer
from ztracker.storage.files import stamp
from ztracker.storage.history import Bookmark, History
from ztracker.storage.journal import Journal
from ztracker.views import players

if TYPE_CHECKING:
    from filelock import BaseFileLock

__all__ = ["Save", "read", "stamp"]


def read(path: Path) -> tuple[Campaign, Bookmark]:
    data = files.read_bytes(path)
    try:
        found = codec.parse(data)
        history = found.pop("history", {})
        campaign = codec.campaign_from(found)
        if campaign.pending:
            _check_command(campaign.pending, campaign.rules)
        return campaign, codec.structure(history, Bookmark, "$.history")
    except Refusal as refusal:
        raise type(refusal)(f"{path} cannot be opened: {refusal}. It is left as it is.") from None


def _check_command(order: Order, rules: str) -> None:
    # `show` and `watch` otherwise have no need of the commands.
    from ztracker.commands import registry
    from ztracker.commands.words import Words

    try:
        words = Words(order.line)
        if words.peek() == "force":
            words.flag("force")
        if registry.find(words.take("what to do"), RULE_SETS[rules]).errand:
            raise Refusal("that command asks no questions")
    except Refusal as refusal:
        raise Damaged(f"$.pending.line: {str(refusal).rstrip('.')}") from None


class Save:
    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.realpath(files.path_of(path)))
        if not self.path.name:
            raise Refusal(f"{path} is a folder, not a save.")
        self.beside = files.beside(self.path)
        self.actions = self.beside / "actions.jsonl"
        self.last_good = self.beside / "last-good.json"
        self.checkpoints = self.beside / "checkpoints"
        self.writer = Writer()
        self._lock: BaseFileLock | None = None
        self.history_trouble = ""  # why the history could not be written, when the save was
        self._stamp: object = None
        self._kept: Path | None = None  # set aside, and not yet reported

    def lock(self) -> None:
        """Refuse a second instance. The system drops the lock however this one ends."""
        from filelock import FileLock, Timeout  # what only reads has no need of it

        if stamp(self.path) and not self.path.is_file():
            raise Refusal(f"{self.path} is not a file, so it cannot be a save.")
        lock = FileLock(
            self.path.with_name(f".{self.path.name}.lock"), blocking=False, thread_local=False
        )
        try:
            lock.acquire()
        except Timeout:
            raise Refusal(f"{self.path} is already open in another ztracker.") from None
        except OSError as error:
            raise Refusal(
                f"Nothing can be saved in {self.path.parent}: {files.cause(error)}."
                + " Copy the save to another folder and open it there." * bool(stamp(self.path))
            ) from None
        self._lock = lock

    def lock_new(self) -> None:
        self.lock()
        if stamp(self.path):
            self.unlock()
            raise Refusal(f"{self.path} is already there, and a save never replaces a file.")

    @property
    def locked(self) -> bool:
        return self._lock is not None

    def unlock(self) -> None:
        if self._lock:
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()
            self._lock.release()
            self._lock = None

    def load(self) -> tuple[Campaign, History]:
        self._stamp = stamp(self.path)
        campaign, bookmark = read(self.path)
        return campaign, self.history(bookmark)

    def players_view(self) -> players.PlayersView:
        """It only reads, so it works while the GM has the campaign open."""
        campaign, history = self.load()
        return players.view(scene_of(campaign), history.log(players.LOG_LINES, public=True))

    def history(self, bookmark: Bookmark) -> History:
        return History(Journal(self.actions), bookmark, self.writer)

    def write(self, campaign: Campaign, history: History) -> Path | None:
        """Returns where it kept the file, if someone else had changed it in the meantime."""
        try:
            history.journal.flush()
            self.history_trouble = ""
        except OSError as error:  # the fight matters more than its log
            self.history_trouble = f"{self.actions} cannot be written: {files.cause(error)}."
        if (now := stamp(self.path)) and now != self._stamp:
            self._kept = self._set_aside("edited")
            self._stamp = now
        files.write_atomically(self.path, self._text(campaign, history))
        self._stamp = stamp(self.path)
        kept, self._kept = self._kept, None
        return kept

    def back_up(self, campaign: Campaign, history: History) -> None:
        """A spare copy, for when something else damages the save. It is never in a hurry."""
        with suppress(OSError):
            self.beside.mkdir(exist_ok=True)
            files.write_atomically(self.last_good, self._text(campaign, history))

    def _text(self, campaign: Campaign, history: History) -> bytes:
        return self.writer.text(campaign, codec.unstructure(history.bookmark))

    def copy_history_from(self, other: "Save") -> None:
        """The log and the checkpoints, without the permissions that their folder has."""
        for path in filter(os.path.isfile, [other.actions, *other.checkpoints.glob("*.json")]):
            twin = self.beside / path.relative_to(other.beside)
            twin.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, twin)

    def can_recover(self) -> bool:
        try:
            read(self.last_good)
        except Refusal:
            return False
        return True

    def recover(self) -> Path:
        """Put the last good copy in the save's place. Returns where the damaged one is kept."""
        self.lock()
        try:
            kept = self._set_aside("damaged")
            files.write_atomically(self.path, files.read_bytes(self.last_good))
        except OSError as error:
            raise Damaged(f"{self.path} cannot be recovered: {files.cause(error)}.") from None
        finally:
            self.unlock()
        return kept

    def _set_aside(self, why: str) -> Path:
        self.beside.mkdir(exist_ok=True)
        kept = files.unused(self.beside / f"{why}.json")
        files.write_atomically(kept, self.path.read_bytes())
        return kept
