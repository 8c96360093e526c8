"""The form for a PC, without the screen; and the groups of the sheet."""

import pytest

from tests.game import Game
from ztracker import plugins
from ztracker.core.model.errors import Refusal
from ztracker.session import script
from ztracker.session.pc_draft import (
    DAMAGE,
    KIND,
    MAGAZINE,
    NAME,
    SPARE,
    WEAPON,
    FieldId,
    FieldRefusal,
    PcDraft,
)

BOTH = pytest.mark.parametrize("rules", ["d20", "island"])
FIGHT = [
    "link street roof climb",
    "link street shop door",
    "add 3 hp 90",
    "start",
    "attack z1 by ana with pistol",
    "attack z2 by ana with bat",
    "grapple z2 by ana",
    "release ana",
    "grapple ana by z3",
    "hold ana by z3",
    "escape ana",
    "hold ana by z1",
    "escape ana by ben",
    "bitten ana",
    "go",
    "release ana",
    "heal ana 20",
    "move ben to roof climb",
    "tie ben by ana",
    "escape ben",
    "damage ana 12",
    "go",
    "go",
    "infect ben",
    "damage ana 60",
    "kill zombies",
    "end",
    "time 30h",
]


def draft_of(game, name="Ana", figures=(), weapons=()):
    typed = {NAME: name} | {FieldId(figure): text for figure, text in dict(figures).items()}
    for row, weapon in enumerate(weapons):
        typed |= {FieldId(field, row): text for field, text in weapon.items()}
    return PcDraft(game.session, typed)


def figures_asked_in_a_fight(rules, seed, *, whole):
    game, asked, played = Game(rules=rules, seed=seed), set(), set()
    figures = dict.fromkeys(game.session.rules.pc_form.labels, "12") if whole else {}
    for name in ("Ana", "Ben"):
        draft_of(game, name, figures, [{WEAPON: "pistol"}, {WEAPON: "bat", DAMAGE: "1d2"}]).enter()
    for line in FIGHT:
        try:
            game.session.run(f"force {line}")
        except Refusal:
            continue  # the dice have left nobody to do it
        played.add(line)
        while game.question:
            asked |= {game.asked.id.topic} & set(game.session.rules.figures)
            game.session.answer("")
    return asked, played


@BOTH
def test_a_pc_entered_whole_is_asked_for_no_figure(rules):
    fights = [figures_asked_in_a_fight(rules, seed, whole=True) for seed in range(4)]
    assert not any(asked for asked, _ in fights)
    assert set().union(*(played for _, played in fights)) == set(FIGHT)
    assert len(figures_asked_in_a_fight(rules, 0, whole=False)[0]) >= 3


@BOTH
def test_a_name_is_enough_and_nothing_is_asked(rules):
    game = Game(rules=rules)
    draft_of(game, "Old Tom").enter()
    assert game.names == ["Old Tom"] and not game.question
    assert game.do("undo").names == []


@BOTH
def test_known_and_made_up_weapons_come_in_one_command_and_one_undo(rules):
    game = Game(rules=rules)
    kind = {"d20": "handgun", "island": "ranged"}[rules]
    nails = {WEAPON: "nail gun", DAMAGE: "1d6 + 1", MAGAZINE: "8", SPARE: "20", KIND: kind}
    weapons = [nails, {}, {WEAPON: "Pistol", SPARE: "30"}, {WEAPON: "bat", DAMAGE: "1d6"}]
    draft_of(game, "Will", {"str": "+14"}, weapons).enter()
    assert game["Will"]["abilities"]["str"] == 14
    assert [tuple(each.values()) for each in game["Will"]["weapons"]] == [
        ("nail gun", 8, 20),
        ("pistol", 15, 30),
        ("bat", None, None),
    ]
    gun, _, bat = game.session.campaign.combatants[0].weapons
    assert str(gun.damage) == "1d6+1" and "ranged" in gun.traits and not bat.traits
    assert game.do("undo").names == []


def test_dice_after_a_known_weapon_are_still_its_spare_rounds():
    game = Game('add pc Ana with "Glock 17" 2d1')
    assert game["Ana"]["weapons"] == [{"name": "Glock 17", "loaded": 17, "spare": 2}]


@pytest.mark.parametrize(
    ("name", "figures", "weapon", "field", "words"),
    [
        ("", {"hp": "9"}, {}, NAME, "Name: Give them one"),
        ("Ana, Cho", {}, {}, NAME, "one PC at a time"),
        ("z1", {}, {}, NAME, "already someone called"),
        ("Ben", {}, {}, NAME, "Ben is already here"),
        ("Ana", {"hp": "lots"}, {}, FieldId("hp"), "Hit points: It is a whole number from 1"),
        ("Ana", {"def": "-1"}, {}, FieldId("def"), "Defense: "),
        ("Ana", {}, {WEAPON: "pistl"}, FieldId(DAMAGE, 0), "Did you mean pistol?"),
        ("Ana", {}, {WEAPON: "glock"}, FieldId(DAMAGE, 0), "Glock 17 or Glock 20"),
        ("Ana", {}, {WEAPON: "bat", DAMAGE: "big"}, FieldId(DAMAGE, 0), "Weapon 1, damage: "),
        ("Ana", {}, {WEAPON: "fire axe", SPARE: "3"}, FieldId(SPARE, 0), "no ammunition"),
        ("Ana", {}, {WEAPON: "zap", DAMAGE: "d4", SPARE: "3"}, FieldId(MAGAZINE, 0), "holds"),
        ("Ana", {}, {SPARE: "3"}, FieldId(WEAPON, 0), "which weapon"),
    ],
)
def test_a_refusal_names_its_field(name, figures, weapon, field, words):
    game = Game("add pc Ben", "add 1")
    before = game.session.campaign
    with pytest.raises(FieldRefusal) as refusal:
        draft_of(game, name, figures, [weapon]).enter()
    assert refusal.value.field == field and words in str(refusal.value)
    assert game.session.campaign is before


def test_the_name_of_a_pc_who_is_here_changes_only_what_is_filled_in():
    game = Game("add pc Ana hp 20 def 14")
    draft = draft_of(game, "ana", {"hp": "25"})
    assert draft.if_left_blank()["def"] == 14
    draft.enter()
    assert game.names == ["Ana"] and (game["Ana"]["hp"], game["Ana"]["defense"]) == (25, 14)


def test_a_blank_follows_from_what_is_filled_in():
    blanks = draft_of(Game(), "", {"dex": "16", "bab": "2", "hp": "x"}).if_left_blank()
    assert (blanks["def"], blanks["ref"], blanks["ranged"], blanks["melee"]) == (13, 3, 5, 2)


@BOTH
def test_the_groups_hold_each_figure_once_and_fit_the_form(rules):
    rules = plugins.rule_set(rules)
    assert sorted(name for group in rules.sheet for name in group.figures) == sorted(rules.figures)
    assert set(rules.pc_form.labels) <= set(rules.figures)
    assert max(map(len, rules.pc_form.labels.values())) <= 12
    traits = {trait for each in rules.pc_form.weapon_kinds.values() for trait in each}
    assert traits <= set(rules.weapon_traits)


def test_a_script_gets_the_folded_rows_of_a_sheet_too():
    game = Game("add pc Ana climb 7")
    printed = [" ".join(line.split()) for line in script.run(game.session, ["sheet ana"])]
    assert "climb climb bonus: 7" in printed and "swim swim bonus: 0" in printed
    assert printed.index("Saves") + 1 == printed.index("fort Fortitude save: 0")
