"""Whom a GM means."""

import re
from collections.abc import Container
from functools import cached_property

from ztracker.commands.words import LONGEST_PHRASE, Words
from ztracker.core.combatant import Combatant
from ztracker.core.errors import Refusal, suggestion
from ztracker.core.events import roll_call
from ztracker.core.naming import GROUPS
from ztracker.core.roster import MOST_COMBATANTS
from ztracker.core.scene import Scene

RANGE = re.compile(r"(.*?[^0-9])([0-9]{1,9})[-–](?:\1)?([0-9]{1,9})")


class Names:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene

    @cached_property
    def exact(self) -> dict[str, Combatant]:
        return {who.name.casefold(): who for who in self.scene.everyone.values()}

    @cached_property
    def labels(self) -> set[str]:
        return {label for who in self.scene.everyone.values() for label in _labels(who)}

    def take(self, words: Words, index: int = 0) -> list[Combatant]:
        """Names, ranges and groups with commas between them, each person once."""
        found = self._take_one(words, index)
        while words.peek(index) == ",":
            words.take("", index)
            found += self._take_one(words, index)
        return list({who.id: who for who in found}.values())

    def whole_name_at(self, words: Words, index: int = 0) -> int:
        """How many words from here spell out someone's name; 0 if none do."""
        return _longest(words, index, self.exact)

    def _take_one(self, words: Words, index: int) -> list[Combatant]:
        if length := self.whole_name_at(words, index):
            who = self.exact[_spelt(words, index, length)]
            del words.left[index : index + length]
            return [who]
        length = _longest(words, index, self.labels) or 1
        said = " ".join([words.take("who", index) for _ in range(length)])
        word = said.casefold()
        if word in GROUPS:
            found = self._group(word)
        elif match := RANGE.fullmatch(word):
            found = self._range(match[1], int(match[2]), int(match[3]))
        else:
            found = self._partial(said)
        if not found:
            raise Refusal(f"There is nobody in '{said}'.")
        return found

    def _group(self, word: str) -> list[Combatant]:
        sides = {"party": ("party",), "zombies": ("zombie",)}.get(word)
        return [
            who
            for who in self.scene.order
            if who.state != "dead" and not who.benched and (not sides or who.side in sides)
        ]

    def _range(self, stem: str, first: int, last: int) -> list[Combatant]:
        """Gaps left by those who have gone are passed over, but a wrong end is a slip."""
        given = {name.casefold(): number for name, number in self.scene.campaign.numbers.items()}
        if last > given.get(stem, 0) and f"{stem}{last}" not in self.exact:
            raise Refusal(f"There is nobody called {stem}{last}.")
        if last - first > 10 * MOST_COMBATANTS:
            raise Refusal("That range is too long.")
        names = (f"{stem}{number}" for number in range(first, last + 1))
        return [self.exact[name] for name in names if name in self.exact]

    def _partial(self, said: str) -> list[Combatant]:
        word, everyone = said.casefold(), self.exact.values()
        found = [who for who in everyone if word and word in _labels(who)] or [
            who
            for name, who in self.exact.items()
            if word and name.startswith(word) and not name[len(word) - 1 : len(word) + 1].isdigit()
        ]
        if len(found) > 1:
            raise Refusal(f"'{said}' could be {roll_call([who.name for who in found])[:200]}.")
        if not found:
            hint = suggestion(said, (who.name for who in everyone))
            raise Refusal(f"There is nobody called '{said}'.{hint}")
        return found


def _labels(who: Combatant) -> tuple[str, str]:
    """What else they answer to: the GM's label, and what the players call them."""
    return who.label.casefold(), who.alias.casefold()


def _longest(words: Words, index: int, known: Container[str]) -> int:
    lengths = range(min(LONGEST_PHRASE, len(words.left) - index), 0, -1)
    return next((length for length in lengths if _spelt(words, index, length) in known), 0)


def _spelt(words: Words, index: int, length: int) -> str:
    return " ".join(word.text for word in words.left[index : index + length]).casefold()
