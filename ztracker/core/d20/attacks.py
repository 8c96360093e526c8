"""A blow or a shot at one target, from the roll to the wound."""

from attrs import define

from ztracker.core import states
from ztracker.core.d20 import arms, defense, health, virus
from ztracker.core.d20.checks import save, succeeds
from ztracker.core.d20.creature import Creature, Scene, Table
from ztracker.core.d20.defense import BODY, HEAD, MISS
from ztracker.core.d20.effects import helpless, miss_chance
from ztracker.core.dice import D20, D100, Dice, Rolled
from ztracker.core.holds import holding
from ztracker.core.library import Weapon
from ztracker.core.questions import Question, Roll
from ztracker.core.ruleset import PLAIN, Plan

ATTACK, CONFIRM, DAMAGE = Roll("attack"), Roll("roll to confirm the critical"), Roll("damage")
STRAY = Roll("who in the grapple is hit", own=False, die=True)
UNSEEN = Roll("d% for the miss chance", own=False, die=True)
CRITICAL, COUP = ", a critical", ", a coup de grace"
COUP_DC = 10


@define
class Reached:
    """An attack roll that hit. It is put into words only if the log is read."""

    rolled: Rolled
    defense: int | None

    def __str__(self) -> str:
        return f"{self.rolled} against Defense {self.defense}"


@define
class Landing:
    """Where an attack has landed, and `how`: the arithmetic for the log."""

    place: str
    how: object
    critical: str = ""  # CRITICAL or COUP, either of which multiplies the damage


def strike(
    table: Table, attacker: Creature, target: Creature, weapon: Weapon, plan: Plan = PLAIN
) -> int | None:
    """One attack. Returns the damage done, or None for a miss."""
    if "ranged" in weapon.traits:
        arms.fire(table, attacker, weapon, plan)
        if grapplers := may_strike_instead(table, attacker, target):
            target = _stray(table, attacker, target, grapplers)
    if "crit" in plan.words:
        return hit(table, attacker, target, weapon, plan, _declared(table, attacker, target, plan))
    table.learn(target, "def")
    body, head = defense.defenses(table, attacker, target, weapon, plan)
    bonus = arms.attack_bonus(table, attacker, target, weapon, plan)
    rolled = table.roll(attacker, ATTACK, D20, bonus, body, arms.figure_behind(weapon))
    return resolve(table, attacker, target, weapon, plan, rolled, body, head)


def _declared(table: Table, attacker: Creature, target: Creature, plan: Plan) -> Landing:
    """A critical that was confirmed at the table. Its total still comes first, if one is typed."""
    how = f"{table.roll(attacker, ATTACK, D20)}, as declared" if table.typed else "as declared"
    aimed = HEAD if target.sheet.called and "called" in plan.words else BODY
    if not defense.takes_criticals(target):
        return Landing(aimed, "immune to criticals")
    return Landing(defense.critical_lands(target, aimed), how, CRITICAL)


def resolve(
    table: Table,
    attacker: Creature,
    target: Creature,
    weapon: Weapon,
    plan: Plan,
    rolled: Rolled,
    body: int,
    head: int | None,
) -> int | None:
    """What an attack roll comes to against these Defenses."""
    place = defense.lands(target, rolled.face, rolled.total, body, head)
    table.missed = place == MISS
    if place == MISS:
        words = "{} misses {}|{}, {} against Defense {}"
        table.tell(words, attacker, target, weapon.name, rolled, body)
        return None
    if misses_unseen(table, attacker, target):
        table.missed = True
        return None
    landing = Landing(place, Reached(rolled, head if place == HEAD else body))
    if rolled.face >= weapon.threat and defense.takes_criticals(target):
        confirm = table.roll(attacker, CONFIRM, D20, rolled.total - rolled.face, body)
        confirmed = succeeds(confirm.face, confirm.total, body)
        words = "{} threatens a critical|{} against Defense {}, {}"
        table.whisper(words, attacker, confirm, body, "confirmed" if confirmed else "not confirmed")
        if confirmed:
            landing.place, landing.critical = defense.critical_lands(target, place), CRITICAL
    return hit(table, attacker, target, weapon, plan, landing)


def misses_unseen(table: Table, attacker: Creature, target: Creature) -> bool:
    """An attack that would hit may still miss a target that the attacker cannot see."""
    if not (chance := miss_chance(attacker, target)):
        return False
    rolled = table.roll(attacker, UNSEEN, D100).total
    if rolled <= chance:
        table.tell(
            "{} misses {}|unseen: d% {}, and {} or less misses", attacker, target, rolled, chance
        )
    return rolled <= chance


def hit(
    table: Table, attacker: Creature, target: Creature, weapon: Weapon, plan: Plan, landing: Landing
) -> int:
    """Roll the damage of an attack that has landed, and deal it."""
    multiplied = landing.critical != "" and defense.takes_criticals(target)
    rolled = _roll_damage(table, attacker, weapon, plan, multiplied)
    dealt = arms.damage_of(rolled.face, rolled.total)
    # The living have one reason to strike a corpse, and that is to keep it down.
    finishing = target.state == "dead" and not attacker.undead and dealt > 0
    place = HEAD if finishing else landing.place

    shot = "ranged" in weapon.traits and "thrown" not in weapon.traits
    verb = "shoots" if shot else "bites" if weapon.name == "bite" else "hits"
    where = f" in the {place}" if finishing or target.sheet.form == "zombie" else ""
    words = "{} {} {}{} for {}{}|{}, {}" if rolled.face else "{} {} {}{} for {}{}|{}"
    table.tell(words, attacker, verb, target, where, dealt, landing.critical, landing.how, rolled)

    damage = reduce(table, target, weapon, plan, dealt) if target.sheet.now.dr else dealt
    if damage and arms.infects(attacker, weapon):
        dc = virus.bite_dc(table, target, damage, held=holding(attacker, target))
        virus.bite(table, target, "", dc, attacker.sheet.modifiers["con"])
    health.injure(table, target, damage, head=place == HEAD)
    return damage


def _roll_damage(
    table: Table, attacker: Creature, weapon: Weapon, plan: Plan, critical: bool
) -> Rolled:
    rolled = table.roll(
        attacker, DAMAGE, arms.damage_dice(attacker, weapon, plan, critical=critical)
    )
    # A player who gives a total has added their Strength, so only the others are asked for it.
    if rolled.face and arms.adds_strength(weapon) and table.learn(attacker, "str"):
        dice = arms.damage_dice(attacker, weapon, plan, critical=critical)
        return Rolled(dice, rolled.face, rolled.face + dice.plus)
    return rolled


def reduce(table: Table, target: Creature, weapon: Weapon, plan: Plan, dealt: int) -> int:
    """What gets through damage reduction, which only the GM is told."""
    damage = defense.after_reduction(target, weapon, plan, dealt)
    if damage != dealt:
        words = "{} takes {}|{} less damage reduction {}"
        table.whisper(words, target, damage, dealt, target.sheet.now.dr)
    return damage


def may_strike_instead(scene: Scene, attacker: Creature, target: Creature) -> list[Creature]:
    """Everyone whom a shot from outside a grapple may strike; nobody if it flies true."""
    if not arms.grappling(scene, target) or scene.campaign.settings["stray-shots"] == "off":
        return []
    if defense.at_grips(attacker, target):
        return []
    grapplers = defense.grapple_around(scene, target)
    return [] if attacker.id in [each.id for each in grapplers] else grapplers


def _stray(
    table: Table, attacker: Creature, target: Creature, grapplers: list[Creature]
) -> Creature:
    rolled = table.roll(attacker, STRAY, Dice(1, len(grapplers)))
    struck = grapplers[rolled.total - 1]
    if struck is not target:
        table.tell("{}'s shot into the grapple strays to {}|{}", attacker, struck, rolled)
        if table.typed and struck.side == "party":
            text = f"The shot strays to {struck.name}. Use the numbers typed?"
            table.ask(Question("stray", text, "Enter does, Esc takes the shot back"))
    return struck


def coup_de_grace(
    table: Table, attacker: Creature, target: Creature, weapon: Weapon, plan: Plan
) -> None:
    if not defense.takes_criticals(target):
        table.protest(f"{target.name} is immune to criticals, and so to a coup de grace.")
    if not helpless(target):
        table.protest(f"{target.name} is not helpless.")
    if "ranged" in weapon.traits:
        arms.fire(table, attacker, weapon, plan)
    damage = hit(table, attacker, target, weapon, plan, Landing(HEAD, "no roll needed", COUP))
    if target.state != "dead" and target.sheet.living and damage:
        dc = COUP_DC + damage
        passed, rolled = save(table, target, "fort", dc)
        words = "{} {} it|Fort {} against DC {}"
        table.tell(words, target, "survives" if passed else "does not survive", rolled, dc)
        if not passed:
            states.destroy_brain(table, target)
