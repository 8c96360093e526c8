"""Commands do what a GM means by them, and tell the players no more than that."""

import json

import pytest

from tests.game import Game
from ztracker.core.model.library import named
from ztracker.views import story

ANA, BEN = "add pc Ana hp 30", "add pc Ben hp 30"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def person(game, name):
    return next(who for who in game.session.campaign.combatants if who.name == name)


def island(*lines):
    return Game("rule dice auto", *lines, rules="island")


@pytest.mark.parametrize("verb", ["condition ben {}", "effect ben {} str -2"])
def test_public_inside_a_name_is_part_of_it(verb):
    game = Game(BEN, verb.format("wary of public places"))
    assert list(person(game, "Ben").conditions) == ["wary of public places"]
    assert not any("wary" in line for line in game.public_log)
    for doubtful in ("not public", "shy in public", "cursed not public"):
        assert "quotes" in game.refused(verb.format(doubtful))


@pytest.mark.parametrize("ending", ["public", "public 3", "public for 10m", "3 public"])
def test_public_counts_last_or_before_the_length(ending):
    assert Game(BEN, f"condition ben muddy {ending}").public_log[-1] == "Ben is muddy"


def test_the_story_marks_the_private_journal_and_ends_as_things_stand():
    game = Game(ANA, "journal Lee lied", "journal players: Rain", "infect ana", "cure ana")
    told = story.lines(list(game.do("infect ana").session.history.log()), players=False)
    assert told[:2] == ["Lee lied (secret)", "Rain"]
    assert "no longer" not in told[2].split(";")[-1]


def test_a_party_brings_its_stash_and_keeps_its_secrets(tmp_path):
    old = tmp_path / "old.json"
    Game(ANA, "condition ana cursed", "give stash 4 food", "give stash pistol", path=old)
    game = Game("rule condition cursed melee -2", "give stash 1 food")
    assert "Ana is cursed in secret" in game.refused("party from old.json")
    campaign = game.do("force party from old.json").session.campaign
    assert campaign.stash == campaign.most_held == {"food": 5}
    assert [each.weapon.name for each in campaign.stowed] == ["pistol"]


def test_only_the_partys_temporary_hit_points_are_told():
    game = Game(ANA, "add npc Lee", "heal ana 5 temp", "heal lee 7 temp")
    assert game.public_log[-1] == "Ana's temporary hit points are 5"


def test_imported_supplies_are_counted(tmp_path):
    (tmp_path / "party.csv").write_text("Name,HP,Items\nAna,9,3 food\nBen,9,2 food\n")
    game = Game()
    page = game.session.run("party from party.csv")
    game.session.run("party from clipboard", None, page.attachment)
    game.do("use ana 3 food")
    assert game.session.campaign.most_held == {"food": 5}


def test_a_changed_row_keeps_what_is_not_named():
    game = Game()
    before = game.session.scene().chart("virus").at(1)
    assert game.do("rule virus row 1 dc 12").session.scene().chart("virus").at(1) == before | {
        "dc": 12
    }
    assert "fail" not in game.do("rule virus row 1 fail none").session.scene().chart("virus").at(1)


def test_a_changed_weapon_keeps_what_is_not_named_and_goes_back():
    game = island("add pc Ana woman with pistol", "give stash pistol")

    def pistols():
        return person(game, "Ana").weapons[0], game.session.campaign.stowed[0].weapon

    before = pistols()
    game.do("rule weapon pistol damage 9")
    for new, old in zip(pistols(), before, strict=True):
        assert (str(new.damage), new.traits, new.magazine) == ("9", old.traits, old.magazine)
    game.do("rule weapon pistol not ranged")
    assert all(str(new.damage) == "9" and "ranged" not in new.traits for new in pistols())
    game.do("rule weapon pistol default")
    assert pistols() == before


def test_changed_armor_and_conditions_keep_what_is_not_named():
    game = island("rule armor suit torso 5 head 2", "rule armor suit head 3")
    assert named(game.session.campaign.armor, "suit").figures == {"torso": 5, "head": 3}
    game = Game("rule condition cursed melee -2", "rule condition cursed dodge -1")
    assert game.session.campaign.conditions[0].modifiers == {"melee": -2, "dodge": -1}


def test_narrate_hands_back_to_the_rules_before_there_are_symptoms():
    game = Game(ANA, "infect ana", "symptom ana")
    heard = game.public_log
    assert person(game.do("narrate ana"), "Ana").shown_symptoms is None
    assert game.public_log == heard


@pytest.mark.parametrize("word", ["none", "Nothing."])
def test_no_symptoms_can_be_said_in_words(word):
    game = Game(BEN, "symptom ben a cough", f"symptom ben {word}")
    assert game.public_log[-1] == "Ben seems well again"


@pytest.mark.parametrize("words", ["party players", "players party", "party for players"])
def test_an_exports_words_come_in_either_order(tmp_path, words):
    game = Game(ANA, "note ana a traitor", f"export {words}")
    sheet = (tmp_path / "test-party-players.csv").read_text()
    assert "Ana" in sheet
    assert "traitor" not in sheet
    assert "one edition" in game.refused("export players rules")
    assert "one thing" in game.refused("export story party")


def test_the_legless_and_the_fallen_do_not_walk():
    game = island("add 7 hurt men", "condition all prone", "add 7 hurt legless women")
    scene = game.session.scene()
    for who in scene.order:
        seen = scene.rules.report.description(who)
        assert "crawling" in seen or "on the ground" in seen


def test_onset_means_that_symptoms_have_begun():
    game = island("add npc Cy man onset", "add npc Di woman", "set di stage onset")
    game.do("narrate cy", "narrate di")
    assert game.public_log[-2:] == ["Cy: feverish and irritable", "Di: feverish and irritable"]


def test_refusals_name_the_cause(tmp_path):
    game = island("add pc Ana woman")
    assert game.refused("calm") == "Nobody is raging."
    assert game.refused("calm ana") == "Ana is not raging."
    assert "No splash of blood is pending" in game.refused("splash")
    for start in ("rule weapon", "give ana"):
        assert "Did you mean burst?" in game.refused(f"{start} uzi damage 9 burts 3")
    (tmp_path / "house.json").write_text(json.dumps({"rules": "island", "tabels": []}))
    assert "no key called 'tabels' (Did you mean tables?)" in game.refused("rule from house.json")


def test_a_living_creature_from_a_file_can_come_as_a_zombie(tmp_path):
    block = {"Name": "Guard", "HP": {"Value": 40}, "Abilities": {"Str": 12, "Con": 12}}
    (tmp_path / "living.json").write_text(json.dumps(block))
    (guard,) = island("add from living.json as zombie").session.campaign.combatants
    assert guard.undead
    assert guard.side == "zombie"
