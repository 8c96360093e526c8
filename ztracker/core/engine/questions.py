"""What the table asks when it cannot go on by itself, and the answers that it has been given."""

from collections.abc import Iterable

from attrs import frozen

from ztracker.core.engine.rolls import Roll
from ztracker.core.model.combatant import Combatant
from ztracker.core.model.command import Answer, QuestionId
from ztracker.core.model.dice import D20, Dice, signed


@frozen
class Question:
    id: QuestionId
    title: str  # in a few words: Ana, attack
    text: str  # for the GM, since it may name the number to beat
    hint: str
    owner: str | None = None  # the serial of the PC whose player answers; None if the GM does
    player_text: str = ""  # for that player, and empty if the very asking is a secret
    dice: Dice | None = None

    def answer(self, text: str | None) -> Answer:
        return Answer(self.id, text, self.title, is_roll=self.dice is not None)


class Unanswered(Exception):
    """Stops the step in hand. With no question, the GM pressed Esc here."""

    def __init__(self, question: Question | None) -> None:
        self.question = question


class Questions:
    """Hands each question its answer, or stops the step until someone gives one."""

    def __init__(self, answers: Iterable[Answer], *, asks: bool, stops_for_answer: bool) -> None:
        self.unused = list(answers)
        self.used: list[Answer] = []
        self.asks = asks  # if not, every question gets what Enter would give
        self._stops_for_answer = stops_for_answer  # if not, so does each that has no answer yet
        self.during = ""  # the serial of the zombie whose turn the tracker is playing

    def id_for(self, topic: str, who: Combatant | None) -> QuestionId:
        return QuestionId(topic, who.serial if who else "", self.during)

    def answer_given(self, id: QuestionId) -> str | None:
        """Use up the first answer to this question, if there is one."""
        for index, answer in enumerate(self.unused):
            if answer.question == id:
                self.used.append(self.unused.pop(index))
                if answer.text is None:
                    raise Unanswered(None)
                return answer.text
        return None

    def ask(self, question: Question) -> str:
        """The answer as typed, which is empty for Enter."""
        if (text := self.answer_given(question.id)) is not None:
            return text
        if self.asks:
            if self._stops_for_answer:
                raise Unanswered(question)
            self.used.append(question.answer(""))
        return ""


def about_roll(
    id: QuestionId,
    who: Combatant | None,
    roll: Roll,
    dice: Dice,
    bonus: int | None,
    against: int | None,
    enter: str,
) -> Question:
    """`bonus` is None while the figure behind it has never been entered."""
    title = f"{who.name}, {roll.name}" if who else roll.name.capitalize()
    if roll.roll_under:
        text, hint = f"{title}: {against} or less?", f"low is good: the face of the d{dice.sides}"
        player_text = f"{title} ({dice})?"
    elif roll.face_only:
        text = player_text = f"{title} ({dice})?"
        hint = "what the dice show"
    else:
        formula = f"{title} ({_formula(dice, bonus)})"
        player_text = f"{formula}?"
        text = player_text if against is None else f"{formula} against {against}?"
        hint = f"a total, or n{_fair_throw(dice)} for what the dice show"
    if not (who and who.is_pc and roll.player_rolls):
        return Question(id, title, text, f"{hint}; {enter}", dice=dice)
    if roll.secret:
        player_text = ""
    return Question(id, title, text, f"{hint}; {enter}", who.serial, player_text, dice)


def _fair_throw(dice: Dice) -> int:
    """An example for the hint: seven tenths of the way up each die."""
    return dice.sum_faces(lambda sides: max(1, sides * 7 // 10))


def _formula(dice: Dice, bonus: int | None) -> str:
    """A d20 goes without saying."""
    d20 = dice.faces_text == D20.faces_text
    if bonus is None:
        return "bonus not known yet" if d20 else f"{dice}, bonus not known yet"
    plus = dice.plus + bonus
    return f"{plus:+}" if d20 else dice.faces_text + signed(plus)
