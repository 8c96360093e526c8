from tests.third_rules.model import Peg
from ztracker.commands.arguments.people import Targets
from ztracker.commands.registry import Section, Verbs
from ztracker.core.engine.events import EventKind
from ztracker.core.engine.table import Table
from ztracker.core.fight import conditions
from ztracker.core.model.combatant import Timer
from ztracker.core.model.durations import MINUTE

VERBS = Verbs()
SPOOKED, FRIGHT = "spooked", Timer("fright")
IS_SPOOKED = EventKind("pegs-spooked", "{who} is spooked")


@VERBS.add(Section.HEALTH, "spook ana")
def spook(table: Table[Peg], group: Targets) -> None:
    """Spook someone. A minute later, the fright gives them a knock."""
    for who in group:
        conditions.give(table, who, SPOOKED)
        table.schedule(who, FRIGHT, MINUTE)
        table.tell(IS_SPOOKED, who=who)
