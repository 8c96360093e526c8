"""Fresh, ripe and archaic."""

from ztracker.core.engine import timers
from ztracker.core.model.combatant import Timer
from ztracker.rulesets.island.body import AGES, Body, Table

AGEING = Timer("ageing")


def grow_older(table: Table, who: Body) -> None:
    """Bring a zombie's age up to date, and set the timer for the next."""
    since = table.campaign.clock - who.rose
    timers.cancel(who, AGEING)
    for name, age in AGES.items():
        if age.begins > since:
            table.schedule(who, AGEING, age.begins - since)
            break
        with who.changing_maximums():
            who.age = name


def make_zombie(table: Table, who: Body, since: int = 0) -> None:
    who.undead, who.infected, who.immune, who.stage = True, False, False, "well"
    who.bleeding = who.blood_lost = who.int_lost = 0
    who.rose = table.campaign.clock - since
    grow_older(table, who)
