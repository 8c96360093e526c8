"""Saves in format 1, which every later release must open whole. Never write them again."""

import json
import shutil

import pytest

from tests.game import Game
from tests.storage.test_reading import FROZEN
from ztracker.session import Session


def thawed(rules, path):
    shutil.copyfile(FROZEN / f"{rules}.json", path)
    game = Game()
    game.session = Session.open(path, live=True)
    return game


def holds_all_of(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds_all_of(whole[key], part[key]) for key in part)
    if isinstance(part, set):  # a weapon may gain traits
        return part <= set(whole)
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds_all_of, whole, part))
    return whole == part


CARTRIDGES = {"pistol": "9mm", "Glock 17": "9mm", "rifle": "5.56mm", "shotgun": "12-gauge"}
FACTIONS = {"party": "party", "zombie": "zombies", "other": "bystanders"}


def respelt(who):
    """A combatant as format 2 has them."""
    if "edge" in who:
        who["tiebreak"] = who.pop("edge")
    for old, new in (("side", "faction"), ("side_in_life", "faction_in_life")):
        if old in who:
            who[new] = FACTIONS[who.pop(old)]
    if who.get("kind") == "raider":
        who["faction"] = "raiders"
    if "alias" in who:
        who["disguise"] = {"name": who.pop("alias"), "side": "other"}
    for ending in filter(None, who.get("conditions", {}).values()):
        ending["moment"] = ending.pop("edge")
    if timers := who.get("timers"):
        who["timers"] = {name.replace("end of ", "end of: "): timers[name] for name in timers}
    for weapon in who.get("weapons", ()):
        if "traits" in weapon:
            weapon["traits"] = set(weapon["traits"])
    for gun, cartridge in CARTRIDGES.items():
        if rounds := who.get("spare", {}).pop(gun, 0):
            items = who.setdefault("items", {})
            items[cartridge] = items.get(cartridge, 0) + rounds
    if not who.get("spare"):
        who.pop("spare", None)
    return who


@pytest.mark.parametrize("rules", ["d20", "island"])
def test_nothing_is_lost_when_it_is_saved_again(rules, path):
    thawed(rules, path).session.write()
    frozen = json.loads((FROZEN / f"{rules}.json").read_bytes())
    del frozen["history"], frozen["format"]
    frozen["combatants"] = list(map(respelt, frozen["combatants"]))
    frozen["pending"] = {"line": frozen["pending"]["line"]}  # the tests below answer it
    assert holds_all_of(json.loads(path.read_bytes()), frozen)


def test_d20(path):
    game = thawed("d20", path)
    assert (game.view["clock"], game.view["round"], game.turn) == (40 * 60, 1, "Zoë")
    assert (game["Zoë"]["hp"], game["Zoë"]["max_hp"], game["Zoë"]["defense"]) == (62, 68, 14)
    assert (game["Z1"]["head_hp"], game["Z1"]["hp"], game["Z1"]["holding"]) == (2, 20, "Zoë")
    assert (game["Ben"]["infected"], game["Ben"]["note"]) == (True, "has the car keys")
    assert game["Dev"]["lost_limbs"] == ["right leg"]
    assert (game["H1"]["hidden"], game["Cho"]["sitting_out"]) == (True, True)
    assert "rising" in game["raider"]["timers"]
    assert "Zoë's damage" in game.question
    assert not game.answer(3).do("next", "horde", "bring diner").question


def test_island(path):
    game = thawed("island", path)
    assert (game.view["clock"], game.view["settings"]["head-kill"]) == (5 * 3600, 40)
    assert [game[name]["grip"] for name in ("Z1", "Z2")] == ["grapple", "grab"]
    assert (game["Ben"]["infected"], game["Ben"]["max_load"]) == (True, 230)
    assert (game["Cho"]["immune"], game["Cho"]["limbs"]["left arm"]) == (True, 15)
    assert [game[name]["age"] for name in ("Z1", "Z5", "H1")] == ["ripe", "fresh", "archaic"]
    assert "Zoë's damage" in game.question
    assert not game.answer(3).do("next", "horde", "bring ferry").question
