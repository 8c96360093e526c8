"""An open campaign: commands go in, and what they change is saved.

Importing the package registers the verbs that take a session.
"""

from ztracker.session import (
    amend_verb,
    bestiary_verbs,
    campaign_verbs,
    page_verbs,
    phone_verbs,
    rules_page,
    story_verbs,
    supplies_pages,
)
from ztracker.session.replies import Reply, Request
from ztracker.session.session import Session

__all__ = [
    "Reply",
    "Request",
    "Session",
    "amend_verb",
    "bestiary_verbs",
    "campaign_verbs",
    "page_verbs",
    "phone_verbs",
    "rules_page",
    "story_verbs",
    "supplies_pages",
]
