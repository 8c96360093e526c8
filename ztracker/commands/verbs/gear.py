"""Verbs for weapons and ammunition."""

from typing import Annotated

from ztracker.commands.arguments.basic import MOST_POINTS, CountArgument, NewCount
from ztracker.commands.arguments.people import People, Targets, selected_row, serials
from ztracker.commands.arguments.weapons import CarriedArgument, GiftArgument
from ztracker.commands.parser import Parser
from ztracker.commands.registry import Section, verb
from ztracker.core.engine.events import EventKind
from ztracker.core.engine.table import Table
from ztracker.core.fight import ammunition
from ztracker.core.model.combatant import Combatant
from ztracker.core.model.command import Gift, Who
from ztracker.core.model.errors import Refusal
from ztracker.core.model.library import Weapon

Carried = Annotated[str, CarriedArgument(owners="group")]

DROPS = EventKind("drops", "{who} drops the {weapon}")
WIELDS = EventKind("wields", "{who} takes up the {weapon}")
ROUNDS_COUNTED = EventKind("rounds-counted", "{who} has {weapon}", secret=True)


@verb(Section.GEAR, "give ana {weapon} 30")
def give(table: Table, group: Targets, gift: Annotated[Gift, GiftArgument(owners="group")]) -> None:
    """Give a weapon, loaded, or more spare rounds for it. With dice, make one up on the spot:
    'give z1 spit 2d6 +5', then any traits. For dice of spare rounds, say so: '2d6 rounds'.
    """
    ammunition.hand_out(table, group, gift)


def _bearers(group: list[Combatant], name: str) -> list[tuple[Combatant, Weapon]]:
    """Those who carry a weapon of this name, each with theirs."""
    found = [(who, weapon) for who in group if (weapon := ammunition.carried(who, name))]
    if not found:
        raise Refusal(f"{group[0].name} has no {name}.")
    return found


@verb(Section.GEAR, "drop ana {weapon}")
def drop(table: Table, group: Targets, name: Carried) -> None:
    """Take a weapon off someone's sheet, with its ammunition."""
    for who, weapon in _bearers(group, name):
        ammunition.take(who, weapon)
        table.tell(DROPS, who=who, weapon=name)


@verb(Section.GEAR, "wield ana {weapon}")
def wield(table: Table, group: Targets, name: Carried) -> None:
    """Choose the weapon that a plain attack uses. Attacking 'with' one does the same."""
    for who, weapon in _bearers(group, name):
        ammunition.wield(who, weapon)
        table.tell(WIELDS, who=who, weapon=name)


@verb(Section.GEAR, "ammo ana {weapon} 4 12")
def ammo(
    table: Table,
    group: Targets,
    name: Carried,
    loaded: Annotated[NewCount, CountArgument("LOADED")],
    spare: Annotated[NewCount | None, CountArgument("SPARE", optional=True)],
) -> None:
    """Correct the count of rounds. A sign means a change, so '+0 +10' adds ten spare."""
    for who, weapon in _bearers(group, name):
        if not weapon.magazine:
            raise Refusal(f"The {name} takes no ammunition.")
        if loaded.number > weapon.magazine and not loaded.rolled:
            raise Refusal(
                f"Say how many are loaded, 0 to {weapon.magazine}, and then how many spare."
            )
        whose = f"the count of {who.name}'s"
        count = loaded.instead_of(
            who.loaded.get(name, 0), weapon.magazine, f"{whose} loaded rounds"
        )
        who.loaded = who.loaded | {name: count}
        if spare is not None:
            count = spare.instead_of(who.spare.get(name, 0), MOST_POINTS, f"{whose} spare rounds")
            who.spare = who.spare | {name: count}
        table.tell(ROUNDS_COUNTED, who=who, weapon=ammunition.describe(who, weapon))


def _whoever_reloads(parser: Parser) -> Who:
    current = parser.scene.current
    return parser.value("by") or (serials([current]) if current else selected_row(parser))


@verb(Section.GEAR, "reload ana", key="R", instant=True)
def reload(
    table: Table,
    group: Annotated[list[Combatant], People(default=_whoever_reloads, usage="[WHO]")],
    name: Annotated[str | None, CarriedArgument(owners="group", optional=True)],
    by: Annotated[list[Combatant], People("by")],
) -> None:
    """Fill a magazine from the spare rounds. Of several, whoever can does."""
    if by and any(who not in group for who in by):
        raise Refusal("Each reloads their own weapon: 'reload ana'.")
    guns = [(who, ammunition.carried(who, name) if name else _gun_to_fill(who)) for who in group]
    able = [(who, gun) for who, gun in guns if gun and _can_reload(table, who, gun)]
    for who, gun in able or guns[:1]:
        if not gun:
            raise Refusal(f"{who.name} has nothing to reload.")
        if who.state != "up":
            table.refuse_unless_forced(f"{who.name} is {who.state}.")
        if who.bond:
            table.refuse_unless_forced(f"{who.name} is tied, and cannot reload.")
        ammunition.reload(table, who, gun)


def _gun_to_fill(who: Combatant) -> Weapon | None:
    guns = [weapon for weapon in who.weapons if weapon.magazine]
    low = [gun for gun in guns if who.loaded.get(gun.name, 0) < gun.magazine]
    with_spares = [gun for gun in low if who.spare.get(gun.name)]
    return next(iter(with_spares or low or guns), None)


def _can_reload(table: Table, who: Combatant, gun: Weapon) -> bool:
    has_rounds = who.spare.get(gun.name, 0) > 0 or table.forced
    able = who.state == "up" and not who.bond
    return able and has_rounds and who.loaded.get(gun.name, 0) < gun.magazine
