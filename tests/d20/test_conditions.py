"""What each condition does."""

import pytest

from tests.d20.cast import first_question, game


def ana(*conditions):
    """Str 14, Dex 16 and Defense 15, of which 2 is armor."""
    figures = "set ana str 14 dex 16 wis 10 armor 2 climb 5 search 5"
    lines = [f"condition ana {name}" for name in conditions]
    return game("add zombie", "set ana dex 16", "set ana def 15", figures, *lines)


@pytest.mark.parametrize(
    ("conditions", "melee", "ranged"),
    [
        ("", 15, 15),
        ("sitting", 13, 17),
        ("kneeling", 13, 17),
        ("prone", 11, 19),
        ("stunned", 10, 10),
        ("cowering", 10, 10),
        ("climbing", 10, 10),
        ("flat-footed", 12, 12),
        ("running", 12, 14),
        ("pinned", 3, 7),
        ("helpless", 5, 5),
        ("paralyzed", 5, 5),
        ("asleep", 5, 5),
        ("dazed", 15, 15),
        ("panicked", 15, 15),
        ("fatigued", 14, 14),
        ("exhausted fatigued", 12, 12),
        ("entangled", 13, 13),
        ("blinded", 8, 8),
        ("defensive", 17, 17),
        ("total-defense", 19, 19),
        ("defensive flat-footed", 12, 12),
        ("total-defense stunned", 10, 10),
        ("entangled exhausted flat-footed", 10, 10),
    ],
)
def test_defense(conditions, melee, ranged):
    g = ana(*conditions.split())
    assert first_question(g, "attack ana by ben").endswith(f"against {melee}?")
    assert first_question(g, "attack ana by ben with pistol").endswith(f"against {ranged}?")


def test_no_dodge_before_ones_first_turn():
    g = ana("defensive").do("set ben init 30", "set ana init 20", "set z1 init 1", "start")
    assert "against 12" in first_question(g, "attack ana by ben")
    assert "against 17" in first_question(g.do("next"), "attack ana by ben")


def test_fatigue_costs_no_defense_where_armor_already_caps_dex():
    g = game("set ana dex 18", "wear ana plate mail", "condition ana fatigued")
    assert "against 19" in first_question(g, "attack ana by ben")


@pytest.mark.parametrize(
    ("condition", "bonuses"),
    [
        ("kneeling", (2, 3, 3, 5, 5, 2)),
        ("shaken", (0, 1, 1, 3, 3, 2)),
        ("fatigued", (1, 2, 2, 4, 5, 1)),
        ("exhausted", (-1, 0, 0, 2, 5, -1)),
        ("entangled", (0, -1, 1, 5, 5, 2)),
        ("blinded", (2, -4, -4, 1, 1, 2)),
        ("invisible", (4, 5, 3, 5, 5, 2)),
        ("prone", (-2, 1, 3, 5, 5, 2)),
    ],
)
def test_rolls(condition, bonuses):
    g = ana(condition)
    attacks = ["attack z1 by ana", "attack z1 by ana with pistol"]
    checks = [f"check ana {name}" for name in ("ref", "climb", "search", "str")]
    for line, bonus in zip(attacks + checks, bonuses, strict=True):
        assert f"({bonus:+})" in first_question(g, line), line


@pytest.mark.parametrize(("condition", "bonus"), [("deafened", -1), ("fatigued", 2)])
def test_initiative(condition, bonus):
    assert f"Ana, initiative ({bonus:+})" in first_question(ana(condition), "start")


@pytest.mark.parametrize(
    ("conditions", "line"),
    [
        ("paralyzed asleep dazed stunned cowering nauseated panicked", "attack z1 by ana"),
        ("paralyzed dazed nauseated panicked", "grapple z1 by ana"),
        ("fatigued exhausted entangled", "charge z1 by ana"),
        ("paralyzed stunned", "aid ben by ana"),
        ("paralyzed", "amputate ben left arm by ana"),
        ("blinded", "check ana spot"),
        ("deafened", "check ana listen"),
    ],
)
def test_what_is_ruled_out(conditions, line):
    for condition in conditions.split():
        assert f"while {condition}" in ana(condition).refused(line)


def test_the_paralyzed_cannot_stand_escape_dodge_or_keep_a_grip():
    assert "cannot stand up" in ana("paralyzed", "prone").refused("stand ana")
    assert "cannot escape" in ana("paralyzed").do("hold ana by z1").refused("escape ana")
    assert ana("paralyzed").play("blast ana 8")["Ana"]["hp"] == 192
    g = ana().do("hold z1 by ana", "condition ana paralyzed").play("escape z1")
    assert g["Ana"]["holding"] is None


@pytest.mark.parametrize(("percent", "hp"), [(50, 20), (51, 17)])
@pytest.mark.parametrize("line", ["condition ana blinded", "condition z1 invisible"])
def test_the_unseen_are_missed_half_the_time(line, percent, hp):
    assert game("add zombie", line).play("attack z1 12 3 by ana", percent)["Z1"]["hp"] == hp


def test_the_invisible_strike_past_dex():
    assert "against 12" in first_question(ana().do("condition ben invisible"), "attack ana by ben")


def test_a_pinner_uses_no_weapon_and_attacks_nobody_else():
    g = game("add 2 zombies", "give ana knife", "give ben knife", "hold z1 by ana,ben")
    g.play("pin z1 15 by ana", 3)
    assert "pinning" in g.refused("attack z1 by ana")
    assert "nobody else" in g.refused("attack z2 by ana with bare hands")
    assert g.play("attack z1 8 2 by ana with bare hands")["Z1"]["hp"] == 18
    assert g.play("attack z1 8 2 by ben")["Z1"]["hp"] == 16


def test_the_disabled_take_no_full_round_action():
    assert "disabled" in game("add zombie", "damage ben 20").refused("attack z1 full by ben")


def test_the_dead_make_no_checks_or_saves():
    g = game("kill ana", "challenge")
    for line in ("check ana spot dc 5", "check ana fort", "force check ana str", "try ana climb"):
        assert "is dead" in g.refused(line)
    assert "Ben passes" in g.play("check ana,ben spot dc 5 12").log


def test_the_unconscious_save_but_use_no_skills():
    g = game("condition ana unconscious")
    assert "is down" in g.refused("check ana spot")
    assert "Ana passes" in g.play("check ana fort dc 5 12").log
