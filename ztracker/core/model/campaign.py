"""Everything that there is to save.

Only a table changes a campaign, and it changes its own copy: see `Combatant`.
"""

from typing import Literal

from attrs import Factory, define, frozen

from ztracker.core.model.combatant import Combatant
from ztracker.core.model.command import Command
from ztracker.core.model.durations import HOUR
from ztracker.core.model.figures import Value
from ztracker.core.model.places import Link, Noise, Place, Sighting

SURPRISE = 0  # the round before the first
Stance = Literal["hostile", "neutral", "friendly"]


@define
class Fight:
    round: int
    turn: int | None = None
    # The GM is told of each of these once in a fight.
    bloodied: tuple[str, ...] = ()  # factions of which half are down
    crossed: tuple[tuple[str, str], ...] = ()  # neutral ones between which there has been a blow


@frozen
class Skip:
    """A move of the clock that has not reached its end."""

    until: int
    paused: bool = False
    nonstop: bool = False
    stirs_at: int | None = None  # when the horde next walks or presses, unless it has settled


@frozen
class Try:
    who: str
    skill: str
    total: int
    success: bool


@frozen
class Challenge:
    """So many successes before so many failures."""

    title: str
    needed: int
    allowed: int
    dc: int
    tries: tuple[Try, ...] = ()

    @property
    def successes(self) -> int:
        return sum(attempt.success for attempt in self.tries)

    @property
    def failures(self) -> int:
        return len(self.tries) - self.successes

    @property
    def result(self) -> str:
        if self.successes >= self.needed:
            return "won"
        return "lost" if self.failures >= self.allowed else ""


@define
class Campaign:
    name: str
    rules: str
    seed: int
    settings: dict[str, Value]
    clock: int = 0  # seconds since the campaign began
    start_time: int = 20 * HOUR  # the time of day at which it did
    fight: Fight | None = None
    skip: Skip | None = None
    challenge: Challenge | None = None
    pending: Command | None = None  # what remains of a command that is waiting on a question
    draws: dict[str, int] = Factory(dict)  # how many times each roll of nobody's has been thrown
    last_id: int = 0
    numbers: dict[str, int] = Factory(dict)  # the last number given out for Z, S, …
    unseen_numbers: dict[str, int] = Factory(dict)  # the last lent to someone not yet seen
    namesakes: dict[str, int] = Factory(dict)  # how many have been added under each other name
    bosses_met: dict[str, int] = Factory(dict)
    encounters: dict[str, tuple[str, ...]] = Factory(dict)
    stances: dict[str, dict[str, Stance]] = Factory(dict)  # by two factions, in order of name
    places: tuple[Place, ...] = ()
    links: tuple[Link, ...] = ()
    noises: tuple[Noise, ...] = ()  # the latest last
    last_seen: dict[str, Sighting] = Factory(dict)  # by serial
    combatants: tuple[Combatant, ...] = ()
