"""A combatant under the island rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from attrs import Factory, define

from ztracker.core import scene, table
from ztracker.core.combatant import LIMBS, Combatant
from ztracker.core.durations import MONTH, YEAR
from ztracker.core.library import Side

RAGING, RAGE_BONUS = "raging", 2
ARMS, LEGS = LIMBS[:2], LIMBS[2:]
# The percentage of the structure points in each place.
SHARES = {"head": 6, "torso": 38} | dict.fromkeys(ARMS, 9) | dict.fromkeys(LEGS, 19)
# How long after rising each age begins, and what it takes from Str and Con.
AGES = {"fresh": (0, 1), "ripe": (MONTH, 2), "archaic": (10 * YEAR, 4)}
AGED_DEX = 4
ORDINARY = {"str": 10, "con": 10, "dex": 10, "int": 10, "accuracy": 10, "weight": 160, "load": 0}
RAGING_ACCURACY, ZOMBIE_ACCURACY = 12, 8

Stage = Literal["well", "incubating", "onset", "decline", "gone"]


def _points(strength: int, constitution: int) -> int:
    return strength * constitution + 100


@define
class Body(Combatant):
    living: dict[str, int] = Factory(dict)  # the figures entered, as they were or are in life
    declared: dict[str, int] = Factory(dict)  # figures that the GM has put in the rules' place
    age: str = ""
    rose: int = 0
    severed: bool = False
    toothless: bool = False
    wounds: dict[str, int] = Factory(dict)
    blood_lost: int = 0
    bleeding: int = 0
    immune: bool = False
    stage: Stage = "well"
    int_lost: int = 0
    side_in_life: Side = "other"  # where a cure sends someone who is gone
    house_stock: bool = False  # their figures began as a body type of ours
    gums_seen: bool = False  # it has bitten, so the players know that it is toothless

    def __attrs_post_init__(self) -> None:
        """A save may leave out any field, and those that go together must still agree."""
        self.age = (self.age or "fresh") if self.undead else ""
        if self.stage != "well":
            self.infected = True
        elif self.infected:
            self.stage = "incubating"

    def lacks(self, stat: str) -> bool:
        if stat == "accuracy":
            return self.themselves and stat not in self.living
        return stat not in self.living and stat not in self.declared

    def in_life(self, stat: str) -> int:
        return self.living.get(stat, ORDINARY[stat])

    def calm(self, ability: str) -> int:
        """Str or Con without the rage."""
        score = self.living.get(ability, 10)
        return max(1, score - AGES[self.age][1]) if self.age else score

    def score(self, ability: str) -> int:
        if ability == "int":
            return 0 if self.undead else max(0, self.in_life("int") - self.int_lost)
        if ability != "dex":
            return self.calm(ability) + RAGE_BONUS * (RAGING in self.conditions)
        if self.age and self.age != "fresh":
            return self.declared.get("ripe-dex", AGED_DEX)
        return max(1, self.in_life("dex") - 1) if self.age else self.in_life("dex")

    @property
    def themselves(self) -> bool:
        """Neither a zombie nor raging, so that their Accuracy is their own."""
        return not self.undead and RAGING not in self.conditions

    @property
    def accuracy(self) -> int:
        if self.undead:
            return self.declared.get("accuracy", ZOMBIE_ACCURACY)
        if RAGING in self.conditions:
            return self.declared.get("accuracy", RAGING_ACCURACY)
        return self.in_life("accuracy")

    @property
    def weight(self) -> float:
        return self.in_life("weight") / (2 if self.severed else 1)

    @property
    def max_load(self) -> int:
        return self.declared.get("max-load", 15 * self.score("str"))

    @property
    def points(self) -> int:
        """Structure points, and blood points too."""
        return _points(self.calm("str"), self.calm("con"))

    def full(self, place: str) -> int:
        if place in self.declared:
            return self.declared[place]
        # Age takes nothing from the head, so a headshot kills the dead as it does the living.
        points = (
            _points(self.in_life("str"), self.in_life("con")) if place == "head" else self.points
        )
        return (points * SHARES[place] + 50) // 100

    def left(self, place: str) -> int:
        return max(0, self.full(place) - self.wounds.get(place, 0))

    def ruined(self, place: str) -> bool:
        return place in self.wounds and self.wounds[place] >= self.full(place)

    @property
    def blood(self) -> int:
        return max(0, self.points - self.blood_lost)

    def working(self, limbs: tuple[str, ...]) -> int:
        """How many of a pair are neither missing nor ruined."""
        if not self.lost and not self.wounds:
            return len(limbs)
        return len([limb for limb in limbs if limb not in self.lost and not self.ruined(limb)])

    @contextmanager
    def resizing(self) -> Iterator[None]:
        """Wounds outlast a change of maximum, which by itself ruins nothing and mends nothing."""
        ruined = {place for place in self.wounds if self.ruined(place)}
        yield
        self.wounds = {
            place: self.full(place) if place in ruined else min(taken, self.full(place) - 1)
            for place, taken in self.wounds.items()
        }
        self.blood_lost = min(self.blood_lost, self.points - 1)


Scene = scene.Scene[Body]
Table = table.Table[Body]
