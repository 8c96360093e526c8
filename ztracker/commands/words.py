"""A command line, taken apart from left to right."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

from attrs import frozen

from ztracker.core.errors import Refusal, suggestion
from ztracker.core.stats import is_number

LONGEST_LINE = 2000
LONGEST_PHRASE = 16  # words
TOKEN = re.compile(
    r"""["“](?P<double>[^"”]*)["”]|'(?P<single>[^']*)'(?![^\s,])|(?P<comment>\#.*)|,|[^\s,]+"""
)


@frozen
class Word:
    text: str
    start: int
    quoted: bool

    @property
    def bare(self) -> str:
        """As a keyword, which a quoted word never is."""
        return "" if self.quoted else self.text.casefold()


class Words:
    """Each method takes what it understands out of `left`."""

    def __init__(self, line: str) -> None:
        if len(line) > LONGEST_LINE:
            raise Refusal(f"A command can be at most {LONGEST_LINE:,} characters long.")
        self.line = unicodedata.normalize("NFC", re.sub(r"\s", " ", line))
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in self.line):
            raise Refusal("A command cannot hold control characters.")
        self.left: list[Word] = []
        self.comment_at = len(self.line)
        for match in TOKEN.finditer(self.line):
            if match["comment"] is not None:
                self.comment_at = match.start()
                break
            quoted = match["double"] if match["double"] is not None else match["single"]
            if quoted is None and match[0][0] in '"“':
                raise Refusal("A quotation mark is never closed.")
            self.left.append(
                Word(match[0] if quoted is None else quoted, match.start(), quoted is not None)
            )

    def peek(self, index: int = 0) -> str:
        return self.left[index].bare if index < len(self.left) else ""

    def take(self, what: str, index: int = 0) -> str:
        if index >= len(self.left):
            raise Refusal(f"Say {what}.")
        return self.left.pop(index).text

    def find(self, keyword: str) -> int | None:
        """Take out a keyword, and say where what follows it now starts."""
        for index, word in enumerate(self.left):
            if word.bare == keyword:
                del self.left[index]
                return index
        return None

    def flag(self, keyword: str) -> bool:
        return self.find(keyword) is not None

    def number(self, index: int = 0) -> int | None:
        return int(self.take("", index)) if is_number(self.peek(index)) else None

    def number_after(self, keyword: str) -> int | None:
        index = self.find(keyword)
        if index is not None and not is_number(self.peek(index)):
            raise Refusal(f"A number must follow '{keyword}'.")
        return None if index is None else self.number(index)

    def duration(self, index: int = 0) -> str:
        """The words of a span of time: 1h 30m, or 2 days. A bare number after it is left."""
        taken = [self.take("how long", index)]
        while index < len(self.left) and (
            is_number(taken[-1])
            or re.fullmatch(r"(\d+[a-z]+)+", self.peek(index))
            or (is_number(self.peek(index)) and self.peek(index + 1).isalpha())
        ):
            taken.append(self.take("", index))
        return " ".join(taken)

    def phrase(self, known: Iterable[str], index: int = 0) -> str | None:
        """The longest known phrase that starts here, whatever its case, hyphens or plural."""
        spellings = {plain(name): name for name in known}
        for end in range(min(len(self.left), index + LONGEST_PHRASE), index, -1):
            said = plain(" ".join(word.text for word in self.left[index:end]))
            for form in (said, *singulars(said)):
                if form in spellings:
                    del self.left[index:end]
                    return spellings[form]
        return None

    def phrase_anywhere(self, known: Collection[str]) -> str | None:
        found = (self.phrase(known, index) for index in range(len(self.left)))
        return next(filter(None, found), None)

    def choice(self, known: Collection[str], what: str, index: int = 0) -> str:
        """A known phrase, or the only one with a word that starts this way."""
        if found := self.phrase(known, index):
            return found
        said = self.take(f"which {what}", index)
        fits = [name for name in known if f" {plain(said)}" in f" {plain(name)}"]
        if len(fits) == 1:
            return fits[0]
        if fits:
            raise Refusal(f"'{said}' could be {', '.join(fits[:8])}.")
        raise Refusal(f"There is no {what} called '{said}'.{suggestion(said, known)}")

    def text(self) -> str:
        """All that is left, as it was typed. Here a comment needs a space: 'room #4' is text."""
        left, self.left = self.left, []
        if len(left) == 1 and left[0].quoted:
            return left[0].text
        comment = re.compile(r"#(?!\S)|$").search(self.line, self.comment_at)
        start = left[0].start if left else self.comment_at
        return self.line[start : comment and comment.start()].strip()

    def joined(self) -> str:
        """All that is left, as words."""
        left, self.left = self.left, []
        return " ".join(word.text for word in left).replace(" ,", ",").strip()


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    return text.casefold().replace("-", " ")


def singulars(text: str) -> list[str]:
    endings = {"s": "", "es": "", "men": "man", "children": "child", "ves": "f"}
    return [text.removesuffix(end) + stem for end, stem in endings.items() if text.endswith(end)]


def quote(name: str) -> str:
    """A name as a command would have it."""
    return name if re.fullmatch(r"[^\s,#'][^\s,]*", name) else f'"{name}"'
