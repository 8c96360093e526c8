"""Rewrites a line so that each figure follows its own label, which is all the reader looks for."""

import re

from ztracker.rulesets.d20.statblocks.labels import (
    FIGURES,
    GLUED_LABEL,
    LABEL,
    SECTION_TITLES,
    TYPES,
    key_named,
    key_of,
)

_CLAUSE = r"(?:^|(?<=[;,] ))"
_DICE = r"\d{1,3}d\d{1,2}(?: ?[-+] ?\d{1,3}(?:d\d{1,2})?){0,9}"
_HP = r"(?i:hps?|hit points)\b"
_ABILITY = r"(?i:str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom)"
_VALUE = r"(?:[-+]? ?\d{1,3}|[-Ø])"
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # A scanner takes the digit 1 for the letter l, and drops spaces: "Strl8", "2dl2", "ld6+1".
        (rf"\b({_ABILITY}) ?ll\b", r"\1 11"),
        (rf"\b({_ABILITY}) ?l(?=\d\b)", r"\1 1"),
        (r"(?<=\dd)l(?=[02](?!\d))", "1"),
        (r"(?<!\d)(?<!\bl)ld(?=(?:[3468]|1[02])[-+]\d)", " 1d"),
        # Hit points and Hit Dice that stand before their label, or have none.
        (rf"{_CLAUSE}(\d+) ?{_HP}(?= ?[;,(]|\.?$)", r"HP \1"),
        (rf"{_CLAUSE}(?={_DICE} ?[(;,] ?(?:\d+ ?{_HP}|{_HP}:? ?\d))", "HD "),
        (rf"\b(?i:hd|hit dice|{_HP}):? ({_DICE}) ?[;,=(] ?(\d+)\)?(?=[;,]|\.?$)", r"HD \1 (\2 hp)"),
        # A score set off by a comma or a dash, and one left blank. "+1 Dex, 2" is neither.
        (rf"(?<![-+]\d )\b({_ABILITY}|(?i:charisma)) ?(?:, ?|- )(?=\d+\b)", r"\1: "),
        (rf"(?<=[-\d][, ] |.[-\d] )({_ABILITY})(?= ?,? {_ABILITY}\b ?[-\dØ,:])", r"\1:"),
        # The saves, which always come in one order.
        (rf"\bF ?/ ?R ?/ ?W\b|\b(?i:saves|sv)(?=:? {_VALUE} ?/)", "Fort/Ref/Will"),
        (rf"\b(?i:for)(?=:? ?{_VALUE}[;, ]+(?i:ref))", "Fort"),
        (
            rf"\bF:? ?({_VALUE})[;,/ ]+R:? ?({_VALUE})[;,/ ]+W:? ?(?=[-+\d])",
            r"Fort \1, Ref \2, Will ",
        ),
        # A character generator shows its working after each total. That of Defense is of use.
        (r"^((?i:armou?r class|ac|defen[sc]e):? \d+) ?= ?10 (.*)", r"\1 (\2)"),
        (r"^([A-Za-z ()-]{2,30}:? [-+]?\d[-+/\d]*) ?= ?[-+]?\d+ ?[-+\[][^;]*$", r"\1"),
        (r"^Attack \((?:handheld|melee)\)(?=: [-+/\d]+$)", "Melee bonus"),
        (r"^Attack \((?:missile|ranged)\)(?=: [-+/\d]+$)", "Ranged bonus"),
        (r"[(\[](CR:? ?[\d/]+)[)\]]", r"\1 "),
    )
]
_MEDIUM = re.compile(rf"\b(?:med\b\.?|medium(?=size))[ -]?(?:sized? )?(?=(?:{TYPES})\b)", re.I)
_JOINED = re.compile(
    rf"(?:^|(?<=[:;,] ))((?:[A-Za-z -]{{2,20}}/){{1,5}}[A-Za-z -]{{1,20}}?):? "
    rf"((?:{_VALUE} ?/ ?){{1,5}}{_VALUE})(?![/\w])"
)
_HEADING = re.compile(rf" ?(?<!Special )(?=[A-Z])(?i:{SECTION_TITLES}):? ?(?=[A-Z]|hp)")
_SEAM = re.compile(r"(?<=[a-z\d).])(?=[A-Z])|(?<=\))(?=hp)|(?<=[\d).']) / ")


def spelled_out(line: str) -> str:
    line = _MEDIUM.sub("Medium ", line)
    if not re.search(r"\d|[a-z][A-Z][a-z]+:", line):
        return line
    line = _SEAM.sub(_parted, _HEADING.sub(_without_heading, line))
    for pattern, replacement in _REWRITES:
        line = pattern.sub(replacement, line)
    return _JOINED.sub(_paired, line).removeprefix("; ")


def _without_heading(heading: re.Match[str]) -> str:
    """A section's title that was run in: "Spot +4 DEFENSE AC 12"."""
    return "; " if GLUED_LABEL.match(heading.string, heading.end()) else heading[0]


def _parted(seam: re.Match[str]) -> str:
    """Lines that lost the break between them, or have a slash for it: "(2d8)Fort +1"."""
    label = GLUED_LABEL.match(seam.string, seam.end())
    if not label:
        return seam[0]
    follows_its_value = not seam[0] and seam.string[seam.start() - 1].isdigit()  # "26HP 13AC"
    return "" if follows_its_value and key_of(label) in {"hp", "hd", "def"} else "; "


def _paired(joined: re.Match[str]) -> str:
    """Turn "AC/Touch 15/11" into "AC: 15; Touch: 11"."""
    labels, values = joined[1].split("/"), joined[2].split("/")
    are_figures = all(key_named(label) in FIGURES for label in labels)
    if len(labels) != len(values) or not are_figures or LABEL.match(joined[0]):
        return joined[0]
    return "; ".join(f"{a.strip()}: {b.strip()}" for a, b in zip(labels, values, strict=True))
