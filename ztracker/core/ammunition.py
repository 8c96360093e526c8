"""Weapons in hand, and the rounds in them. Supplies are meant to run out."""

from ztracker.core.combatant import Combatant
from ztracker.core.errors import Refusal
from ztracker.core.library import Weapon
from ztracker.core.table import Table


def carried(who: Combatant, name: str) -> Weapon | None:
    return next((weapon for weapon in who.weapons if weapon.name == name), None)


def give(who: Combatant, weapon: Weapon, spare: int = 0) -> None:
    """A new weapon comes loaded. An explosive's magazine is one, and its spares are the rest."""
    if old := carried(who, weapon.name):
        who.weapons = tuple(weapon if each is old else each for each in who.weapons)
    else:
        who.weapons += (weapon,)
    if weapon.magazine:
        loaded = min(weapon.magazine, who.loaded.get(weapon.name, weapon.magazine))
        who.loaded = who.loaded | {weapon.name: loaded}
        who.spare = who.spare | {weapon.name: who.spare.get(weapon.name, 0) + spare}
    elif old:
        _drop_rounds(who, weapon)


def take(who: Combatant, weapon: Weapon) -> None:
    who.weapons = tuple(each for each in who.weapons if each.name != weapon.name)
    _drop_rounds(who, weapon)


def _drop_rounds(who: Combatant, weapon: Weapon) -> None:
    who.loaded = {name: count for name, count in who.loaded.items() if name != weapon.name}
    who.spare = {name: count for name, count in who.spare.items() if name != weapon.name}


def wield(who: Combatant, weapon: Weapon) -> None:
    if weapon in who.weapons:
        who.weapons = (weapon, *(each for each in who.weapons if each != weapon))


def spend(table: Table, who: Combatant, weapon: Weapon, rounds: int = 1) -> None:
    """Only a weapon on their sheet is counted."""
    left = who.loaded.get(weapon.name)
    if left is None:
        return
    if left < rounds:
        state = f"has {left} of the {rounds} rounds needed" if left else "is empty"
        table.protest(f"{who.name}'s {weapon.name} {state}: 'reload'.")
        rounds = left
    who.loaded = who.loaded | {weapon.name: left - rounds}


def reload(table: Table, who: Combatant, weapon: Weapon) -> None:
    if weapon.name not in who.loaded:
        raise Refusal(f"{who.name} carries no {weapon.name} that takes ammunition.")
    loaded, spare = who.loaded[weapon.name], who.spare.get(weapon.name, 0)
    room = weapon.magazine - loaded
    if room <= 0:
        raise Refusal(f"{who.name}'s {weapon.name} is full.")
    if not spare:
        table.protest(f"{who.name} has no spare rounds: 'give {who.name} {weapon.name} 30'.")
    rounds = min(room, spare) or room
    who.loaded = who.loaded | {weapon.name: loaded + rounds}
    who.spare = who.spare | {weapon.name: max(0, spare - rounds)}
    words = "{} reloads the {}|{} loaded, {} spare"
    table.tell(words, who, weapon.name, loaded + rounds, who.spare[weapon.name])


def usable(table: Table, who: Combatant, trait: str = "") -> Weapon | None:
    """For a forecast: the first weapon with rounds in it or to hand, reloaded if need be."""
    for weapon in who.weapons:
        if weapon.dc or (trait and trait not in weapon.traits):
            continue
        if who.loaded.get(weapon.name, 1):
            return weapon
        if who.spare.get(weapon.name):
            reload(table, who, weapon)
            return weapon
    return None


def describe(who: Combatant, weapon: Weapon) -> str:
    text = f"{weapon.name} {weapon.damage}"
    if weapon.printed is not None:
        text += f" at {'/'.join(f'{swing:+}' for swing in weapon.swings or [weapon.printed])}"
    if weapon.name in who.loaded:
        text += f" ({who.loaded[weapon.name]}+{who.spare.get(weapon.name, 0)})"
    return text
