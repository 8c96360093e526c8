"""Whatever is typed with an attack or a check has its effect, or the line is refused."""

import pytest

from tests.island.island import dictated


@pytest.mark.parametrize(
    ("words", "number"),
    [
        ("head", 10),
        ("called", 10),
        ("headshot", 10),
        ("called shot", 10),
        ("called head", 10),
        ("head +1", 11),
        ("landed head", 14),
    ],
)
def test_naming_the_head_is_calling_the_shot(words, number):
    game = dictated("add 1", "set ana accuracy 14")
    assert game.play(f"attack z1 {number + 1} 14 {words} by ana")["Z1"]["state"] == "up"
    assert game.play(f"attack z1 {number} 14 {words} by ana")["Z1"]["state"] == "dead"


@pytest.mark.parametrize("words", ["left leg", "landed left leg"])
def test_any_other_place_takes_no_penalty(words):
    zombie = dictated("add 1").play(f"attack z1 10 5 {words} by ana")["Z1"]
    assert zombie["limbs"]["left leg"] == 38 - 5


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("attack z1 by ana grab", "its own command"),
        ("attack z1 by ana called left leg", "cannot hit the left leg"),
        ("attack z1 by ana called landed head", "not both"),
        ("attack z1 by ana landed", "where it landed"),
        ("attack ana 1 5 by z1", "no teeth"),
        ("grapple ana by z1 called", "'called' belongs to an attack"),
        ("grab ana by z1 left arm", "'left arm' belongs to an attack"),
        ("grapple z1 by ana with club", "'with' is not part of 'grapple"),
        ("grapple ana +2 by z1", "'mod +2'"),
        ("hold ana by z1 head", "'head' belongs to an attack"),
        ("hold ana by z1 mod 2", "no modifier"),
        ("escape ana landed", "'landed' belongs to an attack"),
        ("escape ana grab", "from NAME"),
        ("escape ana +2", "'mod +2'"),
        ("check ana dex -2", "'mod -2'"),
    ],
)
def test_what_would_be_ignored_is_refused(line, reason):
    game = dictated("add 2 toothless ripe", "hold ana by z2 grab", "condition ana prone")
    assert reason in game.refused(line)


def test_each_toothless_biter_takes_its_own_roll():
    game = dictated("add 2 toothless ripe").play("attack ana 8 9 by z1,z2")
    assert "Z1 gnaws" in game.log
    assert "Z2 misses" in game.log


@pytest.mark.parametrize(
    ("line", "number"),
    [("check ana dex mod -2", 8), ("grab z1 by ana mod 3", 13), ("escape ana mod +2", 12)],
)
def test_a_modifier_moves_the_number(line, number):
    game = dictated("add 1", "hold ana by z1 grab").begin(line)
    assert f" {number} or less" in game.question


def test_healing_one_place_in_full_leaves_the_rest():
    ana = dictated("damage ana 5 head", "damage ana 6").play("heal ana full head")["Ana"]
    assert (ana["head_hp"], ana["hp"]) == (12, 70)


def test_standing_near_a_foe_says_that_it_provokes_nothing():
    game = dictated("add 1", "condition ana prone").play("stand ana near z1")
    assert "provokes no attack" in game.log
