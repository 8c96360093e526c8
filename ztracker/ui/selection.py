"""Which row of the turn order is selected, and which batches are folded."""

from ztracker.core.combatant import Combatant
from ztracker.core.errors import Refusal
from ztracker.core.scene import Scene
from ztracker.views import board
from ztracker.views.board import Fold


class Selection:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.toggled: set[int] = set()
        self.index = 0
        self.rows: list[Combatant | Fold] = []
        self._select(scene.current)

    @property
    def row(self) -> Combatant | Fold | None:
        return self.rows[self.index] if self.rows else None

    @property
    def who(self) -> Combatant | None:
        return self.row if isinstance(self.row, Combatant) else None

    def move(self, step: int) -> None:
        self.index = max(0, min(len(self.rows) - 1, self.index + step))

    def follow(self, scene: Scene) -> None:
        """Go to whoever's turn has begun, else to whoever has just been affected."""
        before, self.scene = self.scene, scene
        now, chosen = scene.current, scene.everyone.get(self.who.id) if self.who else None
        if now and (not before.current or before.current.id != now.id):
            return self._select(now)
        changed = [
            who
            for id, who in scene.everyone.items()
            if who is not before.everyone.get(id) and who is not now
        ]
        stays = not changed or any(who is chosen for who in changed)
        self._select(chosen if stays else changed[0])

    def toggle_fold(self) -> None:
        if not self.row:
            return
        batch = self.row.batch
        if sum(who.batch == batch for who in self.scene.everyone.values()) < 2:
            raise Refusal("Only a batch that was added together can be folded.")
        self.toggled ^= {batch}
        self._select(None)
        self.index = next(index for index, row in enumerate(self.rows) if row.batch == batch)

    def _select(self, chosen: Combatant | None) -> None:
        shown = {who.id for who in (chosen, self.scene.current) if who}
        self.rows = board.rows(self.scene, self.toggled, shown)
        self.index = next((i for i, row in enumerate(self.rows) if row is chosen), self.index)
        self.move(0)
