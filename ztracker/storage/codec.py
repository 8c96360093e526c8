"""Campaigns to JSON and back, strictly: nothing is coerced and no key is dropped."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from types import GenericAlias
from typing import Any, Literal, TypeVar, cast, get_args, get_origin

from attrs import evolve
from cattrs import Converter, transform_error
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override
from cattrs.v import format_exception

from ztracker.core import consistency
from ztracker.core.campaign import Campaign, Order
from ztracker.core.combatant import Combatant
from ztracker.core.dice import Dice, read_dice
from ztracker.core.errors import Refusal
from ztracker.core.roster import MOST_COMBATANTS
from ztracker.core.rulesets import RULE_SETS
from ztracker.core.stats import Value

T = TypeVar("T")
Json = dict[str, Any]
FORMAT = 1
LARGEST_NUMBER = 2**63
BETWEEN_LINES = b",\n  "
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


class Damaged(Refusal):
    """A file is there, but is not what it should be."""


def _exactly(name: str, *kinds: type) -> Callable[[Any, object], Any]:
    def hook(value: Any, _: object) -> Any:
        if type(value) not in kinds:
            raise Refusal(f"expected {name}, found {json.dumps(value)[:40]}")
        if type(value) is int and abs(value) > LARGEST_NUMBER:
            raise Refusal("the number is too large")
        return _one_line(value) if type(value) is str else value

    return hook


def _one_line(text: str) -> str:
    """Checked on the way out too, so that nothing is written that would not be read back."""
    if not text.isprintable() and CONTROL.search(text):
        raise Refusal(f"text cannot hold line breaks or control characters: {text[:40]!a}")
    return text


def _pasted(value: object, _: object) -> str:
    """A stat block stays as it came. Only the stat-block reader sees it."""
    if not isinstance(value, str) or re.search(r"[\ud800-\udfff]", value):
        raise Refusal("expected text")
    return value


def _is_sequence(kind: Any) -> bool:
    return get_origin(kind) is frozenset or ... in get_args(kind)


@cache
def _converter(*, explaining: bool) -> Converter:
    """Explaining a fault takes more generated code, so it waits until there is one."""
    made = Converter(
        detailed_validation=explaining,
        forbid_extra_keys=True,
        omit_if_default=True,
        unstruct_collection_overrides={frozenset: sorted},
    )
    text, listed = _exactly("text", str), _exactly("a list", list, tuple)
    made.register_structure_hook(str, text)
    made.register_unstructure_hook(str, _one_line)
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
    attachment = override(struct_hook=_pasted, unstruct_hook=str, omit_if_default=True)
    made.register_structure_hook_factory(
        lambda kind: kind is Order,
        lambda kind: make_dict_structure_fn(kind, made, attachment=attachment),
    )
    made.register_unstructure_hook_factory(
        lambda kind: kind is Order,
        lambda kind: make_dict_unstructure_fn(kind, made, True, attachment=attachment),
    )
    return made


# cattrs forgets the code that it has generated whenever it meets a new kind of dict.
@cache
def _structurer(kind: Any) -> Callable[[object, Any], Any]:
    return _converter(explaining=False).get_structure_hook(kind)


@cache
def _unstructurer(kind: Any) -> Callable[[object], Json]:
    return _converter(explaining=False).get_unstructure_hook(kind)


def unstructure(thing: object) -> Json:
    kind: Any = type(thing)
    return _unstructurer(kind)(thing)


def _no_repeats(pairs: list[tuple[str, Any]]) -> Json:
    found = dict(pairs)
    if len(found) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise Damaged(f"the key {key[:40]!a} is given twice in one object")
    return found


def parse(data: bytes) -> Json:
    if not data:
        raise Damaged("it is empty")
    try:
        found = json.loads(data, object_pairs_hook=_no_repeats)
    except json.JSONDecodeError as error:
        raise Damaged(f"line {error.lineno}, column {error.colno}: {error.msg}") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Damaged(f"line {line}: this is not UTF-8 text") from None
    except (ValueError, RecursionError):
        raise Damaged("it is not JSON text") from None
    if not isinstance(found, dict):
        raise Damaged("it is not a JSON object")
    return found


def structure(data: object, kind: type[T], path: str = "$") -> T:
    def explain(error: BaseException, kind: type | None) -> str:
        if isinstance(error, Refusal):
            return str(error).rstrip(".")
        if get_origin(kind) is Literal:
            return f"expected one of {', '.join(get_args(kind))}"
        return format_exception(error, kind)

    made: T
    with suppress(Exception):
        made = _structurer(cast(Any, kind))(data, kind)
        return made
    try:
        return _converter(explaining=True).structure(data, kind)
    except Exception as error:
        faults = "; ".join(transform_error(error, path, explain)[:3])
        raise Damaged(CONTROL.sub("?", faults)) from None  # it may quote a key


def header_of(campaign: Campaign) -> Json:
    """All of a campaign but its combatants."""
    return unstructure(evolve(campaign, combatants=()))


def combatants_from(rules: str, data: Iterable[object]) -> list[Combatant]:
    kind = RULE_SETS[rules].combatant
    return [structure(each, kind, f"$.combatants[{index}]") for index, each in enumerate(data)]


def campaign_from(data: Json) -> Campaign:
    """From a whole save, less its history."""
    format = data.pop("format", None)
    if format is None:
        raise Damaged("it has no format number, so it is not a ztracker save")
    if structure(format, int, "$.format") < 1:
        raise Damaged("$.format must be at least 1")
    if format > FORMAT:
        raise Refusal(f"it is in format {format}, from a newer ztracker than this one. Upgrade")
    listed = data.pop("combatants", [])
    campaign = structure(data, Campaign)
    if campaign.rules not in RULE_SETS:
        raise Damaged(f"$.rules must be {' or '.join(RULE_SETS)}")
    if not isinstance(listed, list):
        raise Damaged("$.combatants must be a list")
    if len(listed) > MOST_COMBATANTS:
        raise Damaged(f"$.combatants has more than {MOST_COMBATANTS:,}, the most there can be")
    rules = RULE_SETS[campaign.rules]
    # A setting that is newer than the save has its default.
    defaults = {name: setting.default for name, setting in rules.settings.items()}
    campaign.settings = defaults | campaign.settings
    campaign.combatants = tuple(combatants_from(campaign.rules, listed))
    try:
        consistency.check(campaign, rules)
    except Refusal as refusal:
        raise Damaged(str(refusal).rstrip(".")) from None
    campaign.combatants = tuple(sorted(campaign.combatants, key=lambda who: who.id))
    return campaign


def compact(data: object) -> str:
    return _ENCODER.encode(data)


_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False)


class Writer:
    """Writes a save with one combatant a line, and converts only those who have changed."""

    def __init__(self) -> None:
        self._lines: dict[int, tuple[Combatant, bytes]] = {}
        self._fields: tuple[Campaign, dict[str, bytes]] | None = None

    def fields(self, campaign: Campaign) -> dict[str, bytes]:
        """All but the combatants, each as JSON."""
        if self._fields is None or self._fields[0] is not campaign:
            header = header_of(campaign)
            self._fields = campaign, {key: compact(header[key]).encode() for key in header}
        return self._fields[1]

    def line(self, who: Combatant) -> bytes:
        known = self._lines.get(who.id)
        if known is None or known[0] is not who:
            known = self._lines[who.id] = who, compact(unstructure(who)).encode()
        return known[1]

    def text(self, campaign: Campaign, history: Json) -> bytes:
        lines = BETWEEN_LINES.join(map(self.line, campaign.combatants))
        return self._around(lines, campaign, history)

    def size(self, campaign: Campaign, history: Json) -> int:
        """Of the text, to within a few bytes over, without making it."""
        lines = sum(map(len, map(self.line, campaign.combatants)))
        gaps = len(BETWEEN_LINES) * len(campaign.combatants)
        return len(self._around(b"", campaign, history)) + lines + gaps

    def _around(self, lines: bytes, campaign: Campaign, history: Json) -> bytes:
        fields = {"format": b"%d" % FORMAT, **self.fields(campaign)}
        fields["history"] = compact(history).encode()
        head = b"".join(b' "%b": %b,\n' % (key.encode(), text) for key, text in fields.items())
        return b'{\n%b "combatants": [\n  %b\n ]\n}\n' % (head, lines)
