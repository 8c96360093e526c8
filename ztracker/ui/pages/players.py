"""The players' view, laid out to be read across a table."""

from rich.cells import cell_len

from ztracker.ui.pages.page import Page
from ztracker.ui.text import BLANK, Line, between, fit, gauge, pad, plain, rule, wrapped
from ztracker.views.players import Figure, PlayersView

WOUND_INKS = {"unhurt": "dim", "hurt": "warn", "dead": "dim"}


class PlayersPage(Page):
    """Only its own key leaves it, so that a stray one shows no secret."""

    private = False

    def __init__(self, view: PlayersView) -> None:
        self.view = view

    def press(self, key: str) -> bool:
        return key != "p"

    def draw(self, width: int, height: int) -> list[Line]:
        return players_screen(self.view, width, height, "p returns")


def players_screen(view: PlayersView, width: int, height: int, note: str) -> list[Line]:
    heading = ((f" {view.stage}", "title"), (f"   {view.time}", ""))
    lines = [fit(between(heading, plain(f"{note} ", "dim"), width), width, "bar")]
    if view.turn:
        now = (("  NOW  ", "dim"), (f" {view.turn.upper()} ", "title reverse"))
        lines += [(*now, ("     NEXT  ", "dim"), ((view.next or "").upper(), "bold"))]
    piles = [f"  {name} is held by {', '.join(pile)}" for name, pile in view.piles.items()]
    below = wrapped(piles, width, "bad bold", 4)[: height // 6]
    room = max(1, height - len(lines) - len(below) - max(4, height // 4))
    order = _order(view, width, room)
    if len(order) + 2 <= room:
        lines, order = [lines[0], BLANK, *lines[1:], BLANK], order
    lines += [*order, *below, rule(BLANK, width, "──")]
    log = wrapped((f"  {line}" for line in view.log), width - 1, "", 4)
    return lines + log[max(0, len(log) - (height - len(lines))) :]


def _order(view: PlayersView, width: int, room: int) -> list[Line]:
    """If not all fit, the party stays, and the others nearest to their turn."""
    figures = list(view.combatants)
    if len(figures) > room:
        figures = [each for each in figures if each.state != "dead" or each.side == "party"]
    unshown = len(figures) - room + 1 if len(figures) > room else 0
    if unshown:
        now = next((i for i, each in enumerate(figures) if each.name == view.turn), 0)
        ranked = sorted(
            range(len(figures)),
            key=lambda i: (figures[i].side != "party", (i - now) % len(figures)),
        )
        figures = [figures[index] for index in sorted(ranked[: room - 1])]
    name_width = min(18, max((cell_len(each.name) for each in figures), default=0))
    lines = [_row(each, name_width, width, now=each.name == view.turn) for each in figures]
    return lines + [plain(f"    and {unshown} more", "dim")] * bool(unshown)


def _row(figure: Figure, name_width: int, width: int, *, now: bool) -> Line:
    bar = max(6, width // 6)
    if figure.hp is not None and figure.max_hp and figure.state != "dead":
        health = (
            *gauge(figure.hp, figure.max_hp, bar),
            (f" {figure.hp}/{figure.max_hp}".ljust(8), "bold"),
        )
    else:
        health = plain(pad(figure.wounds, bar + 8), WOUND_INKS.get(figure.wounds, "bad"))
    notes = [f"on {figure.holding}"] * bool(figure.holding) + [figure.symptoms, *figure.conditions]
    line = (
        ("  ▶ " if now else "    ", "title"),
        (
            pad(figure.name, name_width) + "  ",
            "dim" if figure.state == "dead" else f"{figure.side} bold",
        ),
        *health,
        (" " + ", ".join(filter(None, notes)), "warn"),
    )
    return fit(line, width, "chosen" if now else "")
