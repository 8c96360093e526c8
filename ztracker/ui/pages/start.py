"""The start screen: every campaign, and the way to a new one."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from ztracker.commands.words import quote
from ztracker.core.errors import Refusal
from ztracker.core.rulesets import RULE_SETS, scene_of
from ztracker.session import Request, Session, script
from ztracker.storage import campaigns
from ztracker.storage.codec import Damaged
from ztracker.storage.save import Missing, Save, read
from ztracker.ui.pages.form import Field, Form
from ztracker.ui.pages.menu import STEPS, Menu
from ztracker.ui.sitting import Sitting
from ztracker.ui.text import keys
from ztracker.views.board import round_name
from ztracker.views.listing import Listing, Row, heading

NOBODY = "nobody"


class StartScreen(Menu):
    footer = keys("Enter opens", "n new", "r rename", "c copy", "d delete", "q quit")

    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.pages, self.play = sitting, sitting.pages, sitting.play
        super().__init__(self._listing(), self._choose, self._listing)

    def _listing(self) -> Listing:
        paths = campaigns.everything()
        saved = [_describe(path, "open") for path in paths]
        binned = [_describe(path, "restore") for path in campaigns.deleted()]
        self.saved = {f"{row.name} ({p.name})": p for row, p in zip(saved, paths, strict=True)}
        saved += [
            Row(path.name, "missing, but its spare copy is there", f"open {path}")
            for path in campaigns.missing()
        ]
        rows = [
            *[heading("Campaigns")] * bool(saved),
            *saved,
            heading("Start"),
            Row("New campaign", "a name, a rule set and a party", "new"),
            *(
                Row(f"Demo: {demo.title}", demo.about, f"demo {key}")
                for key, demo in script.DEMOS.items()
            ),
            *[heading("Deleted: Enter brings one back")] * bool(binned),
            *binned,
        ]
        return Listing("ztracker", rows)

    def press(self, key: str) -> bool:
        action, _, path = self.row.command.partition(" ") if self.row else ("", "", "")
        if key == "q":
            self.sitting.ask(Request("quit"))
        elif key == "n":
            self._new()
        elif key == "r" and action == "open":
            self._name("Rename", campaigns.rename, Path(path))
        elif key == "c" and action == "open":
            self._name("Copy", campaigns.copy, Path(path))
        elif key == "d" and action == "open":
            self._confirm(
                "Delete it?", "Delete", "it can be brought back", campaigns.delete, Path(path)
            )
        elif key == "escape":
            if last := campaigns.last():
                self._open(last)
        elif key in ("j", "k"):
            super().press("down" if key == "j" else "up")
        elif key in ("enter", *STEPS):
            super().press(key)
        return True

    def paste(self, text: str) -> None:
        """Letters are keys here, so there is no search to paste into."""

    def _select(self, path: Path) -> None:
        """List them afresh, and stay with this campaign wherever it now comes."""
        self.refresh()
        wanted = f"open {path.resolve()}"
        self.index = next((i for i, row in enumerate(self.rows) if row.command == wanted), 1)

    def _choose(self, row: Row) -> None:
        action, _, argument = row.command.partition(" ")
        if action == "new":
            self._new()
        elif action == "demo":
            self.play(script.demo(argument))
        elif action == "restore":
            self._select(campaigns.restore(Path(argument)))
        else:
            self._open(Path(argument))

    def _open(self, path: Path) -> None:
        def recover(path: Path) -> None:
            self.play(Session.recover(path))

        try:
            self.play(Session.open(path, live=True))
        except Damaged as damaged:
            if Save(path).can_recover():
                title = "It is missing" if isinstance(damaged, Missing) else "It is damaged"
                self._confirm(title, "Recover", "open the last good copy", recover, path)
            raise

    def _confirm(
        self, title: str, verb: str, about: str, act: Callable[[Path], object], path: Path
    ) -> None:
        def choose(row: Row) -> None:
            self.pages.pop()
            if row.command == "yes":
                act(path)
                self.refresh()

        rows = [Row("No", "leave it as it is", "no"), Row(f"Yes, {verb.lower()}", about, "yes")]
        self.pages.append(Menu(Listing(f"{path.name}: {title}", rows), choose))

    def _name(self, verb: str, act: Callable[[Path, str], Path], path: Path) -> None:
        def submit(name: str) -> bool:
            self._select(act(path, name))
            return False

        self.pages.append(Form(f"{verb} {path.name}", "", [Field("New name")], submit))

    def _new(self) -> None:
        def submit(name: str, rules: str, party: str, source: str) -> bool:
            name = name or "New campaign"
            session = Session.create(campaigns.new_path(name), name, rules, live=False)
            names = ", ".join(quote(each.strip()) for each in party.split(",") if each.strip())
            try:
                if source != NOBODY:
                    session.run(f'party from "{self.saved[source]}"')
                session.live = True
                if names:
                    session.run(f"add pc {names}")
            except Refusal:
                session.close()
                raise
            session.write()
            self.play(session)
            return False

        fields = [
            Field("Name", "New campaign"),
            Field("Rules", choices=tuple(RULE_SETS)),
            Field("Party", "names, with commas between: Ana, Ben"),
            Field("Bring over", choices=(NOBODY, *self.saved)),
        ]
        about = (
            "d20 is a d20 Modern variant; island is the Vancouver Island rules. The party can be "
            "added later, or brought over from another campaign under the same rules."
        )
        self.pages.append(Form("New campaign", about, fields, submit))


def _describe(path: Path, action: str) -> Row:
    played = f"{datetime.fromtimestamp(path.stat().st_mtime):%d %b %Y %H:%M}"
    try:
        scene = scene_of(read(path)[0])
    except Refusal:
        return Row(path.name, f"cannot be read; last played {played}", f"{action} {path}")
    party = ", ".join(who.name for who in scene.party()[:8]) or "no party"
    text = f"{party}; {round_name(scene).lower()}; {scene.rules.name}; {played}"
    return Row(scene.campaign.name, text, f"{action} {path}")
