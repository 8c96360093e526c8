import pytest

from tests.game import Game
from ztracker.commands.arguments.attacks import WhichTarget
from ztracker.commands.words import quote


@pytest.fixture
def crowd():
    return Game("add 12", "add pc Dan, Daniel, Ana", "add bone monster", "label z7 red mini")


def noted(game, said):
    game.do(f"note {said} x")
    return {who["name"] for who in game.view["combatants"] if who["note"].split("; ")[-1] == "x"}


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("z1", "Z1"),
        ("Z10", "Z10"),
        ("dan", "Dan"),
        ("DANI", "Daniel"),
        ("a", "Ana"),
        ("z1-4", "Z1,Z2,Z3,Z4"),
        ("Z9-z11", "Z9,Z10,Z11"),
        ("z1,z3", "Z1,Z3"),
        ("z1-2, ana,z1", "Z1,Z2,Ana"),
        ("party", "Dan,Daniel,Ana"),
        ("bone", "Bone Monster"),
        ("bone monster", "Bone Monster"),
        ('"Bone Monster"', "Bone Monster"),
        ("'bone monster'", "Bone Monster"),
        ("“bone m”", "Bone Monster"),
        ("red mini", "Z7"),
        ("z1–3", "Z1,Z2,Z3"),
        ("‘bone monster’", "Bone Monster"),
    ],
)
def test_whom_a_name_means(crowd, said, meant):
    assert noted(crowd, said) == set(meant.split(","))


def test_z1_is_never_z10_and_a_range_passes_over_gaps(crowd):
    crowd.do("remove z1,z3,z11-12")
    assert "nobody called 'z1'" in crowd.refused("kill z1")
    assert noted(crowd, "z1-4") == {"Z2", "Z4"}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("kill da", "could be Dan, Daniel"),
        ("kill anna", "Did you mean Ana?"),
        ("kill z1-40", "nobody called z40"),
        ("kill z4-1", "nobody in"),
        ("kill z1,", "Say who"),
        ("atack z1", "Did you mean attack?"),
        ("add zmobie", "Did you mean zombie?"),
        ("set ana strr 3", "Did you mean str?"),
        ("rule methd 3", "Did you mean method?"),
        ('kill "ana', "never closed"),
        ("add pc ANA", "already someone"),
        ("add pc by", "cannot be a name"),
        ("add pc 12", "cannot be a name"),
        ("add pc A\x1bna", "control characters"),
        ("add 5000", "at most 5,000"),
    ],
)
def test_a_slip_is_named_and_changes_nothing(crowd, line, message):
    assert message in crowd.refused(line)


@pytest.mark.parametrize("rules", ["d20", "island"])
@pytest.mark.parametrize(
    "name",
    [
        *["[/]", "Orc [A]", "Will", "O'Brien", "Zoë", "美咲", "Mary Ann", "Smith, J", "#1"],
        *["{0}|{}", "Head", "Called", "Far", "Force", "Pistol", "2Pac", "'Tis", "Jean-Luc"],
    ],
)
def test_any_name_works_wherever_a_name_goes(rules, name):
    said = quote(name)
    game = Game(f"add pc {said} init 20", "add zombie init 1 hp 90", "start", rules=rules)
    game.do(f"set {said.upper()} str 14", f"attack z1 by {said}")
    full = game[name]["hp"]
    game.do(f"damage {said} 2")
    game.do(f"condition {said} prone 2", f"hold {said} by z1", f"escape {said}")
    assert (game[name]["hp"], game[name]["abilities"]["str"]) == (full - 2, 14)
    assert f"{name} takes 2" in game.log


def test_will_has_a_will_save():
    assert Game("add pc Will will 3", "set will will 5")["Will"]["saves"]["will"] == 5


def test_an_accent_matches_however_it_was_composed():
    assert noted(Game("add pc Zoe\u0308"), "ZO\u00cb") == {"Zo\u00eb"}


def test_a_command_with_no_target_takes_the_selected_row():
    game = Game("add 2 hp 30")
    full = game["Z2"]["hp"]
    game.session.run("damage 7", selected=2)
    assert (game["Z1"]["hp"], game["Z2"]["hp"]) == (full, full - 7)
    assert "Say who" in game.refused("damage 7")


def test_an_attack_with_no_sensible_target_offers_lines_that_name_one():
    game = Game("add pc Ana init 20", "add survivor init 9", "add bone monster init 1", "start")
    with pytest.raises(WhichTarget) as which:
        game.session.run("FORCE Attack 15 7")
    assert [line for _, line in which.value.choices] == [
        'force attack "Bone Monster" 15 7',
        "force attack S1 15 7",
    ]
