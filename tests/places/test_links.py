"""Setting a scene, and who can reach, see and get to whom in it."""

from itertools import pairwise

import pytest

from tests.places.scenes import FAIL, PASS, link, loaded, newest, pc, scene, where, zombies


def test_a_campaign_with_no_places_has_none(rules):
    game = scene(rules, "add 2", "go", "go")
    assert game.view["links"] == []
    assert (game["Ana"]["place"], game["Ana"]["bond"]) == (None, None)
    for line in ("move ana to roof", "add 2 at roof", "noise roof", "open door"):
        assert "no places yet" in game.refused(line)


def test_one_line_makes_two_places_and_the_first_takes_everyone(rules):
    game = scene(rules, zombies(rules, 1), "link street shop door")
    assert where(game, "Ana", "Z1") == ["street", "street"]
    wanted = {"between": ["street", "shop"], "barrier": "door", "hp": 10, "state": "shut"}
    assert wanted.items() <= link(game).items()


@pytest.mark.parametrize(
    ("words", "way", "feet"),
    [("", "plain", 30), ("climb", "climb", 30), ("sight", "sight", 30), ("90", "plain", 90)],
)
def test_kinds_of_link(rules, words, way, feet):
    made = link(scene(rules, f"link shop street {words}"))
    assert (made["way"], made["feet"], made["barrier"], made["hp"]) == (way, feet, None, None)


def test_newcomers_join_the_party_unless_told(rules):
    game = scene(rules, "link street shop", "move party to shop", zombies(rules, 1))
    assert where(game.do("add 6 at street"), "Z1", "Z2", "Z7") == ["shop", "street", "street"]


def test_unlinking_leaves_no_way(rules):
    game = scene(rules, "link street lot 90", "unlink street lot")
    assert game.view["links"] == []
    assert "no way from street to lot" in game.refused("move ana to lot")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("link shop", "linked to"),
        ("link shop door", "linked to"),
        ("link shop shop", "itself"),
        ("link shop yard portal", "portal"),
        ("link shop yard 0", "feet"),
        ("unlink shop lot", "Nothing links"),
        ("unlink shop moon", "moon"),
        ("unlink shop", "Ana is in shop"),
        ("add 2 at moon", "moon"),
        ("move ana to moon", "moon"),
        ("move ana to shop", "already"),
        ("move ana to lot", "no way"),
        ("move z1 to shop", "cannot open"),
        ("move ana to street climb", "nothing to climb"),
        ("noise moon", "moon"),
        ("open street lot", "no barrier"),
        ("shut door", "already"),
        ("barricade window", "window"),
    ],
)
def test_a_refusal_gives_the_reason(rules, line, reason):
    game = scene(rules, "link shop street door", "link street lot sight")
    assert reason in game.do(zombies(rules, 1, "at street")).refused(line)


@pytest.mark.parametrize(
    "line",
    ["attack z1 by ana", "grapple ana by z1", "hold ana by z1", "attack ana by z1"],
)
def test_melee_and_holds_need_the_same_place(rules, line):
    game = scene(rules, "link shop street", zombies(rules, 1, "at street"))
    assert "out of reach" in game.refused(line)


def test_first_aid_needs_the_same_place():
    game = scene("d20", "link shop street", pc("d20", "Ben", 5) + " at street", "damage ben 3")
    assert "out of reach" in game.refused("aid ben 20 by ana")


@pytest.mark.parametrize("words", ["", "climb", "sight", "door open", "window", "fence", "bars"])
def test_a_shot_reaches_one_link(rules, words):
    game = scene(rules, f"link shop street {words}", zombies(rules, 1, "at street"))
    full = loaded(game.do("give ana pistol"), "Ana")
    assert loaded(game.do("attack z1 with pistol"), "Ana") == full - 1


@pytest.mark.parametrize("barrier", ["door", "strong door", "steel door"])
def test_a_shut_door_stops_a_shot_unless_forced(rules, barrier):
    game = scene(rules, f"link shop street {barrier}", zombies(rules, 1, "at street"))
    full = loaded(game.do("give ana pistol"), "Ana")
    assert f"shut {barrier}" in game.refused("attack z1 with pistol")
    assert loaded(game.do("force attack z1 with pistol"), "Ana") == full - 1


def test_a_shot_does_not_reach_two_links(rules):
    game = scene(rules, "link shop street", "link street lot", zombies(rules, 1, "at lot"))
    assert "one link" in game.do("give ana pistol").refused("attack z1 with pistol")


# The GM's moves


def test_the_gm_moves_anyone_at_once_and_doors_shut_behind_them(rules):
    game = scene(rules, "link street shop door", "link shop roof climb 500", "rule dice manual")
    assert game.play("move ana to roof")["Ana"]["place"] == "roof"
    assert link(game)["state"] == "shut"


def test_a_barricade_stops_the_living(rules):
    game = scene(rules, "link shop street door", "barricade door")
    assert "barricaded" in game.refused("move ana to street")


def test_the_held_and_the_tied_do_not_move(rules):
    game = scene(rules, "link shop street", zombies(rules, 1), "hold ana by z1")
    assert "held" in game.refused("move ana to street")
    assert "tied" in game.do("release z1", "tie ana").refused("move ana to street")


@pytest.mark.parametrize("line", ["move z1 to street", "force move ana to street"])
def test_no_hold_spans_two_places(rules, line):
    game = scene(rules, "link shop street", zombies(rules, 1), "hold ana by z1", line)
    assert game["Z1"]["holding"] is None


def in_melee(rules, *lines):
    """Z1 has gone for Ana and missed, while Z2 has done nothing."""
    game = scene(rules, "link shop street", zombies(rules, 2), *lines, "start", *["next"] * 3)
    return game.do(f"attack ana {FAIL[rules]} by z1", "rule dice manual")


def test_leaving_provokes_only_those_in_melee(rules):
    game = in_melee(rules).begin("move ana to street")
    assert "Z1's " in game.question
    game.answer(FAIL[rules])
    assert not game.question
    assert game["Ana"]["place"] == "street"


def test_withdrawing_provokes_nobody(rules):
    assert in_melee(rules).play("move party to street withdraw")["Ana"]["place"] == "street"


def test_under_method_3_the_attack_is_a_claw():
    game = in_melee("d20", "rule method 3")
    assert "claw" in newest(game, "move ana to street", "yes", "n1")


@pytest.mark.parametrize(
    ("rules", "words", "roll", "place"),
    [
        ("d20", "", 15, "roof"),
        ("d20", "", 14, "shop"),
        ("d20", "dc 20", 20, "roof"),
        ("d20", "dc 20", 19, "shop"),
        ("island", "", 10, "roof"),
        ("island", "", 11, "shop"),
    ],
)
def test_the_climb_check(rules, words, roll, place):
    game = scene(rules, f"link shop roof climb {words}", f"move ana to roof {roll}")
    assert game["Ana"]["place"] == place


# The tracker's moves


def turns_to_arrive(game, name, place):
    game.do("start")
    return next(turn for turn in range(1, 20) if game.do("go")[name]["place"] == place)


def test_a_slow_zombie_crosses_in_one_turn_and_attacks_on_the_next(rules):
    game = scene(rules, "link shop street", zombies(rules, 1, "at street"), "start")
    assert game.do("rule dice manual").play("go")["Z1"]["place"] == "shop"
    assert "Ana" not in game.log.split("Round 2")[1]
    assert "Ana" in newest(game, "go")


def test_a_fast_zombie_charges():
    game = scene("d20", "link shop street", "add fast zombie init 10 at street", "start")
    assert "charges" in newest(game, "go")
    assert game["Z1"]["place"] == "shop"


@pytest.mark.parametrize(
    ("rules", "kind", "turns"),
    [
        ("d20", "zombie", 8),  # twice half of 30 ft
        ("d20", "fast zombie speed 30", 2),  # four times
        ("island", "fresh man", 6),
        ("island", "ripe man", 8),
        ("island", "archaic man", 12),
    ],
)
def test_speeds_over_240_feet(rules, kind, turns):
    game = scene(rules, "link shop street 240", f"add {kind} init 10 at street")
    assert turns_to_arrive(game, "Z1", "shop") == turns


def test_a_crawler_moves_5_feet():
    game = scene("island", "link shop street", "add legless fresh man init 10 at street")
    assert turns_to_arrive(game, "Z1", "shop") == 3


def test_the_living_run_at_four_times_30_feet(rules):
    game = scene(rules, "link shop street 250", "add npc Lee init 5 at street", "friendly lee")
    assert turns_to_arrive(game, "Lee", "shop") == 3


def test_two_try_a_climb_each_round(rules):
    game = scene(rules, "link roof street climb", zombies(rules, 5, "at street"), "start")
    game.do("rule dice manual").play("go", PASS[rules], FAIL[rules])
    assert where(game, "Z1", "Z2", "Z3") == ["roof", "street", "street"]
    game.do("kill z1").play("go", PASS[rules], PASS[rules])
    assert where(game, "Z2", "Z3", "Z4") == ["roof", "roof", "street"]


@pytest.mark.parametrize(("roll", "place"), [(6, "roof"), (7, "street")])
def test_an_island_zombie_climbs_at_4_under_its_dex(roll, place):
    game = scene("island", "link roof street climb", zombies("island", 1, "at street"), "start")
    game.do("set z1 dex 10", "rule dice manual").play("go", roll)
    assert game["Z1"]["place"] == place


def test_nothing_crosses_a_line_of_sight(rules):
    game = scene(rules, "link roof lot sight", zombies(rules, 3, "at lot"), "start")
    game.do("rule dice manual").play("go").play("go")
    assert where(game, "Z1", "Z2", "Z3") == ["lot"] * 3


def test_the_tracker_takes_the_shortest_way(rules):
    game = scene(rules, "link shop street 300", "link shop yard", "link yard street")
    game.do(zombies(rules, 1, "at street"), "start", "go")
    assert game["Z1"]["place"] == "yard"


def test_a_zombie_notices_one_link_away_through_a_door_and_no_further(rules):
    game = scene(rules, "link shop street steel door", "link street lot")
    game.do(zombies(rules, 1, "at street"), zombies(rules, 1, "at lot"), "start", "go")
    assert (game["Z1"]["target"], game["Z2"]["target"]) == ("Ana", None)
    assert where(game, "Z1", "Z2") == ["street", "lot"]


def test_a_zombie_prefers_those_whom_it_can_get_at(rules):
    game = scene(rules, "link shop street steel door", "link street lot")
    game.do(zombies(rules, 2, "at street"), "start", "go", pc(rules, "Ben", 1) + " at lot", "go")
    assert (game["Z1"]["target"], game["Z2"]["target"]) == ("Ben", "Ben")


def test_a_zombie_keeps_after_its_prey(rules):
    game = scene(rules, "link shop street", "link shop yard", "link yard lot", "link lot park")
    game.do(zombies(rules, 1, "at street"), "start", "go", "move ana to park withdraw")
    assert game.do("go", "go")["Z1"]["place"] == "lot"


# Noise


def street_of_seven(rules):
    """Ana is out of reach on the roof. Z1 stands 2 links from her, Z2 3, and so on to Z6."""
    names = ["roof", "one", "two", "three", "four", "five", "six", "seven"]
    game = scene(rules, "link roof one sight")
    game.do(*(f"link {near} {far}" for near, far in pairwise(names[1:])))
    game.do("link roof ledge sight", "link ledge one")
    return game.do(*(zombies(rules, 1, f"at {name}") for name in names[2:]))


def test_with_no_prey_and_no_noise_a_zombie_stands(rules):
    assert where(street_of_seven(rules).do("time 1h"), "Z1", "Z6") == ["two", "seven"]


@pytest.mark.parametrize(("words", "come"), [("", 2), ("1", 0), ("5", 4)])
def test_a_noise_carries_3_links_unless_told(rules, words, come):
    game = street_of_seven(rules).do(f"noise ledge {words}", "time 1h")
    assert [who["place"] for who in game.view["combatants"]].count("ledge") == come


def test_a_zombie_walks_to_the_latest_noise(rules):
    game = street_of_seven(rules).do("noise ledge", "noise five", "time 1h")
    assert where(game, "Z1", "Z2") == ["five", "five"]


def test_prey_comes_before_a_noise(rules):
    game = scene(rules, "link shop street", "link street lot", zombies(rules, 1, "at street"))
    assert game.do("noise lot", "start", "go")["Z1"]["place"] == "shop"


@pytest.mark.parametrize(
    ("rules", "weapon", "come"),
    [
        ("d20", "pistol", 3),
        ("island", "pistol", 3),
        ("d20", "compound bow", 0),
        ("d20", "machete", 0),
        ("island", "club", 0),
        ("d20", "fragmentation grenade", 6),
    ],
)
def test_how_far_a_weapon_is_heard(rules, weapon, come):
    names = ["shop", "one", "two", "three", "four", "five", "six", "seven"]
    pairs = pairwise(names)
    game = scene(rules, *(f"link {near} {far}" for near, far in pairs), zombies(rules, 1))
    game.do(*(zombies(rules, 1, f"at {name}") for name in names[1:]), f"give ana {weapon}")
    game.do(f"attack z1 with {weapon}", "bench ana", "remove z1", "time 1h")
    drawn = [who for who in game.view["combatants"] if who["undead"] and who["place"] == "shop"]
    assert len(drawn) == come
