from math import sqrt

import pytest

from tests.island.island import ANA, HOUR, MINUTE, dictated, island

ROUTES = {"bitten {}": 90, "expose {} wound": 75, "expose {} mouth": 45, "expose {} eyes": 5}
CROWD = 1500


@pytest.mark.parametrize(("line", "chance"), ROUTES.items())
def test_each_route_at_its_edge(line, chance):
    line = line.format("ana")
    assert dictated().play(line, chance, 1)["Ana"]["infected"]
    escaped = dictated().play(line, chance + 1)["Ana"]
    assert (escaped["infected"], escaped["immune"]) == (False, line == "bitten ana")


@pytest.mark.parametrize(("line", "chance"), ROUTES.items())
def test_each_route_in_a_crowd(line, chance):
    crowd = island(f"add {CROWD} survivors", line.format("all")).view["combatants"]
    share, expected = sum(who["infected"] for who in crowd) / CROWD, chance / 100
    assert abs(share - expected) < 3.5 * sqrt(expected * (1 - expected) / CROWD)


def test_the_gone_die_in_24_to_33_hours():
    crowd = island("add 200 infected").view["combatants"]
    assert {who["timers"]["death"] / HOUR for who in crowd} == set(range(24, 34))


def test_the_dead_rise_in_1_to_100_minutes():
    crowd = island(f"add {CROWD} infected", "kill all").view["combatants"]
    assert {who["timers"]["rising"] / MINUTE for who in crowd} == set(range(1, 101))


@pytest.mark.parametrize("line", ROUTES)
def test_immunity_holds_for_good_against_every_route(line):
    game = dictated().play("bitten ana", 91).play("time 10y").play(line.format("ana"))
    assert (game["Ana"]["infected"], game["Ana"]["immune"]) == (False, True)


@pytest.mark.parametrize("line", ROUTES)
def test_exposing_the_infected_changes_nothing(line):
    game = dictated().play("infect ana", 1).play("time 10m")
    before = game["Ana"]
    assert game.play(line.format("ana"))["Ana"] == before


@pytest.mark.parametrize("biter", ["zombie", "infected", "dog zombie"])
def test_a_bite_that_lands_infects(biter):
    assert dictated(f"add {biter}").play("attack ana 1 2 by z1", 90, 1)["Ana"]["infected"]


def test_a_healthy_biter_does_not():
    ana = dictated("add dog").play("attack ana 1 2 by dog")["Ana"]
    assert (ana["hp"], ana["infected"]) == (74, False)


def test_the_gm_can_replace_the_bite():
    game = dictated("add 1", "give z1 bite 2d8").begin("attack ana 1 by z1")
    assert "(2d8)" in game.question
    assert game.answer(9, 90, 1)["Ana"]["infected"]


def test_a_toothless_bite_infects_only_an_open_wound():
    game = dictated("add toothless zombie").play("attack ana 1 by z1")
    assert (game["Ana"]["hp"], game["Ana"]["infected"]) == (76, False)
    game.play("damage ana 1").play("attack ana 1 by z1", 76)
    assert (game["Ana"]["infected"], game["Ana"]["immune"]) == (False, False)
    game.play("attack ana 1 by z1", 75, 1)
    assert (game["Ana"]["hp"], game["Ana"]["infected"]) == (75, True)


def test_losing_the_bitten_limb_does_not_help():
    game = dictated().play("bitten ana left arm", 1, 1).play("sever ana left arm")
    assert (game["Ana"]["stage"], game["Ana"]["lost_limbs"]) == ("incubating", ["left arm"])


def test_whoever_dies_infected_rises_fresh_with_their_ruined_limbs():
    game = dictated("add 1", "damage ana 18 left arm", "damage ana 75")
    game.play("attack ana 1 6 by z1", 1, 1, 40).play("time 39m59s")
    assert game["Ana"]["state"] == "dead"
    ana = game.play("time 1s", "n1")["Ana"]
    assert (ana["undead"], ana["age"], ana["hp"], ana["limbs"]["left arm"]) == (
        True,
        "fresh",
        69,
        0,
    )


@pytest.mark.parametrize(
    "lines",
    [
        ("kill ana",),
        ("kill ana", "bitten ana"),
        ("infect ana", "damage ana 12 head"),
        ("infect ana", "kill ana", "damage ana 1 head"),
        ("infect ana", "kill ana", "brain ana"),
        ("infect ana", "kill ana", "cure ana"),
    ],
)
def test_corpses_that_stay_dead(lines):
    assert island(ANA, *lines, "time 1d")["Ana"]["state"] == "dead"


def test_fiat_on_the_healthy():
    game = island(ANA)
    assert "not infected" in game.refused("cure ana")
    assert "not dead" in game.refused("revive ana")
    assert game.do("rise ana")["Ana"]["undead"]


def test_bleeding_is_an_open_wound_to_a_toothless_bite():
    game = dictated("add toothless zombie", "bleed ana 1").play("attack ana 1 by z1", 75, 1)
    assert game["Ana"]["infected"]


def test_a_declared_infection_overrules_immunity():
    ana = dictated("set ana immune yes").play("infect ana", 1)["Ana"]
    assert (ana["infected"], ana["immune"]) == (True, False)
