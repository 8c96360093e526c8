"""How an argument says what it wants next."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ztracker.core.model.combatant import Combatant
from ztracker.core.model.command import Plan


class Candidate(NamedTuple):
    """Words that could come next, and what they mean."""

    words: str
    about: str = ""
    likely: bool = True  # if not, it is offered only once its first letters are typed
    who: Combatant | None = None  # whom it names
    plan: Plan | None = None  # what the attack would be with it


class Prompt(NamedTuple):
    hint: str = ""  # in plain words, such as "how many rounds"
    candidates: Iterable[Candidate] = ()  # the likeliest first
    needed: bool = False  # it is to be answered before the line goes on


def listed(meanings: Mapping[str, str], *, likely: bool = True) -> list[Candidate]:
    return [Candidate(words, about, likely) for words, about in meanings.items()]
