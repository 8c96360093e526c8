"""Bosses, creatures from stat blocks, and keeping either."""

import pytest

from tests.d20.cast import defenses, first_question, game, pools, scores

HOUND = """Yard Hound: CR 1; Medium animal; HD 2d8+9; hp 18; Mas 14; Init +5; Spd 40 ft.;
Defense 13, touch 11, flat-footed 12 (+1 Dex, +2 natural); BAB +1; Grap +4;
Atk +4 melee (1d6+3, bite);
SV Fort +5, Ref +4, Will +1; Str 14, Dex 13, Con 14, Int 2, Wis 12, Cha 6."""
ROBOT = """Loader: CR 2; Large construct; HD 3d10; hp 30; Init -1; Defense 14, touch 8; BAB +2;
Grap +10; Atk +5 melee (1d8+4, slam); SV Fort +1, Ref +0, Will +1; Str 18, Dex 8, Con —, Int —,
Wis 10, Cha 1."""


def imported(block, form=""):
    g = game()
    g.session.run(f"add from block.txt {form}", attachment=block)
    return g.answer(10)  # its initiative


def test_the_bone_monster_as_printed():
    g = game("add bone monster")
    boss = g["Bone Monster"]
    assert (pools(boss), defenses(boss)) == ((127, None), (18, 6, None))
    assert (boss["initiative_bonus"], boss["bab"], boss["grapple"]) == (-2, 11, 30)
    assert (scores(boss), boss["size"]) == ((33, 7, None, 4, 4, 3), "huge")
    assert boss["saves"] == {"fort": None, "ref": 3, "will": 6}
    assert "(2d6+12)" in first_question(g, "attack ana 15 by bone")
    assert "(+20)" in first_question(g, "attack ana full by bone", 2)
    assert "bite" in g.refused("attack ana by bone with bite")


@pytest.mark.parametrize(
    ("words", "taken"),
    [
        ("17 9 with rifle", 0),
        ("18 9 with rifle", 9),
        ("18 9 with pistol", 6),
        ("18 9 with shotgun", 6),
        ("18 9 ap with pistol", 9),
        ("18 2 with club", 0),
        ("30 9", 6),
        ("n20 n7 with rifle", 7),
        ("20 n7 crit with rifle", 7),
    ],
)
def test_only_pointed_rounds_get_through_and_its_head_is_no_target(words, taken):
    g = game("add bone monster").play(f"attack bone {words} by ana")
    assert g["Bone Monster"]["hp"] == 127 - taken
    assert "a critical" not in g.log


def test_a_mutation_met_twice_is_pointed_out():
    g = game("add bone monster", "add 2 zombies", "boss z1 Spitter", "remove bone,spitter")
    assert "before" not in g.log
    assert "has met Bone Monster before" in g.do("add bone monster").log
    assert "has met Spitter before" in g.do("boss z2 Spitter").log


def test_any_creature_can_be_a_boss_and_its_bite_infects():
    g = game("add mountain lion", "boss mountain Fang", "set fang dr 2")
    assert g["Fang"]["undead"]
    assert g.play("attack ana 15 4 by fang", 1, 13)["Ana"]["infected"]


def test_a_stat_block_keeps_its_printed_figures():
    g = imported(HOUND)
    hound = g["Yard Hound"]
    assert (hound["hp"], defenses(hound)) == (18, (13, 11, None))
    assert (hound["initiative_bonus"], hound["grapple"]) == (5, 4)
    assert "(+4)" in first_question(g, "attack ana by yard")
    assert "(1d6+3)" in first_question(g, "attack ana 15 by yard")


@pytest.mark.parametrize(("form", "weapons"), [("as zombie", 0), ("as boss", 1)])
def test_a_stat_block_takes_the_template(form, weapons):
    hound = imported(HOUND, form)["Yard Hound"]
    assert (pools(hound), defenses(hound)) == ((15, 3), (12, 10, 16))
    assert (scores(hound), len(hound["weapons"])) == ((16, 9, None, 3, 10, 4), weapons)


def test_a_construct_is_neither_undead_nor_alive():
    g = imported(ROBOT).do("add zombie")
    assert "immune" in g.refused("infect loader")
    g.play("attack loader 20 4 by z1 with bite").play("attack loader n20 n3 by ana")
    assert (g["Loader"]["hp"], g["Loader"]["bites"], g["Loader"]["undead"]) == (23, [], False)
    assert g.play("damage loader 23")["Loader"]["state"] == "dead"


@pytest.mark.parametrize(
    "kind",
    ["zombie hp 30 helmet 2 age 70d", "fast zombie hp 15", "soldier", "bone monster", "dog zombie"],
)
def test_what_is_kept_comes_back_the_same(kind):
    g = game(f"add {kind}")
    old = next(name for name in g.names if name not in ("Ana", "Ben"))
    g.do(f'keep "{old}" as Twin', "add twin")
    new = next(name for name in g.names if name not in ("Ana", "Ben", old))
    differing = {key for key, value in g[old].items() if g[new][key] != value}
    assert differing <= {"name", "kind", "initiative", "timers"}
