"""The last two lines: the command line or the open question, and what can be typed there."""

from rich.cells import cell_len

from ztracker.commands import completion
from ztracker.core.campaign import Order
from ztracker.core.conditions import PRONE
from ztracker.core.durations import span
from ztracker.core.questions import Question
from ztracker.ui.desk import Desk
from ztracker.ui.editor import Editor
from ztracker.ui.text import Line, fit, keys, plain, width_of, wrapped
from ztracker.ui.widgets.panel import Panel

KEYS = ("n next", "z horde", "a attack", "g grapple", "e escape", "d damage", "u undo")
MORE_KEYS = ("h heal", "c condition", "+ add", "t time", "F forecast", "p players", "q quit")
LAST_KEYS = (": more", "? help")
ANSWER = 10  # columns kept for it


class PromptBar(Panel):
    def lines_for(self, desk: Desk, width: int, height: int) -> list[Line]:
        if desk.line is not None:
            return command_line(desk, desk.line, width)
        if desk.session.halt:
            return _question(desk, desk.session.halt.question, width)
        return [_advice(desk), fit(_keys(width), width, "bar")]

    def show_progress(self, seconds: float) -> None:
        lit = int(seconds * 8) % 20
        bar = (("·" * lit, "frame"), ("■■■■", "party"), ("·" * (19 - lit), "frame"))
        self.show([((" Working ", "title"), *bar, (f" {seconds:.1f} s", "dim")), *self.lines[1:]])


def overlong(desk: Desk, width: int) -> list[Line]:
    """An open question that one line cannot hold, for the log to show."""
    text = desk.session.halt.question.text if desk.session.halt else ""
    return wrapped([f" {text}"], width - 1, "title") if cell_len(text) > width - ANSWER else []


def _question(desk: Desk, question: Question, width: int) -> list[Line]:
    text = plain(" › " if overlong(desk, width) else f" {question.text} ", "title")
    who = desk.scene.current
    unnamed = who and who.side == "zombie" and who.name not in question.text
    if who and unnamed and width_of(text) < width - 3 * ANSWER:
        text = ((f" {who.name} acts.", "zombie"), *text)
    hint = question.hint if "Esc" in question.hint else f"{question.hint}; Esc cancels"
    typed = desk.answer.line(width - width_of(text))
    return [(*text, *typed), fit(plain(f" {hint}", "dim"), width, "bar")]


def command_line(desk: Desk, line: Editor, width: int) -> list[Line]:
    scene, who = desk.scene, desk.selection.who
    verb, words = completion.verb_of(scene, line.text), desk.completions()
    ghost = completion.complete(line.text, words[0])[len(line.text) : -1] if words else ""
    if verb and line.text.lower() == f"{verb.name} ":
        ghost = verb.example.partition(" ")[2]
        ghost = f" e.g. {ghost}" if ghost else ""
    odds = completion.odds(scene, desk.session.shelf, Order(line.text, who.id if who else None))
    hint: Line
    if odds:
        hint = plain(f" {odds}")
    elif words and (len(words) > 1 or not verb):
        hint = (*keys("Tab takes the first:"), (" ".join(words), ""))
    elif verb:
        hint = plain(f" {verb.name} {verb.form}")
        if who and verb.form.startswith("WHO") and "by WHO" not in verb.form:
            with_default = (*hint, (f"  (WHO is {who.name} unless you say)", "dim"))
            hint = with_default if width_of(with_default) <= width else hint
    else:
        hint = keys("Tab completes", "↑ recalls", "Esc closes", "help lists the commands")
    return [((" : ", "key"), *line.line(width - 4, ghost)), fit(hint, width, "bar")]


def _keys(width: int) -> Line:
    """As many as fit. At 80 columns it takes the margins too."""
    shown = [*KEYS, *MORE_KEYS]
    while shown and width_of(keys(*shown, *LAST_KEYS)) > width + 2:
        shown.pop()
    (first, key), *rest, (last, ink) = line = keys(*shown, *LAST_KEYS)
    return line if width_of(line) <= width else ((first[1:], key), *rest, (last[:-1], ink))


def _advice(desk: Desk) -> Line:
    """Whose turn it is, and the key that is most likely wanted."""
    scene, who = desk.scene, desk.scene.current
    sides = {each.side for each in scene.order if each.state == "up"}
    if skip := scene.campaign.skip:
        left = span(max(0, skip.until - scene.campaign.clock))
        return (
            (f" The clock has stopped with {left} to go. ", "bold"),
            *keys("t then Enter goes on"),
        )
    if not scene.campaign.fight:
        party = [] if "party" in sides else ["P adds a PC"]
        zombies = "n starts the fight" if "zombie" in sides else "+ adds zombies"
        return keys(*party, zombies, *["t moves the clock"] * ("party" in sides))
    if sides <= {"party"}:
        return ((" No zombie is up. ", "bold"), *keys(":end ends the fight"))
    if not who:
        return ((" Everyone is down. ", "bold"), *keys("n lets a round go by"))
    if who.side == "zombie":
        wanted = ["z plays the horde"]
    elif who.spent or who.state != "up":
        wanted = ["n passes the turn"]
    elif who.id in scene.holders:
        wanted = ["e tries to escape", "a attacks"]
    else:
        wanted = ["s stands up"] * (PRONE in who.conditions) + ["a attacks", "n passes"]
    if "zombie" not in sides:  # the others may be raiders, or only bystanders
        wanted.append(":end ends the fight")
    return ((f" {who.name}", f"{who.side} bold"), ("'s turn. ", "bold"), *keys(*wanted))
