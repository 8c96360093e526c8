"""What the GM declares, and what the clock brings."""

from ztracker.core import states, timers
from ztracker.core.errors import Refusal
from ztracker.core.island import ageing, creatures, rabies, wounds
from ztracker.core.island.body import Body, Table

kill = wounds.kill
cure = rabies.cure


def damage(table: Table, who: Body, amount: int, place: str) -> None:
    wounds.wound(table, who, amount, wounds.place_of(who, place))


def heal(table: Table, who: Body, amount: int | None, place: str) -> None:
    if amount is None and place:
        amount = who.full(wounds.place_of(who, place))
    wounds.heal(table, who, amount, wounds.place_of(who, place))
    # Death stopped their clocks, so these start them again for someone who is revived.
    if who.undead:
        ageing.grow_older(table, who)
    elif who.stage == "gone" and timers.DEATH not in who.timers:
        rabies.make_gone(table, who)
    rabies.keep_running(table, who)


def bitten(table: Table, who: Body, place: str, dc: int | None) -> None:
    _check_no_dc(dc)
    who.bitten += 1
    table.tell("{} is bitten in the {}", who, wounds.place_of(who, place))
    rabies.expose(table, who, "bite")


def expose(table: Table, who: Body, route: str, dc: int | None) -> None:
    _check_no_dc(dc)
    table.tell("{} gets blood in the {}", who, route)
    rabies.expose(table, who, route)


def _check_no_dc(dc: int | None) -> None:
    if dc is not None:
        raise Refusal("A DC does not apply here: under the island rules each route has a chance.")


def infect(table: Table, who: Body, place: str) -> None:
    rabies.infect(table, who)


def rise(table: Table, who: Body) -> None:
    """It rises whole enough to walk, with the head that it had, and ruined limbs still ruined."""
    ruined = {limb: who.wounds[limb] for limb in who.wounds if limb not in ("head", "torso")}
    states.reanimate(table, who)
    who.wounds = ruined
    who.declared = {name: value for name, value in who.declared.items() if name == "head"}
    ageing.make_zombie(table, who)
    states.join_as_zombie(table, who)


def ring(table: Table, who: Body, timer: str) -> None:
    if timer == rabies.RABIES:
        rabies.progress(table, who)
    elif timer == ageing.AGEING and who.undead:
        ageing.grow_older(table, who)
        table.whisper("{} is now {}", who, who.age)
    elif timer == rabies.RAGE and not timers.takes_turns(table, who):
        rabies.stress(table, who)
    elif timer == wounds.BLEEDING and not timers.takes_turns(table, who):
        wounds.bleed(table, who)
    creatures.settle(table, who)
