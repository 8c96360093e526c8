"""Things that are going to happen to someone, and when."""

from heapq import heappop, heappush

from ztracker.core.combatant import Combatant
from ztracker.core.table import Table

# The timers that every rule set shares.
DEATH, RISING, ENDS = "death", "rising", "end of "


def schedule(table: Table, who: Combatant, name: str, seconds: int) -> None:
    due = table.campaign.clock + seconds
    who.timers = who.timers | {name: due}
    heappush(table.agenda, (due, who.id, name))


def cancel(who: Combatant, *names: str) -> None:
    if not who.timers.keys().isdisjoint(names):
        who.timers = {name: due for name, due in who.timers.items() if name not in names}


def next_due(table: Table) -> int | None:
    """When the first timer is due. Cancelled and moved ones leave the agenda here."""
    while table.agenda:
        due, id, name = table.agenda[0]
        if id in table.everyone and table.everyone[id].timers.get(name) == due:
            return due
        heappop(table.agenda)
    return None


def takes_turns(table: Table, who: Combatant) -> bool:
    """Whether something that happens each round comes on their turn, not by the clock."""
    return table.campaign.fight is not None and who.initiative is not None
