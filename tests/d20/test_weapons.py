"""The base game's weapons, and how hard they hit."""

import pytest

from tests.d20.cast import first_question, game, public

BY_DAMAGE = {
    "2d6": "Beretta 92F, Beretta 93R, Colt Double Eagle, Colt M1911, Colt Python, Derringer, "
    "Glock 17, Glock 20, MAC Ingram M10, Ruger Service-Six, SITES M9, TEC-9, HK MP5, "
    "HK MP5K, Uzi, Det cord, Dynamite, White phosphorus grenade, Katana",
    "2d8": "Desert Eagle, S&W M29, AKM, Benelli 121 M1, Beretta M3P, M16A2, M4 Carbine, "
    "Mossberg, Sawed-off shotgun, Steyr AUG",
    "2d4": "Pathfinder, Skorpion, Walther PPK",
    "2d12": "Barrett Light Fifty, M2HB",
    "2d10": "Browning BPS, HK G3, HK PSG1, M-60, Remington 700, Winchester 94",
    "10d6": "M72A3 LAW",
    "3d6": "M79, Flamethrower, 40mm fragmentation grenade, Chain saw",
    "1d8": "Compound bow, Longsword, Spear",
    "1d10": "Crossbow, Three-section staff",
    "1d6": "Javelin, mild acid, Molotov cocktail, Cleaver, Club, Metal baton, Rifle butt, "
    "Sap, Hatchet, Machete, Rapier, Sword cane, Chain, Kama, Nunchaku",
    "0": "Pepper spray, Smoke grenade, Tear gas grenade",
    "1d1": "Shuriken",
    "1d4": "Taser, Knife, Pistol whip, Tonfa, Bayonet, Straight razor, Kukri",
    "1d2": "Whip",
    "4d6": "Semtex, Fragmentation grenade",
    "6d6": "Thermite grenade",
    "1d3+1": "Brass knuckles",
    "1d3": "Stun gun",
}


def test_all_82_answer_to_their_own_names():
    g, seen = game(), set()
    for damage, names in BY_DAMAGE.items():
        for name in names.split(", "):
            weapon = g.do(f"give ana {name}").session.campaign.combatants[0].weapons[-1]
            assert weapon.name.lower().removesuffix(" .22") == name.lower()
            assert str(weapon.damage) == damage
            seen.add(weapon.name)
    assert len(seen) == 82


def test_the_glock_20():
    g = game("add zombie", "give ana glock 20")
    glock = g["Ana"]["weapons"][0]
    assert (glock["name"], glock["loaded"], glock["spare"]) == ("Glock 20", 15, 0)
    assert "(+1)" in first_question(g, "attack z1 by ana")


@pytest.mark.parametrize(
    ("weapon", "dice"),
    [("compound bow", "1d8+4"), ("javelin", "1d6+4"), ("crossbow", "1d10"), ("spear", "1d8+6")],
)
def test_strength_and_damage(weapon, dice):
    g = game("add zombie", "set ana str 18")
    assert f"({dice})" in first_question(g, f"attack z1 12 by ana with {weapon}")


def test_no_bow_or_throwing_while_prone():
    g = game("add zombie", "condition ana prone")
    for weapon in ("compound bow", "javelin", "grenade"):
        assert "prone" in g.refused(f"attack z1 by ana with {weapon}")
    assert "(-2)" in first_question(g, "attack z1 by ana with crossbow")


@pytest.mark.parametrize(("weapon", "bonus"), [("rifle", -4), ("mossberg", -4), ("pistol", 0)])
def test_a_longarm_is_clumsy_at_arms_length(weapon, bonus):
    g = game("add zombie", f"give ana {weapon}")
    assert f"({bonus:+})" in first_question(g, "attack z1 adjacent by ana")
    assert "(+0)" in first_question(g, "attack z1 by ana")


def test_a_flamethrower_stays_in_hand_and_a_smoke_grenade_hurts_nobody():
    g = game("add zombie", "give ana smoke grenade", "give ana flamethrower")
    assert g.play("attack z1 9 by ana", 14)["Z1"]["hp"] == 11
    assert g.play("attack z1 by ana with smoke grenade")["Z1"]["hp"] == 11
    assert [weapon["loaded"] for weapon in g["Ana"]["weapons"]] == [9, 0]


@pytest.mark.parametrize(
    ("bab", "bonuses"),
    [(5, [5]), (6, [6, 1]), (10, [10, 5]), (11, [11, 6, 1]), (16, [16, 11, 6, 1])],
)
def test_further_attacks_come_at_6_11_and_16(bab, bonuses):
    g = game("add zombie", f"set ana bab {bab}").begin("attack z1 full by ana")
    for bonus in bonuses:
        assert f"attack ({bonus:+})" in g.question
        g.answer(2)
    assert not g.question


@pytest.mark.parametrize(("save", "state"), [(16, "dead"), (17, "up")])
def test_a_coup_de_grace_is_fort_dc_10_plus_damage(save, state):
    g = game("condition ana asleep").play("coup ana 7 by ben", save)
    assert g["Ana"]["state"] == state


def test_a_blast_around_the_hidden_is_not_public():
    assert "blast" not in public(game("add 1 hidden").play("blast h1 9 3"))


@pytest.mark.parametrize(
    ("cover", "defense", "reflex"), [("1/4", 2, 1), ("1/2", 4, 2), ("3/4", 7, 3), ("9/10", 10, 4)]
)
def test_each_degree_of_cover(cover, defense, reflex):
    assert f"against {10 + defense}?" in first_question(game(), f"attack ben cover {cover} by ana")
    assert f"({reflex:+})" in first_question(game(), f"blast ben 9 cover {cover}")


def test_damage_is_at_least_1():
    assert game().play("blast ben 1 20")["Ben"]["hp"] == 19
    assert game("set ana str 4").play("attack ben 15 n1 by ana")["Ben"]["hp"] == 19


def test_two_hands_do_not_multiply_a_strength_penalty():
    assert "(1d8-2)" in first_question(game("set ana str 6"), "attack ben 15 by ana with spear")


@pytest.mark.parametrize(("explosive", "hp"), [("dynamite", 11), ("grenade", 14)])
def test_energy_ignores_damage_reduction(explosive, hp):
    assert game("set ben dr 3").play(f"blast ben {explosive} 9 2")["Ben"]["hp"] == hp
