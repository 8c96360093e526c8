"""The verbs that every rule set shares. Importing the package registers them."""

from ztracker.commands.verbs import (
    adding,
    conditions,
    fighting,
    gear,
    health,
    people,
    places,
    sides,
    time,
    turns,
)

__all__ = [
    "adding",
    "conditions",
    "fighting",
    "gear",
    "health",
    "people",
    "places",
    "sides",
    "time",
    "turns",
]
