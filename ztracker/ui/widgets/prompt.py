"""The last two lines: the command line or the open question, and what can be typed there."""

from ztracker.commands import completion
from ztracker.core.campaign import Order
from ztracker.core.conditions import PRONE
from ztracker.ui.desk import Desk
from ztracker.ui.editor import Editor
from ztracker.ui.text import Line, fit, keys, pad, plain, width_of
from ztracker.ui.widgets.panel import Panel

KEYS = ("n next", "z horde", "a attack", "g grapple", "e escape", "d damage", "u undo")
MORE_KEYS = ("h heal", "c condition", "+ add", "t time", "F forecast", "p players", "q quit")
LAST_KEYS = (": more", "? help")


class PromptBar(Panel):
    def lines_for(self, desk: Desk, width: int, height: int) -> list[Line]:
        if desk.line is not None:
            return command_line(desk, desk.line, width)
        if desk.session.halt:
            question = desk.session.halt.question
            text = plain(f" {pad(question.text, width - 10).rstrip()} ", "title")
            who = desk.scene.current
            if (
                who
                and who.side == "zombie"
                and who.name not in question.text
                and width_of(text) < width - 30
            ):
                text = ((f" {who.name} acts.", "zombie"), *text)
            hint = question.hint if "Esc" in question.hint else f"{question.hint}; Esc cancels"
            typed = desk.answer.line(width - width_of(text))
            return [(*text, *typed), fit(plain(f" {hint}", "dim"), width, "bar")]
        return [_advice(desk), fit(_keys(width), width, "bar")]

    def show_progress(self, seconds: float) -> None:
        lit = int(seconds * 8) % 20
        bar = (("·" * lit, "frame"), ("■■■■", "party"), ("·" * (19 - lit), "frame"))
        self.show([((" Working ", "title"), *bar, (f" {seconds:.1f} s", "dim")), *self.lines[1:]])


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
    if not scene.campaign.fight:
        wanted = ["P adds a PC"] * ("party" not in sides) + ["+ adds zombies"] * (
            "zombie" not in sides
        )
        wanted += ["n starts the fight"] * ("zombie" in sides)
        return keys(*wanted, *["t moves the clock"] * ("party" in sides))
    if "zombie" not in sides:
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
    return ((f" {who.name}", f"{who.side} bold"), ("'s turn. ", "bold"), *keys(*wanted))
