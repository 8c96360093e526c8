"""What could come next on a half-typed line, and what the line would do."""

import re
from collections.abc import Iterator
from itertools import islice

from ztracker.commands import interpreter
from ztracker.commands.parser import Context, Sources, Stage
from ztracker.commands.registry import Verb, verbs_for
from ztracker.commands.verbs.fighting import attacks_of
from ztracker.commands.words import unforced
from ztracker.core.engine.scene import Scene
from ztracker.core.model.combatant import Combatant
from ztracker.core.model.errors import Refusal
from ztracker.views.odds import attack_odds

MOST_OFFERED = 12
WORD = re.compile(r'"[^"]*"?|[^ ,"][^ ,]*')  # a quote may be still open


def verb_of(scene: Scene, line: str) -> Verb | None:
    words = unforced(line).lower().split()
    return verbs_for(scene.rules).get(words[0]) if words else None


def completions(scene: Scene, sources: Sources, line: str) -> list[str]:
    """Whole words that the last one could become. A word that is whole already needs none."""
    before, start = _split(unforced(line).casefold())
    if not start or start[0].isdigit():
        return []
    verb = verb_of(scene, before)
    known = (
        _vocabulary(scene, sources, verb, before.split()[1:]) if verb else verbs_for(scene.rules)
    )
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


def _vocabulary(scene: Scene, sources: Sources, verb: Verb, before: list[str]) -> Iterator[str]:
    """What the verb's arguments offer after these words."""
    arguments = verb.arguments.values()
    clauses = {word: then for each in arguments for word, then in each.clauses().items()}
    opening = not before or before[-1] in clauses or before[-1].endswith(",")
    keyword = next((word for word in reversed(before) if word in clauses), None)
    if opening and keyword:
        yield from clauses[keyword](scene, sources)
        return
    for argument in arguments:
        if argument.keyword:
            yield argument.keyword
        elif opening or argument.stage is not Stage.FIRST:
            yield from argument.choices(scene, sources)
    yield from clauses


def odds(scene: Scene, sources: Sources, line: str, selected: Combatant | None) -> str:
    """For an attack that is being typed: who goes for whom, and the chances."""
    verb = verb_of(scene, line)
    if not verb or not verb.has_odds:
        return ""
    try:
        command = interpreter.parse(line, scene, sources, selected=selected)
        given = verb.bind(Context(scene, sources, command))
        if link := given.pop("barrier", None):
            return f"{link.name}: {link.hp} hit points, hardness {link.barrier.hardness}"
        actor, (target, *_), plan = attacks_of(scene, **given)[0]
        chances = attack_odds(scene, actor, target, plan)
    except Refusal:
        return ""
    return f"{actor.name} → {target.name}  {chances}"
