"""Reading and setting any figure, whether every rule set has it or only this one."""

from ztracker.core import turns
from ztracker.core.combatant import Combatant
from ztracker.core.errors import Refusal
from ztracker.core.library import Side
from ztracker.core.scene import Scene
from ztracker.core.stats import Stat, Value, by_name
from ztracker.core.table import Table

SIDES: dict[str, Side] = {"party": "party", "zombie": "zombie", "other": "other"}
SHARED_STATS = by_name(Stat("init", "initiative count"), Stat("side", "side", choices=tuple(SIDES)))


def stats_of(scene: Scene) -> dict[str, Stat]:
    return {**SHARED_STATS, **scene.rules.stats}


def figure(scene: Scene, who: Combatant, stat: str) -> Value | None:
    if stat in SHARED_STATS:
        return who.initiative if stat == "init" else who.side
    return scene.rules.creatures.figure(scene, who, stat)


def set_figure(table: Table, who: Combatant, stat: str, value: Value) -> None:
    if stat == "init":
        if who.benched:
            raise Refusal(f"{who.name} is sitting out: 'return {who.name}' first.")
        turns.set_initiative(table, who, int(value))
    elif stat == "side":
        who.side, who.target, table.prey = SIDES[str(value)], None, None
    else:
        who.assumed -= {stat}
        creatures = table.rules.creatures
        bonus = creatures.initiative_bonus(who)
        creatures.set_figure(table, who, stat, value)
        creatures.settle(table, who)
        if who.initiative is not None and creatures.initiative_bonus(who) != bonus:
            turns.set_initiative(table, who, who.initiative)  # a tie may now go the other way
