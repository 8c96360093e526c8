"""Fights small enough to work out by hand, and ways to forecast them."""

from math import sqrt

import pytest

from tests.game import Game
from ztracker.forecast import staging
from ztracker.forecast.fights import simulate
from ztracker.forecast.runner import Forecast

FIGHTS = 2000
ANA = 1  # the id of whoever is added first
# Each hits on 11 or more, and any hit kills.
DUEL = (
    "add pc Ana hp 5 def 11 init 20",
    "add npc Bandit hp 5 def 11 init 10 side zombie",
    "give ana,bandit cannon 1d2+50 +0 ranged",
)
# Each would need a thousand hits.
ENDLESS_DUEL = (
    "add pc Ana hp 9999",
    "add npc Bandit hp 9999 side zombie",
    "give ana,bandit pin 1d2 +0 ranged",
)
# Accuracy 14 less 4 for the head: half of her shots kill.
MARKSWOMAN = (
    "rule head-kill 100",
    "add pc Ana str 10 con 10 dex 10 int 10 accuracy 14 init 20 with pistol 30",
)


def island(*lines):
    return Game(*MARKSWOMAN, *lines, rules="island")


def stage(game):
    return staging.stage(game.session.campaign, game.session.library.read())


def tally_of(game, fights=FIGHTS):
    return simulate(stage(game)[0], fights, "seed")


def about(chance, fights=FIGHTS):
    """The count to expect, give or take four standard errors."""
    return pytest.approx(chance * fights, abs=4 * sqrt(chance * (1 - chance) * fights))


def finished(game, fights, seed=0, **options):
    with Forecast(
        game.session.campaign, game.session.library.read(), fights, seed, **options
    ) as job:
        for batch in job.batches:
            job.wait_for(batch)
    return job
