"""The name of a condition, and how long it lasts."""

import re
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from typing import NamedTuple

from attrs import evolve

from ztracker.commands.arguments.basic import ROUNDS
from ztracker.commands.arguments.people import everyones_names
from ztracker.commands.arguments.spans import SPAN_WORD, read_span, seconds_in
from ztracker.commands.parser import Argument, Choices, Context, Parser, Sources, Stage
from ztracker.commands.words import Words, plain
from ztracker.core.engine.scene import Scene
from ztracker.core.fight import conditions
from ztracker.core.model.combatant import Ending
from ztracker.core.model.command import Span, UntilTurn
from ztracker.core.model.dice import Dice, has_dice
from ztracker.core.model.durations import ROUND_WORDS, UNITS
from ztracker.core.model.errors import Refusal

LONGEST_CONDITION = 40
IN_ROUNDS = re.compile(rf"(?P<count>[0-9d+]*[0-9])(?:{'|'.join(ROUND_WORDS)})")


class Length(NamedTuple):
    """How long a condition lasts. With none of these, until it is cleared."""

    rounds: int | None = None
    seconds: int | None = None
    ending: Ending | None = None


class ConditionArgument(Argument):
    """One of the rules' conditions, or any words."""

    usage = "NAME"

    def choices(self, scene: Scene, sources: Sources) -> Iterable[str]:
        return scene.rules.conditions

    def first_words(self, parser: Parser) -> Iterable[str]:
        """A lone word is the condition, whatever it is, and the selected row has it."""
        words = parser.words
        if (
            len(words.left) == 1
            or words.peek(1) in ("for", "until")
            or _starts_length(words.peek(1))
        ):
            return [words.peek()]
        return parser.rules.conditions

    def read(self, parser: Parser) -> str:
        words, known = parser.words, parser.rules.conditions
        found = words.phrase_at(known)
        if found and found[1] < len(words.left):
            raise Refusal(
                f"'{words.left[found[1]].text}' is left over after {found[0]}. Give one condition "
                "at a time, and put one in your own words in quotes."
            )
        name = words.phrase(known) or _own_words(words, known)
        if not 0 < len(name) <= LONGEST_CONDITION:
            raise Refusal(f"Name the condition, in at most {LONGEST_CONDITION} characters.")
        return name


def _own_words(words: Words, known: Collection[str]) -> str:
    """These have no effect, so a near miss of one of the rules' conditions must be in quotes."""
    quoted = any(word.quoted for word in words.left)
    said = words.joined()
    meant = [name for name in known if f" {plain(name)} " in f" {plain(said)} "]
    meant += [name for name in known if len(said) > 3 and plain(name).startswith(plain(said))]
    meant += get_close_matches(plain(said), known, n=1, cutoff=0.8)
    if meant and not quoted:
        raise Refusal(
            f"'{said}' is not one of the rules' conditions. Did you mean {meant[0]}? "
            "To keep your own words, put them in quotes."
        )
    return said


def _starts_length(word: str) -> bool:
    return word[:1].isdigit() or has_dice(word)


class LengthArgument(Argument):
    usage = "[ROUNDS | TIME | until start|end [next] WHO]"
    stage = Stage.ANYWHERE

    def choices(self, scene: Scene, sources: Sources) -> Iterable[str]:
        return ["until"]

    def clauses(self) -> Mapping[str, Choices]:
        return dict.fromkeys(("start", "end", "next"), everyones_names)

    def first_words(self, parser: Parser) -> Iterable[str]:
        return ()

    def read(self, parser: Parser) -> Dice | Span | UntilTurn | None:
        words = parser.words
        if (index := words.find("until")) is not None:
            return _read_until(parser, index)
        index = next((i for i in range(1, len(words.left)) if _starts_length(words.peek(i))), None)
        if index is None:
            return None
        if words.peek(index - 1) == "for":
            index -= 1
            words.take("", index)
        length = _read_rounds(parser, index) or read_span(parser, index)
        if index < len(words.left):
            raise Refusal(f"'{words.left[index].text}' is left over after how long it lasts.")
        return length

    def bind(self, value: Dice | Span | UntilTurn | None, context: Context) -> Length:
        if isinstance(value, Dice):
            return Length(rounds=ROUNDS.bind(value, context))
        if isinstance(value, Span):
            return Length(seconds=max(1, seconds_in(value, context)))
        return Length(ending=_ending(value, context)) if value else Length()


def _read_rounds(parser: Parser, index: int) -> Dice | None:
    """2, 2r, 2 rounds or 1d4, where no unit of time follows."""
    words = parser.words
    word, last = words.left[index], index == len(words.left) - 1
    match = IN_ROUNDS.fullmatch(word.bare)
    if last and match:
        words.left[index] = word._replace(text=match["count"])
    elif SPAN_WORD.fullmatch(word.bare) or words.peek(index + 1) in UNITS:
        return None
    return ROUNDS.read_at(parser, index)


def _read_until(parser: Parser, index: int) -> UntilTurn:
    words = parser.words
    words.skip(["the"], index)
    moment = words.choice(("start", "end"), "moment of a turn (start or end)", index)
    words.phrase(["of"], index)
    later = words.phrase(["next"], index) is not None
    if words.peek(len(words.left) - 1) == "turn" and len(words.left) > index + 1:
        later = _strip_turn(words) or later
    anchors = parser.names.find(parser.names.take(words, index))
    if len(anchors) > 1:
        raise Refusal("A condition ends on the turn of one combatant, not of several.")
    return UntilTurn(anchors[0].serial, "start" if moment == "start" else "end", later)


def _strip_turn(words: Words) -> bool:
    """Leave only the name in "Ben's turn" or "Ben's next turn". True for the second."""
    words.left.pop()
    later = words.skip(["next"], len(words.left) - 1)
    if words.left:
        words.left[-1] = words.left[-1]._replace(text=re.sub("'s?$", "", words.left[-1].text))
    return later


def _ending(until: UntilTurn, context: Context) -> Ending:
    scene, anchor = context.scene, context.names.find((until.anchor,))[0]
    if anchor.benched or (anchor.initiative is None and scene.campaign.fight):
        raise Refusal(f"{anchor.name} is not in the turn order.")
    ending = conditions.coming(scene, anchor, until.moment)
    if until.next and until.moment == "end" and scene.current is anchor:
        return evolve(ending, round=ending.round + 1)
    return ending


class BorneArgument(Argument):
    """The start of the name of a condition that someone has."""

    usage = "[CONDITION]"

    def choices(self, scene: Scene, sources: Sources) -> Iterable[str]:
        return {name: None for who in scene.order for name in who.conditions}

    def first_words(self, parser: Parser) -> Iterable[str]:
        return parser.selected.conditions if parser.selected else ()

    def read(self, parser: Parser) -> str:
        return parser.words.joined()
