"""Undoes markup, tables and line wrapping, leaving plain lines such as "hp: 13"."""

import html
import re
import unicodedata
from collections.abc import Iterator, Sequence

from ztracker.core.model.errors import Refusal
from ztracker.rulesets.d20.statblocks.labels import LABEL, SECTION_TITLE, is_label, key_of
from ztracker.rulesets.d20.statblocks.line_wrapping import FOOTNOTE, Line, unwrapped
from ztracker.rulesets.d20.statblocks.text import blank_brackets, starts_with_attack

_COLUMN_HEADS = {"stat", "stats", "statistic", "statistics", "value", "attribute", "field"}
_DECORATION = re.compile(r"```\w*\s*|[-=*_#~|:+\s]{2,}|[*#|]?")  # Fences, rules and empty rows.
# The last two are the dashes of Windows-1252, as they look when taken for Latin-1.
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u2043\u02d7\u2796\x96\x97"
_PLAIN = str.maketrans(
    dict.fromkeys(_DASHES, "-")
    | dict.fromkeys("‘’\N{PRIME}", "'")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys("×✕", "x")
    | {"\N{FRACTION SLASH}": "/"}
)


def plain_lines(text: str) -> list[str]:
    """One line for each paragraph, heading, table row or labelled line."""
    lines = unwrapped(_unmarked(_plain_characters(text)))
    return [line for line in lines if not SECTION_TITLE.fullmatch(line)]


def _plain_characters(text: str) -> str:
    text = re.sub(r"\x1b\[[\d;]*m", "", text)
    text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
    text = re.sub(r"[⁰¹²³⁴-⁹]", "", text)  # Footnote marks, which would otherwise become digits.
    text = re.sub(r"\xad(?=\d)", "-", text)  # A soft hyphen, doing duty for a minus sign.
    text = re.sub(r"(?<=\d)(?=[¼½¾])", " ", text)
    text = unicodedata.normalize("NFKC", "\n".join(text.splitlines())).translate(_PLAIN)
    return "".join(letter for letter in text if letter.isprintable() or letter in "\n\t")


def _unmarked(text: str) -> Iterator[Line]:
    """Each line without its markup. A table row becomes "Label: value"."""
    text = re.sub(r"</?[a-zA-Z][^<>\n]{0,200}>", " ", text)
    text = re.sub(r"\[([^\[\]]{1,100})\]\([^()\s]{0,200}[/#.][^()\s]{0,200}\)", r"\1", text)
    text = re.sub(r"(?<![\\\w*])(\*{1,3})(\w[^*\n]{0,150}(?:\n[^*\n]{1,150})?)\1", r"\2", text)
    heads: list[str] = []
    for raw in text.split("\n"):
        line = re.sub(r"^[>\s]+", "", raw)
        if _DECORATION.fullmatch(line):
            yield Line("")
            continue
        cells = [cell for cell in map(_tidy, re.split(r"[|\t]", line)) if cell]
        if heads and len(cells) == len(heads):
            yield from (Line(_row(pair), wraps=False) for pair in zip(heads, cells, strict=True))
            heads = []
        elif len(cells) > 2 and all(map(is_label, cells)):
            heads = cells  # "Str | Dex | Con", with the scores in the next row.
        elif "|" in line or len(cells) > 1:
            yield from (Line(row, wraps=False) for row in _rows(cells))
        elif line.startswith(("#", "==")):
            yield Line(_tidy(line.strip("#= ")), wraps=False)
        elif re.match(r"(?:\\?[*†‡])+\w|(?:\\\*|[†‡])+ ", line):
            yield Line(_tidy(line) if _is_statistic(_tidy(line)) else FOOTNOTE + _tidy(line))
        elif bullet := re.match(r"[-*•] +(?=[A-Za-z])", line):
            yield Line("")
            yield Line(_tidy(line[bullet.end() :]))
        else:
            yield Line(_tidy(line))


def _is_statistic(line: str) -> bool:
    """Tell "*Str 15, Dex 12" from a footnote such as "*Will +2 against fear"."""
    label = LABEL.match(line)
    if label and label["figure"]:
        return not re.search(r" [a-z]{3}", blank_brackets(line))
    if label and key_of(label) in {"dr", "melee", "ranged"}:
        return True
    return starts_with_attack(line)


def _tidy(text: str) -> str:
    return " ".join(re.sub(r"[*_\\†‡`]|'{2,}", "", text).split())


def _row(cells: Sequence[str]) -> str:
    return f"{cells[0].rstrip(':')}: {' '.join(cells[1:])}"


def _rows(cells: list[str]) -> list[str]:
    if "value" in map(str.lower, cells[1:2]):
        return []
    cells = [cell for cell in cells if cell.lower() not in _COLUMN_HEADS]
    if len(cells) > 2 and len(cells) % 2 == 0 and all(map(is_label, cells[::2])):
        return [_row(cells[at : at + 2]) for at in range(0, len(cells), 2)]
    if len(cells) > 1 and is_label(cells[0]):
        # Tabs keep any further columns apart, for `refuse_columns`.
        return ["\t".join([_row(cells[:2]), *cells[2:]])]
    if len(cells) == 2 and (cells[0].endswith(":") or re.match(r"[-+\d]", cells[1])):
        return [_row(cells)]
    return ["; ".join(cells)]


def refuse_columns(lines: list[str]) -> None:
    """Refuse a table that has a column of hit points for each of several creatures."""
    for line in lines:
        label = LABEL.match(line)
        if label and key_of(label) in {"hp", "hd"} and re.search(r"\t\d", line):
            count = line.count("\t") + 1
            heads = (re.split(r"; |\t", head.removeprefix("Name: ")) for head in lines)
            names = next((head for head in heads if len(head) in {count, count + 1}), [])
            raise several_creatures(
                [name for name in names[-count:] if not LABEL.match(name)], count
            )


def several_creatures(names: list[str], count: int) -> Refusal:
    listed = "; ".join(name[:80] or "one with no name" for name in names[:8])
    more = "; and more" if len(names) > 8 else ""
    which = f" ({listed}{more})" if any(names) else ""
    return Refusal(f"This text holds {count} creatures{which}. Give one stat block at a time.")
