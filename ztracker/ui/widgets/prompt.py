"""The last two lines: the command line or the open question, and what can be typed there."""

from functools import cache

from rich.cells import cell_len

from ztracker.commands import completion
from ztracker.commands.arguments.people import People, selected_row
from ztracker.commands.registry import Verb, verbs_for
from ztracker.core.engine.interface import RuleSet
from ztracker.core.engine.questions import Question
from ztracker.core.engine.scene import Scene
from ztracker.core.fight.sides import in_horde, run_by_tracker
from ztracker.core.model.combatant import PRONE
from ztracker.core.model.durations import span
from ztracker.ui import factions
from ztracker.ui.editor import Editor
from ztracker.ui.game_controller import GameController
from ztracker.ui.text import Line, between, fit, keys, pad, plain, width_of, wrapped
from ztracker.ui.widgets.panel import Panel

# The verbs in the key bar, the most wanted first.
IN_KEY_BAR = (
    *("go", "attack", "move", "escape", "damage", "undo", "next", "grapple", "horde"),
    *("heal", "condition", "add", "time", "forecast", "players", "amend", "quit"),
)
LAST_KEYS = {":": "more", "?": "help"}
ANSWER = 10  # columns kept for it
TYPING = 8  # and for the prompt and the cursor, beyond what has been typed


class PromptBar(Panel):
    def lines_for(self, game: GameController, width: int, height: int) -> list[Line]:
        if game.line is not None:
            return command_line(game, game.line, width)
        if game.session.open_question:
            return _question(game, game.session.open_question.question, width)
        bar = _key_bar(game.scene.rules, width, places=bool(game.scene.campaign.places))
        return [_advice(game), fit(bar, width, "bar")]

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
    unnamed = who and run_by_tracker(game.scene, who) and who.name not in question.text
    if who and unnamed and width_of(text) < width - 3 * ANSWER:
        text = ((f" {who.name} acts.", factions.ink(game.scene, who.faction)), *text)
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
    aside: Line = ()
    if odds:
        hint = plain(f" {odds}")
        if width_of(hint) > width:  # the last part, such as who would hear, goes above the rest
            odds, _, last = odds.rpartition("  ")
            room = min(cell_len(last), width - TYPING - cell_len(line.text))
            hint, aside = plain(f" {odds}"), plain(pad(last, max(0, room)), "warn")
    elif words and (len(words) > 1 or not verb):
        hint = (*keys({"Tab": "takes the first:"}), (" ".join(words), ""))
    elif verb:
        hint = plain(f" {verb.name} {verb.form}")
        if who and _takes_the_selected(verb):
            with_default = (*hint, (f"  (WHO is {who.name} unless you say)", "dim"))
            hint = with_default if width_of(with_default) <= width else hint
    else:
        hint = keys(
            {"Tab": "completes", "↑": "recalls", "Esc": "closes", "help": "lists the commands"}
        )
    typed = ((" : ", "key"), *line.line(width - 4 - width_of(aside), ghost))
    return [between(typed, aside, width - 1) if aside else typed, fit(hint, width, "bar")]


def _takes_the_selected(verb: Verb) -> bool:
    """Whether the selected row stands in for the only people that it names."""
    people = [each for each in verb.arguments.values() if isinstance(each, People)]
    return len(people) == 1 and people[0].default is selected_row


def _by_key(rules: RuleSet, actions: dict[str, str]) -> dict[str, str]:
    """From what each verb does to what its key does. A verb with no key is typed out."""
    verbs = verbs_for(rules)
    labelled = {verbs[name].key or f":{name}": does for name, does in actions.items()}
    return {"Space" if key == "space" else key: does for key, does in labelled.items()}


@cache
def _key_bar(rules: RuleSet, width: int, *, places: bool) -> Line:
    """As many as fit. At 80 columns it takes the margins too."""
    wanted = [name for name in IN_KEY_BAR if name != "move" or places]
    shown = _by_key(rules, {name: name for name in wanted})
    while shown and width_of(keys(shown | LAST_KEYS)) > width + 2:
        shown.popitem()
    (first, key), *rest, (last, ink) = line = keys(shown | LAST_KEYS)
    return line if width_of(line) <= width else ((first[1:], key), *rest, (last[:-1], ink))


def _advice(game: GameController) -> Line:
    """Whose turn it is, and the key that is most likely wanted."""
    news, wanted = _situation(game.scene)
    return (*news, *keys(_by_key(game.scene.rules, wanted)))


def _situation(scene: Scene) -> tuple[Line, dict[str, str]]:
    """How things stand, and the verbs that suit, each with what it would do."""
    if skip := scene.campaign.skip:
        left = span(max(0, skip.until - scene.campaign.clock))
        stopped = plain(f" The clock has stopped with {left} to go. ", "bold")
        return stopped, {"time": "then Enter goes on"}
    standing = [each for each in scene.order if each.state == "up"]
    zombie_is_up = any(in_horde(each) for each in standing)
    if not scene.campaign.fight:
        wanted = {"go": "starts the fight"} if zombie_is_up else {"add": "adds zombies"}
        if any(each.is_pc for each in standing):
            return (), wanted | {"time": "moves the clock"}
        return (), {"pc": "adds a PC"} | wanted
    if all(each.is_pc and not run_by_tracker(scene, each) for each in standing):
        return plain(" No zombie is up. ", "bold"), {"end": "ends the fight"}
    if not (who := scene.current):
        return plain(" Everyone is down. ", "bold"), {"go": "lets a round go by"}
    if run_by_tracker(scene, who):
        wanted = {"go": "plays until a PC is up"}
    elif who.spent or who.state != "up":
        wanted = {"go": "goes on"}
    elif who.id in scene.holders or who.bond:
        wanted = {"go": "goes on", "escape": "tries to escape", "attack": "attacks"}
    elif PRONE in who.conditions:
        wanted = {"go": "goes on", "stand": "stands up", "attack": "attacks"}
    else:
        wanted = {"go": "goes on", "attack": "attacks"}
        if scene.campaign.places:
            wanted["move"] = "moves"
    if not zombie_is_up:  # the others may be foes, or only bystanders
        wanted["end"] = "ends the fight"
    return ((" ", ""), factions.name(scene, who), ("'s turn. ", "bold")), wanted
