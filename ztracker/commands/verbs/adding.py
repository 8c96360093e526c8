"""Verbs that bring creatures in: from the bestiary, a prepared encounter or another campaign."""

import re
from collections.abc import Iterable
from typing import Annotated

from ztracker.commands.arguments.basic import MOST_ROUNDS, Choice, Number
from ztracker.commands.arguments.newcomers import NewcomersArgument, read_part
from ztracker.commands.parser import Argument, Context, Parser, Stage
from ztracker.commands.registry import Section, verb
from ztracker.commands.words import PLAIN_MARKS
from ztracker.core.engine.events import EventKind
from ztracker.core.engine.rolls import is_roll
from ztracker.core.engine.scene import Scene
from ztracker.core.engine.table import Table
from ztracker.core.fight import newcomers
from ztracker.core.model.campaign import Campaign
from ztracker.core.model.command import Newcomers
from ztracker.core.model.durations import ROUND_WORDS
from ztracker.core.model.errors import Refusal

PREPARED = EventKind("prepared", "Prepared {name}", "{parts}", secret=True)
DISCARDED = EventKind("discarded", "Discarded {name}", secret=True)


class EncounterArgument(Choice):
    """A whole name is read first, since it may hold a keyword: zombies in the mall."""

    stage = Stage.FIRST

    def read(self, parser: Parser) -> str:
        if not parser.words.phrase_at(parser.scene.campaign.encounters):
            parser.value("rounds")
        return super().read(parser)


Encounter = Annotated[
    str, EncounterArgument("NAME", "encounter", lambda scene, sources: scene.campaign.encounters)
]


@verb(Section.PEOPLE, "add 8", key="+", slow=True)
def add(table: Table, whom: Annotated[Newcomers, NewcomersArgument()]) -> None:
    """Add zombies, anything else in the bestiary, a person or a stat block. 'each' rolls
    initiative singly, 'hidden' keeps them from the players, and 'far' holds them back.
    """
    newcomers.add(table, whom)


class PreparationArgument(Argument):
    """An encounter's name, and its parts."""

    usage = "NAME: WHAT; WHAT…"

    def read(self, parser: Parser) -> tuple[str, tuple[Newcomers, ...]]:
        said = parser.words.rest_as_typed().translate(PLAIN_MARKS)
        parser.words.left = []
        name, _, rest = said.partition(":" if ":" in said else " ")
        listed = filter(None, map(str.strip, re.split(r";|,(?= *[0-9])", rest)))
        parts = [re.sub(r"(?i)^add +", "", part) for part in listed]
        is_count = ":" not in said and is_roll(name)
        if is_count or not name.strip(' "') or not parts:
            raise Refusal(f"Give it a name and its creatures, as in '{parser.example}'.")
        return name.strip(' "'), tuple(
            read_part(each, parser.scene, parser.sources) for each in parts
        )


@verb(Section.PEOPLE, "prepare ambush: 6 zombies; 2 zombies hidden far 3")
def prepare(
    table: Table, encounter: Annotated[tuple[str, tuple[Newcomers, ...]], PreparationArgument()]
) -> None:
    """Keep an encounter or a wave for later. Each part is what would follow 'add'."""
    (name, parts), campaign = encounter, table.campaign
    trial: Table = Table(campaign, table.rules)  # better refused now than with players waiting
    for part in parts:
        newcomers.add(trial, part)
    others = {old: kept for old, kept in campaign.encounters.items() if old.lower() != name.lower()}
    if len(others) < len(campaign.encounters):
        table.refuse_unless_forced(f"There is already an encounter called {name}.")
    campaign.encounters = others | {name: tuple(part.words for part in parts)}
    table.tell(PREPARED, name=name, parts="; ".join(campaign.encounters[name]))


class PartsArgument(Argument):
    """The creatures of the encounter that the argument `name` gives, as the bestiary has them."""

    def read(self, parser: Parser) -> tuple[Newcomers, ...]:
        parts = parser.scene.campaign.encounters[parser.value("name")]
        return tuple(read_part(part, parser.scene, parser.sources) for part in parts)

    def bind(self, value: Iterable[Newcomers], context: Context) -> list[Newcomers]:
        """A correction may have changed the encounter since, and any new part is read now."""
        scene, read = context.scene, {part.words: part for part in value}
        parts = _parts_of(scene, context.command.arguments["name"])
        return [read.get(part) or read_part(part, scene, context.sources) for part in parts]


def _parts_of(scene: Scene, name: str) -> tuple[str, ...]:
    if name not in scene.campaign.encounters:
        raise Refusal(f"There is no encounter called '{name}'.")
    return scene.campaign.encounters[name]


@verb(Section.PEOPLE, "bring ambush in 2", slow=True)
def bring(
    table: Table,
    name: Encounter,
    parts: Annotated[list[Newcomers], PartsArgument()],
    rounds: Annotated[
        int | None, Number("ROUNDS", 1, MOST_ROUNDS, keyword="in", units=ROUND_WORDS)
    ],
) -> None:
    """Bring in a prepared encounter, now or in so many rounds. A part that was prepared to come
    later than the rest still does.
    """
    for part in parts:
        newcomers.add(table, part, rounds)


@verb(Section.PEOPLE, "discard ambush")
def discard(table: Table, name: Encounter) -> None:
    """Forget a prepared encounter."""
    _parts_of(table, name)
    campaign = table.campaign
    campaign.encounters = {old: kept for old, kept in campaign.encounters.items() if old != name}
    table.tell(DISCARDED, name=name)


class OtherPartyArgument(Argument):
    """Another campaign, with nobody in it but its party."""

    usage = "from CAMPAIGN"

    def read(self, parser: Parser) -> Campaign:
        parser.words.phrase(["from"])
        if not (name := parser.words.path()):
            parser.refuse_missing("which campaign")
        other = parser.sources.campaign(name)
        if other.rules != parser.rules.name:
            raise Refusal(
                f"That campaign is played under the {other.rules} rules, and this is not."
            )
        return newcomers.party_of(other)


@verb(Section.PEOPLE, "party from saves/example-road.json")
def party(table: Table, other: Annotated[Campaign, OtherPartyArgument()]) -> None:
    """Bring over another campaign's party, wounds, gear, infections and all."""
    newcomers.bring_over(table, Scene(other, table.rules))
