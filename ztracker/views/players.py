"""What the players may see. It is built up from public facts, never cut down from the GM's."""

from collections.abc import Sequence

from attrs import asdict, frozen

from ztracker.core.combatant import Combatant
from ztracker.core.durations import date
from ztracker.core.events import Entry
from ztracker.core.scene import Scene
from ztracker.views.board import health_known, round_name

LOG_LINES = 40
# The least share of its worst place that a creature has left, for each way it can look.
LOOKS = ((1, "unhurt"), (2 / 3, "hurt"), (1 / 3, "badly hurt"), (0, "mangled"))


@frozen
class Figure:
    name: str
    side: str
    state: str
    hp: int | None
    max_hp: int | None
    wounds: str
    conditions: tuple[str, ...]
    symptoms: str
    holding: str | None


@frozen
class PlayersView:
    rules: str
    time: str
    round: int | None
    stage: str
    turn: str | None
    next: str | None
    combatants: tuple[Figure, ...]
    piles: dict[str, tuple[str, ...]]
    log: tuple[str, ...]

    def as_json(self) -> dict[str, object]:
        return asdict(self)

    def as_text(self) -> list[str]:
        lines = [f"{self.stage}, {self.time}"]
        for each in self.combatants:
            health = each.wounds if each.hp is None else f"{each.hp}/{each.max_hp}"
            notes = ", ".join(filter(None, [health, *each.conditions, each.symptoms]))
            lines.append(f"{'>' if each.name == self.turn else ' '} {each.name}: {notes}")
        lines += [f"{name} is held by {', '.join(pile)}" for name, pile in self.piles.items()]
        return [*lines, *self.log]


def view(scene: Scene, log: Sequence[Entry]) -> PlayersView:
    fight, current = scene.campaign.fight, scene.current
    # Until the fight begins, the order would give away who is quick.
    order = scene.order if fight else sorted(scene.everyone.values(), key=_party_first)
    seen = [who for who in order if _in_sight(scene, who)]
    told = [entry for entry in log if entry.public][-LOG_LINES:]
    following = _following(scene, seen)
    return PlayersView(
        rules=scene.campaign.rules,
        # A skip of time can wait at a secret roll, and the hour would say that there is one.
        time=date(told[-1].time if scene.campaign.skip and told else scene.time),
        round=fight.round if fight else None,
        stage=round_name(scene),
        turn=_name(current) if current and not current.hidden else None,
        next=_name(following) if following else None,
        combatants=tuple(_figure(scene, who) for who in seen),
        piles={
            _name(who): tuple(map(_name, scene.holders[who.id]))
            for who in seen
            if who.id in scene.holders
        },
        log=tuple(f"{entry.public}." for entry in told),
    )


def _name(who: Combatant) -> str:
    return who.alias or who.name


def _party_first(who: Combatant) -> bool:
    return who.side != "party"


def _in_sight(scene: Scene, who: Combatant) -> bool:
    # Only a corpse that will rise outlasts its fight, so showing one would say that it will.
    in_fight = scene.campaign.fight is not None and who.initiative is not None
    leftover = who.state == "dead" and who.side != "party" and not in_fight
    return not (who.unseen or who.benched or leftover)


def _following(scene: Scene, seen: Sequence[Combatant]) -> Combatant | None:
    fight = scene.campaign.fight
    if not fight:
        return None
    able = [who for who in seen if who.state == "up" and who.initiative is not None]
    return next(iter([who for who in able if who.acted < fight.round] or able), None)


def _figure(scene: Scene, who: Combatant) -> Figure:
    report = scene.rules.report
    pools = report.pools(who)
    share = min(max(0, pool.left) / pool.full for pool in pools)
    scale = LOOKS[1:] if who.alias else LOOKS  # it is taken for someone hurt
    looks = next(word for least, word in scale if share >= least)
    body = next(pool for pool in pools if pool.name != "head")
    numbers = who.side == "party" and health_known(scene, who)
    known = [name for name in who.conditions if name in scene.rules.conditions]
    return Figure(
        name=_name(who),
        side="other" if who.alias else who.side,
        state=who.state,
        hp=body.left if numbers else None,
        max_hp=body.full if numbers else None,
        wounds=looks if who.state == "up" else who.state,
        conditions=(*known, *report.states(scene, who), *(f"no {limb}" for limb in who.lost)),
        symptoms=report.symptoms(who),
        holding=_name(scene.everyone[who.hold.victim]) if who.hold else None,
    )
