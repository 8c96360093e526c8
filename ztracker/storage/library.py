"""The bestiary, weapons and armor: the built-in ones, and the GM's own over them."""

from pathlib import Path
from typing import TypeVar

from attrs import evolve

from ztracker.core.errors import Refusal, suggestion
from ztracker.core.library import Armor, Kind, Library, Weapon
from ztracker.core.ruleset import RuleSet
from ztracker.storage import codec, files
from ztracker.storage.save import stamp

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
        now = stamp(self.path)
        if not self._read or self._read[0] != now:
            built_in, own = self._load(DATA / self.path.name), self._own()
            library = Library(
                _over(built_in.creatures, own.creatures),
                _over(built_in.weapons, own.weapons),
                _over(built_in.armor, own.armor),
            )
            names = {kind.name for kind in library.creatures}
            for kind in own.creatures:
                if missing := set(kind.one_of) - names:
                    raise Refusal(f"{self.path}: {kind.name} is one of unknown {min(missing)}.")
            self._read = now, library
        return self._read[1]

    def keep(self, kind: Kind) -> None:
        own = self._own()
        data = codec.converter.unstructure(evolve(own, creatures=_over(own.creatures, (kind,))))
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
            library = codec.structure(codec.parse(data), Library)
            creatures = tuple(map(self._checked, library.creatures))
        except Refusal as refusal:
            raise Refusal(f"{path} cannot be read: {str(refusal).rstrip('.')}.") from None
        return evolve(library, creatures=creatures)

    def _checked(self, kind: Kind) -> Kind:
        stats, figures = self.rules.stats, {}
        for said, value in kind.figures.items():
            if (name := said.lower()) not in stats:
                raise Refusal(f"{kind.name} has no figure '{said}'.{suggestion(said, stats)}")
            try:
                figures[name] = None if value is None else stats[name].read(str(value))
            except Refusal as refusal:
                raise Refusal(f"in {kind.name}, {refusal}") from None
        return evolve(kind, figures=figures)


def _over(old: tuple[Item, ...], new: tuple[Item, ...]) -> tuple[Item, ...]:
    """An entry replaces the one of the same name, which keeps its spelling and its place."""
    items = {item.name.casefold(): item for item in old}
    for item in new:
        items[item.name.casefold()] = evolve(item, name=items.get(item.name.casefold(), item).name)
    return tuple(items.values())
