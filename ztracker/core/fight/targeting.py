"""Who goes for whom, and what going for someone gives away."""

from collections import Counter
from collections.abc import Sequence
from heapq import heapreplace

from ztracker.core.engine.scene import Scene
from ztracker.core.engine.table import Table
from ztracker.core.fight import holds, reach, secrets, turns
from ztracker.core.fight.sides import allied, hostile, in_horde
from ztracker.core.model.combatant import Combatant
from ztracker.core.model.errors import Refusal


def is_prey(zombie: Combatant, who: Combatant) -> bool:
    out_of_it = who.undead or who.state == "dead" or who.hidden or who.benched
    return not out_of_it and hostile(zombie, who) and reach.is_near(who)


def choose_prey(table: Table, zombie: Combatant) -> Combatant | None:
    """Whom it holds, else its target, else whichever of the living has fewest on them."""
    if zombie.hold:
        return table.everyone[zombie.hold.victim]
    if prey := _present_prey(table, zombie):
        return prey
    _spread_out(table, zombie)
    return table.everyone.get(zombie.target or 0)


def _present_prey(table: Table, zombie: Combatant) -> Combatant | None:
    target = table.everyone.get(zombie.target or 0)
    return target if target and is_prey(zombie, target) else None


def _spread_out(table: Table, first: Combatant) -> None:
    """Set this zombie, and the idle ones that go straight after it, on the least hunted.

    They choose together so that a horde of thousands counts the living once, not once each.
    """
    idle = [first, *_idle_after(table, first)]
    for zombie in idle:
        zombie.target = None
    # Counting the hidden would steer the others, for the players to notice.
    everyone = table.everyone.values()
    hunters = Counter([who.target for who in everyone if who.state == "up" and not who.hidden])
    # The undead are never prey, and passing them over here saves a call for each of a horde.
    prey = [who for who in everyone if not who.undead and is_prey(first, who)]
    queue = sorted([(who.state != "up", hunters[who.id], who.id) for who in prey])
    for zombie in idle:
        if queue:
            fallen, hunted_by, zombie.target = queue[0]
            heapreplace(queue, (fallen, hunted_by + 1, zombie.target))
        else:
            zombie.spent = True


def _idle_after(table: Table, first: Combatant) -> list[Combatant]:
    idle, passed = [], False
    for who in table.order:
        if not passed:
            passed = who is first
        elif turns.can_act(who):
            if not in_horde(who):
                break
            if not (who.spent or who.hold or _present_prey(table, who)) and reach.is_near(who):
                idle.append(who)
    return idle


def could_go_for(actor: Combatant, who: Combatant) -> bool:
    return not allied(actor, who) and who.state != "dead" and not who.benched


def present_target(scene: Scene, actor: Combatant) -> Combatant | None:
    """Whoever they are at grips with or last went for, if that leaves no doubt."""
    holders = scene.holders.get(actor.id, [])
    last = scene.everyone.get(actor.hold.victim if actor.hold else actor.target or 0)
    if holders and last not in holders:
        last = holders[0] if len(holders) == 1 else None
    if last and could_go_for(actor, last) and (last.state == "up" or in_horde(actor)):
        return last
    return None


def likely_targets(scene: Scene, actor: Combatant) -> list[Combatant]:
    """All whom they could go for, the most pressing first."""

    def remoteness(who: Combatant) -> tuple[bool, ...]:
        bystander = not hostile(actor, who)
        return not holds.holding(who, actor), bystander, who.state != "up", not reach.is_near(who)

    return sorted([who for who in scene.order if could_go_for(actor, who)], key=remoteness)


def engage(
    table: Table,
    actor: Combatant,
    targets: Sequence[Combatant] = (),
    *,
    at_range: bool = False,
    acting: bool = True,
) -> None:
    """The start of any attack, hold or escape: who comes into sight, and whether they can reach.

    Unless `acting` is False, it is their action for the turn.
    """
    for who in (actor, *targets):
        if who.benched:
            raise Refusal(f"{who.name} is sitting out: 'return {who.name}' first.")
        if who.hidden:
            secrets.show(table, [who])
    if in_horde(actor) and not reach.is_near(actor):
        reach.arrive(table, actor)
    if actor.state != "up":
        table.refuse_unless_forced(f"{actor.name} is {actor.state}.")
    if not at_range:
        for target in targets:
            reach.check_reach(table, actor, target)
    if targets:
        secrets.give_away(table, actor)
        actor.target = targets[0].id
    if acting:
        turns.use_action(table, actor)
