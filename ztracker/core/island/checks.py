"""A check: a d20 at or under a number. No face succeeds or fails by itself."""

from ztracker.core.dice import D20, chance
from ztracker.core.errors import Refusal
from ztracker.core.island.body import Body, Table
from ztracker.core.questions import Roll
from ztracker.core.stats import ABILITIES


def passes(face: int, number: int) -> bool:
    return face <= number


def odds_of(number: int) -> float:
    return chance(D20, lambda face: passes(face, number))


def check(table: Table, who: Body, roll: Roll, number: int) -> tuple[bool, int]:
    if table.typed and (typed := table.typed[0]).startswith(("+", "-")) and typed != "-":
        raise Refusal(f"A d20 cannot show {typed}. For a modifier, type 'mod {typed}'.")
    face = table.roll(who, roll, D20, 0, number).total
    return passes(face, number), face


def ability_check(table: Table, who: Body, ability: str, modifier: int) -> None:
    table.learn(who, ability)
    number = who.score(ability) + modifier
    passed, face = check(table, who, Roll(f"{ABILITIES[ability]} check", low=True), number)
    words = "{} {} {} {} check|{}, needing {} or less"
    result, article = "passes" if passed else "fails", "an" if ability == "int" else "a"
    table.tell(words, who, result, article, ABILITIES[ability], face, number)
