"""Who can act, and on whom."""

import pytest

from tests.game import Game


@pytest.fixture(params=["d20", "island"])
def game(request):
    return Game("add pc Ana hp 40 with pistol", "add zombie", rules=request.param)


@pytest.mark.parametrize(
    "line",
    ["hold ana by z1", "grapple ana by z1", "attack ana by z1", "attack z1 by ana with club"],
)
def test_nobody_lays_hands_on_anyone_from_afar(game, line):
    assert "far off" in game.do("far ana").refused(line)


def test_those_far_off_can_be_shot_at(game):
    before = game["Ana"]["weapons"][0]["loaded"]
    assert game.do("far z1", "attack z1 by ana")["Ana"]["weapons"][0]["loaded"] == before - 1


@pytest.mark.parametrize("line", ["far z1", "far ana", "condition z1 far off"])
def test_nobody_in_a_grapple_goes_far_off(game, line):
    assert "in a grapple" in game.do("hold ana by z1").refused(line)


def test_no_round_is_spent_on_the_destroyed(game):
    assert "destroyed" in game.do("kill z1").refused("attack z1 by ana")


@pytest.mark.parametrize("line", ["attack z1 by ana", "check ana dex", "condition ana prone"])
def test_the_dead_do_nothing(game, line):
    assert "dead" in game.do("kill ana").refused(line)


def test_the_hidden_appear_as_they_arrive(game):
    game.do("remove z1", "set ana init 20", "start", "add 2 hidden far 2 init 9", "next")
    assert (game.view["round"], game["H1"]["hidden"]) == (2, True)
    game.do("next", "next")
    assert (game.view["round"], game.turn, game["Z2"]["hidden"]) == (3, "Z2", False)


def test_those_who_have_acted_together_are_passed_over():
    game = Game("add pc Ana hp 200 def 50 con 90 init 1", "add 3 raiders init 20", "start")
    assert game.do("attack ana by raider1-3", "next").turn == "Ana"
    assert [game.do("next").turn for _ in range(3)] == ["raider1", "raider2", "raider3"]
