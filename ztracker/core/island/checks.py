"""A check: a d20 at or under a number. No face succeeds or fails by itself."""

from ztracker.core.dice import D20, chance
from ztracker.core.island.body import Body, Table
from ztracker.core.questions import Roll
from ztracker.core.stats import ABILITIES


def passes(face: int, number: int) -> bool:
    return face <= number


def odds_of(number: int) -> float:
    return chance(D20, lambda face: passes(face, number))


def check(table: Table, who: Body, roll: Roll, number: int) -> tuple[bool, int]:
    face = table.roll(who, roll, D20, 0, number).total
    return passes(face, number), face


def ability_check(table: Table, who: Body, ability: str) -> None:
    table.learn(who, ability)
    number = who.score(ability)
    passed, face = check(table, who, Roll(f"{ABILITIES[ability]} check", low=True), number)
    words = "{} {} a {} check|{}, needing {} or less"
    table.tell(words, who, "passes" if passed else "fails", ABILITIES[ability], face, number)
