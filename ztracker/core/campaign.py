"""Everything that there is to save.

Only a table changes a campaign, and it changes its own copy: see `Combatant`.
"""

from attrs import Factory, define, frozen

from ztracker.core.combatant import Combatant
from ztracker.core.durations import HOUR
from ztracker.core.stats import Value

SURPRISE = 0  # the round before the first


@define
class Fight:
    round: int
    turn: int | None = None


@frozen
class Skip:
    """A move of the clock that has not reached its end."""

    until: int
    paused: bool = False
    nonstop: bool = False


@frozen
class Try:
    who: str
    skill: str
    total: int
    success: bool


@frozen
class Challenge:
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


@frozen
class Answer:
    """An answer names its question, so that it is never handed to another."""

    question: str
    text: str


@frozen
class Order:
    """A command as it was given, or what remains of one."""

    line: str
    selected: int | None = None
    attachment: str = ""
    answers: tuple[Answer, ...] = ()


@define
class Campaign:
    name: str
    rules: str
    seed: int
    settings: dict[str, Value]
    clock: int = 0  # seconds since the campaign began
    dawn: int = 20 * HOUR  # the time of day at which it did
    fight: Fight | None = None
    skip: Skip | None = None
    challenge: Challenge | None = None
    pending: Order | None = None  # waiting on a question
    draws: dict[str, int] = Factory(dict)
    last_id: int = 0
    numbers: dict[str, int] = Factory(dict)  # the last number given out for Z, S, …
    bosses_met: dict[str, int] = Factory(dict)
    encounters: dict[str, tuple[str, ...]] = Factory(dict)
    combatants: tuple[Combatant, ...] = ()
