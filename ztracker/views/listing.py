"""A page of rows: the screen makes a menu of it, and a script prints it."""

from collections.abc import Sequence

from attrs import frozen


@frozen
class Row:
    """Choosing it runs `command`, or opens the command line on it if it ends in a space."""

    name: str
    text: str = ""
    command: str = ""
    heading: bool = False

    def __str__(self) -> str:
        return f"{self.name}  {self.text}".strip()


@frozen
class Listing:
    title: str
    rows: Sequence[Row]
    search: str = ""
    stays: str = ""  # the command that lists it afresh, if it stays open after a row's command
    subject: int | None = None  # whom that command takes, whatever they are called by then
    from_end: bool = False
    attachment: str = ""


def heading(text: str) -> Row:
    return Row(text, heading=True)


def matching(rows: Sequence[Row], search: str) -> Sequence[Row]:
    """Rows with every word of the search; in a menu, those whose name starts with it first."""
    words = search.casefold().split()
    if not words:
        return rows
    found = [
        row for row in rows if not row.heading and all(w in str(row).casefold() for w in words)
    ]
    return sorted(
        found, key=lambda row: not (row.command and row.name.casefold().startswith(words[0]))
    )
