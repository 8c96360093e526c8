"""A campaign laid out for reading: who is here, who holds whom, whose turn it is."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic

from typing_extensions import TypeVar

from ztracker.core.campaign import Campaign
from ztracker.core.combatant import Combatant, turn_order

if TYPE_CHECKING:
    from ztracker.core.ruleset import RuleSet

C = TypeVar("C", bound=Combatant, default=Any)


class Scene(Generic[C]):
    def __init__(self, campaign: Campaign, rules: RuleSet[C]) -> None:
        combatants: Iterable[Any] = campaign.combatants
        self.campaign = campaign
        self.rules = rules
        self.everyone: dict[int, C] = {who.id: who for who in combatants}
        self.holders: dict[int, list[C]] = {}
        for who in self.everyone.values():
            if who.hold:
                self.holders.setdefault(who.hold.victim, []).append(who)
        self._order: list[C] | None = None

    @property
    def order(self) -> list[C]:
        if self._order is None:
            self._order = sorted(self.everyone.values(), key=turn_order)
        return self._order

    @property
    def current(self) -> C | None:
        fight = self.campaign.fight
        return self.everyone[fight.turn] if fight and fight.turn is not None else None

    @property
    def time(self) -> int:
        """Seconds since midnight on the first day."""
        return self.campaign.dawn + self.campaign.clock

    @property
    def round_seconds(self) -> int:
        return int(self.campaign.settings.get("round-seconds", 6))

    def party(self) -> list[C]:
        return [who for who in self.everyone.values() if who.side == "party"]
