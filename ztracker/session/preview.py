"""A stat block, shown before it is added or kept."""

import re
from typing import NamedTuple

from ztracker.commands.arguments.newcomers import FILE_AND_FORM
from ztracker.commands.parser import not_here
from ztracker.core.engine.interface import RuleSet
from ztracker.core.model.library import Library
from ztracker.views.listing import Line, Listing, Row, heading

ADD_FROM = re.compile(r"\s*add\s+(?:(?P<count>[0-9][0-9d+]*)\s+)?from\s+(?P<rest>.+?)\s*", re.I)


class FileToPreview(NamedTuple):
    path: str
    how_many: str


def asked_for(line: str) -> FileToPreview | None:
    """The file that a line adds, unless the line already says in what form."""
    adding = ADD_FROM.fullmatch(line)
    rest = adding and FILE_AND_FORM.fullmatch(adding["rest"])
    if not adding or not rest or rest["form"]:
        return None
    return FileToPreview(rest["file"], adding["count"] or "1")


def stat_block(text: str, count: str, rules: RuleSet, library: Library) -> Listing:
    """What was understood of a block, and what can be done with it."""
    if not rules.read_stat_block:
        raise not_here("a stat block", rules)
    entry, account = rules.read_stat_block(text)
    add = f"add {count} from clipboard"
    unread_first = sorted(account, key=lambda line: not line.startswith("Not"))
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
        *(Row("", line) for line in unread_first),
    ]
    return Listing(entry.name, rows, attachment=text)
