"""A stat block, shown before it is added or kept."""

from ztracker.commands.parser import not_here
from ztracker.core.engine.interface import RuleSet
from ztracker.core.model.command import Command, Newcomers
from ztracker.core.model.dice import Dice
from ztracker.core.model.library import Library
from ztracker.views.listing import Line, Listing, Row, heading


def undecided(command: Command) -> Newcomers | None:
    """Whom a command adds from a stat block, if it does not say in what form."""
    whom = [each for each in command.arguments.values() if isinstance(each, Newcomers)]
    return whom[0] if whom and whom[0].as_printed else None


def stat_block(text: str, count: Dice, rules: RuleSet, library: Library) -> Listing:
    """What was understood of a block, and what can be done with it."""
    if not rules.read_stat_block:
        raise not_here("a stat block", rules)
    entry, account = rules.read_stat_block(text)
    add = f"add {count} from clipboard"
    if any(each.name.casefold() == entry.name.casefold() for each in library.creatures):
        keep = Row("Keep it", "in place of the bestiary's entry", Line("force keep from clipboard"))
    else:
        keep = Row("Keep it", "in the bestiary, for any campaign", Line("keep from clipboard"))
    rows = [
        Row("Add it", "as printed", Line(add)),
        Row("Add as a zombie", "with the template applied", Line(f"{add} as zombie")),
        Row("Add as a boss", "undead, with its own attacks", Line(f"{add} as boss")),
        keep,
        heading("What was read"),
        *(Row("", line) for line in account),
    ]
    return Listing(entry.name, rows, attachment=text)
