"""Who is against whom, and who plays them.

Three things are kept separate: what someone is (living or undead), their faction, and who takes
their turns (a player, the GM by hand, or the tracker).
"""

from ztracker.core.engine.scene import Scene
from ztracker.core.model.campaign import Stance
from ztracker.core.model.combatant import FLEEING, HORDE, PARTY, SURRENDERED, Combatant


def in_horde(who: Combatant) -> bool:
    """Whether they are of the zombies' faction. They may be alive."""
    return who.faction == HORDE


def is_wild(scene: Scene, who: Combatant) -> bool:
    """Whether they go for anyone living, friends included, as the raging do."""
    known = scene.rules.conditions
    return any(name in known and known[name].wild for name in who.conditions)


def is_mindless(scene: Scene, who: Combatant) -> bool:
    """Whether they are past opening a door, or sitting still in their bonds."""
    return who.undead or is_wild(scene, who)


def has_given_up(who: Combatant) -> bool:
    return SURRENDERED in who.conditions or FLEEING in who.conditions


def stance(scene: Scene, one: str, other: str) -> Stance:
    """How two factions stand. Until the GM says, the party's friends share its enemies."""
    if one == other:
        return "friendly"
    if HORDE in (one, other):
        return "hostile"
    stances = scene.campaign.stances  # mostly empty, and looking first saves four calls a shot
    if stances and (told := stances.get(min(one, other), {}).get(max(one, other))):
        return told
    if PARTY in (one, other):
        born_foe = one in scene.rules.hostile_factions or other in scene.rules.hostile_factions
        return "hostile" if born_foe else "neutral"
    to_party = {stance(scene, one, PARTY), stance(scene, other, PARTY)}
    if to_party == {"friendly", "hostile"}:
        return "hostile"
    return "friendly" if to_party == {"friendly"} else "neutral"


def hostile(scene: Scene, one: Combatant, other: Combatant) -> bool:
    return stance(scene, one.faction, other.faction) == "hostile"


def friendly(scene: Scene, one: Combatant, other: Combatant) -> bool:
    return stance(scene, one.faction, other.faction) == "friendly"


def is_escort(scene: Scene, who: Combatant) -> bool:
    """A friend of the party who is not in it."""
    return who.faction != PARTY and stance(scene, who.faction, PARTY) == "friendly"


def run_by_tracker(scene: Scene, who: Combatant) -> bool:
    """Unless the GM has said, it runs everyone but a PC in their right mind."""
    if who.played_by:
        return who.played_by == "tracker"
    return not who.is_pc or is_wild(scene, who)
