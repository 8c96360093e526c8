"""The history file: it only grows, one record a line.

A line is `[checksum, number, record, change]`. Each record names the one before it, and the save
names the latest, so nothing reads more of the file than it needs, and a record that the save does
not lead to is ignored.
"""

import json
import re
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from ztracker.core.events import Entry
from ztracker.storage import changes, codec
from ztracker.storage.codec import Json

START = re.compile(rb'\["(?P<sum>[0-9a-f]{16})", (?P<body>(?P<number>[0-9]{1,15}), )')
PARENT = re.compile(rb'"parent": \["([0-9a-f]{16})", ([0-9]{1,15}), ([0-9]{1,15})\]')
FORMAT = 2  # of a record; one that names none is in format 1
RECORDS_KEPT = 256  # in memory: several screens of log


class Link(NamedTuple):
    sum: str
    number: int  # one more than its parent's
    at: int  # where in the file to look first


class Record(NamedTuple):
    series: int  # the same throughout one campaign
    line: str
    joins: bool  # it goes on with its parent's command, and is undone with it
    log: tuple[Entry, ...]
    parent: Link | None
    # Short cuts for reading the log, past records that add nothing to it.
    last_told: Link | None
    last_public: Link | None
    format: int = FORMAT


class Journal:
    """With no path, it is all in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._end = 0
        with suppress(OSError):
            self._end = path.stat().st_size if path else 0
        self._unwritten: dict[Link, bytes] = {}
        self._records: dict[str, Record] = {}
        self._index: dict[str, Link] | None = None

    def append(self, record: Record, change: Json) -> Link:
        number = record.parent.number + 1 if record.parent else 1
        log = [[e.time, e.text, e.detail, e.public, e.routine] for e in record.log]
        about = codec.compact(record._asdict() | {"log": log}).encode()
        body = b"%d, %b, %b]" % (number, about, codec.compact(change).encode())
        link = Link(_checksum(body), number, self._end + 1)
        # The line break comes first, so that a torn record never runs into the next.
        self._unwritten[link] = text = b'\n["%b", %b' % (link.sum.encode(), body)
        self._end += len(text)
        self._keep(link, record)
        return link

    def flush(self) -> None:
        """After a failure, the next one writes it all again."""
        if not self.path or not self._unwritten:
            return
        self.path.parent.mkdir(exist_ok=True)
        with self.path.open("ab") as file:
            file.write(b"".join(self._unwritten.values()))
            end = file.tell()
        self._unwritten = {}
        if end != self._end:  # a torn write, or another program, has moved things
            self._end, self._index = end, None

    def carried_to(self, path: Path) -> "Journal":
        """For a copy of the file, with whatever this one has still to write."""
        moved = Journal(path)
        moved._unwritten, moved._end = dict(self._unwritten), self._end
        return moved

    def record(self, link: Link, *, keep: bool = True) -> Record | None:
        """A read of the whole file should not `keep` them, or it would push out the latest."""
        if link.sum not in self._records and (body := self._body(link)):
            # The change can be large, and only undo and redo have a use for it.
            text = body.decode()
            about = json.JSONDecoder().raw_decode(text, text.index("{"))[0]
            if about.setdefault("format", 1) > FORMAT:
                return None
            about["log"] = tuple([Entry(*entry) for entry in about["log"]])
            for name in ("parent", "last_told", "last_public"):
                about[name] = about[name] and Link(*about[name])
            if not keep:
                return Record(**about)
            self._keep(link, Record(**about))
        return self._records.get(link.sum)

    def change(self, link: Link) -> Json | None:
        record, body = self.record(link), self._body(link)
        if not record or not body:
            return None
        change: Json = json.loads(b"[" + body)[-1]
        return changes.from_format_1(change) if record.format == 1 else change

    def parent_of_damaged(self, link: Link) -> Link | None:
        """If enough of its line is left to say."""
        found = self._all().get(link.sum)
        named = PARENT.search(self._line_at(found.at)) if found else None
        if not named or int(named[2]) >= link.number:
            return None
        return Link(named[1].decode(), int(named[2]), int(named[3]))

    def _keep(self, link: Link, record: Record) -> None:
        self._records[link.sum] = record
        if len(self._records) > RECORDS_KEPT:
            del self._records[next(iter(self._records))]

    def _body(self, link: Link) -> bytes | None:
        """All that follows the checksum, if it agrees with it."""
        if body := _verified(self._unwritten.get(link) or self._line_at(link.at), link):
            return body
        # Another system may have changed the line endings, and so moved everything.
        moved = self._all().get(link.sum)
        return _verified(self._line_at(moved.at), link) if moved else None

    def _line_at(self, at: int) -> bytes:
        with suppress(OSError, ValueError):
            if self.path:
                with self.path.open("rb") as file:
                    file.seek(at)
                    return file.readline()
        return b""

    def _all(self) -> dict[str, Link]:
        """Every record in the file, whole or not, oldest first."""
        if self._index is None:
            self._index, at = {}, 0
            with suppress(OSError):
                if self.path:
                    with self.path.open("rb") as file:
                        for line in file:
                            if start := START.match(line):
                                link = Link(start["sum"].decode(), int(start["number"]), at)
                                self._index.pop(link.sum, None)
                                self._index[link.sum] = link
                            at += len(line)
        return self._index


def _checksum(body: bytes) -> str:
    return blake2b(body, digest_size=8).hexdigest()


def _verified(line: bytes, link: Link) -> bytes | None:
    line = line.strip()
    start = START.match(line)
    body = line[start.start("body") :] if start else b""
    return body if start and _checksum(body) == link.sum else None
