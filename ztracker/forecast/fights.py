"""Fights played to their end, and counted."""

from random import Random

from ztracker.core.engine.table import Table
from ztracker.core.fight import horde, reach, turns
from ztracker.core.fight.sides import hostile, in_horde
from ztracker.core.model.campaign import Campaign
from ztracker.core.model.combatant import Combatant
from ztracker.forecast.simulation import Simulation
from ztracker.forecast.tally import Tally

MOST_ROUNDS = 100


def living_party(campaign: Campaign) -> list[Combatant]:
    return [who for who in campaign.combatants if who.is_pc and who.state != "dead"]


def simulate(campaign: Campaign, fights: int, seed: str) -> Tally:
    random, party, tally = Random(seed).random, living_party(campaign), Tally()
    for _ in range(fights):
        fight = SimulatedFight(Simulation(campaign, random), party)
        fight.play()
        fight.count_into(tally)
    return tally


class SimulatedFight:
    def __init__(self, table: Simulation, party: list[Combatant]) -> None:
        self.table = table
        self.party_before = party
        self.party = [table.everyone[who.id] for who in party]
        self.rounds = 0  # the one under way counts
        self.cut_off = False
        # What each had loaded and spare after their latest turn, since the risen lose it all.
        self.ammunition: dict[int, tuple[dict[str, int], dict[str, int]]] = {}

    def play(self) -> None:
        table = self.table
        if not _foes(table):
            return
        if not table.current:
            turns.pass_turn(table)
        fight = table.campaign.fight
        assert fight
        first = round = fight.round
        foes = _foes(table)  # kept from turn to turn, so that a turn never looks at everyone
        while foes:
            if fight.round != round:
                if not self._anyone_left():
                    break
                if fight.round - first >= MOST_ROUNDS:
                    self.rounds, self.cut_off = MOST_ROUNDS, True
                    return
                round = fight.round
                if table.sides_may_have_changed:
                    foes, table.sides_may_have_changed = _foes(table), False
            who = table.everyone.get(fight.turn or 0)
            if who and not who.spent and who.state == "up":
                if in_horde(who):
                    horde.act(table, who)
                elif foe := _choose_foe(table, who, foes):
                    table.rules.combat.defend(table, who, foe)
                    self.ammunition[who.id] = who.loaded, who.spare
            while foes and foes[0].state != "up":
                del foes[0]
            if foes or (foes := _foes(table)):  # one that was down may be up again
                turns.pass_turn(table)
        self.rounds = round - first + 1

    def _anyone_left(self) -> bool:
        return any(who.state == "up" and who.is_pc for who in self.party)

    def count_into(self, tally: Tally) -> None:
        tally.fights += 1
        tally.rolls += self.table.rolls
        tally.rounds[self.rounds] += 1
        tally.ammunition[self._shots_fired()] += 1
        overrun = not self.cut_off and bool(_foes(self.table))
        if self.cut_off:
            tally.cut_off += 1
        elif overrun or not self._anyone_left():
            tally.lost += 1
        else:
            tally.won += 1
        self._count_casualties(tally, overrun)

    def _count_casualties(self, tally: Tally, overrun: bool) -> None:
        were_infected = []  # of those who are at the end, whether each was at the start
        for before, after in zip(self.party_before, self.party, strict=True):
            turned = in_horde(after)
            if after.bitten > before.bitten:
                tally.bitten[after.id] += 1
            if after.infected or turned:
                tally.infected[after.id] += 1
                were_infected.append(before.infected)
            if after.state == "dead" or turned or overrun:
                tally.killed[after.id] += 1
        if were_infected:
            tally.anyone_infected += 1
        if not all(were_infected):
            tally.newly_infected += 1

    def _shots_fired(self) -> int:
        return sum(
            _total(who.loaded, who.spare) - _total(*self.ammunition[who.id])
            for who in self.party_before
            if who.id in self.ammunition
        )


def _total(loaded: dict[str, int], spare: dict[str, int]) -> int:
    return sum(loaded.values()) + sum(spare.values())


def _foes(table: Table) -> list[Combatant]:
    return [who for who in table.order if who.state == "up" and in_horde(who)]


def _choose_foe(table: Table, person: Combatant, foes: list[Combatant]) -> Combatant | None:
    """A foe that has hold of them, else the first that is free, else one in a pile."""
    for holder in table.holders.get(person.id, ()):
        if hostile(person, holder):
            return holder
    if not person.weapons:
        return None
    piled = None
    for foe in foes:
        if foe.state == "up" and not (piled and foe.hold) and reach.can_reach(person, foe):
            if not foe.hold:
                return foe
            piled = foe
    return piled
