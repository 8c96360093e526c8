"""The rules: a d6 of 4 or more gives one knock. One module fits the four protocols it needs."""

from collections.abc import Sequence

from attrs import evolve

from tests.third_rules.model import Peg
from ztracker.core.engine.events import EventKind
from ztracker.core.engine.interface import Glance, PileReport, Pool, Tag
from ztracker.core.engine.rolls import Roll
from ztracker.core.engine.scene import Scene
from ztracker.core.engine.table import Table
from ztracker.core.fight import conditions, holds, life
from ztracker.core.model.combatant import PRONE
from ztracker.core.model.command import PLAIN, Plan
from ztracker.core.model.dice import Dice
from ztracker.core.model.figures import Value
from ztracker.core.model.library import LIVING, BestiaryEntry, Weapon

SWING, HITS_ON = Roll("swing", face_only=True), 4
SWINGS = EventKind("pegs-swings", "{who} swings at {target}", "{rolled}")
KNOCKED = EventKind("pegs-knocked", "{who} is knocked about", "{amount}")


# Creatures


def fill_in(table: Table[Peg], who: Peg, entry: BestiaryEntry) -> None:
    who.undead, who.pluck = entry.form != LIVING, int(entry.figures.get("pluck") or who.pluck)


def in_form(entry: BestiaryEntry, form: Value | None) -> BestiaryEntry:
    return evolve(entry, form=str(form or entry.form))


def as_entry(who: Peg) -> BestiaryEntry:
    return BestiaryEntry(who.kind, {"pluck": who.pluck}, "zombie" if who.undead else LIVING)


def figure(scene: Scene[Peg], who: Peg, name: str) -> Value | None:
    return who.pluck if name == "pluck" else as_entry(who).form


def set_figure(table: Table[Peg], who: Peg, name: str, value: Value) -> None:
    if name == "pluck":
        who.pluck = int(value)
    else:
        who.undead = value != LIVING


def initiative_bonus(who: Peg) -> int:
    return 0


def passes_for_living(who: Peg, *, poor_view: bool) -> bool:
    return False


def shift_dates(who: Peg, seconds: int) -> None:
    """They remember none."""


def settle(table: Table[Peg], who: Peg) -> None:
    life.become(table, who, "up" if who.knocks < who.pluck else "dead")


# Combat


def own_weapons(scene: Scene[Peg], who: Peg) -> tuple[Weapon, ...]:
    return who.weapons


def at_range(scene: Scene[Peg], attacker: Peg, target: Peg, plan: Plan) -> bool:
    return False


def begin_turn(table: Table[Peg], who: Peg) -> None:
    """Nothing happens by itself."""


def attack(table: Table[Peg], attacker: Peg, targets: Sequence[Peg], plan: Plan) -> None:
    for target in targets:
        rolled = table.roll(attacker, SWING, Dice(1, 6))
        table.tell(SWINGS, who=attacker, target=target, rolled=rolled)
        if rolled.total >= HITS_ON:
            damage(table, target, 1, "")


def hold(table: Table[Peg], holder: Peg, victim: Peg, plan: Plan) -> None:
    holds.take_hold(table, holder, victim)


def grapple(table: Table[Peg], attacker: Peg, victim: Peg, plan: Plan) -> None:
    hold(table, attacker, victim, plan)


def escape(table: Table[Peg], victim: Peg, holder: Peg | None, plan: Plan) -> None:
    holds.release(table, holder or victim)


def stand(table: Table[Peg], who: Peg, foes: Sequence[Peg]) -> None:
    conditions.end(table, who, PRONE)


def is_ranged(weapon: Weapon) -> bool:
    return False


def get_ready(table: Table[Peg], who: Peg) -> bool:
    return True


def hunt(table: Table[Peg], zombie: Peg, prey: Peg) -> None:
    attack(table, zombie, [prey], PLAIN)


def defend(table: Table[Peg], person: Peg, foe: Peg, weapon: Weapon | None) -> None:
    attack(table, person, [foe], PLAIN)


# Health


def damage(table: Table[Peg], who: Peg, amount: int, place: str) -> None:
    who.knocks += amount
    table.tell(KNOCKED, who=who, amount=amount)
    settle(table, who)


def heal(table: Table[Peg], who: Peg, amount: int | None, place: str) -> None:
    who.knocks = 0 if amount is None else max(0, who.knocks - amount)
    settle(table, who)


def bitten(table: Table[Peg], who: Peg, place: str, dc: int | None) -> None:
    who.infected = True


def expose(table: Table[Peg], who: Peg, route: str, dc: int | None) -> None:
    who.infected = True


def infect(table: Table[Peg], who: Peg, place: str) -> None:
    who.infected = True


def cure(table: Table[Peg], who: Peg) -> None:
    who.infected = False


def kill(table: Table[Peg], who: Peg) -> None:
    who.knocks = who.pluck
    settle(table, who)


def rise(table: Table[Peg], who: Peg) -> None:
    who.knocks = 0
    life.reanimate(table, who)
    life.join_as_zombie(table, who)


# Report


def pools(who: Peg) -> tuple[Pool, ...]:
    return (Pool("", who.pluck - who.knocks, who.pluck),)


def glance(who: Peg) -> Glance:
    return Glance(who.kind)


def status_tags(scene: Scene[Peg], who: Peg) -> list[Tag]:
    return []


def symptoms(who: Peg) -> str:
    return ""


def description(who: Peg) -> str:
    return ""


def cue(who: Peg) -> str:
    return ""


def facts(scene: Scene[Peg], who: Peg) -> list[str]:
    return []


def traits(scene: Scene[Peg], who: Peg) -> list[str]:
    return []


def pile(scene: Scene[Peg], victim: Peg) -> PileReport:
    return PileReport("held", {who.id: ("holds",) for who in scene.holders[victim.id]}, ())


def attack_odds(scene: Scene[Peg], attacker: Peg, target: Peg, plan: Plan) -> str:
    return ""


def summary(scene: Scene[Peg]) -> str:
    return "pegs"


def json(scene: Scene[Peg], who: Peg) -> dict[str, object]:
    return {"hp": who.pluck - who.knocks, "max_hp": who.pluck}
