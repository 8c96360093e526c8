"""A stat block as a bestiary entry."""

from ztracker.core.d20.creatures import STATS
from ztracker.core.dice import read_dice
from ztracker.core.errors import Refusal
from ztracker.core.library import Kind, Trait, Weapon
from ztracker.core.stats import Value
from ztracker.statblocks import Attack, StatBlock, read_stat_block

NATURAL = ("bite", "claw", "slam", "gore", "talon", "sting", "tentacle", "unarmed")
ENERGY = ("fire", "acid", "cold", "electricity", "sonic")


def read_kind(text: str) -> tuple[Kind, list[str]]:
    """The entry, and an account of what was and was not understood."""
    block = read_stat_block(text)
    figures, weapons = _figures(block), _weapons(block)
    undead = block.type == "undead"
    kind = Kind(
        name=block.name.replace('"', "'") or "Creature",
        figures=figures,
        form="undead" if undead else "living",
        side="zombie" if undead else "other",
        weapons=weapons,
        note=" ".join(f"{note.rstrip('.')}." for note in block.notes),
    )
    shown = (f"{name} {'none' if value is None else value}" for name, value in figures.items())
    account = [f"Read {kind.name}, {block.type or 'of no stated type'}: {', '.join(shown)}"]
    for weapon in weapons:
        swings = "/".join(f"{swing:+}" for swing in weapon.swings or [weapon.printed or 0])
        account.append(f"Attack: {weapon.name} {swings} for {weapon.damage}")
    printed = [*block.attacks, *(attack for routine in block.full_attacks for attack in routine)]
    armed = {weapon.name for weapon in weapons}
    for name in dict.fromkeys(attack.name for attack in printed if attack.name not in armed):
        account.append(f"Not applied: {name}, an attack with no damage printed")
    for weapon in weapons:
        if weapon.about and "energy" not in weapon.traits:
            account.append(f"Not applied: '{weapon.about}', of the {weapon.name}")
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


def _weapons(block: StatBlock) -> tuple[Weapon, ...]:
    """One for each attack with printed damage. The first mention of a name stands."""
    single = {attack.name: attack for attack in reversed(block.attacks)}
    full: dict[str, tuple[Attack, int]] = {}
    for number, routine in enumerate(block.full_attacks, start=1):
        for attack in routine:
            full.setdefault(attack.name, (attack, number if len(routine) > 1 else 0))
    weapons = []
    for name in dict.fromkeys([*(attack.name for attack in block.attacks), *full]):
        swung, number = full.get(name) or (single[name], 0)
        attack = single.get(name, swung)
        if attack.damage:
            weapons.append(_weapon(attack, swung.bonuses, number))
    return tuple(weapons)


def _weapon(attack: Attack, swings: tuple[int, ...], routine: int) -> Weapon:
    traits: set[Trait] = {"ranged"} if attack.ranged else set()
    if any(word in attack.name.lower() for word in NATURAL):
        traits |= {"natural", "light"}
    if attack.extra.startswith(ENERGY):
        traits.add("energy")
    return Weapon(
        attack.name,
        read_dice(attack.damage),
        frozenset(traits),
        threat=attack.threat,
        multiplier=attack.multiplier,
        printed=attack.bonuses[0],
        swings=swings,
        routine=routine,
        about=attack.extra,
    )
