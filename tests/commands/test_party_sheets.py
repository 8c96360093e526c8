"""A party from a spreadsheet or Improved Initiative, and back out."""

import csv
import json
import re
from pathlib import Path

import pytest

from tests.game import Game
from ztracker.core.fight import ammunition, sheets
from ztracker.core.model.errors import Refusal
from ztracker.session import Session, script

PLAIN = "Name,HP,AC,Str\nZoë,12/20,14,15\nBen,9,11,8\n"


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def preview(game, content, name="party.csv", verb="party"):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return game.session.run(f"{verb} from {name}")


def accept(game, listing):
    game.session.run(listing.rows[0].line.text, attachment=listing.attachment)
    while game.question:
        game.session.answer("")
    return game


def read(content, *lines, rules="d20", **how):
    game = Game(*lines, rules=rules)
    return accept(game, preview(game, content, **how))


def person(game, name):
    return next(who for who in game.session.campaign.combatants if who.name == name)


def figures(game, name, wanted):
    return [
        sheets.figure(game.session.scene(), person(game, name), each) for each in wanted.split()
    ]


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("cp1252"),
        PLAIN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace(",", ";").replace("14", "14,0"),
        PLAIN.replace("14", "1.4E+01").replace("15", "\uff11\uff15"),
        "sep=;\n" + PLAIN.replace(",", ";"),
        "Our party,,,\n,,,\n" + PLAIN + ",,,\n\nTotal,29,,\nMade on Tuesday\n",
        PLAIN.replace("\n", ",,,\n") + ",,,,,,\n" * 2000,
        "Character,Player,HP,Max HP,Armor Class,STR\nZoë,Sam,12,20,14,15 (+2)\nBen,Jo,,9,11,8",
        "PC,Hit Points,current_hp,Defence,Strength\nZoë,20,12,14,15\nBen,9,9,11,8",
        "Name,Zoë,Ben\nHP,12/20,9\nAC,14,11\nStr,15,8",
        "Our party\n\n,Zoë,Ben\nHP,12 / 20,9\nAC,14,11\nStr,15,8",
        "#,Who we are,HP,AC,Str\n1,Zoë,12/20,14,15\n2,Ben,9,11,8",
    ],
    ids=range(15),
)
def test_every_way_of_saving_a_sheet_gives_the_same_party(content):
    game = read(content)
    assert sorted(game.names) == ["Ben", "Zoë"]
    assert figures(game, "Zoë", "hp-now hp def str side") == [12, 20, 14, 15, "party"]
    assert figures(game, "Ben", "hp-now hp def str") == [9, 9, 11, 8]


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.replace(",", "\t"),
        "Zoë\tBen\nHP\t12/20\t9\nAC\t14\t11\nEyes\tblue\tgrey",  # its first tab is stripped
    ],
)
def test_pasted_rows_are_previewed_and_are_one_undo(text):
    game = Game()
    listing = game.session.preview(text)
    assert not game.names
    assert figures(accept(game, listing), "Zoë", "hp-now hp def") == [12, 20, 14]
    assert not game.do("undo").names


def test_a_stat_block_in_a_table_is_not_a_party():
    text = "Name:\tGhoul\nHit Dice:\t2d12 (13 hp)\nInitiative:\t+2\nArmor Class:\t14"
    assert Game().session.preview(text).rows[0].line.text == "add 1 from clipboard"


def test_the_preview_and_a_script_name_what_is_left_out():
    text = "Name,Player,Class,Age,HP,Weapon,\nAna,Sam,Fast Hero 3,34,20,phaser,x\n,Jo,,,9,,\n"
    shown = "\n".join(map(str, preview(Game(), text).rows))
    session = Session.create(None, "Test", "d20", 1, live=False)
    printed = "\n".join(script.run(session, ["party from party.csv"]))
    for said in shown, printed:
        assert "Left out: Player, Age, column G" in said
        assert "Class, since it holds words" in said
        assert "'phaser'" in said
        assert "row 3, which has no name" in said
    assert [who.name for who in session.campaign.combatants] == ["Ana"]


@pytest.mark.parametrize(
    ("ana", "ben", "bonus", "said"),
    [
        ("5", "-1", 5, "not for a roll"),
        ("+12", "+1", 12, "not for a roll"),
        ("7", "19", 2, "rolls"),
    ],
)
def test_init_is_a_bonus_unless_it_was_rolled(ana, ben, bonus, said):
    game = read(f"Name,Dex,Init\nAna,14,{ana}\nBen,9,{ben}")
    assert figures(game, "Ana", "init-bonus init") == [bonus, None]
    assert said in game.log


def test_the_island_has_its_own_headings():
    text = "Name;Str;Con;Acc;Weight (kg);Load;AC;Init\nAna;11;13;12;72,5;20 lbs;14;3"
    game = read(text, rules="island")
    assert figures(game, "Ana", "str con accuracy weight load") == [11, 13, 12, 160, 20]
    assert "Left out: AC" in game.log
    assert "Left out: Init" in game.log


def test_someone_may_be_called_will():
    assert figures(read("Name,HP\nWill,13"), "Will", "hp") == [13]
    assert figures(read("Name,Will\nHP,13"), "Will", "hp") == [13]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Name,Str,Dex\nAna,2,3", "modifiers"),
        ("Name,Str\nAna,+12", "modifier"),
        ("Name,Defense\nAna,+3", "modifier"),
        ("Name,HP\nAna,20-Dec", "date"),
        ("Name,HP\nAna,12/20/2024", "date"),
        ("Name,HP\nAna,20/12", "12/20"),
        ("Name,HP\nAna,1.200", "thousands"),
        ("Name,HP\nAna,12.5", "whole number"),
        ("Name,HP\nAna,9\nBen,#REF!", "Ben's HP, in row 3"),
        ("Name,HP\nAna,1" + " of 1" * 30, "too long"),
        ('// mine\n{"Name": "Ana", "HP": {"Value": 9}}', "damaged at line 1"),
        ("Name,Current HP\nAna,5", "maximum"),
        ("Name,AC,Defense\nAna,12,13", "both give"),
        ("Name,HP\nAna,9\nana,8", "twice"),
        ("Name,HP\nSmith, Ana,9", "more cells"),
        ('Name,HP\n"Ana,9\nBen,8', "quotation mark"),
        ("Name,HP\nAna,9\nZ1,8", "not in the party"),
        ("Name,HP\n", "nobody"),
        ("Ana,9\nBen,8", "No headings"),
        ("HP,AC\n9,12", "name"),
        pytest.param("Name,HP\n" + "".join(f"P{n},9\n" for n in range(101)), "100", id="people"),
        pytest.param("Name,HP\n" + "A,9\n" * 400, "300 rows", id="rows"),
        pytest.param("Name,HP\n" + "A,9\n" * 300_000, "1,000,000", id="long"),
        ('{"Name": "Ana", "HP": {"Value": 9', "damaged"),
        ('{"Name": "Ana", "HP": {"Value": 9}, "Saves": 3}', "not laid out"),
    ],
)
def test_what_cannot_be_trusted_is_refused(text, said):
    Path("party.csv").write_text(text, encoding="utf-8")
    assert said in Game("add 1").refused("party from party.csv")


def test_a_workbook_is_refused_with_the_way_out():
    Path("party.xlsx").write_bytes(b"PK\3\4")
    assert "CSV" in Game().refused("party from party.xlsx")


def test_weapons_rounds_and_items():
    game = read(
        "Name,Weapons,Ammo,Gear\n"
        'Ana,"Glock 17 (7+30), Knife and bat (1d6+1)",,"rope, 3 rations, flare x2"\n'
        "Ben,shotgun,12,\n"
    )
    ana, ben = person(game, "Ana"), person(game, "Ben")
    assert [each.name for each in ana.weapons] == ["Glock 17", "knife", "bat"]
    assert str(ana.weapons[2].damage) == "1d6+1"
    assert (ana.loaded, ammunition.spare_for(ana, ana.weapons[0])) == ({"Glock 17": 7}, 30)
    assert {"rope": 1, "rations": 3, "flare": 2}.items() <= ana.items.items()
    assert ammunition.spare_for(ben, ben.weapons[0]) == 12


def test_reading_again_updates_and_doubles_nothing():
    text = "Name,HP,Weapon,Items,Notes\nana,30,pistol 20,2 rations,medic"
    game = read(text, "add pc Ana hp 20 def 15", "damage ana 4")
    accept(game, preview(game, text))
    ana = person(game, "Ana")
    assert game.names == ["Ana"]
    assert figures(game, "Ana", "hp-now hp def") == [26, 30, 15]
    assert (ammunition.spare_for(ana, ana.weapons[0]), ana.items["rations"]) == (20, 2)
    assert ana.note == "medic"


def test_it_is_played_again_from_the_save_without_its_file():
    game = Game("add 2", path=Path("save.json"))
    accept(game, preview(game, "Name,HP,Weapon,Items\nAna,12/20,pistol 5,rope"))
    Path("party.csv").unlink()
    game.session.save.unlock()
    game.session = Session.open(Path("save.json"), live=True)
    game.session.run("amend 2 add 3")
    assert not game.session.apply_amendment()
    assert len(game.names) == 4
    assert figures(game, "Ana", "hp-now hp") == [12, 20]


PARTIES = {
    "d20": [
        "add pc Ana hp 38 def 14 str 3 dex 8 will -1 class 2 spot 4 size small with pistol 30",
        "damage ana 5",
        "give ana nail bat 1d6+1 threat 19",
        "give ana zip gun 2d4 magazine 2 ranged 7",
    ],
    "island": [
        "add pc Ana str 11 con 13 dex 14 int 12 accuracy 13 weight 140 with pistol 30",
        "damage ana 3 left arm",
        "damage ana 2 torso",
    ],
}


@pytest.mark.parametrize("rules", PARTIES)
def test_an_export_reads_back_the_same_and_runs_no_formula(rules):
    lines = "ammo ana pistol 4 9", 'add pc "=Zoë"', "note ana @SUM(A1);=1+1", "add pc Will"
    old = Game(*PARTIES[rules], *lines, rules=rules)
    assert "cannot hold" not in old.session.run("export party out.csv")
    data = Path("out.csv").read_bytes()
    for separator in ",;":
        for row in csv.reader(data.decode("utf-8-sig").splitlines(), delimiter=separator):
            assert not [cell for cell in row if re.match(r"\s*([=+@]|-(?!\d+$))", cell)]
    new, everything = read(data, rules=rules), " ".join(old.session.rules.figures)
    assert "Left out" not in new.log
    assert new.names == old.names
    for name in old.names:
        assert figures(new, name, everything) == figures(old, name, everything)
        for field in "weapons", "loaded", "spare", "items", "note":
            assert getattr(person(new, name), field) == getattr(person(old, name), field)


def test_an_export_keeps_secrets_and_other_files():
    game = Game("add pc Ana hp 9", "note ana hush")
    game.do("export party players.csv")
    assert "hush" not in Path("players.csv").read_text(encoding="utf-8")
    assert "force" in game.refused("export party players.csv")
    assert "CSV" in game.refused("force export party save.json")
    assert "nobody" in Game().refused("export party")


def test_an_export_says_whom_it_cannot_hold_whole():
    game = Game("add pc Ana", "add pc Ben", "sever ana right arm", rules="island")
    assert game.session.run("export party").endswith("gear of Ana.")


LURKER = {
    "Name": "Lurker",
    "Type": "Large undead, neutral evil",
    "HP": {"Value": 26, "Notes": "(4d12)"},
    "AC": {"Value": 13, "Notes": ""},
    "InitiativeModifier": 4,
    "Speed": ["walk 20 ft.", "climb 10 ft."],
    "Abilities": {"Str": 17, "Dex": 8, "Con": 12, "Int": 5, "Wis": 12, "Cha": 3},
    "Skills": [{"Name": "Spot", "Modifier": 4}, {"Name": "Stealth", "Modifier": 2}],
    "Traits": [{"Name": "Stench", "Content": "It stinks."}],
    "Actions": [
        {"Name": "Claw", "Content": "Melee Weapon Attack: +5 to hit. Hit: 6 (1d6 + 3) slashing."},
        {"Name": "Moan", "Content": "Everyone hears it."},
    ],
    "Player": "",
}
CHARACTER = {
    "Name": "Ana",
    "CurrentHP": 11,
    "Notes": "medic\ndriver",
    "StatBlock": LURKER | {"Type": "Human", "Player": "player", "Challenge": "Fast 2, Tough 1"},
}


def test_a_creature_from_improved_initiative():
    game = read(json.dumps(LURKER), name="lurker.json", verb="add")
    wanted = "hp def init-bonus speed str con spot size form"
    assert figures(game, "Lurker", wanted) == [26, 13, 3, 20, 17, None, 4, "large", "undead"]
    (claw,) = person(game, "Lurker").weapons
    assert (claw.name, str(claw.damage), claw.printed) == ("Claw", "1d6+3", 5)
    assert all(word in game.log for word in ("Stealth", "Moan", "Traits", "Other speeds"))


def test_the_island_reads_such_a_creature_as_a_zombie():
    game = read(json.dumps(LURKER), name="lurker.json", verb="add", rules="island")
    assert figures(game, game.names[0], "form hp") == ["zombie", 26]


BACKUP = {
    "ImprovedInitiative.PersistentCharacters": '["a"]',
    "ImprovedInitiative.PersistentCharacters.a": json.dumps(CHARACTER),
    "ImprovedInitiative.Creatures.b": json.dumps(LURKER),
}


@pytest.mark.parametrize(
    "data", [CHARACTER, CHARACTER | {"CurrentHP": 11.0}, [CHARACTER, LURKER], BACKUP]
)
def test_characters_from_improved_initiative(data):
    game = read(json.dumps(data, indent=1), name="party.json")
    assert game.names == ["Ana"]
    assert figures(game, "Ana", "hp-now hp level con side") == [11, 26, 3, 12, "party"]
    assert person(game, "Ana").note == "medic; driver"


def test_a_paste_of_several_creatures_is_refused():
    with pytest.raises(Refusal, match="2 creatures"):
        Game().session.preview(json.dumps([LURKER, LURKER]))


def test_the_manuals_example():
    page = (Path(__file__).parents[2] / "docs" / "importing.md").read_text(encoding="utf-8")
    game = read(re.search(r"```csv\n(.*?)```", page, re.DOTALL)[1])
    assert figures(game, "Ana", "hp-now hp def init-bonus") == [30, 38, 14, 1]
    assert "Left out: Player" in game.log
