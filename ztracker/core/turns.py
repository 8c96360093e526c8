"""Initiative, turns and rounds.

The turn goes to the first in the order who has not had one this round. So whatever happens to
the order meanwhile, nobody is skipped and nobody goes twice. The fallen keep their place, since
a dying save or the end of a condition may hang on it.
"""

from collections.abc import Sequence

from ztracker.core import clock, conditions, holds
from ztracker.core.campaign import SURPRISE, Fight
from ztracker.core.combatant import Combatant, turn_order
from ztracker.core.conditions import DELAYING, READY
from ztracker.core.dice import D20
from ztracker.core.errors import Refusal
from ztracker.core.questions import Roll
from ztracker.core.table import Table

INITIATIVE = Roll("initiative")
UNSEEN_INITIATIVE = Roll("initiative", own=False, secret=True)


def roll_initiative(table: Table, batch: Sequence[Combatant], *, secret: bool = False) -> None:
    """One roll for the batch, at the first one's modifier."""
    roller, roll = batch[0], UNSEEN_INITIATIVE if secret else INITIATIVE
    bonus = table.rules.creatures.initiative_bonus(roller)
    rolled = table.roll(roller, roll, D20, bonus, stat=table.rules.initiative_stat)
    for who in batch:
        set_initiative(table, who, rolled.total)
    table.whisper("Initiative for {}|{}", list(batch), rolled)


def set_initiative(table: Table, who: Combatant, count: int) -> None:
    late = who.initiative is None
    who.initiative, who.rank = count, who.id
    who.edge = table.rules.creatures.initiative_bonus(who)
    table.reorder()
    fight, current = table.campaign.fight, table.current
    if late and fight and current and turn_order(who) < turn_order(current):
        who.acted = fight.round  # their count has gone by


def start(table: Table, unaware: Sequence[Combatant] = ()) -> None:
    """With anyone caught unaware, the rest get a surprise round."""
    if table.campaign.fight:
        raise Refusal("A fight is in progress. 'end' it before starting another.")
    present = [who for who in table.everyone.values() if who.state != "dead" and not who.benched]
    if not present:
        raise Refusal("There is nobody to fight. Add someone first: 'add 8', or 'add pc Ana'.")
    batches: dict[tuple[int, bool], list[Combatant]] = {}
    for who in present:
        if who.initiative is None:
            batches.setdefault((who.batch, who.hidden), []).append(who)
    for batch in batches.values():
        roll_initiative(table, batch)
    unaware = [who for who in unaware if who.state != "dead" and not who.benched]
    surprise = 0 < len(unaware) < len(present)
    table.campaign.fight = Fight(SURPRISE if surprise else 1)
    table.campaign.skip = None
    for who in unaware if surprise else ():
        who.acted = SURPRISE
    table.tell("The fight begins with a surprise round" if surprise else "The fight begins")
    conditions.carry_into_fight(table)
    pass_turn(table)


def pass_turn(table: Table, finished: bool = True) -> None:
    """Give the turn to the next who can use it. With everyone down, one round goes by."""
    fight = table.campaign.fight
    if not fight:
        return start(table)
    if finished and fight.turn in table.anchored:
        conditions.expire(table, table.everyone[fight.turn], "end", fight.round)
    wrapped = False
    while True:
        if table.waiting is None:
            table.waiting = [
                who
                for who in reversed(table.order)
                if who.acted < fight.round and who.initiative is not None
            ]
        if table.waiting:
            who = table.waiting.pop()
            if who.state == "dead" and who.id not in table.anchored:
                who.began = who.acted = fight.round
                continue
            _give_turn(table, fight, who)
            if who.state == "up" and not who.hidden:
                return None
            if who.id in table.anchored:
                conditions.expire(table, who, "end", fight.round)
        elif wrapped:
            # Those who were up fell as their turn began.
            return _new_round(table, fight)
        else:
            _new_round(table, fight)
            wrapped = True
            if not any(map(can_act, table.order)):
                return None


def can_act(who: Combatant) -> bool:
    return who.state == "up" and who.initiative is not None and not who.hidden


def _give_turn(table: Table, fight: Fight, who: Combatant) -> None:
    fight.turn, who.acted = who.id, fight.round
    if who.began < fight.round:  # else they are taking up a turn that was put off
        who.began = fight.round
        if who.id in table.anchored:
            conditions.expire(table, who, "start", fight.round)
        if who.state != "dead":
            table.rules.combat.begin_turn(table, who)


def _new_round(table: Table, fight: Fight) -> None:
    fight.turn, table.waiting = None, None
    fight.round += 1
    for who in table.everyone.values():
        who.spent = False
    clock.advance(table, table.round_seconds)
    table.tell("Round {}", fight.round)


def use_action(table: Table, who: Combatant) -> None:
    """A zombie played by hand while the horde is up has had its go, even ahead of its place."""
    current = table.current
    if current and (current is who or current.side == who.side == "zombie"):
        who.spent = True


def wait(table: Table, how: str, trigger: str = "") -> None:
    """Delay, or ready an action. Either lapses when their turn comes round again."""
    who = table.current
    if not who or who.state != "up":
        raise Refusal("Only someone who is up, on their own turn, can delay or ready.")
    conditions.give(table, who, how, conditions.coming(table, who, "start"))
    words = "{} delays" if how == DELAYING else "{} readies an action"
    table.tell(words + ("|{}" if trigger else ""), who, trigger)
    pass_turn(table, finished=how == READY)


def step_in(table: Table, who: Combatant) -> None:
    """A readied action cuts in. A delayed turn waits for one that is already under way."""
    ready = READY in who.conditions
    if not ready and DELAYING not in who.conditions:
        raise Refusal(f"{who.name} is neither delaying nor ready.")
    fight, current = table.campaign.fight, table.current
    if not fight or not current or current is who or not can_act(who):
        raise Refusal(f"{who.name} cannot act now.")
    conditions.remove(who, READY, DELAYING)
    ahead = ready or not current.spent
    if ahead:
        current.acted = fight.round - 1
    else:
        conditions.expire(table, current, "end", fight.round)
    _move_beside(table, who, current, ahead=ahead)
    table.tell("{} acts now", who)
    _give_turn(table, fight, who)


def _move_beside(table: Table, who: Combatant, other: Combatant, *, ahead: bool) -> None:
    count = other.initiative, other.edge
    tied = [each for each in table.order if (each.initiative, each.edge) == count]
    tied = [each for each in tied if each is not who]
    tied.insert(tied.index(other) + (not ahead), who)
    who.initiative, who.edge = count
    for rank, each in enumerate(tied):
        each.rank = rank
    table.reorder()


def withdraw(table: Table, leavers: Sequence[Combatant]) -> None:
    """Take some out of the order and out of every hold. If one has the turn, it passes."""
    current = table.current
    for who in leavers:
        holds.let_go(table, who)
        holds.free(table, who)
        conditions.remove(who, DELAYING, READY)
    if current and (fight := table.campaign.fight) and any(current is who for who in leavers):
        conditions.expire(table, current, "end", fight.round)
        fight.turn = None
    conditions.hand_over(table, leavers)
    for who in leavers:
        who.initiative = None
    table.reorder()
    table.prey = None
    if current and not table.current:
        pass_turn(table)


def end_fight(table: Table) -> None:
    if not table.campaign.fight:
        raise Refusal("No fight is in progress.")
    table.tell("The fight is over")
    for who in table.everyone.values():
        holds.let_go(table, who)
        conditions.remove(who, DELAYING, READY, conditions.PRONE)
        for name, ending in who.conditions.items():
            if ending:
                conditions.put_on_clock(table, who, name, ending)
        who.forget_fight()
    table.campaign.fight = None
    table.reorder()
