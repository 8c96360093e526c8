"""Every command, once. Keys, completion, the palette, help and the manual all come from here."""

from collections.abc import Callable
from typing import Any, TypeVar

from attrs import frozen

from ztracker.core.errors import Refusal, suggestion
from ztracker.core.ruleset import RuleSet

F = TypeVar("F", bound=Callable[..., object])
GROUPS = (
    "Turns and time",
    "Fighting",
    "Wounds and infection",
    "Who is here",
    "Gear",
    "The campaign",
    "Looking things up",
)
TURNS, FIGHTING, WOUNDS, PEOPLE, GEAR, CAMPAIGN, LOOKING = GROUPS


@frozen
class Verb:
    name: str
    form: str
    about: str
    example: str
    group: str
    run: Callable[..., Any]
    key: str = ""
    rules: str = ""  # the one rule set that has it, if only one does
    errand: bool = False  # it takes the session and plays no rules
    instant: bool = False  # it is worth running with no more words

    @property
    def opening(self) -> str:
        """What its key or menu row does: a trailing space leaves the line open for more."""
        return self.name if self.instant else f"{self.name} "


VERBS: list[Verb] = []
# What a GM may well say instead, though it is spelt nothing like the command.
MEANT = {
    word: name
    for name, words in {
        "attack": "shoot hit strike fire stab bite",
        "damage": "hurt dmg",
        "time": "travel wait skip",
        "remove": "delete",
        "quit": "exit",
        "end": "stop",
    }.items()
    for word in words.split()
}


def verb(
    group: str,
    usage: str,
    example: str = "",
    *,
    key: str = "",
    rules: str = "",
    errand: bool = False,
    instant: bool = False,
) -> Callable[[F], F]:
    """Register a command. Its docstring is what the help says about it."""

    def register(run: F) -> F:
        name, _, form = usage.partition(" ")
        about = " ".join((run.__doc__ or "").split())
        bare = instant or group == LOOKING or form in ("", "[ROLLS]")
        VERBS.append(Verb(name, form, about, example or name, group, run, key, rules, errand, bare))
        return run

    return register


def verbs_for(rules: RuleSet) -> dict[str, Verb]:
    return {each.name: each for each in VERBS if each.rules in ("", rules.name)}


def find(word: str, rules: RuleSet) -> Verb:
    verbs = verbs_for(rules)
    if found := verbs.get(word.lower()):
        return found
    if any(each.name == word.lower() for each in VERBS):
        raise not_here(word, rules)
    raise Refusal(
        f"There is no command '{word}'.{suggestion(MEANT.get(word.lower(), word), verbs)}"
    )


def not_here(word: str, rules: RuleSet) -> Refusal:
    return Refusal(f"'{word}' does not apply here: this campaign plays {rules.title}.")
