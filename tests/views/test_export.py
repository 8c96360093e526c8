from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tests.game import Game
from ztracker.core.model.log import LogEntry
from ztracker.views.export import as_markdown

AWKWARD = [
    "*Ana* and __Ben__",
    "`code`",
    "[link](x) ![picture](y)",
    "<b>bold</b> <!-- gone -->",
    "&amp; &#42;",
    "~~struck~~",
    "a | b",
    "back\\slash\\",
    "# Big #",
    "https://example.com WWW.example.com ana@example.com",
    "{0} $x$ :skull:",
    "Zoë 李",
]


def rendered(markdown):
    """Each heading and item as it reads, and the kinds of markup found inside them."""
    parser = MarkdownIt("commonmark").enable(["strikethrough", "table"])
    lines = [token.children for token in parser.parse(markdown) if token.type == "inline"]
    kinds = {part.type for line in lines for part in line}
    return ["".join(part.content for part in line) for line in lines], kinds


@pytest.mark.parametrize("players", [True, False])
@pytest.mark.parametrize("text", AWKWARD)
def test_users_text_stays_text(text, players):
    lines, kinds = rendered(as_markdown(text, [LogEntry(0, text, public=text)], players=players))
    assert lines == [text, "Day 1", f"00:00:00 {text}."]
    assert kinds == {"text", "code_inline"}


def test_the_two_editions():
    game = Game('add pc "*Ana*"', "damage *Ana* 2", "note *Ana* <b>liar</b>", "time 5h")
    game.do("export gm.md", "export players players.md")
    gm, players = (
        rendered(Path(f"{name}.md").read_text(encoding="utf-8"))[0] for name in ("gm", "players")
    )
    assert "20:00:00 Note on *Ana*: <b>liar</b>. (secret)" in gm
    assert players == [
        "Test",
        "Day 1",
        "20:00:00 *Ana* joins.",
        "20:00:00 *Ana* takes 2.",
        "Day 2",
        "01:00:00 It is Day 2 01:00:00.",
    ]


def test_a_day_with_only_secrets_is_not_in_the_players_edition():
    entries = [LogEntry(0, "Hello", public="Hello"), LogEntry(90_000, "Ana fails a Con check")]
    assert "Day 2" not in as_markdown("Log", entries, players=True)
