"""Fights played to their end, with nobody asked and nothing told."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from math import floor
from random import Random

from ztracker.core import horde, turns
from ztracker.core.campaign import Campaign
from ztracker.core.combatant import Combatant
from ztracker.core.conditions import FAR
from ztracker.core.dice import D20, Dice, Rolled
from ztracker.core.questions import Roll
from ztracker.core.rulesets import RULE_SETS
from ztracker.core.table import Table

MOST_ROUNDS = 100
# What is counted, and for whom or of what size: ("killed", id), ("rounds", 7), ("won", 0).
Fact = tuple[str, int]
Tally = Counter[Fact]


@cache
def _d20s(bonus: int) -> list[Rolled]:
    """Most rolls are of a d20, and picking one ready made is quicker than making it."""
    return [Rolled(D20, face, face + bonus) for face in range(1, 21)]


class Rehearsal(Table):
    """A table with dice of its own, so that it foretells none of the campaign's."""

    def __init__(self, campaign: Campaign, random: Callable[[], float]) -> None:
        super().__init__(campaign, RULE_SETS[campaign.rules])
        self.random = random
        self.rolls = 0
        # Rounds loaded and spare after each one's latest turn: the risen lose their weapons.
        self.belts: dict[int, tuple[dict[str, int], dict[str, int]]] = {}

    def roll(
        self,
        who: object,
        roll: Roll,
        dice: Dice,
        bonus: int = 0,
        against: int | None = None,
        stat: str = "",
    ) -> Rolled:
        self.rolls += 1
        random = self.random
        if dice is D20:
            return _d20s(bonus)[floor(random() * 20)]
        face = left = dice.count
        while left:
            face += floor(random() * dice.sides)
            left -= 1
        return Rolled(dice, face, face + dice.plus + bonus)

    def offer(
        self,
        who: object,
        roll: Roll,
        dice: Dice,
        bonus: int,
        against: int,
        stat: str,
        *,
        eager: bool,
    ) -> Rolled | None:
        return self.roll(who, roll, dice, bonus) if eager else None

    def tell(self, words: str, *facts: object) -> None:
        pass

    whisper = tell

    def learn(self, who: object, name: str) -> int:
        return 0


def living_party(campaign: Campaign) -> list[Combatant]:
    return [who for who in campaign.combatants if who.side == "party" and who.state != "dead"]


def rehearse(campaign: Campaign, fights: int, seed: str) -> Tally:
    random, rolls, facts = Random(seed).random, 0, []
    party = living_party(campaign)
    carried = {who.id: sum(who.loaded.values()) + sum(who.spare.values()) for who in party}
    for _ in range(fights):
        table = Rehearsal(campaign, random)
        afterwards = [table.everyone[who.id] for who in party]
        result, rounds = _fight(table, afterwards)
        overrun = result == "lost" and bool(_foes(table))
        facts += [(result, 0), ("rounds", rounds), *_fates(party, afterwards, overrun)]
        facts.append(("ammunition", _rounds_fired(table, carried)))
        rolls += table.rolls
    return Tally(facts) + Tally({("fights", 0): fights, ("rolls", 0): rolls})


def _fight(table: Rehearsal, party: list[Combatant]) -> tuple[str, int]:
    """How it ends, and after how many rounds. The one under way counts."""
    if not (foes := _foes(table)):
        return "won" if _anyone_left(party) else "lost", 0
    if not table.current:
        turns.pass_turn(table)
        foes = _foes(table)  # now in their order of initiative
    fight = table.campaign.fight
    assert fight
    first = round = fight.round
    while foes:
        if fight.round != round:
            if not _anyone_left(party):
                break
            round = fight.round
            if round - first >= MOST_ROUNDS:
                return "cut off", MOST_ROUNDS
            if table.alarm:  # someone may have risen or turned
                foes, table.alarm = _foes(table), False
        who = table.everyone.get(fight.turn or 0)
        if who and not who.spent and who.state == "up":
            if who.side == "zombie":
                horde.act(table, who)
            elif foe := _choose_foe(table, who, foes):
                table.rules.combat.defend(table, who, foe)
                table.belts[who.id] = who.loaded, who.spare
        while foes and foes[0].state != "up":
            del foes[0]
        if foes or (foes := _foes(table)):  # one that was down may be up again
            turns.pass_turn(table)
    return "won" if not foes and _anyone_left(party) else "lost", round - first + 1


def _anyone_left(party: list[Combatant]) -> bool:
    return any(who.state == "up" and who.side == "party" for who in party)


def _foes(table: Table) -> list[Combatant]:
    return [who for who in table.order if who.state == "up" and who.side == "zombie"]


def _choose_foe(table: Table, person: Combatant, foes: list[Combatant]) -> Combatant | None:
    """A foe that has hold of them, else the first that is free, else one in a pile."""
    if person.id in table.holders:
        holders: list[Combatant] = table.holders[person.id]
        for holder in holders:
            if holder.side == "zombie":
                return holder
    if FAR in person.conditions or not person.weapons:
        return None
    piled = None
    for foe in foes:
        if foe.state == "up" and FAR not in foe.conditions:
            if not foe.hold:
                return foe
            piled = piled or foe
    return piled


def _fates(party: list[Combatant], afterwards: list[Combatant], overrun: bool) -> set[Fact]:
    fates = set()
    for before, after in zip(party, afterwards, strict=True):
        turned = after.side == "zombie"
        if after.bitten > before.bitten:
            fates.add(("bitten", after.id))
        if after.infected or turned:
            fates |= {("infected", after.id), ("anyone infected", 0)}
            if not before.infected:
                fates.add(("newly infected", 0))
        if after.state == "dead" or turned or overrun:
            fates.add(("killed", after.id))
    return fates


def _rounds_fired(table: Rehearsal, carried: dict[int, int]) -> int:
    fired = 0
    for id, (loaded, spare) in table.belts.items():
        if id in carried:
            fired += carried[id] - sum(loaded.values()) - sum(spare.values())
    return fired
