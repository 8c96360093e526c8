"""Which row of the turn order is selected, and which batches are folded."""

from ztracker.core.engine.scene import Scene
from ztracker.core.model.combatant import Combatant
from ztracker.core.model.errors import Refusal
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
        now, chosen = scene.current, self._selected_in(scene)
        if now and (not before.current or before.current.serial != now.serial):
            return self._select(now)
        changed = [
            who
            for id, who in scene.everyone.items()
            # Most are the very same object, which is far quicker to see than that they are equal.
            if who is not (was := before.everyone.get(id)) and who is not now and who != was
        ]
        stays = not changed or any(who is chosen for who in changed)
        self._select(chosen if stays else changed[0])

    def _selected_in(self, scene: Scene) -> Combatant | None:
        """By serial, since amending the past can change an id."""
        if not (selected := self.who):
            return None
        return next((who for who in scene.everyone.values() if who.serial == selected.serial), None)

    def toggle_fold(self) -> None:
        if not self.row:
            return
        batch = self.row.batch
        if sum(who.batch == batch for who in self.scene.everyone.values()) < 2:
            raise Refusal("Only a batch that was added together can be folded.")
        self.toggled = self.toggled ^ {batch}  # a copy of the selection keeps its own
        self._select(None)
        self.index = next(index for index, row in enumerate(self.rows) if row.batch == batch)

    def _select(self, chosen: Combatant | None) -> None:
        shown = {who.id for who in (chosen, self.scene.current) if who}
        self.rows = board.rows(self.scene, self.toggled, shown)
        self.index = next((i for i, row in enumerate(self.rows) if row is chosen), self.index)
        self.move(0)
