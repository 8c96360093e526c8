"""One clock, from rounds to years. Its cost follows the events, not the seconds."""

from collections.abc import Iterator

from attrs import evolve

from ztracker.core.engine import timers
from ztracker.core.engine.events import EventKind
from ztracker.core.engine.interface import TimerHandler
from ztracker.core.engine.scene import Scene
from ztracker.core.engine.table import Table
from ztracker.core.fight import conditions
from ztracker.core.model.campaign import Skip
from ztracker.core.model.combatant import FAR, Combatant, Timer
from ztracker.core.model.durations import DAY, date, span

SKIP_BEGINS = EventKind("skip-begins", "Moving the clock on by {span}", secret=True)
TIME_OF_DAY = EventKind("time-of-day", "It is {date}", general=True)
CUE = EventKind("cue", "Narrate for {who}", "{cue}", secret=True)

SHARED_TIMERS: dict[str, TimerHandler[Combatant, Scene, Table]] = {
    timers.END_OF: TimerHandler(
        fire=conditions.end,
        label=lambda scene, who, name: "arrival" if name == FAR else f"end of {name}",
    ),
    timers.DEATH.kind: TimerHandler(
        fire=lambda table, who, _: table.rules.health.kill(table, who),
        label=lambda scene, who, _: "death",
    ),
    timers.RISING.kind: TimerHandler(
        fire=lambda table, who, _: table.rules.health.rise(table, who),
        label=lambda scene, who, _: "rising",
    ),
}


def handler_of(scene: Scene, timer: Timer) -> TimerHandler[Combatant, Scene, Table]:
    return SHARED_TIMERS.get(timer.kind) or scene.rules.timers[timer.kind]


def takes_turns(table: Table, who: Combatant) -> bool:
    """Whether something that happens each round comes on their turn, not by the clock."""
    return table.campaign.fight is not None and who.initiative is not None


def advance(table: Table, seconds: int) -> None:
    until = table.campaign.clock + seconds
    while _fire_next(table, until):
        pass
    table.campaign.clock = until


def _fire_next(table: Table, until: int) -> bool:
    """Move the clock to the first timer that is due by `until`, and fire it."""
    due = table.agenda.next_due()
    if due is None or due > until:
        return False
    who, timer = table.agenda.take_next()
    table.campaign.clock = max(table.campaign.clock, due)
    handler_of(table, timer).fire(table, who, timer.about)
    return True


def begin_skip(table: Table, seconds: int, *, nonstop: bool = False) -> None:
    if table.campaign.fight:
        table.refuse_unless_forced("In a fight the rounds move the clock: 'end' the fight first.")
    table.campaign.skip = Skip(table.campaign.clock + seconds, nonstop=nonstop)
    table.tell(SKIP_BEGINS, span=span(seconds))


def go_on_skipping(table: Table) -> Iterator[None]:
    """Go on with the skip in hand, a timer a step, stopping wherever the GM is needed."""
    campaign = table.campaign
    while skip := campaign.skip:
        due = table.agenda.next_due()
        if skip.paused and campaign.clock < skip.until and (due is None or due > campaign.clock):
            text = f"{span(skip.until - campaign.clock)} is still to pass. Go on?"
            hint = "Enter or yes goes on, no or Esc stays here, all goes on without stopping"
            answer = table.choose("go on", None, text, ["yes", "no", "all"], hint)
            if answer == "no":
                return
            skip = campaign.skip = Skip(skip.until, nonstop=answer == "all")
        told = len(table.events)
        if not _fire_next(table, skip.until):
            _arrive(table, skip.until)
            return
        news = table.events[told:]
        if not any(event.stops_skip for event in news):
            for event in news:
                event.routine = True
        elif not skip.nonstop:
            campaign.skip = evolve(skip, paused=True)
        yield


def _arrive(table: Table, until: int) -> None:
    table.campaign.clock = max(table.campaign.clock, until)
    table.campaign.skip = None
    table.tell(TIME_OF_DAY, date=date(table.time))
    for who in table.everyone.values():
        if cue := table.rules.report.cue(who):
            table.tell(CUE, who=who, cue=cue)


def set_time_of_day(table: Table, seconds: int) -> None:
    """Relabel the present. No time passes, so nothing falls due."""
    table.campaign.start_time += seconds - table.time % DAY
    table.tell(TIME_OF_DAY, date=date(table.time))
