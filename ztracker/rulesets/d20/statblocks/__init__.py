"""Reads d20 Modern stat blocks: text in, data out."""

from ztracker.rulesets.d20.statblocks.model import Attack, StatBlock
from ztracker.rulesets.d20.statblocks.reader import read_stat_block

__all__ = ["Attack", "StatBlock", "read_stat_block"]
