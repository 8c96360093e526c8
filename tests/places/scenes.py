"""A party to set scenes around, and what a test wants to know of them."""

from tests.game import Game

# Hard to kill, and asked for no figures.
FIGURES = {
    "d20": "hp 900 def 10 touch 10 str 10 dex 10 con 90 level 1 bab 0 fort 30",
    "island": "str 10 dex 10 con 30 int 10 accuracy 10 weight 150 load 0",
}
# With no figure rolled. It moves 15 ft under the island rules, and so 30 ft in a turn.
SLOW = {"d20": "zombie", "island": "ripe man str 10 dex 10"}
PASS, FAIL = {"d20": "n20", "island": 3}, {"d20": "n1", "island": 18}


def pc(rules, name, init):
    return f"add pc {name} init {init} {FIGURES[rules]}"


def zombies(rules, count, more=""):
    return f"add {count} {SLOW[rules]} init 10 {more}"


def scene(rules, *lines, **options):
    """Ana, who acts first, and whatever the lines set up."""
    return Game(pc(rules, "Ana", 20), *lines, rules=rules, **options)


def where(game, *names):
    return [game[name]["place"] for name in names]


def link(game, one="shop", other="street"):
    return next(each for each in game.view["links"] if set(each["between"]) == {one, other})


def loaded(game, name):
    """The rounds in their first weapon."""
    return game[name]["weapons"][0]["loaded"]


def newest(game, line, *answers):
    """What a command adds to the log. With no answers given, Enter is pressed at any question."""
    before = len(game.log)
    if answers:
        game.play(line, *answers)
    else:
        game.do(line)
    return game.log[before:]
