"""The figures and settings that a GM can type, and what each may be."""

import re

from attrs import frozen

from ztracker.core.errors import Refusal

Value = int | str
YES_NO = ("no", "yes")
ON_OFF = ("on", "off")
ABILITIES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}


@frozen
class Stat:
    name: str
    label: str
    low: int = -99
    high: int = 999
    choices: tuple[str, ...] = ()
    free: bool = False  # any word goes, for the rule set to make sense of

    def read(self, word: str) -> Value:
        if self.free:
            return word.lower()
        if self.choices:
            if word.lower() not in self.choices:
                raise Refusal(f"{self.name} is one of {', '.join(self.choices)}; not '{word}'.")
            return word.lower()
        if not is_number(word) or not self.low <= int(word) <= self.high:
            raise Refusal(
                f"{self.name} is a whole number from {self.low} to {self.high}; not '{word}'."
            )
        return int(word)


@frozen
class Setting:
    stat: Stat
    default: Value
    about: str


def is_number(word: str) -> bool:
    return re.fullmatch(r"[+-]?[0-9]{1,9}", word) is not None


def by_name(*stats: Stat) -> dict[str, Stat]:
    return {stat.name: stat for stat in stats}
