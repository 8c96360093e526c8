"""The island's part of a combatant who was saved in format 1."""

from typing import Any

FACTIONS = {"party": "party", "zombie": "zombies", "other": "bystanders"}


def upgrade(saved: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had sides and no factions, so a raider was only known by their kind."""
    who = dict(saved)
    side = who.pop("side_in_life", "other")
    who["faction_in_life"] = FACTIONS.get(str(side), side)
    if who.get("kind") == "raider":
        for field in ("faction", "faction_in_life"):
            if who.get(field) == "bystanders":
                who[field] = "raiders"
    return who
