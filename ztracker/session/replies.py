"""What a command can give back, besides changing the campaign."""

from typing import Literal, NamedTuple

from ztracker.views.listing import Listing


class Request(NamedTuple):
    """Something that only the screen can do."""

    what: Literal["campaigns", "fold", "forecast", "pc", "players", "quit", "share", "theme"]
    words: str = ""
    forced: bool = False


Reply = Listing | Request | str | None
