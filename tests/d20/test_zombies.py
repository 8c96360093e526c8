"""The template, the stock zombies, their skills and rot."""

import pytest

from tests.d20.cast import defenses, first_question, game, page, pools, scores


def test_the_json_view_of_a_holder():
    g = game("rule method 3", "add zombie init 12", "hold ana by z1")
    expected = {
        "name": "Z1", "side": "zombie", "state": "up", "undead": True, "size": "medium",
        "initiative": 12, "initiative_bonus": -2, "bab": 0, "grapple": 1,
        "hp": 20, "max_hp": 20, "head_hp": 4, "max_head_hp": 4,
        "defense": 10, "touch": 10, "head_defense": 15,
        "abilities": {"str": 12, "dex": 6, "con": None, "int": 11, "wis": 8, "cha": 8},
        "saves": {"fort": None, "ref": -2, "will": -1},
        "conditions": ["prone"], "holding": "Ana", "break_on": None,
        "infected": False, "immune": False,
    }  # fmt: skip
    assert {key: g["Z1"][key] for key in expected} == expected


def test_default_settings():
    expected = {"method": 1, "speed": "slow", "head": "split", "sudden-death": "on", "rot": "on"}
    expected |= {"stray-shots": "on", "amputation-dc": 20}
    assert expected.items() <= game().view["settings"].items()


@pytest.mark.parametrize(
    ("kind", "strength", "attack", "grapple", "hp", "defense"),
    [
        ("zombie", 12, "+1", 1, (20, 4), (10, 10, 15)),
        ("child zombie", 9, "+0", -5, (10, 2), (11, 11, 16)),
        ("fast zombie", 12, "+1", 1, (11, None), (11, 11, 19)),
    ],
)
def test_stock_zombies(kind, strength, attack, grapple, hp, defense):
    g = game(f"add {kind}")
    z = g["Z1"]
    assert (*scores(z)[:2], z["initiative_bonus"], z["grapple"]) == (strength, 6, -2, grapple)
    assert (pools(z), defenses(z)) == (hp, defense)
    assert f"({attack})" in first_question(g, "attack ana by z1")


def test_a_survivor_is_ordinary():
    who = game("add survivor")["S1"]
    assert (who["hp"], who["defense"], scores(who), who["side"]) == (6, 10, (10,) * 6, "other")


def test_a_risen_pc_is_their_own_zombie():
    g = game(
        "add pc Cho hp 30 str 14 dex 18 con 12 int 10 wis 2 cha 1 bab 3 class 2 helmet 2 dr 1",
        "set cho combat-reflexes yes climb 9",
        "wear cho tactical vest",
        "give cho pistol",
        "amputate cho left arm 25",
        "rise cho",
    )
    cho = g["Cho"]
    assert scores(cho) == (16, 14, None, 11, 1, 1)
    assert (cho["side"], cho["undead"], cho["bab"], cho["weapons"]) == ("zombie", True, 3, [])
    assert (pools(cho), defenses(cho)) == ((25, 5), (14, 12, 19))
    assert (cho["initiative_bonus"], cho["lost_limbs"]) == (0, ["left arm"])
    assert "(-3)" in first_question(g, "check cho climb")
    assert g.play("attack cho 14 5 by ana")["Cho"]["hp"] == 20


def test_it_rises_from_its_undamaged_scores():
    g = game("infect ana").play("time 30m", 10, 2)
    g.play("time 30m", 10, 4, 2)
    assert scores(g["Ana"])[:3] == (8, 8, 8)
    g.do("rise ana")
    assert (scores(g["Ana"])[:2], pools(g["Ana"])) == ((12, 6), (167, 33))


@pytest.mark.parametrize(
    ("armor", "bonus"),
    [("leather jacket", 1), ("undercover vest", 1), ("concealable vest", 2), ("plate mail", 3)],
)
def test_armor_gives_its_nonproficient_bonus(armor, bonus):
    g = game("add zombie", f"wear z1 {armor}")
    assert defenses(g["Z1"]) == (10 + bonus, 10, 15)


@pytest.mark.parametrize(
    ("skill", "bonus"),
    [
        *[("bluff", -1 - 4), ("climb", 1 - 6), ("escape artist", -2 - 4), ("search", 0 - 4)],
        *[("move silently", -2 - 6), ("listen", 0), ("spot", 0)],
        *[("dex", -2 - 5), ("int", 0 - 5), ("cha", -1 - 5), ("str", 1), ("wis", -1)],
    ],
)
def test_checks(skill, bonus):
    assert f"({bonus:+})" in first_question(game("add zombie"), f"check z1 {skill}")


def test_it_hears_as_well_as_it_did_in_life():
    assert "(+3)" in first_question(game("set ana wis 16", "rise ana"), "check ana listen")


def test_what_it_cannot_do_or_suffer():
    g = game("add zombie")
    assert "only skills" in g.refused("check z1 hide")
    assert "no Fortitude" in g.refused("check z1 fort")
    assert "undead" in g.refused("infect z1")
    assert "Scent (humans only). Immune to poison and disease" in page(g, "sheet z1")


def test_speed_and_head_settings_touch_only_new_zombies():
    g = game("add zombie", "rule speed fast", "rule head called", "add zombie")
    assert "15 ft, and cannot run" in page(g, "sheet z1")
    assert "30 ft, and can run" in page(g, "sheet z2")
    assert (pools(g["Z1"]), pools(g["Z2"])) == ((20, 4), (11, None))
    assert "30 ft, and can run" in page(g.do("rule method 3"), "sheet z1")


def test_rot_takes_two_points_each_full_two_months():
    g = game("add zombie", "time 59d")
    assert scores(g["Z1"]) == (12, 6, None, 11, 8, 8)
    assert "Day 181" in page(g, "sheet z1")
    assert scores(g.do("time 1d")["Z1"]) == (10, 4, None, 9, 6, 6)
    assert (g["Z1"]["grapple"], g["Z1"]["initiative_bonus"]) == (0, -3)
    assert g.do("time 119d")["Z1"]["state"] == "up"
    assert g.do("time 1d")["Z1"]["state"] == "down"


def test_rot_by_age_and_turned_off():
    g = game("add zombie age 130d")
    assert scores(g["Z1"])[:2] == (8, 2)
    assert scores(g.do("rule rot off", "time 400d")["Z1"])[:2] == (12, 6)
