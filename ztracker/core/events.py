"""What happened, as data, and the two ways of putting it into words."""

import re
from collections.abc import Sequence

from attrs import define, frozen

from ztracker.core.combatant import Combatant

# Stands for the bar while facts are filled in; no name can hold a control character.
DIVIDER = "\x1f"


@frozen
class Entry:
    """A line of the log. `public` is the players' version, and empty for a secret."""

    time: int
    text: str
    detail: str = ""
    public: str = ""
    routine: bool = False

    def __str__(self) -> str:
        return f"{self.text}: {self.detail}." if self.detail else f"{self.text}."

    @property
    def marked(self) -> str:
        """For the GM, who must know what not to read aloud."""
        return str(self) if self.public else f"{self} (secret)"


@frozen
class Name:
    """Someone as the GM knows them and as the players do; empty if they do not."""

    true: str
    seen: str

    @classmethod
    def of(cls, group: Sequence[Combatant]) -> "Name":
        return cls(
            roll_call([who.name for who in group]),
            roll_call([who.alias or who.name for who in group if not who.unseen]),
        )


@define
class Event:
    """`words` has a {} for each fact. What follows a | is arithmetic, for the GM alone."""

    time: int
    words: str
    facts: tuple[object, ...]
    secret: bool
    routine: bool = False

    def entry(self) -> Entry:
        true = [fact.true if isinstance(fact, Name) else fact for fact in self.facts]
        text, _, detail = self.words.replace("|", DIVIDER).format(*true).partition(DIVIDER)
        return Entry(self.time, text, detail, self._public(), self.routine)

    def _public(self) -> str:
        if self.secret or any(isinstance(fact, Name) and not fact.seen for fact in self.facts):
            return ""
        seen = [fact.seen if isinstance(fact, Name) else fact for fact in self.facts]
        return self.words.partition("|")[0].format(*seen)


def roll_call(names: Sequence[str]) -> str:
    """Names in a list, with numbered runs shortened: Ana, Z1-4."""
    runs: list[tuple[str, int, int]] = []
    for name in names:
        match = re.fullmatch(r"(.*?[^0-9])([1-9][0-9]*)", name)
        stem, number = (match[1], int(match[2])) if match else (name, 0)
        if number > 1 and runs and runs[-1][0] == stem and runs[-1][2] == number - 1:
            runs[-1] = (stem, runs[-1][1], number)
        else:
            runs.append((stem, number, number))
    return ", ".join(
        f"{stem}{first or ''}{f'-{last}' if last > first else ''}" for stem, first, last in runs
    )
