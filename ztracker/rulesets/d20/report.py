"""What there is to show of a creature under these rules."""

from attrs import evolve

from ztracker.core.engine.interface import PileReport, Pool, Tag
from ztracker.core.fight import ammunition
from ztracker.core.model.chances import percent, percents
from ztracker.core.model.command import Plan
from ztracker.core.model.durations import date, span
from ztracker.core.model.figures import ABILITIES
from ztracker.rulesets.d20 import arms, combat, grapples, hit_points, movement, odds, rot, virus
from ztracker.rulesets.d20.checks import grapple_bonus
from ztracker.rulesets.d20.effects import FLAT_FOOTED, flat_footed
from ztracker.rulesets.d20.model import Creature, Scene
from ztracker.rulesets.d20.sheet import SAVES
from ztracker.rulesets.d20.skills import WHEN_HUNTING, ZOMBIE_SKILLS

IMMUNITIES = "Immune to criticals, massive damage, poison, disease, stunning and fear"


def pools(who: Creature) -> tuple[Pool, ...]:
    now = who.sheet.now
    if not now.max_head_hp:
        return (Pool("", who.hp, now.max_hp, now.defense),)
    return (
        Pool("head", who.head_hp, now.max_head_hp, now.head_defense, main=False),
        Pool("body", who.hp, now.max_hp, now.defense),
    )


def status_tags(scene: Scene, who: Creature) -> list[Tag]:
    if who.state == "dead":
        return []
    tags = []
    if hit_points.dying(who):
        tags.append(Tag("dying", "urgent"))
    elif who.sheet.living and who.hp <= 0:
        tags.append(Tag("stable" if who.hp < 0 and not who.awake else "disabled"))
    if rot.inert(who):
        tags.append(Tag("inert"))
    waiting = who.state == "up" and not who.benched and FLAT_FOOTED not in who.conditions
    if waiting and flat_footed(scene, who):
        tags.append(Tag(FLAT_FOOTED, "quiet", minor=True))
    return tags


def symptoms(who: Creature) -> str:
    return "" if who.state == "dead" else virus.symptoms(who)


def cue(who: Creature) -> str:
    return symptoms(who) if who.is_pc else ""


def facts(scene: Scene, who: Creature) -> list[str]:
    now = who.sheet.now
    lines = []
    if who.sheet.called:
        lines.append(f"called head shot: Def {now.head_defense}")
    if now.dr:
        pierced = ", not rifle or AP" if "spitzer-pierces" in who.sheet.traits else ""
        lines.append(f"DR {now.dr}{pierced}")
    if who.infected and who.state != "dead" and who.stage < len(virus.STAGES):
        lines.append(f"virus save DC {virus.next_dc(who)}: {percent(odds.virus_save(scene, who))}")
    lines += [ammunition.describe(who, weapon) for weapon in who.weapons]
    if who.sheet.form == "zombie":
        blow, bite = arms.natural_weapons(scene, who)
        lines.append(f"{now.melee:+} {blow.name} {blow.damage}, bite {bite.damage}")
    lines.append(f"grapple {now.grapple:+}, touch {now.touch}")
    return lines


def traits(scene: Scene, who: Creature) -> list[str]:
    lines = [
        f"{bite.place.capitalize()}, {span(scene.campaign.clock - bite.time)} ago: "
        + ("infected" if bite.infects else "clean")
        for bite in who.bites
    ]
    if wound := virus.incurable_wound(scene, who):
        lines.append(f"Amputation is useless, because of the wound in the {wound.place}")
    if who.sheet.damage:
        lost = (f"{name} -{points}" for name, points in who.sheet.damage.items())
        lines.append(f"Ability damage: {', '.join(lost)}")
    if who.sheet.form == "zombie":
        return lines + _zombie_traits(scene, who)
    return lines if who.sheet.living else [*lines, IMMUNITIES]


def _zombie_traits(scene: Scene, who: Creature) -> list[str]:
    running = "cannot run" if movement.is_slow(scene, who) else "can run"
    skills = []
    for name in ZOMBIE_SKILLS:
        mark = "*" if name in WHEN_HUNTING else ""
        skills.append(f"{name} {who.sheet.number(name):+}{mark}")
    lines = [
        f"Speed {movement.full_speed(scene, who)} ft, and {running}",
        "Scent (humans only). Immune to poison and disease. Cannot speak",
        f"Skills (* when hunting): {', '.join(skills)}",
    ]
    if scene.campaign.settings["rot"] == "on":
        lines.append(
            f"Rot stills it on {date(max(0, scene.campaign.start_time + rot.falls_still_at(who)))}"
        )
    return lines


def pile(scene: Scene, victim: Creature) -> PileReport:
    holders = scene.holders[victim.id]
    taken = grapples.places_taken(scene, victim)
    lines = [f"escape at {grapple_bonus(victim):+}: {percent(odds.escape(scene, victim))}"]
    biter = next((each for each in holders if each.sheet.form == "zombie"), None)
    if biter and victim.sheet.living and not victim.infected:
        lines.append(f"a bite infects: {percent(odds.infection(scene, biter, victim))}")
    notes = {each.id: f"{grapple_bonus(each):+}" for each in holders}
    return PileReport(
        (taken, grapples.PILE_ROOM), f"{taken}/{grapples.PILE_ROOM}", notes, tuple(lines)
    )


def attack_odds(scene: Scene, attacker: Creature, target: Creature, plan: Plan) -> str:
    weapon = arms.weapon_for(scene, attacker, target, plan)
    unaimed = arms.covers_area(weapon) or plan.options & {"autofire", "coup", "crit"}
    if (
        unaimed
        or target.state == "dead"
        or combat.charges_to_grapple(scene, attacker, weapon, plan)
    ):
        return ""
    text = percents(odds.attack(scene, attacker, target, plan))
    if target.sheet.called:
        other = evolve(plan, options=plan.options ^ {"called"})
        kill = percent(odds.attack(scene, attacker, target, other)["kill"])
        text += f" ({'called' if 'called' in other.options else 'uncalled'}: kill {kill})"
    return f"{text} (first swing)" if "full" in plan.options else text


def summary(scene: Scene) -> str:
    return f"d20, method {scene.campaign.settings['method']}"


def json(scene: Scene, who: Creature) -> dict[str, object]:
    sheet, now = who.sheet, who.sheet.now
    return {
        "size": sheet.size,
        "bab": now.bab,
        "grapple": now.grapple,
        "hp": who.hp,
        "max_hp": now.max_hp,
        "head_hp": who.head_hp if now.max_head_hp else None,
        "max_head_hp": now.max_head_hp or None,
        "defense": now.defense,
        "touch": now.touch,
        "head_defense": now.head_defense,
        "abilities": {name: sheet.score(name) for name in ABILITIES},
        "saves": {name: sheet.figure(name) for name in SAVES},
        "immune": False,
        "bites": [
            {"place": bite.place, "time": bite.time, "infects": bite.infects} for bite in who.bites
        ],
    }
