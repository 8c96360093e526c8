"""Structure points, blood and death."""

from ztracker.core import holds, states, timers
from ztracker.core.combatant import LIMBS, Hold
from ztracker.core.dice import D100
from ztracker.core.durations import MINUTE
from ztracker.core.errors import Refusal
from ztracker.core.island.body import ARMS, LEGS, Body, Table
from ztracker.core.questions import Roll

BLEEDING = "bleeding"
RISING = Roll("minutes until rising", own=False, secret=True, die=True)


def place_of(who: Body, place: str) -> str:
    if place in who.lost:
        raise Refusal(f"{who.name} has no {place}.")
    return "torso" if place in ("", "body") else place


def kills(who: Body, amount: int, place: str) -> bool:
    vital = place == "head" or (place == "torso" and not who.undead)
    return vital and amount >= who.left(place)


def wound(table: Table, who: Body, amount: int, place: str) -> None:
    if place not in who.declared:
        table.learn(who, "str")  # Con is known: it is asked for when a PC is added
    full, before = who.full(place), who.wounds.get(place, 0)
    ruinous = before + amount >= full
    who.wounds = who.wounds | {place: full if ruinous else before + amount}
    if ruinous and before < full and place in LIMBS:
        table.tell("{}'s {} is useless", who, place)
    if place == "head" and (ruinous or (who.state == "dead" and amount)):
        states.destroy_brain(table, who)
    else:
        assess(table, who)


def heal(table: Table, who: Body, amount: int | None, place: str) -> None:
    """With no amount, everything."""
    if amount is None:
        who.wounds, who.blood_lost, who.bleeding = {}, 0, 0
    else:
        who.wounds = who.wounds | {place: max(0, who.wounds.get(place, 0) - amount)}
    assess(table, who)


def kill(table: Table, who: Body) -> None:
    who.bleeding = 0
    states.become(table, who, "dead", "is dead")
    if states.will_rise(who):
        minutes = table.roll(who, RISING, D100).total
        timers.schedule(table, who, timers.RISING, minutes * MINUTE)
        table.whisper("{} will rise in {} minutes", who, minutes)


def can_grab(who: Body) -> bool:
    return who.working(ARMS) > 0


def can_grapple(who: Body) -> bool:
    return who.working(ARMS) == 2 and who.working(LEGS) > 0


def assess(table: Table, who: Body) -> None:
    """Bring their state into line with their figures. Only the GM can undo a death."""
    if who.state == "dead":
        return None
    if who.ruined("head"):
        return states.destroy_brain(table, who)
    if not who.undead and (who.ruined("torso") or (who.blood_lost and not who.blood)):
        return kill(table, who)
    if who.ruined("torso") or "unconscious" in who.conditions:
        states.become(table, who, "down", "is down")
    elif who.state != "up":
        states.become(table, who, "up", "is up again")
    if who.hold and not can_grab(who):
        table.tell("{} loses hold of {}", who, table.everyone[who.hold.victim])
        holds.let_go(table, who)
    elif who.hold and not can_grapple(who):
        who.hold = Hold(who.hold.victim, grab=True)
    if who.bleeding and BLEEDING not in who.timers:
        timers.schedule(table, who, BLEEDING, table.round_seconds)
    elif not who.bleeding and BLEEDING in who.timers:
        timers.cancel(who, BLEEDING)


def bleed(table: Table, who: Body) -> None:
    table.learn(who, "str")
    before = who.blood
    who.blood_lost += who.bleeding
    table.whisper("{} bleeds|{} blood points, leaving {}", who, who.bleeding, who.blood)
    if before > who.points / 2 >= who.blood:  # a skip of time stops while they can still be saved
        table.tell("{} is bleeding to death|'bleed' with 0 stops it", who)
        table.alarm = table.alarm or who.side == "party"
    assess(table, who)
