"""What is counted while fights are played out."""

from collections import Counter

from attrs import Factory, define, fields


@define
class Tally:
    fights: int = 0
    rolls: int = 0
    # How many of the fights ended so:
    won: int = 0
    lost: int = 0
    cut_off: int = 0
    anyone_infected: int = 0
    newly_infected: int = 0
    # How many lasted each number of rounds, and had the party fire each number of shots:
    rounds: Counter[int] = Factory(Counter)
    ammunition: Counter[int] = Factory(Counter)
    # In how many this befell each PC, by id:
    bitten: Counter[int] = Factory(Counter)
    infected: Counter[int] = Factory(Counter)
    killed: Counter[int] = Factory(Counter)

    def add(self, other: "Tally") -> None:
        for field in fields(Tally):
            setattr(self, field.name, getattr(self, field.name) + getattr(other, field.name))
