"""What everyone is called. A number is never reused, and a gap never gives anyone away."""

import re

from ztracker.core.engine.events import EventKind
from ztracker.core.engine.rolls import PASS, TYPED_ROLL
from ztracker.core.engine.table import Table
from ztracker.core.fight.sides import in_horde
from ztracker.core.model.combatant import Combatant
from ztracker.core.model.errors import Refusal
from ztracker.core.model.library import BestiaryEntry
from ztracker.core.model.wording import is_printable

LONGEST_NAME = 80
GROUPS = ("party", "zombies", "all")
RESERVED = (*GROUPS, "by", "with", "from", PASS)
# The hidden are numbered apart, or the players would see a gap among the zombies.
ZOMBIE_LETTER, PERSON_LETTER, HIDDEN_LETTER = "Z", "S", "H"
HIDDEN_NAME = re.compile(f"{HIDDEN_LETTER}(?:-(?P<kind>.+?))?[0-9]+")

RENAMED = EventKind("renamed", "{who} is now called {name}")
RENAMED_IN_SECRET = EventKind("renamed-in-secret", "{who} is now called {name}", secret=True)


def names_taken(table: Table) -> set[str]:
    return {who.name.casefold() for who in table.everyone.values()}


def name_and_serial(
    table: Table, entry: BestiaryEntry, taken: set[str], *, alone: bool, hidden: bool
) -> tuple[str, str]:
    """Z1 or H1 for an entry with a letter; else guard, guard1 or H-guard1."""
    if entry.letter:
        stem = HIDDEN_LETTER if hidden else entry.letter
    elif alone and entry.name.casefold() not in taken and (entry.boss or not hidden):
        return entry.name, serial_for(table, entry.name)
    else:
        stem = f"{HIDDEN_LETTER}-{entry.name}" if hidden else entry.name
    name = next_in_series(table, stem, taken)
    return name, name


def serial_for(table: Table, name: str) -> str:
    """For a name that others may have had before, or have afterwards."""
    campaign, key = table.campaign, name.casefold()
    count = campaign.namesakes.get(key, 0) + 1
    campaign.namesakes = campaign.namesakes | {key: count}
    return f"{key}#{count}"


def next_in_series(table: Table, stem: str, taken: set[str]) -> str:
    number = table.campaign.numbers.get(stem, 0) + 1
    while f"{stem}{number}".casefold() in taken:
        number += 1
    table.campaign.numbers = table.campaign.numbers | {stem: number}
    return f"{stem}{number}"


def check_name(name: str, taken: set[str]) -> None:
    if name.casefold() in taken:
        raise Refusal(f"There is already someone called {name}.")
    if (
        not name.strip()
        or len(name) > LONGEST_NAME
        or not is_printable(name)
        or set(name) & set('"“”')
    ):
        raise Refusal(f'A name is 1 to {LONGEST_NAME} printable characters, without a ".')
    if name.casefold() in RESERVED or TYPED_ROLL.fullmatch(name):
        raise Refusal(f"'{name}' means something else in a command, so it cannot be a name.")


def rename(table: Table, who: Combatant, name: str) -> None:
    """The players hear of it, unless they know them by some other name altogether."""
    check_name(name, names_taken(table) - {who.name.casefold()})
    disguised = who.disguise and who.disguise.name
    table.tell(RENAMED_IN_SECRET if disguised else RENAMED, who=who, name=name)
    who.name = name


def bring_into_series(table: Table, who: Combatant, taken: set[str]) -> None:
    """Someone who was numbered apart while hidden takes the next number that the players know."""
    if match := HIDDEN_NAME.fullmatch(who.name):
        looks_hurt = who.disguise and who.disguise.hurt
        letter = ZOMBIE_LETTER if in_horde(who) or looks_hurt else PERSON_LETTER
        name = next_in_series(table, match["kind"] or letter, taken)
        table.tell(RENAMED_IN_SECRET, who=who, name=name)
        who.name = name
