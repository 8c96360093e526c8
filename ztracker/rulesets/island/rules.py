"""The rule set, as the rest of the program sees it."""

from ztracker.core.engine.interface import Adjective, Condition, Defaults, Demo, RuleSet
from ztracker.core.model.combatant import PRONE
from ztracker.core.model.figures import Figure, Setting
from ztracker.core.model.library import LIVING
from ztracker.rulesets.island import (
    bonds,
    clocks,
    combat,
    creatures,
    format_1,
    health,
    movement,
    rabies,
    report,
)
from ztracker.rulesets.island.body import AGES, BODY_PARTS, RAGING, UNCONSCIOUS, Body, Scene, Table
from ztracker.rulesets.island.figures import FIGURES, FORMS

SETTINGS = (
    Setting(
        Figure("head-kill", "Chance that a head hit kills", 0, 100),
        50,
        "House default: the percent chance, for living and dead alike, when you do not answer "
        "from the rulebook.",
    ),
    Setting(
        Figure("round-seconds", "Length of a round", 1, 600),
        6,
        "House default: the seconds in a combat round.",
    ),
)
ADJECTIVES = {
    **{age: Adjective("age", age) for age in AGES},
    **{form: Adjective("form", form) for form in FORMS},
    "hurt": Adjective("form", LIVING, looks_hurt=True),
    "severed": Adjective("severed", "yes"),
    "toothless": Adjective("toothless", "yes"),
    "one-armed": Adjective("arms", 1),
    "armless": Adjective("arms", 0),
    "one-legged": Adjective("legs", 1),
    "legless": Adjective("legs", 0),
}

RULES = RuleSet[Body, Scene, Table](
    name="island",
    title="the island rules",
    package="ztracker.rulesets.island",
    combatant=Body,
    creatures=creatures,
    combat=combat,
    health=health,
    report=report,
    movement=movement,
    bonds=bonds,
    defaults=Defaults(zombie="zombie", person="survivor", weapon="pistol"),
    hostile_factions=("raiders",),
    bond_figures=(bonds.STR_MODIFIER,),
    figures=FIGURES,
    pc_form=("str", "con", "dex", "int", "accuracy", "weight", "load"),
    initiative_figure="dex",
    health_figure="str",
    ask_on_creation=("con", "int"),
    settings=SETTINGS,
    conditions={
        PRONE: Condition("on the ground: a heavy grappler is harder to shift"),
        RAGING: Condition("Str and Con +2, Accuracy 12, ignores pain", "urgent", wild=True),
        UNCONSCIOUS: Condition("down", helpless=True),
    },
    timers=clocks.HANDLERS,
    body_parts=BODY_PARTS,
    routes=tuple(rabies.BLOOD_ROUTES),
    weapon_traits=("ranged", "natural", "infects", "noiseless"),
    options={
        "called": "a headshot, at -4; naming the head does the same",
        "landed": "with a place rolled from the book: 'landed head' takes no -4",
        "grab": "a grab, which adds no weight",
    },
    option_spellings={"headshot": "called", "called shot": "called"},
    adjectives=ADJECTIVES,
    demos={
        "island": Demo("Ferry terminal", "Vancouver Island: grapples by weight, and super-rabies")
    },
    upgrade_format_1=format_1.upgrade,
)
