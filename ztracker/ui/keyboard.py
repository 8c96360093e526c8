"""What the terminal sends, read as keys.

One character stands for Esc, for Alt, and for the start of a longer code such as an arrow's.
Textual's parser loses an Esc that another key follows closely, and types out a code that it does
not know. This one finds where each key ends, and asks Textual's only for the key's name.
"""

import re
from collections.abc import Generator, Iterable
from time import monotonic

from textual import events
from textual._keyboard_protocol import MODIFIER_FUNCTIONAL_KEYS
from textual._parser import ParseEOF, Parser, ParseTimeout, Peek1, Read1, TokenCallback
from textual._xterm_parser import BRACKETED_PASTE_END, BRACKETED_PASTE_START, FOCUSIN, XTermParser
from textual.constants import ESCAPE_DELAY
from textual.message import Message

ESC = "\x1b"
CODE_STARTS = ("[", "O")
# The Linux console's function keys, an old mouse report, any other CSI code, or an SS3 code.
WHOLE_CODE = re.compile(r"\x1b(\[\[.|\[M...|\[(?![\[M])[0-?]*[ -/]*[@-~]|O\d*\D)")
ARROW = re.compile(r"\x1b[\[O][A-D]")
XTERM_ALT_CHORD = re.compile(r"\x1b\[27;[3478];\d+~")  # Textual would leave out the Alt
SILENT_KEYS = {*MODIFIER_FUNCTIONAL_KEYS, "caps_lock", "num_lock", "scroll_lock"}
UNUSED_MODIFIERS = {"alt", "meta", "super", "hyper"}

# Each step of the parser returns a character that it read but did not use, or "".
ParserStep = Generator[Read1 | Peek1, str, str]


def pressed(event: events.Key, *, typing: bool) -> list[str]:
    """The keys that count: characters, or the names of keys."""
    *modifiers, name = event.key.split("+")
    if event.character and event.is_printable:
        if "alt" not in modifiers:
            return [event.character]
        # Under tmux, Esc and then a letter looks the same as this. It is taken for that only
        # when there is no typing to lose.
        return [] if typing else ["escape", event.character]
    if name in SILENT_KEYS or UNUSED_MODIFIERS.intersection(modifiers):
        return []
    # An Enter typed before the program has taken over the terminal arrives as Ctrl+J.
    return ["enter" if event.key == "ctrl+j" else event.key]


class KeyParser(Parser[Message]):
    def __init__(self, debug: bool = False) -> None:
        self._namer = XTermParser(debug)
        self._arrived = 0.0  # when the characters in hand did
        super().__init__()

    def feed(self, data: str) -> Iterable[Message]:
        self._arrived = monotonic()
        return super().feed(data)

    def parse(self, token_callback: TokenCallback[Message]) -> Generator[Read1 | Peek1, str, None]:
        self._send, character = token_callback, ""
        try:
            while True:
                character = character or (yield self.read1())
                if character == ESC:
                    character = yield from self._after_escape()
                else:
                    self._name(character)
                    character = ""
        except ParseEOF:
            return

    def _soon(self) -> ParserStep:
        """The next character, or "" if the terminal falls quiet."""
        try:
            return (yield self.read1(ESCAPE_DELAY))
        except ParseTimeout:
            return ""

    def _after_escape(self) -> ParserStep:
        started = self._arrived
        character = yield from self._soon()
        together = self._arrived - started < ESCAPE_DELAY
        if character in CODE_STARTS:
            return (yield from self._code(character, after_escape=False))
        if character == ESC and together:
            return (yield from self._after_two_escapes())
        # Alt+Enter cannot be told from Esc then Enter, which must never run the line.
        if character in ("", "\r", "\n") or not together:
            self._escape()
            return character
        if character.isprintable():
            self._send(events.Key(f"alt+{character}", character))
        return ""

    def _after_two_escapes(self) -> ParserStep:
        character = yield from self._soon()
        if character in CODE_STARTS:
            return (yield from self._code(character, after_escape=True))
        self._escape()
        self._escape()
        return character

    def _code(self, start: str, *, after_escape: bool) -> ParserStep:
        code, unused = ESC + start, ""
        while not WHOLE_CODE.fullmatch(code):
            character = yield from self._soon()
            if not character or not character.isprintable():
                # It was Alt with [ or O, or a code that broke off.
                code, unused = "", character
                break
            code += character
        if after_escape:
            if ARROW.fullmatch(code):  # how PuTTY and rxvt send Alt with an arrow
                return ""
            self._escape()
        if code == BRACKETED_PASTE_START:
            yield from self._paste()
        elif code and not XTERM_ALT_CHORD.fullmatch(code):
            self._name(code)
        return unused

    def _paste(self) -> Generator[Read1 | Peek1, str, None]:
        """All of it is text, even the colour codes in what was copied from a terminal."""
        characters: list[str] = []
        end = list(BRACKETED_PASTE_END)
        while characters[-len(end) :] != end:
            characters.append((yield self.read1()))
        self._send(events.Paste("".join(characters[: -len(end)]).replace("\0", "")))

    def _escape(self) -> None:
        self._send(events.Key("escape", ESC))

    def _name(self, code: str) -> None:
        messages = list(self._namer.feed(code))
        for message in messages:
            self._send(message)
        if not messages:  # it is waiting for more of a code that it does not know: start it afresh
            list(self._namer.feed(FOCUSIN))
