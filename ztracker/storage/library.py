"""The bestiary, gear, barriers and encounters: the built-in ones, and the GM's own over them."""

from collections.abc import Mapping
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from attrs import evolve

import ztracker
from ztracker.core.engine.interface import RuleSet
from ztracker.core.fight import factions, house_rules, naming, validation
from ztracker.core.model.errors import Refusal, suggestion
from ztracker.core.model.figures import Value
from ztracker.core.model.library import (
    Armor,
    Barrier,
    BestiaryEntry,
    Bond,
    Encounter,
    Item,
    Library,
    Weapon,
    named,
    over,
)
from ztracker.storage import codec, files
from ztracker.storage.codec import Json
from ztracker.storage.drafts import Drafts
from ztracker.storage.house_rules import as_sentence, as_text, check_traits

SHARED = Path(ztracker.__file__).with_name("library.json")  # what every rule set has


def data_folder(rules: RuleSet) -> Path:
    """Where a rule set keeps its library and demos."""
    return Path(next(iter(import_module(rules.package).__path__)))


def own_file(rules: RuleSet) -> Path:
    return files.home() / "library" / f"{rules.name}.json"


class LibraryStore:
    """Gives the library, reading it again whenever the GM's file has changed."""

    def __init__(self, rules: RuleSet, drafts: Drafts | None = None) -> None:
        self.rules, self.path, self.drafts = rules, own_file(rules), drafts or Drafts()
        self._read: tuple[object, Library] | None = None

    def read(self) -> Library:
        now = self.drafts.held(self.path) or files.stamp(self.path)
        if not self._read or self._read[0] != now:
            self._read = now, self._with(self.own())
        return self._read[1]

    def _with(self, own: Library) -> Library:
        built_in = self._load(data_folder(self.rules) / "library.json")
        creatures = over(built_in.creatures, own.creatures)
        names = {entry.name.casefold(): entry.name for entry in creatures}

        def spelt(entry: BestiaryEntry) -> BestiaryEntry:
            for name in entry.one_of:
                if name.casefold() not in names:
                    raise Refusal(
                        f"{self.path}: {entry.name} is one of '{name}', which is unknown."
                    )
            return evolve(entry, one_of=tuple(names[name.casefold()] for name in entry.one_of))

        return Library(
            tuple(map(spelt, creatures)),
            over(built_in.weapons, own.weapons),
            over(built_in.armor, own.armor),
            over(over(self._load(SHARED).barriers, built_in.barriers), own.barriers),
            over(built_in.bonds, own.bonds),
            over(built_in.encounters, own.encounters),
            own.tables,
            own.conditions,
        )

    def find(self, name: str) -> BestiaryEntry | None:
        """The bestiary's entry of that name, built in or the GM's own."""
        return _named(self.read().creatures, name)

    def keep(self, entry: BestiaryEntry | Encounter) -> Json:
        """Draft the GM's file with this entry in it. Returns the change, for `restock`."""
        section = "encounters" if isinstance(entry, Encounter) else "creatures"
        was = _named(getattr(self.own(), section), entry.name)
        now = _named(getattr(self._put(section, entry.name, entry), section), entry.name)
        return {"section": section, "name": entry.name, "was": _json(was), "now": _json(now)}

    def restock(self, change: Json, *, backwards: bool) -> bool:
        """Undo or redo a `keep`, unless the entry has been changed again by other means."""
        section, name = change["section"], change["name"]
        kind = Encounter if section == "encounters" else BestiaryEntry
        start, end = ("now", "was") if backwards else ("was", "now")
        expected, wanted = (change[x] and codec.structure(change[x], kind) for x in (start, end))
        found = _named(getattr(self.own(), section), name)
        if found != expected:
            return bool(found == wanted)
        try:
            self._put(section, name, wanted)
        except Refusal:  # another entry has come to depend on it
            return False
        return True

    def _put(self, section: str, name: str, entry: Any) -> Library:
        """Draft the GM's file with the entry of that name replaced or, by None, taken out."""
        own = self.own()
        items = getattr(own, section)
        if entry:
            items = over(items, (entry,))
        else:
            items = tuple(item for item in items if item is not _named(items, name))
        return self._draft(evolve(own, **{section: items}))

    def _draft(self, own: Library) -> Library:
        # It is checked first: one bad entry would make the whole file unreadable.
        own = self._checked(own)
        self._with(own)
        text = as_text(codec.unstructure(own))
        files.check_size(len(text), "your library")
        self.drafts.add(self.path, text)
        return own

    def own(self) -> Library:
        """The GM's file alone."""
        there = self.drafts.held(self.path) or self.path.exists()
        return self._load(self.path) if there else Library()

    def _load(self, path: Path) -> Library:
        data = self.drafts.read(path)
        try:
            return self._checked(codec.structure(codec.parse(data), Library))
        except Refusal as refusal:
            raise Refusal(f"{path} cannot be read: {as_sentence(refusal)}") from None

    def _checked(self, library: Library) -> Library:
        return Library(
            house_rules.check_each("creatures", library.creatures, self._creature),
            house_rules.check_each("weapons", library.weapons, self._weapon),
            house_rules.check_each("armor", library.armor, self._armor),
            house_rules.check_each("barriers", library.barriers, _barrier),
            house_rules.check_each("bonds", library.bonds, self._bond),
            house_rules.check_each("encounters", library.encounters, _encounter),
            house_rules.check_each(
                "tables", library.tables, partial(house_rules.checked_chart, self.rules)
            ),
            house_rules.check_each(
                "conditions", library.conditions, partial(house_rules.checked_condition, self.rules)
            ),
        )

    def _creature(self, entry: BestiaryEntry) -> BestiaryEntry:
        naming.check_name(entry.name, set())
        if entry.letter and not entry.letter.isalpha():
            raise Refusal(f"its letter must be a letter, not '{entry.letter}'.")
        return evolve(
            entry,
            faction=factions.name_from(entry.faction) if entry.faction else "",
            form=str(self.rules.figures["form"].read(entry.form)),
            figures=self._figures(entry.figures),
            weapons=tuple(map(self._weapon, entry.weapons)),
        )

    def _weapon(self, weapon: Weapon) -> Weapon:
        check_traits(self.rules, weapon)
        return house_rules.checked_weapon(weapon)

    def _armor(self, armor: Armor) -> Armor:
        """Even where armor has figures of its own, format 1 let it name those of a sheet."""
        given, own = armor.figures.items(), self.rules.armor_figures
        of_sheet = {name: v for name, v in given if not own or name.lower() in self.rules.figures}
        others = evolve(armor, figures={name: v for name, v in given if name not in of_sheet})
        figures: dict[str, Any] = self._figures(of_sheet)
        return evolve(
            armor, figures=figures | house_rules.checked_armor(self.rules, others).figures
        )

    def _bond(self, bond: Bond) -> Bond:
        known = self.rules.bond_figures
        for name in bond.figures.keys() - set(known):
            raise Refusal(f"a bond's figures are {', '.join(known)}; not '{name}'.")
        return bond

    def _figures(self, given: Mapping[str, Value | None]) -> dict[str, Value | None]:
        known, figures = self.rules.figures, dict[str, Value | None]()
        for said, value in given.items():
            if not (figure := known.get(said.lower())):
                raise Refusal(f"there is no figure '{said}'.{suggestion(said, known)}")
            if figure.name in figures:
                raise Refusal(f"{figure.name} is given twice.")
            if value is None and (figure.is_word or figure.name == self.rules.health_figure):
                raise Refusal(f"{figure.name} cannot be null.")
            figures[figure.name] = None if value is None else figure.read(str(value).strip())
        return figures


def _barrier(barrier: Barrier) -> Barrier:
    validation.check_barrier(barrier)
    return barrier


def _encounter(encounter: Encounter) -> Encounter:
    if not encounter.parts or not all(map(str.strip, encounter.parts)):
        raise Refusal("it needs parts, and none of them can be empty.")
    return encounter


def _named(entries: tuple[Item, ...], name: str) -> Item | None:
    return named(entries, house_rules.tidy(name))


def _json(entry: object) -> Json | None:
    return codec.unstructure(entry) if entry else None
