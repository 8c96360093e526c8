from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ztracker.core.dice import Dice, face_chances, read_dice, throw
from ztracker.core.errors import Refusal


@pytest.mark.parametrize(
    ("text", "dice"),
    [("2d6+3", Dice(2, 6, 3)), ("D20", Dice(1, 20)), ("d% - 1 + 3", Dice(1, 100, 2))],
)
def test_notation(text, dice):
    assert read_dice(text) == dice


@pytest.mark.parametrize(
    "text", ["", "d", "0d6", "1d0", "1001d6", "1d1001", "2d6+", "1d6+1d4", "-1d6", "d6+999999999"]
)
def test_bad_notation_is_refused(text):
    with pytest.raises(Refusal):
        read_dice(text)


@settings(max_examples=500)
@given(st.text("0123456789dD%+- ²٣") | st.text())
def test_any_text_is_refused_or_gives_dice_that_can_be_thrown(text):
    try:
        dice = read_dice(text)
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert dice.count <= throw(dice, "key") <= dice.count * dice.sides


def test_every_face_comes_up_about_as_often():
    faces = Counter(throw(Dice(1, 20), str(key)) for key in range(10_000))
    assert sorted(faces) == list(range(1, 21))
    assert all(420 < times < 580 for times in faces.values())


def test_chances_match_counting_every_throw():
    sums = Counter(map(sum, product(range(1, 7), repeat=3)))
    assert face_chances(3, 6) == pytest.approx({total: n / 216 for total, n in sums.items()})
