"""What the GM declares, and what the clock brings."""

from attrs import evolve

from ztracker.core import states, timers
from ztracker.core.d20 import care, health, rot, template, virus
from ztracker.core.d20.creature import Bite, Creature, Table
from ztracker.core.errors import Refusal

kill = health.kill


def damage(table: Table, who: Creature, amount: int, place: str) -> None:
    health.wound(table, who, amount, head=place == "head")


def heal(table: Table, who: Creature, amount: int | None, place: str) -> None:
    if amount is None:
        who.sheet = evolve(who.sheet, damage={})
        rot.decay(table, who)
        if who.infected:
            virus.set_clock(table, who)
    health.heal(table, who, amount, head=place == "head")


def bitten(table: Table, who: Creature, place: str, dc: int | None) -> None:
    """A DC that the GM names stands under any method."""
    _check_susceptible(who)
    virus.bite(table, who, place, virus.bite_dc(table, who, damage=0) if dc is None else dc)


def expose(table: Table, who: Creature, route: str, dc: int | None) -> None:
    _check_susceptible(who)
    virus.splash(table, who, route, virus.BASE_DC if dc is None else dc)


def _check_susceptible(who: Creature) -> None:
    _check_flesh(who)
    if who.state == "dead":
        raise Refusal(f"{who.name} is dead. 'infect' says that they died infected.")


def _check_flesh(who: Creature) -> None:
    if not who.sheet.living:
        raise Refusal(f"{who.name} has no Constitution, and is immune to disease.")


def infect(table: Table, who: Creature, place: str) -> None:
    _check_flesh(who)
    virus.record(table, who, Bite(place or "torso", table.campaign.clock, infects=True))


def cure(table: Table, who: Creature) -> None:
    who.bites = tuple(evolve(bite, infects=False) for bite in who.bites)
    virus.set_clock(table, who)
    virus.set_windows(table, who)


def rise(table: Table, who: Creature) -> None:
    table.learn(who, "hp")
    states.reanimate(table, who)
    template.apply(table, who)
    states.join_as_zombie(table, who)


def ring(table: Table, who: Creature, timer: str) -> None:
    if timer == virus.VIRUS:
        virus.progress(table, who)
    elif timer == health.DYING and not timers.takes_turns(table, who):
        health.dying_save(table, who)
    elif timer == health.WAKING:
        health.waking_save(table, who)
    elif timer == rot.ROT:
        before = who.sheet.rot
        rot.decay(table, who)
        if who.sheet.rot != before:
            table.whisper("{} rots|{} lost from every ability", who, who.sheet.rot)
    elif timer in care.RESTS:
        care.recover(table, who, timer)
    elif timer.startswith(virus.WINDOW):
        virus.close_window(table, who, timer.removeprefix(virus.WINDOW))
    health.assess(table, who)
