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


def rehearse(campaign: Campaign, fights: int, seed: str) -> Tally:
    random, rolls = Random(seed).random, 0
    party = [who for who in campaign.combatants if who.side == "party"]
    carried, facts = _rounds_carried(party), []
    for _ in range(fights):
        table = Rehearsal(campaign, random)
        afterwards = [table.everyone[who.id] for who in party]
        result, rounds = _fight(table, afterwards)
        facts += [(result, 0), ("rounds", rounds), *_fates(party, afterwards, result)]
        facts.append(("ammunition", carried - _rounds_carried(afterwards)))
        rolls += table.rolls
    return Tally(facts) + Tally({("fights", 0): fights, ("rolls", 0): rolls})


def _fight(table: Rehearsal, party: list[Combatant]) -> tuple[str, int]:
    """How it ends, and after how many rounds."""
    if not table.current:
        turns.pass_turn(table)
    fight, foes = table.campaign.fight, _foes(table)
    assert fight
    first = round = fight.round
    while foes:
        if fight.round != round:
            if not _anyone_left(party):
                break
            round = fight.round
            if round - first >= MOST_ROUNDS:
                return "cut off", MOST_ROUNDS
        who = table.everyone.get(fight.turn or 0)
        if who and not who.spent and who.state == "up":
            if who.side == "zombie":
                horde.act(table, who)
            elif foe := _choose_foe(table, who, foes):
                table.rules.combat.defend(table, who, foe)
        while foes and foes[0].state != "up":
            del foes[0]
        if foes or (foes := _foes(table)):  # someone may have risen or turned since
            turns.pass_turn(table)
    return "won" if not foes and _anyone_left(party) else "lost", round - first + 1


def _anyone_left(party: list[Combatant]) -> bool:
    return any(who.state == "up" and who.side == "party" for who in party)


def _foes(table: Table) -> list[Combatant]:
    return [who for who in table.order if who.state == "up" and who.side == "zombie"]


def _choose_foe(table: Table, person: Combatant, foes: list[Combatant]) -> Combatant | None:
    """Whoever has hold of them, else the first that is free, else one in a pile."""
    holders: list[Combatant] | None = table.holders.get(person.id)
    if holders:
        return holders[0]
    if FAR in person.conditions or not person.weapons:
        return None
    piled = None
    for foe in foes:
        if foe.state == "up" and FAR not in foe.conditions:
            if not foe.hold:
                return foe
            piled = piled or foe
    return piled


def _fates(party: list[Combatant], afterwards: list[Combatant], result: str) -> set[Fact]:
    fates = set()
    for before, after in zip(party, afterwards, strict=True):
        if after.bitten > before.bitten:
            fates.add(("bitten", after.id))
        if after.infected or after.undead:
            fates |= {("infected", after.id), ("anyone infected", 0)}
            if not before.infected:
                fates.add(("newly infected", 0))
        if after.state == "dead" or after.undead or result == "lost":
            fates.add(("killed", after.id))
    return fates


def _rounds_carried(party: list[Combatant]) -> int:
    return sum([sum(who.loaded.values()) + sum(who.spare.values()) for who in party])
