"""The summary of the turns that the tracker has just played, as lines for the log's panel."""

from functools import lru_cache

from ztracker.core.engine.scene import Scene
from ztracker.core.model.log import LogEntry
from ztracker.core.model.wording import roll_call
from ztracker.session import Session
from ztracker.ui import factions
from ztracker.ui.game_controller import GameController
from ztracker.ui.text import Line, Span, wrap
from ztracker.views.summary import Passage, by_victim

SUMMED_UP = ("go", "horde")  # the verbs
INKS = {"news": "", "failure": "dim", "secret": "secret"}


def summary(game: GameController, width: int, room: int) -> list[Line]:
    """A line to each victim if there is room, and else run together. Empty after other verbs."""
    apart, together = _forms(game.session, game.scene, width)
    return apart if len(apart) <= room else together


@lru_cache(maxsize=1)  # it is worked out once an action, and not at each key
def _forms(session: Session, scene: Scene, width: int) -> tuple[list[Line], list[Line]]:
    passages = by_victim(scene, _played(session))
    if not passages:
        return [], []
    inks = {who.name: factions.ink(scene, who.faction) for who in scene.everyone.values()}
    lines = [_line(passage, inks) for passage in passages]
    apart = [row for line in lines for row in wrap(line, width - 1, 3)]
    return apart, list(wrap(tuple(span for line in lines for span in line), width - 1, 1))


def _played(session: Session) -> list[LogEntry]:
    """What the latest command has told so far, if it is one that is summed up."""
    campaign = (session.open_question or session).campaign
    if session.amendment or campaign.skip or not campaign.fight:  # `go` also resumes a skip
        return []
    entries = list(session.open_question.entries) if session.open_question else []
    for record in session.history.records():
        entries[:0] = record.log
        if not record.joins:
            return entries if record.command and record.command["verb"] in SUMMED_UP else []
    return []


def _line(passage: Passage, inks: dict[str, str]) -> Line:
    spans: list[Span] = []
    if passage.names:
        spans.append((f" {roll_call(passage.names)}:", f"{inks.get(passage.names[0], '')} bold"))
    for clause in passage.clauses:
        end = "." if clause is passage.clauses[-1] else ";"
        spans.append((f" {clause}{end}", INKS[clause.tone]))
    return tuple(spans)
