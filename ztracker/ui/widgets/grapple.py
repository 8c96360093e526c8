"""The grapple panel: who holds someone or what ties them, and the chances of getting free."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from ztracker.core.engine.scene import Scene
from ztracker.core.model.combatant import Combatant
from ztracker.core.model.wording import roll_call
from ztracker.ui import factions
from ztracker.ui.text import Line, between, gauge, plain, width_of, wrapped
from ztracker.ui.widgets.section import Section
from ztracker.views import board
from ztracker.views.odds import pull_odds

MOST_PILES, MOST_HOLDERS = 20, 30


@lru_cache(maxsize=1)  # so that everyone is looked at once an action, and not at each key
def restrained(scene: Scene) -> dict[int, Combatant]:
    """The held, and then the tied, by id."""
    tied = {id: who for id, who in scene.everyone.items() if who.bond and who.state != "dead"}
    return {id: scene.everyone[id] for id in scene.holders} | tied


def victims(scene: Scene, chosen: Combatant | None) -> Iterator[Combatant]:
    """The pile that the selected one is in comes first."""
    everyone = restrained(scene)
    first = chosen and (chosen.id if chosen.id in everyone else chosen.hold and chosen.hold.victim)
    ids = dict.fromkeys([*([first] if first else []), *islice(everyone, MOST_PILES)])
    return (everyone[id] for id in ids)


@lru_cache(maxsize=MOST_PILES)  # the odds are worked out once an action, and not at each key
def grapple(scene: Scene, victim_id: int, width: int) -> Section:
    victim = scene.everyone[victim_id]
    bond = _bond(scene, victim, width)
    if victim_id not in scene.holders:
        return Section((("Tied: ", "title"), factions.name(scene, victim)), bond)
    report, holders = scene.rules.report.pile(scene, victim), scene.holders[victim_id]
    load = (*gauge(*report.gauge, 8, "bad"), (f" {report.summary}", ""))
    rows = []
    for who in holders[:MOST_HOLDERS]:
        row = ((f"{who.name} ", factions.ink(scene, who.faction)), (report.holders[who.id], ""))
        with_role = (*row, (f"  {board.turn_taken(scene, who)}".rstrip(), "dim"))
        rows.append(with_role if width_of(with_role) <= width else row)
    odds, pulls = wrapped(report.lines, width), pull_odds(scene, victim)
    posture = between(plain(board.posture(victim), "warn"), load, width)
    names = plain(roll_call([who.name for who in holders]), factions.ink(scene, holders[0].faction))
    return Section(
        (("Grapple: ", "title"), factions.name(scene, victim)),
        [posture, *rows, *odds, *wrapped(pulls, width), *bond],
        brief=[between(names, load, width), *odds, *wrapped(pulls[:1], width), *bond],
    )


def _bond(scene: Scene, who: Combatant, width: int) -> list[Line]:
    if not who.bond or not scene.rules.bonds:
        return []
    first, *rest = scene.rules.bonds.odds(who, who.bond) or [""]
    named = first if who.bond.name in first else f"{who.bond.name}: {first}"
    return wrapped([named, *rest], width)
