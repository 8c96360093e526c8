"""Noticing that nothing more can happen in a fight."""

from ztracker.core.model.campaign import Fight
from ztracker.core.model.combatant import NEVER, Combatant
from ztracker.forecast.simulation import Simulation


class Lull:
    """The rounds since a die was last rolled.

    Without dice, each round follows from the one before. So once a round leaves everyone as an
    earlier one did, the same will go on for ever, unless a timer or a condition runs out.
    """

    def __init__(self, table: Simulation) -> None:
        self._table = table
        self._rolls = table.rolls
        self._rounds: list[tuple[int, list[Combatant]]] = []  # each with how it left everyone

    def stuck_since(self, round: int) -> int | None:
        """Call as each round ends. Gives the earlier round that this one repeats, if any."""
        if self._table.rolls != self._rolls:
            self._rolls, self._rounds = self._table.rolls, []
            return None
        now = [_without_round(who) for who in self._table.everyone.values() if who.state != "dead"]
        for earlier, then in self._rounds:
            if then == now:
                return earlier
        self._rounds.append((round, now))
        return None

    def wait_for_change(self, fight: Fight, most_rounds: int) -> bool:
        """Pass over the rounds before the next timer. False if nothing runs out in time."""
        table = self._table
        if any(any(who.conditions.values()) for who in table.everyone.values()):
            return True  # it ends on someone's turn, so the turns must be played
        due = table.agenda.next_due()
        if due is None:
            return False
        idle = max(0, (due - table.campaign.clock - 1) // table.round_seconds)
        if idle >= most_rounds:
            return False
        fight.round += idle
        table.campaign.clock += idle * table.round_seconds
        return True


def _without_round(who: Combatant) -> Combatant:
    """A copy that does not show which round it is."""
    twin = who.copy()
    twin.began = twin.acted = NEVER
    return twin
