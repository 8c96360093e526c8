"""A listing on the screen: type to search, Enter to choose."""

from collections.abc import Callable

from rich.cells import cell_len

from ztracker.core.model.errors import Refusal
from ztracker.ui.editor import Editor
from ztracker.ui.pages.page import Page
from ztracker.ui.text import BLANK, Line, keys, pad, plain, rule, walled, wrapped
from ztracker.views.listing import Listing, Row, matching

STEPS = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8, "home": -(10**9), "end": 10**9}


class Menu(Page):
    footer = keys({"↑↓": "move", "Enter": "chooses", "Esc": "closes", "Type": "to search"})

    def __init__(
        self,
        listing: Listing,
        choose: Callable[[Row], None],
        reload: Callable[[], Listing] | None = None,
        on_close: Callable[[], None] | None = None,
    ) -> None:
        """With `reload`, it is listed afresh whenever the campaign changes."""
        self.listing, self.choose, self.reload, self.on_close = listing, choose, reload, on_close
        self.search = Editor(listing.search)
        self.index = self.top = 0
        self._row_at: list[int] = []
        self._filter()

    @property
    def row(self) -> Row | None:
        return self.rows[self.index] if self.rows else None

    def _filter(self) -> None:
        self.rows = matching(self.listing.rows, self.search.text)
        self.name_width = min(
            24, max((cell_len(r.name) for r in self.rows[:500] if r.text), default=0)
        )
        self.index, self.top = max(0, len(self.rows) - 1) if self.listing.from_end else 0, 0
        if self.listing.start and not self.search.text:
            self.index = self.listing.start
        self._step_off_heading(1)

    def _step_off_heading(self, step: int) -> None:
        if self.row and self.row.heading:
            self.top = min(self.top, self.index)
            self.index = min(len(self.rows) - 1, self.index + step if self.index else 1)

    def press(self, key: str) -> bool:
        if key in STEPS:
            self.index = max(0, min(len(self.rows) - 1, self.index + STEPS[key]))
            self._step_off_heading(1 if STEPS[key] > 0 else -1)
        elif key == "enter":
            if self.row and not self.row.line and self.listing.default:
                self.choose(Row("", line=self.listing.default))
            elif self.row:
                self.choose(self.row)
        elif key != "escape":
            searched = self.search.text
            self.search.press(key)
            if self.search.text != searched:
                self._filter()
        return key != "escape"

    def paste(self, text: str) -> None:
        self.search.paste(text)
        self._filter()

    def click(self, y: int) -> None:
        if 0 < y <= len(self._row_at):
            again, self.index = self.index == self._row_at[y - 1], self._row_at[y - 1]
            if again:
                self.press("enter")

    def close(self) -> None:
        if self.on_close:
            self.on_close()

    def refresh(self) -> bool:
        if not self.reload:
            return True
        old_rows, row, index, top = self.listing.rows, self.row, self.index, self.top
        try:
            self.listing = self.reload()
        except Refusal:
            return False
        searched = self.search.text
        self.search.set("")
        self._filter()
        if searched and row:
            # Stay with the row that does the same, or else with the one now in its place.
            same = (i for i, each in enumerate(self.rows) if each.line == row.line)
            index, top = next(same, old_rows.index(row)), 0
        self.index, self.top = min(index, len(self.rows) - 1), top
        self._step_off_heading(1)
        return True

    def draw(self, width: int, height: int) -> list[Line]:
        room = max(1, height - 2)
        # Rows wrap, so count back from the chosen one to see how far up the page can start.
        earliest, used = self.index, len(self._lines(self.index, width)) if self.rows else 0
        while earliest and (used := used + len(self._lines(earliest - 1, width))) <= room:
            earliest -= 1
        self.top = max(earliest, min(self.top, self.index))
        lines: list[Line] = []
        self._row_at = []
        for index in range(self.top, min(len(self.rows), self.top + room)):
            ink = "chosen" if index == self.index else ""
            for number, line in enumerate(self._lines(index, width)):
                mark = ("›" if ink and not number else " ", "key")
                lines.append(walled((mark, *line), width, ink))
                self._row_at.append(index)
        if not self.rows:
            lines = [walled(plain(" Nothing matches.", "dim"), width)]
        title = plain(self.listing.title, "title")
        if self.search.text:
            title += (("  search: ", "dim"), *self.search.line(width // 2))
        place = f"{self.index + 1} of {len(self.rows)}" if self.rows else ""
        body = [*lines, *[walled(BLANK, width)] * room][:room]
        return [rule(title, width), *body, rule(BLANK, width, "╰╯", place)]

    def _lines(self, index: int, width: int) -> list[Line]:
        row = self.rows[index]
        if row.heading:
            return [plain(row.name, "title")]
        indent = self.name_width + 2 if row.name else 0
        name = pad(row.name, indent - 2) + "  " if row.text and indent else row.name
        room = max(4, width - 4 - indent)
        *form, about = row.text.split("\n")
        parts = [*wrapped(form, room, "bold", 0), *wrapped([about], room, "", 0)]
        return [((" " * indent if n else name, "party"), *line) for n, line in enumerate(parts)]
