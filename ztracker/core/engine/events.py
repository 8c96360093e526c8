"""What happened, as data, and the one place that decides whether the players hear of it."""

from collections.abc import Callable, Mapping, Sequence
from string import Formatter
from typing import NamedTuple

from attrs import define, frozen

from ztracker.core.model.combatant import Combatant
from ztracker.core.model.log import LogEntry
from ztracker.core.model.wording import roll_call


@frozen
class EventKind:
    """Something that can happen, and how it is put into words.

    An event's subjects are the combatants that `words` names, and any given as `about`. The
    players hear `words` if they can see every subject, and never hear `detail`. An event with no
    subject is kept from them unless its kind is `general`, so a slip in wording cannot leak.
    """

    id: str
    words: str
    detail: str = ""
    secret: bool = False  # for the GM alone, whoever it is about
    general: bool = False  # about nobody, like a new round
    stops_for: Callable[[Combatant], bool] | None = None  # for which subjects a skip of time stops


def anyone(who: Combatant) -> bool:
    return True


def the_living(who: Combatant) -> bool:
    return not who.undead


def the_party(who: Combatant) -> bool:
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
        """A field may be a combatant or a list of them. Names are fixed now, since they change."""
        fields, subjects, all_seen = dict(given), [], True
        named = {name for _, name, _, _ in Formatter().parse(kind.words)}
        for name, value in given.items():
            group = [value] if isinstance(value, Combatant) else value
            if isinstance(group, list):
                fields[name] = names = Names.of(group)
                if name in named or name == "about":
                    subjects += group
                    all_seen = all_seen and bool(names.seen)
        public = not kind.secret and all_seen and (bool(subjects) or kind.general)
        stops_skip = kind.stops_for is not None and any(map(kind.stops_for, subjects))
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
