"""The odds that are shown, against every way that the dice can fall in the real engine."""

from collections import Counter
from itertools import product

import pytest

from tests.island.island import ANA, body, island
from ztracker.commands import interpreter, registry
from ztracker.commands.parser import Context
from ztracker.core.engine.table import Table
from ztracker.core.model.chances import percent
from ztracker.rulesets.island import hits, odds, report


class Fork(Exception):
    """The rules want a throw that this branch has not settled."""


class Loaded(Table):
    def throw(self, who, roll, dice):
        if not dice.count or roll.name not in self.followed:
            return dice.count
        if not self.faces:
            raise Fork(dice)
        return self.faces.pop(0)


def every_throw(dice):
    """What the dice show, for each way that they can fall."""
    sums = []
    for shown in product(range(1, dice.sides + 1), repeat=dice.count):
        kept = sorted(shown)[-dice.keep :] if dice.keep >= 0 else sorted(shown)[: -dice.keep]
        sums.append(sum(kept) * dice.times)
    return list(map(sum, product(sums, *map(every_throw, dice.more))))


def parsed(game, line):
    return interpreter.parse(line, game.session.scene(), game.session.sources())


def chances(game, line, rolls, outcome, faces=()):
    """The chance of each outcome. Only the rolls named branch; the rest show their lowest."""
    session = game.session
    table = Loaded(session.campaign, session.rules)
    table.followed, table.faces = rolls, list(faces)
    try:
        list(interpreter.steps(table, parsed(game, line), session.sources()))
    except Fork as fork:
        (dice,) = fork.args
        throws = Counter(every_throw(dice))
        found = Counter()
        for face, ways in throws.items():
            for result, share in chances(game, line, rolls, outcome, (*faces, face)).items():
                found[result] += share * ways / throws.total()
        return found
    return Counter({outcome({who.name: who for who in table.order}): 1})


def pile(game):
    return report.pile(game.session.scene(), body(game, "Ana"))


def attack_outcomes(game, line):
    before = body(game, "Z1")

    def outcome(cast):
        return "kill" if cast["Z1"].state == "dead" else cast["Z1"].wounds != before.wounds

    return chances(game, line, ("Accuracy check", "damage", hits.HEAD_KILL.name), outcome)


def planned(game, line):
    scene = game.session.scene()
    context = Context(scene, game.session.sources(), parsed(game, line))
    given = registry.find("attack", scene.rules).bind(context)
    return scene, given["actors"][0], given["foes"][0], given["plan"]


@pytest.mark.parametrize(
    ("target", "words"),
    [
        ("zombie", "with club"),
        ("zombie", "with club called"),
        ("zombie head-hp 2", "called +3"),
        ("zombie", "head -2"),
        ("zombie", "landed head"),
        ("zombie hp 5", "with club"),
        ("infected hp 14", "with rifle +20"),
        ("infected", "with club left leg"),
        ("infected", "called -10"),
    ],
)
def test_attacks(target, words):
    game = island(ANA, "set ana accuracy 8", "rule head-kill 35", f"add {target}")
    line = f"attack z1 by ana {words}"
    truth, shown = attack_outcomes(game, line), odds.attack(*planned(game, line))
    assert shown["miss"] == pytest.approx(truth[False], abs=1e-9)
    assert shown["kill"] == pytest.approx(truth["kill"], abs=1e-9)
    assert shown["head" if "head" in shown else "body"] == pytest.approx(1 - truth[False], abs=1e-9)


@pytest.mark.parametrize("dice", ["4d6kh3", "3d6kl2+2", "1d6+1d8", "1d4x3", "3d6-1d4", "1d4-2"])
@pytest.mark.parametrize("place", ["body", "head"])
def test_the_chance_of_a_kill_with_any_dice(dice, place):
    game = island(ANA, "rule head-kill 35", "add infected hp 9", f"give ana maul {dice}")
    line = f"attack z1 by ana {place}"
    truth = attack_outcomes(game, line)["kill"]
    assert odds.attack(*planned(game, line))["kill"] == pytest.approx(truth, abs=1e-9)


def test_called_is_set_against_uncalled():
    game, line = island(ANA, "add infected hp 3"), "attack z1 by ana"
    for one, other, word in [
        (line, f"{line} called", "called"),
        (f"{line} called", line, "uncalled"),
        (f"{line} head", line, "uncalled"),
        (f"{line} left leg", f"{line} called", "called"),
    ]:
        kill = percent(attack_outcomes(game, other)["kill"])
        assert f"({word}: kill {kill})" in report.attack_odds(*planned(game, one))


@pytest.mark.parametrize("holder", ["str 13", "str 25", "str 1", "weight 151", "severed"])
@pytest.mark.parametrize("grip", ["", "grab"])
@pytest.mark.parametrize("state", ["wary", "prone", "raging"])
def test_breaking_a_grip(holder, grip, state):
    game = island(ANA, f"add {holder}", f"condition ana {state}", f"force hold ana by z1 {grip}")
    rolls = ("Str check to break the grip",)
    free = chances(game, "escape ana", rolls, lambda cast: not cast["Z1"].hold)[True]
    (note,) = pile(game).holders.values()
    odds = f"break on {game['Z1']['break_on']} or less: {percent(free)}"
    if game["Z1"]["break_on"] >= 20:
        odds = "breaking it cannot fail"
    assert note[1] == (odds if free else "cannot break it")


@pytest.mark.parametrize("load", [9, 10, 110, 111])
@pytest.mark.parametrize("dex", [0, 13, 20])
def test_staying_up(load, dex):
    game = island(ANA, "add child", "hold ana by z1", f"set ana load {load + 55} dex {dex}")
    game.do("set z1 init 1")
    rolls = ("Dex check to stay up",)
    up = chances(game, "start", rolls, lambda cast: not cast["Ana"].conditions)[True]
    certain = {1: "stays up below 100 lb", 0: "too heavy to stay up"}.get(round(up, 9))
    assert pile(game).lines[1] in (f"Dex check to stay up: {percent(up)}", certain)


@pytest.mark.parametrize("biter", ["zombie", "infected", "toothless zombie"])
@pytest.mark.parametrize("state", ["heal ana full", "damage ana 1", "set ana immune yes"])
def test_infection_by_the_next_bite(biter, state):
    game = island(ANA, f"add {biter}", state, "hold ana by z1 grab")
    rolls = ("secret d% against infection",)
    caught = chances(game, "attack ana by z1", rolls, lambda cast: cast["Ana"].infected)[True]
    shown = [line for line in pile(game).lines if "infects" in line]
    assert shown == ([f"a bite infects: {percent(caught)}"] if caught else [])


@pytest.mark.parametrize("con", [1, 13, 19])
@pytest.mark.parametrize("state", ["wary", "raging"])
def test_the_next_con_check(con, state):
    game = island(ANA, "set ana con 20", "infect ana", f"set ana con {con}")
    game.do(f"condition ana {state}")
    holds = chances(game, "time 1h", ("secret Con check",), lambda cast: cast["Ana"].stage)
    facts = report.facts(game.session.scene(), body(game, "Ana"))
    assert f"incubating, next check {percent(holds['incubating'])}" in facts
