"""Two campaigns that differ only in secrets look the same from the players' side."""

from random import Random

import pytest

from tests.game import Game
from ztracker.core.model.errors import Refusal
from ztracker.views.export import as_markdown

PEOPLE, ZOMBIES = ("ana", "ben", "s1", "s2"), ("z1", "z2", "z3", "z4")
CAST = {
    "d20": ("add pc Ana hp 40", "add pc Ben hp 25 resist 4", "add 2 survivors", "add 4"),
    "island": ("add pc Ana", "add pc Ben man", "add 2 survivors", "add 2 ripe", "add 2 woman"),
}
OPEN = (
    *["next", "horde"] * 6,
    "start",
    "end",
    "surprise ana",
    "delay",
    "act {person}",
    "attack {zombie} by {person} with pistol",
    "attack {person} by {zombie}",
    "grapple {person} by {zombie}",
    "hold {person} by {zombie}",
    "escape {person}",
    "stand {person}",
    "damage {anyone} 1d6",
    "damage all 1",
    "heal {person} 3",
    "bitten {person} left arm",
    "expose {person} eyes",
    "kill {anyone}",
    "condition {anyone} prone 2",
    "check {person} dex",
    "far {zombie} 2",
    "bench ben",
    "return ben",
    "reveal {zombie}",
    "add 1",
    "roll 3d6",
    "force time 20s",
    "time 2m",
)
OPEN_UNDER = {
    "d20": ("amputate {person} left arm 25", "aid {person} by ben", "blast all 1d4"),
    "island": ("stress party", "bleed {person} 2", "grab {person} by {zombie}"),
}
SECRET = (
    "infect {person}",
    "cure {person}",
    "note {anyone} will turn on them",
    "label {anyone} red mini",
    "condition {anyone} doomed",
    "condition {anyone} marked 2",
    "condition {anyone} cursed 30s",
    "kill {person} in 9h",
    "rise {person} in 9h",
    "add 2 hidden",
    "add survivor hidden",
    "roll 2d6 secret",
    "prepare ambush: 3 zombies; survivor hidden",
    "discard ambush",
)
SECRET_UNDER = {
    "d20": ("set {zombie} cha 3",),
    "island": ("set {person} immune yes", "set {zombie} ripe-dex 4", "set {zombie} load 0"),
}


def pick(random, lines):
    person, zombie = random.choice(PEOPLE), random.choice(ZOMBIES)
    return random.choice(lines).format(
        person=person, zombie=zombie, anyone=random.choice([person, zombie])
    )


def questions_in(game, line):
    """Each question that a line asks, with what was on show meanwhile; None if it is refused."""
    try:
        game.session.run(line)
    except Refusal:
        return None
    asked = []
    while game.question:
        if game.asked.id.topic != "go on":  # for the GM, after something that everyone saw
            asked.append((game.asked, game.session.players_view()))
        game.session.answer("")
    return asked


def public_log(game):
    return as_markdown("Log", game.session.history.log(), players=True)


def outbreak(game):
    """Whether an infection has shown itself, after which the two may rightly differ."""
    scene = game.session.scene()
    showing = any(scene.rules.report.symptoms(who) for who in scene.order if not who.hidden)
    return showing or "rises as a zombie" in public_log(game)


@pytest.mark.parametrize("rules", CAST)
@pytest.mark.parametrize("seed", range(25))
def test_secrets_change_nothing_that_players_see_or_are_asked(rules, seed):
    random = Random(seed)
    plain, secretive = games = [Game(*CAST[rules], rules=rules, seed=seed) for _ in range(2)]
    for step in range(60):
        secret = pick(random, SECRET + SECRET_UNDER[rules])
        assert not questions_in(secretive, secret), secret
        line = pick(random, OPEN + OPEN_UNDER[rules])
        # After a fight the GM can name only those corpses that are going to rise.
        if any(name.lower() in line.split() for name in {*plain.names} ^ {*secretive.names}):
            continue
        asked, also_asked = (questions_in(game, line) for game in games)
        if any(map(outbreak, games)):
            break
        where = f"step {step}: {secret}; {line}"
        assert asked == also_asked, where
        assert plain.session.players_view() == secretive.session.players_view(), where
        assert public_log(plain) == public_log(secretive), where
    assert plain.view != secretive.view


@pytest.mark.parametrize("rules", CAST)
def test_monsters_figures_do_not_show_before_they_matter(rules):
    weak, strong = (
        Game("add pc Ana init 10", "add 1", f"add zombie {figures}", rules=rules)
        for figures in ("hp 9 str 5 dex 3 init 1", "hp 90 str 19 dex 18 init 40")
    )
    assert weak.session.players_view() == strong.session.players_view()


@pytest.mark.parametrize("rules", CAST)
def test_a_corpse_that_will_rise_leaves_with_the_rest(rules):
    games = [
        Game("add pc Ana", "add survivor", secret, "start", "kill s1", rules=rules)
        for secret in ("infect s1", "note s1 clean")
    ]
    for line in ("end", "start", "next"):
        rising, still = (game.do(line).session.players_view() for game in games)
        assert rising == still
    assert ["S1" in game.names for game in games] == [True, False]


def test_a_bitten_pc_looks_the_same_infected_or_immune():
    infected, immune = (
        Game("add pc Ana", "rule dice manual", rules="island").play("bitten ana", *faces)
        for faces in ((90, 1), (91,))
    )
    infected.play("time 150m", 1, 1)
    immune.play("time 150m")
    assert (infected["Ana"]["infected"], immune["Ana"]["immune"]) == (True, True)
    assert infected.session.players_view() == immune.session.players_view()


def test_the_clock_does_not_show_where_a_skip_waits_for_a_secret_roll():
    game = Game("add pc Ana", "rule dice manual", rules="island").play("infect ana", 1)
    game.begin("time 5h", 1, 1)
    assert "secret Con check" in game.question
    assert game.session.players_view().time == "Day 1 20:00:00"


@pytest.mark.parametrize("line", ["brain s1", "damage s1 3", "remove s1"])
def test_a_corpse_that_was_kept_to_rise_is_never_named_to_the_players(line):
    game = Game("add pc Ana", "add survivor", "infect s1", "start", "kill s1", "end")
    before = game.session.players_view()
    assert game.do(line).session.players_view() == before


def test_a_hidden_hunter_does_not_steer_the_rest():
    cast = ("add pc Ana", "add pc Ben", "add 1 hidden", "add 1 init 50", "target ana by h1")
    assert Game(*cast, "start", "horde")["Z1"]["target"] == "Ana"
