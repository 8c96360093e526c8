import sys
from collections import Counter

import pytest

from tests.game import Game

TOUGH = "hp 900 def 10 touch 10 grapple 0 melee 0 fort 30 con 90"
MISS = 2  # a touch attack


def standoff(zombies=3):
    """The zombies are up, then Ana. Every die is asked for, and she is still flat-footed."""
    return Game(f"add pc Ana init 5 {TOUGH}", f"add {zombies} init 9", "start", "rule dice manual")


def targets(game):
    return [who["target"] for who in game.view["combatants"] if who["side"] == "zombie"]


def test_it_plays_each_zombie_once_and_stops_at_the_next_person():
    game = standoff().play("horde", MISS, MISS, MISS)
    assert game.turn == "Ana"
    assert [game.log.count(f"Z{n} misses Ana") for n in (1, 2, 3)] == [1, 1, 1]


def test_it_never_takes_a_persons_turn():
    game = standoff(1).play("horde", MISS).play("horde")
    assert game.turn == "Ana"
    assert "the horde waits" in game.log


def test_it_pauses_only_for_the_players_dice():
    game = standoff().do("rule dice players", "set ana touch -50").begin("horde")
    assert game.question
    while game.question:
        assert "Ana: Ana's " in game.question
        game.answer(99)
    assert game.turn == "Ana"


@pytest.mark.parametrize("rules", ["d20", "island"])
def test_zombies_spread_over_the_living_and_keep_their_targets(rules):
    people = ["add pc Ana, Ben, Cho init 5 con 30 str 30", "add pc Dev", "bench dev"]
    game = Game(*people, "add 6 init 9", "horde", rules=rules)
    first = targets(game)
    assert Counter(first) == {"Ana": 2, "Ben": 2, "Cho": 2}
    game.do("add pc Eve init 1", "next", "next", "next", "next", "horde")
    assert targets(game) == first


def test_a_set_target_is_kept_until_it_dies():
    game = Game(f"add pc Ana, Ben init 5 {TOUGH}", "add 3 init 9", "target ben by z1-3", "horde")
    assert targets(game) == ["Ben"] * 3
    assert targets(game.do("kill ben", "next", "horde")) == ["Ana"] * 3


def test_those_on_their_feet_are_chosen_before_the_fallen():
    game = Game(f"add pc Ana, Ben init 5 {TOUGH}", "condition ana unconscious", "add 2 init 9")
    assert targets(game.do("horde")) == ["Ben", "Ben"]


def test_pausing_for_dice_does_not_change_whom_they_go_for():
    lines = ["add 12 survivors init 1 hp 1", "add pc Ana init 1", "add 40 init 9", "rule method 2"]
    whole, stepwise = Game(*lines, "horde"), Game(*lines, "rule dice manual", "horde")
    assert any(who["state"] != "up" for who in whole.view["combatants"])
    assert whole.view["combatants"] == stepwise.view["combatants"]


def test_the_far_off_are_passed_over_until_they_are_near():
    game = standoff().do("far z1-2").play("horde", MISS)
    assert targets(game) == [None, None, "Ana"]
    assert "far off" not in game.do("near z1")["Z1"]["conditions"]


def test_those_arriving_in_two_rounds_act_in_the_third():
    game = standoff(1).do("far z1 2 rounds", "rule dice auto", "horde", "next", "horde")
    assert targets(game) == [None]
    game.do("next", "horde")
    assert (targets(game), game.view["round"]) == (["Ana"], 3)


@pytest.mark.parametrize("name", ["Z1", "Z2"])
def test_one_played_by_hand_does_not_act_twice(name):
    game = standoff().play(f"grapple ana {MISS} by {name}").play("horde", MISS, MISS)
    assert game.log.count(f"{name} misses") == 1
    assert game.do("rule dice auto", "next", "horde")[name]["target"] == "Ana"


def test_an_attack_on_a_persons_turn_or_a_declared_hold_costs_no_turn():
    game = standoff(1).do("end", "set ana init 20", "set z1 init 9", "start")
    game.play("attack ana 2 by z1").do("next", "hold ana by z1").begin("horde")
    assert game.question.startswith("Z1 bites Ana: Z1's ")


def test_escape_cancels_one_zombies_turn_and_keeps_those_before():
    game = standoff().begin("horde", MISS, 19)
    game.session.cancel()
    assert (game.turn, game.question) == ("Z2", None)
    assert "Z1 misses" in game.log
    assert "Z2 lays hands" not in game.log
    assert game.play("horde", MISS, MISS).turn == "Ana"


def test_one_undo_takes_it_all_back():
    game = standoff()
    before = game.session.campaign
    after = game.play("horde", MISS, MISS, 19, 20, 1).session.campaign
    assert game["Z3"]["holding"] == "Ana"
    assert game.do("undo").session.campaign == before
    assert game.do("redo").session.campaign == after


@pytest.mark.parametrize("others", [[], ["add pc Ana", "kill ana"], ["add pc Ana", "hide ana"]])
def test_with_nobody_else_up_it_plays_one_round(others):
    game = Game("add 3", *others)
    assert [game.do("horde").view["round"] for _ in range(2)] == [2, 3]


def calls_made(game, line):
    """The work that a command takes, in a measure that a busy machine cannot upset."""
    events = Counter()
    sys.setprofile(lambda frame, event, _: events.update([event]))
    try:
        game.do(line)
    finally:
        sys.setprofile(None)
    return events.total()


@pytest.mark.parametrize(
    ("setting", "line"),
    [
        ("add N survivors init 1 hp 1; add N init 9; rule method 2", "horde"),
        ("add N survivors init 1; add N init 9; start; far zombies 1; horde; kill s1-N", "horde"),
        ("add N survivors; infect all", "time 4h"),
        ("add N", "add N each"),
        ("add N hidden", "reveal all"),
        ("add N; start; far all 3", "remove all"),
    ],
)
def test_the_work_grows_no_faster_than_the_crowd(setting, line):
    def work(size):
        game = Game("rule dice auto", *setting.replace("N", str(size)).split("; "))
        return calls_made(game, line.replace("N", str(size)))

    assert work(160) < 5.5 * work(40)
