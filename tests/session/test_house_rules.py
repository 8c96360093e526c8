"""Entering, keeping and sharing a GM's own rules."""

import json
import re
from pathlib import Path

import pytest

from tests.game import Game
from ztracker.core.fight import house_rules
from ztracker.core.model.errors import Refusal
from ztracker.session import Session, script

OWN = {
    "island": (
        "rule location rolled",
        "rule location 1 head, 2-6 torso",
        "rule first-aid 0+ 1d4 blood 5",
        "rule weapon nail gun damage 3 ranged magazine 9 burst 3",
        "rule armor flak jacket torso 8",
    ),
    "d20": (
        "rule method 2",
        'rule virus 1-2 dc 9 fail 1d6 symptoms "Pale, and cold"',
        "rule condition sea sick melee -2 no-dex",
        "rule weapon nail gun 1d4 threat 19 bonus +1 ranged",
        "rule armor pads armor 2",
    ),
}


def rules_of(game):
    return house_rules.of(game.session.campaign)


def table(*rows, name="location", column="place"):
    rows = [{"low": low, "high": high, "values": {column: value}} for low, high, value in rows]
    return {"name": name, "rows": rows}


def write_library(home, data):
    (home / "library").mkdir(parents=True)
    (home / "library/island.json").write_text(json.dumps(data))


@pytest.mark.parametrize("rules", OWN)
def test_they_are_saved_undone_amended_and_secret(rules, tmp_path):
    game = Game(*OWN[rules], "add pc Ana", rules=rules, path=tmp_path / "game.json")
    own = rules_of(game)
    assert all("Ana" in line for line in game.public_log)
    game.session.close()
    game.session = Session.open(tmp_path / "game.json", live=True)
    assert rules_of(game) == own
    game.session.run("amend 6 nothing")
    game.session.apply_amendment()
    assert rules_of(game) == rules_of(Game(*OWN[rules][1:], rules=rules))
    assert rules_of(game.do(*["undo"] * 7)) == rules_of(Game(rules=rules))


@pytest.mark.parametrize("rules", OWN)
def test_one_file_shares_them(rules):
    game = Game(*OWN[rules], "export rules our rules.json", rules=rules)
    assert rules_of(Game("rule from our rules.json", rules=rules)) == rules_of(game)
    assert "force" in game.refused("export rules our rules.json")
    other = Game(rules="d20" if rules == "island" else "island")
    assert f"these are for '{rules}'" in other.refused("rule from our rules.json")


def test_rules_never_replace_a_save(tmp_path):
    Game("add 1", path=tmp_path / "other.json")
    assert "something other than rules" in Game().refused("force export rules other.json")


@pytest.mark.parametrize("rules", OWN)
def test_each_line_on_the_rules_screen_enters_what_it_shows(rules):
    game = Game(*OWN[rules], rules=rules)
    before, rows = game.session.scene(), game.session.run("rules").rows
    lines = [row.line.text for row in rows if row.line and not row.line.finished]
    game.do(*(line for line in lines if len(line.split()) > 3))
    after = game.session.scene()
    assert len(after.campaign.tables) == len(after.rules.charts)
    assert all(after.chart(name) == before.chart(name) for name in after.rules.charts)
    assert after.campaign.weapons == before.campaign.weapons
    assert after.campaign.armor == before.campaign.armor
    for name, condition in after.conditions.items():
        assert condition.modifiers == before.conditions[name].modifiers


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("location 1-6 head, 9-20 torso", "before the row 9-20: no row has 7-8"),
        ("location 2-6 head", "no row has 1"),
        ("location 1-6 head, 6-20 torso", "1-6 and 6-20 overlap at 6"),
        ("location 1-6 head, 7-95 torso", "7-95, must end on the top face"),
        ("location 1-6 head, 7-20 torzo", r"row 2 \(7-20\): place is one of .*'torzo'"),
        ("location 6-1 head", "lower number comes first"),
        ("location 1-2 head, 3-6", "place is missing"),
        ("head-kill 1-4 10, 5-9 50", "no row has 10 or more"),
        ("head-kill 1+ 10, 5+ 50", "overlap at 5"),
        ("head-kill 1+ 101", "from 0 to 100"),
        ("first-aid 0+ 1d6 blod 2", "'blod' is not a column. Did you mean blood"),
        ("armor vest torzo 3", "Did you mean torso"),
        ("weapon uzi 1d6 magazine 2 burst 3", "does not fit"),
    ],
)
def test_a_bad_line_is_refused_with_its_place_and_cause(line, cause):
    assert re.search(cause, Game(rules="island").refused(f"rule {line}"))


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (table((1, 2, "head"), (4, 6, "torso")), r"tables\[0\] \(location\).*no row has 3"),
        (table((1, 6, "head"), column="plaec"), r"row 1 \(1-6\).*Did you mean place"),
        (table((1, 6, "head"), name="locaton"), "Did you mean location"),
        ({"name": "location", "rowz": []}, r"rowz.*tables\[0\]"),
    ],
)
def test_a_bad_table_is_refused_from_any_file(bad, cause, home, tmp_path):
    game = Game("add 1", rules="island", path=tmp_path / "game.json")
    Path("bad.json").write_text(json.dumps({"rules": "island", "tables": [bad]}))
    assert re.search(cause, game.refused("rule from bad.json"))
    write_library(home, {"tables": [bad]})
    assert re.search(cause, game.refused("rule from library"))
    assert re.search(cause, Game(rules="island").session.notices[0])
    game.session.close()
    saved = json.loads(Path("game.json").read_text())
    Path("game.json").write_text(json.dumps(saved | {"tables": [bad]}))
    with pytest.raises(Refusal, match=cause):
        Session.open(tmp_path / "game.json", live=True)


def test_a_new_campaign_takes_the_librarys_tables(home):
    old = Game(rules="island")
    write_library(home, {"tables": [table((2, 6, "Torso"), (1, 1, "head"))]})
    wanted = rules_of(Game(OWN["island"][1], rules="island")).tables
    assert rules_of(Game("stock man str 12", rules="island")).tables == wanted
    assert rules_of(old).tables == script.demo("island").campaign.tables == ()
    assert rules_of(old.do("rule from library")).tables == wanted


@pytest.mark.parametrize("rules", OWN)
def test_a_made_up_weapon_can_be_given_by_name(rules):
    game = Game("add pc Ana", "add pc Ben", "give ana oar 1d8", "give ana pistol 9d6", rules=rules)
    ana, ben = game.do("give ben oar", "give ben pistol").session.scene().party()
    assert ben.weapons[0] == ana.weapons[0]
    assert ben.weapons[1] in game.session.library.read().weapons
    party = game.do("rule weapon pistol damage 7").session.scene().party()
    assert [str(who.weapons[1].damage) for who in party] == ["7", "7"]


def test_a_party_brought_over_plays_by_its_new_campaigns_conditions(tmp_path):
    lines = ("add pc Ana", "rule condition dizzy melee -2", "condition ana dizzy")
    Game(*lines, path=tmp_path / "old.json")
    game = Game("party from old.json", "undo", "redo")
    assert game.session.scene().party()[0].condition_rules == ()
