"""Explosions and autofire: one roll of damage to everyone in an area."""

from collections.abc import Sequence

from attrs import evolve

from ztracker.core import ammunition
from ztracker.core.d20 import arms, attacks, health
from ztracker.core.d20.checks import save, succeeds
from ztracker.core.d20.creature import Creature, Table
from ztracker.core.d20.effects import COVER, helpless
from ztracker.core.dice import D20
from ztracker.core.errors import Refusal
from ztracker.core.library import Weapon
from ztracker.core.ruleset import Plan

AUTOFIRE_DEFENSE, AUTOFIRE_DC = 10, 15


def throw(
    table: Table, attacker: Creature, targets: Sequence[Creature], weapon: Weapon, plan: Plan
) -> None:
    """An explosive lands where it is meant to. The next one needs no 'reload'."""
    if attacker.loaded.get(weapon.name) != 0:
        ammunition.spend(table, attacker, weapon)
    elif spare := attacker.spare.get(weapon.name):
        attacker.spare = attacker.spare | {weapon.name: spare - 1}
    else:
        table.protest(f"{attacker.name} has no {weapon.name} left.")
    if weapon.dc:
        blast(table, attacker, targets, weapon, plan)
    else:
        table.tell("{}'s {} makes a cloud around {}", attacker, weapon.name, list(targets))


def autofire(
    table: Table, attacker: Creature, targets: Sequence[Creature], weapon: Weapon, plan: Plan
) -> None:
    arms.fire(table, attacker, weapon, plan)
    bonus = arms.attack_bonus(table, attacker, targets[0], weapon, plan)
    figure = arms.figure_behind(weapon)
    rolled = table.roll(attacker, attacks.ATTACK, D20, bonus, AUTOFIRE_DEFENSE, figure)
    table.missed = not succeeds(rolled.face, rolled.total, AUTOFIRE_DEFENSE)
    words = "{} sprays wide of {}" if table.missed else "{} sprays {}"
    table.tell(words + "|{} against Defense {}", attacker, list(targets), rolled, AUTOFIRE_DEFENSE)
    if not table.missed:
        blast(table, attacker, targets, evolve(weapon, dc=AUTOFIRE_DC), plan, half=False)


def blast(
    table: Table,
    attacker: Creature | None,
    targets: Sequence[Creature],
    weapon: Weapon,
    plan: Plan,
    *,
    half: bool = True,
) -> None:
    """To the body of each. A Reflex save leaves `half` of it, or else none."""
    rolled = table.roll(attacker, attacks.DAMAGE, weapon.damage)
    whole = arms.damage_of(rolled.face, rolled.total)
    table.tell("The {} does {} around {}|{}", weapon.name, whole, list(targets), rolled)
    # Every Reflex save comes before any wound, so that no typed one goes to massive damage.
    saves = {
        target.id: save(table, target, "ref", weapon.dc, COVER[plan.cover].reflex)
        for target in targets
        if not helpless(target)
    }
    for target in targets:
        if target.state == "dead":
            table.whisper("{} is dead already, and area damage spares the brain", target)
            continue
        passed, saved = saves.get(target.id, (False, None))
        reflex = f"Reflex {saved} against DC {weapon.dc}" if saved else "no save"
        dealt = _share(whole, passed=passed, half=half, sheltered=plan.cover == "9/10")
        if dealt:
            table.tell("{} is hit for {}|{}", target, dealt, reflex)
            health.injure(table, target, attacks.reduce(table, target, weapon, plan, dealt))
        else:
            table.tell("{} is unharmed|{}", target, reflex)


def check_typed_saves(table: Table, targets: Sequence[Creature]) -> None:
    """After the damage comes a save for each who gets one, or it is unclear whose is whose."""
    saving, typed = [who.name for who in targets if not helpless(who)], len(table.typed) - 1
    if len(targets) > 1 and typed > 0 and typed != len(saving):
        raise Refusal(
            "After the damage, type no saves, or one for each who can dodge: "
            f"{', '.join(saving) or 'nobody'}."
        )


def _share(damage: int, *, passed: bool, half: bool, sheltered: bool) -> int:
    """Nine-tenths cover halves the damage on a failed save, and stops it on a success."""
    if passed and (sheltered or not half):
        return 0
    return damage // 2 if (passed or sheltered) and damage > 1 else damage
