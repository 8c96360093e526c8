"""Skill challenges: so many successes before so many failures, by anyone with any skill."""

from attrs import evolve

from ztracker.core.engine.events import EventKind
from ztracker.core.model.campaign import Challenge, Try
from ztracker.core.model.errors import Refusal
from ztracker.rulesets.d20.checks import skill_check
from ztracker.rulesets.d20.model import Creature, Table

NEEDED, ALLOWED, DC = 4, 3, 15

BEGINS = EventKind(
    "challenge-begins",
    "A skill challenge, {title}",
    "{needed} successes before {allowed} failures, DC {dc}",
    general=True,
)
DROPPED = EventKind("challenge-dropped", "The challenge is over", general=True)
SUCCEEDS = EventKind("try-succeeds", "{who} tries {skill} and succeeds", "{rolled} against DC {dc}")
FAILS = EventKind("try-fails", "{who} tries {skill} and fails", SUCCEEDS.detail)
DECIDED = EventKind("challenge-decided", "The challenge is {result}")


def begin(table: Table, challenge: Challenge) -> None:
    if table.campaign.challenge and not table.campaign.challenge.result:
        table.refuse_unless_forced("A challenge is under way: 'challenge end' drops it.")
    table.campaign.challenge = challenge
    table.tell(
        BEGINS,
        title=challenge.title,
        needed=challenge.needed,
        allowed=challenge.allowed,
        dc=challenge.dc,
    )


def drop(table: Table) -> None:
    if not table.campaign.challenge:
        raise Refusal("There is no challenge to end.")
    table.campaign.challenge = None
    table.tell(DROPPED)


def attempt(table: Table, who: Creature, skill: str, dc: int | None) -> None:
    challenge = table.campaign.challenge
    if not challenge or challenge.result:
        raise Refusal("No challenge is under way: 'challenge' starts one.")
    if who.state == "down":
        table.refuse_unless_forced(f"{who.name} is down.")
    dc = challenge.dc if dc is None else dc
    rolled = skill_check(table, who, skill, dc)
    name = "Someone" if who.unseen else who.seen_name
    tried = Try(name, skill, rolled.total, rolled.total >= dc)
    challenge = table.campaign.challenge = evolve(challenge, tries=(*challenge.tries, tried))
    table.tell(SUCCEEDS if tried.success else FAILS, who=who, skill=skill, rolled=rolled, dc=dc)
    if challenge.result:
        table.tell(DECIDED, about=who, result=challenge.result)
