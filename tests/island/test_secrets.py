"""Two campaigns that differ only in a secret read the same to the players."""

import pytest

from tests.island.island import ANA, body, declining, dictated, island
from ztracker.core.island import report


def seen(game, name):
    return next(who for who in game.session.players_view().combatants if who.name == name)


def told(game):
    return game.session.players_view().log


def looks(game):
    return told(game), seen(game, "Ana").conditions, seen(game, "Ana").symptoms


@pytest.mark.parametrize("route", ["wound", "mouth", "eyes"])
def test_a_splash_is_only_blood(route):
    game = island(ANA, "add pc Ben man", "bitten ana", f"expose ben {route}")
    assert told(game)[-1] == f"Ben gets blood in the {route}."


def test_a_toothless_zombie_is_found_out_when_its_bite_lands():
    toothless, other = dictated("add toothless ripe man"), dictated("add ripe man")
    for game in (toothless, other):
        game.play("grab ana 1 by z1").play("attack ana 20 by z1")
    assert toothless.session.players_view() == other.session.players_view()
    assert "toothless (secret)" in report.facts(toothless.session.scene(), body(toothless, "Z1"))
    assert seen(toothless.play("attack ana 1 by z1"), "Z1").conditions == ("toothless",)


@pytest.mark.parametrize("intelligence", [1, 2, 3, 10])
@pytest.mark.parametrize("already", [False, True])
def test_int_0_looks_like_any_other_rage(intelligence, already):
    gone, raging = (declining(f"set ana int {intelligence}") for _ in range(2))
    for game in (gone, raging):
        for _ in range(intelligence - 1):
            game.play("time 10m", 20, 10)
        game.play("time 9m59s")
        if already:
            game.play("stress ana", 20)
    gone.play("time 1s", 20, 1)
    if not already:
        raging.play("stress ana", 20)
    raging.play("time 1s", 1, 1)
    assert (gone["Ana"]["stage"], raging["Ana"]["stage"]) == ("gone", "decline")
    assert looks(gone) == looks(raging)
    assert "Ana is gone" in gone.log


def test_the_log_never_leaves_someone_calm_who_is_raging():
    game = island("add infected", "clear z1 raging")
    assert told(game)[-1] == "Z1 flies into a homicidal rage."


def test_a_cure_ends_a_rage_as_a_passed_check_does():
    cured, calmed = (declining().play("stress ana", 20) for _ in range(2))
    assert told(cured.play("cure ana")) == told(calmed.play("stress ana", 1))


def test_nobody_stops_bleeding_who_was_not():
    game = island(ANA, "bleed ana 0")
    assert told(game) == ("Ana joins.",)
    assert told(game.do("bleed ana 2", "bleed ana 0"))[-1] == "Ana stops bleeding."


def test_a_zombie_that_is_severed_later_fools_nobody():
    assert seen(island("add fresh woman", "set z1 severed yes"), "Z1").side == "zombie"
