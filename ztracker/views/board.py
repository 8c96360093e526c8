"""The GM's view of the fight: the parts of the main screen."""

from collections.abc import Collection, Sequence
from heapq import nsmallest
from itertools import groupby
from operator import attrgetter

from attrs import frozen

from ztracker.core import timers
from ztracker.core.campaign import SURPRISE
from ztracker.core.combatant import Combatant
from ztracker.core.conditions import FAR
from ztracker.core.durations import countdown, date, span
from ztracker.core.events import Entry, roll_call
from ztracker.core.scene import Scene

MOST_UNFOLDED = 12
SHORTEST_DIGEST = 4
SHARED_TIMERS = {timers.ENDS + FAR: "arrival"}


@frozen
class Fold:
    """A batch in one row."""

    members: Sequence[Combatant]

    @property
    def batch(self) -> int:
        return self.members[0].batch

    @property
    def name(self) -> str:
        return f"{self.members[0].name}…{self.members[-1].name}"

    @property
    def summary(self) -> str:
        states = [who.state for who in self.members]
        counts = ((states.count(state), state) for state in ("up", "down", "dead"))
        return ", ".join(f"{count} {state}" for count, state in counts if count)


def rows(scene: Scene, toggled: Collection[int], shown: Collection[int]) -> list[Combatant | Fold]:
    """The turn order. A big batch folds unless toggled, but those in `shown` keep a row."""
    found: list[Combatant | Fold] = []
    for batch, group in groupby(scene.order, attrgetter("batch")):
        members = list(group)
        if len(members) > 1 and (len(members) > MOST_UNFOLDED) != (batch in toggled):
            found.append(Fold(members))
            found += [who for who in members if who.id in shown]
        else:
            found += members
    return found


def round_name(scene: Scene) -> str:
    fight = scene.campaign.fight
    if not fight:
        return "No fight"
    return "Surprise round" if fight.round == SURPRISE else f"Round {fight.round}"


def health_known(scene: Scene, who: Combatant) -> bool:
    """A PC's is not, until the figure behind it has been entered or assumed."""
    stat = scene.rules.pc_form[0]
    return who.side != "party" or stat in who.assumed or not who.lacks(stat)


def tags(scene: Scene, who: Combatant) -> list[str]:
    """All that there is to say of them in a row, most pressing first."""
    states = scene.rules.report.states(scene, who)
    found = []
    if who.state == "dead":
        rising = who.timers.get(timers.RISING)
        found.append("dead" if rising is None else f"dead, rises {_in(scene, rising)}")
    elif who.state == "down" and not states:
        found.append("down")
    if who.hold:
        found.append(f"on {scene.everyone[who.hold.victim].name}")
    if holders := scene.holders.get(who.id):
        found.append(f"held×{len(holders)}")
    if who.infected and who.state != "dead" and who.side != "zombie":
        found.append("infected")
    found += ["hidden"] * who.hidden + ["sitting out"] * who.benched
    found += [_condition(scene, who, name) for name in who.conditions]
    found += [f"[{who.label}]"] * bool(who.label) + states + [f"no {limb}" for limb in who.lost]
    found += [f"{stat} assumed" for stat in sorted(who.assumed & {scene.rules.pc_form[0]})]
    return found + ["looks alive"] * bool(who.alias and who.state != "dead")


def _condition(scene: Scene, who: Combatant, name: str) -> str:
    ending, fight = who.conditions[name], scene.campaign.fight
    if ending and fight and ending.round > fight.round:
        return f"{name} {ending.round - fight.round}"
    due = who.timers.get(timers.ENDS + name)
    return name if due is None else f"{name} {_in(scene, due)}"


def when(scene: Scene, clock: int) -> str:
    return date(scene.campaign.dawn + clock)


def _in(scene: Scene, due: int) -> str:
    return countdown(max(0, due - scene.campaign.clock))


def clocks(scene: Scene, most: int) -> list[tuple[str, str, str]]:
    """What is coming, soonest first: to whom, what, and in how long."""
    coming: dict[tuple[int, str], list[str]] = {}
    for who in scene.everyone.values():
        for name, due in who.timers.items():
            if what := SHARED_TIMERS.get(name) or scene.rules.report.timer(scene, who, name):
                coming.setdefault((due, what), []).append(who.name)
    soonest = nsmallest(most, coming)
    return [(roll_call(coming[due, what]), what, _in(scene, due)) for due, what in soonest]


def digest(entries: Sequence[Entry]) -> list[Entry]:
    """The log, with each long run of routine results as one line."""
    shown: list[Entry] = []
    for routine, group in groupby(entries, attrgetter("routine")):
        run = list(group)
        if routine and len(run) >= SHORTEST_DIGEST:
            seen = [entry.text for entry in run if entry.public][-3:] or [run[-1].text]
            text = f"Meanwhile, {len(run)} routine results (l lists them)"
            run = [Entry(run[-1].time, text, "; ".join(seen), public=text)]
        shown += run
    return shown


def recap(scene: Scene) -> list[str]:
    """Where things stand and what comes next, for a GM who has been away."""
    campaign, current = scene.campaign, scene.current
    foes = [who for who in scene.everyone.values() if who.side == "zombie" and who.state == "up"]
    where = f"{round_name(scene)}, {current.name}'s turn" if current else round_name(scene)
    hurt = []
    for who in scene.party():
        notes = [tag for tag in tags(scene, who) if tag != "flat-footed"]
        hurt += [f"{who.name} ({', '.join(notes)})"] * bool(notes)
    lines = [f"{where}, {date(scene.time)}."]
    if foes:
        lines.append(f"Still up: {roll_call([who.name for who in foes])[:80]}.")
    if hurt:
        lines.append(f"{'; '.join(hurt[:6])}.")
    lines += [f"Next: {name}, {what}, in {when}." for name, what, when in clocks(scene, 1)]
    if campaign.skip:
        lines.append(f"{span(max(0, campaign.skip.until - campaign.clock))} is still to pass.")
    return lines
