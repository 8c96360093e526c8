"""Commands that change who is here and what is known about them."""

from collections.abc import Collection

from ztracker.commands.adding import read_figures, read_weapons, spellings_of
from ztracker.commands.call import Call
from ztracker.commands.gear import hand_over
from ztracker.commands.registry import PEOPLE, verb
from ztracker.core import horde, naming, roster
from ztracker.core.combatant import Combatant
from ztracker.core.errors import Refusal
from ztracker.core.figures import set_figure

LONGEST_LABEL = 30


@verb(PEOPLE, "set WHO STAT VALUE… [with WEAPONS]", "set ana str 14")
def set_figures(call: Call) -> None:
    """Set any figure, as it finally stands. The sheet lists them all."""
    group = call.targets(spellings_of(call))
    weapons, figures = read_weapons(call), read_figures(call)
    if not figures and not weapons:
        raise Refusal(f"Say what to set, as in '{call.verb.example}'.")
    table = call.ready()
    for weapon, spare in weapons:
        hand_over(call, group, weapon, spare)
    if figures:
        table.whisper("{} set to {}", group, ", ".join(f"{k} {v}" for k, v in figures.items()))
    for who in group:
        for stat, value in figures.items():
            set_figure(table, who, stat, value)


@verb(PEOPLE, "remove WHO", "remove z3")
def remove(call: Call) -> None:
    """Take someone out of the campaign."""
    group = call.targets()
    roster.remove(call.ready(), group)


@verb(PEOPLE, "rename WHO NAME", "rename z1 Janitor")
def rename(call: Call) -> None:
    """Give someone another name."""
    naming.rename(call.table, call.target(), call.joined())


def _subjects(call: Call) -> Collection[Combatant]:
    """Quoted words are the text; anything else that comes first is a name."""
    quoted = len(call.left) == 1 and call.left[0].quoted
    return [call.selected] if quoted and call.selected else call.targets()


@verb(PEOPLE, "note WHO [TEXT]", "note ana has the car keys")
def note(call: Call) -> None:
    """Keep a note, for you alone. With no text, drop it."""
    group, text = _subjects(call), call.text()
    for who in group:
        who.note = text
    call.table.whisper("Note on {}|{}", list(group), text or "none")


@verb(PEOPLE, "label WHO [TEXT]", "label z1 red mini")
def label(call: Call) -> None:
    """Show a few words beside a name in your list. They also work as a name."""
    group, text = _subjects(call), call.text()
    if len(text) > LONGEST_LABEL:
        raise Refusal(f"A label is at most {LONGEST_LABEL} characters; a 'note' can be longer.")
    for who in group:
        who.label = text
    call.table.whisper("Label on {}|{}", list(group), text or "none")


@verb(PEOPLE, "hide WHO", "hide z5")
def hide(call: Call) -> None:
    """Keep someone from the players. They take no turns until revealed, or until they act."""
    group, table = call.targets(), call.ready()
    for who in sorted(group, key=lambda who: who is table.current):
        roster.hide(table, who)


@verb(PEOPLE, "reveal WHO", "reveal z5")
def reveal(call: Call) -> None:
    """Show the players someone who was hidden, or a zombie that they took for the living."""
    group = [who for who in call.targets() if who.hidden or who.alias]
    if not group:
        raise Refusal("The players already see them as they are.")
    for who in group:
        if not who.hidden:
            horde.unmask(call.table, who)
    roster.show(call.table, [who for who in group if who.hidden])


@verb(PEOPLE, "bench WHO", "bench ana")
def bench(call: Call) -> None:
    """Someone sits out. They are in no fight, but their clocks run on."""
    group = call.targets()
    roster.sit_out(call.ready(), group)


@verb(PEOPLE, "return WHO [INITIATIVE]", "return ana")
def come_back(call: Call) -> None:
    """Someone who sat out is back."""
    group, table = call.targets(), call.ready()
    for who in group:
        roster.rejoin(table, who)
