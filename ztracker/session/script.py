"""Commands from a file, and the demos, which are such files."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ztracker.commands.words import Words
from ztracker.core.errors import Refusal
from ztracker.session.mishaps import guarded
from ztracker.session.session import Request, Session
from ztracker.storage import campaigns
from ztracker.storage.library import DATA
from ztracker.views.listing import Listing, matching


class Demo(NamedTuple):
    title: str
    rules: str
    about: str
    seed: int = 1


DEMOS = {
    "mall": Demo("Mall escape", "d20", "d20: zombies are piled on a PC. Press z", seed=8),
    "road": Demo("On the road", "d20", "d20: one of the party is bitten, and the clock is running"),
    "boss": Demo("The Bone Monster", "d20", "d20: a boss fight"),
    "island": Demo(
        "Ferry terminal", "island", "Vancouver Island: grapples by weight, and super-rabies"
    ),
}


def run(session: Session, lines: Iterable[str]) -> Iterator[str]:
    """Yields what there is to print. A refusal names its line."""
    for number, line in enumerate(lines, start=1):
        try:
            with guarded():
                if Words(line).left:
                    yield from _run_line(session, line)
        except Refusal as refusal:
            raise Refusal(f"line {number}: {refusal}") from None


def _run_line(session: Session, line: str) -> Iterator[str]:
    session.told.clear()
    reply = session.run(line)
    yield from (entry.marked for entry in session.told)
    if isinstance(reply, Request):
        raise Refusal(f"'{reply.what}' works only on the screen.")
    if isinstance(reply, Listing):
        yield from map(str, matching(reply.rows, reply.search))
    elif reply:
        yield reply


def demo(name: str, path: Path | None = None) -> Session:
    """A fresh copy of an example, saved like any other campaign."""
    title, rules, _, seed = DEMOS[name]
    session = Session.create(
        path or campaigns.new_path(f"demo {name}"), title, rules, seed, live=False
    )
    list(run(session, (DATA / "demos" / f"{name}.txt").read_text(encoding="utf-8").splitlines()))
    session.told.clear()
    session.live = True
    session.write()
    return session
