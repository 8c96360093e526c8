"""From what a terminal sends to the keys that count."""

import pytest
from textual import _parser, events

from tests.statblocks.samples import RUN_IN
from tests.ui.screen import FIGHT, playing
from ztracker.ui import keyboard

PASTE = "\x1b[200~{}\x1b[201~"


@pytest.fixture
def read(monkeypatch):
    """Reads each text as one arrival. A number is a pause in seconds, and None is a tick."""
    now = [0.0]
    monkeypatch.setattr(keyboard, "ESCAPE_DELAY", 0.025)
    monkeypatch.setattr(keyboard, "monotonic", lambda: now[0])
    monkeypatch.setattr(_parser, "get_time", lambda: now[0])

    def read(*arrivals, typing=True):
        parser, messages = keyboard.KeyParser(), []
        for each in (*arrivals, 1, None):
            if isinstance(each, str):
                messages += parser.feed(each)
            elif each is None:
                messages += parser.tick()
            else:
                now[0] += each
        found = []
        for message in messages:
            if isinstance(message, events.Key):
                found += keyboard.pressed(message, typing=typing)
            else:
                found.append(message.text if isinstance(message, events.Paste) else type(message))
        return found

    return read


@pytest.mark.parametrize("enter", ["\r", "\n", "\x1b[13u", "\x1bOM"])
@pytest.mark.parametrize("between", [(), (0.001,), (0.06,), (0.2, None), ("\x1b",), ("\x1b" * 2,)])
def test_esc_then_enter_is_always_esc_first(read, between, enter):
    *escapes, last = read("\x1b", *between, enter)
    assert (set(escapes), last) == ({"escape"}, "enter")


def test_no_alt_chord_is_a_key_while_typing(read):
    for character in map(chr, range(128)):
        if character not in "\r\n\x1b":
            assert read("a\x1b" + character, 0.2, None, "b") == ["a", "b"], repr(character)


@pytest.mark.parametrize(
    "code",
    [
        "\x1bé",
        "\x1b[1;3D",  # Alt+Left
        "\x1b\x1b[D",  # the same from PuTTY
        "\x1b[27;3;13~",  # xterm, and tmux with extended keys: Alt+Enter
        "\x1b[117;3u",  # kitty: Alt+U
        "\x1b[13;3u",  # Alt+Enter
        "\x1b[127;3u",  # Alt+Backspace
        "\x1b[57443;3u",  # Alt alone
        "\x1b[57441;2u",  # Shift alone
        "\x1b[57358;65u",  # Caps Lock
        "\x1b[117;9u",  # Super+U
        "\x1b[?62;4c",  # an answer to a question that the tracker never asked
    ],
)
def test_a_code_that_means_nothing_here_is_no_key(read, code):
    assert read(f"a{code}b") == ["a", "b"]


@pytest.mark.parametrize(
    ("arrivals", "keys"),
    [
        (["\x1b"], ["escape"]),
        (["\x1b", 0.06, "n"], ["escape", "n"]),
        (["\x1b", 0.06, "\x1b[A"], ["escape", "up"]),
        (["\x1b", 0.06, "[", 0.06, "A"], ["up"]),
        (["\x1bOA\x1b[5~\x1b[[A\x7f\t"], ["up", "pageup", "f1", "backspace", "tab"]),
        (["\x1b[27u\x1b[117;2;85u\x1b[61;2;43u\x1b[13u"], ["escape", "U", "+", "enter"]),
        (["\x1b\x1b[<0;3;4M\x1b[I"], ["escape", events.MouseDown, events.AppFocus]),
        (["\x1b[48;24;80;480;800t"], [events.Resize]),
        ([PASTE.format("a\x1b[31m\rb") + "c"], ["a\x1b[31m\rb", "c"]),
        (["\x1b[200~a\x1b[2", 5, None, "01~"], ["a"]),
    ],
)
def test_ordinary_keys_and_reports_come_through(read, arrivals, keys):
    assert read(*arrivals) == keys


def test_with_no_typing_to_lose_esc_and_a_letter_together_are_both_played(read):
    assert read("\x1bn\x1b:", typing=False) == ["escape", "n", "escape", ":"]
    assert read("\x1b[110;3u", typing=False) == []  # this one can only be Alt


@pytest.mark.parametrize("keys", [":kill an", "az1⏎", "az1⏎1", "PEve", "?heal"])
async def test_alt_leaves_a_line_a_question_a_form_or_a_search_alone(keys):
    async with playing(*FIGHT) as screen:
        before = await screen.press(keys)
        screen.app.post_message(events.Key("alt+u", "u"))
        assert await screen.press("") == before


@pytest.mark.parametrize("keys", [":kill an", "az1⏎1", "+"])
async def test_a_paste_of_two_lines_leaves_what_was_typed(keys):
    async with playing(*FIGHT) as screen:
        await screen.press(keys)
        line = screen.lines[-2]
        assert " ! " in await screen.paste("one\rtwo")
        assert screen.lines[-2] == line


async def test_a_stat_block_can_be_pasted_after_the_add_key():
    async with playing(*FIGHT) as screen:
        await screen.press("+")
        await screen.paste(RUN_IN)
        assert screen.app.controller.page
