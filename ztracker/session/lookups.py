"""Commands that show a page and change nothing."""

from ztracker.commands import reference
from ztracker.commands.call import Reading
from ztracker.commands.registry import LOOKING, PEOPLE, verb
from ztracker.commands.words import quote
from ztracker.core import ammunition
from ztracker.core.combatant import Combatant
from ztracker.core.durations import date
from ztracker.core.figures import figure, stats_of
from ztracker.core.library import Kind, Weapon
from ztracker.core.scene import Scene
from ztracker.session.session import Request, Session
from ztracker.views import board
from ztracker.views.listing import Listing, Row, heading


@verb(LOOKING, "help [WORDS]", "help attack", key="?", errand=True)
def show_help(session: Session, words: Reading) -> Listing:
    """Keys and commands. Type to search."""
    return Listing("Help", reference.help_rows(session.rules), words.joined())


@verb(LOOKING, "palette", key="ctrl+p", errand=True)
def palette(session: Session, words: Reading) -> Listing:
    """Find any command by what it does."""
    return Listing("Commands", reference.palette_rows(session.rules), words.joined())


@verb(LOOKING, "sheet WHO", "sheet ana", key="enter", errand=True)
def sheet(session: Session, words: Reading) -> Listing:
    """Everything about someone. Choose any figure to change it."""
    who, scene = words.target(), words.scene
    name = quote(who.name)
    rows = [
        Row(stat.name, _figure_text(scene, who, stat.name, stat.label), f"set {name} {stat.name} ")
        for stat in stats_of(scene).values()
        if stat.name == "init" or figure(scene, who, stat.name) is not None
    ]
    weapons = [
        Row("weapon", ammunition.describe(who, weapon), f"wield {name} {quote(weapon.name)}")
        for weapon in who.weapons
    ]
    about = [", ".join([who.kind, *board.tags(scene, who)]), *scene.rules.report.traits(scene, who)]
    about += [f"Note: {who.note}"] * bool(who.note)
    return Listing(
        who.name,
        [
            *(Row("", line) for line in about),
            *weapons,
            *rows,
            Row("give", "a weapon or ammunition", f"give {name} "),
            Row("note", "", f"note {name} "),
            Row("label", who.label, f"label {name} "),
            Row("rename", "", f"rename {name} "),
        ],
        words.joined(),
        stays="sheet",
        subject=who.id,
    )


def _figure_text(scene: Scene, who: Combatant, stat: str, label: str) -> str:
    value = figure(scene, who, stat)
    return f"{'-' if value is None else value:<8} {label}{' (assumed)' * (stat in who.assumed)}"


@verb(LOOKING, "rules", errand=True)
def rules(session: Session, words: Reading) -> Listing:
    """The settings, each explained. Choose one to change it."""
    rows = []
    for name, setting in session.rules.settings.items():
        stat, value = setting.stat, session.campaign.settings[name]
        few = stat.choices or (range(stat.low, stat.high + 1) if stat.high - stat.low < 4 else ())
        options = list(map(str, few))
        following = options[(options.index(str(value)) + 1) % len(options)] if options else ""
        text = f"{stat.label}. {setting.about}"
        rows.append(Row(f"{name}: {value}", text, f"rule {name} {following}"))
    return Listing(f"Settings under {session.rules.title}", rows, words.joined(), stays="rules")


@verb(LOOKING, "bestiary [WORDS]", "bestiary zombie", key="B", errand=True)
def bestiary(session: Session, words: Reading) -> Listing:
    """Creatures and prepared encounters. Choose one to bring it in."""
    rows = [
        Row(name, f"Prepared: {'; '.join(parts)}", f"bring {quote(name)}")
        for name, parts in session.campaign.encounters.items()
    ]
    rows += [
        Row(kind.name, _kind_text(kind), f"add {quote(kind.name)} ")
        for kind in session.shelf().creatures
    ]
    return Listing("Bestiary", rows, words.joined())


def _kind_text(kind: Kind) -> str:
    figures = [f"{name} {value}" for name, value in kind.figures.items() if value is not None]
    details = [*figures[:6], *(weapon.name for weapon in kind.weapons)]
    return f"{kind.about}. {', '.join(details)}".strip()


@verb(LOOKING, "gear [WORDS]", "gear shotgun", errand=True)
def gear(session: Session, words: Reading) -> Listing:
    """Weapons and armor. Choose one to give it to whoever is selected."""
    library, who = session.shelf(), words.selected

    def command(verb: str, item: str) -> str:
        return f"{verb} {quote(who.name)} {quote(item)} " if who else ""

    rows = [Row(w.name, _weapon_text(w), command("give", w.name)) for w in library.weapons]
    for armor in library.armor:
        figures = [f"{name} {value:+}" for name, value in armor.figures.items()]
        rows.append(
            Row(armor.name, ", ".join([*figures, armor.about]), command("wear", armor.name))
        )
    return Listing("Gear", rows, words.joined())


def _weapon_text(weapon: Weapon) -> str:
    parts = [
        str(weapon.damage),
        f"{weapon.threat}-20" * (weapon.threat < 20),
        f"×{weapon.multiplier}" * (weapon.multiplier != 2),
        f"{weapon.bonus:+} to hit" * bool(weapon.bonus),
        f"Reflex DC {weapon.dc}"
        if weapon.dc
        else f"{weapon.magazine} rounds" * bool(weapon.magazine),
        *sorted(weapon.traits),
        weapon.about,
    ]
    return ", ".join(filter(None, parts))


@verb(LOOKING, "log [WORDS]", "log bitten", key="l", errand=True)
def log(session: Session, words: Reading) -> Listing:
    """The whole campaign's log. Type to search."""
    rows = [Row(date(entry.time), entry.marked) for entry in session.history.log()]
    return Listing("Log", rows, words.joined(), from_end=True)


@verb(LOOKING, "recap", errand=True)
def recap(session: Session, words: Reading) -> Listing:
    """Where things stand, and everything that is coming."""
    scene = words.scene
    coming = [
        Row(f"in {when}", f"{name}: {what}") for name, what, when in board.clocks(scene, 1000)
    ]
    rows = [Row("", line) for line in board.recap(scene)]
    return Listing("Recap", rows + [heading("Clocks")] * bool(coming) + coming, words.joined())


@verb(LOOKING, "players", key="p", errand=True)
def show_players(session: Session, words: Reading) -> Request:
    """Turn your screen into the players' view. The same key turns it back."""
    return Request("players")


@verb(LOOKING, "forecast", key="F", errand=True)
def forecast(session: Session, words: Reading) -> Request:
    """Play the fight out many times, and see how many zombies the party can take."""
    return Request("forecast")


@verb(LOOKING, "theme", key="T", errand=True)
def theme(session: Session, words: Reading) -> Request:
    """Switch between the dark and the light theme."""
    return Request("theme")


@verb(LOOKING, "fold", key="f", errand=True)
def fold(session: Session, words: Reading) -> Request:
    """Fold the selected batch into one row, or unfold it."""
    return Request("fold")


@verb(PEOPLE, "pc", key="P", errand=True)
def pc_form(session: Session, words: Reading) -> Request:
    """Add a PC by filling in a form."""
    return Request("pc", words.joined())
