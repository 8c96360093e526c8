"""Speed, climbing, barriers and noise."""

import pytest

from tests.d20.cast import game
from ztracker.core.fight.places import barriers
from ztracker.core.model.command import PLAIN
from ztracker.rulesets.d20 import format_1, movement
from ztracker.session import script


def find(played, name):
    return next(who for who in played.session.campaign.combatants if who.name == name)


def link(played):
    return played.session.campaign.links[0]


def noises(played):
    return [(noise.source, noise.links) for noise in played.session.campaign.noises]


@pytest.mark.parametrize(
    ("lines", "name", "speed"),
    [
        ([], "Ana", (30, True, True)),
        (["add zombie"], "Z1", (15, False, False)),
        (["add fast zombie"], "Z1", (30, True, True)),
        (["add zombie", "rule method 3"], "Z1", (30, True, True)),
        (["wear ana tactical vest"], "Ana", (25, True, True)),
        (["wear ana chainmail shirt"], "Ana", (20, True, True)),
        (["wear ana plate mail", "wear ana leather jacket"], "Ana", (30, True, True)),
        (["set ana speed 20", "wear ana plate mail"], "Ana", (15, True, True)),
        (["condition ana prone"], "Ana", (5, False, False)),
        (["condition ana entangled"], "Ana", (15, False, False)),
        (["condition ana fatigued"], "Ana", (30, False, False)),
        (["condition ana stunned"], "Ana", (0, False, False)),
        (["set ana hp-now 0"], "Ana", (7, False, False)),
        (["tie ana"], "Ana", (0, False, False)),
        (["rule dice auto", "amputate ana left leg 30"], "Ana", (15, False, False)),
        (
            ["rule dice auto", "amputate ana left leg 30", "amputate ana right leg 30"],
            "Ana",
            (5, False, False),
        ),
    ],
)
def test_speed(lines, name, speed):
    played = game(*lines)
    assert movement.speed(played.session.scene(), find(played, name)) == speed


MEAN_ROUNDS = {
    ("window", 0): (2.3, 1.7, 1.1, 1.0),
    ("door", 0): (7.4, 4.9, 2.8, 1.8),
    ("door", 1): (31.0, 16.4, 7.1, 4.1),
    ("strong door", 0): (None, 98.1, 14.1, 6.3),
    ("strong door", 1): (None, None, None, 20.0),
    ("steel door", 0): (None, None, None, None),
}


@pytest.mark.parametrize(("barrier", "barricades"), MEAN_ROUNDS)
def test_mean_rounds_to_break(barrier, barricades):
    played = game(
        f"link shop street {barrier}", "add 6 at street", *["barricade shop street"] * barricades
    )
    scene, zombies = played.session.scene(), [find(played, f"Z{n}") for n in range(1, 7)]
    means = [
        barriers.mean_rounds(scene, barriers.siege_by(scene, zombies[:count], "shop"))
        for count in (1, 2, 4, 6)
    ]
    assert tuple(mean and round(mean, 1) for mean in means) == MEAN_ROUNDS[barrier, barricades]


def test_a_natural_20_bursts_nothing_that_the_total_does_not():
    played = game("link shop street strong door").play("break shop street by ana n20")
    assert link(played).state == "shut"
    assert link(played.play("break shop street by ana n20 mod 3")).state == "broken"


def test_climbing_is_dc_15_and_a_zombie_is_at_minus_5():
    played = game("link shop roof climb", "add zombie")
    assert movement.climb_chance(find(played, "Z1"), None) == pytest.approx(1 / 20)
    assert movement.climb_chance(find(played, "Z1"), 16) == 0
    assert find(played.play("move ana to roof 14"), "Ana").place == "shop"
    assert find(played.play("move ana to roof 15"), "Ana").place == "roof"


def test_a_barrier_has_defense_5_and_takes_damage_less_hardness():
    played = game("link shop street door", "give ana pistol")
    assert link(played.play("attack door 4 7 by ana")).hp == 10
    assert link(played.play("attack door 5 7 by ana")).hp == 8
    assert link(played.play("attack door n20 7 by ana")).hp == 6  # with nothing to confirm
    assert find(played, "Ana").loaded == {"pistol": 12}
    assert noises(played) == [("shop", 3)]
    assert "Leave out 'crit'" in played.refused("attack door 20 9 crit by ana")


def test_an_explosive_at_a_barrier_takes_only_its_damage():
    played = game("link shop street door", "give ana grenade")
    assert link(played.play("attack door 15 by ana with grenade")).state == "broken"
    assert noises(played) == [("shop", 6)]


@pytest.mark.parametrize(
    ("weapon", "heard"),
    [
        ("pistol", [("shop", 3)]),
        ("grenade", [("street", 6)]),
        *[(name, []) for name in ("compound bow", "crossbow", "javelin", "Molotov cocktail")],
        *[(name, []) for name in ("smoke grenade", "taser", "whip")],
    ],
)
def test_what_is_heard_and_from_where(weapon, heard):
    played = game("link shop street", "add zombie at street", f"give ana {weapon}")
    links = movement.loudness(
        played.session.scene(), find(played, "Ana"), find(played, "Z1"), PLAIN
    )
    played.do(f"attack z1 by ana with {weapon}")
    assert noises(played) == heard
    assert links == (3 if weapon == "pistol" else 0)  # the grenade is used only when it is named


def test_a_blast_is_heard_6_links_away_and_autofire_3():
    played = game("link shop street", "add zombie at street", "give ana uzi")
    assert noises(played.do("attack z1 autofire 15 3 by ana")) == [("shop", 3)]
    assert noises(played.do("blast z1 3")) == [("shop", 3), ("street", 6)]


def fight(*lines):
    return game("bench ben", "link shop street", "set ana init 1", *lines, "start")


def test_a_slow_zombie_spends_a_turn_crossing_and_a_fast_one_charges():
    slow = fight("add zombie at street init 9").play("horde")
    assert find(slow, "Z1").place == "shop"
    fast = fight("add fast zombie at street init 9").play("horde", "n7", 4)  # 7 + 1 + 2 hits 10
    assert fast["Ana"]["hp"] == 196


def test_a_method_3_charge_across_a_link_is_a_grapple_attempt():
    played = fight("rule method 3", "add zombie at street init 9").play("horde", "n7", 20, 1)
    assert find(played, "Z1").hold.victim == find(played, "Ana").id


def test_leaving_a_method_3_zombie_provokes_its_claw():
    played = fight("rule method 3", "add zombie init 9").do("attack ana 2 by z1", "next")
    played.play("move ana to street", "yes", "n15", "n3")
    assert (played["Ana"]["hp"], find(played, "Ana").place) == (195, "street")


def test_the_stock_people_have_factions():
    played = game("add raider", "add police officer", "add soldier")
    factions = [who.faction for who in played.session.campaign.combatants[2:]]
    assert factions == ["raiders", "police", "soldiers"]


@pytest.mark.parametrize(("was", "becomes"), [("bystanders", "raiders"), ("zombies", "zombies")])
def test_a_raider_from_format_1_joins_the_raiders(was, becomes):
    assert format_1.upgrade({"kind": "raider", "faction": was})["faction"] == becomes


def test_the_siege_demo_shows_it_all_within_five_presses(tmp_path):
    played = game()
    played.session = script.demo("siege", tmp_path / "siege.json")
    played.do(*["go"] * 5)
    for news in ("shoots Cho", "In sight in lot", "shoots Z", "The door gives way"):
        assert news in played.log
    assert played["Cho"]["state"] == "up"
    assert find(played, "Vic").bond
    assert find(played, "Z6").place == "shop"
