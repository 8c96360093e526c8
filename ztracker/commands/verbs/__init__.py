"""The verbs that every rule set shares. Importing the package registers them."""

from ztracker.commands.verbs import (
    adding,
    conditions,
    fighting,
    gear,
    health,
    journal,
    people,
    places,
    rules,
    sides,
    supplies,
    symptoms,
    time,
    turns,
)

__all__ = [
    "adding",
    "conditions",
    "fighting",
    "gear",
    "health",
    "journal",
    "people",
    "places",
    "rules",
    "sides",
    "supplies",
    "symptoms",
    "time",
    "turns",
]
