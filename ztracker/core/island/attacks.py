"""Blows, shots and bites."""

from ztracker.core import ammunition, states
from ztracker.core.dice import D20, D100, Dice, chance, face_chances
from ztracker.core.errors import Refusal
from ztracker.core.island import grips, rabies, wounds
from ztracker.core.island.body import Body, Scene, Table
from ztracker.core.island.checks import check, passes
from ztracker.core.library import Weapon
from ztracker.core.questions import Roll
from ztracker.core.ruleset import PLAIN, Plan

HEADSHOT = -4
HOUSE = "house"  # how a weapon or a body type says that its figures are ours
BITE = Weapon("bite", Dice(1, 6), frozenset({"natural", "infects"}), about=HOUSE)
UNARMED = Weapon("bare hands", Dice(1, 3), about=HOUSE)
ACCURACY, DAMAGE = Roll("Accuracy check", low=True), Roll("damage")
HEAD_KILL = Roll("d% for the head hit to kill", own=False, low=True)


def is_bite(weapon: Weapon) -> bool:
    """Ours, or one that the GM has put in its place."""
    return weapon.name == BITE.name or "infects" in weapon.traits


def weapon_for(who: Body, plan: Plan) -> Weapon:
    if plan.weapon:
        return plan.weapon
    if who.undead or who.stage == "gone":
        own = (each for each in who.weapons if is_bite(each) or "natural" in each.traits)
        return next(own, BITE)
    return who.weapons[0] if who.weapons else UNARMED


def check_plan(plan: Plan) -> None:
    """Refuse an option that the attack would have to ignore."""
    if "grab" in plan.words:
        raise Refusal("A grab is not part of an attack. It has its own command: 'grab ana by z1'.")
    if "called" in plan.words and "landed" in plan.words:
        raise Refusal("A shot is 'called' at the head or has 'landed' somewhere, but not both.")
    if "called" in plan.words and plan.place not in ("", "head"):
        raise Refusal(f"A called shot is at the head, so it cannot hit the {plan.place}.")
    if "landed" in plan.words and not plan.place:
        raise Refusal("Say where it landed, as in 'landed head'.")


def is_called(plan: Plan) -> bool:
    """Naming the head is calling the shot, unless that is only where it landed."""
    return "called" in plan.words or (plan.place == "head" and "landed" not in plan.words)


def number_to_hit(attacker: Body, plan: Plan) -> int:
    return attacker.accuracy + plan.modifier + (HEADSHOT if is_called(plan) else 0)


def place_hit(target: Body, plan: Plan) -> str:
    return wounds.place_of(target, "head" if "called" in plan.words else plan.place)


def gums(attacker: Body, weapon: Weapon) -> bool:
    return attacker.toothless and is_bite(weapon)


def can_bite(scene: Scene, biter: Body, victim: Body) -> bool:
    """With no arms it needs someone else, or the ground, to keep the victim still."""
    return wounds.can_grab(biter) or victim.id in scene.holders or grips.on_the_ground(victim)


def route_of_bite(biter: Body, victim: Body) -> str | None:
    if not (biter.undead or biter.infected):
        return None
    if not biter.toothless:
        return "bite"
    return "wound" if victim.bleeding or any(victim.wounds.values()) else None


def strike(table: Table, attacker: Body, target: Body, weapon: Weapon, plan: Plan = PLAIN) -> None:
    place = place_hit(target, plan)
    ammunition.spend(table, attacker, weapon)
    table.learn(attacker, "accuracy")
    number = number_to_hit(attacker, plan)
    passed, face = check(table, attacker, ACCURACY, number)
    if not passed:
        table.missed = True
        return table.tell("{} misses {}|{}, needing {} or less", attacker, target, face, number)
    why, table.missed = "|{}, needing {} or less", False
    bite = is_bite(weapon)
    route = route_of_bite(attacker, target) if bite else None
    damage = 0
    if gums(attacker, weapon):
        _check_no_damage_typed(table, attacker)
        attacker.gums_seen = True
        table.tell("{} gnaws at {} with no teeth" + why, attacker, target, face, number)
    else:
        rolled = table.roll(attacker, DAMAGE, weapon.damage)
        damage = max(0, rolled.total)
        verb = "bites" if bite else "shoots" if "ranged" in weapon.traits else "hits"
        words = "{} {} {} in the {} for {}" + why + (", {}" if rolled.face else "")
        table.tell(words, attacker, verb, target, place, damage, face, number, rolled)
        target.bitten += bite
    if route:
        rabies.expose(table, target, route)
    if damage:
        wounds.wound(table, target, damage, place)
        if place == "head" and target.state != "dead" and _head_hit_kills(table, target):
            states.destroy_brain(table, target)


def _check_no_damage_typed(table: Table, biter: Body) -> None:
    # Until the last attacker, the next number is the next one's roll.
    if table.typed and table.typists and table.typists[-1] is biter:
        raise Refusal(f"{biter.name} has no teeth, so its bite cannot do {table.typed[0]} damage.")


def _head_hit_kills(table: Table, target: Body) -> bool:
    """One chance for the living and the dead. The rulebook has it; ours is a house default."""
    odds = int(table.campaign.settings["head-kill"])
    if table.asking:
        text = f"By the book, does the head hit kill {target.name}?"
        hint = f"yes or no; Enter rolls the house {odds}%"
        if answer := table.choose("head kill", text, ["yes", "no"], hint):
            return answer == "yes"
    face = table.roll(target, HEAD_KILL, D100, 0, odds).total
    killed = passes(face, odds)
    words = "The head hit {}|d% {}, killing on {} or less (house)"
    table.tell(words, "is fatal" if killed else "is not fatal", face, odds)
    return killed


def odds(scene: Scene, attacker: Body, target: Body, plan: Plan) -> dict[str, float]:
    weapon, place = weapon_for(attacker, plan), place_hit(target, plan)
    hits = chance(D20, lambda face: passes(face, number_to_hit(attacker, plan)))
    book = int(scene.campaign.settings["head-kill"])
    lucky = chance(D100, lambda face: passes(face, book)) if place == "head" else 0
    dice = Dice(0, 1) if gums(attacker, weapon) else weapon.damage
    kills = sum(
        share * (1 if wounds.kills(target, face + dice.plus, place) else lucky)
        for face, share in face_chances(dice.count, dice.sides).items()
        if face + dice.plus > 0
    )
    return {"miss": 1 - hits, "head" if place == "head" else "body": hits, "kill": hits * kills}
