"""The bestiary, gear, barriers and encounters: the built-in ones, and the GM's own over them."""

from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar
from unicodedata import normalize

from attrs import evolve

import ztracker
from ztracker import plugins
from ztracker.core.engine.interface import RuleSet
from ztracker.core.fight import factions, naming, validation
from ztracker.core.model.errors import Refusal, suggestion
from ztracker.core.model.figures import Value
from ztracker.core.model.library import (
    Armor,
    Barrier,
    BestiaryEntry,
    Bond,
    Encounter,
    Library,
    Weapon,
)
from ztracker.storage import codec, files
from ztracker.storage.codec import Json
from ztracker.storage.drafts import Drafts

Item = TypeVar("Item", BestiaryEntry, Weapon, Armor, Barrier, Bond, Encounter)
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
            self._read = now, self._with(self._own())
        return self._read[1]

    def _with(self, own: Library) -> Library:
        built_in = self._load(data_folder(self.rules) / "library.json")
        creatures = _over(built_in.creatures, own.creatures)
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
            _over(built_in.weapons, own.weapons),
            _over(built_in.armor, own.armor),
            _over(_over(self._load(SHARED).barriers, built_in.barriers), own.barriers),
            _over(built_in.bonds, own.bonds),
            _over(built_in.encounters, own.encounters),
        )

    def find(self, name: str) -> BestiaryEntry | None:
        """The bestiary's entry of that name, built in or the GM's own."""
        return _named(self.read().creatures, name)

    def keep(self, entry: BestiaryEntry | Encounter) -> Json:
        """Draft the GM's file with this entry in it. Returns the change, for `restock`."""
        section = "encounters" if isinstance(entry, Encounter) else "creatures"
        was = _named(getattr(self._own(), section), entry.name)
        now = _named(getattr(self._put(section, entry.name, entry), section), entry.name)
        return {"section": section, "name": entry.name, "was": _json(was), "now": _json(now)}

    def restock(self, change: Json, *, backwards: bool) -> bool:
        """Undo or redo a `keep`, unless the entry has been changed again by other means."""
        section, name = change["section"], change["name"]
        kind = Encounter if section == "encounters" else BestiaryEntry
        start, end = ("now", "was") if backwards else ("was", "now")
        expected, wanted = (change[x] and codec.structure(change[x], kind) for x in (start, end))
        found = _named(getattr(self._own(), section), name)
        if found != expected:
            return bool(found == wanted)
        try:
            self._put(section, name, wanted)
        except Refusal:  # another entry has come to depend on it
            return False
        return True

    def _put(self, section: str, name: str, entry: Any) -> Library:
        """Draft the GM's file with the entry of that name replaced or, by None, taken out."""
        own = self._own()
        items = getattr(own, section)
        if entry:
            items = _over(items, (entry,))
        else:
            items = tuple(item for item in items if item is not _named(items, name))
        return self._draft(evolve(own, **{section: items}))

    def _draft(self, own: Library) -> Library:
        # It is checked first: one bad entry would make the whole file unreadable.
        own = self._checked(own)
        self._with(own)
        data = codec.unstructure(own)
        sections = (
            f'  "{name}": [\n'
            + ",\n".join(f"    {codec.compact(item)}" for item in items)
            + "\n  ]"
            for name, items in data.items()
        )
        text = ("{\n" + ",\n".join(sections) + "\n}\n").encode()
        files.check_size(len(text), "your library")
        self.drafts.add(self.path, text)
        return own

    def _own(self) -> Library:
        there = self.drafts.held(self.path) or self.path.exists()
        return self._load(self.path) if there else Library()

    def _load(self, path: Path) -> Library:
        data = self.drafts.read(path)
        try:
            return self._checked(codec.structure(codec.parse(data), Library))
        except Refusal as refusal:
            raise Refusal(f"{path} cannot be read: {str(refusal).rstrip('.')}.") from None

    def _checked(self, library: Library) -> Library:
        return Library(
            _each("creatures", library.creatures, self._creature),
            _each("weapons", library.weapons, self._weapon),
            _each("armor", library.armor, self._armor),
            _each("barriers", library.barriers, _barrier),
            _each("bonds", library.bonds, self._bond),
            _each("encounters", library.encounters, _encounter),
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
        validation.check_weapon(weapon)
        if not 1 <= weapon.threat <= 20:
            raise Refusal(f"the threat of {weapon.name} is from 1 to 20, not {weapon.threat}.")
        known = self.rules.weapon_traits
        for trait in weapon.traits.difference(known):
            # One that was copied from another rule set's library does no harm.
            if not any(trait in rules.weapon_traits for rules in plugins.all_rule_sets()):
                raise Refusal(f"a trait is one of {', '.join(known)}; not '{trait}'.")
        return weapon

    def _armor(self, armor: Armor) -> Armor:
        figures: dict[str, Any] = self._figures(armor.figures)
        return evolve(armor, figures=figures)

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
    wanted = _tidy(name).casefold()
    return next((entry for entry in entries if entry.name.casefold() == wanted), None)


def _tidy(name: str) -> str:
    """As a command would have it."""
    return " ".join(normalize("NFC", name).split())


def _json(entry: object) -> Json | None:
    return codec.unstructure(entry) if entry else None


def _each(section: str, items: tuple[Item, ...], check: Callable[[Item], Item]) -> tuple[Item, ...]:
    checked: dict[str, Item] = {}
    for index, item in enumerate(items):
        name = _tidy(item.name)
        try:
            if not name or name.casefold() in checked:
                raise Refusal("each entry needs a name of its own.")
            checked[name.casefold()] = check(evolve(item, name=name))
        except Refusal as refusal:
            raise Refusal(f"$.{section}[{index}] ({name}): {refusal}") from None
    return tuple(checked.values())


def _over(old: tuple[Item, ...], new: tuple[Item, ...]) -> tuple[Item, ...]:
    """An entry replaces the one of the same name, which keeps its spelling and its place."""
    items = {item.name.casefold(): item for item in old}
    for item in new:
        items[item.name.casefold()] = evolve(item, name=items.get(item.name.casefold(), item).name)
    return tuple(items.values())
