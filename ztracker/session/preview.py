"""A stat block, shown before it is kept."""

from ztracker.commands.adding import stat_block_kind
from ztracker.commands.call import Reading
from ztracker.views.listing import Listing, Row, heading


def stat_block(words: Reading, count: int) -> Listing:
    """What was understood of the attached block, and what can be done with it."""
    kind, account = stat_block_kind(words)
    add = f"add {count} from clipboard"
    unread_first = sorted(account, key=lambda line: not line.startswith("Not"))
    if any(each.name.casefold() == kind.name.casefold() for each in words.shelf().creatures):
        keep = Row("Keep it", "in place of the bestiary's entry", "force keep from clipboard")
    else:
        keep = Row("Keep it", "in the bestiary, for any campaign", "keep from clipboard")
    rows = [
        Row("Add it", "as printed", add),
        Row("Add as a zombie", "with the template applied", f"{add} as zombie"),
        Row("Add as a boss", "undead, with its own attacks", f"{add} as boss"),
        keep,
        heading("What was read"),
        *(Row("", line) for line in unread_first),
    ]
    return Listing(kind.name, rows, attachment=words.order.attachment)
