"""The last two lines: the command line or the open question, and what can be typed there."""

from functools import cache

from rich.cells import cell_len

from ztracker.commands import completion
from ztracker.core.engine.questions import Question
from ztracker.core.fight.sides import in_horde
from ztracker.core.model.combatant import PRONE
from ztracker.core.model.durations import span
from ztracker.ui.editor import Editor
from ztracker.ui.game_controller import GameController
from ztracker.ui.text import Line, fit, keys, plain, width_of, wrapped
from ztracker.ui.widgets.panel import Panel

KEYS = {  # the most wanted first
    "n": "next",
    "z": "horde",
    "a": "attack",
    "g": "grapple",
    "e": "escape",
    "d": "damage",
    "u": "undo",
    "h": "heal",
    "c": "condition",
    "+": "add",
    "t": "time",
    "F": "forecast",
    "p": "players",
    "A": "amend",
    "q": "quit",
}
LAST_KEYS = {":": "more", "?": "help"}
ANSWER = 10  # columns kept for it


class PromptBar(Panel):
    def lines_for(self, game: GameController, width: int, height: int) -> list[Line]:
        if game.line is not None:
            return command_line(game, game.line, width)
        if game.session.open_question:
            return _question(game, game.session.open_question.question, width)
        return [_advice(game), fit(_keys(width), width, "bar")]

    def show_progress(self, seconds: float) -> None:
        self.show([progress_bar(seconds), *self.lines[1:]])


def progress_bar(seconds: float) -> Line:
    lit = int(seconds * 8) % 20
    bar = (("·" * lit, "frame"), ("■■■■", "party"), ("·" * (19 - lit), "frame"))
    return ((" Working ", "title"), *bar, (f" {seconds:.1f} s", "dim"))


def overlong(game: GameController, width: int) -> list[Line]:
    """An open question that one line cannot hold, for the log to show."""
    text = game.session.open_question.question.text if game.session.open_question else ""
    return wrapped([f" {text}"], width - 1, "title") if cell_len(text) > width - ANSWER else []


def _question(game: GameController, question: Question, width: int) -> list[Line]:
    text = plain(" › " if overlong(game, width) else f" {question.text} ", "title")
    who = game.scene.current
    unnamed = who and in_horde(who) and who.name not in question.text
    if who and unnamed and width_of(text) < width - 3 * ANSWER:
        text = ((f" {who.name} acts.", "zombie"), *text)
    hint = question.hint if "Esc" in question.hint else f"{question.hint}; Esc cancels"
    typed = game.answer.line(width - width_of(text))
    return [(*text, *typed), fit(plain(f" {hint}", "dim"), width, "bar")]


def command_line(game: GameController, line: Editor, width: int) -> list[Line]:
    scene, who = game.scene, game.selection.who
    verb, words = completion.verb_of(scene, line.text), game.completions()
    ghost = completion.complete(line.text, words[0])[len(line.text) : -1] if words else ""
    if verb and line.text.lower() == f"{verb.name} ":
        ghost = verb.example.partition(" ")[2]
        ghost = f" e.g. {ghost}" if ghost else ""
    odds = completion.odds(scene, game.session.sources(), line.text, who)
    hint: Line
    if odds:
        hint = plain(f" {odds}")
    elif words and (len(words) > 1 or not verb):
        hint = (*keys({"Tab": "takes the first:"}), (" ".join(words), ""))
    elif verb:
        hint = plain(f" {verb.name} {verb.form}")
        if who and verb.form.startswith("WHO") and "by WHO" not in verb.form:
            with_default = (*hint, (f"  (WHO is {who.name} unless you say)", "dim"))
            hint = with_default if width_of(with_default) <= width else hint
    else:
        hint = keys(
            {"Tab": "completes", "↑": "recalls", "Esc": "closes", "help": "lists the commands"}
        )
    return [((" : ", "key"), *line.line(width - 4, ghost)), fit(hint, width, "bar")]


@cache
def _keys(width: int) -> Line:
    """As many as fit. At 80 columns it takes the margins too."""
    shown = dict(KEYS)
    while shown and width_of(keys(shown | LAST_KEYS)) > width + 2:
        shown.popitem()
    (first, key), *rest, (last, ink) = line = keys(shown | LAST_KEYS)
    return line if width_of(line) <= width else ((first[1:], key), *rest, (last[:-1], ink))


def _advice(game: GameController) -> Line:
    """Whose turn it is, and the key that is most likely wanted."""
    scene, who = game.scene, game.scene.current
    if skip := scene.campaign.skip:
        left = span(max(0, skip.until - scene.campaign.clock))
        return (
            (f" The clock has stopped with {left} to go. ", "bold"),
            *keys({"t": "then Enter goes on"}),
        )
    standing = [each for each in scene.order if each.state == "up"]
    pc_is_up = any(each.is_pc for each in standing)
    zombie_is_up = any(in_horde(each) for each in standing)
    if not scene.campaign.fight:
        wanted = {"n": "starts the fight"} if zombie_is_up else {"+": "adds zombies"}
        return keys(wanted | {"t": "moves the clock"} if pc_is_up else {"P": "adds a PC"} | wanted)
    if all(each.is_pc for each in standing):
        return ((" No zombie is up. ", "bold"), *keys({":end": "ends the fight"}))
    if not who:
        return ((" Everyone is down. ", "bold"), *keys({"n": "lets a round go by"}))
    if in_horde(who):
        wanted = {"z": "plays the horde"}
    elif who.spent or who.state != "up":
        wanted = {"n": "passes the turn"}
    elif who.id in scene.holders:
        wanted = {"e": "tries to escape", "a": "attacks"}
    elif PRONE in who.conditions:
        wanted = {"s": "stands up", "a": "attacks", "n": "passes"}
    else:
        wanted = {"a": "attacks", "n": "passes"}
    if not zombie_is_up:  # the others may be foes, or only bystanders
        wanted[":end"] = "ends the fight"
    return ((f" {who.name}", f"{who.side} bold"), ("'s turn. ", "bold"), *keys(wanted))
