"""Skill challenges: so many successes before so many failures, by anyone with any skill."""

from attrs import evolve

from ztracker.core.campaign import Challenge, Try
from ztracker.core.d20.checks import skill_check
from ztracker.core.d20.creature import Creature, Table
from ztracker.core.errors import Refusal

NEEDED, ALLOWED, DC = 4, 3, 15


def begin(table: Table, challenge: Challenge) -> None:
    if table.campaign.challenge and not table.campaign.challenge.result:
        table.protest("A challenge is under way: 'challenge end' drops it.")
    table.campaign.challenge = challenge
    words = "A skill challenge, {}|{} successes before {} failures, DC {}"
    table.tell(words, challenge.title, challenge.needed, challenge.allowed, challenge.dc)


def drop(table: Table) -> None:
    if not table.campaign.challenge:
        raise Refusal("There is no challenge to end.")
    table.campaign.challenge = None
    table.tell("The challenge is over")


def attempt(table: Table, who: Creature, skill: str, dc: int | None) -> None:
    challenge = table.campaign.challenge
    if not challenge or challenge.result:
        raise Refusal("No challenge is under way: 'challenge' starts one.")
    if who.state == "down":
        table.protest(f"{who.name} is down.")
    dc = challenge.dc if dc is None else dc
    rolled = skill_check(table, who, skill, dc)
    tried = Try(who.name, skill, rolled.total, rolled.total >= dc)
    challenge = table.campaign.challenge = evolve(challenge, tries=(*challenge.tries, tried))
    outcome = "succeeds" if tried.success else "fails"
    table.tell("{} tries {} and {}|{} against DC {}", who, skill, outcome, rolled, dc)
    if challenge.result:
        table.tell("The challenge is {}", challenge.result)
