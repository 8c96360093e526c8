"""How the figures are grouped: on a sheet, and on the form for a PC."""

from ztracker.core.model.figures import ABILITIES
from ztracker.core.model.forms import FormGroup, PcForm, SheetGroup
from ztracker.rulesets.island import armor
from ztracker.rulesets.island.body import SCORES
from ztracker.rulesets.island.figures import CURRENT, MAXIMUMS, PAIRS

SHEET = (
    SheetGroup("Abilities", (*SCORES, "ripe-dex", "accuracy")),
    SheetGroup("Health", (*MAXIMUMS, *CURRENT, "blood", "bleeding")),
    SheetGroup("Weight and load", ("weight", "load", "max-load")),
    SheetGroup("Body", (*PAIRS, "severed", "toothless", "immune", "stage", "age", "form")),
    SheetGroup("Armor", tuple(armor.ON_SHEET)),
)

PC_FORM = PcForm(
    (
        FormGroup(
            "Abilities", {name: ABILITIES[name] for name in SCORES} | {"accuracy": "Accuracy"}
        ),
        FormGroup(
            "Pounds", {"weight": "Weight", "load": "Load carried", "max-load": "Maximum load"}
        ),
        FormGroup("Structure points", {"hp": "Torso", "head-hp": "Head"}),
    ),
    weapon_kinds={"melee": (), "ranged": ("ranged",), "quiet ranged": ("ranged", "noiseless")},
)
