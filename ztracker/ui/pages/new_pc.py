"""The quick form for a PC."""

from ztracker.commands.words import quote
from ztracker.ui.desk import Desk
from ztracker.ui.editor import Editor
from ztracker.ui.pages.form import Field, Form

ABOUT = (
    "Only the name is needed: any other figure is asked for when it first matters. "
    "Enter adds this PC and starts on the next; Esc goes back to the fight."
)


def new_pc(desk: Desk, name: str) -> Form:
    stats = [desk.session.rules.stats[stat] for stat in desk.session.rules.pc_form]

    def submit(name: str, *values: str) -> bool:
        if not name:
            return False
        *figures, weapons = values
        pairs = [
            f"{s.name} {s.read(value)}" for s, value in zip(stats, figures, strict=True) if value
        ]
        desk.run(" ".join(["add pc", quote(name), *pairs, *[f"with {weapons}"] * bool(weapons)]))
        desk.said = [f"The party: {', '.join(who.name for who in desk.scene.party())}."]
        return True

    fields = [
        Field("Name", editor=Editor(name)),
        *(Field(stat.label[0].upper() + stat.label[1:]) for stat in stats),
        Field("Weapons", "each with its spare rounds: pistol 30, club"),
    ]
    return Form("New PC", ABOUT, fields, submit)
