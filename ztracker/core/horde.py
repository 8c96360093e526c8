"""The zombies' turns, left to themselves."""

from collections import Counter
from collections.abc import Iterator
from heapq import heapreplace

from ztracker.core import turns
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


def choose_prey(table: Table, zombie: Combatant) -> Combatant | None:
    """Whom it holds, else its target, else whichever of the living has fewest on them."""
    if zombie.hold:
        victim: Combatant = table.everyone[zombie.hold.victim]
        return victim
    target: Combatant | None = table.everyone.get(zombie.target or 0)
    if target and is_prey(target):
        return target
    if table.prey is None:
        table.prey = _count_hunters(table)
    if not table.prey:
        return None
    fallen, hunters, zombie.target = table.prey[0]
    heapreplace(table.prey, (fallen, hunters + 1, zombie.target))
    chosen: Combatant = table.everyone[zombie.target]
    return chosen


def _count_hunters(table: Table) -> list[tuple[bool, int, int]]:
    everyone = table.everyone.values()
    hunters = Counter([who.target for who in everyone if who.target and who.state == "up"])
    return sorted(
        [(who.state != "up", hunters[who.id], who.id) for who in everyone if is_prey(who)]
    )


def set_target(table: Table, zombie: Combatant, prey: Combatant) -> None:
    if zombie.target != prey.id:
        zombie.target, table.prey = prey.id, None


def act(table: Table, zombie: Combatant) -> None:
    zombie.spent = True
    if zombie.state == "up" and FAR not in zombie.conditions:
        prey = choose_prey(table, zombie)
        if prey:
            if zombie.alias:
                unmask(table, zombie)
            table.rules.combat.hunt(table, zombie, prey)


def unmask(table: Table, who: Combatant) -> None:
    alias, who.alias = who.alias, ""
    table.tell("{} is a zombie, {}", alias, who)


def play(table: Table) -> Iterator[None]:
    """Play zombies, a step each, until someone else is up or a round ends with nobody left."""
    if not table.current:
        turns.pass_turn(table)
        yield
    elif table.current.side != "zombie":
        table.whisper("It is {}'s turn, so the horde waits|'next' passes it", table.current)
    while (zombie := table.current) and zombie.side == "zombie":
        if not zombie.spent:
            act(table, zombie)
            yield
        round = zombie.acted
        turns.pass_turn(table)
        if table.current and table.current.acted > round and not _anyone_else_up(table):
            return
        yield


def _anyone_else_up(table: Table) -> bool:
    return any(
        who.side != "zombie" and who.state == "up" and who.initiative is not None and not who.hidden
        for who in table.order
    )
