"""The log, undo and redo. A lost record stops undo there; the log reads on past it."""

from collections.abc import Iterator

from attrs import frozen

from ztracker.core.campaign import Campaign
from ztracker.core.errors import Refusal
from ztracker.core.events import Entry
from ztracker.storage import changes
from ztracker.storage.codec import Writer
from ztracker.storage.journal import Journal, Link, Record


@frozen
class Bookmark:
    """What a save knows of its history."""

    series: int = 0
    head: Link | None = None
    undone: tuple[Link, ...] = ()


class History:
    def __init__(self, journal: Journal, bookmark: Bookmark, writer: Writer) -> None:
        self.journal, self.writer = journal, writer
        self.series, self.head, self.undone = bookmark.series, bookmark.head, bookmark.undone

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(self.series, self.head, self.undone)

    @property
    def torn(self) -> bool:
        """Whether the latest record is lost."""
        return self.head is not None and not self.journal.record(self.head)

    def add(
        self, line: str, old: Campaign, new: Campaign, log: tuple[Entry, ...], *, joins: bool
    ) -> None:
        told = public = self.head
        if self.head and (parent := self.journal.record(self.head)):
            told = self.head if parent.log else parent.last_told
            public = self.head if any(entry.public for entry in parent.log) else parent.last_public
        record = Record(self.series, line, joins, log, self.head, told, public)
        self.head = self.journal.append(record, changes.between(old, new, self.writer))
        self.undone = ()

    def records(self) -> Iterator[Record]:
        """Newest first, as far back as undo could go."""
        return (record for _, record in self._back())

    def log(self, at_least: int | None = None, *, public: bool = False) -> list[Entry]:
        """Oldest first: the whole log, or enough of its end."""
        parts, count, link = [], 0, self.head
        while link and (at_least is None or count < at_least):
            if record := self.journal.record(link, keep=at_least is not None):
                parts.append([e for e in record.log if e.public] if public else list(record.log))
                count += len(parts[-1])
                link = record.last_public if public else record.last_told
            else:
                link = self.journal.before(link, self.series)
        return [entry for part in reversed(parts) for entry in part]

    def undo(self, campaign: Campaign) -> tuple[Campaign, str]:
        """The campaign before the last command, and that command."""
        if not self.head:
            raise Refusal("There is nothing to undo.")
        links = []
        for link, record in self._last_command():
            campaign = self._cross(campaign, link, "after", "before")
            links.append(link)
            parent, line = record.parent, record.line
        if not links:
            raise _stops("the history file is torn or missing")
        self.head, self.undone = parent, (*self.undone, *links)
        return campaign, line

    def redo(self, campaign: Campaign) -> tuple[Campaign, str]:
        if not self.undone:
            raise Refusal("There is nothing to redo.")
        lines: list[str] = []
        for link in reversed(self.undone):
            record = self.journal.record(link)
            if lines and not (record and record.joins):
                break
            campaign = self._cross(campaign, link, "before", "after")
            lines.append(record.line if record else "")
        self.head, self.undone = self.undone[-len(lines)], self.undone[: -len(lines)]
        return campaign, lines[0]

    def forget_if_idle(self) -> bool:
        """Drop the last command if it has only asked questions, so that it leaves no undo."""
        for link, record in self._last_command():
            change = self.journal.change(link)
            if record.log or not change or not changes.only_asks(change):
                break
            if not record.joins:
                self.head, self.undone = record.parent, ()
                return True
        return False

    def _last_command(self) -> Iterator[tuple[Link, Record]]:
        """Its records, newest first."""
        for link, record in self._back():
            yield link, record
            if not record.joins:
                break

    def _back(self) -> Iterator[tuple[Link, Record]]:
        link = self.head
        while link and (record := self.journal.record(link)):
            yield link, record
            link = record.parent

    def _cross(self, campaign: Campaign, link: Link, start: str, end: str) -> Campaign:
        if not (change := self.journal.change(link)):
            raise _stops("the history file is torn or missing")
        try:
            return changes.apply(campaign, change[start], change[end], self.writer)
        except Refusal:
            raise _stops("the save has been edited since") from None


def _stops(why: str) -> Refusal:
    return Refusal(f"The history stops here: {why}.")
