"""Moving the clock on between fights. Its cost follows the events, not the seconds."""

from collections.abc import Iterator

from attrs import evolve

from ztracker.core.engine.events import EventKind
from ztracker.core.engine.table import Table
from ztracker.core.fight import clock, prey, reach, sides, tactics
from ztracker.core.fight.places import barriers
from ztracker.core.model.campaign import Skip
from ztracker.core.model.combatant import Combatant
from ztracker.core.model.durations import date, span

SKIP_BEGINS = EventKind("skip-begins", "Moving the clock on by {span}", secret=True)
CUE = EventKind("cue", "Narrate for {who}", "{cue}", secret=True)
REACH_THE_LIVING = EventKind(
    "reach-the-living",
    "{who} can now get at the living in {place}",
    "'start' begins the fight",
    secret=True,
    always_stops=True,
)


def begin(table: Table, seconds: int, *, nonstop: bool = False) -> None:
    if table.campaign.fight:
        table.refuse_unless_forced("In a fight the rounds move the clock: 'end' the fight first.")
    until = table.campaign.clock + seconds
    table.campaign.skip = Skip(until, nonstop=nonstop, stirs_at=_next_round(table))
    table.tell(SKIP_BEGINS, span=span(seconds))


def _next_round(table: Table) -> int | None:
    """When the horde would next stir. With no places, it has nowhere to go."""
    return table.campaign.clock + table.round_seconds if table.campaign.links else None


def go_on(table: Table) -> Iterator[None]:
    """Go on with the skip in hand, an event a step, stopping wherever the GM is needed."""
    campaign = table.campaign
    while skip := campaign.skip:
        due = table.agenda.next_due()
        if skip.paused and campaign.clock < skip.until and (due is None or due > campaign.clock):
            text = f"{span(skip.until - campaign.clock)} is still to pass. Go on?"
            hint = "Enter or yes goes on, no or Esc stays here, all goes on without stopping"
            answer = table.choose("go on", None, text, ["yes", "no", "all"], hint)
            if answer == "no":
                return
            skip = evolve(skip, paused=False, nonstop=answer == "all")
        told = len(table.events)
        free_until = skip.until if due is None else min(skip.until, due - 1)
        if skip.stirs_at is not None and skip.stirs_at <= free_until:
            campaign.clock = max(campaign.clock, skip.stirs_at)
            restless = _stir(table, free_until)
            skip = evolve(skip, stirs_at=_next_round(table) if restless else None)
        elif not clock.fire_next(table, skip.until):
            _arrive(table, skip.until)
            return
        news = table.events[told:]
        if any(event.stops_skip for event in news):
            # Whatever it was, a rising or a broken door, may give the horde somewhere to go.
            stirs_at = skip.stirs_at or _next_round(table)
            skip = evolve(skip, paused=not skip.nonstop, stirs_at=stirs_at)
        else:
            for event in news:
                event.routine = True
        campaign.skip = skip
        yield


def _stir(table: Table, free_until: int) -> bool:
    """A round of the horde's walking and pressing. False once nothing more can come of those.

    When only the pressing is left, it goes on here round after round, with nobody else looked at.
    """
    stirring, arrivals = False, dict[str, list[Combatant]]()
    for who in list(table.everyone.values()):
        if _roams(table, who):
            start, quarry = who.place, prey.choose(table, who)
            stirring = tactics.roam(table, who, quarry) or stirring
            if who.place != start and _has_prey(table, who):
                arrivals.setdefault(who.place, []).append(who)
    for place, zombies in arrivals.items():
        table.tell(REACH_THE_LIVING, who=zombies, place=place)
    sieges = [siege for siege in barriers.sieges(table) if barriers.begin_pressing(table, siege)]
    while sieges:
        broken = [barriers.press(table, siege, quietly=True) for siege in sieges]
        if stirring or any(broken) or table.campaign.clock + table.round_seconds > free_until:
            return True
        table.campaign.clock += table.round_seconds
    return stirring


def _roams(table: Table, who: Combatant) -> bool:
    if not sides.in_horde(who) or who.state != "up" or who.hidden or who.benched:
        return False
    free = not (who.bond or who.hold or who.id in table.holders) and reach.is_near(who)
    return free and sides.run_by_tracker(table, who)


def _has_prey(table: Table, zombie: Combatant) -> bool:
    factions = table.layout.factions_in(zombie.place)
    others = (members for faction, members in factions.items() if faction != zombie.faction)
    return any(prey.is_prey(zombie, who) for members in others for who in members)


def _arrive(table: Table, until: int) -> None:
    table.campaign.clock = max(table.campaign.clock, until)
    table.campaign.skip = None
    table.tell(clock.TIME_OF_DAY, date=date(table.time))
    for who in table.everyone.values():
        if cue := table.rules.report.cue(who):
            table.tell(CUE, who=who, cue=cue)
