"""Conditions, and the moments at which they end."""

from bisect import bisect
from collections.abc import Sequence

from ztracker.core import timers
from ztracker.core.combatant import Combatant, Edge, Ending, turn_order
from ztracker.core.table import Table

PRONE, FAR, DELAYING, READY = "prone", "far off", "delaying", "ready"
PINNED = "pinned"


def give(table: Table, who: Combatant, name: str, ending: Ending | None = None) -> None:
    who.conditions = who.conditions | {name: ending}
    if who.timers:
        timers.cancel(who, timers.ENDS + name)
    if ending:
        table.anchored.setdefault(ending.anchor, set()).add(who.id)


def give_for(table: Table, who: Combatant, name: str, seconds: int) -> None:
    give(table, who, name)
    timers.schedule(table, who, timers.ENDS + name, seconds)


def give_for_rounds(table: Table, who: Combatant, name: str, rounds: int) -> None:
    """In a fight, it ends just before the count on which it began."""
    if (fight := table.campaign.fight) and fight.turn is not None:
        give(table, who, name, Ending(fight.turn, "start", fight.round + rounds))
    else:
        give_for(table, who, name, rounds * table.round_seconds)


def remove(who: Combatant, *names: str) -> None:
    who.conditions = {name: end for name, end in who.conditions.items() if name not in names}
    if who.timers:
        timers.cancel(who, *(timers.ENDS + name for name in names))


def end(table: Table, who: Combatant, name: str) -> None:
    remove(who, name)
    if name == FAR:
        if who.side != "zombie":
            table.prey = None
        table.tell("{} arrives", who)
    else:
        announce(table, who, name, "{} is no longer {}")
    table.rules.creatures.settle(table, who)


def announce(table: Table, who: Combatant, name: str, words: str, *facts: object) -> None:
    """A condition in the GM's own words could be anything, so it stays a secret."""
    say = table.tell if name in table.rules.conditions else table.whisper
    say(words, who, name, *facts)


def coming(table: Table, anchor: Combatant, edge: Edge) -> Ending:
    """The next time that this edge of the anchor's turn comes round."""
    fight = table.campaign.fight
    if not fight:
        return Ending(anchor.id, edge, 0)
    if edge == "start":
        past = anchor.began >= fight.round
    else:
        unfinished = fight.turn == anchor.id or DELAYING in anchor.conditions
        past = anchor.acted >= fight.round and not unfinished
    return Ending(anchor.id, edge, fight.round + past)


def anchored_on(table: Table, anchor: Combatant) -> list[tuple[Combatant, str, Ending]]:
    bearers = (table.everyone.get(id) for id in sorted(table.anchored.get(anchor.id, ())))
    return [
        (who, name, ending)
        for who in filter(None, bearers)
        for name, ending in who.conditions.items()
        if ending and ending.anchor == anchor.id
    ]


def expire(table: Table, anchor: Combatant, edge: Edge, round: int) -> None:
    """End what was to last until now, or until a moment that a delay has passed over."""
    for who, name, ending in anchored_on(table, anchor):
        due = ending.round < round or (ending.round == round and edge in (ending.edge, "end"))
        if due and name in who.conditions:
            end(table, who, name)


def carry_into_fight(table: Table) -> None:
    """What was hung on a turn before the fight began lasts until the first such turn."""
    for anchor in table.order:
        if anchor.id in table.anchored:
            for who, name, ending in anchored_on(table, anchor):
                if anchor.initiative is None:
                    end(table, who, name)
                else:
                    give(table, who, name, coming(table, anchor, ending.edge))


def hand_over(table: Table, leavers: Sequence[Combatant]) -> None:
    """Keep conditions that hang on those who are leaving the order to the same moment."""
    leaving = {who.id for who in leavers}
    heirs = [who for who in table.order if who.initiative is not None and who.id not in leaving]
    for leaver in leavers:
        for who, name, ending in anchored_on(table, leaver):
            if heirs:
                wraps, index = divmod(bisect(heirs, turn_order(leaver), key=turn_order), len(heirs))
                give(table, who, name, Ending(heirs[index].id, "start", ending.round + wraps))
            else:
                put_on_clock(table, who, name, ending)


def put_on_clock(table: Table, who: Combatant, name: str, ending: Ending) -> None:
    """With no turn left to end on, what remains of a condition runs by the clock."""
    fight = table.campaign.fight
    rounds = ending.round - (fight.round if fight else 0)
    if rounds > 0:
        give_for(table, who, name, rounds * table.round_seconds)
    else:
        end(table, who, name)
