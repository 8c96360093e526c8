"""A line being typed, edited by the keys and actions of Textual's Input.

No Input is on the screen or has the focus: every key goes to one place, in order, so that keys
which arrive in a burst cannot be lost or misrouted.
"""

from contextlib import suppress
from functools import cache

from rich.cells import cell_len
from textual import actions
from textual.binding import Binding
from textual.widgets import Input
from textual.widgets.input import Selection

from ztracker.ui.text import Line

LONGEST_PASTE = 2000


class Editor:
    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str) -> None:
        self.text, self.selection = text, Selection.cursor(len(text))

    def insert(self, text: str) -> None:
        start, end = sorted(self.selection)
        self.text = self.text[:start] + text + self.text[end:]
        self.selection = Selection.cursor(start + len(text))

    def paste(self, text: str) -> None:
        """As one line."""
        self.insert("".join(filter(str.isprintable, " ".join(text.split())[:LONGEST_PASTE])))

    def press(self, key: str) -> None:
        """`key` is a character, or the name of a key."""
        if len(key) == 1:
            self.insert(key)
        elif action := _actions().get(key):
            stock = Input(self.text)
            stock.selection = self.selection
            _, name, arguments = actions.parse(action)
            with suppress(actions.SkipAction):
                getattr(stock, f"action_{name}")(*arguments)
            self.text, self.selection = stock.value, stock.selection

    def line(self, width: int, ghost: str = "") -> Line:
        """With the cursor, any selection, and a greyed suggestion if nothing follows them."""
        cursor, (start, end) = self.selection.end, sorted(self.selection)
        first = max(0, cursor - width)
        while first < cursor and cell_len(self.text[first:cursor]) >= width:
            first += 1
        before = (self.text[first:start], "bold")
        if start < end:
            return before, (self.text[max(first, start) : end], "marked"), (self.text[end:], "bold")
        after = self.text[cursor:]
        rest = after or ghost or " "
        return before, (rest[0], "cursor"), (rest[1:], "bold" if after else "dim")


@cache
def _actions() -> dict[str, str]:
    """What each editing key does. Enter belongs to whoever owns the line."""
    bindings = Binding.make_bindings(Input.BINDINGS)
    return {each.key: each.action for each in bindings if each.key != "enter"}
