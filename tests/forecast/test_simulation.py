import gc
from collections import Counter
from random import Random
from statistics import mean, stdev

import pytest

from tests.forecast.fights import ANA, DUEL, ENDLESS_DUEL, FIGHTS, about, island, stage, tally_of
from tests.game import Game
from tests.statblocks import samples
from ztracker.core.engine.rolls import Roll
from ztracker.core.model.dice import D20, Dice, read_dice
from ztracker.forecast import estimates
from ztracker.forecast.fights import MOST_ROUNDS, simulate
from ztracker.forecast.simulation import Simulation

TWO_D6_PLUS_3 = {total + 3: (6 - abs(total - 7)) / 36 for total in range(2, 13)}


@pytest.mark.parametrize(
    ("dice", "chances"),
    [
        (D20, dict.fromkeys(range(3, 23), 1 / 20)),
        (Dice(2, 6, 1), TWO_D6_PLUS_3),
        (read_dice("2d3kh1"), {3: 1 / 9, 4: 3 / 9, 5: 5 / 9}),
        (read_dice("2d3kl1"), {3: 5 / 9, 4: 3 / 9, 5: 1 / 9}),
        (read_dice("1d2x10+1"), {13: 1 / 2, 23: 1 / 2}),
        (read_dice("1d2x10-1d2"), dict.fromkeys((10, 11, 20, 21), 1 / 4)),
        (read_dice("5"), {7: 1}),
    ],
)
def test_the_dice_are_fair(dice, chances):
    table, throws = Simulation(Game().session.campaign, Random(1).random), 40_000
    totals = Counter(table.roll(None, Roll("test"), dice, 2).total for _ in range(throws))
    assert totals == {total: about(chance, throws) for total, chance in chances.items()}
    assert table.rolls == throws


@pytest.mark.parametrize(
    ("lines", "chance"),
    [
        ([], 2 / 3),  # 1/2 + 1/8 + 1/32 + …
        (["start"], 2 / 3),
        (["start", "rule dice manual"], 2 / 3),
        (["start", "next"], 1 / 3),
        (["start", "attack bandit 2"], 1 / 3),  # her turn is spent
        (["surprise ana"], 1 / 3),
        (["start", "delay"], 5 / 12),  # he misses; then she has two shots running
        (["start", "ready"], 5 / 12),
        (["start", "next", "far bandit 2"], 1 / 3),  # he arrives as his own turn begins
        (["add 9 hidden", "add 9 far", "add pc Ben", "bench ben", "start"], 2 / 3),
        (["add 5 survivors", "start", "target ana by bandit"], 2 / 3),
    ],
)
def test_a_duel_is_won_as_often_as_arithmetic_says(lines, chance):
    tally = tally_of(Game(*DUEL, *lines))
    assert tally.won == about(chance)
    assert tally.killed[ANA] == tally.lost == FIGHTS - tally.won


def test_an_open_question_is_set_aside():
    game = Game(*DUEL, "start").begin("attack bandit")
    assert game.question
    assert tally_of(game).won == about(2 / 3)


def test_a_held_shooter_is_bitten_and_infected_as_arithmetic_says():
    tally = tally_of(island("add zombie init 1", "start", "hold ana by z1"))
    bitten = 2 / 7  # b = 1/2 × (2/5 + 3/5 × b), at Accuracy 8
    assert tally.bitten[ANA] == about(bitten)
    assert tally.infected[ANA] == tally.anyone_infected == about(bitten * 0.9)
    assert tally.rounds[1] == about(1 / 2)
    assert tally.rounds[2] == about(1 / 4)
    assert tally.ammunition == tally.rounds


def play_by_commands(rules, opening, seed):
    """Ana shoots whoever holds her, else the first zombie. Her rounds, and if she was bitten."""
    session = Game("rule dice auto", *opening, "start", rules=rules, seed=seed).session
    while True:
        scene = session.scene()
        ana = scene.everyone[ANA]
        foes = [who for who in scene.order if who.side == "zombie" and who.state == "up"]
        if not foes or ana.state != "up":
            return scene.campaign.fight.round, ana.bitten > 0
        if scene.current is not ana:
            session.run("horde")
            continue
        if not ana.loaded["pistol"]:
            session.run("reload ana")
        foe = scene.holders.get(ANA, foes)[0]
        session.run(f"attack {foe.name}" + " called" * (rules == "island"))
        if any(who.side == "zombie" and who.state == "up" for who in session.campaign.combatants):
            session.run("next")


@pytest.mark.parametrize(("rules", "figures"), [("d20", "bab 2"), ("island", "accuracy 15")])
def test_it_agrees_with_fights_played_by_ordinary_commands(rules, figures):
    opening = f"add pc Ana hp 500 init 20 {figures} with pistol 300", "add 2 init 5"
    if rules == "island":
        opening += ("reveal z1-2",)
    played = 250
    rounds, bitten = zip(*(play_by_commands(rules, opening, n) for n in range(played)), strict=True)
    tally = tally_of(Game(*opening, rules=rules))
    assert sum(bitten) == about(tally.bitten[ANA] / FIGHTS, played)
    assert estimates.mean(tally.rounds)[0] == pytest.approx(
        mean(rounds), abs=4 * stdev(rounds) / played**0.5
    )


def test_a_fight_that_goes_on_and_on_is_cut_off():
    tally = tally_of(Game(*ENDLESS_DUEL), 5)
    assert tally.cut_off == tally.rounds[MOST_ROUNDS] == 5
    assert not tally.killed[ANA]


def test_every_round_carried_can_be_fired_and_no_more():
    game = island("set ana accuracy 1", "add armless zombie", "ammo ana pistol 2 3")
    assert max(tally_of(game, 20).ammunition) == 5


def test_with_no_foe_up_it_is_won_at_once():
    tally = tally_of(island("add zombie", "kill z1"), 5)
    assert tally.won == tally.rounds[0] == tally.ammunition[0] == 5


@pytest.mark.parametrize(("foe", "killed"), [("start", 50), ("kill bandit", 0)])
def test_with_nobody_up_it_is_lost_but_only_a_foe_kills(foe, killed):
    tally = tally_of(Game(*DUEL, "damage ana 6", foe), 50)
    assert (tally.lost, tally.killed[ANA]) == (50, killed)


def test_a_pc_who_rises_has_fired_only_what_they_fired():
    game = island("add zombie hp 500 init 1", "reveal z1", "start", "rise ana in 6s")
    tally = tally_of(game)
    assert tally.ammunition == {1: FIGHTS}
    assert tally.killed[ANA] == tally.lost == about(1 / 2)


def test_a_dead_pc_who_rises_attacks_and_is_shot_at():
    game = Game(*DUEL, "add pc Ben", "kill ben", "start", "far bandit 9", "condition bandit dazed")
    assert tally_of(game, 200).won == 200
    tally = tally_of(game.do("rise ben in 6s"), 200)
    assert tally.bitten[ANA] > 0
    assert tally.won > 100  # unopposed for nine rounds, he would kill her


def test_a_pc_who_is_gone_mid_fight_is_lost_to_the_party():
    game = Game("rule round-seconds 600", "add pc Ana con 1 int 1", "infect ana", rules="island")
    tally = tally_of(game.do("add zombie far 90", "start"), 20)
    assert tally.lost == tally.killed[ANA] == tally.infected[ANA] == 20
    assert not tally.newly_infected


def test_nobody_shoots_the_friend_who_holds_them():
    game = island("add pc Ben", "set ben hp 1", "add zombie init 1", "start", "hold ana by ben")
    tally = tally_of(game.do("set z1 accuracy 0"), 100)
    assert tally.won == 100
    assert not tally.killed[2]


def test_a_zombie_on_the_partys_side_is_not_counted_a_casualty():
    tally = tally_of(Game("add zombie side party"), 5)
    assert (tally.won, tally.killed[1], tally.anyone_infected) == (5, 0, 0)


@pytest.mark.parametrize(
    ("line", "block"), [("add bone monster", ""), ("add from block.txt", samples.RUN_IN)]
)
def test_bosses_and_stat_blocks_fight(line, block):
    game = Game("add pc Ana hp 1 def 1")
    game.session.run(line, attachment=block)
    assert tally_of(game, 100).killed[ANA] > 50


@pytest.mark.parametrize("rules", ["d20", "island"])
def test_fights_leave_nothing_for_the_collector_that_workers_turn_off(rules):
    staged, _ = stage(Game("add pc Ana", "add pc Ben", "add 8", rules=rules))
    gc.collect()
    gc.disable()
    try:
        simulate(staged, 50, "seed")
        assert gc.collect() == 0
    finally:
        gc.enable()
