import pytest

from tests.game import Game
from tests.statblocks.samples import rat
from ztracker.rulesets.d20.statblocks.entry import read_entry


def weapons(attacks):
    entry, _ = read_entry(rat(attacks))
    return [(w.name, w.printed, w.swings, str(w.damage), w.routine) for w in entry.weapons]


def test_one_weapon_serves_both_lines_when_its_damage_agrees():
    assert weapons("Atk +6 melee (1d4+1, claw); Full Atk +4 melee (1d4+1, 2 claws)") == [
        ("claw", 6, (4, 4), "1d4+1", 0)
    ]


def test_a_full_attack_with_no_damage_borrows_that_of_the_single_attack():
    assert weapons("Atk claw +6 melee (1d4); Full Atk 2 claws +6 melee") == [
        ("claw", 6, (6, 6), "1d4", 0)
    ]


def test_single_and_full_attacks_each_keep_their_damage():
    attacks = "Atk +7 melee (1d6+6, slam); Full Atk +7 melee (1d6+4, 2 slams)"
    game = Game("add npc Bo hp 90 def 5 con 30", "rule dice manual")
    game.session.run("add from clipboard", attachment=rat(attacks))
    game.answer(10)
    assert game.play("attack bo by drain", "n10", "n1")["Bo"]["hp"] == 90 - 7
    assert game.play("attack bo full by drain", "n10", "n1", "n10", "n1")["Bo"]["hp"] == 83 - 10


def test_a_weapon_that_is_also_thrown():
    assert weapons("Atk +3 melee (1d6, hatchet) or +5 ranged (1d6, hatchet)") == [
        ("hatchet", 3, (3,), "1d6", 0),
        ("thrown hatchet", 5, (5,), "1d6", 0),
    ]


def test_a_bite_in_two_full_attacks_is_in_both():
    assert weapons(
        "Full Atk +3 melee (1d3, 2 claws), +1 melee (1d4, bite), "
        "or +3 melee (1d6, pipe), -2 melee (1d4, bite)"
    ) == [
        ("claw", 3, (3, 3), "1d3", 1),
        ("bite", 1, (1,), "1d4", 1),
        ("pipe", 3, (3,), "1d6", 2),
        ("second bite", -2, (-2,), "1d4", 2),
    ]


def test_a_weapon_in_the_off_hands_too():
    assert weapons("Full Atk +5 melee (1d6+2, hook), +1 melee (1d6, 2 hooks)") == [
        ("hook", 5, (5,), "1d6+2", 1),
        ("second hook", 1, (1, 1), "1d6", 1),
    ]


def test_one_bracket_for_a_choice_of_weapons():
    assert weapons("Full Atk +4 melee (1d8, gore or 2 hooves)") == [
        ("gore", 4, (4,), "1d8", 0),
        ("hoof", 4, (4, 4), "1d8", 0),
    ]


@pytest.mark.parametrize(
    ("damage", "reported"),
    [("1d4 fire", []), ("1d4 fire plus panic", ["Not applied: 'plus panic', of the torch"])],
)
def test_an_effect_beside_energy_damage_is_reported(damage, reported):
    _, account = read_entry(rat(f"Atk +1 melee ({damage}, torch)"))
    assert [line for line in account if line.startswith("Not applied")] == reported


def test_a_nickname_in_typographic_quotes_makes_a_usable_name():
    assert read_entry(rat(name="Ada “Nails” Okoro"))[0].name == "Ada 'Nails' Okoro"


@pytest.mark.parametrize(
    ("printed", "rolled", "reported"),
    [
        ("1d6+4 plus 1d6 acid", "1d6+1d6+4", []),
        ("1d6/19-20 plus 2d4", "1d6+2d4", []),
        ("1d8 plus 1d6 fire plus 1d4 cold damage", "1d8+1d6+1d4", []),
        ("1d6 plus 1d6 acid plus poison", "1d6+1d6", ["Not applied: 'plus poison', of the slam"]),
        ("1d6 plus 1d4 Con", "1d6", ["Not applied: 'plus 1d4 Con', of the slam"]),
    ],
)
def test_extra_dice_of_damage_are_rolled(printed, rolled, reported):
    entry, account = read_entry(rat(f"Atk +4 melee ({printed}, slam)"))
    assert str(entry.weapons[0].damage) == rolled
    assert [line for line in account if line.startswith("Not applied")] == reported


def test_extra_dice_may_belong_to_the_full_attack_alone():
    attacks = "Atk +4 melee (1d6, slam); Full Atk +4 melee (1d6 plus 1d4 acid, slam)"
    (slam,) = read_entry(rat(attacks))[0].weapons
    assert (str(slam.damage), str(slam.full_damage)) == ("1d6", "1d6+1d4")
