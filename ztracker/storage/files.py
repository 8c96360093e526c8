"""Where the tracker keeps things, and how a file is read and written."""

import os
from pathlib import Path
from typing import BinaryIO

from ztracker.core.errors import Refusal

LARGEST_FILE = 50 * 1024 * 1024


def home() -> Path:
    if chosen := os.environ.get("ZTRACKER_HOME"):
        return Path(chosen).expanduser().absolute()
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
    data = stream.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise Refusal(f"{source} is over {LARGEST_FILE >> 20} MB, the most that the tracker reads.")
    return data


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
    except OSError:
        temporary.unlink(missing_ok=True)
        raise


def unused(path: Path) -> Path:
    """The path, or the first like it with a number that nothing has."""
    stem, number = path.stem, 1
    while path.exists():
        number += 1
        path = path.with_stem(f"{stem}-{number}")
    return path


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
