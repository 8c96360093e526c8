"""Who has hold of whom. The rule sets decide what it takes and what it means."""

from bisect import insort
from operator import attrgetter

from ztracker.core import conditions
from ztracker.core.combatant import Combatant, Hold
from ztracker.core.errors import Refusal
from ztracker.core.table import Table

BY_ID = attrgetter("id")


def check_can_hold(holder: Combatant, victim: Combatant) -> None:
    if holder is victim:
        raise Refusal(f"{holder.name} cannot take hold of {holder.name}. Say who does: 'by z1'.")
    if holder.state != "up":
        raise Refusal(f"{holder.name} is {holder.state}, and can hold nobody.")
    if victim.state == "dead":
        raise Refusal(f"{victim.name} is dead.")


def holding(holder: Combatant, victim: Combatant) -> bool:
    return holder.hold is not None and holder.hold.victim == victim.id


def take_hold(table: Table, holder: Combatant, victim: Combatant, *, grab: bool = False) -> None:
    """A creature holds one victim at a time."""
    let_go(table, holder)
    holder.hold = Hold(victim.id, grab)
    insort(table.holders.setdefault(victim.id, []), holder, key=BY_ID)


def let_go(table: Table, holder: Combatant) -> None:
    if not holder.hold:
        return
    victim, holder.hold = holder.hold.victim, None
    if others := [other for other in table.holders[victim] if other is not holder]:
        table.holders[victim] = others
    else:
        free(table, table.everyone[victim])


def free(table: Table, victim: Combatant) -> None:
    if conditions.PINNED in victim.conditions:  # a pin cannot outlast the hold
        conditions.remove(victim, conditions.PINNED)
    for holder in table.holders.pop(victim.id, ()):
        holder.hold = None


def release(table: Table, who: Combatant) -> None:
    """By fiat: a holder lets go, and anyone else is let go of."""
    if who.hold:
        table.tell("{} lets go of {}", who, table.everyone[who.hold.victim])
        let_go(table, who)
    elif who.id in table.holders:
        table.tell("{} is let go", who)
        free(table, who)
