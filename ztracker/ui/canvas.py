"""The base of every widget: lines in, and only the changed ones painted."""

from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from rich.segment import Segment
from textual.app import App
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from ztracker.core.model.errors import Refusal
from ztracker.session.errors import guarded
from ztracker.ui import theme
from ztracker.ui.text import BLANK, Line, fit, wrapped


class Cover(NamedTuple):
    """Lines laid over the widgets from the screen's left edge, which needs no new layout."""

    lines: dict[int, Line]  # by the screen's row
    width: int


UNCOVERED = Cover({}, 0)


class ThemedApp(App[None]):
    TITLE = "ztracker"
    CSS_PATH = "tracker.tcss"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None

    def start_in(self, chosen: str) -> None:
        """Setting `theme` would have every style worked out twice at launch."""
        for each in theme.textual_themes().values():
            self.register_theme(each)
        self.set_reactive(App.theme, theme.name_for(chosen, self.console.color_system))
        self.stylesheet.set_variables(self.get_css_variables())


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._laid_over = UNCOVERED
        self._drawn_at = Size()

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def redraw(self) -> None:
        self.show(self._drawn())

    def _drawn(self) -> list[Line]:
        width, height = self._drawn_at = self.size
        try:
            with guarded():
                return self.draw(width, height) if width and height else self.lines
        except Refusal as fault:  # it takes the place of this widget, and the rest go on
            return wrapped([f" ! {fault}"], width, "bad bold", 3)

    def show(self, lines: list[Line]) -> None:
        old, self.lines, width = self.lines, lines, self.size.width
        pairs = enumerate(zip_longest(old, lines))
        if changed := [Region(0, y, width, 1) for y, (was, now) in pairs if was != now]:
            self.refresh(*changed)

    @property
    def clear_height(self) -> int:
        """How many of its lines are above whatever is laid over it."""
        top = min(self._laid_over.lines, default=self.region.bottom)
        return max(2, min(self.size.height, top - self.region.y))

    def lay_over(self, cover: Cover) -> None:
        old, self._laid_over = self._laid_over, cover
        if old != cover:
            _, top, width, height = self.region
            rows = (y for y in {*old.lines, *cover.lines} if old.lines.get(y) != cover.lines.get(y))
            if changed := [Region(0, y - top, width, 1) for y in rows if 0 <= y - top < height]:
                self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Straight from the lines: there is no border or padding for Textual to add."""
        if self.size != self._drawn_at:  # waiting to be told of a new size would cost a frame
            self.lines = self._drawn()
        width, lines, colours = self.size.width, self.lines, self.app.theme
        rows = (lines[y] if y < len(lines) else BLANK for y in crop.line_range)
        strips = [strip_of(row, width, colours) for row in rows]
        if self._laid_over.lines:
            strips = [self._covered(strip, y) for y, strip in enumerate(strips, crop.y)]
        strips = [strip.crop(crop.x, crop.right) for strip in strips]
        for each in self.get_line_filters() if self.app.no_color else ():
            strips = [strip.apply_filter(each, self.background_colors[1]) for strip in strips]
        return strips

    def _covered(self, strip: Strip, y: int) -> Strip:
        (left, top, width, _), cover = self.region, self._laid_over
        if top + y not in cover.lines or left >= cover.width:
            return strip
        over = strip_of(cover.lines[top + y], cover.width, self.app.theme).crop(left, left + width)
        return Strip.join([over, strip.crop(over.cell_length, width)])


@lru_cache(maxsize=512)
def strip_of(line: Line, width: int, colours: str) -> Strip:
    spans = fit(line, width)
    return Strip([Segment(text, theme.style(colours, inks)) for text, inks in spans if text], width)
