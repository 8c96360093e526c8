"""Reads skills, feats and damage reduction."""

import re

from ztracker.statblocks.fields import Field
from ztracker.statblocks.phrases import SIGNED, is_nothing, masked, number, quoted, split, trimmed

_LANGUAGE = re.compile(r"read ?/|speak|read\b|write\b|language", re.I)
_REDUCTION = re.compile(r"\b(?:DR|dam-?age re-?duc-?tion):? ?(\d{1,3})\b(?: ?/ ?([^,;]*))?", re.I)


def read_skills(text: str, notes: list[str], unread: list[str]) -> dict[str, int]:
    skills: dict[str, int] = {}
    languages = []
    for entry in split(text, r"[,;]|(?<=\d)\.? (?=(?-i:[A-Z]))"):
        bonus = re.search(rf"{SIGNED}|(?<= )\d{{1,3}}$", masked(entry))
        name = trimmed(entry[: bonus.start()]).lower() if bonus else ""
        if bonus and name:
            if skills.setdefault(name, number(bonus[0])) != number(bonus[0]):
                unread.append(f"The skill {quoted(name)} is listed twice; the first stands.")
            if entry[bonus.end() :]:
                notes.append(f"Skill: {entry}")
        elif _LANGUAGE.match(entry):
            languages.append(entry)
        elif not is_nothing(entry):
            unread.append(f"The skill {quoted(entry)} has no bonus, and was left out.")
    if languages:
        notes.append(f"Languages: {', '.join(languages)}")
    return skills


def read_feats(text: str) -> list[str]:
    return [feat.lower() for feat in split(text, "[,;]") if not is_nothing(feat)]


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
