"""How the tracker says no."""

from collections.abc import Iterable
from difflib import get_close_matches


class Refusal(Exception):
    """Something cannot be done. The message names the cause, and nothing has changed."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence to put after a refusal, or nothing if no known word is close."""
    spellings = {name.casefold(): name for name in known}
    close = get_close_matches(word.casefold()[:60], spellings, n=1, cutoff=0.6)
    return f" Did you mean {spellings[close[0]]}?" if close else ""
