"""The GM's journal, which is kept in the log."""

import re
from typing import Annotated

from ztracker.commands.arguments.basic import Text
from ztracker.commands.registry import Section, verb
from ztracker.core.engine.events import EventKind, Story
from ztracker.core.engine.table import Table
from ztracker.core.model.errors import Refusal

FOR_PLAYERS = re.compile(r"(?:players|public) ?: *", re.IGNORECASE)

NOTED = EventKind("journal", "Journal: {text}", secret=True, story=Story("journal", "{text}"))
TOLD = EventKind("open-journal", "{text}", general=True, story=NOTED.story)


@verb(Section.CAMPAIGN, "journal They promised Lee a ride", key="J")
def journal(
    table: Table, text: Annotated[str, Text("TEXT", optional=False, as_typed=True)]
) -> None:
    """Add a line to the story. It is for you alone, unless it starts with 'players:'."""
    opening = FOR_PLAYERS.match(text)
    words = text[opening.end() if opening else 0 :].removesuffix(".")
    if not words:
        raise Refusal("Say what happened, as in 'journal They promised Lee a ride'.")
    table.tell(TOLD if opening else NOTED, text=words)
