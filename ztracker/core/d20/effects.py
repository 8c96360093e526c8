"""What conditions and cover do to a roll."""

from functools import lru_cache

from attrs import astuple, frozen

from ztracker.core.combatant import NEVER
from ztracker.core.conditions import DELAYING, FAR, PINNED, PRONE, READY
from ztracker.core.d20.creature import Creature, Scene

CHARGING, COMA, UNCONSCIOUS = "charging", "coma", "unconscious"
HELPLESS = "helpless"


@frozen
class Effect:
    melee: int = 0
    ranged: int = 0
    against_melee: int = 0
    against_ranged: int = 0
    against_distant: int = 0  # lying low is no help against a gun at arm's length
    checks: int = 0  # saves and skills
    vigor: int = 0  # to the Str and Dex modifiers
    no_dex: int = 0
    no_attacks: int = 0


STUNNED = Effect(against_melee=-2, against_ranged=-2, no_dex=True, no_attacks=True)
CONDITIONS = {
    PRONE: (
        Effect(melee=-4, ranged=-2, against_melee=-4, against_distant=4),
        "Defense -4 in melee, +4 at range; attacks -4 melee, -2 ranged",
    ),
    "kneeling": (Effect(against_melee=-2, against_distant=2), "Defense -2 in melee, +2 at range"),
    "climbing": (Effect(against_melee=-2, against_ranged=-2, no_dex=True), "Defense -2, no Dex"),
    "running": (Effect(against_ranged=2, no_dex=True), "Defense +2 at range, no Dex"),
    CHARGING: (Effect(against_melee=-2, against_ranged=-2), "Defense -2"),
    "defensive": (
        Effect(melee=-4, ranged=-4, against_melee=2, against_ranged=2),
        "fighting defensively: attacks -4, Defense +2",
    ),
    "total-defense": (
        Effect(against_melee=4, against_ranged=4, no_attacks=True),
        "Defense +4, no attacks",
    ),
    "flat-footed": (Effect(no_dex=True), "no Dex bonus, no attacks of opportunity"),
    "shaken": (Effect(melee=-2, ranged=-2, checks=-2), "attacks, saves and skills -2"),
    "fatigued": (Effect(vigor=-1), "Str and Dex -2"),
    "exhausted": (Effect(vigor=-3), "Str and Dex -6"),
    "dazed": (Effect(no_attacks=True), "no actions"),
    "nauseated": (Effect(no_attacks=True), "one move action only"),
    "stunned": (STUNNED, "no actions; Defense -2, no Dex"),
    "cowering": (STUNNED, "no actions; Defense -2, no Dex"),
    PINNED: (
        Effect(against_melee=-4, no_dex=True, no_attacks=True),
        "can only try to escape; Defense -4 in melee, Dex counts as 0",
    ),
    HELPLESS: (Effect(no_attacks=True), "Defense 5 + size; open to a coup"),
    UNCONSCIOUS: (Effect(), "down"),
    COMA: (Effect(), "down"),
    FAR: (Effect(), "not yet in the fight"),
    DELAYING: (Effect(), "has put off their turn"),
    READY: (Effect(), "has an action ready"),
}
UNHINDERED = Effect()


@frozen
class Cover:
    defense: int
    reflex: int


COVER = {
    "": Cover(0, 0),
    "1/4": Cover(2, 1),
    "1/2": Cover(4, 2),
    "3/4": Cover(7, 3),
    "9/10": Cover(10, 4),
}


def effect_on(who: Creature) -> Effect:
    return _combined(*who.conditions) if who.conditions else UNHINDERED


@lru_cache(maxsize=256)
def _combined(*names: str) -> Effect:
    effects = [CONDITIONS[name][0] for name in names if name in CONDITIONS]
    return Effect(*map(sum, zip(*map(astuple, effects), strict=True)))


def flat_footed(scene: Scene, who: Creature) -> bool:
    """Until their first turn of the fight."""
    unready = who.began == NEVER and scene.campaign.fight is not None
    return unready or "flat-footed" in who.conditions


def helpless(who: Creature) -> bool:
    return who.state != "up" or HELPLESS in who.conditions
