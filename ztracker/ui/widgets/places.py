"""The Places panel: who is where, and what lies between."""

from functools import lru_cache
from itertools import zip_longest

from rich.cells import cell_len

from ztracker.core.engine.scene import Scene
from ztracker.core.model.combatant import PARTY
from ztracker.ui import factions
from ztracker.ui.text import Line, Span, pad, plain, wrap
from ztracker.ui.widgets.section import Section
from ztracker.views.places import LinkLine, PlaceLine, outline

STROKES = {"open": "│", "climb": "╎", "sight": "┊", "shut": "┃", "broken": "╏"}
LEAST_LINES = 7


@lru_cache(maxsize=1)  # it is worked out once an action, and not at each key
def places(scene: Scene, width: int, height: int) -> Section | None:
    """Its brief form has only the shut barriers, and the places that have anyone in them."""
    if not scene.campaign.places:
        return None
    listed = outline(scene)
    shut = [
        place._replace(links=[link for link in place.links if link.look == "shut"])
        for place in listed
    ]
    notable = [place for place in shut if place.crowds or place.links]
    # No more places than lines can be in sight.
    lines, brief = (_lines(scene, some[:height], width) for some in (listed, notable))
    title = plain("Places", "title")
    if not all(place.in_sight for place in listed):
        title += ((": ", "dim"), ("(…) unseen", "secret"))
    return Section(title, lines, min(LEAST_LINES, len(lines)), brief, more=":show")


def _lines(scene: Scene, listed: list[PlaceLine], width: int) -> list[Line]:
    name_width = min(width // 3, max((cell_len(_name(place)) for place in listed), default=0))
    lines: list[Line] = []
    for place, following in zip_longest(listed, [each.name for each in listed[1:]]):
        lines += wrap(_place(scene, place, name_width), width, 3)
        # The link to the next place comes last, so that it lies between the two.
        for link in sorted(place.links, key=lambda link: link.to == following):
            lines += _link(link, width, named=link.to != following)
    return lines


def _name(place: PlaceLine) -> str:
    return place.name if place.in_sight else f"({place.name})"


def _place(scene: Scene, place: PlaceLine, name_width: int) -> Line:
    name = pad(_name(place), max(name_width, cell_len(_name(place))))
    spans: list[Span] = [(f"{name} ", "bold" if place.in_sight else "secret")]
    for index, (faction, text) in enumerate(place.crowds):
        if index:
            spans.append((", ", "dim"))
        if faction != PARTY:  # so that a line never breaks inside "5 zombies"
            text = text.replace(" ", "\N{NO-BREAK SPACE}")
        spans.append((factions.mark(scene, faction) + text, factions.ink(scene, faction)))
    return tuple(spans)


def _link(link: LinkLine, width: int, *, named: bool) -> tuple[Line, ...]:
    text = ": ".join(filter(None, [f"to {link.to}" if named else "", link.text]))
    ink = "bad" if link.pressed else "warn" if link.look in ("shut", "broken") else "dim"
    return wrap(plain(f" {STROKES[link.look]} {text}", ink), width, 3)
