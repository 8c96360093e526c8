"""Effects in fights that can be worked out by hand."""

from tests.forecast.fights import DUEL, FIGHTS, about, island, tally_of
from tests.game import Game
from ztracker.forecast.tally import Outcome


def won(game):
    return tally_of(game).outcomes[Outcome.WON]


def test_a_change_of_defense():
    # She goes first and hits half the time; he hits a quarter of the time.
    assert won(Game(*DUEL, "effect ana blessed def +5")) == about(0.5 / (1 - 0.5 * 0.75))


def test_damage_each_round():
    assert won(Game(*DUEL, "effect bandit burning damage 20")) == FIGHTS


def test_temporary_hit_points():
    # No hit gets through them, or is massive, in the time that she needs.
    assert won(Game(*DUEL, "set ana mas 999", "heal ana 9999 temp")) == FIGHTS


def test_a_change_of_accuracy():
    game = island("add zombie init 10", "effect ana steady accuracy +10")
    assert tally_of(game).ammunition == {1: FIGHTS}
