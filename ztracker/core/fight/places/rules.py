"""The rule set's part in all that has to do with places."""

from ztracker.core.engine.interface import Movement
from ztracker.core.engine.scene import Scene
from ztracker.core.engine.table import Table
from ztracker.core.model.combatant import Combatant
from ztracker.core.model.errors import Refusal


def movement_rules(scene: Scene) -> Movement[Combatant, Scene, Table]:
    if not scene.rules.movement:
        raise Refusal(f"There are no places under {scene.rules.title}.")
    return scene.rules.movement
