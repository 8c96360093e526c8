"""The turn order. Only the rows in sight are ever worked out."""

from time import monotonic
from typing import NamedTuple

from rich.cells import cell_len

from ztracker.core.engine.appearance import health_known
from ztracker.core.engine.interface import Tag, Tone
from ztracker.core.engine.scene import Scene
from ztracker.core.model.combatant import Combatant
from ztracker.ui import factions
from ztracker.ui.app_controller import AppController
from ztracker.ui.game_controller import GameController
from ztracker.ui.text import BLANK, Line, pad, plain, rule, walled, width_of, wrapped
from ztracker.ui.widgets import health
from ztracker.ui.widgets.panel import Panel
from ztracker.views import board
from ztracker.views.board import Fold

NARROW = 60  # columns
SHORTEST_BAR = 11  # with its figures
FIRST_STEPS = (
    "",
    "Nobody is here yet.",
    "",
    "P         adds a PC; a name is enough",
    "+8 Enter  adds eight zombies",
    "B         opens the bestiary",
    "Space     starts the fight",
    "",
    "?         explains everything else",
)
TAG_INKS: dict[Tone, str] = {"urgent": "bad", "notable": "warn", "secret": "secret", "quiet": "dim"}
WHEEL_ROWS, DOUBLE_CLICK_SECONDS = 3, 0.5


class Widths(NamedTuple):
    """Of the columns, and of the whole row. A column that nobody in sight needs has none."""

    initiative: int
    mark: int
    name: int
    place: int
    row: int


class InitiativeList(Panel):
    def __init__(self, controller: AppController) -> None:
        super().__init__(controller)
        self.top, self._clicked = 0, 0.0
        self._followed: object = None
        self._kept: dict[str, tuple[object, Line]] = {}

    def lines_for(self, game: GameController, width: int, height: int) -> list[Line]:
        rows, index, room = game.selection.rows, game.selection.index, max(1, height - 2)
        if self._followed != (index, room, id(rows)):  # else leave it where the wheel put it
            self._followed = index, room, id(rows)
            self.top = max(min(self.top, index), index - room + 1)
        self.top = max(0, min(self.top, len(rows) - room))
        shown = rows[self.top : self.top + room]
        widths = _widths(shown, width)
        lines = [
            self._line(game.scene, row, widths, number == index)
            for number, row in enumerate(shown, start=self.top)
        ]
        if not rows:
            lines = [walled(((" ", ""), *line), width) for line in wrapped(FIRST_STEPS, width - 3)]
        below = len(rows) - self.top - room
        return [
            rule(plain("Initiative", "title"), width, note=f"▲ {self.top}" if self.top else ""),
            *[*lines, *[walled(BLANK, width)] * room][:room],
            rule(BLANK, width, "╰╯", f"▼ {below}" if below > 0 else ""),
        ]

    def _line(self, scene: Scene, row: Combatant | Fold, widths: Widths, chosen: bool) -> Line:
        """Most actions leave most rows as they were, so a row is kept until its facts change."""
        faction = _first(row).faction
        looks = factions.ink(scene, faction), factions.mark(scene, faction)
        facts = row, board.circumstances(scene, row), looks, widths, chosen
        kept = self._kept.get(row.name)
        if not kept or kept[0] != facts:
            line = _row(scene, row, widths, chosen=chosen)
            kept = self._kept[row.name] = (
                facts,
                walled(line, widths.row, "chosen" if chosen else ""),
            )
        return kept[1]

    def click(self, y: int) -> None:
        """One click selects, and a second is Enter."""
        game, index = self.controller.game, self.top + y - 1
        if not game or not 0 < y < self.size.height - 1 or index >= len(game.selection.rows):
            return
        again = index == game.selection.index and monotonic() - self._clicked < DOUBLE_CLICK_SECONDS
        game.selection.index, self._clicked = index, monotonic()
        if again and game.idle:
            game.press("enter")

    def wheel(self, step: int) -> None:
        self.top += WHEEL_ROWS * step


def _first(row: Combatant | Fold) -> Combatant:
    return row.members[0] if isinstance(row, Fold) else row


def _count(row: Combatant | Fold) -> str:
    count = _first(row).initiative
    return "" if count is None else f"{count:g}"


def _widths(rows: list[Combatant | Fold], width: int) -> Widths:
    people = [row for row in rows if isinstance(row, Combatant)]
    names = [cell_len(who.name) for who in people]
    return Widths(
        initiative=max([2, *(len(_count(row)) for row in rows)]),
        mark=1 if any(_first(row).side == "other" for row in rows) else 0,
        name=max([size for size in names if size <= width // 6], default=3),
        place=min(width // 7, max([cell_len(who.place) for who in people], default=0)),
        row=width,
    )


def _row(scene: Scene, row: Combatant | Fold, widths: Widths, *, chosen: bool) -> Line:
    who, width, current = _first(row), widths.row, row is scene.current
    ink = factions.ink(scene, who.faction)
    start = (
        ("▶" if current else " ", "title"),
        (_count(row).rjust(widths.initiative), "dim"),
        ("›" if chosen else " ", "key"),
        (factions.mark(scene, who.faction).ljust(widths.mark), f"{ink} bold"),
    )
    if isinstance(row, Fold):
        where = ", ".join(dict.fromkeys(each.place for each in row.members if each.state == "up"))
        summary = f"  {row.summary}  {where}".rstrip()
        return (*start, (row.name, ink), (summary, ""), ("  f unfolds", "dim"))
    if who.state == "dead" or who.benched:
        ink = "dim"
    elif current:
        ink = f"{ink} bold"
    bars = min(34, width // 2 - 4 - widths.place)
    if width < NARROW:
        bars = health.WITH_INITIALS if widths.place else health.NARROWEST
    initials, pools = bars < health.NARROWEST, scene.rules.report.pools(who)
    # A long name, and then the tags, borrow from a single bar, which has the room.
    lendable = bars - SHORTEST_BAR if len(pools) == 1 or who.state == "dead" else 0
    borrowed = min(max(0, cell_len(who.name) - widths.name), lendable or 6)
    line: Line = (*start, (pad(who.name, widths.name + borrowed) + " ", ink))
    if widths.place:
        line += plain(pad(who.place, widths.place) + " ", "secret" if who.out_of_sight else "dim")
    bars -= borrowed
    tags, room = board.toned_tags(scene, who), width - 3 - width_of(line) - bars
    if who.state != "dead" and (faction := factions.word(who)):
        tags.append(Tag(faction, "quiet", minor=who.side == "zombie"))
    if len(tags) > 1 and width_of(tag_spans(tags)) > room:
        tags = [tag for tag in tags if not tag.minor] or tags[:1]
    if who.state == "dead":
        return (*line, *tag_spans(tags))
    bars -= max(0, min(width_of(tag_spans(tags)) - room, lendable - borrowed))
    gauges = health.in_row(pools, bars, initials=initials)
    if not health_known(scene, who):
        gauges = plain(pad("not entered" if initials else "health not entered", bars), "dim")
    return (*line, *gauges, (" ", ""), *tag_spans(tags))


def tag_spans(tags: list[Tag]) -> Line:
    return tuple(
        (f"{', ' if index else ''}{tag.text}", TAG_INKS[tag.tone]) for index, tag in enumerate(tags)
    )
