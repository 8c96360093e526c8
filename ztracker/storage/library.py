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

DATA = Path(__file__).parent.parent / "data"
Item = TypeVar("Item", Kind, Weapon, Armor)


def own_file(rules: RuleSet) -> Path:
    return files.home() / "library" / f"{rules.name}.json"


class Shelf:
    """Gives the library, reading it again whenever the GM's file has changed."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules, self.path = rules, own_file(rules)
        self._read: tuple[object, Library] | None = None

    def __call__(self) -> Library:
        now = files.stamp(self.path)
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

    def keep(self, kind: Kind) -> None:
        own = self._own()
        # It is checked first: one bad entry would make the whole file unreadable.
        own = self._checked(evolve(own, creatures=_over(own.creatures, (kind,))))
        data = codec.unstructure(own)
        sections = (
            f'  "{name}": [\n'
            + ",\n".join(f"    {codec.compact(item)}" for item in items)
            + "\n  ]"
            for name, items in data.items()
        )
        self.path.parent.mkdir(parents=True, exist_ok=True)
        files.write_atomically(self.path, ("{\n" + ",\n".join(sections) + "\n}\n").encode())

    def _own(self) -> Library:
        return self._load(self.path) if self.path.exists() else Library()

    def _load(self, path: Path) -> Library:
        data = files.read_bytes(path)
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


def _each(section: str, items: tuple[Item, ...], check: Callable[[Item], Item]) -> tuple[Item, ...]:
    checked: dict[str, Item] = {}
    for index, item in enumerate(items):
        name = " ".join(normalize("NFC", item.name).split())  # as a command would have it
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
