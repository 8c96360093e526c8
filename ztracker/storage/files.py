"""Where the tracker keeps things, and how a file is read and written."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from ztracker.core.errors import Refusal

MEGABYTE = 1024 * 1024
LARGEST_FILE = 50 * MEGABYTE


def path_of(said: str | Path) -> Path:
    """With ~ for the home folder. Unlike `Path.expanduser`, it takes ~nobody for a name."""
    return Path(os.path.expanduser(said))  # noqa: PTH111


def home() -> Path:
    if chosen := os.environ.get("ZTRACKER_HOME"):
        return path_of(chosen).absolute()
    from platformdirs import user_data_path

    return user_data_path("ztracker", appauthor=False)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return _limited(file, path)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {cause(error)}.") from None


def read_text(path: Path) -> str:
    return _decode(read_bytes(path), path)


def read_stream(stream: BinaryIO, source: str) -> str:
    return _decode(_limited(stream, source), source)


def _limited(stream: BinaryIO, source: object) -> bytes:
    pieces = [stream.read(MEGABYTE)]
    while len(pieces[-1]) == MEGABYTE and len(pieces) * MEGABYTE <= LARGEST_FILE:
        pieces.append(stream.read(MEGABYTE))
    if sum(map(len, pieces)) > LARGEST_FILE:
        raise Refusal(f"{source} is over {LARGEST_FILE >> 20} MB, the most that the tracker reads.")
    return b"".join(pieces)


def _decode(data: bytes, source: object) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(f"{source}, line {line}: this is not UTF-8 text. Save it as UTF-8.") from None


def write_atomically(path: Path, data: bytes) -> None:
    """Whatever happens, the file holds all of the old or all of the new."""
    temporary = path.with_name(f".{path.name}.tmp")
    try:
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    except OSError as error:
        with suppress(OSError):
            temporary.unlink()
        raise OSError(error.errno, cause(error), str(path)) from None


def stamp(path: Path) -> tuple[int, int, int] | None:
    """Something that changes whenever the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def newest_first(paths: Iterable[Path]) -> list[Path]:
    """Those that are files."""
    return sorted(filter(os.path.isfile, paths), key=lambda path: -path.stat().st_mtime_ns)


def beside(save: Path) -> Path:
    """The folder with a save's history, checkpoints and spare copy."""
    return save.with_name(f"{save.name}.history")


def unused(path: Path) -> Path:
    """The path, or the first like it with a number that nothing has, nor has left a history."""
    stem, number = path.stem, 1
    while path.exists() or beside(path).exists():
        number += 1
        path = path.with_stem(f"{stem}-{number}")
    return path


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def refusal(error: OSError) -> Refusal:
    return Refusal(f"{error.filename or 'Reading or writing failed'}: {cause(error)}.")
