"""Any key that the screen names can be clicked, along with the words that follow it."""

import re
from collections.abc import Sequence

from rich.cells import cell_len

from ztracker.ui.text import Line

LABELS = {" ": "Space", "enter": "Enter", "escape": "Esc", "tab": "Tab"}
KEYS = {label: key for key, label in LABELS.items()}


def label_of(key: str) -> str:
    return LABELS.get(key, key)


def key_of(label: str) -> str:
    """Empty if it names no one key, as "↑↓" does not."""
    if label in KEYS:
        return KEYS[label]
    if len(label) == 1:
        return label
    return label.lower() if re.fullmatch(r"(?i)ctrl\+\w|f\d+", label) else ""


def label_at(line: Line, x: int) -> str:
    """The button in this column, if there is one."""
    previous = ""
    for text, inks in line:
        label = text.strip() if "key" in inks.split() else ""
        x -= cell_len(text)
        if x < 0:
            return label or (previous if text.strip() else "")
        previous = label
    return ""


def with_buttons(text: str, labels: Sequence[str]) -> Line:
    """A sentence in which these words are picked out, to be clicked."""
    parts = re.split(rf"\b({'|'.join(map(re.escape, labels))})\b", text)
    return tuple((part, "key" if index % 2 else "dim") for index, part in enumerate(parts))
