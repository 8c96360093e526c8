"""An open question, through restarts, undo and Esc."""

import pytest

from tests.game import Game
from tests.storage.disk import edit, reopen
from ztracker.core.errors import Refusal
from ztracker.session import session as sessions
from ztracker.session.mishaps import guarded

PLAYS = {
    "horde": ("d20", "add pc Ana hp 99 init 1", "add 4 init 12", "start", "horde"),
    "island horde": ("island", "add pc Ana init 1", "add 4 init 30", "start", "horde"),
    "skip": ("d20", "add pc Ana hp 38", "add pc Ben", "infect ana", "infect ben", "time 9h"),
}


def manual(rules, *lines, path=None):
    game = Game(*lines[:-1], "rule dice manual", rules=rules, path=path)
    return game, game.session.campaign, lines[-1]


@pytest.mark.parametrize("play", PLAYS.values(), ids=PLAYS)
def test_a_restart_at_every_question_changes_nothing(play, path):
    steady, before, line = manual(*play)
    shaky = manual(*play, path=path)[0]
    asked = 0
    steady.begin(line), shaky.begin(line)
    while steady.question:
        asked += 1
        assert reopen(shaky).session.halt == steady.session.halt
        steady.answer(""), shaky.answer("")
    assert asked >= 4
    assert (shaky.session.campaign, shaky.log) == (steady.session.campaign, steady.log)
    assert reopen(shaky).do("undo").session.campaign == before
    assert reopen(shaky).do("redo").session.campaign == steady.session.campaign


def second_zombie(path):
    game, before, line = manual(*PLAYS["horde"], path=path)
    game.begin(line)
    while game.turn == "Z1":
        game.answer("")
    return game, before


def test_undo_takes_back_a_half_played_command_and_redo_asks_again(path):
    game, before = second_zombie(path)
    halt = game.session.halt
    assert game.session.run("undo") == "Undone: horde"
    assert (game.session.campaign, game.question) == (before, None)
    reopen(game).begin("redo")
    assert game.session.halt == halt


def test_esc_keeps_the_finished_steps_and_one_undo_takes_them_back(path):
    game, before = second_zombie(path)
    reopen(game).session.cancel()
    assert (reopen(game).turn, game.question) == ("Z2", None)
    assert game.do("undo").session.campaign == before
    assert (game.begin("redo").turn, game.question) == ("Z2", None)


def test_esc_with_nothing_finished_leaves_nothing_to_undo(game):
    before = game.do("rule dice manual").session.campaign
    reopen(game.begin("attack z1", 15)).session.cancel()
    assert reopen(game).session.campaign == before
    assert game.session.run("undo") == "Undone: rule dice manual"


def test_esc_works_without_the_history(game):
    before = game.session.campaign
    game.begin("attack z1").session.save.actions.unlink()
    reopen(game).session.cancel()
    assert reopen(game).session.campaign == before


def test_a_bad_answer_leaves_the_question_open(game):
    question = game.begin("attack z1").question
    with pytest.raises(Refusal):
        game.answer("soon\x1b")
    assert reopen(game).question == question


@pytest.mark.parametrize("line", ["next", "restore early", "party from fight.json"])
def test_nothing_is_played_over_an_open_question(game, line):
    assert "open question" in game.do("checkpoint early").begin("attack z1").refused(line)


def test_odd_spaces_in_an_open_command_do_not_spoil_the_save(game):
    question = game.begin("attack\tz1\x1c\x85").question
    assert reopen(game).question == question


def test_an_open_command_that_cannot_go_on_is_dropped(game, path):
    game.begin("attack z1")
    edit(path, lambda data: data["pending"].update(line="attack z9"))
    assert not reopen(game).question
    assert "was dropped" in game.session.notices[0]


def break_the_rules(monkeypatch):
    monkeypatch.setattr(sessions, "play", lambda *_, **__: 1 / 0)


def test_a_fault_leaves_the_fight_running_and_saved(game, home, monkeypatch):
    before = game.session.campaign
    with monkeypatch.context() as patch:
        break_the_rules(patch)
        with pytest.raises(Refusal, match=r"errors\.log"), guarded():
            game.do("next")
    assert "ZeroDivisionError" in (home / "errors.log").read_text()
    assert game.session.campaign is before
    assert reopen(game.do("next")).turn == "Z1"


def test_a_fault_in_the_open_command_does_not_keep_the_campaign_shut(game, monkeypatch):
    game.begin("attack z1")
    break_the_rules(monkeypatch)
    assert (reopen(game).turn, game.question) == ("Ana", None)
    assert "errors.log" in game.session.notices[0]
