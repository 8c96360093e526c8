"""Gives a likely meaning to fields that have no known label. Every guess is reported."""

import re

from attrs import evolve

from ztracker.rulesets.d20.statblocks.fields import PLAIN_LINE, UNKNOWN_LABEL, Field
from ztracker.rulesets.d20.statblocks.labels import ABILITIES, figure_spelled_like
from ztracker.rulesets.d20.statblocks.text import quoted

_SCORE = r"(?:\d\d?(?: ?\([-+]?\d\d?\))?|[-Ø])"
_SIX_SCORES = re.compile(",? ".join([f"({_SCORE})"] * len(ABILITIES)))


def with_guesses(fields: list[Field], unread: list[str]) -> list[Field]:
    """A guess only fills a gap: it never competes with a figure that has its label."""
    printed = {field.key for field in fields}
    result = []
    for field in fields:
        guesses = _guesses(field)
        if guesses and printed.isdisjoint(guess.key for guess in guesses):
            labels = ", ".join(guess.label for guess in guesses)
            unread.append(f"{quoted(str(field))} was taken to mean {labels}.")
            result += guesses
        else:
            result.append(field)
    return result


def _guesses(field: Field) -> list[Field]:
    if field.key == PLAIN_LINE and (scores := _SIX_SCORES.fullmatch(field.text)):
        pairs = zip(ABILITIES, scores.groups(), strict=True)
        return [Field(ability, ability.title(), score) for ability, score in pairs]
    heads_number = field.key == UNKNOWN_LABEL and re.match(r"[-+]?\d", field.text)
    if heads_number and (figure := figure_spelled_like(field.label)):
        key, spelling = figure
        return [evolve(field, key=key, label=spelling.title())]
    return []
