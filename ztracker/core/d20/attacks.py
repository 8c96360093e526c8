"""Blows, shots and blasts."""

from collections.abc import Sequence

from attrs import evolve

from ztracker.core import states
from ztracker.core.d20 import arms, defense, health, virus
from ztracker.core.d20.checks import save, succeeds
from ztracker.core.d20.creature import Creature, Scene, Table
from ztracker.core.d20.defense import BODY, HEAD, MISS
from ztracker.core.d20.effects import COVER, effect_on, flat_footed, helpless
from ztracker.core.dice import D20, Dice, Rolled
from ztracker.core.holds import holding
from ztracker.core.library import Weapon
from ztracker.core.questions import Question, Roll
from ztracker.core.ruleset import PLAIN, Plan

ATTACK, CONFIRM, DAMAGE = Roll("attack"), Roll("roll to confirm the critical"), Roll("damage")
OPPORTUNITY = Roll("attack of opportunity")
STRAY = Roll("who in the grapple is hit", own=False, die=True)
AUTOFIRE_DEFENSE, AUTOFIRE_DC = 10, 15


def strike(
    table: Table, attacker: Creature, target: Creature, weapon: Weapon, plan: Plan = PLAIN
) -> int | None:
    """One attack, from the roll to the wound. Returns the damage done, or None for a miss."""
    ranged = "ranged" in weapon.traits
    if ranged:
        arms.fire(table, attacker, weapon, plan)
        target = _stray(table, attacker, target)
    table.learn(target, "def")
    body, head = defense.defenses(table, attacker, target, weapon, plan)
    bonus = arms.attack_bonus(attacker, target, weapon, plan, table.campaign.settings["method"])
    if "crit" in plan.words:
        if table.typed:
            table.roll(attacker, ATTACK, D20, bonus)
        place = defense.critical_lands(target, HEAD if head == body else BODY)
        return hit(table, attacker, target, weapon, plan, place, "critical", "as declared")
    rolled = table.roll(attacker, ATTACK, D20, bonus, body, _figure_behind(weapon))
    return _resolve(table, attacker, target, weapon, plan, rolled, body, head)


def _figure_behind(weapon: Weapon) -> str:
    return "" if weapon.printed is not None else "ranged" if "ranged" in weapon.traits else "melee"


def _resolve(
    table: Table,
    attacker: Creature,
    target: Creature,
    weapon: Weapon,
    plan: Plan,
    rolled: Rolled,
    body: int,
    head: int | None,
) -> int | None:
    place = defense.lands(rolled.face, rolled.total, body, head)
    table.missed = place == MISS
    if place == MISS:
        words = "{} misses {}|{}, {} against Defense {}"
        table.tell(words, attacker, target, weapon.name, rolled, body)
        return None
    reached, critical = head if place == HEAD else body, ""
    if rolled.face >= weapon.threat and defense.takes_criticals(target):
        confirm = table.roll(attacker, CONFIRM, D20, rolled.total - rolled.face, body)
        confirmed = succeeds(confirm.face, confirm.total, body)
        words = "{} threatens a critical|{} against Defense {}, {}"
        table.whisper(words, attacker, confirm, body, "confirmed" if confirmed else "not confirmed")
        if confirmed:
            place, critical = defense.critical_lands(target, place), "critical"
    return hit(
        table, attacker, target, weapon, plan, place, critical, rolled, "against Defense", reached
    )


def hit(
    table: Table,
    attacker: Creature,
    target: Creature,
    weapon: Weapon,
    plan: Plan,
    place: str,
    critical: str,
    *why: object,
) -> int:
    """Roll the damage of an attack that has landed, and deal it. `why` shows how it landed."""
    if not table.typed and arms.adds_strength(weapon):
        table.learn(attacker, "str")
    multiplied = bool(critical) and defense.takes_criticals(target)
    rolled = table.roll(
        attacker, DAMAGE, arms.damage_dice(attacker, weapon, plan, critical=multiplied)
    )
    dealt = max(1 if rolled.face else 0, rolled.total)
    table.tell(
        _wording(weapon, target, place, critical, rolled, len(why)),
        attacker,
        target,
        dealt,
        *why,
        rolled,
    )
    damage = _reduce(table, target, weapon, plan, dealt)
    if damage and "infects" in weapon.traits:
        dc = virus.bite_dc(table, target, virus.BASE_DC + damage, held=holding(attacker, target))
        virus.bite(table, target, "", dc, attacker.sheet.modifiers["con"])
    _injure(table, target, damage, head=place == HEAD or (target.state == "dead" and damage > 0))
    return damage


def _wording(
    weapon: Weapon, target: Creature, place: str, critical: str, rolled: Rolled, reasons: int
) -> str:
    verb = "shoots" if "ranged" in weapon.traits else "bites" if weapon.name == "bite" else "hits"
    where = f" in the {place}" if target.sheet.form == "zombie" else ""
    how = f", a {critical}" if critical else ""
    return f"{{}} {verb} {{}}{where} for {{}}{how}|{'{} ' * reasons}"[:-1] + ", {}" * bool(
        rolled.face
    )


def _reduce(table: Table, target: Creature, weapon: Weapon, plan: Plan, dealt: int) -> int:
    damage = defense.after_reduction(target, weapon, plan, dealt)
    if damage != dealt:
        table.whisper(
            "{} takes {}|{} less damage reduction {}", target, damage, dealt, target.sheet.now.dr
        )
    return damage


def _injure(table: Table, target: Creature, damage: int, *, head: bool) -> None:
    health.wound(table, target, damage, head=head)
    if not target.undead:
        health.massive_damage(table, target, damage)


def may_strike_instead(scene: Scene, attacker: Creature, target: Creature) -> list[Creature]:
    """Everyone whom a shot from outside a grapple may strike; nobody if it flies true."""
    if scene.campaign.settings["stray-shots"] == "off":
        return []
    grapplers = defense.grapple_around(scene, target)
    return [] if any(each is attacker for each in grapplers) else grapplers


def _stray(table: Table, attacker: Creature, target: Creature) -> Creature:
    grapplers = may_strike_instead(table, attacker, target)
    if not grapplers:
        return target
    rolled = table.roll(attacker, STRAY, Dice(1, len(grapplers)))
    struck = grapplers[rolled.total - 1]
    if struck is not target:
        table.tell("{}'s shot into the grapple strays to {}|{}", attacker, struck, rolled)
        if table.typed and struck.side == "party":
            text = f"The shot strays to {struck.name}. Use the numbers typed?"
            table.ask(Question("stray", text, "Enter does, Esc takes the shot back"))
    return struck


def opportunities_left(scene: Scene, who: Creature, foe: Creature) -> int:
    """How many more attacks of opportunity they have against this foe; -1 if they can make none."""
    if who.state != "up" or arms.grappling(scene, who) or effect_on(who).no_attacks:
        return -1
    reflexes = "combat-reflexes" in who.sheet.traits
    if not reflexes and flat_footed(scene, who):
        return -1
    fight = scene.campaign.fight
    if not fight or who.opportunity_round != fight.round:
        return 1
    most = 1 + max(0, who.sheet.modifiers["dex"]) if reflexes else 1
    return int(len(who.opportunities) < most and foe.id not in who.opportunities)


def opportunity(table: Table, who: Creature, foe: Creature, *, extra: int = 0) -> bool:
    """Offer the attacks of opportunity that `foe` has provoked. True if one did damage."""
    left = opportunities_left(table, who, foe)
    weapon = arms.melee_weapon(table, who) if left >= 0 else None
    # A player may be holding something that the sheet does not show, so they are still asked.
    if left < 0 or not (weapon or who.side == "party"):
        return False
    for swing in range(left + extra):
        if who.sheet.form == "zombie" and not _claws(table, who, foe):
            return False
        used = weapon or arms.UNARMED
        body, head = defense.defenses(table, who, foe, used, PLAIN)
        bonus = arms.attack_bonus(who, foe, used, PLAIN, None)
        rolled = table.offer(
            who, OPPORTUNITY, D20, bonus, body, _figure_behind(used), eager=bool(weapon)
        )
        if not rolled:
            return False
        if swing < left:
            _note_opportunity(table, who, foe)
        table.tell("{} takes an attack of opportunity", who)
        if _resolve(table, who, foe, used, PLAIN, rolled, body, head):
            return True
    return False


def take_opportunity(table: Table, who: Creature, foe: Creature) -> None:
    """At the GM's word, so nothing is offered or asked."""
    if opportunities_left(table, who, foe) < 1:
        table.protest(f"{who.name} has no attack of opportunity against {foe.name} now.")
    _note_opportunity(table, who, foe)
    table.tell("{} takes an attack of opportunity", who)
    strike(table, who, foe, arms.melee_weapon(table, who) or arms.UNARMED)


def _note_opportunity(table: Table, who: Creature, foe: Creature) -> None:
    if fight := table.campaign.fight:
        earlier = who.opportunities if who.opportunity_round == fight.round else ()
        who.opportunities, who.opportunity_round = (*earlier, foe.id), fight.round


def _claws(table: Table, zombie: Creature, foe: Creature) -> bool:
    """Under Method 3 it is for the GM to say."""
    if table.campaign.settings["method"] != 3:
        return True
    text = f"Does {zombie.name} claw at {foe.name}?"
    return table.choose(f"{zombie.name}: claws", text, ["yes", "no"], "is yes") != "no"


def coup_de_grace(
    table: Table, attacker: Creature, target: Creature, weapon: Weapon, plan: Plan
) -> None:
    if not defense.takes_criticals(target):
        table.protest(f"{target.name} is immune to criticals, and so to a coup de grace.")
    if not helpless(target):
        table.protest(f"{target.name} is not helpless.")
    if "ranged" in weapon.traits:
        arms.fire(table, attacker, weapon, plan)
    damage = hit(table, attacker, target, weapon, plan, HEAD, "coup de grace", "no roll needed")
    if target.state != "dead" and not target.undead and damage:
        passed, rolled = save(table, target, "fort", 10 + damage)
        words = "{} {} it|Fort {} against DC {}"
        table.tell(words, target, "survives" if passed else "does not survive", rolled, 10 + damage)
        if not passed:
            states.destroy_brain(table, target)


def autofire(
    table: Table, attacker: Creature, targets: Sequence[Creature], weapon: Weapon, plan: Plan
) -> None:
    arms.fire(table, attacker, weapon, plan)
    bonus = arms.attack_bonus(attacker, targets[0], weapon, plan, None)
    rolled = table.roll(attacker, ATTACK, D20, bonus, AUTOFIRE_DEFENSE, _figure_behind(weapon))
    table.missed = not succeeds(rolled.face, rolled.total, AUTOFIRE_DEFENSE)
    words = "{} sprays wide of {}" if table.missed else "{} sprays {}"
    table.tell(words + "|{} against Defense {}", attacker, list(targets), rolled, AUTOFIRE_DEFENSE)
    if not table.missed:
        blast(table, attacker, targets, evolve(weapon, dc=AUTOFIRE_DC), plan, half=False)


def blast(
    table: Table,
    attacker: Creature | None,
    targets: Sequence[Creature],
    weapon: Weapon,
    plan: Plan,
    *,
    half: bool = True,
) -> None:
    """One roll of damage, to the body of each. A Reflex save gives half, or else none."""
    rolled = table.roll(attacker, DAMAGE, weapon.damage)
    table.tell("The {} does {} to the area|{}", weapon.name, rolled.total, rolled)
    for target in targets:
        if target.state == "dead":
            continue
        dealt, reflex = max(0, rolled.total), "no save"
        passed = False
        if not helpless(target):
            passed, saved = save(table, target, "ref", weapon.dc, COVER[plan.cover].reflex)
            reflex = f"Reflex {saved} against DC {weapon.dc}"
        halvings = passed + (plan.cover == "9/10")
        if halvings == 2 or (passed and not half):
            dealt = 0
        elif halvings:
            dealt = max(min(1, dealt), dealt // 2)
        table.tell("{} is hit for {}|{}", target, dealt, reflex)
        _injure(table, target, _reduce(table, target, weapon, plan, dealt), head=False)
