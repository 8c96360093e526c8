"""Grabs, grapples and the weight of them."""

from math import ceil

from ztracker.core import conditions, holds
from ztracker.core.conditions import PRONE
from ztracker.core.island import wounds
from ztracker.core.island.body import LEGS, Body, Scene, Table
from ztracker.core.island.checks import check
from ztracker.core.questions import Roll

MARGIN = 50
STEADY, STAGGERING, DRAGGED_DOWN = "stays up", "Dex check", "dragged down"
TAKE_HOLD = Roll("Accuracy check to take hold", low=True)
BALANCE = Roll("Dex check to stay up", low=True)
BREAK = Roll("Str check to break the grip", low=True)


def grapplers(scene: Scene, victim: Body) -> list[Body]:
    return [each for each in scene.holders.get(victim.id, ()) if each.hold and not each.hold.grab]


def load(scene: Scene, victim: Body) -> float:
    return victim.in_life("load") + sum([each.weight for each in grapplers(scene, victim)]) / 2


def band(scene: Scene, victim: Body) -> str:
    return band_of(load(scene, victim), victim.max_load)


def band_of(weight: float, most: int) -> str:
    over = weight - most
    return STEADY if over < -MARGIN else DRAGGED_DOWN if over > MARGIN else STAGGERING


def on_the_ground(who: Body) -> bool:
    return PRONE in who.conditions or who.state != "up" or not who.working(LEGS)


def break_number(victim: Body, holder: Body) -> int:
    number = 2 * victim.score("str") - holder.score("str")
    if holder.hold and not holder.hold.grab and on_the_ground(victim):
        number -= max(0, ceil((holder.weight - 100) / 50))
    return number


def check_able(table: Table, holder: Body, victim: Body, *, grab: bool) -> None:
    holds.check_can_hold(holder, victim)
    if not wounds.can_grab(holder):
        table.protest(f"{holder.name} has no arm to hold anyone with.")
    elif not grab and not wounds.can_grapple(holder):
        table.protest(f"{holder.name} can only grab: a grapple takes both arms and a leg.")


def attempt(table: Table, holder: Body, victim: Body, *, grab: bool, modifier: int = 0) -> None:
    table.learn(holder, "accuracy")
    number = holder.accuracy + modifier
    passed, face = check(table, holder, TAKE_HOLD, number)
    if passed:
        verb = "grabs" if grab else "grapples"
    else:
        verb = "fails to grab" if grab else "fails to grapple"
    table.tell("{} {} {}|{}, needing {} or less", holder, verb, victim, face, number)
    if passed:
        seize(table, holder, victim, grab=grab)


def seize(table: Table, holder: Body, victim: Body, *, grab: bool) -> None:
    holds.take_hold(table, holder, victim, grab=grab)
    if not grab:
        table.learn(holder, "weight")
        bear_the_load(table, victim)


def bear_the_load(table: Table, victim: Body) -> None:
    """On each new grappler, and each round that they stand in the grapple."""
    if on_the_ground(victim) or not grapplers(table, victim):
        return
    if victim.lacks("max-load"):
        table.learn(victim, "str")
    weight, most = load(table, victim), victim.max_load
    result = band_of(weight, most)
    words, facts = "{} {}|load {:g} of {} lb", [weight, most]
    upright = result == STEADY
    if result == STAGGERING:
        table.learn(victim, "dex")
        dex = victim.score("dex")
        upright, face = check(table, victim, BALANCE, dex)
        words += ", Dex check {}, needing {} or less"
        facts += [face, dex]
    outcome = "stays up" if upright else "is dragged down" if result == DRAGGED_DOWN else "falls"
    table.tell(words, victim, outcome, *facts)
    if not upright:
        conditions.give(table, victim, PRONE)


def easiest(scene: Scene, victim: Body) -> Body:
    return max(scene.holders[victim.id], key=lambda holder: break_number(victim, holder))


def break_grip(table: Table, victim: Body, holder: Body, modifier: int = 0) -> None:
    table.learn(victim, "str")
    table.learn(holder, "str")
    number = break_number(victim, holder) + modifier
    passed, face = check(table, victim, BREAK, number)
    verb = "breaks" if passed else "cannot break"
    table.tell("{} {} {}'s grip|{}, needing {} or less", victim, verb, holder, face, number)
    if passed:
        holds.let_go(table, holder)
