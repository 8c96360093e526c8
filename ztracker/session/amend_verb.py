"""The verb `amend`, and the pages that lead a GM through it."""

from collections.abc import Iterable
from itertools import islice
from typing import Annotated, NamedTuple

from attrs import evolve

from ztracker.commands import interpreter, registry
from ztracker.commands.arguments.basic import Forced
from ztracker.commands.parser import Argument, Parser, Sources
from ztracker.commands.registry import Section, verb
from ztracker.commands.words import PLAIN_MARKS
from ztracker.core.engine.scene import Scene
from ztracker.core.model.command import Answer, Command
from ztracker.core.model.errors import Refusal
from ztracker.core.model.wording import counted
from ztracker.plugins import scene_of
from ztracker.session.amending import Amendment, latest_actions
from ztracker.session.replies import Reply
from ztracker.session.session import Session
from ztracker.storage.history import Action
from ztracker.views.listing import Line, Listing, Row, heading

MOST_LISTED = 200


class Correction(NamedTuple):
    back: int | None = None  # which action, where 1 is the latest
    line: str = ""  # to put in its place
    answer: int | None = None  # which of its answers to change instead, from 1
    text: str = ""  # what that answer is to be
    nothing: bool = False  # it is to be left out
    apply: bool = False  # the correction that was previewed


class CorrectionArgument(Argument):
    usage = "[N [LINE | answer K ROLL | nothing]]"

    def choices(self, scene: Scene, sources: Sources) -> Iterable[str]:
        return "answer", "nothing"

    def read(self, parser: Parser) -> Correction:
        words = parser.words
        if not words.left:
            return Correction()
        if words.phrase(["apply"]):
            return Correction(apply=True)
        if (back := words.number()) is None:
            parser.refuse_missing("how many actions back it was, where 1 is the latest")
        if words.phrase(["nothing"]):
            return Correction(back, nothing=True)
        if not words.phrase(["answer"]):
            line, words.left = words.rest_as_typed(), []
            return Correction(back, line)
        if (which := words.number()) is None:
            raise Refusal(f"Say which answer and what it was, as in 'amend {back} answer 1 13'.")
        return Correction(back, answer=which, text=words.joined().translate(PLAIN_MARKS))


@verb(Section.CAMPAIGN, "amend 3 attack z1 13 7", key="A", on_session=True, instant=True, slow=True)
def amend(
    session: Session, correction: Annotated[Correction, CorrectionArgument()], forced: Forced
) -> Reply:
    """Correct an earlier action, where 1 is the latest, and play the later ones again. With no
    more words, choose it from a list. 'nothing' leaves it out.
    """
    if correction.apply:
        return "\n".join(["The correction is made.", *session.apply_amendment()])
    if correction.back is None:
        return _list_of_actions(session)
    actions = latest_actions(session.history, correction.back)
    if not (correction.line or correction.nothing or correction.answer is not None):
        return _ways_to_amend(actions[-1], correction.back)
    session.check_no_question()
    amendment = Amendment(
        session.history, session.campaign, actions, session.sources(), waiting=session.live
    )
    new, line = _corrected(session, amendment, correction)
    amendment.replace_with(evolve(new, forced=True) if new and forced else new, line)
    preview = session.propose(amendment)
    if session.live:
        return preview
    changes = amendment.changes()
    return "\n".join([*session.apply_amendment(), *changes])


def _corrected(
    session: Session, amendment: Amendment, correction: Correction
) -> tuple[Command | None, str]:
    """The command to play in the old one's place, and a few words on the change."""
    old = amendment.old
    if correction.nothing:
        return None, f"'{old.line}' is left out"
    if correction.answer is not None:
        return _with_answer(old, correction.answer, correction.text)
    scene = scene_of(amendment.start)
    selected = next((who for who in scene.order if who.serial == old.selected), None)
    new = interpreter.parse(
        correction.line,
        scene,
        session.sources(),
        selected=selected,
        attended=old.attended or session.live,
    )
    if registry.find(new.verb, session.rules).on_session:
        raise Refusal(f"'{new.verb}' is no action in the game, so it cannot take the place of one.")
    return evolve(new, answers=old.answers), f"'{old.line}' becomes '{new.line}'"


def _given(command: Command) -> list[Answer]:
    """Its answers, without an Esc that cut it short."""
    return [answer for answer in command.answers if answer.text is not None]


def _with_answer(old: Command, number: int, text: str) -> tuple[Command, str]:
    given = _given(old)
    if not 1 <= number <= len(given):
        raise Refusal(f"'{old.line}' was given {counted(len(given), 'answer')}.")
    was = given[number - 1]
    answers = tuple(evolve(each, text=text) if each is was else each for each in old.answers)
    change = f"in '{old.line}', {was.title} is {text or 'rolled'}, not {was.text or 'rolled'}"
    return evolve(old, answers=answers), change


def _list_of_actions(session: Session) -> Listing:
    actions = list(islice(session.history.actions(), MOST_LISTED))
    if not actions:
        raise Refusal("There is no action to amend yet.")
    rows = [
        Row(f"{back}  {action.line}", _outcome(action), Line(f"amend {back}"))
        for back, action in enumerate(actions, start=1)
    ]
    return Listing("Amend which action? The latest is first", rows)


def _outcome(action: Action) -> str:
    told = [f"{entry.text}." for entry in action.log]
    return " ".join([*told[:2], "…"] if len(told) > 2 else told)


def _ways_to_amend(action: Action, back: int) -> Listing:
    command = action.command()
    rows = [
        Row(answer.title, answer.text or "Enter", Line(f"amend {back} answer {number}", False))
        for number, answer in enumerate(_given(command), start=1)
    ]
    rows += [
        Row("Change the line", command.line, Line(f"amend {back} {command.line}", finished=False)),
        Row("Leave it out", "as if it had never been typed", Line(f"amend {back} nothing")),
    ]
    if action.log:
        rows += [heading("What happened"), *(Row("", entry.marked) for entry in action.log)]
    return Listing(f"Amend: {command.line}", rows)
