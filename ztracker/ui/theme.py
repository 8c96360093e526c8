"""The colours. Each theme paints its own background, so the terminal's does not matter."""

from contextlib import suppress
from functools import cache

from rich.style import Style

from ztracker.storage import files

THEMES = {
    "night": {
        "paper": "#14171a",
        "bar": "#23282d",
        "chosen": "#313a42",
        "text": "#dcd8cc",
        "dim": "#8f979c",
        "frame": "#4f585f",
        "title": "#e3b45e",
        "party": "#7fbbe8",
        "zombie": "#a6c46c",
        "other": "#d3b89c",
        "other-2": "#b4b8d0",
        "other-3": "#e6dc8c",
        "hostile": "#f58a4b",
        "hostile-2": "#f27fae",
        "hostile-3": "#ff9d94",
        "friend": "#4fd1c0",
        "friend-2": "#9be8f0",
        "friend-3": "#7fe0a8",
        "good": "#6fae76",
        "warn": "#e3b45e",
        "bad": "#ee6f63",
        "secret": "#c79be0",
    },
    "day": {
        "paper": "#f8f5ec",
        "bar": "#e7e2d3",
        "chosen": "#dbd6c2",
        "text": "#24282b",
        "dim": "#5d6468",
        "frame": "#a5a294",
        "title": "#85560a",
        "party": "#145a96",
        "zombie": "#476611",
        "other": "#74502c",
        "other-2": "#55587a",
        "other-3": "#6b6400",
        "hostile": "#b04300",
        "hostile-2": "#ad1f66",
        "hostile-3": "#8a1f2a",
        "friend": "#006f66",
        "friend-2": "#00677f",
        "friend-3": "#0a7045",
        "good": "#2f7a3b",
        "warn": "#9a6200",
        "bad": "#b42a1e",
        "secret": "#77389e",
    },
}
BACKGROUNDS = ("bar", "chosen")
EFFECTS = {"bold": Style(bold=True), "reverse": Style(reverse=True), "italic": Style(italic=True)}
BLENDS = {"title": "title bold", "key": "title bold", "alarm": "bad reverse bold"}


@cache
def style(theme: str, inks: str) -> Style:
    colours = THEMES[theme]
    result = Style(color=colours["text"], bgcolor=colours["paper"])
    for ink in (part for name in inks.split() for part in BLENDS.get(name, name).split()):
        if ink in BACKGROUNDS:
            result += Style(bgcolor=colours[ink])
        else:
            result += EFFECTS.get(ink) or Style(color=colours[ink])
    return result


def chosen() -> str:
    return "day" if (files.home() / "day-theme").exists() else "night"


def switch(theme: str) -> str:
    with suppress(OSError):  # then it lasts only until the tracker is closed
        marker = files.home() / "day-theme"
        marker.parent.mkdir(parents=True, exist_ok=True)
        marker.touch() if theme == "night" else marker.unlink(missing_ok=True)
    return "day" if theme == "night" else "night"
