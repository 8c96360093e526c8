"""Finds a creature's name, size and type."""

import re

from attrs import evolve

from ztracker.rulesets.d20.statblocks.fields import BEFORE_LABELS, PLAIN_LINE, UNKNOWN_LABEL, Field
from ztracker.rulesets.d20.statblocks.labels import SIZES, TYPES
from ztracker.rulesets.d20.statblocks.text import (
    BONUS_OR_DICE,
    quoted,
    split,
    trimmed,
    unbracket,
)

MAX_NAME = 80
_NEAR = 6  # How far under the name its description may stand.
_SENTENCE = re.compile(
    r"\b[a-z]+\.$|[?!]$|\d\. [A-Z]|\b(?:[Hh]ere|[Tt]his|[Tt]hese|is|are|my|you|has)\b|^I'?m? "
)
_BOOKS = "manual|bestiary|rulebook|handbook|sourcebook|compendium|folio|codex|libris|m?srd|ogl"
_CITATION = (
    rf"\b(?:{_BOOKS})\b|\b(?:p|pg|pp|page)\.? ?\d|\b(?:3\.5e?|3e|d20 modern) (?:creature|npc)"
)
# What forums and wikis put around a block: their buttons, dates, addresses and trails of links.
_DEBRIS = re.compile(
    r"^\W*(?:spoilers?|show|hide|quote|code|edit|reply|contents|print|stat ?block|[\W\d]*)\W*$"
    r"|^(?:[LNCT][GNE]|N|\d(?:\.\d)?e)$"  # An alignment or an edition, as a wiki's tag.
    r"|^(?:spoiler|from|jump to|(?:originally )?posted|click|join date|last edited|written by|by)\b"
    rf"|\d[-/]\d\d?[-/]\d\d|\b(?:19|20)\d\d\b.*\d:\d|https?:|d&d|www\.| > |^\(.*\)$|{_CITATION}",
    re.I,
)
_BASIC_CLASSES = "Strong|Fast|Tough|Smart|Dedicated|Charismatic"
_CLASS_LEVELS = re.compile(rf"(?:[A-Za-z][^:;]{{0,150}} |(?:(?:{_BASIC_CLASSES})\d?/?)+)\d\d?\)?")


def _could_be_name(field: Field) -> bool:
    if field.key in {BEFORE_LABELS, "name"}:
        return True
    if field.key not in {UNKNOWN_LABEL, PLAIN_LINE} or BONUS_OR_DICE.search(field.text):
        return False
    if field.label and field.text and not _CLASS_LEVELS.fullmatch(trimmed(field.text)):
        return False
    text = _without_citation(str(field))
    return len(text) <= 2 * MAX_NAME and not (_SENTENCE.search(text) or _DEBRIS.search(text))


def _without_citation(text: str) -> str:
    return re.sub(rf"(?i)(?<=\S)(?: ?[(\[]| - |, )[^()\[\]]{{0,60}}?(?:{_CITATION}).*", "", text)


def name_place(fields: list[Field]) -> int | None:
    """Where the name is. The last candidate wins, so a page title further up does not."""
    places = [at for at, field in enumerate(fields) if _could_be_name(field)]
    if len(places) > 1 and _describes(fields[places[-1]], fields[places[-2] : places[-1]]):
        return places[-2]
    return places[-1] if places else None


def _describes(field: Field, above: list[Field]) -> bool:
    """Whether this is "Smart 4/Field Scientist 7" or "Medium mutant", under the real name."""
    if ":" in str(field) or field.key == "name":
        return False
    text, *_ = split(field.text, ";") or [""]
    if _CLASS_LEVELS.fullmatch(text):
        return len(above) == 1 or bool(re.match(r"(?i)(?:male|female|human)\b", text))
    is_kind = re.fullmatch(rf"(?i:{SIZES})(?:[ -]sized?)? [a-z ]+|(?i:male|female) .*", text)
    return len(above) == 1 and bool(is_kind or above[0].key == "name")


def take_name(fields: list[Field], place: int) -> tuple[str, list[Field]]:
    """The name, and the fields with only what describes the creature left in its place."""
    field = fields[place]
    text = _without_citation(field.text if field.key == "name" else str(field))
    name, *description = split(text, "[:;]") or [""]
    notes = [Field("note", "Description", "; ".join(description))] if description else []
    below = [
        evolve(each, key="note", label="Description", text=trimmed(each.text))
        if each.key in {BEFORE_LABELS, PLAIN_LINE} and _describes(each, [field])
        else each
        for each in fields[place + 1 : place + _NEAR]
    ]
    return name.rstrip(" -(/"), [*fields[:place], *notes, *below, *fields[place + _NEAR :]]


def checked_name(name: str, unread: list[str]) -> str:
    if not name:
        unread.append("No name was found.")
    elif len(name) > MAX_NAME:
        unread.append(f"The name was cut to {MAX_NAME} characters.")
    return name[:MAX_NAME].rstrip()


def size_and_type(fields: list[Field], unread: list[str]) -> tuple[str | None, str]:
    printed = " ".join(field.text for field in fields if field.key == "kind")
    words = unbracket(printed)[0].lower()
    size = re.search(rf"\b(?:{SIZES})\b", words) or re.search(
        rf"(?<=\()(?:{SIZES})\b", printed.lower()
    )
    kinds = re.findall(rf"\b(?:{TYPES})\b", words)
    for what, found in (("size", size), ("creature type", kinds)):
        if not found:
            unread.append(f"No {what} was found{f' in {quoted(printed)}' if printed else ''}.")
    kinds = ["humanoid" if kind == "human" else kind for kind in kinds] or [""]
    if len(set(kinds)) > 1:
        unread.append(f"{quoted(printed)} names several types; {kinds[-1]} was taken.")
    return size[0] if size else None, kinds[-1]
