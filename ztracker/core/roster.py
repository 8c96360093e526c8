"""Who is in the campaign: adding, naming, hiding, editing and taking out."""

import re
from collections.abc import Mapping, Sequence

from attrs import evolve

from ztracker.core import ammunition, conditions, horde, timers, turns
from ztracker.core.combatant import Combatant
from ztracker.core.conditions import FAR
from ztracker.core.dice import Dice
from ztracker.core.durations import date
from ztracker.core.errors import Refusal
from ztracker.core.library import Kind, Side
from ztracker.core.questions import TYPED_ROLL, Roll
from ztracker.core.scene import Scene
from ztracker.core.stats import Stat, Value, by_name
from ztracker.core.table import Table

MOST_COMBATANTS = 5000
LONGEST_NAME = 80
SIDES: dict[str, Side] = {"party": "party", "zombie": "zombie", "other": "other"}
GROUPS = ("party", "zombies", "all")
RESERVED = (*GROUPS, "by", "with", "from", "-")
# The hidden are numbered apart, or the players would see a gap among the zombies.
HIDDEN_LETTER = "H"
SHARED_STATS = by_name(Stat("init", "initiative count"), Stat("side", "side", choices=tuple(SIDES)))
KIND = Roll("kind of creature", own=False, secret=True, die=True)
HIDDEN_KIND = evolve(KIND, name="kind of hidden creature")


def add(
    table: Table,
    kinds: Sequence[Kind],
    count: int,
    figures: Mapping[str, Value],
    *,
    name: str = "",
    each: bool = False,
    hidden: bool = False,
) -> list[Combatant]:
    """Add a batch, rolling for each among the kinds if there are several."""
    _check_room(table, count)
    taken = _names(table)
    batch: list[Combatant] = []
    for _ in range(count):
        kind = kinds[0]
        if len(kinds) > 1:
            rolled = table.roll(None, HIDDEN_KIND if hidden else KIND, Dice(1, len(kinds)))
            kind = kinds[rolled.total - 1]
        called = name or _name_for(table, kind, taken, alone=count == 1, hidden=hidden)
        check_name(called, taken)
        taken.add(called.casefold())
        who = _create(table, kind, called, hidden=hidden)
        who.batch = who.id if each or not batch else batch[0].id
        for stat, value in figures.items():
            set_figure(table, who, stat, value)
        batch.append(who)
    _introduce(table, batch)
    return batch


def _check_room(table: Table, count: int) -> None:
    if not 1 <= count <= MOST_COMBATANTS - len(table.everyone):
        raise Refusal(f"Add at least one, and at most {MOST_COMBATANTS:,} combatants in all.")


def _names(table: Table) -> set[str]:
    return {who.name.casefold() for who in table.everyone.values()}


def _create(table: Table, kind: Kind, name: str, *, hidden: bool) -> Combatant:
    id = table.campaign.last_id = table.campaign.last_id + 1
    who: Combatant = table.rules.creatures.create(table, id, name, kind)
    who.kind, who.hidden, who.boss, who.note = kind.name, hidden, kind.boss, kind.note
    for weapon in kind.weapons:
        ammunition.give(who, weapon)
    table.everyone[id] = who
    table.reorder()
    table.prey = None
    return who


def _introduce(table: Table, batch: list[Combatant]) -> None:
    for who in batch:
        for stat in table.rules.up_front:
            table.learn(who, stat)
        if table.rules.creatures.passes_for_living(who):
            who.alias = "Hurt person" if who.hidden else _number(table, "Hurt person ", set())
    first = batch[0]
    what = ", ".join(dict.fromkeys(who.kind for who in batch if who.kind != who.name))
    table.tell("{} joins|{}" if len(batch) == 1 else "{} join|{}", batch, what)
    if first.boss:
        meet_boss(table, first, first.kind)
    # A PC's initiative can wait for the fight; the GM's creatures need no question.
    if first.initiative is None and (table.campaign.fight or first.side != "party"):
        for group in [batch] if batch[-1].batch == first.batch else [[who] for who in batch]:
            turns.roll_initiative(table, group)


def _name_for(table: Table, kind: Kind, taken: set[str], *, alone: bool, hidden: bool) -> str:
    """Z1 or H1 for a kind with a letter; else raider, raider1 or H-raider1."""
    if kind.letter:
        return _number(table, HIDDEN_LETTER if hidden else kind.letter, taken)
    if alone and kind.name.casefold() not in taken and (kind.boss or not hidden):
        return kind.name
    return _number(table, f"{HIDDEN_LETTER}-{kind.name}" if hidden else kind.name, taken)


def _number(table: Table, stem: str, taken: set[str]) -> str:
    """The next name in a series. A number is never reused."""
    number = table.campaign.numbers.get(stem, 0) + 1
    while f"{stem}{number}".casefold() in taken:
        number += 1
    table.campaign.numbers = table.campaign.numbers | {stem: number}
    return f"{stem}{number}"


def check_name(name: str, taken: set[str]) -> None:
    if name.casefold() in taken:
        raise Refusal(f"There is already someone called {name}.")
    if (
        not name.strip()
        or len(name) > LONGEST_NAME
        or not name.isprintable()
        or set(name) & set('"“”')
    ):
        raise Refusal(f'A name is 1 to {LONGEST_NAME} printable characters, without a ".')
    if name.casefold() in RESERVED or TYPED_ROLL.fullmatch(name):
        raise Refusal(f"'{name}' means something else in a command, so it cannot be a name.")


def rename(table: Table, who: Combatant, name: str) -> None:
    check_name(name, _names(table) - {who.name.casefold()})
    table.whisper("{} is now called {}", who, name)
    who.name = name


def meet_boss(table: Table, boss: Combatant, mutation: str) -> None:
    """No mutation should appear twice."""
    met = table.campaign.bosses_met
    if (when := met.get(mutation.casefold())) is not None:
        table.whisper("This campaign has met {} before|{}", mutation, date(when))
    else:
        table.campaign.bosses_met = met | {mutation.casefold(): table.time}
    boss.boss = True


def stats_of(scene: Scene) -> dict[str, Stat]:
    return {**SHARED_STATS, **scene.rules.stats}


def figure(scene: Scene, who: Combatant, stat: str) -> Value | None:
    if stat in SHARED_STATS:
        return who.initiative if stat == "init" else who.side
    return scene.rules.creatures.figure(scene, who, stat)


def set_figure(table: Table, who: Combatant, stat: str, value: Value) -> None:
    if stat == "init":
        if who.benched:
            raise Refusal(f"{who.name} is sitting out: 'return {who.name}' first.")
        turns.set_initiative(table, who, int(value))
    elif stat == "side":
        who.side, who.target, table.prey = SIDES[str(value)], None, None
    else:
        who.assumed -= {stat}
        creatures = table.rules.creatures
        bonus = creatures.initiative_bonus(who)
        creatures.set_figure(table, who, stat, value)
        creatures.settle(table, who)
        if who.initiative is not None and creatures.initiative_bonus(who) != bonus:
            turns.set_initiative(table, who, who.initiative)  # a tie may now go the other way


def hide(table: Table, who: Combatant) -> None:
    if who.hold or who.id in table.holders:
        raise Refusal(f"{who.name} is in a grapple, and cannot be hidden.")
    who.hidden, table.prey = True, None
    table.whisper("{} is hidden from the players, and takes no turns", who)
    if table.current is who:
        turns.pass_turn(table)


def show(table: Table, group: Sequence[Combatant]) -> None:
    """Bring some out of hiding. They may still pass for what they are not."""
    taken = _names(table)
    for who in group:
        who.hidden, table.prey = False, None
        if match := re.fullmatch(f"{HIDDEN_LETTER}(?:-(.+?))?[0-9]+", who.name):
            name = _number(table, match[1] or ("Z" if who.side == "zombie" else "S"), taken)
            table.whisper("{} is now called {}", who, name)
            who.name = name
        if who.alias and not who.alias[-1].isdigit():
            who.alias = _number(table, "Hurt person ", set())
        table.tell("{} appears", who)


def engage(
    table: Table, actor: Combatant, targets: Sequence[Combatant], *, acting: bool = True
) -> None:
    """What any attack or hold gives away, and that it is the actor's action for the turn."""
    for who in (actor, *targets):
        if who.benched:
            raise Refusal(f"{who.name} is sitting out: 'return {who.name}' first.")
        if who.hidden:
            show(table, [who])
    if FAR in actor.conditions and actor.side == "zombie":
        conditions.end(table, actor, FAR)
    if actor.state != "up":
        table.protest(f"{actor.name} is {actor.state}.")
    if actor.alias:
        horde.unmask(table, actor)
    if targets:
        horde.set_target(table, actor, targets[0])
    if acting:
        turns.use_action(table, actor)


def sit_out(table: Table, group: list[Combatant]) -> None:
    """They leave the fights but not the clock."""
    table.tell("Sitting out: {}", group)
    for who in group:
        who.benched = True
    turns.withdraw(table, group)


def rejoin(table: Table, who: Combatant) -> None:
    if not who.benched:
        raise Refusal(f"{who.name} is not sitting out.")
    who.benched, table.prey = False, None
    table.tell("{} is back", who)
    if table.campaign.fight and who.state != "dead":
        turns.roll_initiative(table, [who])


def remove(table: Table, group: list[Combatant]) -> None:
    table.tell("Taken out: {}", group)
    for who in group:
        who.timers, who.conditions = {}, {}
    turns.withdraw(table, group)
    _forget(table, group)


def _forget(table: Table, group: Sequence[Combatant]) -> None:
    for who in group:
        del table.everyone[who.id]
    for who in table.everyone.values():
        if who.target not in table.everyone:
            who.target = None
    table.reorder()
    table.prey = None


def end_fight(table: Table) -> None:
    """Clear away the destroyed. The party stays, and so does any corpse that will rise."""
    turns.end_fight(table)
    destroyed = [
        who
        for who in table.everyone.values()
        if who.side != "party"
        and (who.state == "dead" or (who.undead and who.state == "down"))
        and timers.RISING not in who.timers
    ]
    _forget(table, destroyed)
    for who in table.everyone.values():
        who.left_behind = who.state == "dead" and who.side != "party"
    if destroyed:
        table.whisper("Cleared away: {}", destroyed)


def bring_over(table: Table, other: Scene) -> None:
    """Copy in another campaign's party, with what is ahead of them just as far ahead."""
    if other.rules is not table.rules:
        raise Refusal(f"That campaign is played under {other.rules.title}, and this one is not.")
    party = [who for who in other.party() if who.state != "dead"]
    if not party:
        raise Refusal("That campaign has no living party.")
    _check_room(table, len(party))
    taken = _names(table)
    shift = table.campaign.clock - other.campaign.clock
    for old in party:
        check_name(old.name, taken)
        id = table.campaign.last_id = table.campaign.last_id + 1
        lasting = {name: None for name, ending in old.conditions.items() if not ending}
        who = evolve(old, id=id, batch=id, hold=None, target=None, conditions=dict(lasting))
        who.forget_fight()
        for name, due in old.timers.items():
            timers.schedule(table, who, name, due - other.campaign.clock)
        table.rules.creatures.shift_dates(who, shift)
        table.everyone[id] = who
        table.reorder()
        table.tell("{} joins|from {}", who, other.campaign.name)
        if table.campaign.fight and not who.benched:
            turns.roll_initiative(table, [who])
    table.prey = None
