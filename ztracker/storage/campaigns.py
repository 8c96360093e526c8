"""The campaigns on this machine: finding, naming, copying and deleting them."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from attrs import evolve

from ztracker.core.errors import Refusal, suggestion
from ztracker.storage import files
from ztracker.storage.save import Save

LONGEST_NAME, MOST_RECENT = 60, 30


def folder() -> Path:
    """Where a new campaign goes."""
    return Path("saves").absolute() if Path("saves").is_dir() else files.home() / "campaigns"


def bin_folder() -> Path:
    return files.home() / "deleted"


def slug(name: str) -> str:
    if not name.strip() or len(name) > LONGEST_NAME or not name.isprintable():
        raise Refusal(f"A name is 1 to {LONGEST_NAME} printable characters.")
    return re.sub(r"\W+", "-", name.lower()).strip("-") or "unnamed"


def new_path(name: str, within: Path | None = None) -> Path:
    within = within or folder()
    within.mkdir(parents=True, exist_ok=True)
    return files.unused(within / f"{slug(name)}.json")


def recent() -> list[Path]:
    """The last opened first."""
    try:
        return list(map(Path, files.read_text(files.home() / "recent.txt").splitlines()))
    except Refusal:
        return []


def last() -> Path | None:
    return next((path for path in recent()[:1] if path.is_file()), None)


def remember(path: Path) -> None:
    known = recent()
    if known[:1] != [path]:
        lines = list(dict.fromkeys([path, *known]))[:MOST_RECENT]
        with suppress(OSError, UnicodeError):  # a convenience, and no reason to stop a game
            files.home().mkdir(parents=True, exist_ok=True)
            files.write_atomically(files.home() / "recent.txt", "\n".join(map(str, lines)).encode())


def everything() -> list[Path]:
    """The last played first."""
    near = [path for each in (folder(), files.home() / "campaigns") for path in each.glob("*.json")]
    paths = {path.resolve() for path in (*recent(), *near) if path.is_file()}
    return sorted(paths, key=lambda path: -path.stat().st_mtime)


def deleted() -> list[Path]:
    return sorted(bin_folder().glob("*.json"), key=lambda path: -path.stat().st_mtime)


def find(said: str) -> Path:
    """A path, or the name of a known campaign."""
    if (path := Path(said).expanduser()).is_file():
        return path
    known = {each.stem: each for each in reversed(everything())}
    if found := known.get(slug(said[:LONGEST_NAME])):
        return found
    raise Refusal(f"There is no campaign called '{said}'.{suggestion(said, known)}")


@contextmanager
def _locked(path: Path) -> Iterator[Save]:
    save = Save(path)
    save.lock()
    try:
        yield save
    finally:
        save.unlock()


def _move(save: Save, to: Path) -> Path:
    shutil.move(save.path, to)
    if save.beside.is_dir():
        shutil.rmtree(Save(to).beside, ignore_errors=True)  # left by a save that is no more
        shutil.move(save.beside, Save(to).beside)
    return to


def _retitle(path: Path, name: str) -> Path:
    with _locked(path) as save:
        campaign, history = save.load()
        save.write(evolve(campaign, name=name), history)
    return path


def rename(path: Path, name: str) -> Path:
    same = path.stem == slug(name)
    _retitle(path, name)
    if same:
        return path
    with _locked(path) as save:
        moved = _move(save, new_path(name, path.parent))
    if recent()[:1] == [path]:
        remember(moved)
    return moved


def copy(path: Path, name: str) -> Path:
    original, twin = Save(path), Save(new_path(name))
    original.load()
    shutil.copyfile(original.path, twin.path)
    if original.beside.is_dir():
        shutil.copytree(original.beside, twin.beside, dirs_exist_ok=True)
    return _retitle(twin.path, name)


def delete(path: Path) -> Path:
    """Into the bin, from which `restore` brings it back."""
    with _locked(path) as save:
        return _move(save, new_path(path.stem[:LONGEST_NAME], bin_folder()))


def restore(path: Path) -> Path:
    return _move(Save(path), new_path(path.stem[:LONGEST_NAME]))
