"""Every example in the manual of the first release still runs, whatever today's manual says."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from ztracker.cli import main

MANUAL = Path(__file__).parent / "storage" / "frozen" / "format-1" / "manual.json"
EXAMPLES = json.loads(MANUAL.read_bytes())


def title(example):
    return f"{example['page']}, {example['rules']}: {example['lines'][-1]}"


def ztracker(*arguments, script=()):
    result = CliRunner().invoke(main, arguments, "\n".join(script), catch_exceptions=False)
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


@pytest.mark.parametrize("example", EXAMPLES, ids=title)
def test_an_example_is_accepted_and_answered(example):
    for name, text in example.get("files", {}).items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
    run = ("run", "--save", "game.json", "--rules", example["rules"], "--seed", "1")
    ztracker(*run, script=example["setup"])
    assert ztracker(*run, script=example["lines"])


@pytest.mark.parametrize(
    ("call", "printed"),
    [
        ("run fight.txt --rules island --seed 2 --json", '"rules": "island"'),
        ("show game.json", "Z3"),
        ("show game.json --json", '"infected"'),
        ("show game.json --players", "Z3"),
        ("show game.json --json --players", '"piles"'),
        ("forecast game.json --fights 20 --seed 1", "The party wins"),
        ("forecast game.json --fights 20 --sizes --json", '"zombies": 8'),
        ("commands", "| `horde"),
        ("--help", "forecast"),
        ("--version", "ztracker"),
        ("demo --help", "--rules"),
        ("watch --help", "SAVE"),
    ],
)
def test_a_call_of_the_command_line_is_accepted(call, printed):
    Path("fight.txt").write_text("add pc Ana\nadd 3\nstart\n", encoding="utf-8")
    ztracker("run", "fight.txt", "--save", "game.json")
    assert printed in ztracker(*call.split())
