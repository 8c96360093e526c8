"""What people carry and the party's stash holds: getting it, handing it over and using it up."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from attrs import Factory, define, evolve

from ztracker.core.engine.events import FIND, EventKind
from ztracker.core.engine.scene import Scene
from ztracker.core.engine.table import Table
from ztracker.core.fight import ammunition, reach
from ztracker.core.model.campaign import Campaign
from ztracker.core.model.combatant import Combatant
from ztracker.core.model.errors import Refusal, suggestion
from ztracker.core.model.items import (
    ALWAYS_PLURAL,
    Items,
    Stowed,
    count_of,
    item_key,
    so_many,
    spelling,
    with_more,
)
from ztracker.core.model.library import Weapon
from ztracker.core.model.wording import is_printable

LONGEST_NAME = 60
MOST_WEAPONS = 99  # of one kind, given at once
NEAR_MISS = 0.8  # how alike two names are before one is taken for a slip

GETS = EventKind("gets", "{who} gets {things}", story=FIND)
CARRIES = EventKind("carries", "{who} gets {things}", secret=True)
STOCKED = EventKind("stocked", "The stash gains {things}", general=True, story=FIND)
HANDS_OVER = EventKind("hands-over", "{who} gets {things} from {giver}")
STASHES = EventKind("stashes", "{giver} puts {things} in the stash")
UNSTASHES = EventKind("unstashes", "{who} takes {things} from the stash")
USES = EventKind("uses", "{who} uses {things}", "{left} left")
USES_STASH = EventKind("uses-stash", "{who} uses {things} from the stash", "{left} left there")
DROPS = EventKind("drops", "{who} drops the {weapon}")
DROPS_ROUNDS = EventKind("drops-rounds", DROPS.words, "and the {spare} spare for it")
DISCARDS = EventKind("discards", "{who} drops {things}")
STASH_LOSES = EventKind("stash-loses", "The stash loses {things}", "{left} left", general=True)
STRUCK_OFF = EventKind("struck-off", "The party stops counting {name}", secret=True)


class Stash:
    """The party's stash, in the shape of a combatant's belongings."""

    name = "The stash"
    weapons: tuple[Weapon, ...] = ()  # none is ready for use

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @property
    def items(self) -> Items:
        return self.campaign.stash

    @items.setter
    def items(self, items: Items) -> None:
        self.campaign.stash = items

    @property
    def stowed(self) -> tuple[Stowed, ...]:
        return self.campaign.stowed

    @stowed.setter
    def stowed(self, stowed: tuple[Stowed, ...]) -> None:
        self.campaign.stowed = stowed


Holder = Combatant | Stash


@define
class Bundle:
    """Things on their way from one holder to another."""

    items: Items = Factory(dict)
    stowed: tuple[Stowed, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.items or self.stowed)

    def __str__(self) -> str:
        return ", ".join([*map(describe, self.stowed), *listed(self.items)])


# Reading


def describe(stowed: Stowed) -> str:
    weapon = stowed.weapon
    if is_single_use(weapon):
        return so_many(how_many(stowed), weapon.name)
    if not weapon.magazine:
        return weapon.name
    spare = f", {stowed.spare} spare" if stowed.spare else ""
    return f"{weapon.name} ({stowed.loaded} loaded{spare})"


def listed(items: Items) -> list[str]:
    return [so_many(count, name) for name, count in items.items()]


def is_single_use(weapon: Weapon) -> bool:
    """Like an explosive, whose rounds are the thing itself."""
    return weapon.magazine == 1 and not weapon.strikes


def how_many(stowed: Stowed) -> int:
    return stowed.loaded + stowed.spare if is_single_use(stowed.weapon) else 1


def as_stowed(who: Combatant, weapon: Weapon) -> Stowed:
    return Stowed(weapon, who.loaded.get(weapon.name, 0), who.spare.get(weapon.name, 0))


def all_weapons(holder: Holder) -> list[Stowed]:
    """The stowed ones first, which is the order in which they are parted with."""
    if isinstance(holder, Stash):
        return list(holder.stowed)
    return [*holder.stowed, *(as_stowed(holder, weapon) for weapon in holder.weapons)]


def names_held(holder: Holder) -> list[str]:
    return [*holder.items, *(each.weapon.name for each in all_weapons(holder))]


def _counted(items: Items, weapons: Iterable[Stowed]) -> Items:
    for each in weapons:
        items = with_more(items, each.weapon.name, how_many(each))
    return items


def everything(holder: Holder) -> Items:
    return _counted(holder.items, all_weapons(holder))


def packed(holder: Holder) -> Items:
    """All but the weapons that are ready for use and the spare rounds of those."""
    cartridges = {weapon.cartridge for weapon in holder.weapons}
    items = {name: count for name, count in holder.items.items() if name not in cartridges}
    return _counted(items, holder.stowed)


def party_holders(scene: Scene) -> list[Holder]:
    return [*(who for who in scene.party() if who.state != "dead"), Stash(scene.campaign)]


def party_items(scene: Scene) -> Items:
    total: Items = {}
    for holder in party_holders(scene):
        for name, count in holder.items.items():
            total = with_more(total, name, count)
    return total


def names_in_use(scene: Scene) -> list[str]:
    """Of every item that anyone has, or that the party has had."""
    carried = [name for who in scene.everyone.values() for name in who.items]
    return list(dict.fromkeys([*scene.campaign.most_held, *scene.campaign.stash, *carried]))


def at_hand(scene: Scene, who: Combatant, item: str) -> bool:
    """Whether they carry one, as an item or a weapon, or can fetch one from the stash."""
    if count_of(everything(who), item):
        return True
    in_stash = count_of(everything(Stash(scene.campaign)), item) > 0
    return in_stash and ammunition.can_use_stash(scene, who)


def has_kit(scene: Scene, medic: Combatant, patient: Combatant, kits: Sequence[str]) -> bool:
    """Whether either has one of these. A party that has never counted any is taken to have one."""
    if any(at_hand(scene, who, kit) for who in (medic, patient) for kit in kits):
        return True
    return not (medic.is_pc and any(spelling(scene.campaign.most_held, kit) for kit in kits))


# Moving things, with nothing told


def put(holder: Holder, bundle: Bundle) -> None:
    cartridges = [weapon.cartridge for weapon in holder.weapons]
    for name, count in bundle.items.items():
        holder.items = with_more(holder.items, spelling(cartridges, name) or name, count)
    for each in bundle.stowed:
        _put_weapon(holder, each)


def _put_weapon(holder: Holder, new: Stowed) -> None:
    weapon, name = new.weapon, new.weapon.name
    if isinstance(holder, Stash):
        holder.stowed += (new,)
    elif not ammunition.carried(holder, name):
        ammunition.give(holder, weapon, new.spare)
        if weapon.magazine:
            holder.loaded = holder.loaded | {name: new.loaded}
    elif is_single_use(weapon) and name in holder.loaded:
        holder.spare = holder.spare | {name: holder.spare.get(name, 0) + how_many(new)}
    elif name in holder.spare:  # the one in use has no cartridge, and takes the other's spares
        holder.spare = holder.spare | {name: holder.spare[name] + new.spare}
        holder.stowed += (evolve(new, spare=0),)
    else:
        holder.stowed += (new,)


def take(holder: Holder, said: str, count: int | None) -> Bundle:
    """So many of something, or with None all of it. A gun comes with its rounds."""
    names = names_held(holder)
    if not (name := spelling(names, said)):
        raise Refusal(f"{holder.name} has no {said}.{suggestion(said, names)}")
    has = count_of(everything(holder), name)
    if count is not None and count > has:
        raise Refusal(f"{holder.name} has only {so_many(has, name)}.")
    wanted = has if count is None else count
    loose = min(wanted, holder.items.get(name, 0))
    holder.items = with_more(holder.items, name, -loose)
    bundle, wanted = Bundle(with_more({}, name, loose)), wanted - loose
    for each in all_weapons(holder):
        if (wanted or count is None) and item_key(each.weapon.name) == item_key(name):
            taken = _take_weapon(holder, each, wanted)
            bundle.stowed += (taken,)
            wanted -= how_many(taken)
    for each in bundle.stowed:
        _take_rounds(holder, each.weapon.cartridge, bundle)
    return bundle


def _take_weapon(holder: Holder, which: Stowed, wanted: int) -> Stowed:
    """The whole of it or, of several grenades, only as many as are wanted."""
    left = how_many(which) - wanted if is_single_use(which.weapon) else 0
    if which in holder.stowed:
        index = holder.stowed.index(which)
        rest = (Stowed(which.weapon, 1, left - 1),) if left > 0 else ()
        holder.stowed = (*holder.stowed[:index], *rest, *holder.stowed[index + 1 :])
    elif isinstance(holder, Combatant) and left > 0:
        holder.loaded = holder.loaded | {which.weapon.name: 1}
        holder.spare = holder.spare | {which.weapon.name: left - 1}
    elif isinstance(holder, Combatant):
        ammunition.take(holder, which.weapon)
    return Stowed(which.weapon, 1, wanted - 1) if left > 0 else which


def _take_rounds(holder: Holder, cartridge: str, bundle: Bundle) -> None:
    """Spare rounds go with the last gun that fires them."""
    if cartridge and not spelling([w.weapon.cartridge for w in all_weapons(holder)], cartridge):
        rounds = count_of(holder.items, cartridge)
        holder.items = with_more(holder.items, cartridge, -rounds)
        bundle.items = with_more(bundle.items, cartridge, rounds)


def is_part_of_body(weapon: Weapon) -> bool:
    return "natural" in weapon.traits or weapon.name.endswith("bite")


def stow_weapons(who: Combatant) -> None:
    """The risen use none of what they carried, but it is still on them."""
    kept = [as_stowed(who, weapon) for weapon in who.weapons if not is_part_of_body(weapon)]
    who.stowed += tuple(kept)
    who.weapons, who.loaded, who.spare = (), {}, {}


def for_new_owner(bundle: Bundle) -> Bundle:
    """A stat block's attack has its owner's skill and Strength in it, which do not change hands."""

    def plain(weapon: Weapon) -> Weapon:
        if weapon.printed is None:
            return weapon
        damage = evolve(weapon.damage, plus=0) if weapon.damage.count else weapon.damage
        return evolve(weapon, damage=damage, printed=None, swings=(), routine=0, full_damage=None)

    return Bundle(bundle.items, tuple(evolve(w, weapon=plain(w.weapon)) for w in bundle.stowed))


def take_stock(table: Table) -> None:
    """Remember the most that the party has held of each item, to tell when it is running out."""
    campaign = table.campaign
    # It runs after every command, so names are matched by key and not searched for.
    beyond_most = Counter({item_key(name): -count for name, count in campaign.most_held.items()})
    for holder in party_holders(table):
        for name, count in holder.items.items():
            key = item_key(name)
            beyond_most[key] += count
            if beyond_most[key] > 0:
                campaign.most_held = with_more(campaign.most_held, name, beyond_most.pop(key))


# What the GM does with them


def check_name(name: str) -> None:
    if not (item_key(name) and len(name) <= LONGEST_NAME and is_printable(name)):
        raise Refusal(f"An item needs a name of 1 to {LONGEST_NAME} printable characters.")


def new_items(table: Table, said: str, count: int) -> Bundle:
    """Under the name that is already in use for them, if there is one."""
    known = names_in_use(table)
    if name := spelling(known, said):
        return Bundle(with_more({}, name, count))
    check_name(said)
    # 9mm is no slip for 10mm.
    alike = {item_key(each): each for each in known if _digits(each) == _digits(said)}
    for close in get_close_matches(item_key(said), alike, n=1, cutoff=NEAR_MISS):
        if not _differ_as_glass_and_glasses(said, close):
            table.refuse_unless_forced(f"Nobody has any {said}. Did you mean {alike[close]}?")
    return Bundle(with_more({}, said, count))


def _differ_as_glass_and_glasses(one: str, other: str) -> bool:
    shorter, longer = sorted(map(item_key, (one, other)), key=len)
    return longer.endswith(ALWAYS_PLURAL) and longer in (f"{shorter}s", f"{shorter}es")


def _digits(name: str) -> list[str]:
    return re.findall("[0-9]+", name)


def new_weapons(weapon: Weapon, count: int, spare: int = 0) -> Bundle:
    """Each comes loaded, and the spare rounds are for all of them."""
    if not count:
        return Bundle()
    if is_single_use(weapon):
        return Bundle({}, (Stowed(weapon, 1, count - 1 + spare),))
    if count > MOST_WEAPONS:
        raise Refusal(f"At most {MOST_WEAPONS} of a weapon can be given at once.")
    one = Stowed(weapon, weapon.magazine)
    if weapon.cartridge:
        return Bundle(with_more({}, weapon.cartridge, spare), (one,) * count)
    return Bundle({}, (evolve(one, spare=spare), *[one] * (count - 1)))


def supply(table: Table, holder: Holder, bundle: Bundle) -> None:
    """Things from outside the game. The players do not hear what is in a stranger's pockets."""
    put(holder, bundle)
    things = str(bundle) or "nothing"
    if isinstance(holder, Stash):
        table.tell(STOCKED, things=things)
    else:
        table.tell(GETS if holder.is_pc else CARRIES, who=holder, things=things)


def hand_over(table: Table, giver: Holder, taker: Holder, name: str, count: int | None) -> None:
    if giver is taker or (isinstance(giver, Stash) and isinstance(taker, Stash)):
        raise Refusal(f"{giver.name} cannot both give and get it.")
    if isinstance(giver, Combatant) and isinstance(taker, Combatant):
        reach.check_reach(table, taker, giver)
    bundle = take(giver, name, count)
    for each in bundle.stowed:
        if is_part_of_body(each.weapon):
            raise Refusal(f"The {each.weapon.name} is a part of {giver.name}.")
    put(taker, for_new_owner(bundle))
    things = str(bundle) or "nothing"
    if isinstance(giver, Stash):
        table.tell(UNSTASHES, who=taker, things=things)
    elif isinstance(taker, Stash):
        table.tell(STASHES, giver=giver, things=things)
    else:
        table.tell(HANDS_OVER, who=taker, giver=giver, things=things)


def use(table: Table, user: Holder, name: str, count: int | None) -> None:
    """From their own things or, if those are too few and it can be reached, from the stash."""
    source, stash = user, Stash(table.campaign)
    if isinstance(user, Combatant):
        if user.state == "dead":
            raise Refusal(f"{user.name} is dead.")
        own, stashed = count_of(everything(user), name), count_of(everything(stash), name)
        short = (count or 1) - own
        if short > 0 and stashed and user.is_pc and not ammunition.can_use_stash(table, user):
            table.refuse_unless_forced(f"The {name} is in the stash, out of reach in a fight.")
        if 0 < short <= stashed and user.is_pc:
            source = stash
            if own:
                put(stash, take(user, name, own))
        elif not own and user.is_pc:
            hint = suggestion(name, [*everything(user), *everything(stash)]) if not stashed else ""
            rest = f"the stash has only {stashed}" if stashed else "nor has the stash"
            raise Refusal(f"{user.name} has no {name}, and {rest}.{hint}")
    bundle = take(source, name, count)
    for each in bundle.stowed:
        if not is_single_use(each.weapon):
            raise Refusal(f"The {each.weapon.name} is not used up: 'wield' or 'drop' it.")
    things, left = str(bundle) or "nothing", count_of(everything(source), name)
    if isinstance(user, Stash):
        table.tell(STASH_LOSES, things=things, left=left)
    else:
        table.tell(USES if source is user else USES_STASH, who=user, things=things, left=left)


def discard(table: Table, holder: Holder, name: str, count: int | None) -> None:
    """Dropping from the stash what the party has run out of takes it off the list."""
    most_held = table.campaign.most_held
    gone = spelling(most_held, name) if not count_of(party_items(table), name) else None
    if isinstance(holder, Stash) and gone:
        table.campaign.most_held = with_more(most_held, gone, -most_held[gone])
        table.tell(STRUCK_OFF, name=gone)
        return
    bundle = take(holder, name, count)
    things = str(bundle) or "nothing"
    if isinstance(holder, Stash):
        table.tell(STASH_LOSES, things=things, left=count_of(everything(holder), name))
    elif sum(map(how_many, bundle.stowed)) == 1 and count_of(everything(holder), name) == 0:
        spare = bundle.stowed[0].spare + sum(bundle.items.values())
        news = DROPS_ROUNDS if spare else DROPS
        table.tell(news, who=holder, weapon=bundle.stowed[0].weapon.name, spare=spare)
    else:
        table.tell(DISCARDS, who=holder, things=things)
