"""What the table asks when it cannot go on by itself, and how an answer is read."""

import re

from attrs import frozen

from ztracker.core.dice import Dice, Rolled
from ztracker.core.errors import Refusal

TYPED_ROLL = re.compile(r"(?P<face>[nN])?(?P<number>(?(face)|[+-]?)[0-9]{1,6})")


@frozen
class Roll:
    """A kind of roll that the rules call for."""

    name: str
    own: bool = True  # a player makes it for their own character
    secret: bool = False  # the tracker's throw comes from a stream of its own
    low: bool = False  # the face must be at or under the number
    die: bool = False  # it is looked up in a table, so an answer must be what the dice show


@frozen
class Question:
    key: str
    text: str
    hint: str


class Asked(Exception):
    """Stops the step in hand until someone answers."""

    def __init__(self, question: Question) -> None:
        self.question = question


def about_roll(
    name: str, roll: Roll, dice: Dice, bonus: int | None, against: int | None, enter: str
) -> Question:
    """`bonus` is None while the figure behind it has never been entered."""
    what = f"{name}, {roll.name}" if name else roll.name.capitalize()
    if roll.low:
        text, hint = f"{what}: {against} or less?", f"low is good: the face of the d{dice.sides}"
    elif roll.die:
        text, hint = f"{what} ({dice})?", "what the dice show"
    else:
        target = "" if against is None else f" against {against}"
        text = f"{what} ({_formula(dice, bonus)}){target}?"
        hint = f"a total, or n{dice.count * max(1, dice.sides * 7 // 10)} for what the dice show"
    return Question(f"{name}: {roll.name}", text, f"{hint}; {enter}")


def _formula(dice: Dice, bonus: int | None) -> str:
    """A d20 goes without saying."""
    d20 = (dice.count, dice.sides) == (1, 20)
    if bonus is None:
        return "bonus not known yet" if d20 else f"{dice}, bonus not known yet"
    whole = Dice(dice.count, dice.sides, dice.plus + bonus)
    return f"{whole.plus:+}" if d20 else str(whole)


def read_roll(text: str, roll: Roll, dice: Dice, bonus: int) -> Rolled:
    """A total is final. A face (n14, or any number where low is good) gets the modifiers."""
    match = TYPED_ROLL.fullmatch(text)
    if not match:
        raise Refusal(f"'{text}' is not a roll. Type a number, or press Enter to have it rolled.")
    number = int(match["number"])
    if not (match["face"] or roll.low or roll.die):
        return Rolled(dice, 0, number)
    if not dice.count <= number <= dice.count * dice.sides:
        raise Refusal(f"{dice.count}d{dice.sides} cannot show {number}.")
    return Rolled(dice, number, number + dice.plus + bonus)
