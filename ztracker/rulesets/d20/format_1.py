"""Bringing a creature from a save of format 1 up to date. Nothing here may ever change."""

from typing import Any

# The weapons of that format's library that lacked a trait. A save holds its own copy of each.
GAINED_TRAITS = {
    "longarm": (
        "shotgun",
        "rifle",
        "HK MP5",
        "Uzi",
        "AK-47",
        "M16A2",
        "M4 Carbine",
        "Remington 700",
        "Winchester 94",
        "Barrett Light Fifty",
        "Mossberg",
        "Benelli 121 M1",
        "sawed-off shotgun",
    ),
    "bow": ("compound bow",),
    "thrown": ("grenade", "dynamite", "thermite grenade", "Molotov cocktail"),
    "noiseless": (
        "crossbow",
        "flamethrower",
        "pepper spray",
        "taser",
        "whip",
        "mild acid",
        "Molotov cocktail",
    ),
}
# The guns of that format's library, which had no cartridges. A save holds its own copy of each.
CARTRIDGES = {
    "Beretta 92F": "9mm",
    "Glock 17": "9mm",
    "HK MP5": "9mm",
    "Uzi": "9mm",
    "pistol": "9mm",
    "Colt M1911": ".45",
    "Colt Python": ".357",
    "Desert Eagle": ".50AE",
    "Ruger Service-Six": ".38S",
    "S&W M29": ".44",
    "Barrett Light Fifty": ".50",
    "Benelli 121 M1": "12-gauge",
    "Mossberg": "12-gauge",
    "sawed-off shotgun": "12-gauge",
    "shotgun": "12-gauge",
    "M16A2": "5.56mm",
    "M4 Carbine": "5.56mm",
    "rifle": "5.56mm",
    "Remington 700": "7.62mm",
    "Winchester 94": ".444",
    "AK-47": "7.62mmR",
    "Pathfinder .22": ".22",
}


def upgrade(creature: dict[str, Any]) -> dict[str, Any]:
    """Whatever is malformed is left as it is, for the reader of saves to refuse by name."""
    if creature.get("kind") == "raider" and creature.get("faction") == "bystanders":
        creature = creature | {"faction": "raiders"}
    if not isinstance(weapons := creature.get("weapons"), list):
        return creature
    return creature | {"weapons": [_with_gained_trait(weapon) for weapon in weapons]}


def _with_gained_trait(weapon: Any) -> Any:
    if not isinstance(weapon, dict) or not isinstance(traits := weapon.get("traits"), list):
        return weapon
    if "ranged" not in traits or weapon.get("printed") is not None:
        return weapon  # the GM's own or a stat block's, which only shares the name
    gained = [trait for trait, names in GAINED_TRAITS.items() if weapon.get("name") in names]
    return weapon | {"traits": traits + gained}
