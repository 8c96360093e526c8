"""The column beside the turn order: piles, the selected card, a challenge and the clocks.

They share one widget, so that a panel coming or going never makes Textual lay the screen out.
"""

from collections.abc import Iterator
from itertools import islice

from attrs import frozen

from ztracker.core.engine.appearance import health_known
from ztracker.core.engine.scene import Scene
from ztracker.core.fight.sides import allied
from ztracker.core.model.campaign import Challenge
from ztracker.core.model.combatant import Combatant
from ztracker.core.model.command import PLAIN
from ztracker.core.model.wording import roll_call
from ztracker.ui.game_controller import GameController
from ztracker.ui.text import (
    BLANK,
    Line,
    between,
    gauge,
    pad,
    plain,
    rule,
    walled,
    width_of,
    wrap,
    wrapped,
)
from ztracker.ui.widgets import health
from ztracker.ui.widgets.initiative import tag_spans
from ztracker.ui.widgets.panel import Panel
from ztracker.views import board


@frozen
class Section:
    """Shown in full if there is room; otherwise cut short, or in its brief form if it has one."""

    title: Line
    lines: list[Line]
    least: int = 1
    brief: Line | None = None


class SidePanels(Panel):
    def lines_for(self, game: GameController, width: int, height: int) -> list[Line]:
        scene, who, inner = game.scene, game.selection.who, width - 2
        others = [
            who and card(scene, who, inner),
            scene.campaign.challenge and challenge(scene.campaign.challenge, inner),
            clocks(scene, inner, height),
        ]
        sections = [section for section in others if section]
        room = height - 1 - sum(1 + section.least for section in sections)
        piles = [
            pile(scene, each, inner) for each in islice(_victims(scene, who), max(1, room // 2))
        ]
        room -= 2 * len(piles)
        lines: list[Line] = []
        for section in [*piles, *sections]:
            extra = max(0, min(room, len(section.lines) - section.least))
            shown = section.lines[: section.least + extra]
            if section.brief and len(shown) < min(4, len(section.lines)):
                shown, extra = [section.brief], 0
            room -= extra
            lines += [rule(section.title, width, "├┤" if lines else "╭╮")]
            lines += [walled(line, width) for line in shown]
        lines = lines or [rule(BLANK, width)]
        unshown = len(scene.holders) - len(piles)
        bottom = rule(BLANK, width, "╰╯", f"{unshown} more held" if unshown else "")
        return [*[*lines, *[walled(BLANK, width)] * height][: height - 1], bottom]


def _victims(scene: Scene, chosen: Combatant | None) -> Iterator[Combatant]:
    """The pile that the selected one is in comes first."""
    first = chosen and (
        chosen.id if chosen.id in scene.holders else chosen.hold and chosen.hold.victim
    )
    ids = dict.fromkeys([*([first] if first else []), *islice(scene.holders, 20)])
    return (scene.everyone[id] for id in ids)


def pile(scene: Scene, victim: Combatant, width: int) -> Section:
    """The grapple panel."""
    report, holders = scene.rules.report.pile(scene, victim), scene.holders[victim.id]
    title = (("Grapple: ", "title"), (victim.name, f"{victim.side} bold"))
    posture = plain(board.posture(victim), "warn")
    load = (*gauge(*report.gauge, 8, "bad"), (f" {report.summary}", ""))
    rows = []
    for who in holders[:30]:
        row = ((f"{who.name} ", who.side), (report.holders[who.id], ""))
        with_role = (*row, (f"  {board.turn_taken(scene, who)}".rstrip(), "dim"))
        rows.append(with_role if width_of(with_role) <= width else row)
    names = plain(roll_call([who.name for who in holders]), holders[0].side)
    lines = [between(posture, load, width), *rows, *wrapped(report.lines, width)]
    return Section(title, lines, brief=between(names, load, width))


def card(scene: Scene, who: Combatant, width: int) -> Section:
    report, actor = scene.rules.report, scene.current
    lines = health.on_card(report.pools(who), width)
    if not health_known(scene, who):
        lines = wrapped(
            ["Figures are asked for as they matter. Enter opens the sheet."], width, "dim", 0
        )
    least = min(2, len(lines))
    if tags := board.toned_tags(scene, who):
        lines += wrap(tag_spans(tags), width)
    if actor and not allied(actor, who) and who.state != "dead":
        odds = report.attack_odds(scene, actor, who, PLAIN).replace("  ", " ")
        lines += wrap(((f"{actor.name}: ", actor.side), (odds, "")), width, 1)
    lines += wrapped(report.facts(scene, who), width)
    lines += wrapped(filter(None, [report.symptoms(who)]), width, "warn italic")
    lines += wrapped(filter(None, [who.note[:300]]), width, "dim italic")
    return Section(plain(who.name, f"{who.side} bold"), lines, least)


def challenge(challenge: Challenge, width: int) -> Section:
    score = (
        (f"{challenge.successes}/{challenge.needed} won", "good"),
        (f"  {challenge.failures}/{challenge.allowed} lost", "bad"),
        (f"  {challenge.result.upper() or f'DC {challenge.dc}'}", "bold"),
    )
    tries = [
        (
            ("✓ ", "good") if each.success else ("✗ ", "bad"),
            (f"{each.who}, {each.skill} {each.total}", ""),
        )
        for each in reversed(challenge.tries)
    ]
    return Section(plain(challenge.title, "title"), [score, *tries])


def clocks(scene: Scene, width: int, height: int) -> Section | None:
    lines = [
        between(
            ((pad(name, 8).rstrip(), "bold"), (f" {what}", "")), plain(f" {when}", "secret"), width
        )
        for name, what, when in board.clocks(scene, height)
    ]
    return (
        Section(
            (("Clocks", "title"), (": time left", "dim")),
            lines,
            1 if scene.holders else min(2, len(lines)),
        )
        if lines
        else None
    )
