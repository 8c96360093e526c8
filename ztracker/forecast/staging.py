"""A campaign made ready to be played out, and what had to be assumed."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from attrs import evolve

from ztracker.core import ammunition, conditions, roster, timers, turns
from ztracker.core.campaign import Campaign
from ztracker.core.combatant import Combatant
from ztracker.core.conditions import DELAYING, FAR, READY
from ztracker.core.errors import Refusal
from ztracker.core.events import roll_call
from ztracker.core.figures import figure
from ztracker.core.library import Kind, Library
from ztracker.core.rulesets import RULE_SETS
from ztracker.core.table import Table
from ztracker.forecast.rehearsal import Rehearsal, living_party

SPARE_MAGAZINES = 2


def stage(campaign: Campaign, library: Library) -> tuple[Campaign, list[str]]:
    if not living_party(campaign):
        raise Refusal("There is no living party to forecast for: add a PC first.")
    table = _backstage(campaign)
    absent = [who for who in table.everyone.values() if _absent(who)]
    _leave_out(table, absent)
    party = [who for who in table.party() if who.state != "dead"]
    if not party:
        raise Refusal("No PC is in the fight: each is hidden, sitting out or far off.")
    _stop_waiting(table)
    assumed = [*_arm(party, library), *_ordinary_figures(table, party)]
    assumed += _remarks(table, party, absent)
    if campaign.pending:
        assumed.append("The open question is set aside, with the step that asked it.")
    return table.close(), assumed


def _backstage(campaign: Campaign) -> Table:
    """Even here, nothing may draw on the campaign's own dice."""
    return Rehearsal(campaign, Random(0).random)


def _absent(who: Combatant) -> bool:
    never_arrives = who.conditions.get(FAR, True) is None and timers.ENDS + FAR not in who.timers
    return who.hidden or who.benched or never_arrives


def _leave_out(table: Table, absent: list[Combatant]) -> None:
    fight, current = table.campaign.fight, table.current
    if fight and current and _absent(current):
        # The next turn may begin with a roll, so each fight must pass it on for itself.
        conditions.expire(table, current, "end", fight.round)
        fight.turn = None
    roster.remove(table, absent)


def _stop_waiting(table: Table) -> None:
    """Whoever has delayed or readied is still owed this round's turn."""
    for who in table.everyone.values():
        if (fight := table.campaign.fight) and who.conditions.keys() & {DELAYING, READY}:
            conditions.remove(who, DELAYING, READY)
            if who is not table.current:
                who.acted = fight.round - 1


def _arm(party: list[Combatant], library: Library) -> list[str]:
    unarmed = [who for who in party if not who.weapons]
    if not unarmed:
        return []
    pistol = next(weapon for weapon in library.weapons if weapon.name.casefold() == "pistol")
    spare = SPARE_MAGAZINES * pistol.magazine
    for who in unarmed:
        ammunition.give(who, pistol, spare)
    return [f"Assumed for {_names(unarmed)}: a pistol, and {spare} spare rounds."]


def _ordinary_figures(table: Table, party: list[Combatant]) -> list[str]:
    """What stands in for the figures never entered. PCs who lack the same share a line."""
    alike: dict[str, list[Combatant]] = {}
    for who in party:
        lacking = filter(who.lacks, table.rules.pc_form)
        figures = {stat: figure(table, who, stat) for stat in lacking}
        if words := [f"{stat} {value}" for stat, value in figures.items() if value is not None]:
            alike.setdefault(", ".join(words), []).append(who)
    return [f"Assumed for {_names(group)}: {text}." for text, group in alike.items()]


def _remarks(table: Table, party: list[Combatant], absent: list[Combatant]) -> Iterator[str]:
    standing = [who for who in table.everyone.values() if who.state == "up"]
    if absent:
        yield f"Left out, as hidden, sitting out or far off: {_names(absent)}."
    if allies := [who for who in standing if who.side == "other" and who.weapons]:
        yield f"Taken for allies: {_names(allies)} ('set WHO side zombie' makes a foe)."
    if infected := [who for who in party if who.infected]:
        yield f"Infected already: {_names(infected)}."
    if not any(who.side == "zombie" for who in standing):
        yield "No foe is up, so there is nothing to fight."


def _names(group: list[Combatant]) -> str:
    return roll_call([who.name for who in group])


def typical_zombie(staged: Campaign, library: Library) -> Kind:
    """The commonest kind of foe here that is no boss, else the bestiary's plain zombie."""
    horde = [who for who in staged.combatants if who.side == "zombie" and not who.boss]
    if not horde:
        known = {kind.name.casefold(): kind for kind in library.creatures}
        return known[next(iter(known["zombie"].one_of), "zombie").casefold()]
    commonest = Counter(who.kind for who in horde).most_common(1)[0][0]
    model = next(who for who in horde if who.kind == commonest)
    return evolve(RULE_SETS[staged.rules].creatures.as_kind(model), weapons=model.weapons)


def against_horde(staged: Campaign, kind: Kind, size: int) -> Campaign:
    """The party as it is now, alone in a new fight with this many of a kind."""
    table = _backstage(staged)
    if table.campaign.fight:
        turns.end_fight(table)
    others = [who for who in table.everyone.values() if who.side != "party" or who.state == "dead"]
    roster.remove(table, others)
    roster.add(table, [evolve(kind, side="zombie", letter="Z")], size, {})
    for who in table.everyone.values():
        who.forget_fight()  # each fight rolls its own initiative
    return table.close()
