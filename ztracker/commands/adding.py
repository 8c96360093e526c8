"""Commands that bring creatures in: from the bestiary, a stat block or a prepared encounter."""

import re

from attrs import evolve

from ztracker.commands.call import Call, Reading
from ztracker.commands.gear import hand_over
from ztracker.commands.registry import PEOPLE, not_here, verb
from ztracker.commands.turns import send_off
from ztracker.core import roster
from ztracker.core.campaign import Order
from ztracker.core.combatant import Combatant
from ztracker.core.durations import ROUND_WORDS
from ztracker.core.errors import Refusal
from ztracker.core.figures import stats_of
from ztracker.core.library import Kind, Side, Weapon
from ztracker.core.stats import ABILITIES, Value
from ztracker.core.table import Table

PEOPLE_SIDES: dict[str, Side] = {"pc": "party", "npc": "other"}
SPELLINGS = {label.lower(): name for name, label in ABILITIES.items()} | {
    "ac": "def",
    "defense": "def",
    "defence": "def",
    "acc": "accuracy",
    "initiative": "init",
    "armour": "armor",
}
FROM_FILE = re.compile(
    r"\s*(?:force\s+)?(?P<verb>add|keep)\s+(?:(?P<count>\d{1,9})\s+)?from\s+(?P<file>.+?)"
    r"(?:\s+as\s+(?:an?\s+)?(?P<form>zombie|boss))?(?:\s+#.*)?\s*",
    re.IGNORECASE,
)


def spellings_of(words: Reading) -> dict[str, str]:
    """Each stat by its name, and by what the screen or a character sheet calls it."""
    stats = stats_of(words.scene)
    return {said: name for said, name in SPELLINGS.items() if name in stats} | {s: s for s in stats}


def read_figures(words: Reading) -> dict[str, Value]:
    """Pairs of a stat and its value, to the end of the line or the first word that is neither."""
    stats, figures = stats_of(words.scene), {}
    spellings = spellings_of(words)
    while said := words.phrase(spellings):
        name = spellings[said]
        figures[name] = stats[name].read(words.take(f"what {name} is to be"))
        words.phrase([","])
    if words.peek()[:1].isalpha() and not re.fullmatch(r"n\d+", words.peek()):
        words.unknown(words.left[0].text, "a figure that can be set", stats)

    def precedence(name: str) -> tuple[int, int]:
        """Each number is final, so it is set after whatever it depends on."""
        if isinstance(figures[name], str):  # what it is, and how old
            return 0, 0
        return 1 if name in ABILITIES else 3 if name == "init" else 2, list(stats).index(name)

    return {name: figures[name] for name in sorted(figures, key=precedence)}


@verb(
    PEOPLE,
    "add [COUNT] [KIND | pc NAME | npc NAME | from FILE] [STAT VALUE…] [with WEAPONS] [OPTIONS]",
    "add 8",
    key="+",
)
def add(call: Call) -> None:
    """Add zombies, anything else in the bestiary, a person or a stat block. Options: 'each'
    rolls initiative singly, 'hidden' keeps them from the players, 'far [ROUNDS]' holds them back.
    """
    _add(call)


def _add(call: Call) -> list[Combatant]:
    if match := FROM_FILE.fullmatch(call.line):
        return _add_stat_block(call, int(match["count"] or 1), (match["form"] or "").lower())
    count = call.number()
    side = PEOPLE_SIDES.get(call.phrase(PEOPLE_SIDES) or "")
    names = _read_names(call) if side else [""]
    if side and count not in (None, 1):
        raise Refusal("People are added by name: 'add pc Ana, Ben', or 'add 3 survivors'.")
    each, hidden, far = call.flag("each"), call.flag("hidden"), call.find("far")
    rounds = None if far is None else call.number(far)
    if far is not None:
        call.phrase(ROUND_WORDS, far)
    weapons = read_weapons(call)
    kinds, figures = _read_kinds(call, side)
    figures |= read_figures(call)
    table, added = call.ready(), []
    for name in names:
        added += roster.add(
            table,
            kinds,
            1 if count is None else count,
            figures,
            name=name,
            each=each,
            hidden=hidden,
        )
    for weapon, spare in weapons:
        hand_over(call, added, weapon, spare)
    if far is not None:
        send_off(call, added, rounds)
    return added


def _read_names(call: Call) -> list[str]:
    names = [call.take("their name, as in 'add pc Ana'").strip()]
    while call.phrase([","]):
        names.append(call.take("a name after the comma").strip())
    return names


def read_weapons(call: Call) -> list[tuple[Weapon, int]]:
    index = call.find("with")
    weapons = []
    while index is not None:
        weapons.append((call.weapon(None, index), call.number(index) or 0))
        if not call.phrase([","], index):
            break
    return weapons


def _read_kinds(call: Call, side: Side | None) -> tuple[list[Kind], dict[str, Value]]:
    """What to add, and the figures that its adjectives stand for."""
    bestiary = {kind.name: kind for kind in call.shelf().creatures}
    adjectives, stats = call.rules.adjectives, spellings_of(call)
    kind: Kind | None = None
    figures: dict[str, Value] = {}
    while call.left:
        name = call.phrase(bestiary) if not kind or kind.name == "zombie" else None
        if name:
            if kind:
                figures["form"] = "zombie"
            kind = bestiary[name]
        elif word := call.phrase(adjectives):
            figures.update([adjectives[word]])
        elif call.peek() in stats or not call.left[0].text[:1].isalpha():
            break
        else:
            what = "in the bestiary, or a figure that can be set"
            call.unknown(call.left[0].text, what, [*bestiary, *adjectives, *stats])
    kinds = _choices(kind or bestiary["survivor" if side else "zombie"], bestiary)
    if side:
        if kind and kind.name == "zombie":
            raise Refusal("A person is alive. For a named zombie: 'add 1', then 'rename'.")
        if side == "party" and not kind:  # their figures are the player's to give
            kinds = [Kind("PC")]
        return [evolve(each, side=side, form="living") for each in kinds], figures
    return [call.rules.creatures.in_form(each, figures.get("form")) for each in kinds], figures


def _choices(kind: Kind, bestiary: dict[str, Kind]) -> list[Kind]:
    options = [bestiary[name] for name in kind.one_of]
    return [evolve(each, figures=each.figures | kind.figures) for each in options] or [kind]


def stat_block_kind(words: Reading) -> tuple[Kind, list[str]]:
    """The attached stat block as a bestiary entry, and an account of how it was read."""
    from ztracker.statblocks.kind import read_kind  # kept out of the time to launch

    if not words.rules.reads_stat_blocks:
        raise not_here("a stat block", words.rules)
    words.left = []
    return read_kind(words.order.attachment)


def _add_stat_block(call: Call, count: int, form: str) -> list[Combatant]:
    kind, account = stat_block_kind(call)
    for line in account:
        call.table.whisper("{}", line)
    figures: dict[str, Value] = {}
    if form == "zombie" or (form == "boss" and kind.form == "living"):
        figures["form"] = "zombie"
    if form:
        kind = evolve(kind, side="zombie", boss=form == "boss")
    added = roster.add(call.table, [kind], count, figures)
    for weapon in kind.weapons if form == "boss" else ():
        hand_over(call, added, weapon, 0)
    return added


@verb(PEOPLE, "prepare NAME: WHAT; WHAT…", "prepare ambush: 6 zombies; 2 zombies hidden far 3")
def prepare(call: Call) -> None:
    """Keep an encounter or a wave for later. Each part is what would follow 'add'."""
    said = call.text().partition(" #")[0]
    name, _, rest = said.partition(":" if ":" in said else " ")
    listed = filter(None, map(str.strip, re.split(r";|,(?= *[0-9])", rest)))
    parts = tuple(re.sub(r"(?i)^add +", "", part) for part in listed)
    name = name.strip(' "')
    if not name or not parts:
        raise Refusal(f"Give it a name and its creatures, as in '{call.verb.example}'.")
    trial = Table(call.table.campaign, call.rules)
    for part in parts:
        _add_part(trial, call, part)
        if trial.typed:
            raise Refusal(f"In '{part}', the {trial.typed[0]} is left over.")
    campaign = call.table.campaign
    others = {old: kept for old, kept in campaign.encounters.items() if old.lower() != name.lower()}
    campaign.encounters = others | {name: parts}
    call.table.whisper("Prepared {}|{}", name, "; ".join(parts))


def _add_part(table: Table, call: Call, part: str) -> list[Combatant]:
    if FROM_FILE.fullmatch(f"add {part}"):
        raise Refusal("An encounter is made from the bestiary: 'keep from FILE' first.")
    return _add(Call(table, Order(f"add {part}"), call.shelf))


@verb(PEOPLE, "bring NAME [in ROUNDS]", "bring ambush in 2")
def bring(call: Call) -> None:
    """Bring in a prepared encounter, now or arriving in so many rounds."""
    encounters = call.table.campaign.encounters
    name, rounds = call.choice(encounters, "encounter"), call.number_after("in")
    call.phrase(ROUND_WORDS)
    call.ready()
    added = [who for part in encounters[name] for who in _add_part(call.table, call, part)]
    if rounds is not None:
        send_off(call, added, rounds)


@verb(PEOPLE, "discard NAME", "discard ambush")
def discard(call: Call) -> None:
    """Forget a prepared encounter."""
    campaign = call.table.campaign
    name = call.choice(campaign.encounters, "encounter")
    campaign.encounters = {old: kept for old, kept in campaign.encounters.items() if old != name}
    call.table.whisper("Discarded {}", name)
