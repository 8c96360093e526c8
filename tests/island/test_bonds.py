"""Being tied, and being pulled free."""

import pytest

from tests.island.island import MINUTE, body, dictated
from ztracker.core.model.command import PLAIN
from ztracker.rulesets.island import bonds

BEN = "add pc Ben str 12 con 10 dex 10 int 10 accuracy 10 weight 100 init 20 with pistol"


@pytest.mark.parametrize(
    ("bond", "number"), [("rope", 10), ("zip-tie", 8), ("chain", 7), ("handcuffs", 3)]
)
def test_str_20_breaks_each_bond_at_its_modifier(bond, number):
    game = dictated("set ana str 20", f"tie ana with {bond}")
    ana = body(game, "Ana")
    assert bonds.chance(ana, ana.bond, PLAIN) == pytest.approx(number / 20)
    assert bonds.odds(ana, ana.bond) == [f"break on {number} or less: {number * 5}%"]
    assert game.play(f"escape ana {number + 1}")["Ana"]["bond"] == bond
    assert not game.play(f"escape ana {number}")["Ana"]["bond"]


def test_rope_is_the_usual_bond_and_str_10_cannot_break_it():
    game = dictated("tie ana").play("escape ana 1")
    ana = body(game, "Ana")
    assert game["Ana"]["bond"] == "rope"
    assert bonds.odds(ana, ana.bond) == ["cannot break it"]


def test_the_unconscious_can_be_tied_and_the_raging_must_be_held():
    game = dictated(BEN, "condition ben raging")
    assert "neither held" in game.refused("tie ben")
    assert game.do("condition ben unconscious", "tie ben")["Ben"]["bond"] == "rope"


def test_a_tied_friend_who_rages_shoots_nobody():
    game = dictated(BEN, "tie ben with handcuffs", "condition ben raging", "start")
    game.play("go").play("go")
    assert game.turn == "Ana"
    assert body(game, "Ben").loaded == {"pistol": 15}
    assert game["Ana"]["hp"] == game["Ana"]["max_hp"]
    assert "tied" in game.refused("attack ana by ben with pistol")


def test_the_raging_strain_once_a_minute_and_the_skip_stops_when_they_are_free():
    game = dictated(BEN, "tie ben", "condition ben raging")  # Str 14, so rope breaks on 4
    start = game.view["clock"]
    game.begin("time 1h", 5, 20, 5, 4)
    assert "still to pass" in game.question
    game.answer("no")
    assert not game["Ben"]["bond"]
    assert 3 * MINUTE <= game.view["clock"] - start <= 4 * MINUTE


def test_a_friend_who_is_gone_while_tied_strains_and_harms_nobody():
    game = dictated(BEN, "tie ben").play("set ben form infected", 1)
    game.do("start").play("go", 20).play("go")
    assert "Ben strains at the rope" in game.log
    assert not game["Ben"]["grip"]
    assert body(game, "Ben").loaded == {"pistol": 15}


def test_the_calm_do_not_strain():
    assert dictated(BEN, "tie ben").play("time 1h")["Ben"]["bond"] == "rope"


def test_bonds_stay_on_through_death_and_rising():
    game = dictated(BEN, "tie ben with handcuffs").do("rule dice auto", "infect ben", "kill ben")
    assert game["Ben"]["bond"] == "handcuffs"
    game.do("time 2h")
    assert (game["Ben"]["undead"], game["Ben"]["bond"]) == (True, "handcuffs")


def test_the_risen_strain_at_their_bonds():
    game = dictated(BEN, "tie ben", "kill ben", "rise ben")  # Str 11, so rope breaks on 1
    assert not game.play("time 1h", 2, 1, "no")["Ben"]["bond"]


@pytest.mark.parametrize("infected", [False, True])
def test_the_tied_bite_their_holder_and_infect_only_if_infected(infected):
    game = dictated(BEN, "tie ben", "hold ben by ana")
    if infected:
        game.play("infect ben", 1).play("attack ana 10 3 by ben", 90, 1)
    else:
        game.play("attack ana 10 3 by ben")
    assert game["Ana"]["max_hp"] - game["Ana"]["hp"] == 3
    assert game["Ana"]["infected"] == infected
    assert body(game, "Ben").loaded == {"pistol": 15}


def test_a_friend_pulls_off_the_weakest_with_their_own_str_and_no_penalty_for_the_ground():
    game = dictated(BEN, "add str 15", "add str 13", "condition ana prone", "hold ana by z1,z2")
    scene, ana, ben = game.session.scene(), body(game, "Ana"), body(game, "Ben")
    assert bonds.pull_chance(scene, ben, ana, None) == pytest.approx(11 / 20)
    assert bonds.pull_chance(scene, ben, ana, body(game, "Z1")) == pytest.approx(9 / 20)
    assert game.play("escape ana by ben", 12)["Z2"]["grip"] == "grapple"
    game.play("escape ana by ben", 11)
    assert (game["Z1"]["grip"], game["Z2"]["grip"]) == ("grapple", None)
