"""Words to actions. Importing the package fills the registry."""

from ztracker.commands import adding, d20, fate, fighting, gear, island, people, turns

__all__ = ["adding", "d20", "fate", "fighting", "gear", "island", "people", "turns"]
