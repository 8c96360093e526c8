from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.game import Game
from ztracker.core.model.chances import face_chances
from ztracker.core.model.dice import Dice, read_dice, throw
from ztracker.core.model.errors import Refusal


@pytest.mark.parametrize(
    ("text", "dice"),
    [("2d6+3", Dice(2, 6, 3)), ("D20", Dice(1, 20)), ("d% - 1 + 3", Dice(1, 100, 2))],
)
def test_notation(text, dice):
    assert read_dice(text) == dice


@pytest.mark.parametrize(
    "text",
    [
        "",
        "d",
        "0d6",
        "1d0",
        "1001d6",
        "1d1001",
        "2d6+",
        "-1d6",
        "d6+999999999",
        "4d6kh5",
        "4d6kh0",
        "1d6x0",
        "1d6+2x3",
        "1d6 2",
        "600d6+600d4",
        "1.5d6",
    ],
)
def test_bad_notation_is_refused(text):
    with pytest.raises(Refusal):
        read_dice(text)


@settings(max_examples=500)
@given(st.text("0123456789dD%+-khlx ²٣") | st.text())
def test_any_text_is_refused_or_gives_dice_that_can_be_thrown(text):
    try:
        dice = read_dice(text)
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert throw(dice, "key") in dice.faces
        assert read_dice(str(dice)) == dice


def test_every_face_comes_up_about_as_often():
    faces = Counter(throw(Dice(1, 20), str(key)) for key in range(10_000))
    assert sorted(faces) == list(range(1, 21))
    assert all(420 < times < 580 for times in faces.values())


@pytest.mark.parametrize(
    ("text", "sides", "value"),
    [
        ("3d6", [6, 6, 6], sum),
        ("4d6kh3", [6, 6, 6, 6], lambda shown: sum(shown) - min(shown)),
        ("2d20kh1", [20, 20], max),
        ("3d8kl1", [8, 8, 8], min),
        ("4d4kl2", [4, 4, 4, 4], lambda shown: sum(sorted(shown)[:2])),
        ("2d10x10", [10, 10], lambda shown: 10 * sum(shown)),
        ("2d6+1d4", [6, 6, 4], sum),
        ("1d8-2d4", [8, 4, 4], lambda shown: shown[0] - shown[1] - shown[2]),
        ("2d6kh1x3-2d4kl1x2", [6, 6, 4, 4], lambda s: 3 * max(s[:2]) - 2 * min(s[2:])),
    ],
)
def test_chances_and_throws_match_counting_every_throw(text, sides, value):
    dice, throws = read_dice(text), list(product(*(range(1, each + 1) for each in sides)))
    sums = Counter(map(value, throws))
    assert face_chances(dice) == pytest.approx({each: n / len(throws) for each, n in sums.items()})
    assert (dice.faces[0], dice.faces[-1]) == (min(sums), max(sums))
    for shown in throws:
        faces = iter(shown)
        assert dice.sum_faces(lambda _, faces=faces: next(faces)) == value(shown)


@pytest.mark.parametrize(
    "text",
    ["7", "-2", "1d20", "2d6+3", "1d4-1", "4d6kh3", "2d20kl1+5", "1d10x10", "2d6+1d4", "1d8-1d4x2"],
)
def test_dice_print_as_they_read(text):
    assert str(read_dice(text)) == text


@pytest.mark.parametrize(
    ("text", "printed"),
    [("d%", "1d100"), ("4D6K3", "4d6kh3"), ("1d10 × 10", "1d10x10"), ("3+2d6", "2d6+3")],
)
def test_other_spellings(text, printed):
    assert str(read_dice(text)) == printed


@pytest.mark.parametrize(
    ("dice", "answer", "total"), [("d%", "00", 100), ("d%", "n00", 100), ("1d10x10+1", "n70", 71)]
)
def test_an_answer_as_the_dice_show_it(dice, answer, total):
    assert Game("rule dice manual").play(f"roll {dice}", answer).log.endswith(f"rolls {total}.")


def test_a_face_that_multiplied_dice_cannot_show_is_refused():
    with pytest.raises(Refusal, match="cannot show 15"):
        Game("rule dice manual").play("roll 1d10x10", "n15")
