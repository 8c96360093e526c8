"""Island campaigns to test with."""

from tests.game import Game

ANA = "add pc Ana str 10 con 10 dex 10 int 10 accuracy 10 weight 150 init 30"
MINUTE, HOUR, DAY = 60, 3600, 86400


def island(*lines, seed=1):
    return Game(*lines, rules="island", seed=seed)


def dictated(*lines):
    """Ana and whatever the lines set up. From then on the test gives every die."""
    return island(ANA, *lines, "rule dice manual")


def declining(*lines):
    """Ana's symptoms have just begun, and her first Con check is ten minutes off."""
    return dictated(*lines).play("infect ana", 20, 1).play("time 1m", 10)


def scores(who):
    return tuple(who["abilities"][name] for name in ("str", "con", "dex"))


def body(game, name):
    return next(who for who in game.session.scene().order if who.name == name)
