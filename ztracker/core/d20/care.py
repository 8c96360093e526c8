"""First aid and rest."""

from attrs import evolve

from ztracker.core import conditions, timers
from ztracker.core.d20 import health
from ztracker.core.d20.checks import skill_check
from ztracker.core.d20.creature import Creature, Table
from ztracker.core.d20.effects import UNCONSCIOUS
from ztracker.core.dice import Dice
from ztracker.core.durations import DAY, HOUR
from ztracker.core.errors import Refusal
from ztracker.core.questions import Roll

AID_DC, NO_KIT, ON_ONESELF = 15, -4, -5
REVIVABLE = ("dazed", "stunned", UNCONSCIOUS)
HEALING = Roll("hit points restored")
NIGHT = 8 * HOUR
# Hit points a level, and points of each ability, for a night or a day of it.
RESTS = {"sleep": 1, "bed rest": 2, "care": 3}


def first_aid(table: Table, medic: Creature, patient: Creature, *, kit: bool) -> None:
    """Whichever is most needed: stabilising, reviving, or restoring hit points."""
    if not patient.sheet.living or patient.state == "dead":
        raise Refusal(f"{patient.name} is past first aid.")
    stabilising = health.dying(patient)
    reviving = any(name in patient.conditions for name in REVIVABLE)
    lately = patient.treated is not None and table.campaign.clock - patient.treated < DAY
    if lately and not (stabilising or reviving):
        table.protest(f"{patient.name} has had hit points restored once today.")
    penalty = NO_KIT * (not kit) + ON_ONESELF * (medic is patient)
    rolled = skill_check(table, medic, "treat-injury", AID_DC, penalty)
    words = "{} {} {}|Treat Injury {} against DC {}"
    if rolled.total < AID_DC:
        table.tell(words, medic, "cannot help", patient, rolled, AID_DC)
    elif stabilising:
        patient.stable = True
        table.tell(words, medic, "stabilises", patient, rolled, AID_DC)
    elif reviving:
        conditions.remove(patient, *REVIVABLE)
        table.tell(words, medic, "revives", patient, rolled, AID_DC)
    else:
        table.tell(words, medic, "treats", patient, rolled, AID_DC)
        healed = table.roll(medic, HEALING, Dice(1, 4))
        patient.treated = table.campaign.clock
        table.tell("{} regains {} hit points|{}", patient, max(0, healed.total), healed)
        health.heal(table, patient, max(0, healed.total))
    health.assess(table, patient)


def lie_down(table: Table, who: Creature, how: str, days: int) -> None:
    """The good of it comes as the clock runs, so a rest that is cut short gives less."""
    timers.cancel(who, *RESTS)
    if who.state != "dead" and who.sheet.living:
        who.rests = days
        timers.schedule(table, who, how, NIGHT if how == "sleep" else DAY)


def recover(table: Table, who: Creature, how: str) -> None:
    who.rests -= 1
    if table.campaign.fight:
        who.rests = 0
        return
    if who.wounds:
        table.learn(who, "level")
    rate = RESTS[how]
    healed = min(who.wounds, rate * who.sheet.number("level"))
    if healed or who.sheet.damage:
        damage = {name: lost - rate for name, lost in who.sheet.damage.items() if lost > rate}
        mended = ", and some strength" if who.sheet.damage else ""
        who.sheet = evolve(who.sheet, damage=damage)
        table.tell("{} regains {} hit points{}|{}", who, healed, mended, how)
        health.heal(table, who, healed)
    if who.rests > 0:
        timers.schedule(table, who, how, DAY)
