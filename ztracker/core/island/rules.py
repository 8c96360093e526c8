"""The rule set, as the rest of the program sees it."""

from ztracker.core.conditions import DELAYING, FAR, PRONE, READY
from ztracker.core.island import ageing, combat, creatures, fate, rabies, report, wounds
from ztracker.core.island.body import AGES, RAGING, Body
from ztracker.core.ruleset import DICE, RuleSet
from ztracker.core.stats import Setting, Stat

SETTINGS = (
    Setting(
        Stat("head-kill", "Chance that a head hit kills", 0, 100),
        50,
        "House default: the percent chance, for living and dead alike, when you do not answer "
        "from the rulebook.",
    ),
    Setting(
        Stat("round-seconds", "Length of a round", 1, 600),
        6,
        "House default: the seconds in a combat round.",
    ),
    DICE,
)

ISLAND_RULES = RuleSet[Body](
    name="island",
    title="the island rules",
    combatant=Body,
    creatures=creatures,
    combat=combat,
    fate=fate,
    report=report,
    settings={setting.stat.name: setting for setting in SETTINGS},
    stats=creatures.STATS,
    conditions={
        PRONE: "on the ground: a heavy grappler is harder to shift",
        RAGING: "Str and Con +2, Accuracy 12, ignores pain",
        "unconscious": "down",
        FAR: "not yet in the fight",
        DELAYING: "has put off their turn",
        READY: "has an action ready",
    },
    places=creatures.PLACES,
    timers=(rabies.RABIES, rabies.RAGE, ageing.AGEING, wounds.BLEEDING),
    plan_words={
        "called": "a headshot, at -4; naming the head does the same",
        "landed": "with a place rolled from the book: 'landed head' takes no -4",
        "grab": "a grab, which adds no weight",
    },
    pc_form=("str", "con", "dex", "int", "accuracy", "weight", "load"),
    health_stat="str",
    initiative_stat="dex",
    up_front=("con", "int"),
    adjectives={age: ("age", age) for age in AGES}
    | {form: ("form", form) for form in ("living", "infected", "zombie")}
    | {
        "severed": ("severed", "yes"),
        "toothless": ("toothless", "yes"),
        "one-armed": ("arms", 1),
        "armless": ("arms", 0),
        "one-legged": ("legs", 1),
        "legless": ("legs", 0),
    },
)
