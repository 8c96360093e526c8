"""Whom a zombie goes for when it has nobody in mind: whoever has fewest on them.

The table keeps the living in a queue, so that a choice never looks at everyone. A fall or a
death adds a fresh entry and leaves the stale one to be dropped when it comes to the front. Rarer
changes set `table.prey` to None, and the queue is drawn up again.
"""

from collections import defaultdict
from heapq import heappop, heappush, heapreplace

from ztracker.core.combatant import Combatant
from ztracker.core.conditions import FAR
from ztracker.core.table import Table


def is_prey(who: Combatant) -> bool:
    return not (
        who.side == "zombie"
        or who.undead
        or who.state == "dead"
        or who.hidden
        or who.benched
        or FAR in who.conditions
    )


def assign(table: Table, zombie: Combatant) -> Combatant | None:
    """Set a zombie on the least hunted of the living. Those on their feet come first."""
    if table.prey is None:
        everyone = table.everyone.values()
        table.hunters = defaultdict(int)
        for hunter in filter(_hunts, everyone):
            table.hunters[hunter.target] += 1
        table.prey = sorted([_place(table, who) for who in everyone if is_prey(who)])
    while table.prey:
        who: Combatant = table.everyone[table.prey[0][-1]]
        fallen, hunters, _ = place = _place(table, who)
        if table.prey[0] == place and is_prey(who):
            zombie.target, table.hunters[who.id] = who.id, hunters + 1
            heapreplace(table.prey, (fallen, hunters + 1, who.id))
            return who
        heappop(table.prey)
    return None


def recount(table: Table, who: Combatant, *, was_up: bool) -> None:
    """Their state has changed, and with it their place in the queue, or their target's."""
    if table.prey is None or who.hidden:
        return
    table.hunters[who.target] += (who.state == "up") - was_up
    for each in (who, table.everyone.get(who.target or 0)):
        if each and is_prey(each):
            heappush(table.prey, _place(table, each))


def _hunts(who: Combatant) -> bool:
    # Counting the hidden would steer the others, for the players to notice.
    return who.state == "up" and not who.hidden


def _place(table: Table, who: Combatant) -> tuple[bool, int, int]:
    return who.state != "up", table.hunters.get(who.id, 0), who.id
