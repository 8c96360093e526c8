"""What each command and each turn comes to under these rules."""

from collections.abc import Sequence

from ztracker.core.engine.events import EventKind
from ztracker.core.fight import ammunition, conditions, holds
from ztracker.core.model.combatant import PRONE
from ztracker.core.model.command import PLAIN, Plan
from ztracker.core.model.errors import Refusal
from ztracker.core.model.library import Weapon
from ztracker.rulesets.island import attacks, grips, rage, wounds
from ztracker.rulesets.island.body import ARMS, LEGS, Body, Scene, Table

HEADSHOT = Plan(options=frozenset({"called"}))

GRIP_DECLARED = EventKind("grip-declared", grips.GRIPS.words)
GETS_TO_FEET = EventKind("gets-to-feet", "{who} stands up")
PROVOKES_NOTHING = EventKind(
    "provokes-nothing", "Under the island rules, standing up provokes no attack", secret=True
)
SNAPS = EventKind("snaps", "{zombie} snaps at {prey}, out of reach")


def own_weapons(scene: Scene, who: Body) -> tuple[Weapon, ...]:
    return (*who.weapons, attacks.BITE, attacks.UNARMED)


def at_range(scene: Scene, attacker: Body, target: Body, plan: Plan) -> bool:
    return "ranged" in attacks.weapon_for(attacker, plan).traits


def begin_turn(table: Table, who: Body) -> None:
    if who.bleeding:
        wounds.bleed(table, who)
    if who.stage == "decline" and who.state == "up":
        rage.stress(table, who)
    if who.id in table.holders:
        grips.bear_the_load(table, who)


def attack(table: Table, attacker: Body, targets: Sequence[Body], plan: Plan) -> None:
    if len(targets) > 1:
        raise Refusal("One attack has one target.")
    attacks.check_plan(plan)
    weapon = attacks.weapon_for(attacker, plan)
    if attacks.is_bite(weapon):
        if not attacks.can_bite(table, attacker, targets[0]):
            table.refuse_unless_forced(
                f"Armless, {attacker.name} can bite only someone held or on the ground."
            )
    elif "natural" not in weapon.traits and not attacker.working(ARMS):
        table.refuse_unless_forced(f"{attacker.name} has no arm to attack with.")
    attacks.strike(table, attacker, targets[0], weapon, plan)
    ammunition.wield(attacker, weapon)


def _check_no_aim(plan: Plan, what: str) -> None:
    """Grips are taken and broken with bare hands, and at no particular place."""
    for option in (*sorted(plan.options - {"grab"}), plan.place):
        if option:
            raise Refusal(f"'{option}' belongs to an attack, and does nothing in {what}.")


def _check_new_grip(table: Table, holder: Body, victim: Body, *, grab: bool) -> None:
    grips.check_able(table, holder, victim, grab=grab)
    if holds.holding(holder, victim) and holder.hold and holder.hold.grab == grab:
        raise Refusal(f"{holder.name} already holds {victim.name} that way.")


def grapple(table: Table, attacker: Body, victim: Body, plan: Plan) -> None:
    grab = "grab" in plan.options
    _check_no_aim(plan, "a grab" if grab else "a grapple")
    _check_new_grip(table, attacker, victim, grab=grab)
    grips.attempt(table, attacker, victim, grab=grab, modifier=plan.modifier)


def hold(table: Table, holder: Body, victim: Body, plan: Plan) -> None:
    grab = "grab" in plan.options
    _check_no_aim(plan, "a hold")
    if plan.modifier:
        raise Refusal("A hold is declared with no roll, so it takes no modifier. 'grapple' rolls.")
    _check_new_grip(table, holder, victim, grab=grab)
    table.tell(GRIP_DECLARED, holder=holder, grip=grips.name_of_grip(grab=grab), victim=victim)
    grips.seize(table, holder, victim, grab=grab)


def escape(table: Table, victim: Body, holder: Body | None, plan: Plan) -> None:
    _check_no_aim(plan, "an escape")
    if "grab" in plan.options:
        raise Refusal("'grab' does nothing in an escape. Choose the grip with 'from NAME'.")
    grips.break_grip(table, victim, holder or grips.weakest_holder(table, victim), plan.modifier)


def stand(table: Table, who: Body, foes: Sequence[Body]) -> None:
    if grips.grapplers(table, who):
        table.refuse_unless_forced(f"{who.name} must break every grapple before standing up.")
    if not who.working(LEGS):
        table.refuse_unless_forced(f"{who.name} has no leg to stand on.")
    conditions.remove(who, PRONE)
    table.tell(GETS_TO_FEET, who=who)
    if foes:
        table.tell(PROVOKES_NOTHING, about=who)


def hunt(table: Table, zombie: Body, prey: Body) -> None:
    """It takes hold on one turn, as firmly as it can, and bites on later ones."""
    if not zombie.mindless:
        defend(table, zombie, prey)
    elif not zombie.hold and wounds.can_grab(zombie):
        grips.attempt(table, zombie, prey, grab=not wounds.can_grapple(zombie))
    elif attacks.can_bite(table, zombie, prey):
        attacks.strike(table, zombie, prey, attacks.weapon_for(zombie, PLAIN))
    else:
        table.tell(SNAPS, zombie=zombie, prey=prey)


def defend(table: Table, person: Body, foe: Body) -> None:
    """Held and unarmed, they struggle. Otherwise they go for the head, if they could hit it."""
    if PRONE in person.conditions and not grips.grapplers(table, person) and person.working(LEGS):
        stand(table, person, ())
    has_an_arm = person.working(ARMS) > 0
    weapon = ammunition.usable(table, person) if has_an_arm else None
    if person.id in table.holders and not weapon:
        escape(table, person, None, PLAIN)
    elif has_an_arm:
        plan = HEADSHOT if attacks.number_to_hit(person, HEADSHOT) > 0 else PLAIN
        attacks.strike(table, person, foe, weapon or attacks.UNARMED, plan)
