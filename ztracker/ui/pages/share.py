"""The link and its QR code, beside the seats and the addresses."""

from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len

from ztracker.ui.pages.menu import STEPS
from ztracker.ui.pages.page import Page
from ztracker.ui.text import BLANK, Line, between, fit, keys, pad, plain, wrapped
from ztracker.views import listing
from ztracker.web.share_page import SharePage
from ztracker.web.sharing import Sharing

STATE_INKS = {"connected": "good", "away": "warn", "left": "warn", "free": "dim"}
NAME_WIDTH, NARROWEST_LIST, WIDEST_LIST = 16, 20, 48
NO_ROOM = " Make the window larger to see the QR code."


class Row(NamedTuple):
    text: Line
    line: listing.Line | None = None  # what choosing it runs
    does: str = ""


class SharingPage(Page):
    """It is drawn from the sharing as it stands, so it shows each player arrive."""

    def __init__(self, sharing: Sharing, choose: Callable[[listing.Line], None], key: str) -> None:
        self.sharing, self.choose, self.key = sharing, choose, key
        self.chosen: Row | None = None  # none at first, so that a stray Enter does nothing
        self._shown: dict[int, Row] = {}  # by the screen's line

    def press(self, key: str) -> bool:
        rows = self._rows_to_choose()
        if key in STEPS:
            here = next((i for i, row in enumerate(rows) if self._is_chosen(row)), -1)
            self.chosen = rows[max(0, min(len(rows) - 1, here + STEPS[key]))]
        elif key == "enter" and self.chosen and self.chosen.line:
            line, self.chosen = self.chosen.line, None
            self.choose(line)
        elif key == ":":
            self.choose(listing.Line("share", finished=False))
        return key not in ("escape", self.key)

    def click(self, y: int) -> None:
        """It only points, since the click may have been meant for the link or the code."""
        row = self._shown.get(y)
        self.chosen = row if row and row.line else None

    def _rows_to_choose(self) -> list[Row]:
        return [row for row in _rows(self.sharing.page(), WIDEST_LIST) if row.line]

    def _is_chosen(self, row: Row) -> bool:
        return self.chosen is not None and row.line == self.chosen.line

    @property
    def footer(self) -> Line:  # type: ignore[override]  # nothing sets it
        enter = {"Enter": self.chosen.does} if self.chosen else {}
        return keys({"↑↓": "move"} | enter | {"Esc": "closes, and goes on sharing"})

    def draw(self, width: int, height: int) -> list[Line]:
        page = self.sharing.page()
        heading = ((" Phones", "title"), ("   Scan the code, or open the link.", "dim"))
        top = [fit(heading, width, "bar"), *wrapped([f" {page.link}"], width, "bold", 0)]
        code: list[Line] = [((" ", ""), (line, "qr")) for line in page.qr]
        left = 1 + cell_len(page.qr[0]) + 1 if page.qr else 0
        if len(top) + len(code) > height or left + NARROWEST_LIST > width:
            top, code, left = [*top, *wrapped([NO_ROOM], width, "warn")], [], 0
        room = min(WIDEST_LIST, width - left - 1)
        rows = self._in_sight(list(_rows(page, room)), max(1, height - len(top)))
        self._shown = dict(enumerate(rows, len(top)))
        listed = [fit(row.text, room, "chosen" if self._is_chosen(row) else "") for row in rows]
        pairs = zip_longest(code, listed, fillvalue=BLANK)
        return [*top, *((*fit(one, left), *other) if left else other for one, other in pairs)]

    def _in_sight(self, rows: list[Row], height: int) -> list[Row]:
        chosen = next((i for i, row in enumerate(rows) if self._is_chosen(row)), 0)
        return rows[max(0, chosen + 1 - height) :][:height]


def _rows(page: SharePage, width: int) -> Iterator[Row]:
    watching = plain(f"{page.watching} more watching ", "dim") if page.watching else BLANK
    yield Row(between(plain(" Seats", "title"), watching, width))
    for seat in page.seats:
        text = (
            (f"   {pad(seat.name, NAME_WIDTH)} ", "party"),
            (seat.state, STATE_INKS[seat.state]),
        )
        yield Row(text, listing.Line(seat.line) if seat.line else None, "frees the seat")
    if not page.seats:
        yield Row(plain("   There is no PC yet.", "dim"))
    yield Row(BLANK)
    yield Row(plain(" Address", "title"))
    for address in page.addresses:
        if address.in_use:
            yield Row(((" ● ", "good"), (address.text, "bold")))
        else:
            yield Row(plain(f"   {address.text}"), listing.Line(address.line), "shares there")
    another = listing.Line("share", finished=False)
    yield Row(plain("   Another, or a tunnel's…"), another, "asks for HOST:PORT")
    yield Row(BLANK)
    yield Row(plain("   New link"), listing.Line("share new link"), "shuts everyone out")
    yield Row(plain("   Stop sharing"), listing.Line("share off"), "stops")
    if page.warning:
        yield Row(BLANK)
        yield from map(Row, wrapped([f" {page.warning}"], width, "dim"))
