"""The quick form for a PC."""

from ztracker.commands.words import quote
from ztracker.core.model.library import Library
from ztracker.ui.editor import Editor
from ztracker.ui.game_controller import GameController
from ztracker.ui.pages.form import Field, Form
from ztracker.ui.text import keys

ABOUT = (
    "Only the name is needed: any other figure is asked for when it first matters. The name of "
    "a PC who is already here fills in theirs. ':gear' lists the weapons."
)


def new_pc(game: GameController, name: str) -> Form:
    rules = game.session.rules
    figures = [rules.figures[each] for each in rules.pc_form]

    def submit(name: str, weapons: str, *values: str) -> bool:
        if not name:
            return False
        details = [
            f"{figure.name} {figure.read(value)}"
            for figure, value in zip(figures, values, strict=True)
            if value
        ]
        if weapons:
            details.append(f"with {weapons}")
        here = any(who.name.casefold() == name.casefold() for who in game.scene.party())
        game.run(" ".join(["set" if here and details else "add pc", quote(name), *details]))
        game.messages = [f"The party: {', '.join(who.name for who in game.scene.party())}."]
        return True

    fields = [
        Field("Name", editor=Editor(name)),
        Field("Weapons", _weapons_hint(game.session.library.read())),
        *(Field(each.label[0].upper() + each.label[1:]) for each in figures),
    ]
    form = Form("New PC", ABOUT, fields, submit)
    form.footer = keys(
        {"Tab": "next field", "Enter": "adds them and starts on the next", "Esc": "goes back"}
    )
    return form


def _weapons_hint(library: Library) -> str:
    guns = [f"{each.name} 30" for each in library.weapons if each.magazine]
    others = [each.name for each in library.weapons if not each.magazine]
    return f"each with its spare rounds: {', '.join([*guns[:1], *others[:1]])}"
