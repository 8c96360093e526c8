"""Every number in a block is read, reported, or ignored by one of the rules named here.

A number has been read or reported if changing it changes the creature or its preview. The
creature's note is left out of the comparison: being filed there does not count.
"""

import re

import pytest
from attrs import evolve

from tests.statblocks.samples import RUN_IN, SECTIONED, table
from ztracker.core.model.errors import Refusal
from ztracker.rulesets.d20.statblocks.entry import read_entry

IGNORED = {
    "ratings and rewards play no part in a fight": r"\b(?:CR|Challenge Rating|XP|AP|Rep)\W+\d+",
    "the tracker has no map": r"(?<!Spd )(?<!Speed )\b\d+(?: ft|-foot)",
    "the printed hit points replace the Hit Dice's sides and bonus": r"d(?:12|10)(?:\+3)?",
    "the Defense totals include Dex and size": r"\d (?:Dex|size)",
    "the skill totals include what a footnote explains": r"Includes the –\d",
    "the digits of a name among possessions are no figure": r"Possessions: .*",
}
BLOCKS = {
    "run-in": RUN_IN,
    "a label a line": RUN_IN.replace("; ", "\n"),
    "table": table("| {} | {} |"),
    "labelled lines": table("{}: {}"),
    "sectioned": SECTIONED,
}
PIECES = [
    "Melee tail +31 (7d4+23)",
    "ranged spit +31 (7d4+23)",
    "Tail +31 melee (7d4+23/17-20 plus 5d8 acid)",
    "Tail: +31 to hit, 7d4+23 damage",
    "Statistics: Wis 31",
    "Mystery: Wis 31, Grap +23",
    "*Wis 31, Grap +23",
    "SPECIAL: DR 31",
    "Hide (Ex): It has DR 31/fire.",
    "Listen +31",
    "7d4+23",
]


def outcome(text):
    try:
        entry, preview = read_entry(text)
    except Refusal as refusal:
        return str(refusal)
    return evolve(entry, note=""), preview


def lost_numbers(text, start=0, end=None):
    """The places of the numbers in that part of the text that make no difference."""
    original = outcome(text)
    lost = []
    for number in re.compile(r"\d+").finditer(text, start, end or len(text)):
        changed = f"{text[: number.start()]}{int(number[0]) + 1}{text[number.end() :]}"
        if outcome(changed) == original:
            lost.append(number.start())
    return lost


@pytest.mark.parametrize("layout", BLOCKS)
def test_every_number_is_read_reported_or_ignored_by_a_named_rule(layout):
    text = BLOCKS[layout]
    ignored = [range(*each.span()) for rule in IGNORED.values() for each in re.finditer(rule, text)]
    unexplained = [at for at in lost_numbers(text) if not any(at in span for span in ignored)]
    assert [text[max(0, at - 20) : at + 10] for at in unexplained] == []


@pytest.mark.parametrize("piece", PIECES)
@pytest.mark.parametrize(("layout", "joint"), [("sectioned", "\n"), ("run-in", "; ")])
def test_an_attack_or_figure_counts_wherever_it_is_put(layout, joint, piece):
    text = BLOCKS[layout]
    for place in re.finditer(joint, text):
        start = place.end()
        longer = text[:start] + piece + joint + text[start:]
        assert not lost_numbers(longer, start, start + len(piece)), text[start - 30 : start]
