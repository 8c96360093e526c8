"""The zombies' turns, left to themselves."""

from collections.abc import Iterator

from ztracker.core import turns
from ztracker.core.combatant import Combatant
from ztracker.core.conditions import FAR
from ztracker.core.prey import assign, is_prey
from ztracker.core.table import Table


def choose_prey(table: Table, zombie: Combatant) -> Combatant | None:
    """Whom it holds, else its target, else whichever of the living has fewest on them."""
    if zombie.hold:
        victim: Combatant = table.everyone[zombie.hold.victim]
        return victim
    target: Combatant | None = table.everyone.get(zombie.target or 0)
    return target if target and is_prey(target) else assign(table, zombie)


def set_target(table: Table, zombie: Combatant, prey: Combatant) -> None:
    if zombie.target != prey.id:
        zombie.target, table.prey = prey.id, None


def act(table: Table, zombie: Combatant) -> None:
    zombie.spent = True
    here = zombie.state == "up" and FAR not in zombie.conditions
    if here and (prey := choose_prey(table, zombie)):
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
    return any(who.side != "zombie" and turns.can_act(who) for who in table.order)
