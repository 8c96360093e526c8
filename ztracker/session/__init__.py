"""An open campaign: commands go in, and what they change is saved."""

from ztracker.session import errands, lookups
from ztracker.session.session import Request, Session

__all__ = ["Request", "Session", "errands", "lookups"]
