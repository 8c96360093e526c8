"""Small tools for text in which brackets shield their contents."""

import re

SIGNED = r"[+-] ?\d{1,4}(?!\d)"


def masked(text: str) -> str:
    """The text with the inside of each closed bracket blanked, so positions still agree."""
    opened: list[int] = []
    outermost: list[tuple[int, int]] = []
    for bracket in re.finditer(r"[()\[\]]", text):
        if bracket[0] in "([":
            opened.append(bracket.end())
        elif opened:
            start = opened.pop()
            while outermost and outermost[-1][0] > start:
                outermost.pop()
            outermost.append((start, bracket.start()))
    letters = list(text)
    for start, end in outermost:
        letters[start:end] = "_" * (end - start)
    return "".join(letters)


def split(text: str, separator: str) -> list[str]:
    """The pieces between matches of a pattern, ignoring matches inside brackets."""
    cuts = [edge for cut in re.finditer(separator, masked(text), re.I) for edge in cut.span()]
    edges = [0, *cuts, len(text)]
    pieces = (trimmed(text[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [piece for piece in pieces if piece]


def unbracket(text: str) -> tuple[str, list[str]]:
    """The text outside brackets, and what each bracket holds."""
    inside = [text[a.start() + 1 : a.end() - 1] for a in re.finditer(r"[(\[]_+[)\]]", masked(text))]
    return " ".join(split(text, r"[(\[]_*[)\]]")), inside


def trimmed(text: str) -> str:
    """The text without the punctuation that joined it to its neighbours."""
    return text.lstrip(" ,;:").rstrip(" ,;:.")


def number(text: str) -> int:
    return int(text.replace(" ", "").replace(",", ""))


def is_nothing(text: str) -> bool:
    return trimmed(text).lower() in {"", "-", "--", "---", "none", "n/a", "na", "nil", "ø"}


def quoted(text: str) -> str:
    """The text in quotation marks, short enough for a one-line message."""
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'
