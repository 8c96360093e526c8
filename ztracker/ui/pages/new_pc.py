"""The quick form for a PC."""

from ztracker.commands.words import quote
from ztracker.ui.desk import Desk
from ztracker.ui.editor import Editor
from ztracker.ui.pages.form import Field, Form
from ztracker.ui.text import keys

ABOUT = (
    "Only the name is needed: any other figure is asked for when it first matters. The name of "
    "a PC who is already here fills in theirs. ':gear' lists the weapons."
)


def new_pc(desk: Desk, name: str) -> Form:
    stats = [desk.session.rules.stats[stat] for stat in desk.session.rules.pc_form]

    def submit(name: str, weapons: str, *values: str) -> bool:
        if not name:
            return False
        pairs = [
            f"{s.name} {s.read(value)}" for s, value in zip(stats, values, strict=True) if value
        ]
        here = any(who.name.casefold() == name.casefold() for who in desk.scene.party())
        verb = "set" if here and (pairs or weapons) else "add pc"
        desk.run(" ".join([verb, quote(name), *pairs, *[f"with {weapons}"] * bool(weapons)]))
        desk.said = [f"The party: {', '.join(who.name for who in desk.scene.party())}."]
        return True

    fields = [
        Field("Name", editor=Editor(name)),
        Field("Weapons", "each with its spare rounds: pistol 30, club"),
        *(Field(stat.label[0].upper() + stat.label[1:]) for stat in stats),
    ]
    form = Form("New PC", ABOUT, fields, submit)
    form.footer = keys("Tab next field", "Enter adds them and starts on the next", "Esc goes back")
    return form
