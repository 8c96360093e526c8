from attrs import define

from ztracker.core.model.combatant import Combatant


@define
class Peg(Combatant):
    pluck: int = 3
    knocks: int = 0  # as many as their pluck, and they are dead
