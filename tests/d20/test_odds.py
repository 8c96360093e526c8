"""The exact odds, against every way that the dice can fall in the real engine."""

from collections import Counter
from itertools import product

import pytest

from tests.d20.cast import game
from ztracker.commands import interpreter, registry
from ztracker.commands.parser import Context
from ztracker.commands.verbs.fighting import attacks_of
from ztracker.core.engine.table import Table
from ztracker.rulesets.d20 import odds

UNRELATED = ("place", "rising", "massive", "from the virus", "ability damage")


class Unthrown(Exception):
    """The engine wants a die that has not been decided yet."""


class Loaded(Table):
    """Throws the sums that it is given. Dice that cannot matter come up at their lowest."""

    def __init__(self, session, sums, ignored):
        super().__init__(session.campaign, session.rules)
        self.sums, self.ignored = list(sums), ignored

    def throw(self, who, roll, dice):
        if any(word in roll.name for word in self.ignored):
            return dice.count
        if not self.sums:
            raise Unthrown(dice)
        return self.sums.pop(0)


def parsed(g, line):
    return interpreter.parse(line, g.session.scene(), g.session.sources())


def every_throw(dice):
    """In how many ways each sum comes up, die by die."""
    sides = [group.sides for group in (dice, *dice.more) for _ in range(group.count)]
    throws = map(iter, product(*(range(1, each + 1) for each in sides)))
    return Counter(dice.sum_faces(lambda _, faces=faces: next(faces)) for faces in throws)


def brute_force(g, line, happened, ignored=("place", "rising")):
    """The chance of each thing that `happened` reports of the table, once the line is played."""
    chances, unplayed = Counter(), [((), 1.0)]
    command = parsed(g, line)
    while unplayed:
        sums, chance = unplayed.pop()
        table = Loaded(g.session, sums, ignored)
        try:
            list(interpreter.steps(table, command, g.session.sources()))
        except Unthrown as wanted:
            (dice,) = wanted.args
            ways = every_throw(dice)
            unplayed += [((*sums, n), chance * way / ways.total()) for n, way in ways.items()]
        else:
            chances.update(dict.fromkeys(happened(table), chance))
    return chances


def find(scene, name):
    return next(who for who in scene.everyone.values() if who.name == name)


def log_of(table):
    return " ".join(str(event.entry()) for event in table.events)


@pytest.mark.parametrize(
    ("setup", "line"),
    [
        ("add zombie", "z1 by ana with pistol"),
        ("add zombie helmet 2 dr 2; set ana str 14", "z1 by ana with fire axe"),
        ("add zombie armor 7; set ana str 4", "z1 by ana with knife"),
        ("add zombie; condition z1 prone", "z1 by ana with pistol double-tap cover 1/4 +3"),
        ("add 2 zombies; hold ben by z1-2", "z1 by ana with crossbow"),
        ("add zombie hp 48; give ana brand 1d6+1d4", "z1 by ana"),
        ("add zombie hp 48; give ana maul 3d3kh2 ranged semi", "z1 by ana double-tap"),
        ("add zombie hp 6; give ana twig 1d4-1d4", "z1 by ana"),
        ("add fast zombie", "z1 by ana with pistol"),
        ("add fast zombie dr 3", "z1 called by ana with club -2"),
        ("add bone monster; damage bone 122", "bone by ana with pistol"),
        ("add zombie; set ben hp 1", "ben by ana with pistol"),
        ("rule method 3; add zombie; hold ben by z1; damage ben 25", "ben by z1"),
        ("rule method 3; add zombie size fine; force hold ben by z1", "ben by z1 +17"),
    ],
)
def test_attacks(setup, line):
    g = game(*setup.split("; "))
    scene = g.session.scene()
    context = Context(scene, g.session.sources(), parsed(g, f"attack {line}"))
    given = registry.find("attack", scene.rules).bind(context)
    (attack,) = attacks_of(scene, given["actors"], given["foes"], given["plan"])
    target = attack.targets[0]

    def happened(table):
        log = log_of(table)
        if "strays" in log:
            return ["stray"]
        if "misses" in log or "fails to bite" in log:
            return ["miss"]
        killed = find(table, target.name).state == "dead"
        return ["head" if "in the head" in log else "body", *["kill"] * killed]

    exact = odds.attack(scene, attack.actor, target, attack.plan)
    counted = brute_force(g, f"attack {line}", happened)
    assert exact == pytest.approx({name: counted[name] for name in exact})


@pytest.mark.parametrize(("strength", "holders"), [(10, "z1"), (12, "z1"), (16, "z1,z2")])
def test_escape(strength, holders):
    g = game(f"set ana str {strength}", "add zombie", "add child zombie", f"hold ana by {holders}")
    scene = g.session.scene()
    counted = brute_force(g, "escape ana", lambda table: [bool(table.holders)])
    assert odds.escape(scene, find(scene, "Ana")) == pytest.approx(counted[False])


@pytest.mark.parametrize(
    ("method", "figures"),
    [(1, "fort 9"), (2, "dr 1"), (3, "fort 3"), (3, "resist 4 grapple 17")],
)
def test_infection_by_the_next_bite(method, figures):
    g = game(f"rule method {method}", f"set ana {figures}", "add zombie", "hold ana by z1")

    def happened(table):
        return ["landed"] * ("bites" in log_of(table)) + ["infected"] * find(table, "Ana").infected

    scene, counted = g.session.scene(), brute_force(g, "attack ana by z1", happened, UNRELATED)
    exact = odds.infection(scene, find(scene, "Z1"), find(scene, "Ana"))
    assert exact == pytest.approx(counted["infected"] / counted["landed"])


@pytest.mark.parametrize("sudden", ["on", "off"])
@pytest.mark.parametrize("figures", ["fort 0", "fort -12", "fort 8 resist 4"])
def test_the_virus_save(sudden, figures):
    g = game(f"rule sudden-death {sudden}", f"set ana {figures}", "infect ana")
    scene = g.session.scene()
    counted = brute_force(g, "time 30m", lambda table: ["Ana passes" in log_of(table)], UNRELATED)
    assert odds.virus_save(scene, find(scene, "Ana")) == pytest.approx(counted[True])
