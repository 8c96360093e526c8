import pytest

from tests.game import Game


def first_turn_without(game, name="Ana", condition="blessed"):
    """Play on until the condition has gone, and check that it went just once."""
    for _ in range(20):
        if condition not in game[name]["conditions"]:
            break
        game.do("next")
    turn = f"{game.turn}{game.view['round']}"
    assert game.do(*["next"] * 5).log.count(f"no longer {condition}") == 1
    return turn


@pytest.mark.parametrize(
    ("lasting", "then", "gone_by"),
    [
        ("until start cho", [], "Cho1"),
        ("until end of cho", [], "Dev1"),
        ("until start ana", [], "Ana2"),
        ("until end ana", [], "Ben2"),
        ("until start ben", [], "Ben2"),
        ("until end ben", [], "Cho1"),
        ("until end of next ben", [], "Cho2"),
        ("until the end of Cho’s turn", [], "Dev1"),
        ("until the end of ben's next turn", [], "Cho2"),
        ("2d1", [], "Ben3"),
        ("2", [], "Ben3"),
        ("for 1 round", [], "Ben2"),
        ("12s", [], "Ana3"),
        ("until start cho", ["kill cho"], "Dev1"),
        ("until end cho", ["remove cho"], "Dev1"),
        ("until start cho", ["remove dev,cho"], "Ana2"),
        ("until start cho", ["remove cho", "remove dev"], "Ana2"),
        ("until end dev", ["bench dev"], "Ana2"),
        ("until start cho", ["hide cho"], "Dev1"),
        ("until start cho", ["set cho init 1"], "Cho1"),
        ("until end ben", ["remove ben"], "Cho1"),
        ("2", ["remove ben"], "Cho3"),
        ("2", ["kill ben"], "Cho3"),
        ("until end ben", ["delay", "next", "act ben"], "Dev1"),
        ("until end ben", ["delay"], "Ben2"),
        ("until end ben", ["ready"], "Cho1"),
    ],
)
def test_a_condition_given_on_bens_turn_ends_once_and_on_time(four, lasting, then, gone_by):
    four.do("next", f"condition ana blessed {lasting}", *then)
    assert first_turn_without(four) == gone_by


def test_the_end_of_a_delayed_turn_is_still_to_come(four):
    four.do("delay", "condition ana blessed until end ana", "act ana")
    assert first_turn_without(four) == "Ben1"


@pytest.mark.parametrize(("edge", "gone_by"), [("start", "Ben1"), ("end", "Cho1")])
def test_a_condition_given_before_the_fight_waits_for_the_turn(four, edge, gone_by):
    four.do("end", f"condition ana blessed until {edge} ben", "start 20 15 10 5")
    assert first_turn_without(four) == gone_by


def test_a_condition_does_not_wait_on_someone_who_will_have_no_turn(four):
    four.do("end", "condition ana blessed until end ben", "kill ben", "start")
    assert "blessed" not in four["Ana"]["conditions"]
    four.do("end", "bench cho")
    assert "not in the turn order" in four.refused("condition ana blessed until end cho")


def test_what_is_left_when_the_fight_ends_runs_by_the_clock(four):
    four.do("condition ana blessed 3", "end", "time 17s")
    assert four["Ana"]["conditions"] == ["blessed"]
    assert four.do("time 1s")["Ana"]["conditions"] == []


@pytest.mark.parametrize(
    ("first", "second", "gone_by"),
    [
        ("3", "condition ana blessed 1", "Ana4"),
        ("3", "condition ana blessed 6s", "Ana4"),
        ("18s", "condition ana blessed until end ben", "Ana4"),
        ("3", "force condition ana blessed 1", "Ana2"),
    ],
)
def test_the_longer_stands_unless_forced(four, first, second, gone_by):
    assert first_turn_without(four.do(f"condition ana blessed {first}", second)) == gone_by


def test_giving_it_for_longer_replaces_the_old_ending(four):
    four.do("condition ana blessed 6s", "condition ana blessed 2")
    assert first_turn_without(four) == "Ana3"


def test_clear_prefers_the_exact_name():
    game = Game("add pc Ana", "condition ana ill", "condition ana ill at ease", "clear ana ill")
    assert game["Ana"]["conditions"] == ["ill at ease"]
    assert game.do("clear ana")["Ana"]["conditions"] == []
