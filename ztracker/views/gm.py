"""The whole state, for `show` and for other programs."""

from ztracker.core.engine.scene import Scene
from ztracker.core.model.combatant import Combatant
from ztracker.core.model.durations import date
from ztracker.views import board

# Every rule set gives these, as null where they do not apply.
ALWAYS = dict.fromkeys(
    ("size", "bab", "grapple", "defense", "touch", "head_defense", "saves", "break_on")
)


def as_json(scene: Scene) -> dict[str, object]:
    campaign = scene.campaign
    return {
        "name": campaign.name,
        "rules": campaign.rules,
        "settings": campaign.settings,
        "clock": campaign.clock,
        "time": date(scene.time),
        "round": campaign.fight.round if campaign.fight else None,
        "turn": scene.current.name if scene.current else None,
        "combatants": [_combatant(scene, who) for who in scene.order],
    }


def _combatant(scene: Scene, who: Combatant) -> dict[str, object]:
    target, states = scene.everyone.get(who.target or 0), scene.rules.report.states(scene, who)
    return {
        "name": who.name,
        "kind": who.kind,
        "side": who.side,
        "state": who.state,
        "undead": who.undead,
        "initiative": who.initiative,
        "initiative_bonus": scene.rules.creatures.initiative_bonus(who),
        **ALWAYS,
        **scene.rules.report.json(scene, who),
        "conditions": [*who.conditions, *(tag.text for tag in states)],
        "holding": scene.everyone[who.hold.victim].name if who.hold else None,
        "target": target.name if target else None,
        "infected": who.infected,
        "lost_limbs": list(who.lost),
        "weapons": [
            {"name": name, "loaded": who.loaded.get(name), "spare": who.spare.get(name)}
            for name in (weapon.name for weapon in who.weapons)
        ],
        "timers": {str(timer): due for timer, due in who.timers.items()},
        "hidden": who.hidden,
        "sitting_out": who.benched,
        "assumed": sorted(who.assumed),
        "label": who.label,
        "note": who.note,
    }


def as_text(scene: Scene) -> list[str]:
    report = scene.rules.report
    lines = [
        f"{scene.campaign.name}: {board.round_name(scene)}, {date(scene.time)}, "
        f"{report.summary(scene)}"
    ]
    width = max((len(who.name) for who in scene.order), default=0)
    for who in scene.order:
        count = "" if who.initiative is None else who.initiative
        pools = "  ".join(map(str, report.pools(who)))
        mark = ">" if who is scene.current else " "
        tags = ", ".join(board.tags(scene, who))
        lines.append(f"{mark} {count:>3} {who.name:{width}}  {pools}  {tags}".rstrip())
    return lines + [f"In {when}: {name}, {what}" for name, what, when in board.clocks(scene, 20)]
