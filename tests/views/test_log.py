"""Which lines of the log the players hear."""

import pytest

from tests.game import Game


@pytest.fixture(params=["d20", "island"])
def rules(request):
    return request.param


@pytest.mark.parametrize(
    "line",
    [
        "damage spy 3 left arm",
        "heal spy 1",
        "bitten spy",
        "expose spy eyes",
        "condition spy prone 1",
        "far spy 2",
        "kill spy",
        "brain spy",
        "rise spy",
        "rename spy Mole",
        "set spy init 30 side party",
        "give spy club",
        "wield spy pistol",
        "drop spy pistol",
        "force reload spy",
        "check spy dex",
        "bench spy",
        "hide spy",
        "remove spy",
    ],
)
def test_nothing_about_the_hidden_is_public(rules, line):
    game = Game("add pc Ana", "add npc Spy hidden with pistol", "ammo spy pistol 1", rules=rules)
    before = game.do("start").session.players_view()
    assert game.do(line).session.players_view() == before


def test_a_line_that_names_nobody_is_as_secret_as_its_subject():
    game = Game("add npc Spy hidden", "amputate spy left arm 3")
    assert game.public_log == []


def test_the_hidden_are_left_out_of_a_list(rules):
    game = Game("add 2 survivors", "add npc Spy hidden", "bench all", rules=rules)
    assert game.public_log[-1] == "Sitting out: S1-2"


def test_an_attacker_appears_by_whatever_route():
    game = Game("add pc Ana hp 30", "add 1 hidden", "condition ana prone", "stand ana near h1")
    assert "Z1 appears" in game.public_log


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("d20", "boss z1 Acid Spitter"),
        ("d20", "set bob side zombie"),
        ("island", "set bob side zombie"),
    ],
)
def test_what_is_marked_secret_changes_nothing_in_their_view(rules, line):
    game = Game("add pc Ana", "add npc Bob", "add zombie", rules=rules)
    before = game.session.players_view()
    assert game.do(line).session.players_view() == before


def test_a_change_that_they_can_see_is_told_to_them():
    assert Game("add pc Ana hp 24", "set ana hp +6").public_log[-1] == "Ana is now 30/30"


def test_rolling_initiative_tells_them_only_that_the_fight_begins(rules):
    game = Game("add pc Ana, Ben hp 9", "add 2 survivors", rules=rules)
    before = game.public_log
    assert game.do("start").public_log == [*before, "The fight begins"]


def test_a_secret_that_falls_due_on_a_turn_adds_no_line():
    plain, secretive = (
        Game("add pc Ana init 9", "add pc Ben init 5", "start", *secret, "next")
        for secret in ([], ["condition ben doomed until start ben"])
    )
    assert plain.public_log == secretive.public_log


@pytest.mark.parametrize("unaware", ["party", "h1"])
def test_the_hidden_make_no_surprise_round(rules, unaware):
    game = Game("add pc Ana", "add 1 hidden", f"surprise {unaware}", rules=rules)
    assert (game.public_log[-1], game.view["round"]) == ("The fight begins", 1)


def test_they_are_told_that_time_was_turned_back(tmp_path):
    game = Game("add pc Ana", "checkpoint x", "kill ana", "restore x", path=tmp_path / "g.json")
    game.session.close()
    assert "turned back" in game.public_log[-1]


def test_the_gm_is_told_when_the_hidden_die_and_rise():
    game = Game("add npc Bob hidden", "infect bob", "kill bob in 1h", "time 5h")
    news = [each for each in game.session.history.log() if each.kind in ("dies", "rises")]
    assert [(each.routine, each.public) for each in news] == [(False, "")] * 2


def test_the_worst_wound_shows_and_the_dead_have_no_numbers():
    game = Game("add pc Ana str 10 con 10 hp 76 head-hp 12", "set ana head-now 1", rules="island")
    assert game.session.players_view().combatants[0].health == "76/76, head 1/12"
    assert game.do("kill ana").session.players_view().combatants[0].health == "dead"
