"""The words that introduce each part of a stat block, in the spellings that people use."""

import re
from difflib import get_close_matches

SIZES = "fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal"
TYPES = (
    "aberration|animal|construct|dragon|elemental|fey|giant|monstrous humanoid|humanoid|human"
    "|magical beast|beast|ooze|outsider|plant|undead|vermin"
)

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
SECTION_TITLES = "defen[sc]e|offen[sc]e|statistics|stats|tactics|ecology|combat"
# Words that may stand before and after any figure's label: "Total Hit Points", "Will save bonus".
_PREFIX = r"(?:(?:total|max|maximum|average|avg)\.? )?"
_SUFFIX = r"(?: (?:bonus|modifier|mod|save|check|score|total|max|threshold)){0,2}"

# Labels followed by a number. Running text uses these words too, so the number must be there.
FIGURES = {
    "cr": "cr|challenge rating|challenge",
    "hd": "hd|hit dice|hit die",
    "hp": "hp|hps|hit points|health",
    "mas": "mas|mdt|massive damage",
    "init-bonus": "init|initiative",
    "speed": "spd|speed|base speed|land speed|movement",
    "def": "defense|defence|def|ac|armor class|armour class",
    "touch": "touch|touch defense|touch ac|tac|tch",
    "flat-footed": "flat footed|flat footed defense|flat footed ac|flat foot|flat|ff|ff ac",
    "bab": "bab|base attack|base atk|base att",
    "melee bonus": "melee bonus|melee attack bonus",
    "ranged bonus": "ranged bonus|ranged attack bonus",
    "grapple": "grap|grp|grapple|cmb",
    "bab/grapple": "bab/grap|bab/grp|bab/grapple|base attack/grapple|base atk/grapple"
    "|attack/grapple|base atk/grp|base attack/grp|base attack bonus/grapple",
    "fort": "fort|fortitude",
    "ref": "ref|reflex",
    "will": "will",
    "str": "str|strength",
    "dex": "dex|dexterity",
    "con": "con|constitution",
    "int": "int|intelligence",
    "wis": "wis|wisdom",
    "cha": "cha|chr|charisma",
    "unused figure": "fs|fighting space|space|face|reach|s/r|f/r|fs/reach|space/reach|face/reach"
    "|ap|action points|rep|reputation|wealth|level adjustment|xp|cmd",
}

# Labels followed by words.
TEXTS = {
    "name": "name",
    "kind": "size|type|size/type|size and type|race",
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
    "|equipment|advancement|environment|organization|treasure|languages|senses|source|gear",
}

# These are everyday words too ("Special Agent"), so they are labels only before a colon.
_BEFORE_COLON = {
    "group": "statistics|stats|base statistics|attributes|offense|offence",
    "qualities": "special|specials|special abilities|special defenses|qualities|traits|defenses",
}

# These are labels before a colon or a word in lower case: "Immune cold", but not "Immune Carrier".
_BEFORE_LIST = {
    "qualities": "immune|immunities|resist|weakness|weaknesses|aura|defensive abilities"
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
    for table in (FIGURES, TEXTS, _BEFORE_COLON, _BEFORE_LIST, _BEFORE_ATTACK)
    for key, spellings in table.items()
    for spelling in spellings.split("|")
}

_FIGURE_AHEAD = r"(?=[+\dØ]|-(?![a-z])|n/a|none|fly\b|swim\b|climb\b|burrow\b)"
_FIGURE_LABEL = rf"{_PREFIX}(?P<figure>{_pattern(FIGURES)}){_SUFFIX}\.? ?(?:[:=] ?|{_FIGURE_AHEAD})"
_TEXT_SPELLING = (
    rf"{_pattern(TEXTS)}"
    rf"|(?:{_pattern(_BEFORE_COLON)})(?= ?:| DR \d)"
    rf"|(?:{_pattern(_BEFORE_LIST)})(?= ?:| (?-i:[a-z]))"
    rf"|(?:{_pattern(_BEFORE_ATTACK)})(?= ?:|[^;()]{{0,60}}[+-] ?\d[^;()]{{0,30}}\()"
)
# The bracket is for "Talents (Fast Hero):".
_TEXT_LABEL = rf"(?P<text>{_TEXT_SPELLING})(?: ?\([^()]{{1,60}}\)(?=:))?(?: ?: ?| |(?=\+)|$)"
# "Large animal" has no label, so this matches nothing but the place where it starts.
_KIND_AHEAD = (
    rf"(?:(?:[LNCT][GNE]|N|(?:lawful|neutral|chaotic|true)(?: good| neutral| evil)?),? )?"
    rf"(?=(?:{SIZES})(?:[ -]sized?)?[ /,]+(?:\w+[ /])?(?:{TYPES})(?: ?\(_*\))?"
    rf"(?: ?[;,./]| ?$|(?-i:[A-Z])| (?:{_pattern(FIGURES)})[: ]+[-+\d]| senses| al ))"
)
GLUED_LABEL = re.compile(rf"{_FIGURE_LABEL}|{_TEXT_LABEL}|{_KIND_AHEAD}", re.I | re.A)
LABEL = re.compile(rf"(?<![\w/-])(?:{GLUED_LABEL.pattern})", re.I | re.A)
SECTION_TITLE = re.compile(rf"(?:{SECTION_TITLES}|defen[sc]es|special abilities):?", re.I)

_USED = {key: row for key, row in FIGURES.items() if key not in {"cr", "unused figure"}}
FIGURE_WITH_NUMBER = re.compile(
    rf"(?<![\w/-])(?:{_pattern(_USED)}|dr|damage reduction)\.? ?[:=]? ?[+-]?\d", re.I | re.A
)


def key_of(label: re.Match[str]) -> str:
    """Which part of the block a match of `LABEL` introduces."""
    spelling = label["figure"] or label["text"]
    return _KEYS[_letters(spelling)] if spelling else "kind"


def key_named(text: str) -> str | None:
    """Which part of the block a text introduces, if it is a label and nothing more."""
    text = text.strip(":. ")
    label = LABEL.fullmatch(f"{text}:") if len(text) < 40 else None
    return key_of(label) if label else None


def figure_spelled_like(label: str) -> tuple[str, str] | None:
    """The key and spelling of a figure whose label differs by about one letter in ten."""
    keys = {spelling: key for key, row in _USED.items() for spelling in row.split("|")}
    close = get_close_matches(label.lower(), keys, n=1, cutoff=0.9)
    return (keys[close[0]], close[0]) if close else None


def is_label(text: str) -> bool:
    return key_named(text) is not None
