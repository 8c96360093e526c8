"""The story so far: the few lines of the log that a group would want to be reminded of."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from ztracker.core.model.durations import DAY
from ztracker.core.model.log import LogEntry, Topic
from ztracker.core.model.wording import counted

MOST_LISTED = 8  # of one topic, in the lines that greet the GM


class Evening(NamedTuple):
    """What was logged in one sitting, oldest first."""

    played_on: date | None  # unknown for what was played in format 1
    log: Sequence[LogEntry]

    @property
    def title(self) -> str:
        return f"Played on {self.played_on}" if self.played_on else "Earlier"


def by_day(log: Iterable[LogEntry], *, players: bool) -> list[tuple[str, list[str]]]:
    """Each day of the game that has anything to tell, with its lines."""
    days = groupby(log, lambda entry: entry.time // DAY)
    told = [(f"Day {day + 1}", lines(list(entries), players=players)) for day, entries in days]
    return [(day, some) for day, some in told if some]


def lines(log: Sequence[LogEntry], *, players: bool, most: int | None = None) -> list[str]:
    """The journal, and then a line for each topic. With `most`, only the latest few of each."""
    told: dict[Topic, list[str]] = {}
    for entry in log:
        if (part := entry.story) and (words := part.public if players else part.words):
            secret = "" if part.public else " (secret)"
            told.setdefault(part.topic, []).append(words + secret)

    def latest(topic: Topic, *, repeats: bool = False) -> list[str]:
        every = told.get(topic, [])
        if not repeats:  # the last of each is kept, since that is how things stand
            every = list(dict.fromkeys(reversed(every)))[::-1]
        return ["…", *every[-most:]] if most and len(every) > most else every

    found = latest("journal", repeats=True)
    if tally := _tally(len(told.get("fight", ())), len(told.get("kill", ()))):
        found.append(tally)
    if news := latest("news"):
        found.append(f"{'; '.join(news)}.")
    if met := latest("meeting"):
        found.append(f"Met: {', '.join(met)}.")
    if finds := latest("find", repeats=True):
        found.append(f"Found: {'; '.join(finds)}.")
    return found


def _tally(fights: int, kills: int) -> str:
    parts = [counted(fights, "fight")] if fights else []
    if kills:
        parts.append(f"{counted(kills, 'zombie')} destroyed")
    return f"{', '.join(parts)}." if parts else ""


def last_time(evening: Evening) -> list[str]:
    told = lines(evening.log, players=False, most=MOST_LISTED)
    return [f"Last time: {told[0]}", *told[1:]] if told else []
