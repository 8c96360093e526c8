"""The words that introduce each part of a stat block, in the spellings that people use."""

import re

SIZES = "fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal"
TYPES = (
    "aberration|animal|construct|dragon|elemental|fey|giant|monstrous humanoid|humanoid|human"
    "|magical beast|beast|ooze|outsider|plant|undead|vermin"
)

# Labels followed by a number. Running text uses these words too, so the number must be there.
FIGURES = {
    "cr": "cr|challenge rating",
    "hd": "hd|hit dice|hit die",
    "hp": "hp|hps|hit points",
    "mas": "mas|mdt|massive damage|massive damage threshold",
    "init-bonus": "init|initiative",
    "speed": "spd|speed",
    "def": "defense|defence|def|ac|armor class|armour class",
    "touch": "touch|touch defense|touch ac",
    "flat-footed": "flat footed|flat footed defense|flat footed ac|flat foot|flat|ff",
    "bab": "bab|base attack|base atk|base attack bonus",
    "grapple": "grap|grp|grapple|grapple bonus",
    "bab/grapple": "bab/grap|bab/grp|bab/grapple|base attack/grapple|base atk/grapple"
    "|attack/grapple",
    "fort": "fort|fortitude|fort save",
    "ref": "ref|reflex|ref save|reflex save",
    "will": "will|will save",
    "str": "str|strength",
    "dex": "dex|dexterity",
    "con": "con|constitution",
    "int": "int|intelligence",
    "wis": "wis|wisdom",
    "cha": "cha|chr|charisma",
    "unused figure": "fs|fighting space|space|face|reach|s/r|fs/reach|space/reach|face/reach"
    "|ap|action points|rep|reputation|wealth|wealth bonus|level adjustment|xp",
}

# Labels followed by words.
TEXTS = {
    "name": "name",
    "kind": "size|type|size/type|size and type",
    "breakdown": "defense breakdown",
    "attack": "atk|atks|att|attack|attacks",
    "full attack": "full atk|full att|full attack|full attacks",
    "damage": "damage|dmg",
    "qualities": "sq|special qualities|special quality|sa|special attacks|special attack",
    "dr": "dr|damage reduction",
    "talents": "talents|talent|class features|class feature|class abilities",
    "skills": "skills|skill",
    "feats": "feats|feat",
    "group": "sv|saves|saving throws|abilities|ability scores",
    "note": "al|allegiance|allegiances|alignment|occupation|starting occupation|possessions"
    "|equipment|advancement|environment|organization|treasure|languages",
}

# These are everyday words too ("Special Agent"), so they are labels only before a colon.
_BEFORE_COLON = {
    "group": "statistics|stats|base statistics|attributes|offense|offence",
    "qualities": "special|specials|special abilities|special defenses|qualities|traits|defenses"
    "|defensive abilities",
}

# These are labels before a colon or an attack: "Melee slam +4 (1d6+4)".
_BEFORE_ATTACK = {
    "melee": "melee|melee attack|melee attacks|melee atk",
    "ranged": "ranged|ranged attack|ranged attacks|ranged atk",
}

ATTACK_KEYS = {"attack", "full attack", *_BEFORE_ATTACK}


def _letters(label: str) -> str:
    return re.sub(r"[ -]", "", label.casefold())


def _pattern(table: dict[str, str]) -> str:
    spellings = [spelling for row in table.values() for spelling in row.split("|")]
    spellings.sort(key=len, reverse=True)
    # Typeset sources leave hyphens inside words: "De-fense".
    gap = {" ": "[ -]{0,2}", "/": " ?/ ?"}
    return "|".join(
        "".join(gap.get(letter, f"{letter}-?") for letter in spelling[:-1]) + spelling[-1]
        for spelling in spellings
    )


_KEYS = {
    _letters(spelling): key
    for table in (FIGURES, TEXTS, _BEFORE_COLON, _BEFORE_ATTACK)
    for key, spellings in table.items()
    for spelling in spellings.split("|")
}

_FIGURE_AHEAD = r"(?=[+\dØ]|-(?![a-z])|n/a|none|fly\b|swim\b|climb\b|burrow\b)"
_FIGURE_LABEL = rf"(?P<figure>{_pattern(FIGURES)})\.? ?(?:[:=] ?|{_FIGURE_AHEAD})"
_TEXT_SPELLING = (
    rf"{_pattern(TEXTS)}"
    rf"|(?:{_pattern(_BEFORE_COLON)})(?= ?:| DR \d)"
    rf"|(?:{_pattern(_BEFORE_ATTACK)})(?= ?:|[^;()]{{0,60}}[+-] ?\d[^;()]{{0,30}}\()"
)
# The bracket is for "Talents (Fast Hero):".
_TEXT_LABEL = rf"(?P<text>{_TEXT_SPELLING})(?: ?\([^()]{{1,60}}\)(?=:))?(?: ?: ?| |(?=\+)|$)"
# "Large animal" has no label, so this matches nothing but the place where it starts.
_KIND_AHEAD = rf"(?=(?:{SIZES})(?:[ -]sized?)? (?:\w+ )?(?:{TYPES})(?: ?\(_*\))? ?(?:[;,.]|$))"
LABEL = re.compile(rf"(?<![\w/-])(?:{_FIGURE_LABEL}|{_TEXT_LABEL}|{_KIND_AHEAD})", re.I | re.A)
SECTION_TITLE = re.compile(r"(?:defen[sc]es?|offen[sc]e|statistics|stats):?", re.I)

_USED = {key: row for key, row in FIGURES.items() if key not in {"cr", "unused figure"}}
FIGURE_WITH_NUMBER = re.compile(
    rf"(?<![\w/-])(?:{_pattern(_USED)}|dr|damage reduction)\.? ?[:=]? ?[+-]?\d", re.I | re.A
)


def key_of(label: re.Match[str]) -> str:
    """Which part of the block a match of `LABEL` introduces."""
    spelling = label["figure"] or label["text"]
    return _KEYS[_letters(spelling)] if spelling else "kind"


def is_label(text: str) -> bool:
    return _letters(text.rstrip(":.")) in _KEYS
