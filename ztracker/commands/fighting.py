"""Commands for attacks and holds."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve, frozen

from ztracker.commands.call import Call, Reading
from ztracker.commands.registry import FIGHTING, verb
from ztracker.commands.words import quote
from ztracker.core import holds, roster
from ztracker.core.combatant import Combatant
from ztracker.core.conditions import FAR, PRONE
from ztracker.core.errors import Refusal
from ztracker.core.library import Weapon
from ztracker.core.ruleset import Plan
from ztracker.core.stats import is_number

SAME_AS = {"headshot": "called", "called shot": "called", "for": "", "damage": ""}
COVER_WORDS = {"quarter": "1/4", "half": "1/2"}


class WhichTarget(Refusal):
    """An attack with nobody to aim at. Each choice is a foe and the line that would name them."""

    def __init__(self, actor: Combatant, choices: list[tuple[Combatant, str]]) -> None:
        super().__init__(f"Say whom {actor.name} goes for.")
        self.choices = choices


@frozen
class Attack:
    actor: Any  # a combatant of whichever rule set is in use
    targets: list[Combatant]
    plan: Plan


def read_plan(words: Reading, *extra: str, signed: bool = False) -> Plan:
    """With `signed`, +2 is a modifier; otherwise it takes 'mod +2', since -2 may be a total."""
    options = set(extra)
    while option := words.phrase_anywhere([*words.rules.plan_words, *SAME_AS]):
        options.add(SAME_AS.get(option, option))
    options.discard("")
    modifier = words.number_after("mod") or 0
    for word in [w for w in words.left if signed and w.bare[:1] in "+-" and is_number(w.bare)]:
        modifier += int(word.text)
        words.left.remove(word)
    return Plan(None, frozenset(options), modifier, _read_cover(words), words.place())


def _read_cover(words: Reading) -> str:
    index = words.find("cover")
    if index is None:
        return ""
    if not words.rules.covers:
        raise Refusal("Cover does not apply here. Give a modifier instead, such as -2.")
    said = words.take("how much cover", index).lower()
    if (cover := COVER_WORDS.get(said, said)) not in words.rules.covers:
        raise Refusal(f"Cover is one of {', '.join(words.rules.covers)}; not '{said}'.")
    return cover


def read_attacks(words: Reading, *extra: str, signed: bool = True) -> list[Attack]:
    """One for each actor."""
    named = words.named(
        {*words.rules.plan_words, *words.place_words(), *SAME_AS, "cover", "mod", "double"}
    )
    actors = words.actors()
    index = words.find("with")
    weapon = None if index is None else words.weapon(actors[0], index)
    plan = read_plan(words, *extra, signed=signed)
    if any(actor is target for actor in actors for target in named):
        raise Refusal(f"{named[0].name} cannot be both attacker and target. Say who: 'by NAME'.")
    return [
        Attack(
            actor, named or [_likely_target(words, actor)], evolve(plan, weapon=_own(actor, weapon))
        )
        for actor in actors
    ]


def _own(actor: Combatant, weapon: Weapon | None) -> Weapon | None:
    return next((each for each in actor.weapons if weapon and each.name == weapon.name), weapon)


def _likely_target(words: Reading, actor: Combatant) -> Combatant:
    """The selected row, else whoever they are at grips with or last went for."""
    scene = words.scene

    def is_foe(who: Combatant) -> bool:
        return who.side != actor.side and who.state != "dead" and not who.benched

    holders = scene.holders.get(actor.id, [])
    last = scene.everyone.get(actor.hold.victim if actor.hold else actor.target or 0)
    if holders and last not in holders:
        last = holders[0] if len(holders) == 1 else None
    if words.selected and is_foe(words.selected):
        return words.selected
    if last and is_foe(last) and (last.state == "up" or actor.side == "zombie"):
        likely: Combatant = last
        return likely
    foes = sorted(
        filter(is_foe, scene.order),
        key=lambda who: (
            not holds.holding(who, actor),
            "zombie" not in (who.side, actor.side),  # bystanders come last
            who.state != "up",
            FAR in who.conditions,
        ),
    )
    if not foes:
        raise Refusal(f"There is nobody for {actor.name} to go for.")
    head, rest = "force " * words.forced + words.verb.name, words.arguments
    raise WhichTarget(actor, [(who, f"{head} {quote(who.name)} {rest}".strip()) for who in foes])


def engaged(call: Call, *extra: str, signed: bool = True) -> Iterator[Attack]:
    attacks = read_attacks(call, *extra, signed=signed)
    table = call.ready([each.actor for each in attacks])
    for each in attacks:
        roster.engage(table, each.actor, each.targets)
        yield each


@verb(
    FIGHTING,
    "attack WHO [ROLL [DAMAGE]] [by WHO] [with WEAPON] [OPTIONS]",
    "attack z1 15 7",
    key="a",
)
def attack(call: Call, *extra: str) -> None:
    """Attack. Typed damage is final, but for damage reduction. +2 or -4 is a modifier."""
    for each in engaged(call, *extra):
        call.rules.combat.attack(call.table, each.actor, each.targets, each.plan)


@verb(FIGHTING, "grapple WHO [ROLLS] [by WHO]", "grapple ana by z1", key="g")
def grapple(call: Call, *extra: str) -> None:
    """Try to take hold."""
    for each in engaged(call, *extra, signed=False):
        call.rules.combat.grapple(call.table, each.actor, call.only(each.targets), each.plan)


@verb(FIGHTING, "hold WHO by WHO", "hold ana by z1-4")
def hold(call: Call) -> None:
    """Declare a hold, with no roll to take it."""
    attacks = read_attacks(call, signed=False)
    table = call.ready()
    for each in attacks:
        roster.engage(table, each.actor, each.targets, acting=False)
        call.rules.combat.hold(table, each.actor, call.only(each.targets), each.plan)


@verb(FIGHTING, "release WHO", "release z1")
def release(call: Call) -> None:
    """A holder lets go; anyone else is let go of."""
    named, table = call.targets(), call.ready()
    involved = [who for who in named if who.hold or who.id in table.holders]
    if not involved:
        raise Refusal(f"{named[0].name} neither holds anyone nor is held.")
    for who in involved:
        holds.release(table, who)


@verb(FIGHTING, "escape WHO [ROLL] [from WHO]", "escape ana 18", key="e")
def escape(call: Call) -> None:
    """Try to get free."""
    scene = call.scene
    named, by = call.named({*call.rules.plan_words, "mod"}), call.clause("by")
    if named and by and named != by:
        raise Refusal("Name whoever is held, and the holder with 'from': 'escape ana from z2'.")
    held = [who for who in (call.selected, scene.current) if who and who.id in scene.holders]
    victim = call.only(named or by or held[:1] or call.targets())
    holder = call.only(call.clause("from") or [None])
    if victim.id not in scene.holders:
        raise Refusal(f"{victim.name} is not held.")
    if holder and not holds.holding(holder, victim):
        raise Refusal(f"{holder.name} does not hold {victim.name}.")
    plan = read_plan(call)
    roster.engage(call.ready([victim]), victim, ())
    call.rules.combat.escape(call.table, victim, holder, plan)


@verb(FIGHTING, "stand WHO [near WHO]", "stand ana near z1", key="s")
def stand(call: Call) -> None:
    """Get up. Name any foes in reach, whom it may provoke."""
    foes, who = call.clause("near"), call.target()
    if PRONE not in who.conditions or who.state != "up":
        raise Refusal(f"{who.name} is {'not prone' if who.state == 'up' else who.state}.")
    call.rules.combat.stand(call.ready(), who, [foe for foe in foes if foe is not who])
