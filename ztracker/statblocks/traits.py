"""Reads skills, feats and damage reduction."""

import re

from ztracker.statblocks.fields import Field
from ztracker.statblocks.phrases import (
    SIGNED,
    is_nothing,
    masked,
    number,
    quoted,
    split,
    trimmed,
    unbracket,
)

_LONGEST_FEAT = 7  # In words. Anything longer is a sentence about feats.
_LANGUAGE = re.compile(r"read ?/|speak|read\b|write\b|language", re.I)
_REDUCTION = re.compile(r"\b(?:DR|dam-?age re-?duc-?tion):? ?(\d{1,3})\b(?: ?/ ?([^,;:]*))?", re.I)


def read_skills(text: str, skills: dict[str, int], notes: list[str], unread: list[str]) -> None:
    languages = []
    for entry in split(text, r"[,;]|(?<=\d)\.? (?=(?-i:[A-Z]))"):
        # A bracket may follow the bonus: "Survival +1 (+5 when tracking)".
        bonus = re.search(rf"({SIGNED}|(?<= )\d{{1,3}}) ?(\(_*\))?$", masked(entry))
        name = trimmed(entry[: bonus.start()]).lower() if bonus else ""
        if bonus and name:
            if skills.setdefault(name, number(bonus[1])) != number(bonus[1]):
                unread.append(f"The skill {quoted(name)} is listed twice; the first stands.")
            if bonus[2]:
                notes.append(f"Skill: {entry}")
        elif _LANGUAGE.match(entry):
            languages.append(entry)
        elif not is_nothing(unbracket(entry)[0]):
            unread.append(f"The skill {quoted(entry)} was not understood.")
    if languages:
        notes.append(f"Languages: {', '.join(languages)}")


def read_feats(text: str, unread: list[str]) -> list[str]:
    names = {feat: unbracket(feat)[0] for feat in split(text, "[,;]")}
    if any(len(name.split()) > _LONGEST_FEAT for name in names.values()):
        unread.append(f"The feats {quoted(text)} are not a list of names, and were left out.")
        return []
    return [feat.lower() for feat in split(text, "[,;]") if not is_nothing(names[feat])]


def read_reduction(fields: list[Field], unread: list[str]) -> tuple[int, str] | None:
    """The highest damage reduction printed, and what bypasses it."""
    found: list[tuple[int, str]] = []
    for field in fields:
        if field.key not in {"dr", "qualities", "talents"}:
            continue
        # A Tough hero's talents are listed step by step: "damage reduction 1/-, 2/-".
        text = re.sub(r"(?<=/-),? (?:and )?(?=\d/-)", ", DR ", str(field))
        for entry in split(text, "[,;]"):
            if reduction := _REDUCTION.search(entry):
                bypass = trimmed(reduction[2] or "")
                nothing = is_nothing(bypass) or bypass.startswith("-")
                found.append((int(reduction[1]), "" if nothing else bypass))
    if len({bypass for _, bypass in found}) > 1:
        unread.append("Several kinds of damage reduction are printed; the highest was taken.")
    return max(found, default=None)
