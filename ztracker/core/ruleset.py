"""The interface between a rule set and everything else.

A rule set is some data and four modules, each of which fits one of the protocols here.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Generic, Protocol

from attrs import Factory, frozen

from ztracker.core.library import Kind, Weapon
from ztracker.core.scene import C, Scene
from ztracker.core.stats import Setting, Stat, Value
from ztracker.core.table import Table

DICE = Setting(
    Stat("dice", "Who rolls", choices=("players", "manual", "auto")),
    "players",
    "players: asks for the PCs' open rolls. manual: asks for every die. "
    "auto: asks nothing, and takes what Enter would give.",
)


@frozen
class Plan:
    """How an attack, a grapple or an escape is to be made."""

    weapon: Weapon | None = None
    words: frozenset[str] = frozenset()  # called, crit, charge, …: the rule set's own
    modifier: int = 0
    cover: str = ""
    place: str = ""


PLAIN = Plan()


@frozen
class Pool:
    """Hit points in one place."""

    name: str
    left: int
    full: int
    defense: int | None = None

    def __str__(self) -> str:
        return f"{self.name} {self.left}/{self.full}".strip()


@frozen
class PileReport:
    gauge: tuple[int, int]  # how full, out of how much
    summary: str
    holders: dict[int, str]
    lines: tuple[str, ...]


class Creatures(Protocol[C]):
    """Making creatures, and reading and writing their figures."""

    def create(self, table: Table[C], id: int, name: str, kind: Kind) -> C: ...
    def in_form(self, kind: Kind, form: Value | None) -> Kind:
        """The entry as it would be if, say, it were made a zombie."""

    def as_kind(self, who: C) -> Kind: ...
    def figure(self, scene: Scene[C], who: C, stat: str) -> Value | None: ...
    def set_figure(self, table: Table[C], who: C, stat: str, value: Value) -> None: ...
    def initiative_bonus(self, who: C) -> int: ...
    def passes_for_living(self, who: C) -> bool: ...
    def shift_dates(self, who: C, seconds: int) -> None: ...
    def settle(self, table: Table[C], who: C) -> None:
        """Bring their state into line with their wounds, conditions and the settings."""


class Combat(Protocol[C]):
    def own_weapons(self, scene: Scene[C], who: C) -> tuple[Weapon, ...]: ...
    def begin_turn(self, table: Table[C], who: C) -> None: ...
    def attack(self, table: Table[C], attacker: C, targets: Sequence[C], plan: Plan) -> None: ...
    def grapple(self, table: Table[C], attacker: C, victim: C, plan: Plan) -> None: ...
    def hold(self, table: Table[C], holder: C, victim: C, plan: Plan) -> None: ...
    def escape(self, table: Table[C], victim: C, holder: C | None, plan: Plan) -> None: ...
    def stand(self, table: Table[C], who: C, foes: Sequence[C]) -> None: ...
    def hunt(self, table: Table[C], zombie: C, prey: C) -> None:
        """A zombie's turn, left to itself."""

    def defend(self, table: Table[C], person: C, foe: C) -> None:
        """A person's turn in a forecast."""


class Fate(Protocol[C]):
    """Wounds, infection, death and rising."""

    def damage(self, table: Table[C], who: C, amount: int, place: str) -> None: ...
    def heal(self, table: Table[C], who: C, amount: int | None, place: str) -> None: ...
    def bitten(self, table: Table[C], who: C, place: str, dc: int | None) -> None: ...
    def expose(self, table: Table[C], who: C, route: str, dc: int | None) -> None: ...
    def infect(self, table: Table[C], who: C, place: str) -> None: ...
    def cure(self, table: Table[C], who: C) -> None: ...
    def kill(self, table: Table[C], who: C) -> None: ...
    def rise(self, table: Table[C], who: C) -> None: ...
    def ring(self, table: Table[C], who: C, timer: str) -> None:
        """One of the rule set's own timers has come due."""


class Report(Protocol[C]):
    """What there is to show. Only `pools`, `states` and `symptoms` may reach the players."""

    def pools(self, who: C) -> tuple[Pool, ...]: ...
    def states(self, scene: Scene[C], who: C) -> list[str]: ...
    def symptoms(self, who: C) -> str: ...
    def cue(self, who: C) -> str: ...
    def facts(self, scene: Scene[C], who: C) -> list[str]: ...
    def traits(self, scene: Scene[C], who: C) -> list[str]: ...
    def pile(self, scene: Scene[C], victim: C) -> PileReport: ...
    def timer(self, scene: Scene[C], who: C, name: str) -> str: ...
    def attack_odds(self, scene: Scene[C], attacker: C, target: C, plan: Plan) -> str: ...
    def summary(self, scene: Scene[C]) -> str: ...
    def json(self, scene: Scene[C], who: C) -> dict[str, object]: ...


@frozen(eq=False)
class RuleSet(Generic[C]):
    name: str
    title: str
    combatant: type[C]
    creatures: Creatures[C]
    combat: Combat[C]
    fate: Fate[C]
    report: Report[C]
    settings: Mapping[str, Setting]
    stats: Mapping[str, Stat]
    conditions: Mapping[str, str]  # those that anyone can see, with what each does
    places: tuple[str, ...]
    timers: tuple[str, ...]  # how the names of its own begin
    plan_words: Mapping[str, str]
    pc_form: tuple[str, ...]  # the figures worth entering for a new PC
    initiative_stat: str
    health_stat: str  # the figure without which a PC's pools are a guess
    covers: tuple[str, ...] = ()
    reads_stat_blocks: bool = False
    up_front: tuple[str, ...] = ()  # those that it would give a secret away to ask for later
    adjectives: Mapping[str, tuple[str, Value]] = Factory(dict)  # add 3 *ripe* men
