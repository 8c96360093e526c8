"""The history keeps commands as JSON, so each must come back as it was."""

import json
from contextlib import suppress
from random import Random

import pytest

from tests.commands.phrases import COMMANDS, fill
from tests.commands.test_registry import BEFORE, CAST
from tests.game import Game
from ztracker import plugins
from ztracker.commands import interpreter
from ztracker.commands.registry import verbs_for
from ztracker.core.model.command import Command
from ztracker.core.model.errors import Refusal
from ztracker.storage import codec

EXAMPLES = [
    pytest.param(rules.name, verb, id=f"{rules.name}: {verb.example}")
    for rules in plugins.all_rule_sets()
    for verb in verbs_for(rules).values()
    if not verb.on_session and verb.name != "party"  # which needs a save, and has its own test
]


def parsed(game, line):
    return interpreter.parse(line, game.session.scene(), game.session.sources(), attended=True)


def assert_comes_back(command):
    text = codec.compact(codec.unstructure(command))
    assert codec.structure(json.loads(text), Command) == command


@pytest.mark.parametrize(("rules", "verb"), EXAMPLES)
def test_every_verbs_example_comes_back(rules, verb):
    game = Game(*CAST, *BEFORE.get(verb.name, ["start"]), rules=rules)
    assert_comes_back(parsed(game, verb.example))


@pytest.mark.parametrize("rules", plugins.rule_set_names())
def test_commands_made_at_random_come_back(rules):
    game, random, commands = Game(*CAST, "start", rules=rules), Random(1), []
    for phrase in COMMANDS * 5:
        line = fill(phrase, ["ana", "ben", "z1", "z2-3", "party"], random.random())
        with suppress(Refusal):
            commands.append(parsed(game, line))
    assert len(commands) > len(COMMANDS)
    for command in commands:
        assert_comes_back(command)


@pytest.mark.parametrize("rules", plugins.rule_set_names())
def test_a_party_from_another_campaign_comes_back(rules, path):
    Game(*CAST, "infect ana", "set ben init 15.5", rules=rules, path=path).session.close()
    assert_comes_back(parsed(Game(rules=rules), f"party from {path.name}"))


def test_a_stat_block_comes_back(tmp_path):
    block = "Brute: CR 1; Medium humanoid; HD 2d8; hp 11;\nInit +1; Defense 12;\tStr 14\nodd\twords"
    (tmp_path / "brute.txt").write_text(block)
    assert_comes_back(parsed(Game(), "add 2 from brute.txt as zombie"))
