"""A campaign made ready to be played out, and what had to be assumed."""

from collections import Counter

from attrs import evolve

from ztracker.core import ammunition, roster, timers, turns
from ztracker.core.campaign import Campaign
from ztracker.core.combatant import Combatant
from ztracker.core.conditions import FAR
from ztracker.core.errors import Refusal
from ztracker.core.events import roll_call
from ztracker.core.library import Library
from ztracker.core.rulesets import RULE_SETS
from ztracker.core.table import Table

SPARE_MAGAZINES = 2


def stage(campaign: Campaign, library: Library) -> tuple[Campaign, list[str]]:
    table, assumed = Table(campaign, RULE_SETS[campaign.rules]), []
    absent = [who for who in table.everyone.values() if _absent(who)]
    if absent:
        assumed.append(f"Left out: {_names(absent)} (hidden, sitting out, far off or a dead PC).")
        roster.remove(table, absent)
    if not table.party():
        raise Refusal("There is no party to forecast for: add a PC first.")
    pistol = next(weapon for weapon in library.weapons if weapon.name == "pistol")
    if unarmed := [who for who in table.party() if not who.weapons]:
        spare = SPARE_MAGAZINES * pistol.magazine
        assumed.append(f"Assumed for {_names(unarmed)}: a pistol, and {spare} spare rounds.")
        for who in unarmed:
            ammunition.give(who, pistol, spare)
    for who in table.party():
        lacking = [stat for stat in table.rules.pc_form if who.lacks(stat)]
        figures = [f"{stat} {roster.figure(table, who, stat)}" for stat in lacking]
        assumed += [f"Assumed for {who.name}: {', '.join(figures)}."] * bool(figures)
    return table.close(), assumed


def _absent(who: Combatant) -> bool:
    never_arrives = who.conditions.get(FAR, True) is None and timers.ENDS + FAR not in who.timers
    return who.hidden or who.benched or never_arrives or (who.side, who.state) == ("party", "dead")


def _names(group: list[Combatant]) -> str:
    return roll_call([who.name for who in group])


def against_horde(staged: Campaign, library: Library, size: int) -> Campaign:
    """The party as it is now, in a new fight with this many of the commonest kind of zombie."""
    table = Table(staged, RULE_SETS[staged.rules])
    if table.campaign.fight:
        turns.end_fight(table)
    others = [who for who in table.everyone.values() if who.side != "party"]
    horde = [who for who in others if who.side == "zombie" and not who.boss]
    if horde:
        commonest = Counter(who.kind for who in horde).most_common(1)[0][0]
        model = next(who for who in horde if who.kind == commonest)
        kind = evolve(table.rules.creatures.as_kind(model), weapons=model.weapons)
    else:
        known = {kind.name: kind for kind in library.creatures}
        kind = known[next(iter(known["zombie"].one_of), "zombie")]
    roster.remove(table, others)
    for who in roster.add(table, [evolve(kind, side="zombie", letter="Z")], size, {}):
        who.initiative = None  # each fight rolls its own
    return table.close()
