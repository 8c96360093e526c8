"""Going down, dying, getting up and rising: what follows under any rules."""

from ztracker.core import holds, prey, timers, turns
from ztracker.core.combatant import Combatant, State
from ztracker.core.errors import Refusal
from ztracker.core.table import Table


def become(table: Table, who: Combatant, state: State, words: str) -> None:
    """`words` finish the sentence that starts with their name."""
    if state == who.state:
        return
    was_up, who.state, who.left_behind = who.state == "up", state, False
    prey.recount(table, who, was_up=was_up)
    table.alarm = table.alarm or not (who.undead or who.hidden or state == "up")
    if state != "up" and who.hold:
        holds.let_go(table, who)
    if state == "dead":
        holds.free(table, who)
        who.conditions, who.target = {}, None
        rising = who.timers.get(timers.RISING)
        who.timers = {} if rising is None else {timers.RISING: rising}
    table.tell("{} {}", who, words)


def destroy_brain(table: Table, who: Combatant) -> None:
    who.brainless = True
    timers.cancel(who, timers.RISING)
    table.rules.fate.kill(table, who)


def will_rise(who: Combatant) -> bool:
    """Whether this corpse is owed a rising timer."""
    owed = who.infected and who.state == "dead" and not who.undead and not who.brainless
    return owed and timers.RISING not in who.timers


def check_can_rise(table: Table, who: Combatant) -> None:
    if who.undead:
        raise Refusal(f"{who.name} is already undead.")
    if who.brainless:
        table.protest(f"{who.name}'s brain is destroyed.")


def reanimate(table: Table, who: Combatant) -> None:
    """Put someone on the zombies' side, with nothing of their life still pending."""
    holds.let_go(table, who)
    holds.free(table, who)
    who.state, who.side, who.undead = "up", "zombie", True
    who.infected = who.brainless = who.left_behind = False
    who.conditions, who.timers, who.assumed = {}, {}, frozenset()
    who.weapons, who.loaded, who.spare = (), {}, {}
    who.batch, who.target, table.prey = who.id, None, None
    table.alarm = table.alarm or not who.hidden
    table.tell("{} rises as a zombie", who)


def join_as_zombie(table: Table, who: Combatant) -> None:
    """Called once they have their new figures. On their own turn, they keep it."""
    if table.current is not who and not who.benched:
        turns.roll_initiative(table, [who], secret=True)
