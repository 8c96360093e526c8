"""Taking hold, the pile, the bite and getting free."""

from collections.abc import Sequence

from ztracker.core import conditions, holds
from ztracker.core.conditions import PINNED, PRONE
from ztracker.core.d20 import arms, attacks, defense, health, opportunities, options
from ztracker.core.d20.checks import GRAPPLE, beats, grapple_bonus, opposed, skill_bonus, succeeds
from ztracker.core.d20.creature import Creature, Scene, Table
from ztracker.core.d20.effects import check_can, helpless
from ztracker.core.dice import D20
from ztracker.core.errors import Refusal
from ztracker.core.library import Weapon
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
        extra = method == 3 and "charge" in plan.words
        if opportunities.offer(table, victim, attacker, extra=extra):
            return table.tell("That ends {}'s grapple attempt", attacker)
        table.missed = False  # the victim's miss excuses none of the attacker's typed numbers
        if not _touches(table, attacker, victim, plan):
            return None
    if too_big(table, attacker, victim):
        return table.tell("{} is too big for {} to hold", victim, attacker)
    return _try_to_hold(table, attacker, victim, plan.modifier)


def _touches(table: Table, attacker: Creature, victim: Creature, plan: Plan) -> bool:
    table.learn(victim, "touch")
    touch = defense.touch_defense(table, attacker, victim, plan)
    bonus = arms.attack_bonus(table, attacker, victim, arms.UNARMED, plan)
    rolled = table.roll(attacker, TOUCH, D20, bonus, touch, "melee")
    touched = succeeds(rolled.face, rolled.total, touch)
    if touched and attacks.misses_unseen(table, attacker, victim):
        return False
    words = (
        "{} lays hands on {}|{} against touch {}" if touched else "{} misses {}|{} against touch {}"
    )
    table.tell(words, attacker, victim, rolled, touch)
    return touched


def slam(table: Table, zombie: Creature, victim: Creature, plan: Plan = PLAIN) -> None:
    """Method 2: a slam that hits gives a free opposed check."""
    landed = attacks.strike(table, zombie, victim, arms.natural_weapons(table, zombie)[0], plan)
    free_to = landed is not None and victim.state != "dead" and not holds.holding(zombie, victim)
    if free_to and zombie.state == "up" and (table.forced or has_room(table, zombie, victim)):
        _try_to_hold(table, zombie, victim)


def _try_to_hold(table: Table, attacker: Creature, victim: Creature, modifier: int = 0) -> None:
    contest = opposed(table, attacker, victim, modifier)
    if contest.won:
        seize(table, attacker, victim, contest)
    else:
        table.tell("{} fails to hold {}|{}", attacker, victim, contest)


def seize(table: Table, holder: Creature, victim: Creature, how: object) -> None:
    holds.take_hold(table, holder, victim)
    words = "{} takes hold of {}|{}"
    if method_of(table, holder) == 3:
        words = "{} takes hold of {}, and both are prone|{}"
        conditions.give(table, holder, PRONE)
        conditions.give(table, victim, PRONE)
    table.tell(words, holder, victim, how)


def bites_by_check(scene: Scene, who: Creature, weapon: Weapon) -> bool:
    """Method 3's bite is an opposed check, not an attack roll."""
    return method_of(scene, who) == 3 and weapon == arms.natural_weapons(scene, who)[1]


def bite(table: Table, zombie: Creature, victim: Creature, plan: Plan = PLAIN) -> None:
    teeth = arms.natural_weapons(table, zombie)[1]
    if table.campaign.settings["method"] != 3:
        attacks.strike(table, zombie, victim, teeth, plan)
        return
    contest = opposed(table, zombie, victim, plan.modifier)
    table.missed = not contest.won
    if contest.won:
        attacks.hit(table, zombie, victim, teeth, plan, attacks.Landing(defense.BODY, contest))
    else:
        table.tell("{} fails to bite {}|{}", zombie, victim, contest)


def escape_bonus(victim: Creature, plan: Plan) -> int:
    base = skill_bonus(victim, "escape-artist") if "artist" in plan.words else grapple_bonus(victim)
    return base + plan.modifier


def escape(table: Table, victim: Creature, holders: Sequence[Creature], plan: Plan) -> None:
    """One check must beat every holder's own. It stands nobody up."""
    if resisting := [each for each in holders if not helpless(each)]:
        won, how = _struggle(table, victim, resisting, plan)
    else:
        won, how = True, "no resistance"
    if not won:
        words = "{} cannot get free"
    elif PINNED in victim.conditions:
        conditions.remove(victim, PINNED)
        words = "{} breaks the pin, but is still held"
    else:
        for holder in holders:
            holds.let_go(table, holder)
        words = (
            "{} gets one grip off, but is still held"
            if victim.id in table.holders
            else "{} breaks free"
        )
    table.tell(words + "|{}", victim, how)


def _struggle(
    table: Table, victim: Creature, holders: Sequence[Creature], plan: Plan
) -> tuple[bool, str]:
    """Whether the victim wins, and the rolls."""
    rolls = [
        (table.roll(each, GRAPPLE, D20, grapple_bonus(each), None, "grapple"), each)
        for each in holders
    ]
    best, strongest = max(rolls, key=lambda pair: (pair[0].total, grapple_bonus(pair[1])))
    roll, stat = (
        (ESCAPE_ARTIST, "escape-artist") if "artist" in plan.words else (GRAPPLE, "grapple")
    )
    mine = table.roll(victim, roll, D20, escape_bonus(victim, plan), best.total, stat)
    won = beats(mine.total, escape_bonus(victim, plan), best.total, grapple_bonus(strongest))
    resisted = ", ".join([f"{each.name} {rolled}" for rolled, each in rolls])
    return won, f"{mine} against {resisted}"


def pin(table: Table, holder: Creature, victim: Creature, plan: Plan) -> None:
    options.check(table, options.PIN, plan)
    check_can(table, holder, "attack")
    if holder.sheet.form == "zombie":
        table.protest("A zombie cannot pin.")
    if not holds.holding(holder, victim):
        raise Refusal(f"{holder.name} must hold {victim.name} first.")
    contest = opposed(table, holder, victim, plan.modifier)
    if contest.won:
        conditions.give_for_rounds(table, victim, PINNED, 1)
        victim.pinner = holder.id
    words = "{} pins {} for a round|{}" if contest.won else "{} fails to pin {}|{}"
    table.tell(words, holder, victim, contest)
    health.strain(table, holder)
