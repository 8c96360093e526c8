"""Fresh, ripe and archaic."""

from ztracker.core import horde, timers
from ztracker.core.island.body import AGES, Body, Table

AGEING = "ageing"


def grow_older(table: Table, who: Body) -> None:
    """Bring a zombie's age up to date, and set the timer for the next."""
    since = table.campaign.clock - who.rose
    timers.cancel(who, AGEING)
    for age, (begins, _) in AGES.items():
        if begins > since:
            timers.schedule(table, who, AGEING, begins - since)
            break
        with who.resizing():
            who.age = age
    if who.alias and who.age != "fresh":
        horde.unmask(table, who)


def make_zombie(table: Table, who: Body, since: int = 0) -> None:
    who.undead, who.infected, who.immune, who.stage = True, False, False, "well"
    who.bleeding = who.blood_lost = who.int_lost = 0
    who.rose = table.campaign.clock - since
    grow_older(table, who)
