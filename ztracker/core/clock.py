"""One clock, from rounds to years. Its cost follows the events, not the seconds."""

from collections.abc import Iterator
from heapq import heappop

from attrs import evolve

from ztracker.core import conditions, timers
from ztracker.core.campaign import Skip
from ztracker.core.durations import DAY, date, span
from ztracker.core.table import Table


def ring_next(table: Table, until: int) -> bool:
    """Move the clock to the first timer that is due by `until`, and fire it."""
    due = timers.next_due(table)
    if due is None or due > until:
        return False
    _, id, name = heappop(table.agenda)
    who = table.everyone[id]
    table.campaign.clock = max(table.campaign.clock, due)
    timers.cancel(who, name)
    if name.startswith(timers.ENDS):
        conditions.end(table, who, name.removeprefix(timers.ENDS))
    elif name == timers.DEATH:
        table.rules.fate.kill(table, who)
    elif name == timers.RISING:
        table.rules.fate.rise(table, who)
    else:
        table.rules.fate.ring(table, who, name)
    return True


def advance(table: Table, seconds: int) -> None:
    until = table.campaign.clock + seconds
    while ring_next(table, until):
        pass
    table.campaign.clock = until


def begin_skip(table: Table, seconds: int, *, nonstop: bool = False) -> None:
    if table.campaign.fight:
        table.protest("In a fight the rounds move the clock: 'end' the fight first.")
    table.campaign.skip = Skip(table.campaign.clock + seconds, nonstop=nonstop)
    table.whisper("Moving the clock on by {}", span(seconds))


def skip(table: Table) -> Iterator[None]:
    """Go on with the skip in hand, a timer a step, stopping wherever the GM is needed."""
    campaign = table.campaign
    while plan := campaign.skip:
        due = timers.next_due(table)
        if plan.paused and campaign.clock < plan.until and (due is None or due > campaign.clock):
            text = f"{span(plan.until - campaign.clock)} is still to pass. Go on?"
            hint = "Enter or yes goes on, no or Esc stays here, all goes on without stopping"
            answer = table.choose("go on", text, ["yes", "no", "all"], hint)
            if answer == "no":
                return
            plan = campaign.skip = Skip(plan.until, nonstop=answer == "all")
        told, table.alarm = len(table.events), False
        if not ring_next(table, plan.until):
            _arrive(table, plan.until)
            return
        if not table.alarm:
            for event in table.events[told:]:
                event.routine = True
        elif not plan.nonstop:
            campaign.skip = evolve(plan, paused=True)
        yield


def _arrive(table: Table, until: int) -> None:
    table.campaign.clock = max(table.campaign.clock, until)
    table.campaign.skip = None
    table.tell("It is {}", date(table.time))
    for who in table.everyone.values():
        if cue := table.rules.report.cue(who):
            table.whisper("Narrate for {}|{}", who, cue)


def set_time_of_day(table: Table, seconds: int) -> None:
    """Relabel the present. No time passes, so nothing falls due."""
    table.campaign.dawn += seconds - table.time % DAY
    table.tell("It is {}", date(table.time))
