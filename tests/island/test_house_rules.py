"""A GM's own tables, weapons and armor, in play, in the odds and in the forecast."""

import pytest

from tests.forecast.fights import about, tally_of
from tests.game import Game
from tests.island.island import ANA, HOUR, body, dictated, island
from tests.island.test_odds import chances, planned
from ztracker import plugins
from ztracker.core.model.errors import Refusal
from ztracker.rulesets.island import hits, odds, rabies
from ztracker.storage.library import own_file

LOCATIONS = ("rule location rolled", "rule location 1 head, 2-3 torso, 4 left leg")
UZI = "give ana uzi damage 4 ranged magazine 9 burst 3"
GRENADE = "rule weapon grenade damage 20 radius 10 magazine 1 ranged"


@pytest.mark.parametrize(
    ("face", "place"),
    [(1, "head"), (6, "head"), (7, "torso"), (44, "torso"), (45, "left arm"), (100, "right leg")],
)
def test_our_locations_go_by_the_shares(face, place):
    game = dictated("add 1", "rule location rolled", "rule head-kill 1+ 0")
    game.play("attack z1 5 2 by ana", face, *([50] if place == "head" else []))
    assert body(game, "Z1").wounds == {place: 2}


def test_a_location_table_waits_for_its_setting_and_yields_to_a_named_place():
    game = dictated("add legless man", LOCATIONS[1]).play("attack z1 5 2 by ana")
    assert "It is used after 'rule location rolled'" in game.log
    game.do(LOCATIONS[0]).play("attack z1 5 1 left arm by ana").play("attack z1 5 3 by ana", 4)
    assert body(game, "Z1").wounds == {"torso": 5, "left arm": 1}


@pytest.mark.parametrize(
    ("damage", "face", "state"), [(4, 10, "dead"), (4, 11, "up"), (5, 90, "dead")]
)
def test_a_head_wound_kills_by_its_damage(damage, face, state):
    game = dictated("add 1", "rule head-kill 1-4 10%, 5+ 90%")
    assert body(game.play(f"attack z1 1 {damage} head by ana", face), "Z1").state == state


def test_the_setting_takes_the_place_of_the_table():
    game = dictated("add 1", "rule head-kill 1+ 0", "rule head-kill 35")
    assert body(game.play("attack z1 1 1 head by ana", "", 35), "Z1").state == "dead"


def test_armor_takes_its_points_off_by_place_and_can_stop_a_bite():
    game = dictated("add 1", "rule armor riot gear torso 5 arms 2", "wear ana riot gear")
    game.play("attack ana 1 5 by z1")
    assert not body(game, "Ana").wounds and not body(game, "Ana").bitten
    game.play("attack ana 1 5 left arm by z1", 100).play("attack ana 1 5 left leg by z1")
    assert body(game, "Ana").wounds == {"left arm": 3, "left leg": 5}


@pytest.mark.parametrize(("face", "taken"), [(11, 0), (10, 4), (8, 4), (7, 8), (4, 12)])
def test_a_burst_hits_by_the_margin(face, taken):
    game = dictated("add 1", UZI).play(f"attack z1 {face} burst by ana")
    assert body(game, "Z1").wounds.get("torso", 0) == taken
    assert body(game, "Ana").loaded == {"uzi": 6}
    assert "fires no bursts" in game.refused("attack z1 burst by ana with pistol")


def test_an_explosion_falls_off_with_distance():
    game = dictated("add 5", GRENADE, "give ana grenade", "set z2 torso-armor 5")
    game.play("attack z1,z2 10 by ana")
    game.do("blast z3 grenade feet 10", "blast z4 grenade feet 11", "blast z5 grenade feet 21")
    taken = [body(game, f"Z{n}").wounds.get("torso", 0) for n in range(1, 6)]
    assert taken == [20, 15, 20, 10, 0]


def test_first_aid_is_by_the_gms_check_and_table():
    game = dictated("add pc Ben man dex 14", "damage ana 9 left leg", "damage ana 1", "bleed ana 2")
    game.do(
        "rule aid-check dex", "rule aid-mod -2", "rule first-aid 0-4 1, 5+ 6 stops-bleeding yes"
    )
    for face, wound, bleeding in [(13, 9, 2), (8, 8, 2), (7, 2, 0)]:
        ana = body(game.play(f"aid ana {face} by ben"), "Ana")
        assert (ana.wounds["left leg"], ana.bleeding) == (wound, bleeding)


@pytest.mark.parametrize(("setting", "waits"), [("hourly", [1, 1, 1]), ("lengthening", [1, 2, 3])])
def test_the_wait_between_con_checks(setting, waits):
    game = dictated(f"rule con-checks {setting}").play("infect ana", 1)
    for hours in waits:
        due = body(game, "Ana").timers[rabies.NEXT_STEP]
        assert due - game.session.campaign.clock == hours * HOUR
        game.play(f"time {hours}h", 1)


@pytest.mark.parametrize(
    ("target", "weapon", "words"),
    [
        ("infected hp 5 head-hp 4", "1d6", ""),
        ("infected hp 4 head-hp 9 torso-armor 1 head-armor 2", "1d6", ""),
        ("legless infected hp 3", "1d4", ""),
        ("zombie head-hp 5 head-armor 1", "1d6", "called"),
        ("infected hp 4 head-hp 3", "1d2 burst 2", "burst"),
        ("zombie head-hp 3", "damage 1 burst 3", "burst called"),
        ("infected hp 4", "1d8 radius 5", ""),
    ],
)
def test_the_odds_are_those_of_every_way_the_dice_can_fall(target, weapon, words):
    game = island(ANA, *LOCATIONS, f"add {target}", f"give ana gun {weapon}", "set ana accuracy 7")
    game.do(
        "rule head-kill 1 0, 2-3 35, 4+ 80", "rule burst 0 1, 1 2, 2+ 9", "rule blast 1 50, 2+ 0"
    )
    if "burst 2" in weapon:  # a d% for each of several hits has too many ways to go through
        game.do("rule head-kill 1 0, 2+ 100", "set ana accuracy 2")
    rolls = ["Accuracy check", "damage", hits.LOCATION.name, hits.HEAD_KILL.name]
    if "burst 3" in weapon:
        rolls.pop()
    line = f"attack z1 by ana {words}"
    truth = chances(game, line, rolls, lambda cast: cast["Z1"].state)["dead"]
    assert 0 < truth < 1
    assert odds.attack(*planned(game, line))["kill"] == pytest.approx(truth, abs=1e-9)


def test_the_forecast_follows_the_tables():
    # Each hits on 1 in 5, too seldom to aim. Half of the hits are to the head, and only those tell.
    game = island(
        "add pc Ana woman accuracy 4 init 20 hp 9999 head-hp 9999",
        "add npc Bandit man accuracy 4 init 10 side raiders hp 9999 head-hp 9999",
        "give ana,bandit sling damage 5 ranged",
        "rule location rolled",
        "rule location 1 head, 2 torso",
        "rule head-kill 1-2 0, 3-4 50, 5+ 100",
        "set ana head-armor 1",
    )
    hers, his = 0.2 * 0.5, 0.2 * 0.5 * 0.5
    assert tally_of(game).won == about(hers / (1 - (1 - hers) * (1 - his)))


def test_a_library_whose_armor_names_other_figures_still_opens():
    path = own_file(plugins.rule_set("island"))
    path.parent.mkdir(parents=True)
    path.write_text('{"armor": [{"name": "waders", "figures": {"dex": 8}}]}', encoding="utf-8")
    game = Game("add pc Ana woman", rules="island")
    with pytest.raises(Refusal, match="the waders has dex"):
        game.do("wear ana waders")
