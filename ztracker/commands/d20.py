"""Commands that only the d20 rules have."""

import re
from collections.abc import Iterator

from attrs import evolve

from ztracker.commands import fighting
from ztracker.commands.call import Call
from ztracker.commands.registry import FIGHTING, GEAR, PEOPLE, TURNS, WOUNDS, verb
from ztracker.commands.turns import go_on
from ztracker.core import ammunition, clock, naming, roster
from ztracker.core.campaign import Challenge
from ztracker.core.combatant import LIMBS
from ztracker.core.d20 import (
    blasts,
    care,
    challenges,
    checks,
    creatures,
    grapples,
    opportunities,
    options,
    virus,
)
from ztracker.core.d20.skills import SKILLS
from ztracker.core.dice import read_dice
from ztracker.core.durations import DAY
from ztracker.core.errors import Refusal
from ztracker.core.library import Weapon
from ztracker.core.stats import ABILITIES, is_number

RULES = "d20"
CHECKS = (*checks.SAVES, *ABILITIES, *SKILLS)
CHECK_WORDS = {word for name in CHECKS for word in (name, name.split("-")[0])}
BLAST_DC = 15
SAW = "surgery saw"


@verb(FIGHTING, "charge WHO [ROLLS] [by WHO]", "charge ana by z1", rules=RULES)
def charge(call: Call) -> None:
    """Attack at +2, for -2 Defense. A Method 3 zombie's charge is a grapple attempt."""
    fighting.attack(call, "charge")


@verb(FIGHTING, "coup WHO [DAMAGE] [by WHO] [with WEAPON]", "force coup z1 12", rules=RULES)
def coup(call: Call) -> None:
    """A coup de grace on someone helpless: to the head, multiplied."""
    fighting.attack(call, "coup")


@verb(FIGHTING, "pin WHO [ROLL] [by WHO]", "pin z1 by ana", rules=RULES)
def pin(call: Call) -> None:
    """Pin someone who is held, for a round."""
    for each in fighting.engaged(call, signed=False):
        grapples.pin(call.table, each.actor, call.only(each.targets), each.plan)


@verb(FIGHTING, "opportunity WHO by WHO [ROLLS]", "opportunity ana by z1", rules=RULES)
def opportunity(call: Call) -> None:
    """Someone has provoked an attack of opportunity, say by moving away."""
    provoked = fighting.read_attacks(call)
    table = call.ready([each.actor for each in provoked])
    for each in provoked:
        roster.engage(table, each.actor, each.targets, acting=False)
        opportunities.take(table, each.actor, call.only(each.targets), each.plan)


@verb(
    FIGHTING,
    "blast WHO [EXPLOSIVE|DICE] [DAMAGE [SAVES]] [dc N]",
    "blast z1-4 grenade",
    rules=RULES,
)
def blast(call: Call) -> None:
    """An explosion that nobody here threw. Each makes a Reflex save for half."""
    victims, dc = call.targets(), call.number_after("dc")
    if dc is not None and dc < 1:
        raise Refusal("A DC is at least 1.")
    call.flag("with")
    weapon, plan = _explosive(call), fighting.read_plan(call)
    table = call.ready([None, *victims])
    options.check(table, options.EXPLOSION, plan)
    blasts.check_typed_saves(table, victims)
    blasts.blast(table, None, victims, evolve(weapon, dc=dc or weapon.dc or BLAST_DC), plan)


def _explosive(call: Call) -> Weapon:
    """A plain number is the damage as rolled, so it stays in the line as the first roll."""
    said = call.peek()
    if is_number(said) or re.match(r"\d*d[\d%]|\d+[+-]", said):
        dice = read_dice(said if is_number(said) else call.take(""))
        return Weapon("blast", dice, frozenset({"energy"}))
    weapon = call.weapon(None)
    if "cloud" in weapon.traits:
        raise Refusal(f"The {weapon.name} does no damage: 'check' and 'condition' play its cloud.")
    return weapon


@verb(WOUNDS, "amputate WHO LIMB [ROLL] [by WHO] [saw]", "amputate ana left arm 22", rules=RULES)
def amputate(call: Call) -> None:
    """Take off a limb. Within 10 minutes of a bite there, it may stop the virus."""
    named, patient = call.clause("by"), call.target(call.place_words())
    surgeon = call.only(named) if named else None
    said_saw = call.phrase_anywhere([f"with {SAW}", SAW, "with saw", "saw"])
    saw = bool(said_saw or (surgeon and ammunition.carried(surgeon, SAW)))
    bitten = [bite.place for bite in patient.bites if bite.place in LIMBS]
    limb = call.place() or next((place for place in bitten[::-1] if place not in patient.lost), "")
    if not limb:
        raise Refusal(f"Say which limb, as in '{call.verb.example}'.")
    virus.amputate(call.ready([surgeon]), patient, limb, surgeon, saw=saw)


@verb(WOUNDS, "wound WHO PLACE", "wound ana right leg", rules=RULES)
def wound(call: Call) -> None:
    """Say where the latest bite really landed."""
    who, place = call.target(call.place_words()), call.place()
    if not place or place in who.lost:
        raise Refusal(f"Say where on {who.name}, as in '{call.verb.example}'.")
    virus.move_bite(call.table, who, "torso" if place == "body" else place)


@verb(WOUNDS, "aid WHO [ROLL [HEALED]] [by WHO] [no-kit]", "aid ana 17 by ben", rules=RULES)
def aid(call: Call) -> None:
    """First aid, DC 15: stabilise the dying, revive the stable or senseless, or restore 1d4."""
    medic, patient = call.only(call.actors()), call.target({"no-kit"})
    kit = not call.flag("no-kit")
    roster.engage(call.ready([medic]), medic, ())
    care.first_aid(call.table, medic, patient, kit=kit)


@verb(WOUNDS, "rest [WHO] [DAYS] [care [by WHO]]", "rest party 2d", rules=RULES)
def rest(call: Call) -> Iterator[str]:
    """A night's sleep of 8 hours, or days of bed rest. The clock runs. Long-term care takes a
    Treat Injury check each day, by the party's best medic unless you say.
    """
    carer = call.only(call.clause("by") or [None])
    sleepers, tended = call.named({"care"}) or call.scene.party(), call.flag("care")
    if carer and not tended:
        raise Refusal("'by' names whoever gives long-term care, as in 'rest ana 2d care by ben'.")
    if carer:
        care.check_carer(carer, sleepers)
    days, odd = divmod(call.seconds(), DAY) if call.left else (int(tended), 0)
    if odd:
        raise Refusal("Bed rest goes by whole days, as in 'rest 2d'. 'rest' alone is a night.")
    clock.begin_skip(call.table, days * DAY or care.NIGHT)
    for who in sleepers:
        if tended:
            care.lie_down(
                call.table, who, "care", days or 1, carer or care.best_carer(call.table, who)
            )
        else:
            care.lie_down(call.table, who, "bed rest" if days else "sleep", days or 1)
    return go_on(call)


@verb(TURNS, "check WHO SAVE|SKILL|ABILITY [dc N] [ROLL]", "check ana spot dc 15", rules=RULES)
def check(call: Call) -> None:
    """Call for a save, a skill check or an ability check."""
    group, dc = call.targets(CHECK_WORDS), call.number_after("dc")
    name = call.choice(CHECKS, "save, skill or ability")
    # Of several, those who cannot are passed over.
    able = [who for who in group if not checks.why_not(who, name)]
    rolling = [who for who in group if who.state != "dead"] if call.forced else able
    table = call.ready(group)
    for who in group:
        if not rolling or any(who is each for each in rolling):
            checks.check(table, who, name, dc)
        else:
            table.whisper("{} makes no roll|{}", who, checks.why_not(who, name).rstrip("."))


@verb(TURNS, "challenge [TITLE] [WINS LOSSES] [dc N] | end", "challenge Bridge 4 3", rules=RULES)
def challenge(call: Call) -> None:
    """Start a skill challenge: 4 successes before 3 failures at DC 15, unless you say."""
    if len(call.left) == 1 and call.flag("end"):
        return challenges.drop(call.table)
    dc = call.number_after("dc")
    call.flag("before")
    counts: list[int] = []
    while call.left and len(counts) < 2 and (count := call.number(len(call.left) - 1)) is not None:
        counts.insert(0, count)
    needed, allowed = (*counts, *(challenges.NEEDED, challenges.ALLOWED)[len(counts) :])
    if not (0 < needed < 100 and 0 < allowed < 100):
        raise Refusal("Successes and failures are each from 1 to 99.")
    title = call.joined() or "Challenge"
    challenges.begin(
        call.table, Challenge(title, needed, allowed, challenges.DC if dc is None else dc)
    )


@verb(TURNS, "try WHO SKILL [ROLL] [dc N]", "try ana climb 17", rules=RULES)
def attempt(call: Call) -> None:
    """Someone has a go at the skill challenge."""
    who, dc = call.target(CHECK_WORDS), call.number_after("dc")
    skill = call.choice((*SKILLS, *ABILITIES), "skill")
    challenges.attempt(call.ready([who]), who, skill, dc)


@verb(PEOPLE, "boss WHO [NAME]", "boss z1 Acid Spitter", rules=RULES)
def boss(call: Call) -> None:
    """Make a boss of any creature, undead if it was not. 'give', 'set … dr' and 'note' arm it."""
    who, name, table = call.target(), call.joined(), call.table
    if not who.undead:
        kept = who.weapons, who.loaded, who.spare
        call.rules.fate.rise(table, who)
        who.weapons, who.loaded, who.spare = kept
    if name and name != who.name:
        naming.rename(table, who, name)
    table.whisper("{} is a boss", who)
    roster.meet_boss(table, who, who.name)


@verb(GEAR, "wear WHO ARMOR", "wear ana leather jacket", rules=RULES)
def wear(call: Call) -> None:
    """Put on armor or a helmet, and move Defense by as much. A zombie gets the lesser bonus."""
    group = call.targets()
    known = {armor.name: armor for armor in call.shelf().armor}
    armor = known[call.choice(known, "armor")]
    for who in group:
        creatures.wear(call.table, who, armor)
