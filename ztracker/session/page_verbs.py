"""Verbs that show a page and change nothing."""

from typing import Annotated

from ztracker.commands import encounters, reference
from ztracker.commands.arguments.basic import Text
from ztracker.commands.arguments.people import Selected, Target
from ztracker.commands.registry import Section, verb
from ztracker.commands.words import quote
from ztracker.core.engine.scene import Scene
from ztracker.core.fight import ammunition
from ztracker.core.fight.sheets import INIT, figure, figures_of
from ztracker.core.model.combatant import Combatant
from ztracker.core.model.durations import date
from ztracker.core.model.figures import Figure, Value
from ztracker.core.model.library import BestiaryEntry, Weapon
from ztracker.plugins import scene_of
from ztracker.session.amend_pages import lines_from_log
from ztracker.session.replies import Request
from ztracker.session.session import Session
from ztracker.views import board, places
from ztracker.views.listing import Line, Listing, Row, heading

Search = Annotated[str, Text("WORDS")]
MOST_CLOCKS = 1000
FEW = 4  # values, few enough that choosing a setting can go through them in turn


def _begun(text: str) -> Line:
    return Line(text, finished=False)


@verb(Section.LOOKING, "help attack", key="?", on_session=True)
def show_help(session: Session, search: Search) -> Listing:
    """Keys and commands. Type to search."""
    return Listing("Help", reference.help_rows(session.rules), search)


@verb(Section.LOOKING, "palette", key="ctrl+p", on_session=True)
def palette(session: Session, search: Search) -> Listing:
    """Find any command by what it does."""
    return Listing("Commands", reference.palette_rows(session.rules), search)


@verb(Section.LOOKING, "sheet ana", key="enter", on_session=True)
def sheet(session: Session, who: Target, search: Search) -> Listing:
    """Everything about someone. Choose any figure to change it."""
    scene, name = scene_of(session.campaign), quote(who.name)
    about = [", ".join([who.kind, *board.tags(scene, who)]), *scene.rules.report.traits(scene, who)]
    if who.note:
        about.append(f"Note: {who.note}")
    rows = [Row("", line) for line in about]
    rows += [
        Row("weapon", ammunition.describe(who, weapon), Line(f"wield {name} {quote(weapon.name)}"))
        for weapon in who.weapons
    ]
    rows += [
        Row(each.name, _figure_text(scene, who, each), _begun(f"set {name} {each.name}"))
        for each in figures_of(scene).values()
        if each is INIT or figure(scene, who, each.name) is not None
    ]
    rows += [
        Row("give", "a weapon or ammunition", _begun(f"give {name}")),
        Row("note", "", _begun(f"note {name}")),
        Row("label", who.label, _begun(f"label {name}")),
        Row("rename", "", _begun(f"rename {name}")),
    ]
    return Listing(who.name, rows, search, stays="sheet", subject=who.id)


def _figure_text(scene: Scene, who: Combatant, which: Figure) -> str:
    value = figure(scene, who, which.name)
    text = f"{'-' if value is None else value:<8} {which.label}"
    return f"{text} (assumed)" if which.name in who.assumed else text


@verb(Section.LOOKING, "rules", on_session=True)
def rules(session: Session, search: Search) -> Listing:
    """The settings, each explained. Choose one to change it."""
    rows = []
    for name, setting in session.rules.settings.items():
        value = session.campaign.settings[name]
        text = f"{setting.figure.label}. {setting.about}"
        rows.append(Row(f"{name}: {value}", text, _next_value(setting.figure, value)))
    return Listing(f"Settings under {session.rules.title}", rows, search, stays="rules")


def _next_value(setting: Figure, value: Value) -> Line:
    values = setting.choices or list(map(str, range(setting.low, setting.high + 1)))
    if not setting.choices and len(values) > FEW:
        return _begun(f"rule {setting.name}")
    return Line(f"rule {setting.name} {values[(values.index(str(value)) + 1) % len(values)]}")


@verb(Section.LOOKING, "bestiary zombie", key="B", on_session=True)
def bestiary(session: Session, search: Search) -> Listing:
    """Creatures and prepared encounters. Choose one to bring it in."""
    rows = [
        Row(name, f"Prepared: {'; '.join(parts)}", Line(f"bring {quote(name)}"))
        for name, parts in encounters.known(scene_of(session.campaign), session.sources()).items()
    ]
    rows += [
        Row(entry.name, _entry_text(entry), _begun(f"add {quote(entry.name)}"))
        for entry in session.library.read().creatures
    ]
    return Listing("Bestiary", rows, search)


def _entry_text(entry: BestiaryEntry) -> str:
    figures = [f"{name} {value}" for name, value in entry.figures.items() if value is not None]
    details = [*figures[:6], *(weapon.name for weapon in entry.weapons)]
    return f"{entry.about}. {', '.join(details)}".strip()


@verb(Section.LOOKING, "gear", on_session=True)
def gear(session: Session, search: Search, who: Selected) -> Listing:
    """Weapons and armor. Choose one to give it to whoever is selected."""
    library = session.library.read()

    def line(verb: str, item: str) -> Line | None:
        return _begun(f"{verb} {quote(who.name)} {quote(item)}") if who else None

    rows = [Row(each.name, _weapon_text(each), line("give", each.name)) for each in library.weapons]
    for armor in library.armor:
        figures = [f"{name} {value:+}" for name, value in armor.figures.items()]
        rows.append(Row(armor.name, ", ".join([*figures, armor.about]), line("wear", armor.name)))
    return Listing("Gear", rows, search)


def _weapon_text(weapon: Weapon) -> str:
    parts = [str(weapon.damage)]
    if weapon.threat < 20:
        parts.append(f"{weapon.threat}-20")
    if weapon.multiplier != 2:
        parts.append(f"×{weapon.multiplier}")
    if weapon.bonus:
        parts.append(f"{weapon.bonus:+} to hit")
    if weapon.dc:
        parts.append(f"save DC {weapon.dc}")
    elif weapon.magazine:
        parts.append(f"{weapon.magazine} rounds")
    return ", ".join(filter(None, [*parts, *sorted(weapon.traits), weapon.about]))


@verb(Section.LOOKING, "log bitten", key="l", on_session=True, slow=True)
def log(session: Session, search: Search) -> Listing:
    """The whole campaign's log. Type to search, and choose a line to amend its action."""
    amend = lines_from_log(session.history)
    rows = [
        Row(date(entry.time), entry.marked, amend.get((link, index)))
        for link, entries in session.history.log_by_record()
        for index, entry in enumerate(entries)
    ]
    return Listing("Log", rows, search, from_end=True)


@verb(Section.LOOKING, "recap", on_session=True)
def recap(session: Session, search: Search) -> Listing:
    """Where things stand, and everything that is coming."""
    scene = scene_of(session.campaign)
    rows = [Row("", line) for line in board.recap(scene)]
    if coming := board.clocks(scene, MOST_CLOCKS):
        rows.append(heading("Clocks"))
        rows += [Row(f"in {when}", f"{name}: {what}") for name, what, when in coming]
    return Listing("Recap", rows, search)


@verb(Section.LOOKING, "places", key="M", on_session=True)
def list_places(session: Session, search: Search) -> Listing:
    """Every place, with who is there and what lies between. Choose one to move the party there."""
    rows = []
    for place in places.outline(scene_of(session.campaign)):
        crowds = ", ".join(crowd.text for crowd in place.crowds) or "empty"
        text = crowds if place.in_sight else f"{crowds} (out of sight)"
        rows.append(Row(place.name, text, _begun(f"move party to {quote(place.name)}")))
        rows += [Row("", f"to {link.to}: {link.text or 'open'}") for link in place.links]
    rows.append(Row("link", "join two places, as in 'link street shop door'", _begun("link")))
    return Listing("Places", rows, search)


@verb(Section.LOOKING, "players", key="p", on_session=True)
def show_players(session: Session) -> Request:
    """Turn your screen into the players' view. The same key turns it back."""
    return Request("players")


@verb(Section.LOOKING, "forecast", key="F", on_session=True)
def forecast(session: Session) -> Request:
    """Play the fight out many times, and see how many zombies the party can take."""
    return Request("forecast")


@verb(Section.LOOKING, "theme", key="T", on_session=True)
def theme(session: Session) -> Request:
    """Switch between the dark and the light theme."""
    return Request("theme")


@verb(Section.LOOKING, "fold", key="f", on_session=True)
def fold(session: Session) -> Request:
    """Fold the selected batch into one row, or unfold it."""
    return Request("fold")


@verb(Section.PEOPLE, "pc", key="P", on_session=True, instant=True)
def pc_form(session: Session, name: Annotated[str, Text("NAME")]) -> Request:
    """Add a PC by filling in a form."""
    return Request("pc", name)
