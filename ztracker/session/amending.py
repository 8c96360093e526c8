"""Correcting the past: go back to before an action, change it, and play the rest again.

Each combatant has dice of their own, and each answer names its question. So whatever the
correction does not touch comes out as it did.
"""

from collections import deque
from collections.abc import Sequence
from itertools import islice

from attrs import evolve

from ztracker.commands import interpreter
from ztracker.commands.parser import Sources
from ztracker.core.engine.play import OpenQuestion, Outcome
from ztracker.core.model.campaign import Campaign
from ztracker.core.model.command import Answer, Command
from ztracker.core.model.errors import Refusal
from ztracker.core.model.log import LogEntry
from ztracker.core.model.wording import counted
from ztracker.plugins import scene_of
from ztracker.storage.history import Action, History
from ztracker.views import comparison, players
from ztracker.views.listing import Line, Listing, Row, heading

MOST_BACK = 1000  # actions
CORRECTED = "Something earlier is corrected"


def latest_actions(history: History, count: int) -> list[Action]:
    """Newest first, so that the last is the one to amend."""
    if not 1 <= count <= MOST_BACK:
        raise Refusal(f"An action to amend is from 1 (the latest) to {MOST_BACK:,} back.")
    actions = list(islice(history.actions(), count))
    if len(actions) < count:
        raise Refusal(
            f"Only {counted(len(actions), 'action')} can be amended. That goes back to the "
            "beginning, the last 'restore', or the first made with this version of the tracker."
        )
    return actions


class Amendment:
    """One correction, worked out on the side. Nothing changes until it is recorded.

    It plays as far as it can when it is made, and again after each answer. Unless it is
    `waiting`, a roll that is newly needed is rolled, and not asked for.
    """

    def __init__(
        self,
        history: History,
        present: Campaign,
        actions: Sequence[Action],
        sources: Sources,
        *,
        waiting: bool,
    ) -> None:
        self._history, self._actions, self._sources = history, actions, sources
        self._waiting = waiting
        self.present = present
        self.start = self.campaign = history.before(actions, present)
        self.old = actions[-1].command()
        self.line = ""  # that says what the correction is
        self.open_question: OpenQuestion | None = None
        self.left_out: list[str] = []
        self._to_play: deque[Command] = deque()
        self._played: list[tuple[Command, Outcome]] = []

    def replace_with(self, new: Command | None, line: str) -> None:
        """With None, the action is left out."""
        self.line = line
        self._to_play += filter(None, [new])
        self._to_play += [action.command() for action in reversed(self._actions[:-1])]
        if new:
            self._play(new)  # if this is refused, so is the correction
        self._go_on()

    def answer(self, answer: Answer) -> None:
        """An answer that is refused leaves the question open."""
        command = self._to_play[0]
        self._play(evolve(command, answers=(*command.answers, answer)))
        self._go_on()

    def _go_on(self) -> None:
        while self._to_play and not self.open_question:
            command = self._to_play[0]
            try:
                self._play(command)
            except Refusal as refusal:
                self._to_play.popleft()
                why = str(refusal).removesuffix(" Put 'force' first to overrule.")
                self.left_out.append(f"'{command.line}' is left out. {why}")

    def _play(self, command: Command) -> None:
        """Play the next command: to its end, or to a question that it has no answer to."""
        outcome = interpreter.play(self.campaign, command, self._sources, waiting=self._waiting)
        if asked := outcome.open_question:
            self._to_play[0] = command
            text = f"Amending, in '{command.line}': {asked.question.text}"
            self.open_question = evolve(asked, question=evolve(asked.question, text=text))
            return
        self._to_play.popleft()
        self._played.append((evolve(command, answers=outcome.answers), outcome))
        self.campaign, self.open_question = outcome.campaign, None

    def _logs(self) -> tuple[list[LogEntry], list[LogEntry]]:
        """From the corrected action on: as it was, and as it would be."""
        old = [entry for action in reversed(self._actions) for entry in action.log]
        return old, [entry for _, outcome in self._played for entry in outcome.entries]

    def changes(self) -> list[str]:
        return comparison.of_scenes(scene_of(self.present), scene_of(self.campaign))

    def preview(self) -> Listing:
        later = counted(len(self._actions) - 1, "later action")
        rows = [
            Row("Apply it", f"and play {later} again; one undo takes it back", Line("amend apply"))
        ]
        if self.left_out:
            rows += [heading("Left out"), *(Row("", line) for line in self.left_out)]
        rows.append(heading("What would change"))
        rows += [
            Row("", line) for line in self.changes() or ["Nobody would stand any differently."]
        ]
        if differences := comparison.of_logs(*self._logs()):
            rows += [heading("In the log"), *(Row(*pair) for pair in differences)]
        return Listing(f"Amend: {self.line}", rows)

    def record(self) -> LogEntry:
        """Make it the history's past. Returns the line that says so in the log."""
        branch, before = self._history.branch(self._actions[-1].follows), self.start
        for command, outcome in self._played:
            branch.add(command.line, before, outcome.campaign, outcome.entries, played=command)
            before = outcome.campaign
        scene = scene_of(self.campaign)
        # If the players could tell no difference, saying so would tell them that there is a secret.
        old, new = ([entry.public for entry in log if entry.public] for log in self._logs())
        unnoticed = old == new and players.view(scene_of(self.present), []) == players.view(
            scene, []
        )
        entry = LogEntry(
            scene.time, CORRECTED, self.line, "" if unnoticed else CORRECTED, kind="corrected"
        )
        self._history.add_amendment(
            f"amend {self.line}", self.present, self.campaign, (entry,), branch
        )
        return entry
