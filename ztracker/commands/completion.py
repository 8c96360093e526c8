"""What could come next on a half-typed line, and what the line would do."""

import re
from collections.abc import Iterator
from itertools import islice

from ztracker.commands.call import Reading, Shelf
from ztracker.commands.fighting import read_attacks
from ztracker.commands.registry import Verb, verbs_for
from ztracker.commands.words import quote
from ztracker.core import naming
from ztracker.core.campaign import Order
from ztracker.core.errors import Refusal
from ztracker.core.figures import stats_of
from ztracker.core.scene import Scene

MOST_OFFERED = 12
BEFORE_A_NAME = ("by", "from", "near", "start", "end")
WORD = re.compile(r'"[^"]*"?|[^ ,"][^ ,]*')  # a quote may be still open


def verb_of(scene: Scene, line: str) -> Verb | None:
    words = line.lower().removeprefix("force ").split()
    return verbs_for(scene.rules).get(words[0]) if words else None


def completions(scene: Scene, shelf: Shelf, line: str) -> list[str]:
    """Whole words that the last one could become. A word that is whole already needs none."""
    before, start = _split(re.sub(r"^force ", "", line, flags=re.IGNORECASE).casefold())
    if not start or start[0].isdigit():
        return []
    verb = verb_of(scene, before)
    known = _vocabulary(scene, shelf, verb, before.split()) if verb else verbs_for(scene.rules)
    try:
        fits = (word for word in known if word.casefold().lstrip('"').startswith(start.lstrip('"')))
        found = list(dict.fromkeys(islice(fits, MOST_OFFERED)))
    except Refusal:  # a damaged library is reported when the line is run
        return []
    return [] if any(word.casefold() == start for word in found) else found


def complete(line: str, word: str) -> str:
    return f"{_split(line)[0]}{word} "


def _split(line: str) -> tuple[str, str]:
    """What is finished, and the word that is being typed."""
    start = next((word.start() for word in WORD.finditer(line) if word.end() == len(line)), None)
    return (line, "") if start is None else (line[:start], line[start:])


def _vocabulary(scene: Scene, shelf: Shelf, verb: Verb, before: list[str]) -> Iterator[str]:
    rules, form = scene.rules, verb.form
    listing = before[-1].endswith(",")
    wants_name = len(before) == 1 or listing or before[-1] in BEFORE_A_NAME
    armed = "with" in before and (listing or before[-1] == "with")
    if armed or ("WEAPON" in form and "with" not in form and not wants_name):
        yield from (weapon.name for weapon in shelf().weapons)
        return
    if "WHO" in form and wants_name:
        yield from (quote(who.name) for who in scene.order)
        yield from naming.GROUPS
    yield from re.findall(r"\b[a-z][a-z-]+", form)
    if "KIND" in form:
        yield from (kind.name for kind in shelf().creatures)
        yield from rules.adjectives
    if "ARMOR" in form:
        yield from (armor.name for armor in shelf().armor)
    if "STAT" in form or "SKILL" in form:
        yield from stats_of(scene)
    if "PLACE" in form or "LIMB" in form:
        yield from rules.places
    yield from {
        "attack": rules.plan_words,
        "condition": rules.conditions,
        "clear": rules.conditions,
        "rule": rules.settings,
        "bring": scene.campaign.encounters,
        "discard": scene.campaign.encounters,
    }.get(verb.name, ())


def odds(scene: Scene, shelf: Shelf, order: Order) -> str:
    """For an attack that is being typed: who goes for whom, and the chances."""
    try:
        words = Reading(scene, order, shelf)
        if words.verb.name not in ("attack", "charge"):
            return ""
        attack = read_attacks(words, *["charge"] * (words.verb.name == "charge"))[0]
        chances = scene.rules.report.attack_odds(
            scene, attack.actor, attack.targets[0], attack.plan
        )
    except Refusal:
        return ""
    return f"{attack.actor.name} → {attack.targets[0].name}  {chances}"
