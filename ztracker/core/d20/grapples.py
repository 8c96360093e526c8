"""Taking hold, the pile, the bite and getting free."""

from collections.abc import Sequence

from ztracker.core import conditions, holds
from ztracker.core.conditions import PRONE
from ztracker.core.d20 import arms, attacks, defense
from ztracker.core.d20.checks import GRAPPLE, beats, grapple_bonus, skill_bonus, succeeds
from ztracker.core.d20.creature import Creature, Scene, Table
from ztracker.core.d20.effects import PINNED, helpless
from ztracker.core.dice import D20
from ztracker.core.errors import Refusal
from ztracker.core.questions import Roll
from ztracker.core.ruleset import PLAIN, Plan

PLACES = 8
TOUCH, ESCAPE_ARTIST = Roll("touch attack"), Roll("Escape Artist check")


def places(holder: Creature, victim: Creature) -> int:
    larger = holder.sheet.stature - victim.sheet.stature
    return 1 if larger < 0 else 2 if larger == 0 else 4 if larger == 1 else PLACES


def places_taken(scene: Scene, victim: Creature) -> int:
    return sum([places(holder, victim) for holder in scene.holders.get(victim.id, ())])


def has_room(scene: Scene, holder: Creature, victim: Creature) -> bool:
    if victim.id not in scene.holders:
        return True
    return places_taken(scene, victim) + places(holder, victim) <= PLACES


def check_room(table: Table, holder: Creature, victim: Creature) -> None:
    holds.check_can_hold(holder, victim)
    if holds.holding(holder, victim):
        raise Refusal(f"{holder.name} already holds {victim.name}.")
    if not has_room(table, holder, victim):
        table.protest(
            f"There is no room on {victim.name}: {places_taken(table, victim)} of {PLACES} places "
            f"are taken, and {holder.name} needs {places(holder, victim)}."
        )


def method_of(scene: Scene, who: Creature) -> object:
    """How it attacks, if it is a zombie."""
    return scene.campaign.settings["method"] if who.sheet.form == "zombie" else None


def too_big(scene: Scene, attacker: Creature, victim: Creature) -> bool:
    return victim.sheet.stature - attacker.sheet.stature >= 2 and method_of(scene, attacker) != 2


def attempt(table: Table, attacker: Creature, victim: Creature, plan: Plan = PLAIN) -> None:
    method = method_of(table, attacker)
    if method == 2:
        return slam(table, attacker, victim, plan)
    if not arms.grappling(table, victim):  # else it is joining, which takes only the check
        extra = int(method == 3 and "charge" in plan.words)
        if attacks.opportunity(table, victim, attacker, extra=extra):
            return table.tell("That ends {}'s grapple attempt", attacker)
        if not _touches(table, attacker, victim, plan):
            return None
    if too_big(table, attacker, victim):
        return table.tell("{} is too big for {} to hold", victim, attacker)
    return _try_to_hold(table, attacker, victim)


def _touches(table: Table, attacker: Creature, victim: Creature, plan: Plan) -> bool:
    table.learn(victim, "touch")
    touch = defense.touch_defense(table, attacker, victim, plan)
    bonus = arms.attack_bonus(attacker, victim, arms.UNARMED, plan, None)
    rolled = table.roll(attacker, TOUCH, D20, bonus, touch, "melee")
    touched = succeeds(rolled.face, rolled.total, touch)
    words = (
        "{} lays hands on {}|{} against touch {}" if touched else "{} misses {}|{} against touch {}"
    )
    table.tell(words, attacker, victim, rolled, touch)
    return touched


def slam(table: Table, zombie: Creature, victim: Creature, plan: Plan = PLAIN) -> None:
    """Method 2: a slam that hits gives a free opposed check."""
    landed = attacks.strike(table, zombie, victim, arms.natural_weapons(table, zombie)[0], plan)
    free_to = landed is not None and victim.state != "dead" and not holds.holding(zombie, victim)
    if free_to and has_room(table, zombie, victim):
        _try_to_hold(table, zombie, victim)


def _try_to_hold(table: Table, attacker: Creature, victim: Creature) -> None:
    if why := opposed(table, attacker, victim, "{} fails to hold {}|grapple {} against {}"):
        seize(table, attacker, victim, *why)


def opposed(
    table: Table, actor: Creature, other: Creature, failure: str
) -> tuple[object, ...] | None:
    """How the actor won an opposed grapple check; None, and `failure` is told, if they lost."""
    if helpless(other):
        return ("no resistance",)
    mine = table.roll(actor, GRAPPLE, D20, grapple_bonus(actor), None, "grapple")
    theirs = table.roll(other, GRAPPLE, D20, grapple_bonus(other), mine.total, "grapple")
    if mine.total > theirs.total or beats(
        mine.total, grapple_bonus(actor), theirs.total, grapple_bonus(other)
    ):
        return "grapple", mine, "beats", theirs
    table.tell(failure, actor, other, mine, theirs)
    return None


def seize(table: Table, holder: Creature, victim: Creature, *why: object) -> None:
    holds.take_hold(table, holder, victim)
    words = "{} takes hold of {}"
    if method_of(table, holder) == 3:
        words += ", and both are prone"
        conditions.give(table, holder, PRONE)
        conditions.give(table, victim, PRONE)
    table.tell(words + "|" + " ".join(["{}"] * len(why)), holder, victim, *why)


def bite(table: Table, zombie: Creature, victim: Creature, plan: Plan = PLAIN) -> None:
    teeth = arms.natural_weapons(table, zombie)[1]
    if table.campaign.settings["method"] != 3:
        attacks.strike(table, zombie, victim, teeth, plan)
    elif why := opposed(table, zombie, victim, "{} fails to bite {}|grapple {} against {}"):
        attacks.hit(table, zombie, victim, teeth, plan, defense.BODY, "", *why)
    else:
        table.missed = True


def escape_bonus(victim: Creature, plan: Plan) -> int:
    base = skill_bonus(victim, "escape-artist") if "artist" in plan.words else grapple_bonus(victim)
    return base + plan.modifier


def escape(table: Table, victim: Creature, holders: Sequence[Creature], plan: Plan) -> None:
    """One check must beat every holder's own. It stands nobody up."""
    rolls = [
        (table.roll(each, GRAPPLE, D20, grapple_bonus(each), None, "grapple"), each)
        for each in holders
    ]
    best, strongest = max(rolls, key=lambda pair: (pair[0].total, grapple_bonus(pair[1])))
    roll, stat = (
        (ESCAPE_ARTIST, "escape-artist") if "artist" in plan.words else (GRAPPLE, "grapple")
    )
    mine = table.roll(victim, roll, D20, escape_bonus(victim, plan), best.total, stat)
    if not beats(mine.total, escape_bonus(victim, plan), best.total, grapple_bonus(strongest)):
        words = "{} cannot get free"
    elif PINNED in victim.conditions:
        conditions.remove(victim, PINNED)
        words = "{} breaks the pin, but is still held"
    else:
        for holder in holders:
            holds.let_go(table, holder)
        words = "{} breaks free"
    facts = [fact for rolled, each in rolls for fact in (each, rolled)]
    table.tell(words + "|{} against " + ", ".join(["{} {}"] * len(rolls)), victim, mine, *facts)


def pin(table: Table, holder: Creature, victim: Creature) -> None:
    if holder.sheet.form == "zombie":
        table.protest("A zombie cannot pin.")
    if not holds.holding(holder, victim):
        raise Refusal(f"{holder.name} must hold {victim.name} first.")
    if why := opposed(table, holder, victim, "{} fails to pin {}|grapple {} against {}"):
        conditions.give_for_rounds(table, victim, PINNED, 1)
        table.tell("{} pins {} for a round|{}", holder, victim, " ".join(map(str, why)))
