"""What there is to show of a body under these rules."""

from attrs import evolve

from ztracker.core.engine.interface import PileReport, Pool, Tag
from ztracker.core.fight import ammunition
from ztracker.core.model.chances import percent, percents
from ztracker.core.model.combatant import LIMBS
from ztracker.core.model.command import PLAIN, Plan
from ztracker.rulesets.island import attacks, grips, rabies
from ztracker.rulesets.island.body import LEGS, SHARES, Body, Scene
from ztracker.rulesets.island.checks import odds_of
from ztracker.rulesets.island.grips import Footing

LOOKS = {
    "fresh": "Can be taken for the living, even up close",
    "ripe": "Can be taken for the living from afar, or in poor light",
    "archaic": "Can hardly ever be taken for the living",
}


def pools(who: Body) -> tuple[Pool, ...]:
    """The head and torso, and whatever else is hurt."""
    limbs = [limb for limb in LIMBS if who.wounds.get(limb) and limb not in who.lost]
    found = [
        Pool(place, who.left(place), who.full(place), main=place == "torso")
        for place in ("head", "torso", *limbs)
    ]
    if who.blood_lost:
        found.append(Pool("blood", who.blood, who.points, main=False))
    return tuple(found)


def status_tags(scene: Scene, who: Body) -> list[Tag]:
    if who.state == "dead":
        return []
    tags, legs = [], who.working(LEGS)
    if who.severed:
        tags.append(Tag("severed"))
    if who.toothless:
        tags.append(Tag("toothless", "notable" if who.gums_seen else "secret"))
    if legs < 2:
        tags.append(Tag("hobbled" if legs else "crawling"))
    if who.bleeding:
        tags.append(Tag("bleeding", "urgent"))
    ruined = [limb for limb in LIMBS if limb not in who.lost and who.ruined(limb)]
    return tags + [Tag(f"{limb} useless") for limb in ruined]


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
        lines.append(_marked_if_house(f"{who.age} {who.kind}".strip(), who.house_stock))
    if who.toothless and not who.gums_seen:
        lines.append("toothless (secret)")
    if who.immune:
        lines.append("immune")
    if who.infected and who.state != "dead":
        lines.append(_infection_line(who))
    lines.append(f"Acc {who.accuracy}  Str {who.score('str')}  {who.weight:g} lb")
    for weapon in [attacks.weapon_for(who, PLAIN)] if who.mindless else who.weapons:
        house = weapon.about == attacks.HOUSE
        lines.append(_marked_if_house(ammunition.describe(who, weapon), house))
    return lines


def _infection_line(who: Body) -> str:
    if who.stage not in ("incubating", "decline"):
        return who.stage
    return f"{who.stage}, next check {percent(odds_of(rabies.resistance(who)))}"


def _marked_if_house(text: str, house: bool) -> str:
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


def _chance_to_stay_up(victim: Body, footing: Footing) -> float:
    if footing is Footing.STAGGERING:
        return odds_of(victim.score("dex"))
    return 1 if footing is Footing.STEADY else 0


def _chance_to_infect(biter: Body, victim: Body) -> float:
    route = attacks.route_of_bite(biter, victim)
    return rabies.chance_of_infection(victim, route) / 100 if route else 0


def _grip_of(who: Body) -> str | None:
    return grips.name_of_grip(grab=who.hold.grab) if who.hold else None


def pile(scene: Scene, victim: Body) -> PileReport:
    holders, notes = scene.holders[victim.id], {}
    for holder in holders:
        grip, number = _grip_of(holder), grips.break_number(victim, holder)
        notes[holder.id] = f"{grip} {holder.weight:g}lb ≤{number} {percent(odds_of(number))}"
    load, most = grips.load(scene, victim), victim.max_load
    low, high = most - grips.MARGIN, most + grips.MARGIN
    bands = {
        Footing.STEADY: f"<{low} up",
        Footing.STAGGERING: "Dex",
        Footing.OVERWHELMED: f">{high} down",
    }
    now = grips.footing_under(load, most)
    scale = "  ".join(f"[{text}]" if band == now else text for band, text in bands.items())
    lines = [scale]
    if grips.grapplers(scene, victim):
        stays_up = f"stays up: {percent(_chance_to_stay_up(victim, now))}"
        lines.append("on the ground" if grips.on_the_ground(victim) else stays_up)
    if odds := max(_chance_to_infect(holder, victim) for holder in holders):
        lines.append(f"a bite infects: {percent(odds)}")
    return PileReport((round(load), high), f"{load:g} lb", notes, tuple(lines))


def attack_odds(scene: Scene, attacker: Body, target: Body, plan: Plan) -> str:
    attacks.check_plan(plan)
    other = evolve(plan, place="" if attacks.is_called(plan) else "head", options=frozenset())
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
        "grip": _grip_of(who),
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
