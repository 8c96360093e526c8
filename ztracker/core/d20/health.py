"""Hit points: wounds, healing, dying and death."""

from ztracker.core import conditions, states, timers
from ztracker.core.d20 import rot
from ztracker.core.d20.checks import save
from ztracker.core.d20.creature import Creature, Table
from ztracker.core.d20.effects import COMA, UNCONSCIOUS
from ztracker.core.dice import D10
from ztracker.core.durations import HOUR, MINUTE
from ztracker.core.questions import Roll

DEAD_AT = -10
DYING_DC, MASSIVE_DC = 20, 15
DYING, WAKING = "dying", "waking"
# The virus can bring these on, so they must not draw on the open dice.
STABILISE = Roll("Fortitude save to stabilise", secret=True)
WAKE = Roll("Fortitude save to wake", secret=True)
MASSIVE = Roll("Fortitude save against massive damage")
RISING = Roll("tens of minutes until rising", own=False, secret=True, die=True)


def kills(who: Creature, amount: int, head: bool) -> bool:
    """Whether this much damage in this place is the end of them."""
    if who.sheet.living:
        return who.hp - amount <= DEAD_AT
    if who.sheet.now.max_head_hp:
        return head and amount >= who.head_hp
    return amount >= who.hp or (head and who.sheet.called and amount > 0)


def wound(table: Table, who: Creature, amount: int, *, head: bool = False) -> None:
    """Damage never spills from one pool to the other, and only the living go below 0."""
    if who.side == "party" and who.state != "dead":
        table.learn(who, "hp")
    fatal = kills(who, amount, head)
    if head and who.sheet.now.max_head_hp:
        who.head_wounds += min(amount, who.head_hp)
    elif not who.sheet.living:
        who.wounds += min(amount, who.hp)
    elif amount:
        who.wounds += amount
        who.stable = who.awake = False
    if head and amount and (fatal or who.state == "dead"):
        states.destroy_brain(table, who)
    elif fatal:
        kill(table, who)
    else:
        assess(table, who)


def injure(table: Table, who: Creature, amount: int, *, head: bool = False) -> None:
    """A wound from a weapon, which unlike the virus or the GM's word may be massive."""
    wound(table, who, amount, head=head)
    if who.undead or not _massive(who, amount):
        return
    if who.lacks("mas"):
        table.learn(who, "con")
    if _massive(who, amount):  # still, now that their Con is known
        passed, rolled = save(table, who, "fort", MASSIVE_DC, roll=MASSIVE)
        words = "{} withstands massive damage" if passed else "{} succumbs to massive damage"
        table.tell(words + "|Fort {} against DC {}", who, rolled, MASSIVE_DC)
        if not passed:
            wound(table, who, who.hp + 1)


def _massive(who: Creature, amount: int) -> bool:
    threshold = who.sheet.now.mas
    return threshold is not None and amount > threshold and who.hp > 0 and who.state != "dead"


def heal(table: Table, who: Creature, amount: int | None, *, head: bool = False) -> None:
    """With no amount, everything."""
    if amount is None:
        who.wounds = who.head_wounds = 0
    elif head and who.sheet.now.max_head_hp:
        who.head_wounds = max(0, who.head_wounds - amount)
    else:
        who.wounds = max(0, who.wounds - amount)
    if amount and dying(who):
        who.stable = True  # any healing stops the loss
    assess(table, who)


def kill(table: Table, who: Creature) -> None:
    states.become(table, who, "dead", "is dead")
    if states.will_rise(who):
        rolled = table.roll(who, RISING, D10)
        timers.schedule(table, who, timers.RISING, rolled.total * 10 * MINUTE)
        table.whisper(
            "{} will rise in {} minutes|d10 shows {}", who, rolled.total * 10, rolled.total
        )


def assess(table: Table, who: Creature) -> None:
    """Bring their state into line with their figures. Only the GM can undo a death."""
    if who.state == "dead":
        return
    now, hp = who.sheet.now, who.hp
    out = UNCONSCIOUS in who.conditions or COMA in who.conditions
    if not who.sheet.living:
        if (who.head_hp if now.max_head_hp else hp) <= 0:
            kill(table, who)
        elif hp <= 0 or now.helpless or out:
            states.become(table, who, "down", "falls still" if rot.inert(who) else "is down")
        elif who.state != "up":
            states.become(table, who, "up", "is up again")
    elif hp <= DEAD_AT or now.no_con_left:
        kill(table, who)
    else:
        if hp < 0 or who.timers or who.stable:
            _watch_over(table, who)
        if out or now.helpless or (hp < 0 and not who.awake):
            states.become(table, who, "down", "is dying" if dying(who) else "is down")
        elif who.state != "up":
            states.become(table, who, "up", "comes round")


def dying(who: Creature) -> bool:
    return who.hp < 0 and not who.stable and who.sheet.living and who.state != "dead"


def _watch_over(table: Table, who: Creature) -> None:
    """Keep the one timer running that goes with being below 0, if any does."""
    if who.hp >= 0:
        who.stable = who.awake = False
    needed = DYING if dying(who) else WAKING if who.hp < 0 and not who.awake else None
    if needed not in who.timers:
        timers.cancel(who, DYING, WAKING)
        if needed:
            timers.schedule(table, who, needed, table.round_seconds if needed == DYING else HOUR)


def dying_save(table: Table, who: Creature) -> None:
    who.stable, rolled = save(table, who, "fort", DYING_DC, roll=STABILISE)
    words = "{} is stable" if who.stable else "{} loses a hit point"
    table.tell(words + "|Fort {} against DC {}", who, rolled, DYING_DC)
    who.wounds += not who.stable
    assess(table, who)


def waking_save(table: Table, who: Creature) -> None:
    who.awake, rolled = save(table, who, "fort", DYING_DC, roll=WAKE)
    words = "{} stirs" if who.awake else "{} does not wake"
    table.tell(words + "|Fort {} against DC {}", who, rolled, DYING_DC)
    assess(table, who)


def strain(table: Table, who: Creature) -> None:
    """A strenuous act costs the disabled a hit point."""
    if who.wounds and who.disabled:
        table.tell("{} is disabled, and the effort costs a hit point", who)
        wound(table, who, 1)


def knock_out(table: Table, who: Creature, seconds: int) -> None:
    conditions.give_for(table, who, UNCONSCIOUS, seconds)
