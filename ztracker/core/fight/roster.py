"""Stepping out of the fight: hiding, sitting out, and leaving for good."""

from collections.abc import Sequence

from ztracker.core.engine import timers
from ztracker.core.engine.events import EventKind
from ztracker.core.engine.table import Table
from ztracker.core.fight import turns
from ztracker.core.model.combatant import Combatant
from ztracker.core.model.errors import Refusal

HIDES = EventKind("hides", "{who} is out of sight", "hidden from the players, and takes no turns")
SITS_OUT = EventKind("sits-out", "Sitting out: {who}")
IS_BACK = EventKind("is-back", "{who} is back")
TAKEN_OUT = EventKind("taken-out", "Taken out: {who}")
CLEARED_AWAY = EventKind("cleared-away", "Cleared away: {who}", secret=True)


def hide(table: Table, who: Combatant) -> None:
    if who.hold or who.id in table.holders:
        raise Refusal(f"{who.name} is in a grapple, and cannot be hidden.")
    table.tell(HIDES, who=who)
    who.hidden = True
    if table.current is who:
        turns.pass_turn(table)


def sit_out(table: Table, group: list[Combatant]) -> None:
    """They leave the fights but not the clock."""
    table.tell(SITS_OUT, who=group)
    for who in group:
        who.benched = True
    turns.withdraw(table, group)


def rejoin(table: Table, who: Combatant) -> None:
    if not who.benched:
        raise Refusal(f"{who.name} is not sitting out.")
    who.benched = False
    table.tell(IS_BACK, who=who)
    if table.campaign.fight and who.state != "dead":
        turns.roll_initiative(table, [who])


def remove(table: Table, group: list[Combatant]) -> None:
    table.tell(TAKEN_OUT, who=group)
    for who in group:
        who.timers, who.conditions = {}, {}
    turns.withdraw(table, group)
    _forget(table, group)


def _forget(table: Table, group: Sequence[Combatant]) -> None:
    for who in group:
        table.initiative.unseat(who)
    for who in table.everyone.values():
        if who.target not in table.everyone:
            who.target = None


def end_fight(table: Table) -> None:
    """Clear away the destroyed. The party stays, and so does any corpse that will rise."""
    turns.end_fight(table)
    others = [who for who in table.everyone.values() if who.seen_side != "party"]
    destroyed = [
        who
        for who in others
        if (who.state == "dead" or (who.undead and who.state == "down"))
        and timers.RISING not in who.timers
    ]
    _forget(table, destroyed)
    for who in others:
        who.left_behind = who.state == "dead"
    if destroyed:
        table.tell(CLEARED_AWAY, who=destroyed)
