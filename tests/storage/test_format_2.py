"""What was saved in format 2 opens whole."""

import json
import shutil
from pathlib import Path

import pytest

from tests.game import Game
from tests.storage.test_frozen import holds_all_of
from ztracker.session import Session

FROZEN = Path(__file__).parent / "frozen" / "format-2"


def all_that_shows(path):
    """On opening, after undoing past the amendment, and at the checkpoint."""
    game = Game()
    game.session = session = Session.open(path, live=True)
    shown = {
        "asked": session.open_question.question.id.topic,
        "gm": game.view,
        "players": session.players_view().as_json(),
        "log": game.log,
        "story": [row.text for row in session.run("story").rows if not row.heading],
        "kept": session.library.find("neighbor").figures,
    }
    for _ in range(5):
        session.undo()
    shown["undone"] = game.view
    shown["checkpoint"] = game.do("restore dusk").view
    session.close()
    return json.loads(json.dumps(shown))


@pytest.mark.parametrize("rules", ["d20", "island"])
def test_it_shows_all_that_it_did(rules, home):
    shutil.copytree(FROZEN / rules / "home", home, dirs_exist_ok=True)
    expected = json.loads((FROZEN / rules / "expected.json").read_bytes())
    assert holds_all_of(all_that_shows(home / "campaigns" / "evening.json"), expected)
