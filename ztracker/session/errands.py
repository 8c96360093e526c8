"""Commands that are about the campaign as a whole, or the files around it."""

from pathlib import Path

from attrs import evolve

from ztracker.commands.adding import read_figures, stat_block_kind
from ztracker.commands.call import Reading
from ztracker.commands.registry import CAMPAIGN, PEOPLE, verb
from ztracker.commands.words import quote
from ztracker.core import roster
from ztracker.core.durations import date
from ztracker.core.errors import Refusal
from ztracker.core.events import Entry
from ztracker.core.figures import SHARED_STATS
from ztracker.core.rulesets import scene_of
from ztracker.core.table import Table
from ztracker.session import exporting
from ztracker.session.session import Request, Session
from ztracker.storage import campaigns, checkpoints, files
from ztracker.storage.checkpoints import Checkpoint
from ztracker.storage.save import Save, parse, read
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


@verb(CAMPAIGN, "answer [ANSWER | all]", "answer all", errand=True)
def answer(session: Session, words: Reading) -> str:
    """Answer the open question from a script. With no answer it is rolled, as by Enter, and
    'all' rolls those that follow too.
    """
    said = words.joined()
    if said.lower() == "all":
        while session.halt:
            session.answer("")
    elif session.halt:
        session.answer(said)
    else:
        raise Refusal("There is no open question to answer.")
    return f"Next: {session.halt.question.text}" if session.halt else "No question is open."


def _rest(words: Reading) -> str:
    """A path or a name as it was typed, without any comment after it."""
    if len(words.left) < 2:
        return words.joined()
    last = words.left[-1]
    return words.line[words.left[0].start : last.start + len(last.text) + 2 * last.quoted]


def _save_of(session: Session) -> Save:
    if not session.save:
        raise Refusal("Checkpoints are kept beside the save, and there is none: use --save.")
    return session.save


@verb(CAMPAIGN, "checkpoint NAME", "checkpoint before the boss", errand=True)
def checkpoint(session: Session, words: Reading) -> str:
    """Keep the campaign as it stands, to go back to."""
    save, name = _save_of(session), words.joined() or "checkpoint"
    campaigns.check_name(name)
    name = checkpoints.free_name(name, checkpoints.listed(save, session.drafts))
    text = session.history.writer.text(evolve(session.campaign, pending=None), {})
    session.write_file(save.checkpoints / checkpoints.file_name(name), text)
    return f"Kept as the checkpoint {name}."


@verb(CAMPAIGN, "restore [NAME]", "restore before the boss", errand=True)
def restore(session: Session, words: Reading) -> Listing | None:
    """Go back to a checkpoint or a kept copy of the save, or list them. It can be undone."""
    known = checkpoints.listed(_save_of(session), session.drafts)
    if not known:
        raise Refusal("There is no checkpoint yet: 'checkpoint NAME' keeps one.")
    if not words.left:
        return Listing("Checkpoints", [_checkpoint_row(session, each) for each in known.values()])
    session.check_no_question()
    chosen = known[checkpoints.find(words.joined(), known)]
    campaign, bookmark = parse(session.drafts.read(chosen.path), chosen.path)
    if campaign.rules != session.campaign.rules:
        raise Refusal(f"{chosen.path} is a campaign under other rules. Open that file instead.")
    campaign = evolve(campaign, name=session.campaign.name, pending=None)
    # A kept copy has a log of its own, if the history file holds it.
    own_log = (
        bookmark.head if bookmark.head and session.history.journal.record(bookmark.head) else None
    )
    head = session.history.head
    if own_log and own_log.number > (head.number if head else 0):
        public = "Play goes on from where it was left"
    else:
        public = "Time is turned back"
    where = f"the copy {chosen.name}" if chosen.kept else f"the checkpoint {chosen.name}"
    entry = Entry(scene_of(campaign).time, public, where, public)
    session.commit(_restore_command(chosen), campaign, (entry,), log_from=own_log)
    return None


def _restore_command(checkpoint: Checkpoint) -> str:
    name = checkpoint.name
    return f"restore {name}" if '"' in name else f"restore {quote(name)}"


def _checkpoint_row(session: Session, checkpoint: Checkpoint) -> Row:
    try:
        scene = scene_of(parse(session.drafts.read(checkpoint.path), checkpoint.path)[0])
        about = f"{round_name(scene)}, {date(scene.time)}"
    except Refusal:
        about = "It cannot be read"
    if checkpoint.kept:
        about += "; another version of the save"
    return Row(checkpoint.name, about, _restore_command(checkpoint))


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
    kind = evolve(kind, about="Your own")
    old = session.shelf.find(kind.name)
    if old and evolve(old, name=kind.name) != kind and not words.forced:
        raise Refusal(f"{old.name} is already in the bestiary. Put 'force' first to replace it.")
    session.keep(words.line, kind)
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
    session.keep(words.line, evolve(kind, figures=kind.figures | figures, about="Your own figures"))
    return f"{kind.name} is changed in your bestiary, {session.shelf.path}."


@verb(CAMPAIGN, "export [players] [FILE]", "export players", errand=True)
def export(session: Session, words: Reading) -> str:
    """Write the whole log as Markdown: your edition, or the players'."""
    editions, file = exporting.take_editions(words), _rest(words)
    players = exporting.is_for_players(editions, file)
    path = files.path_of(file) if file else exporting.default_path(session, players)
    exporting.check_path(session, path, forced=words.forced)
    text = as_markdown(session.campaign.name, session.history.log(), players=players)
    session.write_file(path, text.encode())
    if players:
        return f"The players' edition of the log is in {path.absolute()}."
    return f"The GM's edition of the log, with your secrets, is in {path.absolute()}."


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
