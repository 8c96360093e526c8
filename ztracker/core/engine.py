"""Playing an action: a pure function of the campaign, the action and the answers so far."""

from collections.abc import Callable, Iterator
from itertools import islice

from attrs import evolve, frozen

from ztracker.core.campaign import Campaign, Order
from ztracker.core.errors import Refusal
from ztracker.core.events import Entry
from ztracker.core.questions import Asked, Question
from ztracker.core.ruleset import RuleSet
from ztracker.core.table import Table

# A long action yields after each step, naming the command that would do the rest.
Action = Callable[[Table], Iterator[str]]


@frozen
class Halt:
    """An open question, with how things stand partway through the step in hand."""

    question: Question
    campaign: Campaign
    entries: tuple[Entry, ...]


@frozen
class Outcome:
    """The steps that were finished, and the question that stopped the rest, if one did."""

    campaign: Campaign
    entries: tuple[Entry, ...]
    halt: Halt | None = None


def play(
    campaign: Campaign, rules: RuleSet, order: Order, action: Action, *, asking: bool
) -> Outcome:
    table = Table(campaign, rules, order.answers, asking=asking)
    remainders: list[str] = []
    try:
        for remainder in action(table):
            remainders.append(remainder)
    except Asked as asked:
        question = asked.question
    else:
        _check_nothing_left(table)
        return Outcome(table.close(), _entries(table))

    # Answers past the question were given to some other version of the rules.
    used = order.answers[: len(order.answers) - len(table.answers)]
    order, told = evolve(order, answers=used), 0
    entries = _entries(table)
    if remainders:
        # Rather than copy the horde after every step, play the finished steps once more.
        again = Table(campaign, rules, used, asking=asking)
        list(islice(action(again), len(remainders)))
        line = " ".join([remainders[-1], *again.typed])
        order = Order(line, answers=tuple(again.answers))
        campaign, told = again.close(), len(again.events)
    halt = Halt(question, table.close(), entries[told:])
    return Outcome(evolve(campaign, pending=order), entries[:told], halt)


def _entries(table: Table) -> tuple[Entry, ...]:
    return tuple(event.entry() for event in table.events)


def _check_nothing_left(table: Table) -> None:
    if len(table.typed) > table.missed:
        raise Refusal(
            f"No roll was left for {' '.join(table.typed)} to answer, so nothing was done."
        )
