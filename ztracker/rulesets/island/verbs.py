"""Verbs that only the island rules have."""

from typing import Annotated

from ztracker.commands.arguments.attacks import Foes, PlanArgument
from ztracker.commands.arguments.basic import Choice, CountArgument, NewCount, Number
from ztracker.commands.arguments.people import Actors, Targets, not_dead
from ztracker.commands.registry import Section, Verbs
from ztracker.commands.verbs.fighting import engaged
from ztracker.core.engine.events import EventKind
from ztracker.core.fight import sheets
from ztracker.core.model.combatant import LIMBS
from ztracker.core.model.command import Plan
from ztracker.core.model.figures import ABILITIES
from ztracker.rulesets.island import checks, combat, rage, wounds
from ztracker.rulesets.island.body import SCORES, Body, Table
from ztracker.rulesets.island.figures import FIGURES

VERBS = Verbs()
verb = VERBS.add

GrabPlan = Annotated[Plan, PlanArgument("grab")]
BloodPoints = Annotated[NewCount, CountArgument("POINTS")]
Limb = Annotated[str, Choice("LIMB", "limb", LIMBS)]
Ability = Annotated[
    str, Choice("ABILITY", "ability", SCORES, {ABILITIES[name]: name for name in SCORES})
]
Modifier = Annotated[int | None, Number("N", -999, 999, keyword="mod", adds=True)]

STARTS_BLEEDING = EventKind("starts-bleeding", "{who} is bleeding", "{points} a round")
STOPS_BLEEDING = EventKind("stops-bleeding", "{who} stops bleeding")
WAS_NOT_BLEEDING = EventKind("was-not-bleeding", "{who} was not bleeding", secret=True)


@verb(Section.FIGHTING, "grab ana by z1", rolls="[ROLL]")
def grab(table: Table, foes: Foes[Body], actors: Actors[Body], plan: GrabPlan) -> None:
    """Try to grab. Unlike a grapple, it adds no weight."""
    for each in engaged(table, actors, foes, plan, by_hand=True):
        combat.grapple(table, each.actor, each.target, each.plan)


@verb(Section.HEALTH, "bleed ana 5")
def bleed(table: Table, group: Targets[Body], count: BloodPoints) -> None:
    """Set the blood points that someone loses each round. 0 stops it. A sign means a change."""
    for who in not_dead(group):
        was_bleeding = who.bleeding > 0
        points = count.instead_of(who.bleeding, FIGURES["bleeding"].high, f"{who.name}'s bleeding")
        sheets.set_figure(table, who, "bleeding", points)
        if points:
            table.tell(STARTS_BLEEDING, who=who, points=points)
        else:
            table.tell(STOPS_BLEEDING if was_bleeding else WAS_NOT_BLEEDING, who=who)


@verb(Section.HEALTH, "stress party")
def stress(table: Table, group: Targets[Body]) -> None:
    """Call for the secret Int check that starts or ends a rage. In a fight it comes by itself."""
    for who in group:
        rage.stress(table, who)


@verb(Section.HEALTH, "sever z1 left arm")
def sever(table: Table, group: Targets[Body], limb: Limb) -> None:
    """Someone loses a limb. It does nothing against super-rabies."""
    for who in [who for who in group if limb not in who.lost] or group:
        wounds.sever(table, who, limb)


@verb(Section.TURNS, "check ana dex", rolls="[ROLL]")
def check(table: Table, group: Targets[Body], ability: Ability, modifier: Modifier) -> None:
    """Call for a check: a d20 at or under Str, Con, Dex or Int."""
    living = not_dead(group)
    table.typed.belong_to(living)
    for who in living:
        checks.ability_check(table, who, ability, modifier or 0)
