"""The table at which rules are played: a working copy of the campaign that rolls or asks."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from heapq import heapify
from typing import TYPE_CHECKING

from attrs import evolve

from ztracker.core.campaign import Answer, Campaign
from ztracker.core.combatant import Combatant
from ztracker.core.dice import Dice, Rolled, throw
from ztracker.core.errors import Refusal
from ztracker.core.events import Event, Name
from ztracker.core.questions import Asked, Question, Roll, about_roll, read_roll
from ztracker.core.scene import C, Scene

if TYPE_CHECKING:
    from ztracker.core.ruleset import RuleSet


class Table(Scene[C]):
    """A roll comes from the numbers typed ahead, else an answer, else the campaign's dice."""

    def __init__(
        self,
        campaign: Campaign,
        rules: RuleSet[C],
        answers: Sequence[Answer] = (),
        *,
        asking: bool = False,
    ) -> None:
        copies = tuple([who.copy() for who in campaign.combatants])
        fight = campaign.fight and evolve(campaign.fight)
        super().__init__(evolve(campaign, combatants=copies, fight=fight, pending=None), rules)
        self.before = campaign
        self.events: list[Event] = []
        self.answers = deque(answers)
        self.asking = asking and campaign.settings["dice"] != "auto"
        self.typed: deque[str] = deque()
        self.typists: Sequence[C | None] | None = None  # whose rolls those are; else the players'
        self.missed = False  # the last attack did, so its typed damage may go unused
        self.forced = False
        self.alarm = False  # something has happened that a skip of time should stop for

        # Indexes, kept by the modules that use them, so that no step looks at everyone.
        self.waiting: list[C] | None = None
        self.prey: list[tuple[bool, int, int]] | None = None
        self.hunters: dict[int | None, int] = {}
        self.agenda: list[tuple[int, int, str]] = []
        self.anchored: dict[int, set[int]] = {}
        for who in self.everyone.values():
            for name, due in who.timers.items():
                self.agenda.append((due, who.id, name))
            if who.conditions:
                for ending in filter(None, who.conditions.values()):
                    self.anchored.setdefault(ending.anchor, set()).add(who.id)
        heapify(self.agenda)

    def close(self) -> Campaign:
        """The campaign as it now stands. Whoever is unchanged is the very object it was."""
        before = {who.id: who for who in self.before.combatants}
        kept = [old if (old := before.get(id)) == who else who for id, who in self.everyone.items()]
        return evolve(self.campaign, combatants=tuple(filter(None, kept)))

    def reorder(self) -> None:
        self._order = self.waiting = None

    def protest(self, reason: str) -> None:
        """Refuse, unless the GM has overruled the rules."""
        if not self.forced:
            raise Refusal(f"{reason} Put 'force' first to overrule.")

    # Telling

    def tell(self, words: str, *facts: object) -> None:
        """Record something that everyone sees. See `Event` for the words."""
        self.events.append(Event(self.time, words, _fixed(facts), secret=False))

    def whisper(self, words: str, *facts: object) -> None:
        """Record something for the GM alone."""
        self.events.append(Event(self.time, words, _fixed(facts), secret=True))

    # Rolling

    def roll(
        self,
        who: C | None,
        roll: Roll,
        dice: Dice,
        bonus: int = 0,
        against: int | None = None,
        stat: str = "",
    ) -> Rolled:
        """`stat` is the figure behind the bonus, to be learnt if it turns out to matter."""
        text = self._given(who, roll, dice, bonus, against, stat, "Enter rolls")
        return self._settle(text, who, roll, dice, bonus, stat)

    def offer(
        self, who: C, roll: Roll, dice: Dice, bonus: int, against: int, stat: str, *, eager: bool
    ) -> Rolled | None:
        """A roll that may be passed up. Left to the tracker, it is made only if `eager`."""
        enter = "Enter rolls, - passes" if eager else "Enter passes"
        text = self._given(who, roll, dice, bonus, against, stat, enter)
        if text == "-" or not (text or eager):
            return None
        return self._settle(text, who, roll, dice, bonus, stat)

    def _given(
        self,
        who: C | None,
        roll: Roll,
        dice: Dice,
        bonus: int,
        against: int | None,
        stat: str,
        enter: str,
    ) -> str:
        players = roll.own and who is not None and who.side == "party"
        theirs = players
        if self.typists is not None:
            theirs = roll.own and any(who is typist for typist in self.typists)
        if self.typed and theirs:
            return self.typed.popleft()
        if self.asking and dice.count and (players or self.campaign.settings["dice"] == "manual"):
            known = None if who and stat and _unknown(who, stat) else bonus
            return self.ask(about_roll(who.name if who else "", roll, dice, known, against, enter))
        return ""

    def _settle(
        self, text: str, who: C | None, roll: Roll, dice: Dice, bonus: int, stat: str
    ) -> Rolled:
        if text and not (total := read_roll(text, roll, dice, bonus)).face:
            return total
        if who and stat:
            bonus += self.learn(who, stat)
        if text:
            return read_roll(text, roll, dice, bonus)
        face = self._throw(who, roll, dice)
        return Rolled(dice, face, face + dice.plus + bonus)

    def _throw(self, who: C | None, roll: Roll, dice: Dice) -> int:
        # Secrets have streams of their own. Otherwise the open dice would shift with what
        # happened in secret, and an undo could reroll an infection.
        secret = roll.secret or (who is not None and who.hidden)
        owner = who if who and secret else self.campaign
        stream = roll.name if secret else "open"
        count = owner.draws.get(stream, 0)
        owner.draws = owner.draws | {stream: count + 1}
        return throw(
            dice, f"{self.campaign.seed}/{who.id if who and secret else 0}/{stream}/{count}"
        )

    # Asking

    def ask(self, question: Question) -> str:
        """The answer as typed. Enter gives an empty one, as does a table that may not ask."""
        if not self.asking:
            return ""
        if self.answers and self.answers[0].question == question.key:
            return self.answers.popleft().text
        raise Asked(question)

    def choose(self, key: str, text: str, choices: Sequence[str], hint: str) -> str:
        """One of the choices, by any start of it; empty for Enter."""
        answer = self.ask(Question(key, text, hint)).lower()
        if not answer:
            return ""
        for choice in choices:
            if choice.startswith(answer):
                return choice
        raise Refusal(f"'{answer}' is not an answer to this: {hint}.")

    def learn(self, who: C, name: str) -> int:
        """Ask for a PC's figure the first time that it matters. Returns how far it moved."""
        if not _unknown(who, name):
            return 0
        stat, creatures = self.rules.stats[name], self.rules.creatures
        ordinary = int(creatures.figure(self, who, name) or 0)
        hint = f"kept from now on; Enter assumes {ordinary}"
        text = self.ask(Question(f"{who.name}: {name}", f"{who.name}'s {stat.label}?", hint))
        if not text:
            who.assumed |= {name}
            self.whisper("{}'s {} is assumed to be {}", who, stat.label, ordinary)
            return 0
        value = int(stat.read(text))
        creatures.set_figure(self, who, name, value)
        return value - ordinary


def _unknown(who: Combatant, stat: str) -> bool:
    return who.side == "party" and stat not in who.assumed and who.lacks(stat)


def _fixed(facts: tuple[object, ...]) -> tuple[object, ...]:
    """Names as they are now: the combatants themselves go on changing."""
    groups = ([fact] if isinstance(fact, Combatant) else fact for fact in facts)
    return tuple(Name.of(fact) if isinstance(fact, list) else fact for fact in groups)
