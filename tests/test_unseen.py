"""Two games of the same random commands, in one of which there is more behind a steel door.

Until that is seen or heard, the players must be unable to tell the games apart.
ZTRACKER_STEPS=100000 runs the long form.
"""

from random import Random

import pytest

from tests.commands.phrases import fill
from tests.game import Game
from tests.test_secrets_machine import GAMES, IN_SECRET, OPEN, STEPS_A_GAME, accepted, names

PARTY = ("add pc Ana hp 30 str 12 con 12 with club", "add pc Ben", "link shop street door")
# Too far for even an explosion to carry, so that nothing there is drawn or heard.
WAY = ["street", *"abcdefg", "vault"]
BEYOND = ["link street a steel door", *(f"link {WAY[n]} {WAY[n + 1]}" for n in range(1, 8))]
LURKING = (
    "add 3 at vault",
    "add 2d4 survivors at vault",
    "add 2 raiders at vault",
    "add npc Spy at vault",
    "link vault crypt strong door",
    "add 2 at crypt",
)
# `next` and `horde` stop for the unseen too, where `go` plays them. A party member sees.
STOP_FOR_THE_UNSEEN = ("next", "horde", "start", "delay", "ready", "act", "bench", "remove", "hide")
IN_THE_OPEN = [
    each for each in OPEN if not each.startswith((*STOP_FOR_THE_UNSEEN, "unlink", "auto"))
]
IN_THE_OPEN += ["go"] * 20 + ["add 2 at street", "add raider", "add 2 survivors"] * 3
OUT_OF_SIGHT = [each for each in IN_SECRET if "SIDE" not in each and "hidden" not in each]
OUT_OF_SIGHT += ["add 2 at vault", "add raider at crypt", "move WHO to crypt", "open vault crypt"]


@pytest.mark.parametrize("rules", ["d20", "island"])
@pytest.mark.parametrize("seed", range(GAMES))
def test_the_players_cannot_tell_what_is_where_they_have_not_looked(rules, seed):
    random = Random(seed)
    plain = Game(*PARTY, *BEYOND, "add 3", rules=rules, seed=seed)
    crowded = Game(*PARTY, *BEYOND, *LURKING, "add 3", rules=rules, seed=seed)
    played = []
    for _ in range(STEPS_A_GAME):
        if random.random() < 0.2:
            far_away = names(crowded, lambda who: who.place in ("vault", "crypt"))
            played.append(fill(random.choice(OUT_OF_SIGHT), far_away, random.random()))
            accepted(crowded, played[-1])
        else:
            seen = names(plain, lambda who: not who.unknown)
            played.append(fill(random.choice(IN_THE_OPEN), seen, random.random()))
            if accepted(plain, played[-1]):
                assert accepted(crowded, played[-1]), "; ".join(played)
        if not any(who.is_pc and who.state == "up" for who in plain.session.campaign.combatants):
            break  # then `go` ends with the round, on whoever comes first
        lurkers = [who for who in crowded.session.campaign.combatants if "vault" in who.serial]
        if any(who.place in ("a", "street") for who in lurkers):
            break  # some have run all the way here
        views = [game.session.players_view() for game in (crowded, plain)]
        assert views[0].as_text() == views[1].as_text(), "; ".join(played)
        assert views[0] == views[1], "; ".join(played)


@pytest.mark.parametrize("rules", ["d20", "island"])
def test_the_unseen_leave_no_gap_in_the_numbers_and_keep_them_if_seen_in_order(rules):
    game = Game(*PARTY, "add 2 at street", rules=rules)
    game.do("open door")
    assert {"Z1", "Z2"} <= set(game.names) and "now called" not in game.log
    game = Game(*PARTY, "add 2 at street", "add 1", rules=rules)
    assert [who["place"] for who in (game["Z1"], game["Z2"], game["Z3"])] == [
        "shop",
        "street",
        "street",
    ]
