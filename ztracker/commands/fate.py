"""Commands by which the GM declares wounds, infection, death and rising."""

from ztracker.commands.call import Call
from ztracker.commands.registry import WOUNDS, verb
from ztracker.core import states, timers, turns
from ztracker.core.combatant import Combatant
from ztracker.core.dice import read_dice
from ztracker.core.durations import span
from ztracker.core.errors import Refusal
from ztracker.core.questions import Roll
from ztracker.core.stats import is_number

ROUTES = ("wound", "mouth", "eyes")
AMOUNT = Roll("amount", own=False)
MOST_DAMAGE = 99_999


def _amount(call: Call) -> int:
    said = call.take(f"how much, as in '{call.verb.example}'")
    if is_number(said):
        if not 0 <= int(said) <= MOST_DAMAGE:
            raise Refusal(f"An amount is from 0 to {MOST_DAMAGE:,}; not {said}.")
        return int(said)
    return max(0, call.table.roll(None, AMOUNT, read_dice(said)).total)


def _standing(call: Call, who: Combatant) -> str:
    return ", ".join(map(str, call.rules.report.pools(who)))


@verb(WOUNDS, "damage WHO AMOUNT [PLACE]", "damage z1 7 head", key="d")
def damage(call: Call) -> None:
    """Deal damage, to the body unless told, with no damage reduction and no save."""
    victims, place = call.targets(call.place_words()), call.place()
    amount, table = _amount(call), call.ready()
    for who in victims:
        told = len(table.events)
        call.rules.fate.damage(table, who, amount, place)
        where = f" to the {place}" if place else ""
        table.tell("{} takes {}{}|{}", who, amount, where, _standing(call, who))
        table.events.insert(told, table.events.pop())  # the cause before its effects


@verb(WOUNDS, "heal WHO AMOUNT|full [PLACE]", "heal ana 5", key="h")
def heal(call: Call) -> None:
    """Heal. 'full' also undoes ability damage. No healing stops an infection."""
    patients, place = call.targets({"full", *call.place_words()}), call.place()
    amount = None if call.flag("full") else _amount(call)
    table = call.ready()
    for who in patients:
        if who.state == "dead":
            raise Refusal(f"{who.name} is dead. 'revive' undoes that.")
        call.rules.fate.heal(table, who, amount, place)
        table.tell(
            "{} heals {}|{}", who, "fully" if amount is None else amount, _standing(call, who)
        )


def _exposed(call: Call, *keywords: str) -> list[Combatant]:
    victims = call.targets({"dc", *keywords, *call.place_words()})
    for who in victims:
        if who.undead:
            raise Refusal(f"{who.name} is undead already.")
    return victims


def _bite_place(call: Call, victims: list[Combatant]) -> str:
    place = call.place()
    for who in victims:
        if place in who.lost:
            raise Refusal(f"{who.name} has no {place}.")
    return "torso" if place == "body" else place


@verb(WOUNDS, "bitten WHO [PLACE] [dc N] [SAVE]", "bitten ana left arm", key="b")
def bitten(call: Call) -> None:
    """A bite has landed: run the infection rule. It does no damage."""
    victims = _exposed(call)
    place, dc = _bite_place(call, victims), call.number_after("dc")
    table = call.ready(victims)
    for who in victims:
        call.rules.fate.bitten(table, who, place, dc)


@verb(WOUNDS, "expose WHO wound|mouth|eyes [dc N] [SAVE]", "expose ana eyes")
def expose(call: Call) -> None:
    """A splash of blood has landed: run the infection rule."""
    victims, dc = _exposed(call, *ROUTES), call.number_after("dc")
    route = call.choice(ROUTES, "route (wound, mouth or eyes)")
    table = call.ready(victims)
    for who in victims:
        call.rules.fate.expose(table, who, route, dc)


@verb(WOUNDS, "infect WHO [PLACE]", "infect ana left arm")
def infect(call: Call) -> None:
    """Declare an infection, in secret."""
    victims = _exposed(call)
    place, table = _bite_place(call, victims), call.ready()
    table.whisper("Infected: {}|{}", victims, place)
    for who in victims:
        call.rules.fate.infect(table, who, place)


@verb(WOUNDS, "cure WHO", "cure ana")
def cure(call: Call) -> None:
    """Declare someone free of infection, in secret. The rules have no cure; you outrank them."""
    for who in call.targets():
        if not who.infected:
            raise Refusal(f"{who.name} is not infected.")
        call.rules.fate.cure(call.table, who)
        call.table.whisper("{} is no longer infected", who)


def _later(call: Call, group: list[Combatant], timer: str) -> bool:
    """Set a timer instead, if the line says 'in' so long."""
    index = call.find("in")
    if index is None:
        return False
    seconds, table = call.seconds(index), call.ready()
    for who in group:
        timers.schedule(table, who, timer, seconds)
    table.whisper("The {} of {} comes in {}", timer, group, span(seconds))
    return True


@verb(WOUNDS, "kill WHO [in TIME]", "kill ana", key="x")
def kill(call: Call) -> None:
    """Declare a death, now or later. The infected still rise."""
    doomed = call.targets({"in"})
    living = [who for who in doomed if who.state != "dead"]
    if not living:
        raise Refusal(f"{doomed[0].name} is already dead. 'brain' stops a corpse from rising.")
    if not _later(call, living, timers.DEATH):
        table = call.ready()
        for who in living:
            call.rules.fate.kill(table, who)


@verb(WOUNDS, "brain WHO", "brain ana")
def brain(call: Call) -> None:
    """Destroy the brain: they are dead, and will never rise."""
    for who in call.targets():
        call.table.tell("{}'s brain is destroyed", who)
        states.destroy_brain(call.table, who)


@verb(WOUNDS, "rise WHO [in TIME]", "rise ana in 20m")
def rise(call: Call) -> None:
    """Make someone their own zombie, now or later."""
    group = call.targets({"in"})
    for who in group:
        states.check_can_rise(call.table, who)
    if not _later(call, group, timers.RISING):
        table = call.ready()
        for who in group:
            call.rules.fate.rise(table, who)


@verb(WOUNDS, "revive WHO", "revive ana")
def revive(call: Call) -> None:
    """Undo a death, with every wound healed. An infection goes on."""
    group, table = call.targets(), call.ready()
    for who in group:
        if who.state != "dead":
            raise Refusal(f"{who.name} is not dead.")
        who.state, who.brainless, who.timers = "down", False, {}
        call.rules.fate.heal(table, who, None, "")
        if table.campaign.fight and who.initiative is None and not who.benched:
            turns.roll_initiative(table, [who])
