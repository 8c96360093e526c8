"""What everyone is called. A number is never reused, and a gap never gives anyone away."""

import re

from ztracker.core.combatant import Combatant
from ztracker.core.errors import Refusal
from ztracker.core.library import Kind
from ztracker.core.questions import TYPED_ROLL
from ztracker.core.table import Table

LONGEST_NAME = 80
GROUPS = ("party", "zombies", "all")
RESERVED = (*GROUPS, "by", "with", "from", "-")
# The hidden are numbered apart, or the players would see a gap among the zombies.
HIDDEN_LETTER = "H"


def names_taken(table: Table) -> set[str]:
    return {who.name.casefold() for who in table.everyone.values()}


def name_for(table: Table, kind: Kind, taken: set[str], *, alone: bool, hidden: bool) -> str:
    """Z1 or H1 for a kind with a letter; else raider, raider1 or H-raider1."""
    if kind.letter:
        return _number(table, HIDDEN_LETTER if hidden else kind.letter, taken)
    if alone and kind.name.casefold() not in taken and (kind.boss or not hidden):
        return kind.name
    return _number(table, f"{HIDDEN_LETTER}-{kind.name}" if hidden else kind.name, taken)


def _number(table: Table, stem: str, taken: set[str]) -> str:
    """The next name in a series."""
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
        or not name.isprintable()
        or set(name) & set('"“”')
    ):
        raise Refusal(f'A name is 1 to {LONGEST_NAME} printable characters, without a ".')
    if name.casefold() in RESERVED or TYPED_ROLL.fullmatch(name):
        raise Refusal(f"'{name}' means something else in a command, so it cannot be a name.")


def rename(table: Table, who: Combatant, name: str) -> None:
    check_name(name, names_taken(table) - {who.name.casefold()})
    table.whisper("{} is now called {}", who, name)
    who.name = name


def bring_into_series(table: Table, who: Combatant, taken: set[str]) -> None:
    """Someone who was numbered apart while hidden takes the next number that the players know."""
    if match := re.fullmatch(f"{HIDDEN_LETTER}(?:-(.+?))?[0-9]+", who.name):
        name = _number(table, match[1] or ("Z" if who.side == "zombie" else "S"), taken)
        table.whisper("{} is now called {}", who, name)
        who.name = name


def disguise(table: Table, who: Combatant) -> None:
    """While they are hidden, they take no number."""
    who.alias = "Hurt person" if who.hidden else _number(table, "Hurt person ", set())
