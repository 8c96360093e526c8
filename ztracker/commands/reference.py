"""The registry as help, as the palette and as a page of the manual."""

from ztracker.commands.registry import GROUPS, VERBS, Verb, verbs_for
from ztracker.core.ruleset import RuleSet
from ztracker.core.rulesets import RULE_SETS
from ztracker.views.listing import Row, heading

BASICS = (
    ("A fight", "P adds a PC, +8 Enter adds 8 zombies, n starts it and passes each turn."),
    ("A turn", "a attacks: type the target, total and damage. z plays the zombies."),
    ("A roll", "Type the total, or n14 for the die's face. Enter rolls. Esc takes the step back."),
    ("Moving", "Arrows, j, k or the mouse select. With no name, a command takes the selected row."),
    ("Typing", ": opens the command line. Tab completes; up and down recall earlier lines."),
    ("Names", "z1-4 and z1,z3 name several, as do party, zombies and all."),
    ("force", "Put it first to overrule a refusal."),
)


def _usage(verb: Verb) -> str:
    return f"{verb.name} {verb.form}".strip()


def help_rows(rules: RuleSet) -> list[Row]:
    verbs = verbs_for(rules).values()
    keys = ", ".join(f"{each.key} {each.name}" for each in verbs if each.key)
    rows = [*(Row(name, text) for name, text in BASICS), Row("Keys", keys)]
    for group in GROUPS:
        rows.append(heading(group))
        for each in (each for each in verbs if each.group == group):
            example = f" Try: {each.example}" if each.example != each.name else ""
            form = f"{each.form}\n" if each.form else ""
            rows.append(Row(_label(each), f"{form}{each.about}{example}", each.opening))
    rows += [heading("Options of an attack"), *(Row(*pair) for pair in _options(rules).items())]
    return [*rows, heading("Conditions"), *(Row(*pair) for pair in rules.conditions.items())]


def _label(verb: Verb) -> str:
    return f"{verb.name} ({verb.key})" if verb.key else verb.name


def _options(rules: RuleSet) -> dict[str, str]:
    cover = {"cover": ", ".join(rules.covers)} if rules.covers else {}
    return {**rules.plan_words, **cover, "+2, -4": "any modifier; 'mod -2' in a grapple or escape"}


def palette_rows(rules: RuleSet) -> list[Row]:
    return [Row(_label(each), each.about, each.opening) for each in verbs_for(rules).values()]


def as_markdown() -> str:
    lines = [
        "# Command reference",
        "",
        "Printed by `ztracker commands`, from the program's registry.",
    ]
    for group in GROUPS:
        lines += _table(group, "Command", "Key", "Does", "Example")
        for each in (each for each in VERBS if each.group == group):
            about = f"({each.rules} only) {each.about}" if each.rules else each.about
            lines.append(
                _row(f"`{_usage(each)}`", each.key and f"`{each.key}`", about, f"`{each.example}`")
            )
    for rules in RULE_SETS.values():
        lines += _table(f"Options under {rules.title}", "Option", "Means")
        lines += [_row(f"`{word}`", about) for word, about in _options(rules).items()]
        lines += _table(f"Conditions under {rules.title}", "Condition", "Effect")
        lines += [_row(f"`{name}`", about) for name, about in rules.conditions.items()]
        lines += _table(f"Settings under {rules.title}", "Setting", "Default", "Decides")
        lines += [_row(f"`{k}`", f"`{v.default}`", v.about) for k, v in rules.settings.items()]
        lines += [
            "",
            f"## Figures under {rules.title}",
            "",
            "For `add` and `set`: `init`, `side`, ",
        ]
        lines[-1] += ", ".join(f"`{name}`" for name in rules.stats) + ". The sheet explains each."
    return "\n".join(lines) + "\n"


def _table(title: str, *columns: str) -> list[str]:
    return ["", f"## {title}", "", _row(*columns), "|---" * len(columns) + "|"]


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
