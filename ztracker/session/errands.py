"""Commands that are about the campaign as a whole, or the files around it."""

from pathlib import Path

from attrs import evolve

from ztracker.commands.adding import read_figures, stat_block_kind
from ztracker.commands.call import Reading
from ztracker.commands.registry import CAMPAIGN, PEOPLE, verb
from ztracker.commands.words import Words
from ztracker.core import roster
from ztracker.core.errors import Refusal
from ztracker.core.events import Entry
from ztracker.core.figures import SHARED_STATS
from ztracker.core.rulesets import scene_of
from ztracker.core.table import Table
from ztracker.session.session import Request, Session
from ztracker.storage import campaigns, files
from ztracker.storage.save import Save, read
from ztracker.views.board import round_name
from ztracker.views.export import as_markdown
from ztracker.views.listing import Listing, Row


@verb(CAMPAIGN, "undo", key="u", errand=True)
def undo(session: Session, words: Reading) -> str:
    """Take back one whole command."""
    words.nothing_more()
    return f"Undone: {session.undo()}"


@verb(CAMPAIGN, "redo", key="U", errand=True)
def redo(session: Session, words: Reading) -> str:
    """Do again what was undone."""
    words.nothing_more()
    return f"Redone: {session.redo()}"


def _rest(words: Reading) -> str:
    """A path or a name as it was typed, without any comment after it."""
    if len(words.left) < 2:
        return words.joined()
    last = words.left[-1]
    return words.line[words.left[0].start : last.start + len(last.text) + 2 * last.quoted]


def _checkpoints(session: Session) -> Path:
    if not session.save:
        raise Refusal("Checkpoints are kept beside the save, and there is none: use --save.")
    return session.save.checkpoints


@verb(CAMPAIGN, "checkpoint NAME", "checkpoint before the boss", errand=True)
def checkpoint(session: Session, words: Reading) -> str:
    """Keep the campaign as it stands, to go back to."""
    path = campaigns.new_path(words.joined() or "checkpoint", _checkpoints(session))
    campaign = evolve(session.campaign, pending=None)
    files.write_atomically(path, session.history.writer.text(campaign, {}))
    return f"Kept as the checkpoint {path.stem}."


@verb(CAMPAIGN, "restore [NAME]", "restore before the boss", errand=True)
def restore(session: Session, words: Reading) -> Listing | None:
    """Go back to a checkpoint, or list them. It can be undone."""
    paths = files.newest_first(_checkpoints(session).glob("*.json"))
    known = {path.stem: path for path in paths}
    if not known:
        raise Refusal("There is no checkpoint yet: 'checkpoint NAME' keeps one.")
    if not words.left:
        rows = [Row(name, _stage(path), f"restore {name}") for name, path in known.items()]
        return Listing("Checkpoints", rows)
    session.check_no_question()
    said = campaigns.slug(words.joined())
    name = said if said in known else Words(said).choice(known, "checkpoint")
    campaign = evolve(read(known[name])[0], name=session.campaign.name, pending=None)
    if campaign.rules != session.campaign.rules:
        raise Refusal(f"The checkpoint {name} is of a campaign under other rules.")
    entry = Entry(scene_of(campaign).time, f"Back to the checkpoint {name}")
    session.commit(f"restore {name}", campaign, (entry,))
    return None


def _stage(checkpoint: Path) -> str:
    try:
        return round_name(scene_of(read(checkpoint)[0]))
    except Refusal:
        return "It cannot be read"


@verb(PEOPLE, "party from CAMPAIGN", "party from saves/example-road.json", errand=True)
def party(session: Session, words: Reading) -> None:
    """Bring over another campaign's party, wounds, gear, infections and all."""
    session.check_no_question()
    if words.peek() == "from":
        words.flag("from")
    other = read(campaigns.find(_rest(words) or words.take("which campaign")))[0]
    table = Table(session.campaign, session.rules)
    roster.bring_over(table, scene_of(other))
    session.commit(words.line, table.close(), tuple(event.entry() for event in table.events))


@verb(PEOPLE, "keep WHO [as NAME] | from FILE", "keep z1 as riot zombie", errand=True)
def keep(session: Session, words: Reading) -> str:
    """Put a creature in your bestiary, for any campaign under these rules."""
    if words.order.attachment:
        kind, account = stat_block_kind(words)
    else:
        who = words.target({"as"})
        words.flag("as")
        series = who.name.rstrip("0123456789")
        kind, account = session.rules.creatures.as_kind(who), []
        kind = evolve(
            kind,
            name=words.joined() or who.name,
            side="other" if who.side == "party" else who.side,
            letter=series if len(series) == 1 else "",
            weapons=who.weapons,
            boss=who.boss,
            note=who.note,
        )
    session.shelf.keep(evolve(kind, about="Your own"))
    return "\n".join([*account, f"{kind.name} is in your bestiary, {session.shelf.path}."])


@verb(PEOPLE, "stock KIND STAT VALUE…", "stock survivor str 11", errand=True)
def stock(session: Session, words: Reading) -> str:
    """Change a bestiary entry's figures, for creatures added from now on."""
    known = {kind.name: kind for kind in session.shelf().creatures}
    kind = known[words.choice(known, "kind of creature")]
    figures = read_figures(words)
    words.nothing_more()
    if not figures or figures.keys() & {*SHARED_STATS, "form"}:
        raise Refusal(f"Give it figures of its own, as in '{words.verb.example}'.")
    session.shelf.keep(evolve(kind, figures=kind.figures | figures, about="Your own figures"))
    return f"{kind.name} is changed in your bestiary, {session.shelf.path}."


@verb(CAMPAIGN, "export [players] [FILE]", "export players", errand=True)
def export(session: Session, words: Reading) -> str:
    """Write the whole log as Markdown: your edition, or the players'."""
    players = words.peek() == "players" and words.flag("players")
    if words.peek() == "gm":
        words.flag("gm")
    name = session.campaign.name
    default = Path(f"{campaigns.slug(name)}-{'players' if players else 'gm'}.md")
    path = files.path_of(_rest(words)) if words.left else files.unused(default)
    if path.exists() and (path.is_symlink() or not path.is_file() or _is_kept(session.save, path)):
        raise Refusal(f"{path} cannot be replaced by a log. Name another file.")
    if path.exists() and not words.forced:
        raise Refusal(f"{path} is already there. Put 'force' first to replace it.")
    files.write_atomically(path, as_markdown(name, session.history.log(), players=players).encode())
    return f"The log is in {path.absolute()}."


def _is_kept(save: Save | None, path: Path) -> bool:
    """Whether it may be a save, a library or a history."""
    return path.suffix in (".json", ".jsonl") or bool(save and path.resolve() == save.path)


@verb(CAMPAIGN, "save [FILE]", errand=True)
def save(session: Session, words: Reading) -> str:
    """Every action is saved anyway. With FILE, carry on there: the way out of a full disk."""
    elsewhere = Save(Path(_rest(words))) if words.left else None
    if elsewhere and not (session.save and session.save.path == elsewhere.path):
        session.move_to(elsewhere)
    elif session.live:
        session.write()
    if not session.save:
        return "Nothing is saved: name a file, or use --save."
    return session.trouble or f"Saved in {session.save.path}."


@verb(CAMPAIGN, "campaigns", key="C", errand=True)
def choose_campaign(session: Session, words: Reading) -> Request:
    """Go to the start screen, to open, create, rename, copy or delete a campaign."""
    return Request("campaigns")


@verb(CAMPAIGN, "quit", key="q", errand=True)
def leave(session: Session, words: Reading) -> Request:
    """Leave. Everything is saved, an open question included."""
    return Request("quit", "force" * words.forced)
