"""A few things to fill in."""

from collections.abc import Callable, Sequence

from attrs import Factory, define

from ztracker.ui.editor import Editor
from ztracker.ui.pages.page import Page
from ztracker.ui.text import BLANK, Line, box, keys, pad, plain, wrapped


@define
class Field:
    label: str
    hint: str = ""
    choices: Sequence[str] = ()
    editor: Editor = Factory(Editor)
    choice: int = 0

    @property
    def value(self) -> str:
        return self.choices[self.choice] if self.choices else self.editor.text.strip()

    def press(self, key: str) -> None:
        if not self.choices:
            self.editor.press(key)
        elif key in ("left", "right", " "):
            self.choice = (self.choice + (-1 if key == "left" else 1)) % len(self.choices)
        else:
            fits = (index for index, name in enumerate(self.choices) if name[0] == key)
            self.choice = next(fits, self.choice)

    def line(self, width: int, *, chosen: bool) -> Line:
        if self.choices:
            return plain(f"‹ {self.value} ›", "reverse" if chosen else "bold")
        hint = "" if self.editor.text else self.hint
        if chosen:
            return self.editor.line(width, f" {hint}")
        return (self.editor.text, "bold"), (f" {hint}", "dim")


class Form(Page):
    footer = keys({"Tab": "next field", "←→": "change a choice", "Enter": "done", "Esc": "closes"})

    def __init__(
        self, title: str, about: str, fields: Sequence[Field], submit: Callable[..., bool]
    ) -> None:
        """`submit` gets each field's value, and says whether to stay open for another."""
        self.title, self.about, self.fields, self.submit = title, about, fields, submit
        self.index = self.top = 0

    def press(self, key: str) -> bool:
        if key in ("tab", "down", "shift+tab", "up"):
            self.index = (self.index + (1 if key in ("tab", "down") else -1)) % len(self.fields)
        elif key == "enter":
            if not self.submit(*(field.value for field in self.fields)):
                return False
            self.index = 0
            for field in self.fields:
                field.editor.set("")
        elif key != "escape":
            self.fields[self.index].press(key)
        return key != "escape"

    def paste(self, text: str) -> None:
        self.fields[self.index].editor.paste(text)

    def click(self, y: int) -> None:
        if 0 <= (index := self.top + y - 2) < len(self.fields):
            self.index = index

    def draw(self, width: int, height: int) -> list[Line]:
        indent = max(len(field.label) for field in self.fields) + 2
        lines = [
            (
                ("› " if index == self.index else "  ", "key"),
                (pad(field.label, indent), "party"),
                *field.line(width - indent - 6, chosen=index == self.index),
            )
            for index, field in enumerate(self.fields)
        ]
        about = wrapped([self.about], width - 4, "dim", 0)
        self.top = max(0, self.index + 4 - height)  # on a short screen, follow the cursor
        return box(self.title, [BLANK, *lines, BLANK, *about][self.top :], width, height)
