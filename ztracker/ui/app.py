"""The application: it hands input to the controller, in order, and redraws what changed."""

import asyncio
from collections.abc import Callable
from functools import partial
from time import monotonic

from textual import events
from textual.app import App, ComposeResult
from textual.containers import Horizontal

from ztracker.session import Session
from ztracker.ui import keyboard
from ztracker.ui.app_controller import AppController
from ztracker.ui.pages.page import Page
from ztracker.ui.widgets.grapple import restrained
from ztracker.ui.widgets.initiative import InitiativeList
from ztracker.ui.widgets.log import LogPanel
from ztracker.ui.widgets.overlay import PageView
from ztracker.ui.widgets.prompt import PromptBar
from ztracker.ui.widgets.side import SidePanels
from ztracker.ui.widgets.title import TitleBar

BARS, LEAST_LOG, EXTRA_PANEL = 3, 5, 4  # lines
PROGRESS_SECONDS, TICK_SECONDS, KEEP_SAFE_SECONDS = 0.15, 0.1, 1


class Tracker(App[None]):
    TITLE = "ztracker"
    CSS_PATH = "tracker.tcss"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (64, "-usual"), (120, "-wide")]  # noqa: RUF012

    def __init__(self, session: Session | None) -> None:
        keyboard.install()
        super().__init__()
        self.controller = controller = AppController(session)
        self.title_bar, self.overlay = TitleBar(controller), PageView(controller)
        self.order, self.side = InitiativeList(controller), SidePanels(controller)
        self.log_panel, self.prompt = LogPanel(controller), PromptBar(controller)
        self.fight = Horizontal(self.order, self.side)
        self.panels = [self.title_bar, self.order, self.side, self.log_panel, self.prompt]
        self._typed_on: Page | None = None

    def compose(self) -> ComposeResult:
        self._arrange()
        yield from (self.title_bar, self.fight, self.log_panel, self.prompt, self.overlay)

    def on_mount(self) -> None:
        # These queue up with the keys, so that none runs while a slow command has the session.
        self.set_interval(TICK_SECONDS, partial(self.call_later, self._tick))
        self.set_interval(KEEP_SAFE_SECONDS, partial(self.call_later, self._keep_safe))
        self.set_timer(TICK_SECONDS, self._keep_safe)  # it also readies what the first save needs

    def on_unmount(self) -> None:
        self.controller.close()

    # Input

    async def on_event(self, event: events.Event) -> None:
        """Input is dealt with here, whole and in order, before anything else can happen."""
        if isinstance(event, events.Key):
            for key in keyboard.pressed(event, typing=self._typing):
                if len(key) == 1:
                    self._typed_on = self.controller.page
                if self.controller.may_be_slow(key):
                    await self._handle_patiently(partial(self.controller.press, key))
                else:
                    self._handle(partial(self.controller.press, key))
        elif isinstance(event, events.Paste):
            self._typed_on = self.controller.page
            self._handle(partial(self.controller.paste, event.text))
        elif isinstance(event, events.MouseDown | events.MouseScrollUp | events.MouseScrollDown):
            self._handle(partial(self._point, event))
        else:
            await super().on_event(event)

    @property
    def _typing(self) -> bool:
        """Whether Esc would throw away a line, a question, or what was typed on a page."""
        if page := self.controller.page:
            return page is self._typed_on
        return bool(self.controller.game and not self.controller.game.idle)

    def _point(self, event: events.MouseEvent) -> None:
        for panel in [self.overlay] if self.controller.pages else self.panels:
            if panel.region.contains(event.screen_x, event.screen_y):
                if isinstance(event, events.MouseDown):
                    panel.click(event.screen_y - panel.region.y)
                else:
                    panel.wheel(-1 if isinstance(event, events.MouseScrollUp) else 1)

    def _handle(self, step: Callable[[], object]) -> None:
        self._attempt(step)
        self._redraw()

    async def _handle_patiently(self, step: Callable[[], object]) -> None:
        """Work in a thread, with progress on show. Later keys wait their turn meanwhile."""
        bottom = self.overlay if self.controller.pages else self.prompt
        work = asyncio.ensure_future(asyncio.to_thread(self._attempt, step))
        started = monotonic()
        while not (await asyncio.wait([work], timeout=PROGRESS_SECONDS))[0]:
            bottom.show_progress(monotonic() - started)
        self._redraw()

    def _attempt(self, step: Callable[[], object]) -> None:
        if not self.controller.quitting:  # keys that follow q would be played unseen
            self.controller.attempt(step)

    def _tick(self) -> None:
        if (page := self.controller.page) and page.live:
            self._handle(page.tick)

    def _keep_safe(self) -> None:
        handle = self._handle if self.controller.unsaved else self._attempt  # else nothing shows
        handle(self.controller.keep_safe)

    # Output

    def on_resize(self) -> None:
        self.call_after_refresh(self._arrange)

    def _redraw(self) -> None:
        if self.controller.quitting:
            return self.exit()
        self._arrange()
        for panel in [self.overlay] if self.controller.pages else self.panels:
            panel.redraw()

    def _arrange(self) -> None:
        """A short turn order gives its room to the log."""
        game, covered = self.controller.game, bool(self.controller.pages)
        if self.overlay.display != covered:
            self.overlay.display = covered
            self.overlay.show([])  # or the last page would flash up before the next
        if game:
            height, scene = self.size.height, game.scene
            for_panels = height // 2
            if restrained(scene) or scene.campaign.challenge:
                for_panels += EXTRA_PANEL
            if scene.campaign.places:
                for_panels += EXTRA_PANEL
            wanted = max(len(game.selection.rows) + 2, for_panels)
            self.fight.styles.height = min(wanted, max(3, height - BARS - LEAST_LOG))
