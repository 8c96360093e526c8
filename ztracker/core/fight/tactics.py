"""What anyone does with a turn that is left to the tracker. The forecast plays these too."""

from ztracker.core.engine.events import EventKind
from ztracker.core.engine.table import Table
from ztracker.core.fight import ammunition, conditions, prey, reach, roster, secrets, sides
from ztracker.core.fight.places import movement, noise
from ztracker.core.model.combatant import FAR, FLEEING, HORDE, PARTY, SURRENDERED, Combatant
from ztracker.core.model.command import PLAIN
from ztracker.core.model.library import Weapon
from ztracker.core.model.places import Passage

CORNERED = EventKind("cornered", "{who} has nowhere to run")
HAS_FLED = EventKind("has-fled", "{who} has fled", "'return' brings them back")


def take_turn(table: Table, who: Combatant) -> None:
    who.spent = True
    if who.state != "up":
        return
    wild = False
    if who.conditions:
        wild = sides.is_wild(table, who)
        if FLEEING in who.conditions and not wild:
            _flee(table, who)
            return
        if not reach.is_near(who) or (SURRENDERED in who.conditions and not wild):
            return
    if who.bond:
        _bite_holder(table, who)
    elif wild or who.faction == HORDE:
        _hunt(table, who)
    else:
        _fight(table, who)


# Zombies, the gone and the raging


def _hunt(table: Table, hunter: Combatant) -> None:
    quarry = prey.choose(table, hunter)
    if hunter.id in table.holders and not (quarry and quarry.place == hunter.place):
        quarry = table.holders[hunter.id][0]
    if not quarry:
        roam(table, hunter, None)
    elif quarry.place == hunter.place:
        if hunter.disguise:
            secrets.give_away(table, hunter)
        hunter.in_melee_with, hunter.journey = quarry.id, None
        table.rules.combat.hunt(table, hunter, quarry)
    elif not _shoots(table, hunter, quarry) and not movement.charges(table, hunter, quarry):
        roam(table, hunter, quarry)


def _shoots(table: Table, hunter: Combatant, quarry: Combatant) -> bool:
    """True if it has a gun or spit, and the wits to use it, and so spends its turn on that."""
    if (
        not hunter.weapons
        or sides.is_wild(table, hunter)
        or not reach.can_see(table, hunter, quarry)
    ):
        return False
    weapon = ammunition.usable(table, hunter, table.rules.combat.is_ranged)
    if weapon and table.rules.combat.get_ready(table, hunter):
        _attack(table, hunter, quarry, weapon)
    return weapon is not None


def roam(table: Table, hunter: Combatant, quarry: Combatant | None) -> bool:
    """A turn's walk after its prey or, with none, to the latest noise. False if it gets nowhere."""
    if not table.campaign.places:
        return False
    goal = quarry.place if quarry else noise.lure_of(table, hunter)
    how = prey.access(table, hunter.place, goal) if goal else prey.Access.NONE
    if how in (prey.Access.HERE, prey.Access.NONE):
        hunter.journey = None
        return False
    hardest = Passage.OPEN if how is prey.Access.OPEN else Passage.BARRICADED
    return movement.travel(table, hunter, goal, hardest)


def _bite_holder(table: Table, who: Combatant) -> None:
    """All that the tied can do, and only the mindless would."""
    holders = table.holders.get(who.id)
    if not (holders and table.rules.bonds and sides.is_mindless(table, who)):
        return
    if table.rules.combat.get_ready(table, who):
        secrets.give_away(table, who)
        table.rules.bonds.bite_holder(table, who, holders[0], PLAIN)


# Everyone else


def _fight(table: Table, who: Combatant) -> None:
    combat = table.rules.combat
    if who.conditions and not combat.get_ready(table, who):
        return
    if holders := table.holders.get(who.id):
        if who.weapons and (foe := _first_unfriendly(table, who, holders)):
            _attack(table, who, foe, None)
        else:
            combat.escape(table, who, None, PLAIN)
    elif who.hold:
        victim = table.everyone[who.hold.victim]
        if who.weapons and _is_threat(victim) and sides.hostile(table, who, victim):
            _attack(table, who, victim, None)
    elif not who.weapons:
        _keep_safe(table, who)
    elif not ((foe := nearest_threat(table, who)) and _engage(table, who, foe)):
        _follow(table, who)


def _first_unfriendly(table: Table, who: Combatant, group: list[Combatant]) -> Combatant | None:
    for other in group:
        # Nearly always a zombie, and seeing that first saves working out a stance.
        if other.faction == HORDE or not sides.friendly(table, who, other):
            return other
    return None


def _attack(table: Table, who: Combatant, foe: Combatant, weapon: Weapon | None) -> None:
    if who.disguise:
        secrets.give_away(table, who)
    who.target, who.journey = foe.id, None
    if not (weapon and table.rules.combat.is_ranged(weapon)):
        who.in_melee_with = foe.id
    table.rules.combat.defend(table, who, foe, weapon)


def _engage(table: Table, who: Combatant, foe: Combatant) -> bool:
    """Shoot, strike, or pull it off a friend. False if none of those can be done from here."""
    is_ranged = table.rules.combat.is_ranged
    piled = _is_piled_with_friend(table, who, foe)
    if foe.place != who.place:
        weapon = None if piled else ammunition.usable(table, who, is_ranged)
        if weapon:
            _attack(table, who, foe, weapon)
        elif not foe.undead:  # nobody walks out to meet a zombie
            who.target = foe.id
        return weapon is not None
    if not piled:
        _attack(table, who, foe, ammunition.usable(table, who))
    elif weapon := ammunition.usable(table, who, lambda each: not is_ranged(each)):
        _attack(table, who, foe, weapon)
    elif foe.hold and table.rules.bonds:
        table.rules.bonds.pull_off(table, who, table.everyone[foe.hold.victim], foe, PLAIN)
    else:
        _attack(table, who, foe, None)
    return True


def nearest_threat(table: Table, who: Combatant) -> Combatant | None:
    """Their target if it is at hand, else the first in their place, else one that they can see.

    In each place, one that is piled on a friend comes after those that are not.
    """
    target = table.everyone.get(who.target or 0)
    if target and target.place == who.place and not target.hold and _is_foe(table, who, target):
        return target
    if found := _threat_in(table, who, who.place):
        return found
    piled = None
    for place in table.layout.overlooked_from(who.place):
        if found := _threat_in(table, who, place):
            if not _is_piled_with_friend(table, who, found):
                return found
            piled = piled or found
    return piled


def _threat_in(table: Table, who: Combatant, place: str) -> Combatant | None:
    piled = None
    for faction, members in table.layout.factions_in(place).items():
        # Most factions are empty, their own or the horde, and none of those needs a stance.
        if not members or faction == who.faction:
            continue
        if faction == HORDE or sides.stance(table, who.faction, faction) == "hostile":
            for foe in members:
                if foe.state == "up" and _is_threat(foe):
                    if not _is_piled_with_friend(table, who, foe):
                        return foe
                    piled = piled or foe
    return piled


def _is_foe(table: Table, who: Combatant, other: Combatant) -> bool:
    return _is_threat(other) and sides.hostile(table, who, other)


def _is_threat(who: Combatant) -> bool:
    """The living leave alone the fallen, the tied, the beaten, and those who seem harmless."""
    if who.state != "up" or who.hidden or who.benched or who.bond:
        return False
    if who.disguise and who.seen_side != who.side:
        return False
    return not who.conditions or (reach.is_near(who) and not sides.has_given_up(who))


def _is_piled_with_friend(table: Table, who: Combatant, foe: Combatant) -> bool:
    if foe.hold:
        victim = table.everyone[foe.hold.victim]
        # Mostly it is one of their own, and seeing that first saves working out a stance.
        if victim.faction == who.faction or not sides.hostile(table, who, victim):
            return True
    holders = table.holders.get(foe.id)
    return holders is not None and any(not sides.hostile(table, who, each) for each in holders)


def _follow(table: Table, who: Combatant) -> None:
    """With nobody to fight here, friends go to the party, and others after their living foes."""
    if not table.campaign.places:
        return
    target = table.everyone.get(who.target or 0)
    if sides.is_escort(table, who):
        goal = _party_place(table, who)
    elif target and not target.undead and _is_foe(table, who, target):
        goal = target.place
    else:
        goal = _next_door_to_living_foes(table, who)
    _walk(table, who, goal)


def _next_door_to_living_foes(table: Table, who: Combatant) -> str:
    """A neighbouring place with foes and no zombies, door or not. Failing that, their own."""
    for place in table.layout.exits(who.place):
        if not _has_zombies(table, place) and _has_foes(table, who, place):
            return place
    return who.place


def _walk(table: Table, who: Combatant, goal: str) -> None:
    """By a way that they can open if there is one, and else to a barricade to burst."""
    unbarred = who.place in table.layout.routes.toward(goal, Passage.SHUT)
    if unbarred or not sides.is_escort(table, who):
        movement.travel(table, who, goal, Passage.SHUT if unbarred else Passage.BARRICADED)


def _party_place(table: Table, who: Combatant) -> str:
    """The nearest that has a PC in it."""
    for place in table.layout.routes.links_apart(who.place):
        party = table.layout.factions_in(place).get(PARTY, ())
        if any(pc.state != "dead" and not pc.benched and not pc.hidden for pc in party):
            return place
    return who.place


def _has_zombies(table: Table, place: str) -> bool:
    """One that nobody has yet set eyes on has had no chance to pass for the living."""
    return any(
        _is_threat(zombie) or (zombie.unknown and zombie.state == "up" and not zombie.benched)
        for zombie in table.layout.factions_in(place).get(HORDE, ())
    )


def _keep_safe(table: Table, who: Combatant) -> None:
    """The unarmed keep away from zombies, and otherwise stay with their friends."""
    if not table.campaign.places:
        return
    if _has_zombies(table, who.place):
        if refuges := [place for place in _ways_out(table, who) if _is_refuge(table, who, place)]:
            _walk(table, who, refuges[0])
    elif sides.is_escort(table, who) and not _has_zombies(table, goal := _party_place(table, who)):
        _walk(table, who, goal)


def _is_refuge(table: Table, who: Combatant, place: str) -> bool:
    """Nobody runs out through the door that the zombies have just broken in by."""
    return table.layout.exits(who.place)[place].state != "broken" and not _has_zombies(table, place)


def _ways_out(table: Table, who: Combatant) -> list[str]:
    """The neighbours that they can get to, with one behind a door first and a climb last."""
    exits = table.layout.exits(who.place)
    liking = {Passage.SHUT: 0, Passage.OPEN: 1, Passage.CLIMB: 2}
    usable = [place for place, link in exits.items() if link.passage in liking]
    return sorted(usable, key=lambda place: liking[exits[place].passage])


def _flee(table: Table, who: Combatant) -> None:
    """Away for as long as a foe is near, and then out of the fight."""
    if not reach.is_near(who):
        _leave(table, who)
    elif not table.rules.combat.get_ready(table, who):
        return
    elif who.id in table.holders:
        table.rules.combat.escape(table, who, None, PLAIN)
    elif not table.layout.exits(who.place):
        reach.send_off(table, [who], None)
    elif _has_foes(table, who, who.place):
        ways = [place for place in _ways_out(table, who) if not _has_zombies(table, place)]
        if ways:
            _walk(table, who, min(ways, key=lambda place: _has_foes(table, who, place)))
        else:
            table.tell(CORNERED, who=who)
    elif _is_besieged(table, who.place):
        table.tell(CORNERED, who=who)
    elif nearest_threat(table, who):
        reach.send_off(table, [who], None)
    else:
        _leave(table, who)


def _is_besieged(table: Table, place: str) -> bool:
    """Every way out is a shut barrier with zombies behind it."""
    ways = [(to, link) for to, link in table.layout.exits(place).items() if link.way != "sight"]
    return bool(ways) and all(link.state == "shut" and _has_zombies(table, to) for to, link in ways)


def _has_foes(table: Table, who: Combatant, place: str) -> bool:
    return _threat_in(table, who, place) is not None


def _leave(table: Table, who: Combatant) -> None:
    table.tell(HAS_FLED, who=who)
    conditions.remove(who, FLEEING, FAR)
    roster.bench(table, [who])
