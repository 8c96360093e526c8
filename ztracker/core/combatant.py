"""Anyone in a fight, with what every rule set needs to know about them.

A combatant is changed only through a table, which works on copies. The copies are shallow, so
the dicts here are replaced and never edited in place.
"""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any, Literal, Self

from attrs import Factory, define, fields, frozen

from ztracker.core.library import Side, Weapon

State = Literal["up", "down", "dead"]
Edge = Literal["start", "end"]
LIMBS = ("left arm", "right arm", "left leg", "right leg")
NEVER = -1  # before any round, the surprise round (0) included


@frozen
class Ending:
    """The moment in someone's turn at which a condition ends."""

    anchor: int
    edge: Edge
    round: int


@frozen
class Hold:
    """Kept on the holder alone. A grab is the lesser grip, where the rules have one."""

    victim: int
    grab: bool = False


@define
class Combatant:
    id: int
    name: str
    side: Side
    kind: str = ""
    state: State = "up"
    undead: bool = False
    batch: int = 0  # those added together share one, and one initiative roll

    initiative: int | None = None
    edge: int = 0  # the modifier that breaks a tied count
    rank: int = 0  # and what breaks a tied modifier
    began: int = NEVER  # the last round in which the start of their turn took effect
    acted: int = NEVER  # the last round in which they were given the turn
    spent: bool = False  # they have used this round's action

    conditions: dict[str, Ending | None] = Factory(dict)
    timers: dict[str, int] = Factory(dict)  # what is coming, and at what second of the clock
    hold: Hold | None = None
    target: int | None = None

    weapons: tuple[Weapon, ...] = ()  # the first is in hand
    loaded: dict[str, int] = Factory(dict)
    spare: dict[str, int] = Factory(dict)

    bitten: int = 0
    infected: bool = False
    brainless: bool = False
    lost: tuple[str, ...] = ()

    boss: bool = False
    hidden: bool = False
    benched: bool = False
    left_behind: bool = False  # a corpse kept after its fight, which only those that will rise are
    alias: str = ""  # what the players take them for
    label: str = ""
    note: str = ""
    assumed: frozenset[str] = frozenset()
    draws: dict[str, int] = Factory(dict)  # how far along each secret stream of dice they are

    @property
    def unseen(self) -> bool:
        """The players must hear nothing of them."""
        return self.hidden or (self.left_behind and self.state == "dead")

    def copy(self) -> Self:
        kind: Any = type(self)
        twin: Self = kind(*_values(kind)(self))
        return twin

    def forget_fight(self) -> None:
        self.initiative, self.began, self.acted, self.spent = None, NEVER, NEVER, False
        self.edge, self.rank, self.target = 0, 0, None

    def lacks(self, stat: str) -> bool:
        """Whether this figure has still to be asked of the player."""
        raise NotImplementedError


@cache
def _values(kind: Any) -> Callable[[Combatant], tuple[object, ...]]:
    # Several times quicker than attrs.evolve, and every action copies everyone.
    return attrgetter(*(field.name for field in fields(kind)))


def turn_order(who: Combatant) -> tuple[bool, int, int, int, int]:
    """Sort key: highest count, then highest modifier, then a stable order."""
    return who.initiative is None, -(who.initiative or 0), -who.edge, who.rank, who.id
