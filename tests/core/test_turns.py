import pytest

from tests.game import Game


def turns(game, count):
    """The current turn and those after it, each as a name and its round: 'Ana1 Ben1'."""
    seen = [f"{game.turn}{game.view['round']}"]
    while len(seen) < count:
        seen.append(f"{game.do('next').turn}{game.view['round']}")
    return " ".join(seen)


def test_turns_go_down_the_order_and_a_round_is_six_seconds(four):
    assert turns(four, 9) == "Ana1 Ben1 Cho1 Dev1 Ana2 Ben2 Cho2 Dev2 Ana3"
    assert four.view["clock"] == 12


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        ("remove ana", "Ben1 Cho1 Dev1 Ben2"),
        ("remove ben", "Cho1 Dev1 Ana2 Cho2"),
        ("remove cho", "Ben1 Dev1 Ana2 Ben2"),
        ("remove cho,ben", "Dev1 Ana2 Dev2"),
        ("remove ben,cho,dev", "Ana2 Ana3"),
        ("next; next; remove dev", "Ana2 Ben2 Cho2 Ana3"),
        ("kill ana", "Ben1 Cho1 Dev1 Ben2"),
        ("kill ben", "Ben1 Cho1 Dev1 Ana2 Cho2"),
        ("kill cho", "Ben1 Dev1 Ana2 Ben2 Dev2"),
        ("next; next; kill dev", "Dev1 Ana2 Ben2 Cho2 Ana3"),
        ("kill cho; revive cho", "Ben1 Cho1 Dev1 Ana2"),
        ("kill ana; revive ana", "Ben1 Cho1 Dev1 Ana2"),
        ("bench ben", "Cho1 Dev1 Ana2 Cho2"),
        ("bench ana; return ana 1", "Ben1 Cho1 Dev1 Ben2 Cho2 Dev2 Ana2"),
        ("bench cho; return cho 1", "Ben1 Dev1 Cho1 Ana2"),
        ("hide ben,cho", "Dev1 Ana2 Dev2"),
        ("add pc Eve init 12", "Ben1 Eve1 Cho1 Dev1 Ana2"),
        ("add pc Eve init 15", "Ben1 Eve1 Cho1 Dev1 Ana2"),
        ("add pc Eve init 18", "Ben1 Cho1 Dev1 Ana2 Eve2 Ben2"),
        ("add pc Eve 12", "Ben1 Eve1 Cho1 Dev1 Ana2"),
        ("set ana init 1", "Ben1 Cho1 Dev1 Ben2 Cho2 Dev2 Ana2"),
        ("set ben init 1", "Ben1 Cho1 Dev1 Ana2 Cho2 Dev2 Ben2"),
        ("set ben init 30", "Ben1 Cho1 Dev1 Ben2 Ana2"),
        ("set dev init 30", "Ben1 Dev1 Cho1 Dev2 Ana2"),
        ("set all init 9", "Ben1 Cho1 Dev1 Ana2 Ben2"),
        ("delay", "Cho1 Dev1 Ana2 Ben2"),
        ("delay; next; act ben", "Ben1 Dev1 Ana2 Cho2 Ben2 Dev2"),
        ("delay; attack ana; act ben", "Ben1 Dev1 Ana2 Cho2 Ben2 Dev2"),
        ("delay; next; next; act ben", "Ben2 Ana2 Cho2 Dev2 Ben3"),
        ("ready; next; act", "Ben1 Dev1 Ana2 Cho2 Ben2 Dev2"),
        ("ready; next; next; act", "Ben2 Ana2 Cho2 Dev2 Ben3"),
        ("delay; remove ben", "Cho1 Dev1 Ana2 Cho2"),
    ],
)
def test_whatever_happens_on_bens_turn_nobody_is_skipped_or_goes_twice(four, commands, expected):
    four.do("next", *commands.split("; "))
    assert turns(four, len(expected.split())) == expected


def test_with_everyone_down_each_next_is_one_round(four):
    four.do("kill all")
    assert turns(four, 3) == "Ana1 None2 None3"
    assert four.do("add pc Eve init 3", "next").turn == "Eve"
    assert four.view["round"] == 3


def test_removing_everyone_leaves_a_fight_that_can_be_ended(four):
    assert four.do("remove all").turn is None
    assert four.do("end").view["round"] is None


@pytest.mark.parametrize("rules", ["d20", "island"])
def test_a_tie_goes_to_the_higher_modifier_then_to_whoever_came_first(rules):
    game = Game("add pc Ana init 9", "add pc Ben init 9 dex 16", "add pc Cho init 9", rules=rules)
    assert game.names == ["Ben", "Ana", "Cho"]
    assert game.do("set cho dex 18").names == ["Cho", "Ben", "Ana"]


def test_a_batch_shares_one_roll_unless_each_is_given():
    game = Game("rule dice manual").play("add 3", 12).play("add 2 each", 20, 3)
    assert [game[f"Z{n}"]["initiative"] for n in range(1, 6)] == [12, 12, 12, 20, 3]


def test_initiatives_typed_with_start_go_to_the_pcs_in_order():
    game = Game("add pc Ana", "add zombie init 9", "add pc Ben").play("start 4 17")
    assert game.names == ["Ben", "Z1", "Ana"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["surprise ana"], "Ben0 Cho0 Ana1 Ben1"),
        (["surprise party"], "Ana1 Ben1 Cho1 Ana2"),
        (["bench cho", "surprise cho"], "Ana1 Ben1 Ana2"),
        (["bench cho", "surprise ben,cho"], "Ana0 Ana1 Ben1"),
    ],
)
def test_there_is_a_surprise_round_only_if_some_but_not_all_are_aware(lines, expected):
    game = Game("add pc Ana init 20", "add pc Ben init 15", "add pc Cho init 10", *lines)
    assert turns(game, len(expected.split())) == expected


def test_flat_footed_lasts_until_ones_first_turn():
    game = Game("add pc Ana init 20", "add pc Ben init 15", "surprise ana")
    assert [game[name]["conditions"] for name in game.names] == [["flat-footed"], []]
    assert game.do("next")["Ana"]["conditions"] == []


def test_a_delayed_turn_takes_the_new_count(four):
    assert four.do("delay", "next", "act ana")["Ana"]["initiative"] == 10


@pytest.mark.parametrize("how", ["delay", "ready"])
def test_waiting_lapses_when_the_turn_comes_round(four, how):
    four.do(how, "next", "next", "next")
    assert "neither delaying nor ready" in four.refused("act ana")


@pytest.mark.parametrize("gone", ["bench ana", "hide ana", "kill ana"])
def test_someone_who_has_left_the_fight_cannot_take_up_a_delayed_turn(four, gone):
    assert "Ana" in four.do("delay", gone).refused("act ana")


def test_nobody_cuts_in_on_themselves(four):
    assert "cannot act" in four.do("condition ana delaying").refused("act ana")


def test_a_turn_that_is_cut_in_on_does_not_begin_twice():
    game = Game("add pc Ana init 20", "add pc Ben init 9", "start", "bleed ben 1", rules="island")
    game.do("ready")
    bled = game.session.campaign.combatants[1]
    game.do("act ana", "next")
    assert game.turn == "Ben"
    assert game.session.campaign.combatants[1].wounds == bled.wounds


def test_a_dying_pc_saves_once_a_round_on_their_own_count():
    game = Game("add pc Ana init 20", "add pc Ben hp 9 fort 0 init 9", "start", "damage ben 10")
    assert game.play("next", 1).play("next", 1)["Ben"]["hp"] == -3
    assert (game.turn, game.view["round"]) == ("Ana", 3)


def test_starting_never_wipes_a_fight_in_progress(four):
    assert "in progress" in four.refused("start")
    assert "nobody to fight" in Game().refused("next")
