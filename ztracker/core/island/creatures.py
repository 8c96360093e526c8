"""Making bodies, and reading and writing their figures."""

from attrs import evolve

from ztracker.core import horde
from ztracker.core.combatant import LIMBS
from ztracker.core.dice import Dice
from ztracker.core.durations import read_duration
from ztracker.core.errors import Refusal
from ztracker.core.island import ageing, rabies, wounds
from ztracker.core.island.attacks import HOUSE
from ztracker.core.island.body import (
    AGED_DEX,
    AGES,
    ARMS,
    LEGS,
    ORDINARY,
    RAGE_BONUS,
    RAGING,
    SHARES,
    Body,
    Scene,
    Table,
)
from ztracker.core.library import Kind, Side
from ztracker.core.questions import Roll
from ztracker.core.stats import ABILITIES, YES_NO, Stat, Value, by_name

AGE = Roll("age: fresh, ripe or archaic", own=False, secret=True, die=True)
SCORES = ("str", "con", "dex", "int")
MAXIMUMS = {"hp": "torso", "head-hp": "head"}
CURRENT = {"hp-now": "torso", "head-now": "head"} | {limb.replace(" ", "-"): limb for limb in LIMBS}
ONLY_ALIVE = ("blood", "bleeding", "immune", "int")
ONLY_UNDEAD = ("age", "ripe-dex", "severed")
PLACES = (*SHARES, "body")
PAIRS = {"arms": ARMS, "legs": LEGS}
STATS = by_name(
    *(Stat(name, ABILITIES[name], 0, 30) for name in SCORES),
    Stat("ripe-dex", "Dexterity once ripe", 0, 30),
    Stat("accuracy", "Accuracy", 0, 30),
    Stat("weight", "weight in lb", 1, 9999),
    Stat("load", "load carried in lb", 0, 9999),
    Stat("max-load", "maximum load in lb", 0, 9999),
    *(Stat(name, f"{place}'s structure points", 1, 9999) for name, place in MAXIMUMS.items()),
    *(Stat(name, f"{place}'s points now", 0, 9999) for name, place in CURRENT.items()),
    Stat("blood", "blood points now", 0, 9999),
    Stat("bleeding", "blood points lost a round", 0, 999),
    *(Stat(name, f"number of {name}", 0, 2) for name in PAIRS),
    Stat("severed", "severed at the waist", choices=YES_NO),
    Stat("toothless", "toothless", choices=YES_NO),
    Stat("immune", "immune to super-rabies", choices=YES_NO),
    Stat("age", "fresh, ripe, archaic, or time since it rose", free=True),
    Stat("form", "living, infected or zombie", choices=("living", "infected", "zombie")),
)


def create(table: Table, id: int, name: str, kind: Kind) -> Body:
    """A kind's scores are those it had in life."""
    figures = {stat: value for stat, value in kind.figures.items() if value is not None}
    living = {stat: int(value) for stat, value in figures.items() if stat in ORDINARY}
    who = Body(id, name, kind.side, living=living, house_stock=kind.about.lower().startswith(HOUSE))
    _take_form(table, who, str(STATS["form"].read(kind.form)))
    for stat, value in figures.items():
        if (stat not in ORDINARY or stat == "accuracy") and _applies(who, stat):
            set_figure(table, who, stat, value)
    return who


def _take_form(table: Table, who: Body, form: str) -> None:
    if form == "zombie":
        ageing.make_zombie(table, who)
    elif form == "infected":
        rabies.make_gone(table, who)


def _form(who: Body) -> str:
    return "zombie" if who.undead else "infected" if who.stage == "gone" else "living"


def in_form(kind: Kind, form: Value | None) -> Kind:
    if form in (None, kind.form):
        return kind
    side: Side = "other" if form == "living" else "zombie"
    letter = "S" if form == "living" else "Z"
    # Accuracy goes with the form: a marksman makes no better a zombie.
    figures = {stat: value for stat, value in kind.figures.items() if stat != "accuracy"}
    return evolve(kind, figures=figures, form=str(form), side=side, letter=letter)


def as_kind(who: Body) -> Kind:
    stat_of = {place: stat for stat, place in MAXIMUMS.items()}
    numbers = who.living | {stat_of.get(name, name): value for name, value in who.declared.items()}
    numbers["accuracy"] = who.in_life("accuracy") if _form(who) == "living" else who.accuracy
    # With age taken back out, a score can be more than the bestiary would read back.
    figures: dict[str, Value | None] = {
        stat: STATS[stat].read(str(value)) for stat, value in numbers.items()
    }
    figures |= {name: who.working(pair) for name, pair in PAIRS.items() if who.working(pair) < 2}
    figures |= {name: "yes" for name in ("severed", "toothless") if getattr(who, name)}
    return Kind(who.name, figures | ({"age": who.age} if who.age else {}), _form(who))


def _applies(who: Body, stat: str) -> bool:
    return stat not in (ONLY_ALIVE if who.undead else ONLY_UNDEAD)


def figure(scene: Scene, who: Body, stat: str) -> Value | None:
    if not _applies(who, stat):
        return None
    if stat in SCORES:
        return who.score(stat)
    if stat in MAXIMUMS:
        return who.full(MAXIMUMS[stat])
    if stat in CURRENT:
        return None if CURRENT[stat] in who.lost else who.left(CURRENT[stat])
    if stat in PAIRS:
        return sum(limb not in who.lost for limb in PAIRS[stat])
    if stat == "weight":
        return round(who.weight)
    if stat == "load":
        return who.in_life(stat)
    if stat == "ripe-dex":
        return who.declared.get(stat, AGED_DEX)
    if stat == "form":
        return _form(who)
    value: Value = getattr(who, stat.replace("-", "_"))
    return YES_NO[value] if isinstance(value, bool) else value


def set_figure(table: Table, who: Body, stat: str, value: Value) -> None:
    """A figure is final: age and rage are taken back out of it, so that they can still change."""
    if not _applies(who, stat):
        reason = "is a zombie" if who.undead else "is not a zombie"
        raise Refusal(f"'{stat}' does not apply to {who.name}, who {reason}.")
    if isinstance(value, str):
        _set_word(table, who, stat, value)
    elif stat in SCORES:
        with who.resizing():
            _set_score(who, stat, value)
    elif stat in MAXIMUMS:
        with who.resizing():
            who.declared = who.declared | {MAXIMUMS[stat]: value}
    elif stat in CURRENT:
        full = who.full(wounds.place_of(who, CURRENT[stat]))
        who.wounds = who.wounds | {CURRENT[stat]: full - _at_most(who, value, full)}
    elif stat == "blood":
        who.blood_lost = who.points - _at_most(who, value, who.points)
    elif stat == "bleeding":
        who.bleeding = value
    elif stat in PAIRS:
        _set_limbs(who, PAIRS[stat], value)
    elif stat == "weight":
        who.living = who.living | {stat: value * (2 if who.severed else 1)}
    elif stat == "load" or (stat == "accuracy" and who.themselves):
        who.living = who.living | {stat: value}
    else:
        who.declared = who.declared | {stat: value}


def _set_limbs(who: Body, pair: tuple[str, ...], count: int) -> None:
    if count and who.severed and pair is LEGS:
        raise Refusal(f"{who.name} is severed at the waist: set 'severed no' first.")
    lost_first = sorted(pair, key=lambda limb: limb not in who.lost)
    who.lost = (*(limb for limb in who.lost if limb not in pair), *lost_first[: 2 - count])


def _at_most(who: Body, value: int, most: int) -> int:
    if value > most:
        raise Refusal(f"{who.name} has at most {most} there.")
    return value


def _set_score(who: Body, stat: str, value: int) -> None:
    if stat == "int":
        who.living = who.living | {stat: max(who.in_life(stat) if who.int_lost else 0, value)}
        who.int_lost = who.in_life(stat) - value
    elif stat == "dex" and who.age and who.age != "fresh":
        who.declared = who.declared | {"ripe-dex": value}
    else:
        aged = (1 if stat == "dex" else AGES[who.age][1]) if who.age else 0
        rage = RAGE_BONUS if stat != "dex" and RAGING in who.conditions else 0
        if value < (least := rage + who.undead):
            why = "while raging" if rage else "as a zombie"
            raise Refusal(f"{who.name}'s {ABILITIES[stat]} is at least {least} {why}.")
        who.living = who.living | {stat: value + aged - rage}


def _set_word(table: Table, who: Body, stat: str, word: str) -> None:
    if stat == "age":
        if word == "mixed":
            word = list(AGES)[table.roll(who, AGE, Dice(1, len(AGES))).total - 1]
        since = AGES[word][0] if word in AGES else read_duration(word, table.round_seconds)
        ageing.make_zombie(table, who, since)
    elif stat == "form":
        if (_form(who), word) == ("living", "infected") and who.state != "dead":
            rabies.make_gone(table, who)
        elif word != _form(who):
            raise Refusal(f"{who.name} cannot become {word} that way. Use infect, cure or rise.")
    elif stat == "immune" and word == "yes" and who.infected:
        raise Refusal(f"{who.name} is infected: 'cure {who.name}' first.")
    elif getattr(who, stat) != (word == "yes"):
        setattr(who, stat, word == "yes")
        if stat == "severed":
            _set_limbs(who, LEGS, 0 if who.severed else 2)
            if who.severed and who.alias:
                horde.unmask(table, who)
        elif stat == "toothless":
            who.gums_seen = False


def initiative_bonus(who: Body) -> int:
    return who.score("dex")


def passes_for_living(who: Body) -> bool:
    return who.age == "fresh" and not who.severed


def shift_dates(who: Body, seconds: int) -> None:
    who.rose += seconds


def settle(table: Table, who: Body) -> None:
    wounds.assess(table, who)
    rabies.keep_running(table, who)
