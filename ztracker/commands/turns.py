"""Commands for turns, conditions, the clock and the settings."""

import re
from collections.abc import Iterator

from attrs import evolve

from ztracker.commands.call import Call, is_roll
from ztracker.commands.registry import CAMPAIGN, TURNS, verb
from ztracker.commands.words import plain, quote
from ztracker.core import clock, conditions, horde, roster, turns
from ztracker.core.combatant import Combatant, Ending
from ztracker.core.conditions import DELAYING, FAR, READY
from ztracker.core.dice import read_terms
from ztracker.core.durations import HOUR, MINUTE, ROUND_WORDS, span
from ztracker.core.errors import Refusal, suggestion
from ztracker.core.prey import is_prey
from ztracker.core.questions import Roll

OPEN_ROLL, SECRET_ROLL = Roll("roll", own=False), Roll("secret roll", own=False, secret=True)
THE_FIGHT = ("fight", "the fight", "combat")
LONGEST_CONDITION, MOST_ROUNDS = 40, 10_000


@verb(TURNS, "next [ROLLS]", key="n")
def next_turn(call: Call) -> None:
    """Pass the turn. With no fight in progress, start one."""
    turns.pass_turn(call.ready())


@verb(TURNS, "horde [ROLLS]", key="z")
def play_horde(call: Call) -> Iterator[str]:
    """Play each zombie from the current turn until someone else is up."""
    for _ in horde.play(call.ready()):
        yield "horde"


@verb(TURNS, "start [INITIATIVES]")
def start(call: Call) -> None:
    """Start a fight, rolling initiative for whoever has none."""
    call.phrase(THE_FIGHT)
    turns.start(call.ready())


@verb(TURNS, "surprise WHO", "surprise party")
def surprise(call: Call) -> None:
    """Start a fight with those named caught unaware: the rest get a surprise round."""
    unaware = call.targets()
    turns.start(call.ready(), unaware)


@verb(TURNS, "end")
def end(call: Call) -> None:
    """End the fight. The destroyed are cleared away; all else is kept."""
    call.phrase(THE_FIGHT)
    roster.end_fight(call.ready())


@verb(TURNS, "target WHO by ZOMBIES", "target ana by z1-4")
def target(call: Call) -> None:
    """Tell zombies whom to go for."""
    zombies, prey = call.actors(), call.target()
    if not is_prey(prey):
        raise Refusal(f"Zombies go for the living who are in the fight, and {prey.name} is not.")
    for zombie in zombies:
        if zombie.side != "zombie":
            raise Refusal(f"{zombie.name} is no zombie. Say which, as in '{call.verb.example}'.")
        horde.set_target(call.table, zombie, prey)
    call.table.whisper("{} will go for {}", zombies, prey)


@verb(TURNS, "delay")
def delay(call: Call) -> None:
    """Put off the current turn. 'act' takes it up, at a new count."""
    turns.wait(call.ready(), DELAYING)


@verb(TURNS, "ready [TRIGGER]", "ready when the door opens")
def ready(call: Call) -> None:
    """Ready an action and pass the turn. 'act' fires it, just ahead of whoever set it off."""
    turns.wait(call.table, READY, call.joined())


@verb(TURNS, "act WHO", "act ana")
def act(call: Call) -> None:
    """Someone who delayed or readied acts now."""
    waiting = [who for who in call.scene.order if {DELAYING, READY} & who.conditions.keys()]
    who = call.only(call.named() or (waiting if len(waiting) == 1 else call.targets()))
    turns.step_in(call.ready(), who)


@verb(
    TURNS,
    "condition WHO NAME [ROUNDS | TIME | until start|end [next] WHO]",
    "condition ana shaken 2",
    key="c",
)
def condition(call: Call) -> None:
    """Give a condition: the rules' own, or any words. Those in your own words stay secret."""
    table, ending = call.table, _read_ending(call)
    one_word = len([word for word in call.left if not word.text[:1].isdigit()]) == 1
    bearers = call.targets({call.peek()} if one_word else _condition_words(call))
    rounds, seconds = (None, None) if ending else _read_span(call)
    name = call.phrase(call.rules.conditions) if len(call.left) <= 2 else None
    name = " ".join(filter(None, [name, call.joined()]))
    if not 0 < len(name) <= LONGEST_CONDITION:
        raise Refusal(f"Name the condition, in at most {LONGEST_CONDITION} characters.")
    for who in bearers:
        if who.state == "dead":
            raise Refusal(f"{who.name} is dead.")
        if rounds:
            conditions.give_for_rounds(table, who, name, rounds)
        elif seconds:
            conditions.give_for(table, who, name, seconds)
        else:
            conditions.give(table, who, name, ending)
        lasts = f"for {_in_words(rounds)}" if rounds else f"for {span(seconds)}" if seconds else ""
        if ending:
            lasts = f"until the {ending.edge} of {table.everyone[ending.anchor].name}'s turn"
        conditions.announce(table, who, name, "{} is {}|{}", lasts)
        table.rules.creatures.settle(table, who)
    table.prey = None


def _condition_words(call: Call) -> set[str]:
    return {name.split()[0] for name in call.rules.conditions}


def _read_ending(call: Call) -> Ending | None:
    index = call.find("until")
    if index is None:
        return None
    edge = call.choice(("start", "end"), "edge of a turn (start or end)", index)
    call.phrase(["of"], index)
    later = call.phrase(["next"], index)
    anchor: Combatant = call.only(call.names.take(call, index))
    if anchor.benched or (anchor.initiative is None and call.scene.campaign.fight):
        raise Refusal(f"{anchor.name} is not in the turn order.")
    ending = conditions.coming(call.table, anchor, "start" if edge == "start" else "end")
    skips = later and edge == "end" and call.scene.current is anchor
    return evolve(ending, round=ending.round + 1) if skips else ending


def _read_span(call: Call) -> tuple[int | None, int | None]:
    """Rounds or seconds, from the first word that starts with a digit."""
    index = next((i for i, word in enumerate(call.left) if i and word.bare[:1].isdigit()), None)
    if index is None:
        return None, None
    if call.peek(index - 1) == "for":
        index -= 1
        call.take("", index)
    said = " ".join(word.bare for word in call.left[index:])
    if match := re.fullmatch(rf"([0-9]+) ?({'|'.join(ROUND_WORDS)})?", said):
        del call.left[index:]
        return _rounds(int(match[1])), None
    return None, max(1, call.seconds(index))


def _in_words(rounds: int) -> str:
    return "1 round" if rounds == 1 else f"{rounds} rounds"


def _rounds(count: int) -> int:
    if not 1 <= count <= MOST_ROUNDS:
        raise Refusal(f"That is from 1 to {MOST_ROUNDS:,} rounds.")
    return count


@verb(TURNS, "clear WHO [CONDITION]", "clear ana shaken")
def clear(call: Call) -> None:
    """End a condition, or all of them."""
    own = {name.casefold().split()[0] for name in call.selected.conditions} if call.selected else ()
    bearers, said = call.targets(own), call.joined()
    borne = [(who, name) for who in bearers for name in who.conditions]
    ended = [(who, name) for who, name in borne if plain(name) == plain(said)] or [
        (who, name) for who, name in borne if plain(name).startswith(plain(said))
    ]
    if not ended:
        hint = suggestion(said, (name for _, name in borne))
        if plain(said) in call.rules.stats:
            hint = f" It is a figure: 'set {quote(bearers[0].name)} {said} 0'."
        raise Refusal(f"There is no such condition to clear.{hint}")
    for who, name in ended:
        if name in who.conditions:
            conditions.end(call.table, who, name)


@verb(TURNS, "far WHO [ROUNDS]", "far z5-8 3")
def far(call: Call) -> None:
    """Mark some as far off, until 'near' or for so many rounds. The horde passes them over."""
    group, rounds = call.targets(), call.number()
    call.phrase(ROUND_WORDS)
    send_off(call, group, rounds)


def send_off(call: Call, group: list[Combatant], rounds: int | None) -> None:
    table, fight = call.table, call.table.campaign.fight
    for who in group:
        if who.hold or who.id in table.holders or who.state == "dead":
            raise Refusal(f"{who.name} is {'dead' if who.state == 'dead' else 'in a grapple'}.")
        if rounds is None:
            conditions.give(table, who, FAR)
        elif fight and who.initiative is not None:
            conditions.give(table, who, FAR, Ending(who.id, "start", fight.round + _rounds(rounds)))
        else:
            conditions.give_for_rounds(table, who, FAR, _rounds(rounds))
    table.prey = None
    table.tell("{} far off|{}", group, f"arriving in {_in_words(rounds)}" if rounds else "")


@verb(TURNS, "near WHO", "near z5-8")
def near(call: Call) -> None:
    """Those who were far off arrive."""
    arriving = [who for who in call.targets() if FAR in who.conditions]
    if not arriving:
        raise Refusal("None of them is far off.")
    for who in arriving:
        conditions.end(call.table, who, FAR)


@verb(TURNS, "time [SPAN] [nonstop] [ROLLS]", "time 1h30m", key="t")
def time(call: Call) -> Iterator[str]:
    """Move the clock, between fights. With no span, go on with one that was stopped."""
    nonstop, table = call.flag("nonstop"), call.table
    skip = table.campaign.skip
    if not skip or not all(is_roll(word.bare) for word in call.left):
        clock.begin_skip(table, call.seconds(), nonstop=nonstop)
    elif nonstop:
        table.campaign.skip = evolve(skip, paused=False, nonstop=True)
    return go_on(call)


def go_on(call: Call) -> Iterator[str]:
    for _ in clock.skip(call.ready()):
        yield "time"


@verb(TURNS, "clock HH:MM", "clock 6:30")
def set_clock(call: Call) -> None:
    """Say what time of day it is. No time passes."""
    said = call.take("the time of day, as in 'clock 6:30'")
    match = re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])", said)
    if not match:
        raise Refusal(f"'{said}' is not a time of day, from 0:00 to 23:59.")
    clock.set_time_of_day(call.table, int(match[1]) * HOUR + int(match[2]) * MINUTE)


@verb(TURNS, "roll DICE [secret]", "roll 2d6+3", key="r")
def roll(call: Call) -> None:
    """Roll any dice."""
    secret, table = call.flag("secret"), call.table
    said = call.joined() or "d20"
    parts = [
        sign * table.roll(None, SECRET_ROLL if secret else OPEN_ROLL, dice).total
        for sign, dice in read_terms(said)
    ]
    working = "".join(f"{part:+}" for part in parts).removeprefix("+") if len(parts) > 1 else ""
    (table.whisper if secret else table.tell)("{} rolls {}|{}", said, sum(parts), working)


@verb(CAMPAIGN, "rule NAME VALUE", "rule dice manual")
def rule(call: Call) -> None:
    """Change a setting. 'rules' lists and explains them."""
    table, settings = call.table, call.rules.settings
    name = call.phrase(settings) or call.take("which setting; 'rules' lists them")
    if name not in settings:
        call.unknown(name, "a setting", settings)
    value = settings[name].stat.read(call.take(f"what {name} is to be"))
    call.ready()
    table.campaign.settings = table.campaign.settings | {name: value}
    table.whisper("The rule '{}' is now {}", name, value)
    for who in table.everyone.values():
        table.rules.creatures.settle(table, who)
