import pytest

from tests.island.island import ANA, body, island
from ztracker.rulesets.island import report

PANEL, NAME = 29, len("Z123 ")


def shown(game, part, name):
    return part(game.session.scene(), body(game, name))


@pytest.mark.parametrize(
    ("weight", "scale"),
    [
        (180, ("stays up below 100 lb",)),
        (280, ("Dex check to stay up: 50%", "falls at over 200 lb")),
        (500, ("too heavy to stay up",)),
    ],
)
def test_the_pile_shows_the_load_against_the_three_bands(weight, scale):
    game = island(ANA, f"add 1 weight {weight}", "hold ana by z1")
    if "prone" in game["Ana"]["conditions"]:
        game.do("force stand ana")
    pile = shown(game, report.pile, "Ana")
    assert (pile.summary, pile.lines[1:-1]) == (f"bearing {weight // 2} lb (half of each)", scale)


def test_each_holder_shows_grip_weight_and_break_number():
    game = island(ANA, "add 2 zombies str 13", "hold ana by z1", "hold ana by z2 grab")
    notes = shown(game, report.pile, "Ana").holders.values()
    assert list(notes) == [
        ("grapples, 180 lb", "break on 7 or less: 35%"),
        ("grabs", "break on 7 or less: 35%"),
    ]


def test_a_grip_that_no_face_breaks_says_so():
    pile = shown(island(ANA, "add 1 str 20", "hold ana by z1 grab"), report.pile, "Ana")
    assert pile.lines[0] == pile.holders[2][1] == "cannot break it"


@pytest.mark.parametrize("strength", [0, 10, 30])
def test_everything_fits_the_panel(strength):
    game = island(ANA, f"set ana str {strength} con 20", "give ana shotgun 120", "infect ana")
    game.do("add 30 mixed", "add archaic plus-sized str 30", "add infected brickhouse")
    pile = shown(game.do("hold ana by z1-32"), report.pile, "Ana")
    facts = [line for name in game.names for line in shown(game, report.facts, name)]
    assert max(map(len, [*pile.lines, *facts])) <= PANEL
    assert all(
        len(grip) <= PANEL - NAME and len(odds) < PANEL for grip, odds in pile.holders.values()
    )


def test_house_defaults_show_as_ours_until_they_are_replaced():
    game = island("add ripe woman", "stock man str 14", "add man", "give z2 bite 2d4")
    assert {"ripe woman (house)", "bite 1d6 (house)"} <= set(shown(game, report.facts, "Z1"))
    assert {"fresh man", "bite 2d4"} <= set(shown(game, report.facts, "Z2"))


def test_the_sheet_lists_the_house_defaults_in_use():
    game = island("add pc Ana str 12 with club")
    assert shown(game, report.traits, "Ana")[-1] == (
        "House defaults, yours to replace: Accuracy 10; weight 160 lb; "
        "maximum load 180 lb (15 × Str); club 2d6"
    )
    game.do("set ana accuracy 9 weight 120 max-load 100", "give ana club 1d8")
    assert "House" not in " ".join(shown(game, report.traits, "Ana"))


@pytest.mark.parametrize(
    ("age", "words"), [("fresh", "up close"), ("ripe", "from afar"), ("archaic", "hardly ever")]
)
def test_the_sheet_says_when_it_can_be_taken_for_the_living(age, words):
    assert words in shown(island(f"add {age}"), report.traits, "Z1")[0]


def test_the_sheet_gives_a_missing_limb_no_points():
    game = island(ANA, "sever ana left arm")
    assert "no left arm, right arm 18/18" in shown(game, report.traits, "Ana")[0]
