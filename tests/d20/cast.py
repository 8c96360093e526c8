"""A table at which the test gives every die, and two PCs who are asked for no figures."""

from tests.game import Game

FIGURES = "def 10 str 10 dex 10 con 10 level 1 bab 0 fort 0"


def game(*lines, seed=1):
    cast = [f"add pc Ana hp 200 {FIGURES}", f"add pc Ben hp 20 {FIGURES}"]
    return Game(*cast, *lines, "rule dice manual", seed=seed)


def pools(who):
    return who["hp"], who["head_hp"]


def defenses(who):
    return who["defense"], who["touch"], who["head_defense"]


def scores(who):
    return tuple(who["abilities"].values())


def page(game, line):
    return "\n".join(map(str, game.session.run(line).rows))


def public(game):
    """The log as the players have it."""
    return "\n".join(entry.public for entry in game.session.history.log())


def first_question(game, line, *answers):
    """What a command asks after these answers. It is then taken back."""
    question = game.begin(line, *answers).question
    game.session.cancel()
    return question
