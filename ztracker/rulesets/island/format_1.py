"""The island's part of a combatant who was saved in format 1."""

from typing import Any

FACTIONS = {"party": "party", "zombie": "zombies", "other": "bystanders"}
SYMPTOMS = ("feverish and irritable", "illogical and quick to anger", "incoherent and violent")
CARTRIDGES = {"pistol": "9mm", "rifle": "5.56mm", "shotgun": "12-gauge"}  # its guns had none


def upgrade(saved: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had sides and no factions, so a raider was only known by their kind."""
    who = dict(saved)
    side = who.pop("side_in_life", "other")
    who["faction_in_life"] = FACTIONS.get(str(side), side)
    if who.get("kind") == "raider":
        for field in ("faction", "faction_in_life"):
            if who.get(field) == "bystanders":
                who[field] = "raiders"
    if who.get("stage") in ("decline", "gone"):
        who["shown_symptoms"] = _symptoms_shown(who)
    return who


def _symptoms_shown(who: dict[str, Any]) -> str | None:
    """Format 1 showed them without the GM's word, so the players have seen these."""
    try:
        whole = max(1, who.get("living", {}).get("int", 10))
        return str(SYMPTOMS[3 * min(who.get("int_lost", 0), whole - 1) // whole])
    except (AttributeError, TypeError, IndexError):  # the reader of saves refuses it by name
        return None
