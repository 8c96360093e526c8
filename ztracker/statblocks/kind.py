"""A stat block as a bestiary entry."""

from ztracker.core.d20.creatures import STATS
from ztracker.core.errors import Refusal
from ztracker.core.library import Kind
from ztracker.core.stats import Value
from ztracker.statblocks import StatBlock, read_stat_block
from ztracker.statblocks.weapons import weapons_of

# Double quotation marks enclose a name in a command, so they cannot be part of one.
_SINGLE_QUOTES = str.maketrans(dict.fromkeys('"“”', "'"))


def read_kind(text: str) -> tuple[Kind, list[str]]:
    """The entry, and an account of what was and was not understood."""
    block = read_stat_block(text)
    figures = _figures(block)
    weapons, attacks = weapons_of(block)
    undead = block.type == "undead"
    kind = Kind(
        name=block.name.translate(_SINGLE_QUOTES) or "Creature",
        figures=figures,
        form="undead" if undead else "living",
        side="zombie" if undead else "other",
        weapons=weapons,
        note=" ".join(f"{note.rstrip('.')}." for note in block.notes),
    )
    shown = (f"{name} {'none' if value is None else value}" for name, value in figures.items())
    account = [f"Read {kind.name}, {block.type or 'of no stated type'}: {', '.join(shown)}"]
    account += attacks
    if block.dr_except and "spitzer-pierces" not in figures:
        account.append(f"Not applied: its damage reduction gives way to '{block.dr_except}'")
    return kind, account + [f"Not understood: {line.rstrip('.')}" for line in block.unread]


def _figures(block: StatBlock) -> dict[str, Value | None]:
    skills = {name.replace(" ", "-"): bonus for name, bonus in block.skills.items()}
    figures: dict[str, Value | None] = {"size": block.size or "medium"}
    figures |= {name: value for name, value in (block.figures | skills).items() if name in STATS}
    for name, value in figures.items():
        if isinstance(value, int):
            try:
                STATS[name].read(str(value))
            except Refusal as refusal:
                raise Refusal(f"The stat block cannot be used: {refusal}") from None
    if "combat reflexes" in block.feats:
        figures["combat-reflexes"] = "yes"
    if any(word in block.dr_except.lower() for word in ("spitzer", "armor-piercing")):
        figures["spitzer-pierces"] = "yes"
    return figures
