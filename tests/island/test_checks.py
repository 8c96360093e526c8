import pytest

from tests.island.island import ANA, dictated, island


@pytest.mark.parametrize(
    ("score", "face", "result"),
    [(10, 10, "passes"), (10, 11, "fails"), (20, 20, "passes"), (0, 1, "fails")],
)
def test_a_check_is_at_or_under_and_no_face_decides_alone(score, face, result):
    game = dictated(f"set ana dex {score}").play(f"check ana dex {face}")
    assert f"Ana {result} a Dexterity check" in game.log


def test_an_answer_must_be_a_face():
    assert "cannot show 21" in dictated().refused("check ana dex 21")


@pytest.mark.parametrize(
    ("line", "number"),
    [
        ("check ana str", 10),
        ("attack z1 by ana", 10),
        ("attack z1 by ana called", 6),
        ("attack z1 by ana +2", 12),
        ("grapple z1 by ana", 10),
        ("escape ana", 7),
        ("hold ana by z2", 10),
    ],
)
def test_a_question_gives_the_number_and_says_that_low_is_good(line, number):
    game = island(ANA, "add 2 zombies str 13 weight 200", "hold ana by z1 grab").begin(line)
    assert f" {number} or less" in game.question
    assert "low is good" in game.session.open_question.question.hint


def test_initiative_is_d20_plus_dex_highest_first():
    game = island("add pc Ana dex 14", "add pc Ben dex 9").play("start", "n3", "n10")
    assert [(name, game[name]["initiative"]) for name in game.names] == [("Ben", 19), ("Ana", 17)]


@pytest.mark.parametrize(("lines", "seconds"), [((), 6), (("rule round-seconds 4",), 4)])
def test_the_length_of_a_round(lines, seconds):
    assert island(ANA, *lines, "start", "next").view["clock"] == seconds


def test_con_and_int_are_asked_when_a_pc_is_added():
    game = island().begin("add pc Ana")
    assert "Constitution" in game.question
    assert "Intelligence" in game.answer(13).question
    assert not game.answer(15).question
    assert (game["Ana"]["abilities"]["con"], game["Ana"]["abilities"]["int"]) == (13, 15)


def test_str_is_asked_at_the_first_wound_and_kept():
    game = island("add pc Ana con 10 int 10").play("damage ana 5", 20).play("damage ana 5")
    assert (game["Ana"]["hp"], game["Ana"]["max_hp"]) == (104, 114)


@pytest.mark.parametrize(
    "line",
    [
        "amputate ana left arm",
        "rule method 3",
        "set ana def 14",
        "bitten ana dc 12",
        "attack z1 by ana crit",
    ],
)
def test_the_other_rules_do_not_apply(line):
    assert "does not apply here" in dictated("add 1").refused(line)


def test_the_dead_make_no_checks():
    game = dictated("add pc Ben man", "kill ana")
    assert "Ana is dead" in game.refused("check ana dex")
    assert "Ben passes an Intelligence check" in game.play("check party int", 10).log
    assert "check" not in game.play("stress ana").log.splitlines()[-1]


def test_a_modifier_can_be_dice_and_several_can_check():
    game = dictated("add pc Ben man").play("check party dex 13 14 mod 1d4", "n3")
    assert "Ana passes a Dexterity check: 13, needing 13" in game.log
    assert "Ben fails a Dexterity check: 14, needing 13" in game.log
