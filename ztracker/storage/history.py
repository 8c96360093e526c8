"""The log and the undo history: a file that only grows, one record a line.

Each record names the one before it, and the save names the latest, so nothing ever reads more
of the file than it needs. A record that the save does not lead to is ignored.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from hashlib import blake2b
from pathlib import Path

from attrs import Factory, frozen

from ztracker.core.campaign import Campaign
from ztracker.core.combatant import Combatant
from ztracker.core.errors import Refusal
from ztracker.core.events import Entry
from ztracker.storage import codec
from ztracker.storage.codec import Json, Writer


@frozen
class Link:
    """A record's checksum, and where in the file it should be."""

    at: int
    sum: str


@frozen
class Bookmark:
    """What a save knows of its history."""

    head: Link | None = None
    undone: tuple[Link, ...] = ()


@frozen
class Change:
    """One side of a record: the fields and combatants that differ, null where absent."""

    fields: Json = Factory(dict)
    combatants: dict[str, Json | None] = Factory(dict)


@frozen
class Record:
    link: Link
    parent: Link | None
    line: str
    joins: bool  # it goes on with its parent's command, and is undone with it
    before: Change
    after: Change
    log: list[Entry]


def _checksum(line: bytes) -> str:
    return blake2b(line.strip(), digest_size=8).hexdigest()


class History:
    def __init__(self, path: Path | None, bookmark: Bookmark, writer: Writer) -> None:
        self.path, self.writer = path, writer
        self.head, self.undone = bookmark.head, list(bookmark.undone)
        self.written = path.stat().st_size if path and path.is_file() else 0
        self.unwritten = bytearray()

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(self.head, tuple(self.undone))

    def add(
        self, line: str, old: Campaign, new: Campaign, log: tuple[Entry, ...], *, joins: bool
    ) -> None:
        was, now = codec.header_of(old), codec.header_of(new)
        keys = sorted(key for key in was.keys() | now.keys() if was.get(key) != now.get(key))
        before, after = ({who.id: who for who in side.combatants} for side in (old, new))
        ids = [id for id in before | after if before.get(id) is not after.get(id)]
        about = {
            "parent": self.head and [self.head.at, self.head.sum],
            "line": line,
            "joins": joins,
            "log": [[e.time, e.text, e.detail, e.public, e.routine] for e in log],
        }
        sides = self._side(was, keys, before, ids), self._side(now, keys, after, ids)
        text = b'%b, "before": %b, "after": %b}' % (codec.compact(about)[:-1].encode(), *sides)
        # The line break comes first, so that a torn record never runs into the next.
        self.head = Link(self.written + len(self.unwritten) + 1, _checksum(text))
        self.unwritten += b"\n" + text
        self.undone = []

    def _side(
        self, header: Json, keys: list[str], everyone: dict[int, Combatant], ids: list[int]
    ) -> bytes:
        fields = codec.compact({key: header.get(key) for key in keys}).encode()
        lines = (
            b'"%d": %b' % (id, self.writer.line(everyone[id]) if id in everyone else b"null")
            for id in ids
        )
        return b'{"fields": %b, "combatants": {%b}}' % (fields, b", ".join(lines))

    def flush(self) -> None:
        """After a failure it writes at the same place again, so every link stays true."""
        if self.path and self.unwritten:
            self.path.parent.mkdir(exist_ok=True)
            self.path.touch()
            with self.path.open("r+b") as file:
                file.seek(self.written)
                file.write(self.unwritten)
            self.written += len(self.unwritten)
            self.unwritten.clear()

    def move_to(self, path: Path) -> None:
        earlier = b""
        with suppress(OSError):
            earlier = self.path.read_bytes() if self.path else b""
        self.unwritten[:0] = earlier[: self.written].ljust(self.written)
        self.path, self.written = path, 0

    def read(self, link: Link | None) -> Record | None:
        if not link:
            return None
        text = self._line_at(link.at)
        if _checksum(text) != link.sum:
            # Another system may have changed the line endings, and so moved everything.
            text = self._line_at(self._places.get(link.sum, 0))
        return _record(link, text) if _checksum(text) == link.sum else None

    def _line_at(self, at: int) -> bytes:
        if at >= self.written:
            end = self.unwritten.find(b"\n", at - self.written)
            return bytes(self.unwritten[at - self.written : end if end >= 0 else None])
        with suppress(OSError, ValueError):
            if self.path:
                with self.path.open("rb") as file:
                    file.seek(at)
                    return file.readline()
        return b""

    @cached_property
    def _places(self) -> dict[str, int]:
        places, at = {}, 0
        with suppress(OSError):
            if self.path:
                with self.path.open("rb") as file:
                    for line in file:
                        places[_checksum(line)] = at
                        at += len(line)
        return places

    def mend(self) -> bool:
        """If the latest record is lost, go on from the last whole one. True if it was."""
        if not self.head or self.read(self.head):
            return False
        links = (Link(at, sum) for sum, at in reversed(self._places.items()))
        self.head, self.undone = next((link for link in links if self.read(link)), None), []
        return True

    def records(self) -> Iterator[Record]:
        """Newest first."""
        record = self.read(self.head)
        while record:
            yield record
            record = self.read(record.parent)

    def log(self, at_least: int | None = None, *, public: bool = False) -> list[Entry]:
        """Oldest first: the whole log, or enough of its end."""
        parts, count = [], 0
        for record in self.records():
            parts.append([entry for entry in record.log if entry.public or not public])
            count += len(parts[-1])
            if at_least is not None and count >= at_least:
                break
        return [entry for part in reversed(parts) for entry in part]

    def undo(self, campaign: Campaign) -> tuple[Campaign, list[Record]]:
        taken = []
        for record in self.records():
            campaign = self._apply(campaign, record.after, record.before)
            taken.append(record)
            if not record.joins:
                break
        if not taken:
            raise Refusal("There is nothing to undo.")
        self.head = taken[-1].parent
        self.undone += [record.link for record in taken]
        return campaign, taken

    def redo(self, campaign: Campaign) -> tuple[Campaign, list[Record]]:
        taken: list[Record] = []
        for record in map(self.read, reversed(self.undone)):
            if not record or (taken and not record.joins):
                break
            campaign = self._apply(campaign, record.before, record.after)
            taken.append(record)
        if not taken:
            raise Refusal("There is nothing to redo.")
        self.head = taken[-1].link
        del self.undone[-len(taken) :]
        return campaign, taken

    def _apply(self, campaign: Campaign, expected: Change, change: Change) -> Campaign:
        header = json.loads(codec.compact(codec.header_of(campaign)))
        everyone = {who.id: who for who in campaign.combatants}
        fits = all(header.get(key) == value for key, value in expected.fields.items()) and all(
            data
            == (json.loads(self.writer.line(everyone[int(id)])) if int(id) in everyone else None)
            for id, data in expected.combatants.items()
        )
        if not fits:
            raise Refusal("The history stops here: it is torn, or the save was edited since.")
        fields = {
            key: value for key, value in (header | change.fields).items() if value is not None
        }
        restored = codec.structure(fields, Campaign)
        for id in change.combatants:
            everyone.pop(int(id), None)
        changed = codec.combatants_from(campaign.rules, filter(None, change.combatants.values()))
        everyone |= {who.id: who for who in changed}
        restored.combatants = tuple([everyone[id] for id in sorted(everyone)])
        return restored


def _record(link: Link, text: bytes) -> Record | None:
    try:
        data = json.loads(text)
        parent = data["parent"] and Link(*data["parent"])
        before, after = Change(**data["before"]), Change(**data["after"])
        log = [Entry(*entry) for entry in data["log"]]
        return Record(link, parent, data["line"], data["joins"], before, after, log)
    except (ValueError, KeyError, TypeError, RecursionError):
        return None
