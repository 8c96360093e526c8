"""One titled part of the column beside the turn order."""

from attrs import frozen

from ztracker.ui.text import Line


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
