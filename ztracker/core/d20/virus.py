"""The virus: catching it, its course, and the one way out."""

from attrs import evolve, frozen

from ztracker.core import conditions, timers
from ztracker.core.combatant import LIMBS
from ztracker.core.d20 import health
from ztracker.core.d20.checks import save, skill_check, succeeds
from ztracker.core.d20.creature import Bite, Creature, Scene, Table
from ztracker.core.d20.effects import COMA, check_can
from ztracker.core.dice import D10, D20, D100, Dice
from ztracker.core.durations import MINUTE
from ztracker.core.errors import Refusal
from ztracker.core.questions import Roll

VIRUS, WINDOW = "virus", "window on the "
INTERVAL, WINDOW_SECONDS = 30 * MINUTE, 10 * MINUTE
BASE_DC, HELD_DC, SUDDEN_DEATH = 10, 6, 10
AMPUTATION_CHANCE, SAW_BONUS = 20, 5
USELESS = "the wound in the {} makes it useless"
UNBROKEN_SKIN = ("mouth", "eyes")
PLACES = ("left arm",) * 2 + ("right arm",) * 2 + LIMBS[2:] + ("torso",) * 3 + ("neck",)

PLACE = Roll("place of the bite", own=False, die=True)
RESIST = Roll("Fortitude save against the bite", secret=True)
VIRUS_SAVE = Roll("Fortitude save against the virus", secret=True)
FEVER = Roll("damage from the virus", own=False, secret=True)
WASTING = Roll("ability damage", own=False, secret=True)
IN_TIME = Roll("d% for the amputation", own=False, secret=True, die=True)
SURGERY = Roll("Treat Injury check")


@frozen
class Result:
    d6: int = 0
    wastes: bool = False
    out: int = 0  # minutes
    coma: bool = False
    death: bool = False


@frozen
class Stage:
    failure: Result
    success: Result
    symptoms: str = ""
    at_the_wound: str = ""


STAGES = (
    Stage(Result(3, True), Result(2), "sweating, fever and fatigue", "the wound is brown-purple"),
    Stage(Result(4, True), Result(3), "vomiting, aching joints and chills"),
    Stage(Result(5, True, out=5), Result(4), "confusion, babbling and clumsiness"),
    Stage(
        Result(6, True, out=10),
        Result(5, True),
        "a slow pulse and worse confusion; the legs are paralysed",
    ),
    Stage(Result(coma=True), Result(6, True, out=15)),
    Stage(Result(death=True), Result(coma=True)),
)


def bite_dc(scene: Scene, victim: Creature, damage: int, *, held: bool = False) -> int | None:
    """The DC of the save against a bite; none where infection is certain."""
    method = scene.campaign.settings["method"]
    if method == 3 and not victim.sheet.now.resist:
        return None
    return BASE_DC + damage + (HELD_DC if method == 1 and held else 0)


def susceptible(who: Creature) -> bool:
    return who.sheet.living and who.state != "dead"


def bite(table: Table, victim: Creature, place: str, dc: int | None, virulence: int = 0) -> None:
    if not susceptible(victim):
        return
    if not place:
        place = PLACES[table.roll(victim, PLACE, D10).total - 1]
        place = "torso" if place in victim.lost else place
    victim.bitten += 1
    _expose(table, victim, place, dc, virulence, "{} is bitten in the {}")


def splash(table: Table, victim: Creature, route: str, dc: int) -> None:
    _expose(table, victim, route, dc, 0, "{} gets blood in the {}")


def _expose(
    table: Table, victim: Creature, place: str, dc: int | None, virulence: int, words: str
) -> None:
    resisted = False
    if dc is None:
        table.tell(words + "|infected", victim, place)
    else:
        resisted, rolled = save(table, victim, "fort", dc, victim.sheet.now.resist, RESIST)
        result = "resisted" if resisted else "infected"
        table.tell(words + "|Fort {} against DC {}, {}", victim, place, rolled, dc, result)
    record(table, victim, Bite(place, table.campaign.clock, not resisted, virulence))


def record(table: Table, victim: Creature, wound: Bite) -> None:
    victim.bites += (wound,)
    if wound.infects and not victim.infected:
        set_clock(table, victim)
    set_windows(table, victim)
    _warn_if_useless(table, victim)


def beyond_cutting(scene: Scene, who: Creature) -> Bite | None:
    """An infecting wound that no amputation can clear, which makes any amputation useless."""
    since = scene.campaign.clock - WINDOW_SECONDS
    for wound in who.bites:
        on_a_limb = wound.place in LIMBS and wound.place not in who.lost
        if wound.infects and not (on_a_limb and wound.time > since):
            return wound
    return None


def _warn_if_useless(table: Table, who: Creature) -> None:
    """Only while a fresh bite on a limb would make anyone think of it."""
    since = table.campaign.clock - WINDOW_SECONDS
    tempting = any(bite.place in LIMBS and bite.time > since for bite in who.bites)
    if tempting and who.state != "dead" and (wound := beyond_cutting(table, who)):
        table.whisper("Amputation cannot save {}|" + USELESS, who, wound.place)


def set_windows(table: Table, who: Creature) -> None:
    """Count down from each limb's first wound that infects, since a later one buys no time."""
    timers.cancel(who, *(WINDOW + limb for limb in LIMBS))
    if who.state == "dead" or beyond_cutting(table, who):
        return
    for limb in LIMBS:
        wounds = [bite for bite in who.bites if bite.place == limb]
        if wounds and limb not in who.lost:
            deciding = next((bite for bite in wounds if bite.infects), wounds[-1])
            if (left := deciding.time + WINDOW_SECONDS - table.campaign.clock) > 0:
                timers.schedule(table, who, WINDOW + limb, left)


def close_window(table: Table, who: Creature, limb: str) -> None:
    table.whisper("It is too late to take off {}'s {}", who, limb)
    if beyond_cutting(table, who):
        set_windows(table, who)


def first_infection(who: Creature) -> Bite | None:
    return next((bite for bite in who.bites if bite.infects), None)


def set_clock(table: Table, who: Creature) -> None:
    """One clock runs, from the earliest wound that still infects."""
    first = first_infection(who)
    who.infected = first is not None
    if not first:
        who.stage = 0
        timers.cancel(who, VIRUS, timers.RISING)
    elif who.state == "dead":
        health.kill(table, who)
    else:
        due = first.time + (who.stage + 1) * INTERVAL
        timers.schedule(table, who, VIRUS, max(0, due - table.campaign.clock))


def symptoms(who: Creature) -> str:
    """The latest that have shown."""
    shown = [stage for stage in STAGES[: who.stage] if stage.symptoms]
    if not shown:
        return ""
    wounded = any(bite.infects and bite.place not in UNBROKEN_SKIN for bite in who.bites)
    if wounded and shown[-1].at_the_wound:
        return f"{shown[-1].symptoms}; {shown[-1].at_the_wound}"
    return shown[-1].symptoms


def next_dc(who: Creature) -> int:
    first = first_infection(who)
    return BASE_DC + (first.virulence if first else 0) + 2 * who.stage


def sudden_death(scene: Scene, total: int) -> bool:
    return total < SUDDEN_DEATH and scene.campaign.settings["sudden-death"] == "on"


def passes(scene: Scene, face: int, total: int, dc: int) -> bool:
    return succeeds(face, total, dc) and not sudden_death(scene, total)


def progress(table: Table, who: Creature) -> None:
    """Another half hour has gone by."""
    if who.stage >= len(STAGES):
        table.whisper("The virus has run its course in {}", who)
        return health.kill(table, who)
    stage, dc = STAGES[who.stage], next_dc(who)
    passed, rolled = save(table, who, "fort", dc, who.sheet.now.resist, VIRUS_SAVE)
    who.stage += 1
    table.alarm = table.alarm or who.side == "party"
    words = "{} {} virus save {}|Fort {} against DC {}"
    if sudden_death(table, rolled.total):
        table.whisper(words + ", and under 10 is death", who, "fails", who.stage, rolled, dc)
        return health.kill(table, who)
    table.whisper(words, who, "passes" if passed else "fails", who.stage, rolled, dc)
    if stage.symptoms:
        table.tell("{} shows {}", who, symptoms(who))
    set_clock(table, who)
    return _suffer(table, who, stage.success if passed else stage.failure)


def _suffer(table: Table, who: Creature, result: Result) -> None:
    if result.death:
        return health.kill(table, who)
    if result.coma and COMA not in who.conditions:
        conditions.give(table, who, COMA)
        table.tell("{} is in a coma", who)
    if result.out:
        health.knock_out(table, who, result.out * MINUTE)
        words = "{} passes out" if who.state == "up" else "{} stays unconscious"
        table.tell(words + "|for {} minutes", who, result.out)
    damage = table.roll(who, FEVER, Dice(result.d6, 6)) if result.d6 else None
    if damage:
        table.learn(who, "hp")
        table.tell("{} takes {} damage|{}", who, damage.total, damage)
    if result.wastes:
        _waste(table, who)
    return health.wound(table, who, max(0, damage.total) if damage else 0)


def _waste(table: Table, who: Creature) -> None:
    table.learn(who, "con")
    table.learn(who, "level")
    rolled = table.roll(who, WASTING, Dice(1, 2))
    lost = {
        name: who.sheet.damage.get(name, 0) + max(0, rolled.total) for name in ("str", "dex", "con")
    }
    who.sheet = evolve(who.sheet, damage=who.sheet.damage | lost)
    table.tell("{} loses {} Str, Dex and Con|{}", who, rolled.total, rolled)


def move_bite(table: Table, who: Creature, place: str) -> None:
    """The GM says where the latest bite really landed."""
    if not who.bites:
        raise Refusal(f"{who.name} has not been bitten.")
    old = who.bites[-1]
    who.bites = (*who.bites[:-1], evolve(old, place=place))
    set_windows(table, who)
    table.whisper("{}'s bite is in the {}", who, place)  # it may be one declared in secret
    _warn_if_useless(table, who)


def amputate(
    table: Table, patient: Creature, limb: str, surgeon: Creature | None, *, saw: bool
) -> None:
    if limb not in LIMBS or limb in patient.lost:
        raise Refusal(f"{patient.name} has no {limb} that can be taken off.")
    if not susceptible(patient):
        raise Refusal(f"{patient.name} is past surgery.")
    if surgeon:
        check_can(table, surgeon, "treat anyone")
    dc, bonus = int(table.campaign.settings["amputation-dc"]), SAW_BONUS * saw
    if surgeon:
        rolled = skill_check(table, surgeon, "treat-injury", dc, bonus)
    else:
        rolled = table.roll(None, SURGERY, D20, bonus, dc)
    table.tell("{} loses the {}|Treat Injury {} against DC {}", patient, limb, rolled, dc)
    _cut_away(table, patient, limb)
    patient.lost += (limb,)
    set_windows(table, patient)
    if rolled.total < dc:
        table.tell("{}'s bleeding cannot be stopped", patient)
        health.kill(table, patient)


def _cut_away(table: Table, patient: Creature, limb: str) -> None:
    since = table.campaign.clock - WINDOW_SECONDS
    fresh = [b for b in patient.bites if b.place == limb and b.infects and b.time > since]
    useless = beyond_cutting(table, patient)
    roll = "no wound there that was fresh enough"
    if fresh:  # even a useless cut may clear the wound that the clock runs from
        chance = table.roll(patient, IN_TIME, D100).total
        roll = f"d% {chance}, needing {AMPUTATION_CHANCE} or less"
        if chance <= AMPUTATION_CHANCE:
            patient.bites = tuple(
                evolve(bite, infects=False) if bite in fresh else bite for bite in patient.bites
            )
            set_clock(table, patient)
            if other := first_infection(patient):
                roll = f"that wound is gone (d% {chance}), but not the one in the {other.place}"
    if useless and (fresh or useless.place != limb):
        table.whisper(
            "{} is still infected after the amputation|" + USELESS, patient, useless.place
        )
    elif patient.infected:
        table.whisper("{} is still infected|{}", patient, roll)
    elif fresh:
        table.whisper("{} is clear of the virus|{}", patient, roll)
