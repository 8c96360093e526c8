"""Effects in the arithmetic and the odds."""

import pytest

from tests.d20.test_odds import brute_force, find
from tests.game import Game
from ztracker.core.model.command import PLAIN
from ztracker.rulesets.island import odds

SCORES = "str 10 con 10 dex 10 int 10 accuracy 10"


def game(*lines):
    return Game(f"add pc Ana {SCORES} with club", f"add pc Ben {SCORES}", *lines, rules="island")


def test_accuracy_decides_a_hit_and_is_named_in_the_log():
    g = game("effect ana steady accuracy +3", "attack ben 13 5 by ana")
    assert "needing 13 or less; Ana steady: accuracy +3" in g.log
    assert g["Ben"]["hp"] == 76 - 5


def test_the_odds_against_every_throw():
    g = game("set ben hp 4", "effect ana steady accuracy +3", "heal ben 2 temp")
    g.do("effect ben padded torso-armor +1 hp +1")
    scene = g.session.scene()
    told = odds.attack(scene, find(scene, "Ana"), find(scene, "Ben"), PLAIN)
    found = brute_force(g, "attack ben by ana", lambda table: [find(table, "Ben").state])
    assert told["kill"] == pytest.approx(found["dead"])
    assert told["kill"] == pytest.approx(13 / 20 * 15 / 36)  # 8 or more on 2d6


def test_the_end_of_a_higher_maximum_kills_nobody():
    g = game("effect ben tough hp +20", "damage ben 90", "clear ben")
    assert (g["Ben"]["hp"], g["Ben"]["state"]) == (1, "up")


def test_temporary_points_guard_the_torso_alone():
    assert game("heal ben 5 temp", "damage ben 3 left arm")["Ben"]["temp_hp"] == 5


def test_there_is_no_nonlethal_damage():
    assert "nonlethal" in game().refused("damage ben 3 nonlethal")
