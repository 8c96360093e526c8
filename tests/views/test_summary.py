"""The summary by victim, under each rule set."""

import pytest

from tests.game import Game
from ztracker.core.engine.events import Event, EventKind
from ztracker.session import Session
from ztracker.views.summary import by_victim

ANA = "add pc Ana hp 60 def 14 str 10 dex 10 con 10 bab 0 fort 0 init 1"


def summed(game, line, *answers):
    before = len(game.session.history.log())
    entries = game.play(line, *answers).session.history.log()[before:]
    return [str(passage) for passage in by_victim(game.session.scene(), entries)]


def held_by_three(**options):
    lines = "add 3 init 9", "start", "hold ana by z1-3", "rule dice manual"
    return Game("rule method 3", ANA, *lines, **options)


# Each bite is the zombie's check and Ana's; the one that wins has its damage and its place.
ONE_BITE = (5, 15, 15, 5, 6, 1, 5, 15)
TOLD = "Ana: bitten by Z2 for 6 in the left arm; infected (secret); fends off Z1, Z3."


def test_the_bite_comes_before_the_failures_and_the_infection_is_marked():
    assert summed(held_by_three(), "horde", *ONE_BITE) == [TOLD]


def test_it_is_the_same_once_the_save_is_opened_again(tmp_path):
    game = held_by_three(path=tmp_path / "game.json")
    before = len(game.session.history.log())
    game.play("horde", *ONE_BITE).session.close()
    session = Session.open(tmp_path / "game.json", live=True)
    assert list(map(str, by_victim(session.scene(), session.history.log()[before:]))) == [TOLD]


def test_those_who_fare_alike_share_a_passage_on_the_island():
    pcs = [f"add pc {name} str 10 con 10 init 1" for name in ("Ana", "Ben")]
    game = Game(*pcs, "add 2 ripe man init 9", "start", "rule dice manual", rules="island")
    assert summed(game, "attack ana by z1-2", 20, 20) == ["Ana: missed by Z1-2."]
    assert summed(game, "condition ana,ben prone") == ["Ana, Ben: prone."]


def test_what_the_players_cannot_see_is_marked():
    game = Game(ANA, "add 1", "hide z1")
    assert summed(game, "damage z1 3") == ["Z1: takes 3 (secret)."]


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("{who} is knocked about", "Ana: knocked about."),
        ("Rain falls on {who}", "Rain falls on Ana."),
    ],
)
def test_an_event_that_declares_nothing_is_told_in_its_own_words(words, told):
    scene = Game(ANA).session.scene()
    entry = Event.of(EventKind("new", words), 0, {"who": scene.party()[0]}).entry()
    assert list(map(str, by_victim(scene, [entry]))) == [told]
