import pytest

from tests.game import Game


def seen(game):
    return {figure.name: figure for figure in game.session.players_view().combatants}


def text(game):
    return "\n".join(game.session.players_view().as_text())


def test_the_order_the_piles_and_who_is_next():
    game = Game("add pc Ana hp 20 init 15", "add 2 init 10", "add 1 hidden init 12", "start")
    view = game.do("hold ana by z1-2", "damage ana 5").session.players_view()
    assert list(seen(game)) == ["Ana", "Z1", "Z2"]
    assert (view.turn, view.next, view.piles) == ("Ana", "Z1", {"Ana": ("Z1", "Z2")})
    assert (seen(game)["Ana"].hp, seen(game)["Ana"].max_hp) == (15, 20)
    assert game.do("next", "next").session.players_view().next == "Ana"


@pytest.mark.parametrize(
    ("damage", "words"),
    [(0, "unhurt"), (20, "hurt"), (21, "badly hurt"), (41, "mangled"), (60, "down")],
)
def test_a_zombies_wounds_are_in_words(damage, words):
    zombie = seen(Game("add ripe man hp 60", f"damage z1 {damage}", rules="island"))["Z1"]
    assert (zombie.wounds, zombie.hp, zombie.max_hp) == (words, None, None)


@pytest.mark.parametrize(
    "line", ["reveal z1", "attack ana by z1", "grab ana by z1", "horde", "force time 30d"]
)
def test_a_fresh_zombie_passes_for_a_hurt_person_until_it_is_known(line):
    game = Game("add pc Ana init 1", "add 1", "start", "attack z1 20 by ana", rules="island")
    stranger = seen(game)["Hurt person 1"]
    assert (stranger.side, stranger.wounds) == ("other", "hurt")
    assert "Z1" not in text(game)
    assert "zombie" not in str(game.session.players_view().as_json())
    assert seen(game.do(line))["Z1"].side == "zombie"
    assert "Hurt person 1 is a zombie, Z1." in text(game)


def test_the_hidden_leave_no_gap_in_the_numbers():
    game = Game("add 1", "add 2 hidden", "add 1")
    assert list(seen(game)) == ["Z1", "Z2"]
    assert sorted(seen(game.do("reveal h2", "hide z1"))) == ["Z2", "Z3"]


@pytest.mark.parametrize(("rules", "span"), [("d20", "30m"), ("island", "10m")])
def test_symptoms_show_once_they_would_be_seen(rules, span):
    figures = {"d20": "hp 90 fort 30", "island": "con 0 int 20"}[rules]
    game = Game(f"add pc Ana {figures}", "infect ana", rules=rules)
    assert not seen(game)["Ana"].symptoms
    game.do(f"time {span}")
    if rules == "island":
        game.do("narrate ana")
    assert "fever" in seen(game)["Ana"].symptoms
    assert "infect" not in text(game).lower()


def test_only_the_rules_own_conditions_show():
    game = Game("add pc Ana", "condition ana shaken", "condition ana doomed")
    assert seen(game)["Ana"].conditions == ("shaken",)
