"""First aid and rest."""

from attrs import evolve

from ztracker.core import conditions, timers
from ztracker.core.d20 import health
from ztracker.core.d20.checks import skill_bonus, skill_check
from ztracker.core.d20.creature import Creature, Scene, Table
from ztracker.core.d20.effects import COMA, EXHAUSTED, FATIGUED, UNCONSCIOUS, can, check_can
from ztracker.core.dice import D20, Dice
from ztracker.core.durations import DAY, HOUR
from ztracker.core.errors import Refusal
from ztracker.core.questions import Roll

AID_DC, NO_KIT, ON_ONESELF = 15, -4, -5
REVIVABLE = ("dazed", "stunned", UNCONSCIOUS)
HEALING = Roll("hit points restored")
NURSING = Roll("Treat Injury check for long-term care")
NIGHT = 8 * HOUR
# Hit points a level, and points of each ability, for a night or a day of it.
RESTS = {"sleep": 1, "bed rest": 2, "care": 3}


def first_aid(table: Table, medic: Creature, patient: Creature, *, kit: bool) -> None:
    """Whichever is most needed: stabilising, reviving, or restoring hit points."""
    if not patient.sheet.living or patient.state == "dead":
        raise Refusal(f"{patient.name} is past first aid.")
    check_can(table, medic, "treat anyone")
    stabilising, reviving = health.dying(patient), _can_be_revived(patient)
    if medic is patient and (stabilising or reviving):
        table.protest(f"{medic.name} needs someone else for that.")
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
        patient.awake = patient.hp < 0
        table.tell(words, medic, "revives", patient, rolled, AID_DC)
    else:
        table.tell(words, medic, "treats", patient, rolled, AID_DC)
        healed = table.roll(medic, HEALING, Dice(1, 4))
        patient.treated = table.campaign.clock
        regained = min(patient.wounds, max(0, healed.total))
        table.tell("{} regains {} hit points|{}", patient, regained, healed)
        health.heal(table, patient, regained)
    health.assess(table, patient)


def _can_be_revived(who: Creature) -> bool:
    """Nothing brings anyone out of a coma, or round from an ability at 0."""
    if COMA in who.conditions or who.sheet.now.helpless:
        return False
    return (who.hp < 0 and not who.awake) or any(name in who.conditions for name in REVIVABLE)


def best_carer(scene: Scene, patient: Creature) -> Creature | None:
    able = [who for who in scene.party() if who is not patient and _can_nurse(who)]
    return max(able, key=lambda who: skill_bonus(who, "treat-injury"), default=None)


def _can_nurse(who: Creature) -> bool:
    return who.state == "up" and not who.undead and not who.benched and can(who, "treat anyone")


def check_carer(carer: Creature, patients: list[Creature]) -> None:
    if not _can_nurse(carer):
        raise Refusal(f"{carer.name} is in no state to care for anyone.")
    if all(who is carer for who in patients):
        raise Refusal(f"{carer.name} needs someone else for long-term care.")


def lie_down(
    table: Table, who: Creature, how: str, days: int, carer: Creature | None = None
) -> None:
    """The good of it comes as the clock runs, so a rest that is cut short gives less."""
    timers.cancel(who, *RESTS)
    if who.state != "dead" and who.sheet.living:
        who.rests, who.carer = days, carer.id if carer else None
        if carer is who:
            how = "bed rest"
        timers.schedule(table, who, how, NIGHT if how == "sleep" else DAY)


def recover(table: Table, who: Creature, how: str) -> None:
    who.rests -= 1
    if table.campaign.fight:
        who.rests = 0
        return
    if who.wounds or who.sheet.damage:
        neglected = how == "care" and not _nursed(table, who)
        _mend(table, who, "bed rest" if neglected else how)
    _refresh(table, who, how)
    if who.rests > 0:
        timers.schedule(table, who, how, DAY)


def _nursed(table: Table, patient: Creature) -> bool:
    """The day's check. With no carer in the campaign, it is made for someone nameless."""
    carer = table.everyone.get(patient.carer or 0)
    if carer and not _can_nurse(carer):
        table.whisper("{} cannot care for {}", carer, patient)
        return False
    if carer:
        rolled = skill_check(table, carer, "treat-injury", AID_DC)
    else:
        rolled = table.roll(None, NURSING, D20, 0, AID_DC)
    words = "{} is well cared for" if rolled.total >= AID_DC else "{} gains nothing from the care"
    table.tell(words + "|Treat Injury {} against DC {}", patient, rolled, AID_DC)
    return rolled.total >= AID_DC


def _mend(table: Table, who: Creature, how: str) -> None:
    rate = RESTS[how]
    if who.wounds:
        table.learn(who, "level")
    healed = min(who.wounds, rate * who.sheet.number("level"))
    mended = ", and some strength" if who.sheet.damage else ""
    damage = {name: lost - rate for name, lost in who.sheet.damage.items() if lost > rate}
    who.sheet = evolve(who.sheet, damage=damage)
    if healed:
        table.tell("{} regains {} hit points{}|{}", who, healed, mended, how)
    else:
        table.tell("{} regains some strength|{}", who, how)
    health.heal(table, who, healed)


def _refresh(table: Table, who: Creature, how: str) -> None:
    """A night ends fatigue, and eases exhaustion to fatigue. A whole day ends both."""
    exhausted = EXHAUSTED in who.conditions
    for name in (EXHAUSTED, FATIGUED):
        if name in who.conditions and not (name == FATIGUED and exhausted and how == "sleep"):
            conditions.end(table, who, name)
    if exhausted and how == "sleep":
        conditions.give(table, who, FATIGUED)
        table.tell("{} is still fatigued", who)
