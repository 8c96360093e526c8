"""Exact chances, summed over the dice with the rules' own tests."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import prod

from ztracker.core.d20 import arms, attacks, defense, grapples, health, virus
from ztracker.core.d20.checks import beats, grapple_bonus, save_bonus, succeeds
from ztracker.core.d20.creature import Creature, Scene
from ztracker.core.d20.effects import helpless, miss_chance
from ztracker.core.dice import D20, chance, face_chances
from ztracker.core.holds import holding
from ztracker.core.library import Weapon
from ztracker.core.ruleset import PLAIN, Plan

FACES = range(1, 21)


def _hits(
    scene: Scene, attacker: Creature, target: Creature, weapon: Weapon, plan: Plan
) -> dict[tuple[str, bool], float]:
    """The chance of each place, with and without a critical."""
    if grapples.bites_by_check(scene, attacker, weapon):
        won = _beats_all(grapple_bonus(attacker) + plan.modifier, (grapple_bonus(target),))
        return {(defense.BODY, False): 1 if helpless(target) else won}
    body, head = defense.defenses(scene, attacker, target, weapon, plan)
    bonus = arms.attack_bonus(scene, attacker, target, weapon, plan)
    confirms = chance(D20, lambda face: succeeds(face, face + bonus, body))
    each_face = (1 - miss_chance(attacker, target) / 100) / 20
    hits: dict[tuple[str, bool], float] = defaultdict(float)
    for face in FACES:
        place = defense.lands(target, face, face + bonus, body, head)
        if place != defense.MISS:
            critical = confirms * (face >= weapon.threat and defense.takes_criticals(target))
            hits[place, False] += (1 - critical) * each_face
            hits[defense.critical_lands(target, place), True] += critical * each_face
    return hits


def _wounds(
    scene: Scene, attacker: Creature, target: Creature, weapon: Weapon, plan: Plan
) -> Iterator[tuple[str, int, float]]:
    for (place, critical), odds in _hits(scene, attacker, target, weapon, plan).items():
        dice = arms.damage_dice(attacker, weapon, plan, critical=critical)
        for face, share in face_chances(dice.count, dice.sides).items():
            dealt = arms.damage_of(face, face + dice.plus)
            yield place, defense.after_reduction(target, weapon, plan, dealt), odds * share


def attack(scene: Scene, attacker: Creature, target: Creature, plan: Plan) -> dict[str, float]:
    """Stray, miss, body and head add up to 1. Kill is the part of them that ends the target.

    Massive damage leaves its victim dying, not dead, so it adds nothing to that.
    """
    weapon = arms.weapon_for(scene, attacker, target, plan)
    ranged = "ranged" in weapon.traits
    true = 1 / (len(attacks.may_strike_instead(scene, attacker, target)) or 1) if ranged else 1
    odds = {"stray": 1 - true, "miss": true, "body": 0.0, "head": 0.0, "kill": 0.0}
    for place, damage, share in _wounds(scene, attacker, target, weapon, plan):
        odds["miss"] -= share * true
        odds[place] += share * true
        odds["kill"] += share * true * health.kills(target, damage, place == defense.HEAD)
    return odds


@lru_cache(maxsize=256)
def _beats_all(bonus: int, others: tuple[int, ...]) -> float:
    def against(total: int, other: int) -> float:
        return chance(D20, lambda face: beats(total, bonus, face + other, other))

    return sum(prod(against(face + bonus, other) for other in others) for face in FACES) / 20


def escape(scene: Scene, victim: Creature) -> float:
    resisting = [each for each in scene.holders[victim.id] if not helpless(each)]
    holders = tuple(sorted(map(grapple_bonus, resisting)))
    return _beats_all(grapples.escape_bonus(victim, PLAIN), holders)


def infection(scene: Scene, biter: Creature, victim: Creature) -> float:
    """That the next bite to land infects."""
    teeth = arms.natural_weapons(scene, biter)[1]
    bonus = save_bonus(victim, "fort") + victim.sheet.now.resist
    landed = infected = 0.0
    for _, damage, share in _wounds(scene, biter, victim, teeth, PLAIN):
        dc = virus.bite_dc(scene, victim, damage, held=holding(biter, victim))
        landed += share
        infected += share * (damage > 0) * (1 if dc is None else 1 - _saves(bonus, dc))
    return infected / landed if landed else 0


@lru_cache(maxsize=256)
def _saves(bonus: int, dc: int) -> float:
    return chance(D20, lambda face: succeeds(face, face + bonus, dc))


def virus_save(scene: Scene, who: Creature) -> float:
    bonus, dc = save_bonus(who, "fort") + who.sheet.now.resist, virus.next_dc(who)
    return chance(D20, lambda face: virus.passes(scene, face, face + bonus, dc))
