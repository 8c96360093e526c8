"""A saved campaign to test with, and the things that can happen to it."""

import errno
import json
import os
from pathlib import Path

import pytest

from tests.game import Game
from ztracker.session import Session


@pytest.fixture
def path(tmp_path):
    return tmp_path / "fight.json"


@pytest.fixture
def game(path):
    """Ana is up, then Z1 to Z3, each with 20 in the body."""
    game = Game("add pc Ana hp 38 def 14 init 17", "add 3 init 12", "start", path=path)
    yield game
    game.session.close()


def reopen(game):
    """As after `kill -9`: the lock is dropped, and nothing else is done on the way out."""
    game.session.save.unlock()
    game.session = Session.open(game.session.save.path, live=True)
    return game


def edit(path, change):
    data = json.loads(path.read_bytes())
    change(data)
    path.write_text(json.dumps(data))


def fail_writes(monkeypatch, when=lambda path: True, code=errno.ENOSPC):
    """Like a full disk, it lets a little through first. Returns what mends the disk."""
    really_open = Path.open

    def opening(path, mode="r", *args, **options):
        if mode[0] in "wa" and when(path):
            if code == errno.ENOSPC:
                with really_open(path, mode[0] + "b") as file:
                    file.write(b'\n["torn')
            raise OSError(code, os.strerror(code), str(path))
        return really_open(path, mode, *args, **options)

    monkeypatch.setattr(Path, "open", opening)
    return lambda: monkeypatch.setattr(Path, "open", really_open)
