"""Dice: their notation, their chances, and a repeatable way to throw them."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from hashlib import blake2b
from itertools import accumulate

from attrs import define, frozen

from ztracker.core.errors import Refusal

MOST_DICE = 1000
MOST_SIDES = 1000
MOST_ADDED = 99_999
TERM = re.compile(r"([+-]?)(?:(\d{0,9})d(\d{1,9}|%)|(\d{1,9}))", re.ASCII)


@frozen
class Dice:
    """Dice of one kind and a flat addition, such as 2d6+3."""

    count: int
    sides: int
    plus: int = 0

    def __str__(self) -> str:
        if not self.count:
            return str(self.plus)
        return f"{self.count}d{self.sides}{signed(self.plus)}"


D10, D20, D100 = Dice(1, 10), Dice(1, 20), Dice(1, 100)


@define
class Rolled:
    """A roll as it fell. `face` is the dice's sum, or 0 when only a total was given."""

    dice: Dice
    face: int
    total: int

    def __str__(self) -> str:
        if not self.face:
            return str(self.total)
        added = signed(self.total - self.face)
        if self.dice == D20:
            return f"{self.face}{added} = {self.total}" if added else str(self.total)
        return f"{self.dice.count}d{self.dice.sides}{added} = {self.total}"


def signed(number: int) -> str:
    return f"{number:+}" if number else ""


def read_terms(text: str) -> list[tuple[int, Dice]]:
    """Read a sum such as 2d6+1d4-1 as a sign and dice for each term."""
    tidy = re.sub(r"\s*([+-])\s*", r"\1", text.strip().lower())
    matches = [TERM.fullmatch(term) for term in re.split(r"(?<=.)(?=[+-])", tidy)]
    terms = []
    for match in matches:
        if not match:
            raise Refusal(f"'{text}' is not dice. Write them like 2d6+3.")
        sign, count, sides, flat = match.groups()
        if flat:
            dice = Dice(0, 1, int(flat))
        else:
            dice = Dice(int(count or 1), 100 if sides == "%" else int(sides))
            if not dice.count or not 1 <= dice.sides <= MOST_SIDES:
                raise Refusal(f"Roll at least one die, of 1 to {MOST_SIDES:,} sides.")
        terms.append((-1 if sign == "-" else 1, dice))
    if sum(dice.count for _, dice in terms) > MOST_DICE:
        raise Refusal(f"A roll can have at most {MOST_DICE:,} dice.")
    if sum(dice.plus for _, dice in terms) > MOST_ADDED:
        raise Refusal(f"A roll can add or take away at most {MOST_ADDED:,}.")
    return terms


def read_dice(text: str) -> Dice:
    """Read dice of one kind, as a weapon has."""
    (sign, first), *rest = read_terms(text)
    if sign < 0 or any(dice.count for _, dice in rest):
        raise Refusal(f"'{text}' must be dice of one kind, like 2d6+3.")
    return Dice(first.count, first.sides, first.plus + sum(s * dice.plus for s, dice in rest))


def throw(dice: Dice, key: str) -> int:
    """The sum of the faces. The same key always gives the same throw."""
    digests = (blake2b(f"{key}/{n}".encode(), digest_size=8).digest() for n in range(dice.count))
    return sum(int.from_bytes(digest) % dice.sides + 1 for digest in digests)


@cache
def face_chances(count: int, sides: int) -> dict[int, float]:
    """The exact chance of each sum of faces."""
    ways = [1]  # of throwing each sum, from the lowest up
    for _ in range(count):
        running = list(accumulate(ways + [0] * (sides - 1)))
        ways = [each - below for each, below in zip(running, [0] * sides + running, strict=False)]
    throws = sides**count
    return {count + above: times / throws for above, times in enumerate(ways)}


def chance(dice: Dice, happens: Callable[[int], bool]) -> float:
    return sum(odds for face, odds in face_chances(dice.count, dice.sides).items() if happens(face))


def percent(odds: float) -> str:
    """Nothing that could go either way reads as 0% or 100%."""
    odds = round(odds, 9)
    if 0 < odds < 0.005 or 0.995 <= odds < 1:
        return "<1%" if odds < 0.5 else ">99%"
    return f"{abs(odds):.0%}"


def percents(odds: Mapping[str, float]) -> str:
    return "  ".join(f"{name} {percent(share)}" for name, share in odds.items() if share > 1e-9)
