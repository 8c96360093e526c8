"""Puts the third edition's separate Damage line back beside the attacks that it belongs to."""

import re

from ztracker.rulesets.d20.statblocks.fields import BARE_ATTACK, Field
from ztracker.rulesets.d20.statblocks.labels import ATTACK_KEYS
from ztracker.rulesets.d20.statblocks.report import Report
from ztracker.rulesets.d20.statblocks.text import SIGNED, is_nothing, quoted, singular, split

# "or" and "and" start another entry only before a name and dice: not in "1d6 and disease".
_NEXT_DAMAGE = r"[,;](?: or\b| and\b)?|\bor\b|\band\b(?=(?: [a-z]+){1,3} \d+d\d)"
_DAMAGE = re.compile(r"(?:\d )?(?P<name>[^\d(]*?):? ?\(?(?P<damage>\d.*)")


def with_damage(fields: list[Field], report: Report) -> list[Field]:
    """The fields, with each Damage line merged into the nearest attack line above it."""
    merged: list[Field] = []
    latest = None
    for field in fields:
        if field.key in {*ATTACK_KEYS, BARE_ATTACK}:
            latest = len(merged)
        if field.key != "damage" or is_nothing(field.text):
            merged.append(field)
        elif latest is None or not re.search(SIGNED, merged[latest].text):
            report.unread.append(f"{quoted(str(field))} belongs to no attack, and was left out.")
        else:
            merged[latest] = _merged(merged[latest], field, report)
    return merged


def _merged(line: Field, damage: Field, report: Report) -> Field:
    entries = split(damage.text, _NEXT_DAMAGE)
    routines = [split(each, r"[,;]|\band\b") for each in split(line.text, r"\bor\b")]
    # With no names to go by, the damage is in the order of the attacks.
    in_order = iter(entries if len(entries) == sum(map(len, routines)) else [])
    used = set()
    for routine in routines:
        for at, attack in enumerate(routine):
            if entry := _entry_for(attack, entries, next(in_order, "")):
                used.add(entry.string)
                printed = entry["damage"]
                unclosed = printed.count(")") > printed.count("(")
                routine[at] = f"{attack} ({printed.replace(')', '', 1) if unclosed else printed})"
    report.unread += [
        f"The damage {quoted(entry)} matches no attack, and was left out."
        for entry in entries
        if entry not in used
    ]
    # On such a line a comma joins attacks, where on an Atk line it offers a choice.
    key = BARE_ATTACK if line.key == "attack" else line.key
    return Field(key, line.label, " or ".join(map(" and ".join, routines)))


def _entry_for(attack: str, entries: list[str], in_place: str) -> re.Match[str] | None:
    """The entry that names most of this attack, or else an unnamed one in the same place."""
    readable = [match for entry in entries if (match := _DAMAGE.fullmatch(entry))]
    named = [each for each in readable if each["name"] and _words(each["name"]) <= _words(attack)]
    unnamed = (each for each in readable if each.string == in_place and not each["name"])
    return max(named, key=lambda each: len(each["name"]), default=next(unnamed, None))


def _words(text: str) -> set[str]:
    return set(map(singular, re.findall(r"\w+", text.lower())))
