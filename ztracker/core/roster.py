"""Who is in the campaign: coming in, hiding, sitting out and leaving."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from ztracker.core import ammunition, conditions, horde, naming, timers, turns
from ztracker.core.combatant import Combatant
from ztracker.core.conditions import FAR
from ztracker.core.dice import Dice
from ztracker.core.durations import date
from ztracker.core.errors import Refusal
from ztracker.core.figures import set_figure
from ztracker.core.library import Kind
from ztracker.core.questions import Roll
from ztracker.core.scene import Scene
from ztracker.core.stats import Value
from ztracker.core.table import Table

MOST_COMBATANTS = 5000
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
    taken = naming.names_taken(table)
    batch: list[Combatant] = []
    for _ in range(count):
        kind = kinds[0]
        if len(kinds) > 1:
            rolled = table.roll(None, HIDDEN_KIND if hidden else KIND, Dice(1, len(kinds)))
            kind = kinds[rolled.total - 1]
        called = name or naming.name_for(table, kind, taken, alone=count == 1, hidden=hidden)
        naming.check_name(called, taken)
        taken.add(called.casefold())
        who = _create(table, kind, called, hidden=hidden)
        who.batch = who.id if each or not batch else batch[0].id
        for stat, value in figures.items():
            set_figure(table, who, stat, value)
        batch.append(who)
    _introduce(table, batch, figures)
    return batch


def _check_room(table: Table, count: int) -> None:
    if not 1 <= count <= MOST_COMBATANTS - len(table.everyone):
        raise Refusal(f"Add at least one, and at most {MOST_COMBATANTS:,} combatants in all.")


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


def _introduce(table: Table, batch: list[Combatant], figures: Mapping[str, Value]) -> None:
    for who in batch:
        for stat in table.rules.up_front:
            table.learn(who, stat)
        if table.rules.creatures.passes_for_living(who):
            naming.disguise(table, who)
    first = batch[0]
    kinds = dict.fromkeys(who.kind for who in batch if who.kind != who.name)
    what = ", ".join([*kinds, *(f"{k} {v}" for k, v in figures.items() if isinstance(v, str))])
    table.tell("{} joins|{}" if len(batch) == 1 else "{} join|{}", batch, what)
    if first.boss:
        meet_boss(table, first, first.kind)
    # A PC's initiative can wait for the fight; the GM's creatures need no question.
    if first.initiative is None and (table.campaign.fight or first.side != "party"):
        for group in [batch] if batch[-1].batch == first.batch else [[who] for who in batch]:
            turns.roll_initiative(table, group)


def meet_boss(table: Table, boss: Combatant, mutation: str) -> None:
    """No mutation should appear twice."""
    met = table.campaign.bosses_met
    if (when := met.get(mutation.casefold())) is not None:
        table.whisper("This campaign has met {} before|{}", mutation, date(when))
    else:
        table.campaign.bosses_met = met | {mutation.casefold(): table.time}
    boss.boss = True


def hide(table: Table, who: Combatant) -> None:
    if who.hold or who.id in table.holders:
        raise Refusal(f"{who.name} is in a grapple, and cannot be hidden.")
    who.hidden, table.prey = True, None
    table.whisper("{} is hidden from the players, and takes no turns", who)
    if table.current is who:
        turns.pass_turn(table)


def show(table: Table, group: Sequence[Combatant]) -> None:
    """Bring some out of hiding. They may still pass for what they are not."""
    taken = naming.names_taken(table)
    for who in group:
        who.hidden, table.prey = False, None
        naming.bring_into_series(table, who, taken)
        if who.alias and not who.alias[-1].isdigit():
            naming.disguise(table, who)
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
    taken = naming.names_taken(table)
    shift = table.campaign.clock - other.campaign.clock
    for old in party:
        naming.check_name(old.name, taken)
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
