from tests.third_rules import play
from tests.third_rules.model import Peg
from tests.third_rules.verbs import FRIGHT, SPOOKED
from ztracker.core.engine.interface import Condition, Defaults, Demo, RuleSet, TimerHandler
from ztracker.core.engine.scene import Scene
from ztracker.core.engine.table import Table
from ztracker.core.model.figures import Figure, by_name
from ztracker.core.model.forms import FormGroup, PcForm
from ztracker.core.model.library import LIVING

RULES = RuleSet[Peg, Scene[Peg], Table[Peg]](
    name="pegs",
    title="the peg rules",
    package="tests.third_rules",
    combatant=Peg,
    creatures=play,
    combat=play,
    health=play,
    report=play,
    defaults=Defaults(zombie="groaner", person="villager", weapon="umbrella"),
    figures=by_name(
        Figure("form", "form", choices=(LIVING, "zombie")), Figure("pluck", "pluck", low=1)
    ),
    pc_form=PcForm((FormGroup("Character", {"pluck": "Pluck"}),)),
    initiative_figure="",
    health_figure="pluck",
    conditions={SPOOKED: Condition("has had a fright")},
    timers={
        FRIGHT.kind: TimerHandler(
            fire=lambda table, who, _: play.damage(table, who, 1, ""),
            label=lambda scene, who, _: "fright",
        )
    },
    demos={"fete": Demo("The village fete", "Two groaners among the stalls.")},
)
