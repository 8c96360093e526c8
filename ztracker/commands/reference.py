"""The registry as help, as the palette and as a page of the manual."""

from ztracker import plugins
from ztracker.commands.registry import Section, Verb, own_verbs, shared_verbs, verbs_for
from ztracker.core.engine.interface import RuleSet
from ztracker.core.fight.sheets import SHARED_FIGURES
from ztracker.views.listing import Line, Row, heading

BASICS = (
    ("A fight", "P adds a PC, +8 Enter adds 8 zombies, n starts it and passes each turn."),
    ("A turn", "a attacks: type the target, total and damage. z plays the zombies."),
    ("A roll", "Type the total, or n14 for the die's face. Enter rolls. Esc takes the step back."),
    ("A mistake", "u undoes the last action. A corrects an earlier one, and keeps the rest."),
    ("Moving", "Arrows, j, k or the mouse select. With no name, a command takes the selected row."),
    ("Typing", ": opens the command line. Tab completes; up and down recall earlier lines."),
    ("Names", "z1-4 and z1,z3 name several, as do party, zombies, all, a label and a plural kind."),
    ("force", "Put it first to overrule a refusal."),
)


def opening(verb: Verb) -> Line:
    """What its key or its row of a menu does."""
    return Line(verb.name, finished=not verb.needs_words)


def help_rows(rules: RuleSet) -> list[Row]:
    verbs = verbs_for(rules).values()
    keys = ", ".join(f"{each.key} {each.name}" for each in verbs if each.key)
    rows = [*(Row(name, text) for name, text in BASICS), Row("Keys", keys)]
    for section in Section:
        rows.append(heading(section.value))
        rows += [_help_row(each) for each in verbs if each.section is section]
    rows.append(heading("Options of an attack"))
    rows += [Row(word, about) for word, about in _options(rules).items()]
    rows.append(heading("Conditions"))
    return rows + [Row(name, condition.about) for name, condition in rules.conditions.items()]


def _help_row(verb: Verb) -> Row:
    text = f"{verb.form}\n{verb.about}" if verb.form else verb.about
    if verb.example != verb.name:
        text += f" Try: {verb.example}"
    return Row(_label(verb), text, opening(verb))


def _label(verb: Verb) -> str:
    return f"{verb.name} ({verb.key})" if verb.key else verb.name


def _options(rules: RuleSet) -> dict[str, str]:
    options = dict(rules.options)
    if rules.covers:
        options["cover"] = ", ".join(dict.fromkeys(rules.covers.values()))
    return options | {"+2, -4": "any modifier; 'mod -2' in a grapple or escape"}


def palette_rows(rules: RuleSet) -> list[Row]:
    return [Row(_label(each), each.about, opening(each)) for each in verbs_for(rules).values()]


def as_markdown() -> str:
    lines = [
        "# Command reference",
        "",
        "Printed by `ztracker commands`, from the program's registry.",
    ]
    verbs = [(each, "") for each in shared_verbs(plugins.all_rule_sets()[0]).values()]
    for rules in plugins.all_rule_sets():
        verbs += [(each, f"({rules.name} only) ") for each in own_verbs(rules).values()]
    for section in Section:
        lines += _table(section.value, "Command", "Key", "Does", "Example")
        lines += [_verb_row(each, only) for each, only in verbs if each.section is section]
    for rules in plugins.all_rule_sets():
        lines += _vocabulary(rules)
    return "\n".join(lines) + "\n"


def _verb_row(verb: Verb, only: str) -> str:
    key = f"`{verb.key}`" if verb.key else ""
    return _row(f"`{verb.usage}`", key, only + verb.about, f"`{verb.example}`")


def _vocabulary(rules: RuleSet) -> list[str]:
    figures = ", ".join(f"`{name}`" for name in (*SHARED_FIGURES, *rules.figures))
    return [
        *_table(f"Options under {rules.title}", "Option", "Means"),
        *(_row(f"`{word}`", about) for word, about in _options(rules).items()),
        *_table(f"Conditions under {rules.title}", "Condition", "Effect"),
        *(_row(f"`{name}`", each.about) for name, each in rules.conditions.items()),
        *_table(f"Settings under {rules.title}", "Setting", "Default", "Decides"),
        *(
            _row(f"`{name}`", f"`{each.default}`", each.about)
            for name, each in rules.settings.items()
        ),
        *("", f"## Figures under {rules.title}", ""),
        f"For `add` and `set`: {figures}. The sheet explains each.",
    ]


def _table(title: str, *columns: str) -> list[str]:
    return ["", f"## {title}", "", _row(*columns), "|---" * len(columns) + "|"]


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
