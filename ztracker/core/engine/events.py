"""What happened, as data, and the one place that decides whether the players hear of it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from string import Formatter
from typing import NamedTuple

from attrs import define, frozen

from ztracker.core.model.combatant import Combatant
from ztracker.core.model.log import LogEntry
from ztracker.core.model.places import Place
from ztracker.core.model.wording import roll_call


@frozen
class EventKind:
    """Something that can happen, and how it is put into words.

    An event's subjects are the combatants and places that `words` names, and any given as `about`.
    The players hear `words` if they can see every subject, and never hear `detail`. Of a list they
    need see only one, and hear of no others. An event with no subject is kept from them unless its
    kind is `general`, so a slip in wording cannot leak.
    """

    id: str
    words: str
    detail: str = ""
    secret: bool = False  # for the GM alone, whoever it is about
    general: bool = False  # about nobody, like a new round
    stops_for: Callable[[Combatant], bool] | None = None  # for which subjects a skip of time stops
    always_stops: bool = False


def anyone(who: Combatant) -> bool:
    return True


def the_living(who: Combatant) -> bool:
    return not who.undead


def is_pc(who: Combatant) -> bool:
    return who.is_pc


class Names(NamedTuple):
    """One or several as they were called at the time: by the GM, and by the players if seen."""

    true: str
    seen: str

    @classmethod
    def of(cls, group: Sequence[Combatant]) -> "Names":
        return cls(
            roll_call([who.name for who in group]),
            roll_call([who.seen_name for who in group if not who.unseen]),
        )


@cache
def _subject_fields(words: str) -> set[str | None]:
    return {"about", *(name for _, name, _, _ in Formatter().parse(words))}


@define
class Event:
    kind: EventKind
    time: int
    fields: dict[str, object]
    subjects: list[Combatant]
    public: bool
    stops_skip: bool
    routine: bool = False

    @classmethod
    def of(cls, kind: EventKind, time: int, given: Mapping[str, object]) -> "Event":
        """A field may be a place, a combatant or a list of those. Names are fixed as they are."""
        fields, subjects, seen = dict(given), [], []
        named = _subject_fields(kind.words)
        for name, value in given.items():
            group = [value] if isinstance(value, Combatant) else value
            if isinstance(group, list):
                fields[name] = names = Names.of(group)
                if name in named:
                    subjects += group
                    seen.append(bool(names.seen))
            elif isinstance(value, Place) and name in named:
                seen.append(value.in_sight)
        public = not kind.secret and (all(seen) if seen else kind.general)
        stops_skip = kind.always_stops or bool(
            kind.stops_for and any(map(kind.stops_for, subjects))
        )
        return cls(kind, time, fields, subjects, public, stops_skip)

    def entry(self) -> LogEntry:
        true, seen = dict(self.fields), dict(self.fields)
        for name, value in self.fields.items():
            if isinstance(value, Names):
                true[name], seen[name] = value
        return LogEntry(
            self.time,
            self.kind.words.format_map(true),
            self.kind.detail.format_map(true),
            self.kind.words.format_map(seen) if self.public else "",
            self.routine,
            self.kind.id,
            tuple([who.serial for who in self.subjects]),
        )
