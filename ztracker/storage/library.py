"""The bestiary, weapons and armor: the built-in ones, and the GM's own over them."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar
from unicodedata import normalize

from attrs import evolve

from ztracker.core import consistency, naming
from ztracker.core.errors import Refusal, suggestion
from ztracker.core.library import Armor, Kind, Library, Weapon
from ztracker.core.ruleset import RuleSet
from ztracker.core.stats import Value
from ztracker.storage import codec, files
from ztracker.storage.codec import Json
from ztracker.storage.drafts import Drafts

DATA = Path(__file__).parent.parent / "data"
Item = TypeVar("Item", Kind, Weapon, Armor)


def own_file(rules: RuleSet) -> Path:
    return files.home() / "library" / f"{rules.name}.json"


class Shelf:
    """Gives the library, reading it again whenever the GM's file has changed."""

    def __init__(self, rules: RuleSet, drafts: Drafts | None = None) -> None:
        self.rules, self.path, self.drafts = rules, own_file(rules), drafts or Drafts()
        self._read: tuple[object, Library] | None = None

    def __call__(self) -> Library:
        now = self.drafts.held(self.path) or files.stamp(self.path)
        if not self._read or self._read[0] != now:
            self._read = now, self._with(self._own())
        return self._read[1]

    def _with(self, own: Library) -> Library:
        built_in = self._load(DATA / self.path.name)
        creatures = _over(built_in.creatures, own.creatures)
        names = {kind.name.casefold(): kind.name for kind in creatures}

        def spelt(kind: Kind) -> Kind:
            for name in kind.one_of:
                if name.casefold() not in names:
                    raise Refusal(f"{self.path}: {kind.name} is one of '{name}', which is unknown.")
            return evolve(kind, one_of=tuple(names[name.casefold()] for name in kind.one_of))

        return Library(
            tuple(map(spelt, creatures)),
            _over(built_in.weapons, own.weapons),
            _over(built_in.armor, own.armor),
        )

    def find(self, name: str) -> Kind | None:
        """The bestiary's entry of that name, built in or the GM's own."""
        return _named(self().creatures, name)

    def keep(self, kind: Kind) -> Json:
        """Draft the GM's file with this entry in it. Returns the change, for `restock`."""
        own = self._own()
        was = _named(own.creatures, kind.name)
        own = self._draft(evolve(own, creatures=_over(own.creatures, (kind,))))
        return {
            "name": kind.name,
            "was": _json(was),
            "now": _json(_named(own.creatures, kind.name)),
        }

    def restock(self, change: Json, *, backwards: bool) -> bool:
        """Undo or redo a `keep`, unless the entry has been changed again by other means."""
        start, end = ("now", "was") if backwards else ("was", "now")
        expected, wanted = (change[x] and codec.structure(change[x], Kind) for x in (start, end))
        own = self._own()
        found = _named(own.creatures, change["name"])
        if found != expected:
            return found == wanted
        if wanted:
            creatures = _over(own.creatures, (wanted,))
        else:
            creatures = tuple(kind for kind in own.creatures if kind is not found)
        try:
            self._draft(evolve(own, creatures=creatures))
        except Refusal:  # another entry has come to depend on it
            return False
        return True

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
            _each("weapons", library.weapons, _weapon),
            _each("armor", library.armor, self._armor),
        )

    def _creature(self, kind: Kind) -> Kind:
        naming.check_name(kind.name, set())
        if kind.letter and not kind.letter.isalpha():
            raise Refusal(f"its letter must be a letter, not '{kind.letter}'.")
        return evolve(
            kind,
            form=str(self.rules.stats["form"].read(kind.form)),
            figures=self._figures(kind.figures),
            weapons=tuple(map(_weapon, kind.weapons)),
        )

    def _armor(self, armor: Armor) -> Armor:
        figures: dict[str, Any] = self._figures(armor.figures)
        return evolve(armor, figures=figures)

    def _figures(self, given: Mapping[str, Value | None]) -> dict[str, Value | None]:
        stats, figures = self.rules.stats, dict[str, Value | None]()
        for said, value in given.items():
            if not (stat := stats.get(said.lower())):
                raise Refusal(f"there is no figure '{said}'.{suggestion(said, stats)}")
            if stat.name in figures:
                raise Refusal(f"{stat.name} is given twice.")
            if value is None and (stat.choices or stat.free or stat.name == "hp"):
                raise Refusal(f"{stat.name} cannot be null.")
            figures[stat.name] = None if value is None else stat.read(str(value).strip())
        return figures


def _named(kinds: tuple[Kind, ...], name: str) -> Kind | None:
    wanted = _tidy(name).casefold()
    return next((kind for kind in kinds if kind.name.casefold() == wanted), None)


def _tidy(name: str) -> str:
    """As a command would have it."""
    return " ".join(normalize("NFC", name).split())


def _json(kind: Kind | None) -> Json | None:
    return codec.unstructure(kind) if kind else None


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


def _weapon(weapon: Weapon) -> Weapon:
    consistency.check_weapon(weapon)
    if not 1 <= weapon.threat <= 20:
        raise Refusal(f"the threat of {weapon.name} is a face of the d20, not {weapon.threat}.")
    return weapon


def _over(old: tuple[Item, ...], new: tuple[Item, ...]) -> tuple[Item, ...]:
    """An entry replaces the one of the same name, which keeps its spelling and its place."""
    items = {item.name.casefold(): item for item in old}
    for item in new:
        items[item.name.casefold()] = evolve(item, name=items.get(item.name.casefold(), item).name)
    return tuple(items.values())
