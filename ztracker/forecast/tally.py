"""What is counted while fights are played out."""

from collections import Counter
from enum import Enum, auto

from attrs import Factory, define, fields


class Outcome(Enum):
    WON = auto()
    LOST = auto()
    STAND_OFF = auto()  # nothing more can happen
    CUT_OFF = auto()  # something still could, after the most rounds that are played


@define
class Tally:
    fights: int = 0
    rolls: int = 0
    # How many of the fights ended so:
    outcomes: Counter[Outcome] = Factory(Counter)
    anyone_infected: int = 0
    newly_infected: int = 0
    # How many lasted each number of rounds, and had the party fire each number of shots:
    rounds: Counter[int] = Factory(Counter)
    ammunition: Counter[int] = Factory(Counter)
    # In how many this befell each PC, by id:
    bitten: Counter[int] = Factory(Counter)
    infected: Counter[int] = Factory(Counter)
    killed: Counter[int] = Factory(Counter)
    # In how many a barrier gave way, by the position of its link and the round:
    gave_way: Counter[tuple[int, int]] = Factory(Counter)

    @property
    def won(self) -> int:
        return self.outcomes[Outcome.WON]

    @property
    def lost(self) -> int:
        return self.outcomes[Outcome.LOST]

    @property
    def stand_off(self) -> int:
        return self.outcomes[Outcome.STAND_OFF]

    @property
    def cut_off(self) -> int:
        return self.outcomes[Outcome.CUT_OFF]

    def rounds_to_break(self, link: int) -> Counter[int]:
        """In how many fights this link's barrier gave way in each round."""
        return Counter({round: n for (each, round), n in self.gave_way.items() if each == link})

    def add(self, other: "Tally") -> None:
        for field in fields(Tally):
            setattr(self, field.name, getattr(self, field.name) + getattr(other, field.name))
