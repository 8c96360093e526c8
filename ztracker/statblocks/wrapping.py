"""Joins hard-wrapped lines, while keeping titles and one-label-a-line blocks apart."""

import re
from collections.abc import Iterable

from attrs import frozen

from ztracker.statblocks.labels import LABEL, is_label
from ztracker.statblocks.phrases import masked

FOOTNOTE = "Note: "
HEADED = re.compile(r"[A-Z][^:;,]{0,100}:(?: |$)")
_NARROWEST_COLUMN = 30
_LONGEST_TITLE = 60


@frozen
class Line:
    text: str
    wraps: bool = True  # Headings and table rows do not.


def unwrapped(lines: Iterable[Line]) -> list[str]:
    lines = list(lines)
    width = max([_NARROWEST_COLUMN, *(len(line.text) for line in lines)])
    paragraphs: list[list[str]] = []
    is_open = after_gap = False
    for line in lines:
        if not line.text:
            after_gap = True
            continue
        # Text copied from a PDF has blank lines in mid-sentence.
        if is_open and after_gap:
            is_open = _bridges_gap(paragraphs[-1], line.text)
        if is_open and line.wraps and _continues(paragraphs[-1], line.text, width):
            paragraphs[-1].append(line.text)
        else:
            paragraphs.append([line.text])
        is_open, after_gap = line.wraps, False
    return [re.sub(r"(?<=\w[-/])\n", "", "\n".join(each)).replace("\n", " ") for each in paragraphs]


def _bridges_gap(paragraph: list[str], line: str) -> bool:
    last = paragraph[-1]
    if _ends_sentence(last):
        return False
    is_run_in = any(";" in earlier for earlier in paragraph[-3:])
    # The rest of a list of skills or feats is capitalised, unlike a sentence.
    is_list = "," in last and line.endswith((",", ".")) and not re.search(" [a-z]", masked(line))
    return last.endswith(",") or is_run_in or is_list


def _ends_sentence(line: str) -> bool:
    return line.endswith(".") and not line.endswith(("ft.", " in."))


def _continues(paragraph: list[str], line: str, width: int) -> bool:
    """Whether a line is the wrapped remainder of the paragraph above it."""
    first, last = paragraph[0], paragraph[-1]
    label = LABEL.match(masked(line))
    if line.startswith(FOOTNOTE):
        return False
    if re.match(r"[^(]*\)", line) and _has_open_bracket(" ".join(paragraph[-4:])):
        return True
    if re.search(r"(?:\b(?:Full|Base|Special|Hit|flat)|[a-z]-)$", last[-10:], re.I):
        return True
    if is_label(last):
        return not label or line[0].islower()
    if last.endswith((",", ";")):
        return not HEADED.match(line)
    if label and (label["figure"] or ":" in label[0] or not line[0].islower()):
        return first.startswith(FOOTNOTE) and not last.endswith(".") and ":" not in label[0]
    if _ends_sentence(last) and line[0].isupper():
        return False
    is_labelled = len(paragraph) > 1 or ";" in first or HEADED.match(first) or LABEL.match(first)
    was_full = len(last) + 1 + len(line.split()[0]) > width
    if HEADED.match(line):
        return was_full and not is_labelled  # A long name, wrapped before its colon.
    return bool(is_labelled or was_full or len(first) > _LONGEST_TITLE)


def _has_open_bracket(text: str) -> bool:
    return "(" in masked(text).replace("(_", "")
