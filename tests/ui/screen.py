"""The real app under Pilot, with keys sent in bursts and the screen read back as text."""

import asyncio
import re
from contextlib import asynccontextmanager
from pathlib import Path

from rich.cells import cell_len
from textual import events
from textual.geometry import Size

from tests.game import Game, Reads
from ztracker.ui.app import Tracker

PARTY = [
    "add pc Ana hp 38 def 14 str 12 init 17 with pistol",
    "add pc Ben hp 21 def 12 init 9",
    "add pc Cho hp 24 def 13 init 21",
    "add pc Dev hp 29 def 11 init 4",
]
# Cho is up, then Ana, Z1 to Z10, Ben and Dev.
FIGHT = [*PARTY, "add 10 init 12", "start"]
SAVE = Path("fight.json")
NAMED = {"⏎": "enter", "⎋": "escape", "⇥": "tab", "⌫": "backspace", "↑": "up", "↓": "down"}
PATIENCE = 60


def key_events(keys):
    """Each character is a key; others go by their sign, or by name as in <pageup>."""
    for name, character in re.findall(r"<([a-z+]+)>|(.)", keys):
        name = name or NAMED.get(character)
        yield events.Key(name, None) if name else events.Key(character, character)


def after_count(row):
    """A row of the initiative list, from the name on."""
    return row.lstrip("▶›0123456789.- !~+")


class Screen(Reads):
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def settle(self):
        """Wait for all that was sent to be handled, and laid out."""
        await self._handled()
        await self.until(lambda: not (isinstance(self.app, Tracker) and self.app.offering))
        await self._handled()
        for _ in range(2):  # a layout sends each widget its new size
            await self.pilot.pause(0)

    async def _handled(self):
        done = asyncio.Event()
        self.app.call_later(done.set)
        await asyncio.wait_for(done.wait(), PATIENCE)

    def send(self, keys):
        for event in key_events(keys):
            self.app.post_message(event)

    async def press(self, keys):
        """Returns the screen as it then stands."""
        self.send(keys)
        await self.settle()
        return self.text

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()
        return self.text

    def point(self, kind, x, y, button=1):
        self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False, x, y))

    async def click(self, text, button=1):
        """On the lowest place where the screen says this."""
        y, line = [(y, line) for y, line in enumerate(self.lines) if text in line][-1]
        self.point(events.MouseDown, cell_len(line[: line.index(text)]), y, button)
        await self.settle()
        return self.text

    async def mouse(self, kind, x, y):
        self.point(kind, x, y)
        await self.settle()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.until(lambda: self.app.screen.size == Size(width, height))
        await self.settle()

    async def until(self, happened):
        async with asyncio.timeout(PATIENCE):
            while not happened():
                await asyncio.sleep(0.005)

    async def expect(self, text):
        await self.until(lambda: text in self.text)

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def order(self):
        """The rows of the initiative list, inside its frame."""
        rows = (line.split("│")[1] for line in self.lines if line.startswith("│"))
        return [row for row in rows if row.strip()]

    def y_of(self, text):
        return next(y for y, line in enumerate(self.lines) if text in line)

    def row(self, name):
        return next(row for row in self.order if after_count(row).startswith(f"{name} "))

    @property
    def selected(self):
        return next(row.partition("›")[2].split()[0] for row in self.order if "›" in row)

    @property
    def aligned(self):
        """Whether every line fills the width, and every frame closes in the last column."""
        return all(
            cell_len(line) == self.app.size.width and (line[0] not in "╭│╰" or line[-1] in "╮│┤╯")
            for line in self.lines
        )

    @property
    def session(self):
        return self.app.controller.game.session


@asynccontextmanager
async def showing(app, size=(80, 24)):
    async with app.run_test(size=size) as pilot:
        screen = Screen(pilot)
        await screen.settle()
        yield screen


def playing(*lines, rules="d20", size=(80, 24)):
    """The screen of a saved campaign in which these commands have been run."""
    return showing(Tracker(Game(*lines, rules=rules, path=SAVE).session), size)
