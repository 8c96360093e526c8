"""Commands that only the island rules have."""

from ztracker.commands import fighting
from ztracker.commands.call import Call
from ztracker.commands.registry import FIGHTING, TURNS, WOUNDS, verb
from ztracker.core.combatant import LIMBS
from ztracker.core.errors import Refusal
from ztracker.core.figures import set_figure
from ztracker.core.island import checks, creatures, rabies, wounds

RULES = "island"


@verb(FIGHTING, "grab WHO [ROLL] [by WHO]", "grab ana by z1", rules=RULES)
def grab(call: Call) -> None:
    """Try to grab. Unlike a grapple, it adds no weight."""
    fighting.grapple(call, "grab")


@verb(WOUNDS, "bleed WHO POINTS", "bleed ana 5", rules=RULES)
def bleed(call: Call) -> None:
    """Set the blood points that someone loses each round. 0 stops it."""
    group = call.targets()
    points = creatures.STATS["bleeding"].read(call.take("how many points a round"))
    for who in group:
        if who.state == "dead":
            raise Refusal(f"{who.name} is dead.")
        was_bleeding = who.bleeding > 0
        set_figure(call.table, who, "bleeding", points)
        if points:
            call.table.tell("{} is bleeding|{} a round", who, points)
        elif was_bleeding:
            call.table.tell("{} stops bleeding", who)
        else:
            call.table.whisper("{} was not bleeding", who)


@verb(WOUNDS, "stress WHO", "stress party", rules=RULES)
def stress(call: Call) -> None:
    """Call for the secret Int check that starts or ends a rage. In a fight it comes by itself."""
    for who in call.targets():
        rabies.stress(call.table, who)


@verb(WOUNDS, "sever WHO LIMB", "sever z1 left arm", rules=RULES)
def sever(call: Call) -> None:
    """Someone loses a limb. It does nothing against super-rabies."""
    who = call.target(call.place_words())
    limb = wounds.place_of(who, call.choice(LIMBS, "limb"))
    who.lost += (limb,)
    call.table.tell("{} loses the {}", who, limb)
    wounds.assess(call.table, who)


@verb(TURNS, "check WHO ABILITY [ROLL] [mod N]", "check ana dex", rules=RULES)
def check(call: Call) -> None:
    """Call for a check: a d20 at or under Str, Con, Dex or Int."""
    named = call.targets(creatures.SCORES)
    group = [who for who in named if who.state != "dead"]
    if not group:
        raise Refusal(f"{named[0].name} is dead, and makes no checks.")
    modifier = call.number_after("mod") or 0
    ability = call.choice(creatures.SCORES, "ability")
    table = call.ready(group)
    for who in group:
        checks.ability_check(table, who, ability, modifier)
