"""Finds the one creature among the fields, and what merely stands above or below it."""

import re

from attrs import frozen

from ztracker.rulesets.d20.statblocks.fields import BEFORE_LABELS, PLAIN_LINE, UNKNOWN_LABEL, Field
from ztracker.rulesets.d20.statblocks.figures import HP_IN_HIT_DICE
from ztracker.rulesets.d20.statblocks.labels import SIZES
from ztracker.rulesets.d20.statblocks.markup import several_creatures
from ztracker.rulesets.d20.statblocks.name_and_type import find_name

_UNLABELLED = {BEFORE_LABELS, PLAIN_LINE, UNKNOWN_LABEL, "name"}
_EARLY_KEYS = {"cr", "kind", "hd", "init-bonus", "speed", "def"}
_MAX_GAP = 3  # Unknown lines tolerated between one statistic and the next.


@frozen
class Sections:
    name: str
    above: list[Field]
    """Titles and descriptions. These never give figures: "Speed: As the base creature"."""
    body: list[Field]
    other_form: list[Field]
    """A variant printed as changes to the block: "In wolf form: As above except..."."""


def find_sections(fields: list[Field]) -> Sections:
    """Raises `Refusal` if the fields describe several creatures."""
    starts = _starts(fields)
    if len(starts) > 1:
        spans = zip([0, *starts], starts, strict=False)
        raise several_creatures(
            [find_name(fields[since:start])[0] for since, start in spans], len(starts)
        )
    start = _earlier_start(fields, starts[0]) if starts else 0
    name, above = find_name(fields[:start])
    end = _other_form(fields, start)
    return Sections(name, above, fields[start:end], fields[end:])


def _starts(fields: list[Field]) -> list[int]:
    """Where each creature's statistics begin: the run of fields that leads up to its hit points."""
    starts: list[int] = []
    run_start = 0
    seen: set[str] = set()
    for at, field in enumerate(fields):
        if field.key in _UNLABELLED:
            run_start = at + 1
        elif _gives_hit_points(field):
            if not starts or field.key in seen:
                starts.append(run_start)
                seen.clear()
            seen.add(field.key)
    return starts


def _gives_hit_points(field: Field) -> bool:
    if field.key == "hd":
        return bool(HP_IN_HIT_DICE.search(field.text))
    return field.key == "hp" and field.text[:1].isdigit()


def _earlier_start(fields: list[Field], start: int) -> int:
    """Move the start up past unknown lines that only interrupt the statistics."""
    keys = {field.key for field in fields[start:]}
    for at in reversed(range(start)):
        field = fields[at]
        if field.key in {BEFORE_LABELS, "name"} or start - at > _MAX_GAP + 1:
            break
        if field.key in _EARLY_KEYS - keys and re.match(rf"[-+\d]|{SIZES}", field.text, re.I):
            start = at
    return start


def _other_form(fields: list[Field], start: int) -> int:
    """Where a second heading starts to repeat the statistics; the end if none does."""
    seen: set[str] = set()
    heading = None
    for at, field in enumerate(fields[start:], start):
        if field.key in _UNLABELLED:
            heading = at
        elif heading is not None and field.key in seen & _EARLY_KEYS:
            return heading
        seen.add(field.key)
    return len(fields)
