"""Puts the pieces together: from pasted text to one `StatBlock`, or a refusal."""

from ztracker.core.errors import Refusal
from ztracker.statblocks.attacks import Routine, read_routines
from ztracker.statblocks.fields import LOOSE, Field, fields_of
from ztracker.statblocks.figures import HP_IN_HIT_DICE, Figures
from ztracker.statblocks.identity import checked_name, find_name, size_and_type
from ztracker.statblocks.labels import FIGURES
from ztracker.statblocks.layout import plain_lines, refuse_columns, several
from ztracker.statblocks.model import Attack, StatBlock
from ztracker.statblocks.phrases import is_nothing, quoted
from ztracker.statblocks.traits import read_feats, read_reduction, read_skills

MAX_CHARACTERS = 100_000


def read_stat_block(text: str) -> StatBlock:
    """Read one creature's stat block. Raises `Refusal` if the text is anything else."""
    if len(text) > MAX_CHARACTERS:
        raise Refusal(
            f"This text is too long for a stat block: over {MAX_CHARACTERS:,} characters."
        )
    lines = plain_lines(text)
    refuse_columns(lines)
    fields = [field for line in lines for field in fields_of(line)]
    starts = _block_starts(fields)
    if len(starts) > 1:
        spans = zip([0, *starts], starts, strict=False)
        raise several([find_name(fields[since:start])[0] for since, start in spans], len(starts))
    start = starts[0] if starts else 0
    name, above = find_name(fields[:start])
    return _read(name, above, fields[start:])


def _block_starts(fields: list[Field]) -> list[int]:
    """Where each creature's statistics begin: the run of fields that leads up to its hit points."""
    starts: list[int] = []
    run_start = 0
    seen: set[str] = set()
    for at, field in enumerate(fields):
        if field.key in {LOOSE, "lead", "name", "prose"}:
            run_start = at + 1
        elif field.key == "hp" or (field.key == "hd" and HP_IN_HIT_DICE.search(field.text)):
            if not starts or field.key in seen:
                starts.append(run_start)
                seen.clear()
            seen.add(field.key)
    return starts


def _read(name: str, above: list[Field], fields: list[Field]) -> StatBlock:
    notes: list[str] = []
    unread: list[str] = []
    figures = Figures(notes, unread)
    skills: dict[str, int] = {}
    feats: list[str] = []
    for field in fields + above:
        if field.key in {"cr", "aside", "qualities", "dr", "talents", "note", "prose"}:
            if not is_nothing(field.text):
                notes.append(str(field))
        elif field.key in FIGURES or field.key == "breakdown":
            figures.read(field)
        elif field.key == "skills":
            skills |= read_skills(field.text, notes, unread)
        elif field.key == "feats":
            feats += read_feats(field.text)
        elif field.text and field.key not in {"kind", "attack", "full attack"}:
            unread.append(f"{quoted(str(field))} was not understood.")
    _require_essentials(figures.found, fields)
    dr_except = ""
    if reduction := read_reduction(fields, unread):
        figures.found["dr"], dr_except = reduction
    name = checked_name(name, unread)
    size, kind = size_and_type(above + fields, unread)
    attacks, full_attacks = _attacks(fields, unread)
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
            cause = f"{printed} is not a usable number" if printed else f'add, say, "{example}"'
            raise Refusal(f"This stat block gives no {what}: {cause}.")


def _attacks(
    fields: list[Field], unread: list[str]
) -> tuple[tuple[Attack, ...], tuple[Routine, ...]]:
    single, full = (_routines(fields, key, unread) for key in ("attack", "full attack"))
    # With no Full Atk line, attacks joined by "and" on the Atk line are the full attack.
    if not full and any(len(routine) > 1 for routine in single):
        full = single
    return tuple(dict.fromkeys(attack for routine in single for attack in routine)), full


def _routines(fields: list[Field], key: str, unread: list[str]) -> tuple[Routine, ...]:
    lines = [field for field in fields if field.key == key]
    unread += [f"A second attack line, {quoted(str(line))}, was left out." for line in lines[1:]]
    return read_routines(lines[0].text, unread) if lines else ()
