"""Blows, shots and bites."""

from ztracker.core.engine.events import EventKind
from ztracker.core.engine.rolls import Roll
from ztracker.core.fight import ammunition, life
from ztracker.core.fight.places import noise
from ztracker.core.model.chances import chance, face_chances
from ztracker.core.model.command import PLAIN, Plan
from ztracker.core.model.dice import D100, Dice
from ztracker.core.model.errors import Refusal
from ztracker.core.model.library import Weapon
from ztracker.rulesets.island import grips, rabies, wounds
from ztracker.rulesets.island.body import Body, Scene, Table
from ztracker.rulesets.island.checks import NEEDING, check, odds_of, passes

HEADSHOT_PENALTY = 4
HOUSE = "house"  # how a weapon or a body type says that its figures are ours
BITE = Weapon("bite", Dice(1, 6), frozenset({"natural", "infects"}), about=HOUSE)
UNARMED = Weapon("bare hands", Dice(1, 3), about=HOUSE)
ACCURACY, DAMAGE = Roll("Accuracy check", roll_under=True), Roll("damage")
HEAD_KILL = Roll("d% for the head hit to kill", player_rolls=False, roll_under=True)

MISS = EventKind("miss", "{attacker} misses {target}", NEEDING)
GNAWS = EventKind("gnaws", "{attacker} gnaws at {target} with no teeth", NEEDING)
HIT = EventKind("hit", "{attacker} {verb} {target} in the {place} for {damage}", NEEDING)
HIT_WITH_DICE = EventKind("hit-with-dice", HIT.words, NEEDING + ", {rolled}")
KILLING_ON = "d% {face}, killing on {percent} or less (house)"
HEAD_HIT_KILLS = EventKind("head-hit-kills", "The head hit is fatal", KILLING_ON)
HEAD_HIT_SURVIVED = EventKind("head-hit-survived", "The head hit is not fatal", KILLING_ON)


def is_bite(weapon: Weapon) -> bool:
    """Ours, or one that the GM has put in its place."""
    return weapon.name == BITE.name or "infects" in weapon.traits


def is_ranged(weapon: Weapon) -> bool:
    return "ranged" in weapon.traits


def loudness(weapon: Weapon) -> int:
    """How many links away it is heard. A magazine tells a gun from a bow."""
    is_gun = weapon.magazine > 1 and is_ranged(weapon)
    return noise.GUNSHOT if is_gun and "noiseless" not in weapon.traits else 0


def use(table: Table, attacker: Body, weapon: Weapon) -> None:
    """Hit or miss, a shot spends a round and is heard."""
    ammunition.spend(table, attacker, weapon)
    if table.campaign.places and (links := loudness(weapon)):
        noise.make(table, attacker.place, links)


def check_has_arm_for(table: Table, attacker: Body, weapon: Weapon) -> None:
    if not (is_bite(weapon) or "natural" in weapon.traits or wounds.can_grab(attacker)):
        table.refuse_unless_forced(f"{attacker.name} has no arm to attack with.")


def weapon_for(who: Body, plan: Plan) -> Weapon:
    if plan.weapon:
        return plan.weapon
    if who.mindless:
        own = (each for each in who.weapons if is_bite(each) or "natural" in each.traits)
        return next(own, BITE)
    return who.weapons[0] if who.weapons else UNARMED


def check_plan(plan: Plan) -> None:
    """Refuse an option that the attack would have to ignore."""
    if "grab" in plan.options:
        raise Refusal("A grab is not part of an attack. It has its own command: 'grab ana by z1'.")
    if "called" in plan.options and "landed" in plan.options:
        raise Refusal("A shot is 'called' at the head or has 'landed' somewhere, but not both.")
    if "called" in plan.options and plan.place not in ("", "head"):
        raise Refusal(f"A called shot is at the head, so it cannot hit the {plan.place}.")
    if "landed" in plan.options and not plan.place:
        raise Refusal("Say where it landed, as in 'landed head'.")


def is_called(plan: Plan) -> bool:
    """Naming the head is calling the shot, unless that is only where it landed."""
    return "called" in plan.options or (plan.place == "head" and "landed" not in plan.options)


def number_to_hit(attacker: Body, plan: Plan) -> int:
    number = attacker.accuracy + plan.modifier
    return number - HEADSHOT_PENALTY if is_called(plan) else number


def place_hit(target: Body, plan: Plan) -> str:
    return wounds.place_meant(target, "head" if "called" in plan.options else plan.place)


def is_toothless_bite(attacker: Body, weapon: Weapon) -> bool:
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
    use(table, attacker, weapon)
    table.ask_figure(attacker, "accuracy")
    number = number_to_hit(attacker, plan)
    passed, face = check(table, attacker, ACCURACY, number)
    table.typed.missed = not passed
    if not passed:
        table.tell(MISS, attacker=attacker, target=target, face=face, number=number)
        return
    damage = 0
    if is_toothless_bite(attacker, weapon):
        _check_no_damage_typed(table, attacker)
        attacker.gums_seen = True
        table.tell(GNAWS, attacker=attacker, target=target, face=face, number=number)
    else:
        rolled = table.roll(attacker, DAMAGE, weapon.damage)
        damage = max(0, rolled.total)
        table.tell(
            HIT_WITH_DICE if rolled.face else HIT,
            attacker=attacker,
            verb=_verb_for(weapon),
            target=target,
            place=place,
            damage=damage,
            face=face,
            number=number,
            rolled=rolled,
        )
    if is_bite(weapon):
        _land_bite(table, attacker, target)
    if damage:
        wounds.wound(table, target, damage, place)
        if place == "head" and target.state != "dead" and _head_hit_kills(table, target):
            life.destroy_brain(table, target)


def _verb_for(weapon: Weapon) -> str:
    if is_bite(weapon):
        return "bites"
    return "shoots" if is_ranged(weapon) else "hits"


def _land_bite(table: Table, biter: Body, victim: Body) -> None:
    if not biter.toothless:
        victim.bitten += 1
    if route := route_of_bite(biter, victim):
        rabies.expose(table, victim, route)


def _check_no_damage_typed(table: Table, biter: Body) -> None:
    if table.typed.left_only_for(biter):
        damage = table.typed.left[0]
        raise Refusal(f"{biter.name} has no teeth, so its bite cannot do {damage} damage.")


def _head_hit_kills(table: Table, target: Body) -> bool:
    """One chance for the living and the dead. The rulebook has it; ours is a house default."""
    percent = int(table.campaign.settings["head-kill"])
    questions = table.questions
    # The tracker's own turns pause only for players' dice, and a forecast need not word it.
    if (questions.asks or questions.unused) and not questions.during:
        text = f"By the book, does the head hit kill {target.name}?"
        hint = f"yes or no; Enter rolls the house {percent}%"
        if answer := table.choose("head kill", target, text, ["yes", "no"], hint):
            return answer == "yes"
    face = table.roll(target, HEAD_KILL, D100, 0, percent).total
    killed = passes(face, percent)
    news = HEAD_HIT_KILLS if killed else HEAD_HIT_SURVIVED
    table.tell(news, about=target, face=face, percent=percent)
    return killed


def odds(scene: Scene, attacker: Body, target: Body, plan: Plan) -> dict[str, float]:
    weapon, place = weapon_for(attacker, plan), place_hit(target, plan)
    hits, kills = odds_of(number_to_hit(attacker, plan)), 0.0
    if not is_toothless_bite(attacker, weapon):
        kills = _chance_that_a_hit_kills(scene, target, weapon.damage, place)
    return {"miss": 1 - hits, "head" if place == "head" else "body": hits, "kill": hits * kills}


def _chance_that_a_hit_kills(scene: Scene, target: Body, dice: Dice, place: str) -> float:
    percent = int(scene.campaign.settings["head-kill"])
    by_luck = chance(D100, lambda face: passes(face, percent)) if place == "head" else 0
    return sum(
        share if wounds.kills(target, face + dice.plus, place) else share * by_luck
        for face, share in face_chances(dice).items()
        if face + dice.plus > 0
    )
