"""One titled part of the column beside the turn order."""

from collections.abc import Sequence

from attrs import frozen

from ztracker.ui.text import Line

FAIR_SHARES = (2, 5)  # lines


@frozen
class Section:
    """Shown in full if there is room; otherwise in its brief form if it has one, and cut short."""

    title: Line
    lines: list[Line]
    least: int = 1
    brief: list[Line] | None = None
    more: str = ""  # where to find what had to be left out

    def within(self, height: int) -> list[Line]:
        return self.lines if len(self.lines) <= height else (self.brief or self.lines)[:height]


def shares(sections: Sequence[Section], height: int) -> list[int]:
    """How many lines each gets below its title. All get a few, and then the first get the rest."""
    given = [section.least for section in sections]
    room = height - len(sections) - sum(given)
    for most in (*FAIR_SHARES, height):
        for index, section in enumerate(sections):
            wanted = len(section.within(min(most, given[index] + max(0, room))))
            if wanted > given[index]:
                room -= wanted - given[index]
                given[index] = wanted
    return given
