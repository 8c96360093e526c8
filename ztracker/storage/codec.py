"""Campaigns to JSON and back, strictly: nothing is coerced and no key is dropped."""

import json
import re
from collections.abc import Callable, Iterable
from types import GenericAlias
from typing import Any, TypeVar, get_args, get_origin

from attrs import evolve
from cattrs import BaseValidationError, Converter, transform_error
from cattrs.v import format_exception

from ztracker.core import consistency
from ztracker.core.campaign import Campaign
from ztracker.core.combatant import Combatant
from ztracker.core.dice import Dice, read_dice
from ztracker.core.errors import Refusal
from ztracker.core.rulesets import RULE_SETS
from ztracker.core.stats import Value

T = TypeVar("T")
Json = dict[str, Any]
FORMAT = 1
LARGEST_NUMBER = 2**63
CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


class Damaged(Refusal):
    """A file is there, but is not what it should be."""


def _exactly(name: str, *kinds: type) -> Callable[[Any, object], Any]:
    def hook(value: Any, _: object) -> Any:
        if type(value) not in kinds:
            raise Refusal(f"expected {name}, found {json.dumps(value)[:40]}")
        if type(value) is int and abs(value) > LARGEST_NUMBER:
            raise Refusal("the number is too large")
        if type(value) is str and CONTROL.search(value):
            raise Refusal("text cannot hold control characters")
        return value

    return hook


def _is_sequence(kind: Any) -> bool:
    return get_origin(kind) in (tuple, frozenset)


def _make_converter() -> Converter:
    made = Converter(
        forbid_extra_keys=True,
        omit_if_default=True,
        unstruct_collection_overrides={frozenset: sorted},
    )
    text, listed = _exactly("text", str), _exactly("a list", list, tuple)
    made.register_structure_hook(str, text)
    made.register_structure_hook(int, _exactly("a whole number", int))
    made.register_structure_hook(bool, _exactly("true or false", bool))
    made.register_structure_hook(Value, _exactly("a whole number or text", int, str))
    made.register_structure_hook(
        Value | None, _exactly("a number, text or null", int, str, type(None))
    )
    made.register_structure_hook(Dice, lambda value, _: read_dice(text(value, str)))
    made.register_unstructure_hook(Dice, str)

    def sequence(kind: Any) -> Callable[[Any, object], Any]:
        # Left alone, cattrs would read "prone" as five letters.
        as_list, build = GenericAlias(list, get_args(kind)[0]), get_origin(kind)
        items = made.get_structure_hook(as_list)
        return lambda value, _: build(items(listed(value, list), as_list))

    made.register_structure_hook_factory(_is_sequence, sequence)
    return made


converter = _make_converter()


def parse(data: bytes) -> Json:
    try:
        found = json.loads(data)
    except json.JSONDecodeError as error:
        raise Damaged(f"line {error.lineno}, column {error.colno}: {error.msg}") from None
    except (ValueError, RecursionError):
        raise Damaged("it is not JSON text") from None
    if not isinstance(found, dict):
        raise Damaged("it is not a JSON object")
    return found


def structure(data: object, kind: type[T], path: str = "$") -> T:
    def explain(error: BaseException, kind: type | None) -> str:
        return str(error) if isinstance(error, Refusal) else format_exception(error, kind)

    try:
        return converter.structure(data, kind)
    except (BaseValidationError, Refusal, TypeError, ValueError, AttributeError) as error:
        raise Damaged("; ".join(transform_error(error, path, explain)[:3])) from None


def header_of(campaign: Campaign) -> Json:
    """All of a campaign but its combatants."""
    header: Json = converter.unstructure(evolve(campaign, combatants=()))
    return header


def combatants_from(rules: str, data: Iterable[object]) -> list[Combatant]:
    kind = RULE_SETS[rules].combatant
    return [structure(each, kind, f"$.combatants[{index}]") for index, each in enumerate(data)]


def campaign_from(data: Json) -> Campaign:
    """From a whole save, less its history."""
    format = data.pop("format", None)
    if type(format) is not int or format < 1:
        raise Damaged("it has no format number, so it is not a ztracker save")
    if format > FORMAT:
        raise Refusal(f"it is in format {format}, from a newer ztracker than this one. Upgrade")
    listed = data.pop("combatants", [])
    campaign = structure(data, Campaign)
    if campaign.rules not in RULE_SETS:
        raise Damaged(f"$.rules must be {' or '.join(RULE_SETS)}")
    if not isinstance(listed, list):
        raise Damaged("$.combatants must be a list")
    everyone = sorted(combatants_from(campaign.rules, listed), key=lambda who: who.id)
    campaign.combatants = tuple(everyone)
    try:
        consistency.check(campaign, RULE_SETS[campaign.rules])
    except Refusal as refusal:
        raise Damaged(str(refusal).rstrip(".")) from None
    return campaign


def compact(data: object) -> str:
    return _ENCODER.encode(data)


_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False)


class Writer:
    """Writes a save with one combatant a line, and converts only those who have changed."""

    def __init__(self) -> None:
        self._lines: dict[int, tuple[Combatant, bytes]] = {}

    def line(self, who: Combatant) -> bytes:
        known = self._lines.get(who.id)
        if known is None or known[0] is not who:
            known = self._lines[who.id] = who, compact(converter.unstructure(who)).encode()
        return known[1]

    def text(self, campaign: Campaign, history: Json) -> bytes:
        fields = {"format": FORMAT, **header_of(campaign), "history": history}
        head = "".join(f' "{key}": {compact(value)},\n' for key, value in fields.items())
        lines = b",\n  ".join(map(self.line, campaign.combatants))
        return b'{\n%b "combatants": [\n  %b\n ]\n}\n' % (head.encode(), lines)
