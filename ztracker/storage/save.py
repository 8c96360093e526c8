"""One campaign on disk: its save, and the folder beside it with all that can be done without."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ztracker.core.campaign import Campaign
from ztracker.core.errors import Refusal
from ztracker.core.rulesets import scene_of
from ztracker.storage import codec, files
from ztracker.storage.codec import Damaged, Writer
from ztracker.storage.history import Bookmark, History
from ztracker.views import players

if TYPE_CHECKING:
    from filelock import BaseFileLock


def read(path: Path) -> tuple[Campaign, Bookmark]:
    data = files.read_bytes(path)
    try:
        found = codec.parse(data)
        history = found.pop("history", {})
        return codec.campaign_from(found), codec.structure(history, Bookmark, "$.history")
    except Refusal as refusal:
        raise type(refusal)(f"{path} cannot be opened: {refusal}. It is left as it is.") from None


def stamp(path: Path) -> tuple[int, int, int] | None:
    """Something that changes whenever the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


class Save:
    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.realpath(path.expanduser()))
        if not self.path.name:
            raise Refusal(f"{path} is a folder, not a save.")
        self.beside = self.path.with_name(f"{self.path.name}.history")
        self.actions = self.beside / "actions.jsonl"
        self.last_good = self.beside / "last-good.json"
        self.checkpoints = self.beside / "checkpoints"
        self.writer = Writer()
        self._lock: BaseFileLock | None = None
        self._stamp: object = None

    def lock(self) -> None:
        """Refuse a second instance. The system drops the lock however this one ends."""
        from filelock import FileLock, Timeout  # what only reads has no need of it

        lock = FileLock(
            self.path.with_name(f".{self.path.name}.lock"), blocking=False, thread_local=False
        )
        try:
            lock.acquire()
        except Timeout:
            raise Refusal(f"{self.path} is already open in another ztracker.") from None
        except OSError as error:
            raise Refusal(
                f"Nothing can be saved in {self.path.parent}: {files.cause(error)}. "
                "Copy the save to another folder and open it there."
            ) from None
        self._lock = lock

    def unlock(self) -> None:
        if self._lock:
            self._lock.release()

    def load(self) -> tuple[Campaign, History]:
        self._stamp = stamp(self.path)
        campaign, bookmark = read(self.path)
        return campaign, self.history(bookmark)

    def players_view(self) -> players.PlayersView:
        """It only reads, so it works while the GM has the campaign open."""
        campaign, history = self.load()
        return players.view(scene_of(campaign), history.log(players.LOG_LINES, public=True))

    def history(self, bookmark: Bookmark) -> History:
        return History(self.actions, bookmark, self.writer)

    def write(self, campaign: Campaign, history: History) -> Path | None:
        """Returns where it kept the file, if someone else had changed it in the meantime."""
        history.flush()
        kept = None
        if (now := stamp(self.path)) and now != self._stamp:
            kept = self._set_aside("edited")
            self._stamp = now
        text = self.writer.text(campaign, codec.converter.unstructure(history.bookmark))
        files.write_atomically(self.path, text)
        self._stamp = stamp(self.path)
        return kept

    def back_up(self, campaign: Campaign, history: History) -> None:
        """A spare copy, for when something else damages the save. It is never in a hurry."""
        text = self.writer.text(campaign, codec.converter.unstructure(history.bookmark))
        with suppress(OSError):
            self.beside.mkdir(exist_ok=True)
            files.write_atomically(self.last_good, text)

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
        return Path(shutil.copy2(self.path, files.unused(self.beside / f"{why}.json")))
