"""Reads attack lines: "+7 melee (1d6+5, 2 claws)" as well as "2 claws +7 melee (1d6+5)"."""

import re
from collections.abc import Iterator
from itertools import islice, product

from attrs import evolve

from ztracker.rulesets.d20.statblocks.damage_line import with_damage
from ztracker.rulesets.d20.statblocks.fields import BARE_ATTACK, Field
from ztracker.rulesets.d20.statblocks.model import Attack
from ztracker.rulesets.d20.statblocks.report import Report
from ztracker.rulesets.d20.statblocks.text import (
    SIGNED,
    is_nothing,
    number,
    quoted,
    singular,
    split,
    trimmed,
    unbracket,
)

Routine = tuple[Attack, ...]

_MAX_ROUTINES = 16  # Choices within one routine multiply, so their number needs a ceiling.
_MODEL_NUMBER = r"(?<=[A-Z])-\d(?!\d* (?i:melee|ranged))"  # "AK-47"
_BONUSES = re.compile(rf"(?!{_MODEL_NUMBER}){SIGNED}(?: ?/ ?[+-]? ?\d{{1,3}})*(?!\w)")
_RANGE = re.compile(r"\b(?:mel+e+|ranged)\b", re.I)
_DICE = re.compile(r"(?<![\w.])(\d{0,3})d(\d{1,3})(?: ?([+-]) ?(\d{1,3})(?![\dd]))?(?!\d)", re.I)
_FLAT = re.compile(r"\d{1,3}(?=$|/| (?:plus|and|point|damage|nonlethal|fire|acid|cold))", re.I)
_THREAT = re.compile(r"(?:/ ?|crit(?:ical)? )?\b(1\d) ?- ?20\b|/ ?(20)\b|\b20(?= ?/ ?x)", re.I)
_MULTIPLIER = re.compile(r"(?:/ ?|crit(?:ical)? |\b)x ?([2-9])\b", re.I)
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "eight": 8}
_COUNT = re.compile(rf"([1-9]\d?|{'|'.join(_COUNTS)}) (?!gauge|mm|cal|ga\b|inch|f[ot])(.+)", re.I)
_NEXT_ATTACK = rf"(?<=\)) (?=(?-i:[A-Z])[a-z ]{{1,30}}{SIGNED}[a-z ]{{0,20}}\()"  # With no comma.
# Damage that follows the bonus with no brackets: "+3 melee, 1d6+1 damage".
_LOOSE_DAMAGE = re.compile(
    rf"({SIGNED}(?: melee| ranged)?)(?: to hit)?(?:[,:;]| for| -)? (\d*d\d+(?: ?[-+] ?\d+)?"
    r"(?:(?! or | and )[^,;()])*)(?=[,;]| or | and |$)",
    re.I,
)


def read_attacks(
    fields: list[Field], report: Report
) -> tuple[tuple[Attack, ...], tuple[Routine, ...]]:
    """The single attacks and the full attacks."""
    fields = with_damage(fields, report)
    single = _read_lines(fields, {"attack"}, report)
    full = _read_lines(fields, {"full attack"}, report)
    # Lines such as "Melee 2 claws +4 (1d4)" are printed once for both uses.
    both = _read_lines(fields, {"melee", "ranged", BARE_ATTACK}, report)
    # With no Full Atk line, attacks joined by "and" on the Atk line are the full attack.
    if not full and (both or any(len(routine) > 1 for routine in single)):
        full = single
    attacks = dict.fromkeys(attack for routine in single + both for attack in routine)
    return tuple(attacks), tuple(full + both)


def _read_lines(fields: list[Field], keys: set[str], report: Report) -> list[Routine]:
    routines: list[Routine] = []
    for line in fields:
        if line.key not in keys or is_nothing(line.text):
            continue
        # A comma offers a choice on the Atk line, and joins attacks on the others.
        choice = r"\bor\b|[;,](?! ?and)" if line.key == "attack" else r"\bor\b|;"
        doubts: list[str] = []
        for alternative in split(_bracketed(line.text), f"{choice}|{_NEXT_ATTACK}"):
            routines += _routines(alternative, line.key == "ranged", doubts)
        if doubts:
            report.unread += doubts
            report.notes.append(str(line))
    return routines


def _bracketed(text: str) -> str:
    """The text with damage in brackets, and names out of them."""
    text = re.sub(r"(?:^|(?<=\) ))\(([A-Za-z ]+)\)(?= [-+]\d)", r"\1", text)
    return text if "(" in text else _LOOSE_DAMAGE.sub(r"\1 (\2)", text)


def _routines(text: str, on_ranged_line: bool, unread: list[str]) -> list[Routine]:
    """The attacks made together; there are several ways if one of them offers a choice."""
    clauses = split(text, r"\band\b|,|&|(?<=\) )plus\b")
    choices = [choice for clause in clauses if (choice := _attacks(clause, on_ranged_line, unread))]
    if len({choice[0].ranged for choice in choices}) > 1 and len(split(text, r"\band\b")) == 1:
        unread.append(f"The attacks in {quoted(text)} were taken to be made together.")
    return list(islice(product(*choices), _MAX_ROUTINES)) if choices else []


def _attacks(clause: str, on_ranged_line: bool, unread: list[str]) -> list[Attack]:
    """One attack, or several where one bracket offers a choice: "(1d3, slam or 1d6, baton)"."""
    outside, brackets = unbracket(clause)
    printed = list(_BONUSES.finditer(outside))
    reach = _RANGE.search(outside)
    if not printed or not (reach or brackets):
        lack = "damage or range" if printed else "attack bonus"
        unread.append(f"The attack {quoted(clause)} has no {lack}, and was left out.")
        return []
    # In "+1 sword +9 melee" the first number belongs to the name.
    bonus = next((b for b in reversed(printed) if reach and b.end() <= reach.start()), printed[-1])
    bonuses = tuple(number(each) for each in bonus[0].split("/"))
    words = f"{outside[: bonus.start()]} {outside[bonus.end() :]}"
    name = trimmed(" ".join(_RANGE.sub("", words).split()))
    ranged = reach[0].lower() == "ranged" if reach else on_ranged_line
    if sum(bool(_DICE.match(bracket)) for bracket in brackets) > 1 or _BONUSES.search(name, 2):
        unread.append(f"{quoted(clause)} could not be told apart as attacks, and was left out.")
        return []
    details = split(", ".join(brackets), r"(?:\bor |; )(?=\d+d\d)") or [""]
    attacks = (_attack(name, bonuses, ranged, detail, clause, unread) for detail in details)
    return [each for attack in attacks for each in _each_weapon(attack, unread)]


def _each_weapon(attack: Attack, unread: list[str]) -> Iterator[Attack]:
    """One set of figures may serve several weapons: "(2d6, bite or 2 claws)"."""
    for printed in split(attack.name, " or "):
        name, bonuses = _swings(printed, attack.bonuses, unread)
        yield evolve(attack, name=name, bonuses=bonuses)


def _attack(
    name: str, bonuses: tuple[int, ...], ranged: bool, detail: str, clause: str, unread: list[str]
) -> Attack:
    detail = re.sub(r"(?i)^([a-z ]+) (?=\d+d\d)", lambda word: _unless_in(name, word), detail)
    threat, multiplier = _THREAT.search(detail), _MULTIPLIER.search(detail)
    parts = split(_MULTIPLIER.sub("", _THREAT.sub("", detail, count=1), count=1), "[,;]")
    damage, extras = _damage(parts)
    if name.lower() in {"", "touch", "attack"} and parts:
        extras += [name] if name.lower() == "touch" else []
        name = parts.pop()
    elif not name and extras and not re.match(r"plus|and|non-?lethal", extras[0]):
        name = extras.pop()
    name, plus, rider = name.partition(" plus ")
    extra = ", ".join(extras + parts + ([f"plus {rider}"] if plus else []))
    misplaced_dice = _DICE.search(name) or (not damage and _DICE.search(extra))
    if misplaced_dice or re.match(r"[-+/x.]\W?\d", extra):
        unread.append(f"The damage of {quoted(clause)} was only partly understood.")
    return Attack(
        name=name.replace('"', "") or ("ranged" if ranged else "melee"),
        bonuses=bonuses,
        damage=damage,
        ranged=ranged,
        threat=int(threat[1] or 20) if threat else 20,
        multiplier=int(multiplier[1]) if multiplier else 2,
        extra=extra,
    )


def _unless_in(name: str, word: re.Match[str]) -> str:
    """The damage may repeat the name: "2 claws +0 melee (claw 1d4)"."""
    return "" if word[1].lower() in name.lower() else word[0]


def _damage(parts: list[str]) -> tuple[str, list[str]]:
    """Take the part that gives damage out of the list: its dice, and the words beside them."""
    for part in parts:
        if dice := _DICE.match(part):
            bonus = f"{dice[3]}{int(dice[4])}" if dice[4] and int(dice[4]) else ""
            damage, end = f"{int(dice[1] or 1)}d{int(dice[2])}{bonus}", dice.end()
        elif flat := _FLAT.match(part):
            damage, end = str(int(flat[0])), flat.end()
        else:
            continue
        parts.remove(part)
        words = re.sub(r"^(?:points?(?: of)? ?)?(?:damage|dmg)?", "", part[end:].strip()).strip()
        return damage, [words] if words else []
    return "", []


def _swings(name: str, bonuses: tuple[int, ...], unread: list[str]) -> tuple[str, tuple[int, ...]]:
    """Turn "2 claws" at +7 into "claw" at +7 and +7."""
    counted = _COUNT.fullmatch(name)
    if not counted:
        return name, bonuses
    count = _COUNTS.get(counted[1].lower()) or int(counted[1])
    if len(bonuses) == 1:
        bonuses *= count
    elif len(bonuses) != count:
        unread.append(f"{quoted(name)} has {len(bonuses)} attack bonuses; each is one swing.")
    return singular(counted[2]), bonuses
