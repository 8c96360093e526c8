"""The application: it hands each key to the page or the desk, and redraws what changed."""

import asyncio
from collections.abc import Callable
from functools import partial
from time import monotonic

from textual import events
from textual.app import App, ComposeResult
from textual.containers import Horizontal

from ztracker.core.errors import Refusal
from ztracker.session import Request, Session
from ztracker.session.mishaps import guarded
from ztracker.ui import theme
from ztracker.ui.desk import Desk
from ztracker.ui.pages.page import Page
from ztracker.ui.text import Line, wrapped
from ztracker.ui.widgets.initiative import InitiativeList
from ztracker.ui.widgets.log import LogPanel
from ztracker.ui.widgets.overlay import PageView
from ztracker.ui.widgets.prompt import PromptBar
from ztracker.ui.widgets.side import SidePanels
from ztracker.ui.widgets.title import TitleBar

LEAST_LOG = 5
PROGRESS_SECONDS = 0.15


class Tracker(App[None]):
    TITLE = "ztracker"
    CSS_PATH = "tracker.tcss"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]  # noqa: RUF012 - as Textual declares it

    def __init__(self, session: Session | None) -> None:
        super().__init__()
        self.desk: Desk | None = None
        self.pages: list[Page] = []
        self.complaint = ""
        self._backed_up: object = None
        self.order, self.side = InitiativeList(self._desk), SidePanels(self._desk)
        self.log_panel, self.prompt = LogPanel(self._desk, self.messages), PromptBar(self._desk)
        self.title_bar, self.fight = TitleBar(self._desk), Horizontal(self.order, self.side)
        self.panels = [self.title_bar, self.order, self.side, self.log_panel, self.prompt]
        self.overlay = PageView(self.pages, self._desk, self.messages)
        if session:
            self.play(session)
        else:
            self.ask(Request("campaigns"))

    def _desk(self) -> Desk | None:
        return self.desk

    def compose(self) -> ComposeResult:
        self._arrange()
        yield from (self.title_bar, self.fight, self.log_panel, self.prompt, self.overlay)

    def on_mount(self) -> None:
        self.set_interval(0.1, self._tick)
        self.set_interval(1, self._keep_safe)
        self.set_timer(0.1, self._keep_safe)  # which also readies what the first save needs

    def on_unmount(self) -> None:
        for page in self.pages:
            page.close()
        self._put_away()

    # Input

    async def on_event(self, event: events.Event) -> None:
        """Input is dealt with here, whole and in order, before anything else can happen."""
        if isinstance(event, events.Key):
            key = event.character if event.character and event.is_printable else event.key
            if self.desk and not self.pages and self.desk.may_be_slow(key):
                await self._handle_patiently(partial(self._press, key))
            else:
                self._handle(partial(self._press, key))
        elif isinstance(event, events.Paste):
            self._handle(partial(self._paste, event.text))
        else:
            await super().on_event(event)

    def on_click(self, event: events.Click) -> None:
        self._handle(partial(self._click, event))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        if self.pages:
            self._handle(partial(self.pages[-1].press, "up"))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        if self.pages:
            self._handle(partial(self.pages[-1].press, "down"))

    def on_resize(self) -> None:
        self.call_after_refresh(self._arrange)

    def _handle(self, respond: Callable[[], object]) -> None:
        self._respond(respond)
        self._safely(self._redraw)

    async def _handle_patiently(self, respond: Callable[[], object]) -> None:
        """Work in a thread, with progress on show. Later keys wait their turn meanwhile."""
        work = asyncio.ensure_future(asyncio.to_thread(self._respond, respond))
        started = monotonic()
        while not (await asyncio.wait([work], timeout=PROGRESS_SECONDS))[0]:
            self.prompt.show_progress(monotonic() - started)
        self._safely(self._redraw)

    def _respond(self, respond: Callable[[], object]) -> None:
        self.complaint = ""
        if self.desk and self.desk.line is None:
            self.desk.said = []
            self.desk.session.notices.clear()
        self._safely(respond)

    def _safely(self, step: Callable[[], object]) -> None:
        """Whatever goes wrong, the fight goes on and the GM is told."""
        try:
            with guarded():
                step()
        except Refusal as refusal:
            self.complaint = str(refusal)
            if step == self._redraw:
                self.log_panel.redraw()

    def _press(self, key: str) -> None:
        desk, page = self.desk, self.pages[-1] if self.pages else None
        typing = desk is not None and desk.line is not None
        if key in ("ctrl+c", "ctrl+q"):
            self.ask(Request("quit"))
        elif page and not typing:
            if not page.press(key) and page in self.pages:
                self.pages.remove(page)
                page.close()
        elif desk:
            desk.press(key)

    def _paste(self, text: str) -> None:
        """Several lines, or one with hit points in it, are a stat block. The rest is typing."""
        desk, text = self.desk, text.strip()
        idle = desk is not None and desk.line is None and not desk.session.halt and not self.pages
        if desk and not self.pages and (len(text.splitlines()) > 1 or (idle and "; hp " in text)):
            desk.line = None
            return desk.show(desk.session.preview(text))
        if desk and idle:
            desk.open_line("")
        if not self.pages or self.pages[-1].private:
            editor = desk and (desk.line or (desk.answer if not self.pages else None))
            for letter in filter(str.isprintable, " ".join(text.split())[:2000]):
                editor.press(letter) if editor else self.pages[-1].paste(letter)

    def _click(self, event: events.Click) -> None:
        if self.pages:
            self.pages[-1].click(event.screen_y)
        elif self.desk and event.widget is self.order:
            selection, row = self.desk.selection, self.order.row_at(event.screen_y - 1)
            if 0 <= row < len(selection.rows):
                selection.index = row
                if event.chain == 2 and self.desk.line is None and not self.desk.session.halt:
                    self.desk.press("enter")

    # What only the screen can do

    def ask(self, request: Request) -> None:
        """Pages are imported when they are first wanted, to keep the launch quick."""
        desk = self.desk
        if request.what in ("quit", "campaigns"):
            self._check_saved(force=bool(request.argument))
        if request.what == "quit":
            self.exit()
        elif request.what == "campaigns":
            from ztracker.ui.pages.start import StartScreen

            self._put_away()
            self.pages[:] = [StartScreen(self.pages, self.play, self.exit)]
        elif request.what == "theme":
            colours = theme.switch(self.overlay.colours)
            for canvas in (*self.panels, self.overlay):
                canvas.colours = colours
                canvas.refresh()
        elif desk and request.what == "fold":
            desk.selection.toggle_fold()
        elif desk and request.what == "players":
            from ztracker.ui.pages.players import PlayersPage

            self.pages.append(PlayersPage(desk.session.players_view()))
        elif desk and request.what == "forecast":
            from ztracker.ui.pages.forecast import ForecastPage

            self.pages.append(ForecastPage(desk.session))
        elif desk and request.what == "pc":
            from ztracker.ui.pages.new_pc import new_pc

            self.pages.append(new_pc(desk, request.argument))

    def play(self, session: Session) -> None:
        self.pages.clear()
        self.desk = Desk(session, self.pages, self.ask)

    def _check_saved(self, *, force: bool) -> None:
        session = self.desk.session if self.desk else None
        if session and session.trouble:
            session.write()
        if session and session.trouble and not force:
            raise Refusal("The fight is not saved. 'save FILE' saves it; 'force quit' drops it.")

    def _put_away(self) -> None:
        if self.desk:
            self.desk.session.close()
            self.desk = None

    def _keep_safe(self) -> None:
        """Retry a failed save, and keep the spare copy fresh, between keys rather than during."""
        session = self.desk.session if self.desk else None
        if session and session.trouble:
            session.write()
            self._redraw()
        elif session and session.campaign is not self._backed_up:
            self._backed_up = session.campaign
            session.back_up()

    def _tick(self) -> None:
        if self.pages and self.pages[-1].live:
            self._handle(self.pages[-1].tick)

    # Output

    def messages(self, width: int) -> list[Line]:
        desk = self.desk
        alarms = [desk.session.trouble, *desk.session.notices] if desk else []
        urgent = [f" ! {text}" for text in (*alarms, self.complaint) if text]
        calm = [f" » {text}" for text in (desk.said if desk else ())]
        return wrapped(urgent, width - 1, "bad bold", 3) + wrapped(calm, width - 1, "party", 3)

    def _redraw(self) -> None:
        self._arrange()
        for canvas in [self.overlay] if self.pages else self.panels:
            canvas.redraw()

    def _arrange(self) -> None:
        """A short turn order gives its room to the log."""
        if self.overlay.display != bool(self.pages):
            self.overlay.display = bool(self.pages)
        if self.desk:
            height, scene = self.size.height, self.desk.scene
            busy = scene.holders or scene.campaign.challenge
            wanted = max(len(self.desk.selection.rows) + 2, height // 2 + 4 * bool(busy))
            self.fight.styles.height = min(wanted, max(3, height - 3 - LEAST_LOG))
