"""Finds a creature's name, size and type."""

import re

from ztracker.rulesets.d20.statblocks.fields import BEFORE_LABELS, PLAIN_LINE, UNKNOWN_LABEL, Field
from ztracker.rulesets.d20.statblocks.labels import SIZES, TYPES
from ztracker.rulesets.d20.statblocks.text import (
    BONUS_OR_DICE,
    blank_brackets,
    quoted,
    trimmed,
    unbracket,
)

MAX_NAME = 80
_SENTENCE = re.compile(r"\b[a-z]+\.$")
_CLASS_LEVELS = re.compile(r"[A-Za-z][^:;]{0,150} \d\d?\)?")


def _could_be_name(field: Field) -> bool:
    """Whether a field that comes before the statistics could be the name."""
    if field.key in {UNKNOWN_LABEL, PLAIN_LINE} and BONUS_OR_DICE.search(field.text):
        return False
    if field.key == UNKNOWN_LABEL:
        return not field.text or bool(_CLASS_LEVELS.fullmatch(trimmed(field.text)))
    if field.key == PLAIN_LINE:
        return len(field.text) <= 2 * MAX_NAME and not _SENTENCE.search(field.text)
    return field.key in {BEFORE_LABELS, "name"}


def find_name(fields: list[Field]) -> tuple[str, list[Field]]:
    """The name among the fields above the statistics, and those fields without it.

    The nearest candidate wins, so a page title further up does not.
    """
    rest = list(fields)
    while rest and not _could_be_name(rest[-1]):
        rest.pop()
    if not rest:
        return "", fields
    skipped = fields[len(rest) :]
    nearest = rest.pop()
    text = nearest.text if nearest.key == "name" else str(nearest)
    cut = re.search(r"[:;]", blank_brackets(text))
    name, description = (text[: cut.start()], text[cut.end() :]) if cut else (text, "")
    if _describes_one_above(nearest, name, rest):
        name, description = str(rest.pop()), text
    if trimmed(description):
        skipped.insert(0, Field("note", "Description", trimmed(description)))
    return trimmed(name).rstrip(" -("), rest + skipped


def _describes_one_above(field: Field, text: str, above: list[Field]) -> bool:
    """Whether this is "Smart 4/Field Scientist 7;" under the real name."""
    if not above or not _could_be_name(above[-1]) or ":" in str(field):
        return False
    return bool(_CLASS_LEVELS.fullmatch(trimmed(text))) or (
        above[-1].key == UNKNOWN_LABEL and not above[-1].text
    )


def checked_name(name: str, unread: list[str]) -> str:
    if not name:
        unread.append("No name was found.")
    elif len(name) > MAX_NAME:
        unread.append(f"The name was cut to {MAX_NAME} characters.")
    return name[:MAX_NAME].rstrip()


def size_and_type(fields: list[Field], unread: list[str]) -> tuple[str | None, str]:
    printed = " ".join(field.text for field in fields if field.key == "kind")
    words = unbracket(printed)[0].lower()
    size = re.search(rf"\b(?:{SIZES})\b", words)
    kinds = re.findall(rf"\b(?:{TYPES})\b", words)
    for what, found in (("size", size), ("creature type", kinds)):
        if not found:
            unread.append(f"No {what} was found{f' in {quoted(printed)}' if printed else ''}.")
    kinds = ["humanoid" if kind == "human" else kind for kind in kinds] or [""]
    if len(set(kinds)) > 1:
        unread.append(f"{quoted(printed)} names several types; {kinds[-1]} was taken.")
    return size[0] if size else None, kinds[-1]
