"""What there is to show of a body under these rules."""

from attrs import evolve

from ztracker.core import ammunition
from ztracker.core.combatant import LIMBS
from ztracker.core.dice import percent, percents
from ztracker.core.island import ageing, attacks, grips, rabies, wounds
from ztracker.core.island.body import LEGS, SHARES, Body, Scene
from ztracker.core.island.checks import odds_of
from ztracker.core.ruleset import PLAIN, PileReport, Plan, Pool

LOOKS = {
    "fresh": "Can be taken for the living, even up close",
    "ripe": "Can be taken for the living from afar, or in poor light",
    "archaic": "Can hardly ever be taken for the living",
}


def pools(who: Body) -> tuple[Pool, ...]:
    """The head and torso, and whatever else is hurt."""
    places = ["head", "torso", *(limb for limb in LIMBS if who.wounds.get(limb))]
    found = [Pool(place, who.left(place), who.full(place)) for place in places]
    return (*found, Pool("blood", who.blood, who.points)) if who.blood_lost else tuple(found)


def states(scene: Scene, who: Body) -> list[str]:
    if who.state == "dead":
        return []
    ruined = [limb for limb in LIMBS if limb not in who.lost and not who.left(limb)]
    legs = who.working(LEGS)
    visible = {
        "severed": who.severed,
        "toothless": who.toothless and who.gums_seen,
        "crawling": legs == 0,
        "hobbled": legs == 1,
        "bleeding": who.bleeding > 0,
    }
    return [
        *(word for word, shows in visible.items() if shows),
        *(f"{limb} useless" for limb in ruined),
    ]


symptoms = rabies.symptoms


def cue(who: Body) -> str:
    if who.stage != "decline" or who.state == "dead":
        return ""
    return (
        f"{symptoms(who)}, Int {who.score('int')} of {who.in_life('int')}; 'stress' tests for rage"
    )


def facts(scene: Scene, who: Body) -> list[str]:
    """Each fits a panel 29 columns wide."""
    lines = []
    if who.age or who.house_stock:
        lines.append(_ours(f"{who.age} {who.kind}".strip(), who.house_stock))
    if who.toothless and not who.gums_seen:
        lines.append("toothless (secret)")
    if who.immune:
        lines.append("immune")
    if who.infected and who.state != "dead":
        holds_out = f", next check {percent(resisting(who))}"
        lines.append(who.stage + (holds_out if who.stage in ("incubating", "decline") else ""))
    lines.append(f"Acc {who.accuracy}  Str {who.score('str')}  {who.weight:g} lb")
    bites = who.undead or who.stage == "gone"
    for weapon in [attacks.weapon_for(who, PLAIN)] if bites else who.weapons:
        lines.append(_ours(ammunition.describe(who, weapon), weapon.about == attacks.HOUSE))
    return lines


def _ours(text: str, house: bool) -> str:
    return f"{text} (house)" if house else text


def traits(scene: Scene, who: Body) -> list[str]:
    places = (
        f"no {place}" if place in who.lost else f"{place} {who.left(place)}/{who.full(place)}"
        for place in SHARES
    )
    lines = [f"Structure: {', '.join(places)}"]
    if defaults := _house_defaults(who):
        lines.append(f"House defaults, yours to replace: {'; '.join(defaults)}")
    if who.undead:
        return [LOOKS[who.age], "Ignores pain, fear, shock, fatigue and blood loss", *lines]
    return ["Ignores pain and fear", *lines] if who.stage == "gone" else lines


def _house_defaults(who: Body) -> list[str]:
    """What is still ours on this sheet, in place of the rulebook's figure."""
    weapon = attacks.weapon_for(who, PLAIN)
    in_use = {
        f"the stock figures for '{who.kind}'": who.house_stock,
        f"Accuracy {who.accuracy}": who.lacks("accuracy"),
        f"weight {who.weight:g} lb": who.lacks("weight"),
        f"maximum load {who.max_load} lb (15 × Str)": who.lacks("max-load"),
        f"{weapon.name} {weapon.damage}": weapon.about == attacks.HOUSE,
    }
    return [text for text, ours in in_use.items() if ours]


def resisting(who: Body) -> float:
    return odds_of(rabies.resistance(who))


def staying_up(scene: Scene, victim: Body) -> float:
    band = grips.band(scene, victim)
    return odds_of(victim.score("dex")) if band == grips.STAGGERING else band == grips.STEADY


def infection(biter: Body, victim: Body) -> float:
    route = attacks.route_of_bite(biter, victim)
    return rabies.chance_of_infection(victim, route) / 100 if route else 0


def pile(scene: Scene, victim: Body) -> PileReport:
    holders, notes = scene.holders[victim.id], {}
    for holder in holders:
        grip = "grab" if holder.hold and holder.hold.grab else "grapple"
        number = grips.break_number(victim, holder)
        notes[holder.id] = f"{grip} {holder.weight:g}lb ≤{number} {percent(odds_of(number))}"
    load, most = grips.load(scene, victim), victim.max_load
    low, high = most - grips.MARGIN, most + grips.MARGIN
    bands = {
        grips.STEADY: f"<{low} up",
        grips.STAGGERING: "Dex",
        grips.DRAGGED_DOWN: f">{high} down",
    }
    now = grips.band(scene, victim)
    scale = "  ".join(f"[{text}]" if band == now else text for band, text in bands.items())
    lines = [scale]
    if grips.grapplers(scene, victim):
        down = grips.on_the_ground(victim)
        lines.append("on the ground" if down else f"stays up: {percent(staying_up(scene, victim))}")
    if odds := max(infection(holder, victim) for holder in holders):
        lines.append(f"a bite infects: {percent(odds)}")
    return PileReport((round(load), high), f"{load:g} lb", notes, tuple(lines))


def timer(scene: Scene, who: Body, name: str) -> str:
    labels = {
        rabies.RABIES: "onset" if who.stage == "onset" else "Con check",
        rabies.RAGE: "Int check",
        ageing.AGEING: "",
        wounds.BLEEDING: f"bleeds {who.bleeding}",
    }
    return labels.get(name, name)


def attack_odds(scene: Scene, attacker: Body, target: Body, plan: Plan) -> str:
    attacks.check_plan(plan)
    other = evolve(plan, place="" if attacks.is_called(plan) else "head", words=frozenset())
    kill = percent(attacks.odds(scene, attacker, target, other)["kill"])
    return (
        f"{attacks.number_to_hit(attacker, plan)} or less: "
        f"{percents(attacks.odds(scene, attacker, target, plan))} "
        f"({'called' if attacks.is_called(other) else 'uncalled'}: kill {kill})"
    )


def summary(scene: Scene) -> str:
    return "island, roll low"


def json(scene: Scene, who: Body) -> dict[str, object]:
    victim = scene.everyone[who.hold.victim] if who.hold else None
    scores = {name: who.score(name) for name in ("str", "dex", "con", "int")}
    return {
        "hp": who.left("torso"),
        "max_hp": who.full("torso"),
        "head_hp": who.left("head"),
        "max_head_hp": who.full("head"),
        "abilities": scores | {"wis": None, "cha": None},
        "break_on": grips.break_number(victim, who) if victim else None,
        "grip": who.hold and ("grab" if who.hold.grab else "grapple"),
        "immune": who.immune,
        "stage": who.stage,
        "age": who.age or None,
        "accuracy": who.accuracy,
        "weight": who.weight,
        "load": grips.load(scene, who),
        "max_load": who.max_load,
        "blood": None if who.undead else who.blood,
        "limbs": {limb: None if limb in who.lost else who.left(limb) for limb in LIMBS},
    }
