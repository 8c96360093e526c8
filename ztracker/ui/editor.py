"""A line being typed.

It is no widget and takes no focus: every key goes to one place, in order, so that keys which
arrive in a burst cannot be lost or misrouted.
"""

import re

from attrs import define
from rich.cells import cell_len

from ztracker.ui.text import Line

LONGEST_PASTE = 2000


@define
class Editor:
    before: str = ""  # the cursor
    after: str = ""

    @property
    def text(self) -> str:
        return self.before + self.after

    def set(self, text: str) -> None:
        self.before, self.after = text, ""

    def paste(self, text: str) -> None:
        """As one line."""
        self.before += "".join(filter(str.isprintable, " ".join(text.split())[:LONGEST_PASTE]))

    def press(self, key: str) -> None:
        """`key` is a character, or the name of a key."""
        before, after = self.before, self.after
        if len(key) == 1:
            self.before += key
        else:
            self.before, self.after = {
                "backspace": (before[:-1], after),
                "delete": (before, after[1:]),
                "left": (before[:-1], before[-1:] + after),
                "right": (before + after[:1], after[1:]),
                "home": ("", self.text),
                "ctrl+a": ("", self.text),
                "end": (self.text, ""),
                "ctrl+e": (self.text, ""),
                "ctrl+u": ("", after),
                "ctrl+k": (before, ""),
                "ctrl+w": (re.sub(r"\S*\s*$", "", before, count=1), after),
            }.get(key, (before, after))

    def line(self, width: int, ghost: str = "") -> Line:
        """With a cursor, and a greyed suggestion if nothing follows it."""
        before = self.before[-width:]
        while before and cell_len(before) >= width:
            before = before[1:]
        rest = self.after or ghost or " "
        return (before, "bold"), (rest[0], "reverse"), (rest[1:], "bold" if self.after else "dim")
