"""Which edition of the log was asked for, and where it may be written."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

from ztracker.commands.parser import Argument, Parser, Sources, Stage
from ztracker.core.engine.scene import Scene
from ztracker.core.model.errors import Refusal
from ztracker.session.session import Session
from ztracker.storage import campaigns, files

SAYS_PLAYERS = re.compile("player", re.IGNORECASE)
EDITION = re.compile(r"gm|player['’]?s?['’]?")


class EditionsArgument(Argument):
    """Those named before or after the file: 'gm', 'players', both or neither."""

    usage, stage = "[players | gm]", Stage.FIRST

    def choices(self, scene: Scene, sources: Sources) -> Iterable[str]:
        return "players", "gm"

    def read(self, parser: Parser) -> tuple[str, ...]:
        words, named = parser.words, []
        if words.peek() == "for" and EDITION.fullmatch(words.peek(1)):
            words.flag("for")
        for end in (0, -1):
            while words.left and EDITION.fullmatch(words.left[end].bare):
                named.append("gm" if words.left.pop(end).bare == "gm" else "players")
                if end == -1 and words.left and words.left[-1].bare == "for":
                    words.left.pop()
        return tuple(named)


def is_for_players(editions: Collection[str], file: str) -> bool:
    """Any mention of the players is enough, since that file may well be handed out."""
    if "gm" not in editions:
        return "players" in editions or bool(SAYS_PLAYERS.search(file))
    if "players" in editions or SAYS_PLAYERS.search(Path(file).name):
        raise Refusal(
            "The GM's edition has your secrets, so it never goes in a file for the players. "
            "Leave out 'gm', or name another file."
        )
    return False


def default_path(session: Session, players: bool) -> Path:
    stem = campaigns.slug(session.campaign.name)
    if not players and SAYS_PLAYERS.search(stem):
        stem = "log"
    edition = "players" if players else "gm"
    return files.unused(Path(f"{stem}-{edition}.md"), session.drafts.exists)


def check_path(session: Session, path: Path, *, forced: bool) -> None:
    real = files.real(path)
    if not real.parent.is_dir():
        raise Refusal(f"There is no folder {real.parent}.")
    there = session.drafts.exists(path)
    may_hold_play = there and real.suffix.lower() in (".json", ".jsonl")
    if may_hold_play or (real.exists() and not real.is_file()) or _is_the_save(session, real):
        raise Refusal(f"{path} cannot be replaced by a log. Name another file.")
    if there and not forced:
        raise Refusal(f"{path} is already there. Put 'force' first to replace it.")


def _is_the_save(session: Session, path: Path) -> bool:
    if not session.save:
        return False
    save = session.save.path
    if path.exists() and save.exists():
        return path.samefile(save)
    return str(path).casefold() == str(save).casefold()  # a script's new save is yet to be written
