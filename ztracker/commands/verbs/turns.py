"""Verbs for fights and turns."""

from collections.abc import Iterator
from typing import Annotated

from ztracker.commands.arguments.basic import Filler, Text
from ztracker.commands.arguments.people import (
    Actors,
    People,
    Target,
    Targets,
    selected_row,
    serials,
)
from ztracker.commands.parser import Argument, Parser
from ztracker.commands.registry import Section, verb
from ztracker.commands.words import plain
from ztracker.core.engine.events import EventKind
from ztracker.core.engine.table import Table
from ztracker.core.fight import horde, roster, targeting, turns
from ztracker.core.fight.sides import in_horde
from ztracker.core.model.combatant import Combatant
from ztracker.core.model.command import Command, Who
from ztracker.core.model.errors import Refusal

TheFight = Annotated[None, Filler("fight", "the fight", "combat")]
WILL_GO_FOR = EventKind("will-go-for", "{zombies} will go for {prey}", secret=True)


@verb(Section.TURNS, "next", key="n", rolls="[ROLLS]")
def next_turn(table: Table) -> None:
    """Pass the turn. With no fight in progress, start one."""
    turns.pass_turn(table)


@verb(Section.TURNS, "horde", key="z", rolls="[ROLLS]")
def play_horde(table: Table) -> Iterator[Command]:
    """Play each zombie from the current turn until someone else is up."""
    rest = Command("horde")
    for _ in horde.play(table):
        yield rest


@verb(Section.TURNS, "start", rolls="[INITIATIVES]")
def start(table: Table, _: TheFight) -> None:
    """Start a fight, rolling initiative for whoever has none."""
    turns.start(table)


@verb(Section.TURNS, "surprise party")
def surprise(table: Table, unaware: Targets) -> None:
    """Start a fight with those named caught unaware: the rest get a surprise round."""
    turns.start(table, unaware)


@verb(Section.TURNS, "end")
def end(table: Table, _: TheFight) -> None:
    """End the fight. The destroyed are cleared away; all else is kept."""
    roster.end_fight(table)


@verb(Section.TURNS, "target ana by z1-4")
def target(table: Table, prey: Target, zombies: Actors) -> None:
    """Tell zombies whom to go for."""
    for zombie in zombies:
        if not in_horde(zombie):
            raise Refusal(f"{zombie.name} is no zombie. Say which, as in 'target ana by z1-4'.")
        if not targeting.is_prey(zombie, prey):
            raise Refusal(
                f"Zombies go for the living who are in the fight, and {prey.name} is not."
            )
        zombie.target = prey.id
    table.tell(WILL_GO_FOR, zombies=zombies, prey=prey)


class WhoIsUpArgument(Argument):
    """The name of whoever has the turn may come first, and nobody else's."""

    def read(self, parser: Parser) -> None:
        words, current = parser.words, parser.scene.current
        length = parser.names.whole_name_at(words)
        if length and current and words.spelt(0, length) == plain(current.name):
            del words.left[:length]
        elif length and length == len(words.left):
            raise Refusal(f"It is not {words.joined()}'s turn, and only whoever is up can wait.")


WhoIsUp = Annotated[None, WhoIsUpArgument()]


@verb(Section.TURNS, "delay")
def delay(table: Table, _: WhoIsUp) -> None:
    """Put off the current turn. 'act' takes it up, at a new count."""
    turns.delay(table)


@verb(Section.TURNS, "ready when the door opens")
def ready(table: Table, _: WhoIsUp, trigger: Annotated[str, Text("TRIGGER")]) -> None:
    """Ready an action and pass the turn. 'act' fires it, just ahead of whoever set it off."""
    turns.ready(table, trigger)


def _the_one_waiting(parser: Parser) -> Who:
    waiting = [who for who in parser.scene.order if turns.is_waiting(who)]
    return serials(waiting) if len(waiting) == 1 else selected_row(parser)


@verb(Section.TURNS, "act ana")
def act(
    table: Table, who: Annotated[Combatant, People(default=_the_one_waiting, one=True)]
) -> None:
    """Someone who delayed or readied acts now."""
    turns.step_in(table, who)
