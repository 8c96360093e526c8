"""Puts the pieces together: from pasted text to one `StatBlock`, or a refusal."""

import re

from ztracker.core.errors import Refusal
from ztracker.statblocks.attacks import read_attacks
from ztracker.statblocks.fields import LEAD, LOOSE, PROSE, Field, fields_of
from ztracker.statblocks.figures import Figures
from ztracker.statblocks.identity import checked_name, size_and_type
from ztracker.statblocks.labels import FIGURES
from ztracker.statblocks.layout import plain_lines, refuse_columns
from ztracker.statblocks.model import StatBlock
from ztracker.statblocks.outline import Outline, outline
from ztracker.statblocks.phrases import is_nothing, quoted
from ztracker.statblocks.traits import read_feats, read_reduction, read_skills

MAX_CHARACTERS = 100_000
_NOTED = {"cr", "aside", "qualities", "dr", "talents", "note"}


def read_stat_block(text: str) -> StatBlock:
    """Read one creature's stat block. Raises `Refusal` if the text is anything else."""
    if len(text) > MAX_CHARACTERS:
        raise Refusal(
            f"This text is too long for a stat block: over {MAX_CHARACTERS:,} characters."
        )
    lines = plain_lines(text)
    refuse_columns(lines)
    return _read(outline([field for line in lines for field in fields_of(line)]))


def _read(block: Outline) -> StatBlock:
    notes: list[str] = []
    unread: list[str] = []
    figures = Figures(notes, unread)
    skills: dict[str, int] = {}
    feats: list[str] = []
    for field in block.body:
        if field.key in _NOTED or _is_description(field):
            if not is_nothing(field.text):
                notes.append(str(field))
        elif field.key in FIGURES or field.key == "breakdown":
            figures.read(field)
        elif field.key == "skills":
            read_skills(field.text, skills, notes, unread)
        elif field.key == "feats":
            feats += read_feats(field.text, unread)
        elif field.text and field.key not in {"kind", "attack", "full attack"}:
            unread.append(f"{quoted(str(field))} was not understood.")
    _require_essentials(figures.found, block.body)
    dr_except = ""
    if reduction := read_reduction(block.body, unread):
        figures.found["dr"], dr_except = reduction
    name = checked_name(block.name, unread)
    size, kind = size_and_type(block.body, unread)
    attacks, full_attacks = read_attacks(block.body, notes, unread)
    _account_for_surroundings(block, notes, unread)
    return StatBlock(
        name=name,
        size=size,
        type=kind,
        figures=figures.found,
        dr_except=dr_except,
        attacks=attacks,
        full_attacks=full_attacks,
        skills=skills,
        feats=tuple(feats),
        notes=tuple(dict.fromkeys(notes)),
        unread=tuple(dict.fromkeys(unread)),
    )


def _require_essentials(figures: dict[str, int | None], fields: list[Field]) -> None:
    if not figures:
        raise Refusal('This is not a stat block: it has no figures such as "hp 13; Defense 14".')
    for key, what, example in (("hp", "hit points", "hp 13"), ("def", "Defense", "Defense 14")):
        if figures.get(key) is None:
            printed = next((quoted(str(field)) for field in fields if field.key == key), None)
            cause = f'expected something like "{example}"'
            if printed:
                cause = f"{printed} is not a usable number"
            elif any(re.search(r"\bexcept\b", field.text) for field in fields if field.key == LEAD):
                cause = "it only lists changes to another block"
            raise Refusal(f"This stat block gives no {what}: {cause}.")


def _is_description(field: Field) -> bool:
    """Whether an unknown label heads words. One that heads a number may be a mistyped figure."""
    return field.key == PROSE and not re.fullmatch(r"[-+]?\d[-+/\dd ]*(?:ft)?\.?", field.text)


def _account_for_surroundings(block: Outline, notes: list[str], unread: list[str]) -> None:
    for field in block.above:
        if str(field).casefold() == block.name.casefold():
            continue
        if field.key in {LEAD, LOOSE} or not field.text or re.match(r"[-+\d]", field.text):
            unread.append(f"{quoted(str(field))}, above the block, was left out.")
        else:
            notes.append(str(field))
    if block.other_form:
        heading = quoted(str(block.other_form[0]))
        unread.append(f"{heading} gives other figures; it and what follows were left out.")
