"""Who is against whom."""

from ztracker.core.model.combatant import Combatant


def in_horde(who: Combatant) -> bool:
    """Whether they are on the zombies' side, which the tracker plays. They may be alive."""
    return who.side == "zombie"


def hostile(one: Combatant, other: Combatant) -> bool:
    """Whether they go for each other unbidden. The horde is against everybody else."""
    return (one.side == "zombie") != (other.side == "zombie")


def allied(one: Combatant, other: Combatant) -> bool:
    return one.side == other.side
