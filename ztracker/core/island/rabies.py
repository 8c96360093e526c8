"""Super-rabies. Every roll is secret, and nothing is told until there are symptoms."""

from ztracker.core import conditions, timers
from ztracker.core.dice import D10, D100
from ztracker.core.durations import HOUR, MINUTE
from ztracker.core.island import wounds
from ztracker.core.island.body import RAGING, Body, Table
from ztracker.core.island.checks import check, passes
from ztracker.core.questions import Roll

ROUTES = {"bite": 90, "wound": 75, "mouth": 45, "eyes": 5}
RABIES, RAGE = "rabies", "rage"  # the timers for the next Con check and the next Int check
SYMPTOMATIC = ("decline", "gone")

EXPOSURE = Roll("secret d% against infection", own=False, secret=True, die=True)
RESISTANCE = Roll("secret Con check", own=False, secret=True, low=True)
MINUTES = Roll("secret minutes to the next step", own=False, secret=True, die=True)
HOURS = Roll("secret hours past 23 until death", own=False, secret=True, die=True)
TEMPER = Roll("secret Int check against rage", own=False, secret=True, low=True)


def chance_of_infection(who: Body, route: str) -> int:
    proof = who.immune or who.infected or who.undead or who.state == "dead"
    return 0 if proof else ROUTES[route]


def expose(table: Table, who: Body, route: str) -> None:
    chance = chance_of_infection(who, route)
    if not chance:
        if not who.undead:
            why = (
                "immune" if who.immune else "already infected" if who.infected else "past infection"
            )
            table.whisper("{} is {}", who, why)
        return
    face = table.roll(who, EXPOSURE, D100).total
    infected = face <= chance
    who.immune = not infected and route == "bite"
    result = "infected" if infected else "immune for good" if who.immune else "not infected"
    table.whisper("{} is {}|d% {}, infecting on {} or less", who, result, face, chance)
    if infected:
        infect(table, who)


def infect(table: Table, who: Body) -> None:
    if who.infected:
        return
    who.infected, who.immune, who.stage = True, False, "incubating"
    if who.state == "dead":
        wounds.kill(table, who)
    else:
        progress(table, who)


def progress(table: Table, who: Body) -> None:
    """The infection's next step has come."""
    if who.stage == "onset":
        who.stage = "decline"
        table.tell("{} is {}", who, symptoms(who))
    elif not _resists(table, who):
        if who.stage == "incubating":
            who.stage = "onset"
        else:
            who.int_lost += 1
            table.whisper("{} is down to Int {}", who, who.score("int"))
    keep_running(table, who)


def resistance(who: Body) -> int:
    """The number for a Con check against the infection, which rage never helps."""
    return who.calm("con")


def _resists(table: Table, who: Body) -> bool:
    number = resistance(who)
    passed, face = check(table, who, RESISTANCE, number)
    words = "{} {} a Con check|{}, needing {} or less"
    table.whisper(words, who, "passes" if passed else "fails", face, number)
    return passed


def keep_running(table: Table, who: Body) -> None:
    """Set the timer for the next step, if the infection has one and it is not yet set."""
    _time_the_rage(table, who)
    if who.stage == "well" or who.state == "dead":
        return None
    if who.stage == "gone":
        return _start_rage(table, who)
    if who.stage == "decline" and not who.score("int"):
        timers.cancel(who, RABIES)
        return snap(table, who)
    # Someone who cannot fail needs no checks, however many years go by.
    if RABIES in who.timers or (who.stage != "onset" and passes(20, resistance(who))):
        return None
    wait = HOUR if who.stage == "incubating" else table.roll(who, MINUTES, D10).total * MINUTE
    timers.schedule(table, who, RABIES, wait)


def _time_the_rage(table: Table, who: Body) -> None:
    """A rage that can still end is checked each round."""
    if not (who.stage == "decline" and who.state == "up" and RAGING in who.conditions):
        timers.cancel(who, RAGE)
    elif RAGE not in who.timers:
        timers.schedule(table, who, RAGE, table.round_seconds)


def _start_rage(table: Table, who: Body, why: str = "", *facts: object) -> None:
    """Every rage begins in the same words, so the players cannot tell the one that never ends."""
    if RAGING not in who.conditions:
        table.learn(who, "str")  # while the figure on their sheet is still the true one
        conditions.give(table, who, RAGING)
        table.tell("{} flies into a homicidal rage" + why, who, *facts)


def _end_rage(table: Table, who: Body, why: str = "", *facts: object) -> None:
    if RAGING in who.conditions:
        conditions.remove(who, RAGING)
        table.tell("{} comes out of the rage" + why, who, *facts)


def snap(table: Table, who: Body) -> None:
    _start_rage(table, who)
    table.whisper("{} is gone: nothing is left but the rage", who)
    table.alarm = table.alarm or not who.hidden
    make_gone(table, who)


def make_gone(table: Table, who: Body) -> None:
    if who.side != "zombie":
        who.side_in_life, who.side = who.side, "zombie"
    who.infected, who.immune, who.stage = True, False, "gone"
    who.int_lost, who.target, table.prey = who.in_life("int"), None, None
    conditions.give(table, who, RAGING)
    timers.cancel(who, RABIES, RAGE)
    left = (23 + table.roll(who, HOURS, D10).total) * HOUR
    if timers.DEATH in who.timers:  # the GM has set one, and the sooner comes first
        left = min(left, who.timers[timers.DEATH] - table.campaign.clock)
    timers.schedule(table, who, timers.DEATH, left)


def stress(table: Table, who: Body) -> None:
    """Failing starts a rage, and only passing ends one."""
    if who.undead or who.state != "up":
        return table.whisper("{} is past feeling stress", who)
    if who.stage == "gone":
        return table.whisper("{} is always raging", who)
    if who.stage != "decline":
        return table.whisper("{} has no symptoms, and needs no check", who)
    number, raging = who.score("int"), RAGING in who.conditions
    passed, face = check(table, who, TEMPER, number)
    why = "|Int check {}, needing {} or less"
    if passed and raging:
        _end_rage(table, who, why, face, number)
    elif not passed and not raging:
        _start_rage(table, who, why, face, number)
    else:
        table.whisper("{} {}" + why, who, "rages on" if raging else "keeps calm", face, number)
    _time_the_rage(table, who)


def symptoms(who: Body) -> str:
    if who.stage not in SYMPTOMATIC or who.state == "dead":
        return ""
    signs = ("feverish and irritable", "illogical and quick to anger", "incoherent and violent")
    whole = max(1, who.in_life("int"))
    # The last point goes unseen, or the players would know that this rage is for ever.
    return signs[3 * min(who.int_lost, whole - 1) // whole]


def cure(table: Table, who: Body) -> None:
    if who.stage == "gone":
        timers.cancel(who, timers.DEATH)
        who.side, who.target, table.prey = who.side_in_life, None, None
    if who.stage in SYMPTOMATIC:
        _end_rage(table, who)
    who.infected, who.stage, who.int_lost = False, "well", 0
    timers.cancel(who, RABIES, RAGE, timers.RISING)
