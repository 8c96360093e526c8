"""The rule set, as the rest of the program sees it."""

from ztracker.core.combatant import LIMBS
from ztracker.core.d20 import care, combat, creatures, fate, health, report, rot, virus
from ztracker.core.d20.creature import Creature
from ztracker.core.d20.effects import CONDITIONS, COVER
from ztracker.core.ruleset import DICE, RuleSet
from ztracker.core.stats import ON_OFF, Setting, Stat

SETTINGS = (
    Setting(
        Stat("method", "How zombies attack", 1, 3),
        1,
        "1: punch or grapple, then a bite that a save may resist. 2: a slam that grabs, then a "
        "free bite. 3: fast zombies drag their victim prone, and a bite always infects.",
    ),
    Setting(
        Stat("speed", "Speed of new zombies", choices=("slow", "fast")),
        "slow",
        "slow: half speed and no running. fast: full speed and running, as always under Method 3.",
    ),
    Setting(
        Stat("head", "Heads of new zombies", choices=("split", "called")),
        "split",
        "split: head and body each have a Defense and hit points, and one roll decides which is "
        "hit. called: 11 hit points, and a called shot at Defense 19 kills.",
    ),
    Setting(
        Stat("sudden-death", "Sudden death", choices=ON_OFF),
        "on",
        "Whether a virus save that totals under 10 kills at once.",
    ),
    Setting(
        Stat("rot", "Rot", choices=ON_OFF),
        "on",
        "Whether zombies lose 2 points of every ability each 2 months, until they fall still.",
    ),
    Setting(
        Stat("stray-shots", "Stray shots", choices=ON_OFF),
        "on",
        "Whether a shot into a grapple strikes a random grappler, the victim included.",
    ),
    Setting(
        Stat("amputation-dc", "Amputation DC", 0, 99),
        20,
        "House default: the variant gives no DC, so this is the base game's for surgery.",
    ),
    DICE,
)

D20_RULES = RuleSet[Creature](
    name="d20",
    title="the d20 rules",
    combatant=Creature,
    creatures=creatures,
    combat=combat,
    fate=fate,
    report=report,
    settings={setting.stat.name: setting for setting in SETTINGS},
    stats=creatures.STATS,
    conditions={name: effect.about for name, effect in CONDITIONS.items()},
    places=(*LIMBS, "torso", "neck", "head", "body"),
    timers=(virus.VIRUS, virus.WINDOW, health.DYING, health.WAKING, rot.ROT, *care.RESTS),
    plan_words={
        "called": "aim for the head of a called-shot zombie",
        "crit": "a critical that is already confirmed",
        "coup": "a coup de grace",
        "full": "a full attack",
        "charge": "+2 to hit, -2 Defense",
        "double-tap": "-2, one more die, 2 rounds",
        "burst": "-4, two more dice, 5 or 3 rounds",
        "autofire": "an area, 10 rounds, Reflex DC 15 for none",
        "ap": "armor-piercing rounds",
        "adjacent": "a shot from arm's length: -4 with a longarm, and lying low is no help",
        "artist": "escape with Escape Artist",
    },
    covers=tuple(filter(None, COVER)),
    pc_form=("hp", "def", "str", "dex", "con", "level", "bab", "fort"),
    reads_stat_blocks=True,
    health_stat="hp",
    initiative_stat="init-bonus",
    adjectives={"zombie": ("form", "zombie"), "fast": ("pace", "fast")},
)
