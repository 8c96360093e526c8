"""Commands for weapons and ammunition."""

import re
from collections.abc import Sequence
from typing import get_args

from ztracker.commands.call import Call
from ztracker.commands.registry import GEAR, verb
from ztracker.core import ammunition
from ztracker.core.combatant import Combatant
from ztracker.core.dice import read_dice
from ztracker.core.errors import Refusal
from ztracker.core.library import Trait, Weapon

MOST_ROUNDS, MOST_SWINGS = 99_999, 20
MOST_DAMAGE = 2000  # past this, working out the exact odds would hold up the screen
TRAITS: dict[str, Trait] = {trait: trait for trait in get_args(Trait)}


@verb(GEAR, "give WHO WEAPON [SPARE] | NAME DICE [+BONUS/+BONUS] [TRAITS]", "give ana pistol 30")
def give(call: Call) -> None:
    """Give a weapon, loaded, or more spare rounds for it. With dice, make one up on the spot:
    'give z1 acid spit 2d6 +5 ranged energy'.
    """
    group = call.targets()
    dice = [i for i, word in enumerate(call.left) if i and re.match(r"\d*d\d", word.bare)]
    weapon = _make_up(call, dice[0]) if dice else call.weapon(group[0])
    spare = call.number() or 0
    call.phrase(["round", "spare"])
    if spare and not weapon.magazine:
        raise Refusal(f"The {weapon.name} takes no ammunition.")
    hand_over(call, group, weapon, spare)


def _make_up(call: Call, dice_at: int) -> Weapon:
    name = " ".join(call.take("") for _ in range(dice_at))
    damage = read_dice(call.take(""))
    if not name.strip():
        raise Refusal("Give the weapon a name, as in 'give z1 acid spit 2d6'.")
    if damage.count * damage.sides > MOST_DAMAGE:
        raise Refusal(f"A weapon's dice can show at most {MOST_DAMAGE:,}.")
    swings: tuple[int, ...] = ()
    if re.fullmatch(rf"[+-]\d{{1,3}}(/[+-]\d{{1,3}}){{0,{MOST_SWINGS}}}", call.peek()):
        swings = tuple(map(int, call.take("").split("/")))
    magazine = max(0, call.number_after("magazine") or 0)
    traits = frozenset(trait for word, trait in TRAITS.items() if call.flag(word))
    return Weapon(
        name, damage, traits, magazine, printed=swings[0] if swings else None, swings=swings
    )


def hand_over(call: Call, group: Sequence[Combatant], weapon: Weapon, spare: int) -> None:
    if not 0 <= spare <= MOST_ROUNDS:
        raise Refusal(f"Spare rounds are from 0 to {MOST_ROUNDS:,}.")
    for who in group:
        ammunition.give(who, weapon, spare)
    call.table.whisper("Given to {}|{}", list(group), ammunition.describe(group[0], weapon))


def _carried(call: Call, who: Combatant) -> Weapon:
    weapons = {weapon.name: weapon for weapon in who.weapons}
    return weapons[call.choice(weapons, f"weapon of {who.name}'s")]


@verb(GEAR, "drop WHO WEAPON", "drop ana pistol")
def drop(call: Call) -> None:
    """Take a weapon off someone's sheet, with its ammunition."""
    who = call.target()
    weapon = _carried(call, who)
    ammunition.take(who, weapon)
    call.table.tell("{} drops the {}", who, weapon.name)


@verb(GEAR, "wield WHO WEAPON", "wield ana pistol")
def wield(call: Call) -> None:
    """Choose the weapon that a plain attack uses. Attacking 'with' one does the same."""
    who = call.target()
    ammunition.wield(who, _carried(call, who))
    call.table.tell("{} takes up the {}", who, who.weapons[0].name)


@verb(GEAR, "ammo WHO WEAPON LOADED [SPARE]", "ammo ana pistol 4 12")
def ammo(call: Call) -> None:
    """Correct the count of rounds."""
    who = call.target()
    weapon = _carried(call, who)
    loaded, spare = call.number(), call.number()
    if not weapon.magazine:
        raise Refusal(f"The {weapon.name} takes no ammunition.")
    if loaded is None or not 0 <= loaded <= weapon.magazine or not 0 <= (spare or 0) <= MOST_ROUNDS:
        raise Refusal(f"Say how many are loaded, 0 to {weapon.magazine}, and then how many spare.")
    who.loaded = who.loaded | {weapon.name: loaded}
    if spare is not None:
        who.spare = who.spare | {weapon.name: spare}
    call.table.whisper("{} has {}", who, ammunition.describe(who, weapon))


@verb(GEAR, "reload [WHO] [WEAPON]", "reload ana", key="R", instant=True)
def reload(call: Call) -> None:
    """Fill a magazine from the spare rounds."""
    current = call.scene.current
    own = {word for name in (current.loaded if current else ()) for word in name.lower().split()}
    who = call.only(
        call.named(own) or call.clause("by") or ([current] if current else call.targets())
    )
    guns = [weapon for weapon in who.weapons if weapon.magazine]
    if not guns:
        raise Refusal(f"{who.name} has nothing to reload.")
    low = [gun for gun in guns if who.loaded[gun.name] < gun.magazine]
    ammunition.reload(call.table, who, _carried(call, who) if call.left else (low or guns)[0])
