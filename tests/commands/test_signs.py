"""A sign before a number is a change, or else is refused. It is never passed over."""

import pytest

from tests.game import Game
from ztracker.core.model.errors import Refusal


def rounds(game):
    ana = game.session.campaign.combatants[0]
    return ana.loaded["pistol"], ana.items["9mm"]


@pytest.fixture
def game():
    return Game("add pc Ana hp 30 with pistol", "ammo ana pistol 4 30", "add 1")


@pytest.mark.parametrize(
    ("said", "expected"),
    [("5 +10", (5, 40)), ("+3", (7, 30)), ("-1 -10", (3, 20)), ("+0 2", (4, 2)), ("-9d6", (0, 30))],
)
def test_ammunition_is_changed(game, said, expected):
    assert rounds(game.do(f"ammo ana pistol {said}")) == expected


@pytest.mark.parametrize("said", ["-5", "+14", "4 -31", "99"])
def test_a_change_cannot_overfill_or_overdraw(game, said):
    assert "0 to" in game.refused(f"ammo ana pistol {said}")


@pytest.mark.parametrize(("said", "points"), [("+2", 7), ("-2", 3), ("2", 2), ("-5", 0)])
def test_bleeding_is_changed(said, points):
    game = Game("add pc Ana", "bleed ana 5", f"bleed ana {said}", rules="island")
    assert game.session.campaign.combatants[0].bleeding == points


@pytest.mark.parametrize(
    "line",
    [
        *("far z1 +2", "far z1 +1d4", "add 2 far +2", "bitten ana dc +2", "rule amputation-dc +2"),
        *("challenge Bridge +4 3", "link shop roof climb dc +5", "link shop roof +30"),
        *("noise shop +1", "bring wave in +2", "give z1 spit 2d6 magazine +5"),
        "condition ana shaken +1d4",
    ],
)
def test_a_plus_that_can_be_no_change_is_refused(game, line):
    game.do("link street shop", "prepare wave: 2 zombies")
    assert "no plus sign" in game.refused(line)


def test_a_plus_is_accepted_where_the_verb_adds_anyway(game):
    game.do("damage ana +7", "heal ana +2", "give ana pistol +5")
    assert (game["Ana"]["hp"], rounds(game)) == (25, (4, 35))


def test_a_modifier_is_not_taken_for_a_total(game):
    game.do("set ana fort 0").begin("check ana fort")
    with pytest.raises(Refusal, match="no plus sign"):
        game.answer("+2")
