"""The base of every widget: lines in, and only the changed ones painted."""

from functools import lru_cache
from itertools import zip_longest

from rich.segment import Segment
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from ztracker.core.model.errors import Refusal
from ztracker.session.errors import guarded
from ztracker.ui import theme
from ztracker.ui.text import BLANK, Line, fit, wrapped


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, colours: str) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self.colours = colours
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

    def render_lines(self, crop: Region) -> list[Strip]:
        """Straight from the lines: there is no border or padding for Textual to add."""
        if self.size != self._drawn_at:  # waiting to be told of a new size would cost a frame
            self.lines = self._drawn()
        width, lines = self.size.width, self.lines
        rows = (lines[y] if y < len(lines) else BLANK for y in crop.line_range)
        strips = [_strip(row, width, self.colours).crop(crop.x, crop.right) for row in rows]
        for each in self.get_line_filters() if self.app.no_color else ():
            strips = [strip.apply_filter(each, self.background_colors[1]) for strip in strips]
        return strips


@lru_cache(maxsize=512)
def _strip(line: Line, width: int, colours: str) -> Strip:
    spans = fit(line, width)
    return Strip([Segment(text, theme.style(colours, inks)) for text, inks in spans if text], width)
