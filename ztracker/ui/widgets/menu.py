"""A menu on the screen: Textual's OptionList, showing what the dispatcher has done to the page."""

from textual.content import Content
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from ztracker.ui import theme
from ztracker.ui.canvas import strip_of
from ztracker.ui.pages.menu import Menu
from ztracker.ui.text import Line, fit, plain, width_of
from ztracker.views.listing import Row, unfolded

# OptionList measures every row that it is given, so of a long log it gets only those around.
WINDOW = 400
DIALOG_FROM, DIALOG_WIDTH = 120, 104  # columns: on a wide screen a menu floats over the fight
EDGES, SCROLLBAR = 2, 1


class RowVisual(Visual):
    def __init__(self, menu: Menu, row: Row, index: int, colours: str) -> None:
        self.menu, self.row, self.index, self.colours = menu, row, index, colours

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return len(self.menu.lines(self.row, width))

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        ink = "chosen" if self.index == self.menu.index else ""
        strips = []
        for y, line in enumerate(self.menu.lines(self.row, width)):
            mark = ("›" if ink and not y else " ", "title")
            strips.append(strip_of(fit((mark, *line), width, ink), width, self.colours))
        return strips


class MenuView(OptionList, can_focus=False):
    def __init__(self) -> None:
        super().__init__()
        self.menu: Menu | None = None
        self._first = 0
        self._listed: object = None
        self._colours = ""

    def place(self, menu: Menu, width: int, room: int) -> None:
        """A search leaves its size alone."""
        left, top, height = 0, 0, room
        if width >= DIALOG_FROM:
            left, width = (width - DIALOG_WIDTH) // 2, DIALOG_WIDTH
            rows = unfolded(menu.listing.rows, menu.opened)[:room]
            lines = sum(len(menu.lines(row, width - EDGES - SCROLLBAR)) for row in rows)
            height = min(max(lines, 1) + EDGES, room - 2 * EDGES)
            top = (room - height) // 2
        self.styles.width, self.styles.height = width, max(1, height)
        self.styles.offset = left, top

    def show(self, menu: Menu) -> None:
        rows, index = menu.rows, menu.index
        in_window = self._first <= index < self._first + WINDOW
        if rows is not self._listed or not in_window or self._colours != self.app.theme:
            self._list(menu)
        title = plain(menu.listing.title, "title")
        if menu.search.text:
            title += (("  search: ", "dim"), *menu.search.line(self.app.size.width // 2))
        self.border_title = self._content(title)
        self.border_subtitle = f"{index + 1} of {len(rows)}" if rows else ""
        self.highlighted = index - self._first if rows else None
        if index == 1 and rows[0].heading:
            self.scroll_home(animate=False, immediate=True)

    def on_resize(self) -> None:
        self.call_after_refresh(self.scroll_to_highlight)

    def index_at(self, x: int, y: int) -> int | None:
        option: int | None = self.screen.get_style_at(x, y).meta.get("option")
        return None if option is None else self._first + option

    def _list(self, menu: Menu) -> None:
        scrolled = self.scroll_y if menu is self.menu and not menu.search.text else 0
        self.menu, self._listed, self._colours = menu, menu.rows, self.app.theme
        self._first = max(0, min(menu.index - WINDOW // 2, len(menu.rows) - WINDOW))
        shown = enumerate(menu.rows[self._first : self._first + WINDOW], self._first)
        options = [Option(RowVisual(menu, row, index, self._colours)) for index, row in shown]
        self.set_options(options or [Option(" Nothing matches.", disabled=True)])
        self.scroll_y = scrolled

    def _content(self, line: Line) -> Content:
        spans = fit(line, width_of(line))  # which takes out control characters
        styles = (Style.from_rich_style(theme.style(self._colours, inks)) for _, inks in spans)
        return Content.assemble(*zip((text for text, _ in spans), styles, strict=True))
