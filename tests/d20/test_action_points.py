"""An action point adds a d6 to a d20, once in a round."""

import pytest

from tests.game import Game
from ztracker.rulesets.d20.action_points import dice_for


@pytest.fixture
def game():
    return Game(
        "add pc Ana hp 20 ranged 2 will 1 action points 2 with pistol", "add npc Bob hp 50 def 15"
    )


@pytest.mark.parametrize("roll", ["12+ap3", "n11+AP3"])
def test_typed_ahead(game, roll):
    game.play(f"check ana will {roll} dc 15")
    assert "Ana passes" in game.log
    assert game["Ana"]["action_points"] == 1


@pytest.mark.parametrize("answer", ["14+ap", "14 ap", "14 + ap 1"])
def test_as_an_answer(game, answer):
    game.begin("attack bob by ana")
    while "attack" not in game.question:
        game.answer("")
    assert "+ap" in game.asked.hint
    game.answer(answer, 7)
    assert (game["Bob"]["hp"], game["Ana"]["action_points"]) == (43, 1)


def test_the_tracker_may_roll_both(game):
    game.play("check ana will +ap")
    assert game["Ana"]["action_points"] == 1


def test_one_in_a_round_and_only_while_there_are_some(game):
    game.do("start", "check ana will 9+ap")
    assert "this round already" in game.refused("check ana will 9+ap")
    game.do("next", "next", "check ana will 9+ap", "end")
    assert "no action points" in game.refused("check ana will 9+ap")


def test_not_on_damage_nor_past_a_six(game):
    assert "not to the damage" in game.refused("attack bob 18 5+ap by ana")
    assert "1 to 6" in game.refused("check ana will 9+ap7")


def test_it_does_not_carry_over_to_confirming_a_critical(game):
    game.do("attack bob n20+ap6 n12 5 by ana")
    assert "12+2 = 14 against Defense 15, not confirmed" in game.log


@pytest.mark.parametrize(
    ("level", "dice"), [(7, "1d6"), (8, "2d6kh1"), (14, "2d6kh1"), (15, "3d6kh1")]
)
def test_higher_levels_keep_the_best(game, level, dice):
    game.do(f"set ana level {level}")
    assert str(dice_for(game.session.campaign.combatants[0])) == dice


def test_the_island_has_none():
    assert "No action point" in Game("add pc Ana dex 10", rules="island").refused(
        "check ana dex 9+ap"
    )
