"""What the GM's `share` page shows, as plain data."""

from collections.abc import Mapping, Sequence, Set
from functools import lru_cache
from typing import NamedTuple

import segno
from attrs import frozen

from ztracker.commands.words import quote
from ztracker.core.model.combatant import Combatant
from ztracker.web import addresses
from ztracker.web.access import SeatHolder
from ztracker.web.addresses import Address

QUIET_ZONE = 4  # modules of margin, which scanners need
BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}
WARNING = "Others on the same network can read plain http."


class AddressChoice(NamedTuple):
    text: str
    line: str  # the command that shares there
    in_use: bool


class SeatLine(NamedTuple):
    name: str
    state: str  # free, connected, away or left
    line: str  # the command that frees it; empty if it is free


@frozen
class SharePage:
    link: str  # whole, to be shown on one line; empty while nothing is shared
    qr: tuple[str, ...]  # to be drawn black on white, whatever the theme
    addresses: tuple[AddressChoice, ...]
    seats: tuple[SeatLine, ...]
    watching: int  # browsers with no seat
    warning: str


def page(
    link: str,
    address: Address | None,
    party: Sequence[Combatant],
    holders: Mapping[str, SeatHolder],
    connected: Set[str],
) -> SharePage:
    """`connected` is the browsers that have the page open."""
    port = address.port if address else addresses.USUAL_PORT
    here = address.listens_on if address else None
    held = filter(None, (holders.get(who.serial) for who in party))
    return SharePage(
        link=link,
        qr=qr_lines(link) if link else (),
        addresses=tuple(
            AddressChoice(f"{host} ({name})", f"share {host}:{port}", host == here)
            for host, name in addresses.interfaces()
        ),
        seats=tuple(_seat_line(who, holders.get(who.serial), connected) for who in party),
        watching=len(connected - {each.browser for each in held if not each.has_left}),
        warning=WARNING if link.startswith("http:") else "",
    )


def _seat_line(who: Combatant, holder: SeatHolder | None, connected: Set[str]) -> SeatLine:
    if not holder:
        return SeatLine(who.name, "free", "")
    state = "connected" if holder.browser in connected else "away"
    return SeatLine(who.name, "left" if holder.has_left else state, f"share free {quote(who.name)}")


@lru_cache(maxsize=1)  # the page is drawn again at each key
def qr_lines(link: str) -> tuple[str, ...]:
    """Two rows of the code to a line. Any link without a tunnel takes at most 37 by 19 cells."""
    rows = list(segno.make_qr(link, error="L").matrix_iter(border=QUIET_ZONE))
    rows.append(rows[-1])  # there is an odd number of them, and the last is margin
    return tuple(
        "".join(BLOCKS[pair] for pair in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    )
