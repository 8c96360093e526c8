"""Which row of the turn order is selected, and which batches are folded."""

from ztracker.core.engine.scene import Scene
from ztracker.core.model.combatant import Combatant
from ztracker.core.model.errors import Refusal
from ztracker.views import order
from ztracker.views.order import DESTROYED, Fold, Row


class Selection:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.folded: dict[int, bool] = {}  # by batch, where the GM has said
        self.room: int | None = None
        self.index = 0
        self.rows: list[Row] = []
        self._kept: order.KeptRows = {}
        self._select(scene.current)

    @property
    def row(self) -> Row | None:
        return self.rows[self.index] if self.rows else None

    @property
    def who(self) -> Combatant | None:
        return self.row if isinstance(self.row, Combatant) else None

    def move(self, step: int) -> None:
        self.index = max(0, min(len(self.rows) - 1, self.index + step))

    def fit(self, room: int) -> None:
        """Say how many rows there is room for."""
        if room != self.room:
            self.room = room
            self._select(self.who)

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

    def stay(self, scene: Scene) -> None:
        """Keep to whoever is selected, whatever has happened."""
        self.scene = scene
        self._select(self._selected_in(scene))

    def _selected_in(self, scene: Scene) -> Combatant | None:
        """By serial, since amending the past can change an id."""
        if not (selected := self.who):
            return None
        return next((who for who in scene.everyone.values() if who.serial == selected.serial), None)

    def toggle_fold(self) -> None:
        if not self.row:
            return
        row, batch = self.row, order.batch_of(self.row)
        in_batch = sum(who.batch == batch for who in self.scene.everyone.values())
        if batch != DESTROYED and in_batch < 2:
            raise Refusal("Only a batch that was added together can be folded.")
        whole = any(isinstance(each, Fold) and not each.alike for each in self._rows_of(batch))
        unfolds = isinstance(row, Fold) or (whole and batch != DESTROYED)
        self.folded = self.folded | {batch: not unfolds}  # a copy of the selection keeps its own
        self._select(None)
        first = row.members[0] if isinstance(row, Fold) and row.alike else self._rows_of(batch)[0]
        self._select_among_rows(first)

    def _rows_of(self, batch: int) -> list[Row]:
        return [row for row in self.rows if order.batch_of(row) == batch]

    def _select(self, chosen: Combatant | None) -> None:
        shown = {who.id for who in (chosen, self.scene.current) if who}
        self.rows = order.rows(self.scene, self.folded, shown, self.room, self._kept)
        self._select_among_rows(chosen)

    def _select_among_rows(self, chosen: Row | None) -> None:
        self.index = next((i for i, row in enumerate(self.rows) if row is chosen), self.index)
        self.move(0)
