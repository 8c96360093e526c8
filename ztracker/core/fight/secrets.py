"""The hidden and the disguised, and how the players come to see them as they are."""

from collections.abc import Sequence

from attrs import evolve

from ztracker.core.engine.events import EventKind
from ztracker.core.engine.table import Table
from ztracker.core.fight import naming
from ztracker.core.fight.sides import in_horde
from ztracker.core.model.combatant import Combatant, Disguise
from ztracker.core.model.library import Side

HURT_PERSON = "Hurt person "
SIDE_WORDS = {"party": "with the party", "zombie": "with the zombies", "other": "on their own"}

APPEARS = EventKind("appears", "{who} appears")
IS_A_ZOMBIE = EventKind("is-a-zombie", "{seen} is a zombie, {who}")
IS_ALIVE = EventKind("is-alive", "{who} is alive")
TRUE_NAME = EventKind("true-name", "{seen} turns out to be {who}")
TRUE_SIDE = EventKind("true-side", "{who} is {side}")


def show(table: Table, group: Sequence[Combatant]) -> None:
    """Bring some out of hiding. They may still pass for what they are not."""
    taken = naming.names_taken(table)
    for who in group:
        who.hidden = False
        naming.bring_into_series(table, who, taken)
        if who.disguise and who.disguise.hurt and not who.disguise.name:
            pass_for_hurt(table, who, taken)
        table.tell(APPEARS, who=who)


def pass_for_hurt(table: Table, who: Combatant, taken: set[str]) -> None:
    """The players see a hurt person, who takes a number only once they are in sight.

    One who really is alive goes by that name for the GM too. They have used up a zombie's number
    all the same, so that a gap in those tells the players nothing.
    """
    if who.hidden:
        who.disguise = Disguise(side="other", hurt=True)
        return
    name = naming.next_in_series(table, HURT_PERSON, taken)
    who.disguise = Disguise(name, "other", hurt=True)
    if not in_horde(who) and who.name.rstrip("0123456789") == naming.ZOMBIE_LETTER:
        who.name = name


def keep_name_from_players(who: Combatant) -> None:
    """Call before renaming someone: the players go on using the name that they know."""
    if not who.hidden:
        who.disguise = evolve(who.disguise or Disguise(), name=who.seen_name)


def change_side(table: Table, who: Combatant, side: Side) -> None:
    """Joining the party is open. Any other change is kept from the players until it shows."""
    seen, disguise = who.seen_side, who.disguise or Disguise()
    who.side, who.target = side, None
    if who.hidden or disguise.hurt:
        return
    disguise = evolve(disguise, side=None if side in (seen, "party") else seen)
    who.disguise = disguise if disguise.name or disguise.side else None
    if who.seen_side != seen:
        table.tell(TRUE_SIDE, who=who, side=SIDE_WORDS[side])


def give_away(table: Table, attacker: Combatant) -> None:
    """Nobody attacks from hiding or in disguise, by whatever route they come to attack."""
    if attacker.hidden:
        show(table, [attacker])
    if attacker.disguise and not attacker.disguise.lasting:
        unmask(table, attacker)


def unmask(table: Table, who: Combatant) -> None:
    disguise, seen_name, seen_side = who.disguise, who.seen_name, who.seen_side
    who.disguise = None
    if disguise and disguise.hurt and who.undead:
        table.tell(IS_A_ZOMBIE, seen=seen_name, who=who)
        return
    if seen_name != who.name:
        table.tell(TRUE_NAME, seen=seen_name, who=who)
    if disguise and disguise.hurt:
        table.tell(IS_ALIVE, who=who)
    elif seen_side != who.side:
        table.tell(TRUE_SIDE, who=who, side=SIDE_WORDS[who.side])
