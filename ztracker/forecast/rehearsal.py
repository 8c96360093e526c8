"""One fight, played to its end with nobody asked and nothing told."""

from collections import Counter
from collections.abc import Callable
from random import Random

from ztracker.core import horde, turns
from ztracker.core.campaign import Campaign
from ztracker.core.combatant import Combatant
from ztracker.core.conditions import FAR
from ztracker.core.dice import Dice, Rolled
from ztracker.core.questions import Roll
from ztracker.core.rulesets import RULE_SETS
from ztracker.core.table import Table

MOST_ROUNDS = 100
# Each key is what is counted, and for whom or of what size: ("killed", id), ("rounds", 7).
Tally = Counter[tuple[str, int]]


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
        face = dice.count
        if face == 1:
            face += int(self.random() * dice.sides)
        else:
            for _ in range(face):
                face += int(self.random() * dice.sides)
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
    random, tally = Random(seed).random, Tally()
    party = [who for who in campaign.combatants if who.side == "party"]
    for _ in range(fights):
        table = Rehearsal(campaign, random)
        result, rounds = _fight(table)
        tally.update(
            [("fights", 0), (result, 0), ("rounds", rounds), *_fates(table, party, result)]
        )
        tally["rolls", 0] += table.rolls
    return tally


def _fight(table: Rehearsal) -> tuple[str, int]:
    if not table.current:
        turns.pass_turn(table)
    fight, party, foes = table.campaign.fight, table.party(), _foes(table)
    assert fight
    first = round = fight.round
    defend = table.rules.combat.defend
    while foes or (foes := _foes(table)):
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
                if who.state != "up":
                    foes = _foes(table)
            elif foe := _choose_foe(table, who, foes):
                defend(table, who, foe)
                if foe.state != "up" or foe.hold or foe.id in table.holders:
                    foes = [each for each in foes if each.state == "up"]
        if foes or (foes := _foes(table)):
            turns.pass_turn(table)
    return "won" if not foes and _anyone_left(party) else "lost", round - first + 1


def _anyone_left(party: list[Combatant]) -> bool:
    return any(who.state == "up" and who.side == "party" for who in party)


def _foes(table: Table) -> list[Combatant]:
    return [who for who in table.order if who.side == "zombie" and who.state == "up"]


def _choose_foe(table: Table, person: Combatant, foes: list[Combatant]) -> Combatant | None:
    """Whoever has hold of them, else the first that is free, else one in a pile."""
    holders: list[Combatant] | None = table.holders.get(person.id)
    if holders:
        return holders[0]
    if FAR in person.conditions or not (person.side == "party" or person.weapons):
        return None
    piled = None
    for foe in foes:
        if foe.state == "up" and FAR not in foe.conditions:
            if not foe.hold:
                return foe
            piled = piled or foe
    return piled


def _fates(table: Table, party: list[Combatant], result: str) -> set[tuple[str, int]]:
    fates, fired = set(), 0
    for before in party:
        after = table.everyone[before.id]
        if after.bitten > before.bitten:
            fates.add(("bitten", after.id))
        if after.infected or after.undead:
            fates |= {("infected", after.id), ("anyone infected", 0)}
            if not before.infected:
                fates.add(("newly infected", 0))
        if after.state == "dead" or after.undead or result == "lost":
            fates.add(("killed", after.id))
        fired += _rounds_carried(before) - _rounds_carried(after)
    return fates | {("ammunition", fired)}


def _rounds_carried(who: Combatant) -> int:
    return sum(who.loaded.values()) + sum(who.spare.values())
