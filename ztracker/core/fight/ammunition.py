"""Weapons in hand, and the rounds in them. Supplies are meant to run out."""

from collections.abc import Callable, Sequence

from ztracker.core.engine.events import EventKind
from ztracker.core.engine.rolls import Roll
from ztracker.core.engine.table import Table
from ztracker.core.model.combatant import Combatant
from ztracker.core.model.command import Gift
from ztracker.core.model.errors import Refusal
from ztracker.core.model.library import Weapon

SPARE_ROUNDS = Roll("spare rounds", player_rolls=False)
GIVEN = EventKind("given", "Given to {who}", "{weapon}", secret=True)
RELOADS = EventKind("reloads", "{who} reloads the {weapon}", "{loaded} loaded, {spare} spare")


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


def hand_out(table: Table, group: Sequence[Combatant], gift: Gift) -> None:
    """Each gets the weapon, and rolls their own spare rounds if those are dice."""
    for who in group:
        give(who, gift.weapon, max(0, table.amount(who, SPARE_ROUNDS, gift.spare)))
    table.tell(GIVEN, who=list(group), weapon=describe(group[0], gift.weapon))


def arm(table: Table, group: Sequence[Combatant], gifts: Sequence[Gift]) -> None:
    """Hand out several weapons. The first is the one in hand."""
    for gift in gifts:
        hand_out(table, group, gift)
    if gifts:
        for who in group:
            wield(who, gifts[0].weapon)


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
        table.refuse_unless_forced(f"{who.name}'s {weapon.name} {state}: 'reload'.")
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
        table.refuse_unless_forced(
            f"{who.name} has no spare rounds: 'give {who.name} {weapon.name} 30'."
        )
    rounds = min(room, spare) or room
    who.loaded = who.loaded | {weapon.name: loaded + rounds}
    who.spare = who.spare | {weapon.name: max(0, spare - rounds)}
    spare = who.spare[weapon.name]
    table.tell(RELOADS, who=who, weapon=weapon.name, loaded=loaded + rounds, spare=spare)


def usable(
    table: Table, who: Combatant, wanted: Callable[[Weapon], bool] | None = None
) -> Weapon | None:
    """The tracker's choice: the first with rounds in it or to hand, reloaded if need be."""
    for weapon in who.weapons:
        harmless = not (weapon.damage.count or weapon.damage.plus)
        if weapon.dc or harmless or (wanted and not wanted(weapon)):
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
