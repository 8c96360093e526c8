"""The zombies' turns, left to themselves."""

from collections.abc import Iterator

from ztracker.core.engine.events import EventKind
from ztracker.core.engine.table import Table
from ztracker.core.fight import reach, secrets, targeting, turns
from ztracker.core.fight.sides import in_horde
from ztracker.core.model.combatant import Combatant

WAITS = EventKind(
    "horde-waits", "It is {who}'s turn, so the horde waits", "'next' passes it", secret=True
)


def act(table: Table, zombie: Combatant) -> None:
    zombie.spent = True
    here = zombie.state == "up" and reach.is_near(zombie)
    if here and (prey := targeting.choose_prey(table, zombie)):
        if zombie.disguise:
            secrets.give_away(table, zombie)
        table.rules.combat.hunt(table, zombie, prey)


def play(table: Table) -> Iterator[None]:
    """Play zombies, a step each, until someone else is up or a round ends with nobody left."""
    if not table.current:
        turns.pass_turn(table)
        yield
    elif not in_horde(table.current):
        table.tell(WAITS, who=table.current)
    while (zombie := table.current) and in_horde(zombie):
        if not zombie.spent:
            table.questions.during = zombie.serial
            act(table, zombie)
            table.questions.during = ""
            yield
        round = zombie.acted
        turns.pass_turn(table)
        if table.current and table.current.acted > round and not _anyone_else_up(table):
            return
        yield


def _anyone_else_up(table: Table) -> bool:
    return any(not in_horde(who) and turns.can_act(who) for who in table.order)
