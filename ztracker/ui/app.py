"""The application: it hands input to the controller, in order, and redraws what changed."""

import asyncio
import sys
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.driver import Driver
from textual.geometry import Offset
from textual.scrollbar import ScrollBar

from ztracker.session import Session
from ztracker.ui import buttons, keyboard, theme
from ztracker.ui.app_controller import AppController
from ztracker.ui.canvas import UNCOVERED, Cover, ThemedApp
from ztracker.ui.command_line import CommandLine
from ztracker.ui.pages.form import Form
from ztracker.ui.pages.menu import Menu
from ztracker.ui.pages.page import Page
from ztracker.ui.phones import Job
from ztracker.ui.widgets.board import Board
from ztracker.ui.widgets.choices import choices_box
from ztracker.ui.widgets.menu import MenuView
from ztracker.ui.widgets.overlay import PageView
from ztracker.ui.widgets.panel import Panel
from ztracker.ui.widgets.prompt import PromptBar
from ztracker.ui.widgets.title import TitleBar

if TYPE_CHECKING:
    from ztracker.ui.widgets.form import FormView

BARS = 3  # lines
PROGRESS_SECONDS, TICK_SECONDS, KEEP_SAFE_SECONDS = 0.15, 0.1, 1
PROMPT_LINES, RIGHT_BUTTON = 2, 3
POINTING = events.MouseDown | events.MouseScrollUp | events.MouseScrollDown


class Tracker(ThemedApp):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (64, "-usual"), (120, "-wide")]  # noqa: RUF012

    def __init__(self, session: Session | None) -> None:
        super().__init__(driver_class=_driver())
        self.controller = controller = AppController(session, self._post_job)
        self.start_in(controller.colours)
        self.title_bar = TitleBar(controller)
        self.board, self.prompt = Board(controller), PromptBar(controller)
        self.order, self.side, self.log_panel = self.board.panels
        self.panels = [self.title_bar, self.order, self.side, self.log_panel, self.prompt]
        self.overlay = PageView(controller, behind=self.panels[:-1])
        self.menu: MenuView | None = None  # mounted when the first menu opens
        self.form: FormView | None = None  # mounted while a form is open
        self.offering = False  # the choices are about to be worked out
        self._cover = UNCOVERED
        self._typed_on: Page | None = None

    def compose(self) -> ComposeResult:
        self._arrange()
        yield from (self.title_bar, self.board, self.prompt, self.overlay)

    async def on_mount(self) -> None:
        await self._show_menu()
        self._post_job(self.controller.open_sharing)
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
                await self._press(key)
        elif isinstance(event, events.Paste):
            self._typed_on = self.controller.page
            await self._handle(partial(self.controller.paste, event.text))
        elif isinstance(event, POINTING) and not self._on_scrollbar(event):
            await self._point(event)
        elif not (isinstance(event, events.MouseEvent) and event.is_forwarded):
            await super().on_event(event)

    async def _press(self, key: str) -> None:
        if len(key) == 1:
            self._typed_on = self.controller.page
            if (line := self._line) and self._only_typing:
                line.press(key)  # nothing else can have changed, so the board is not drawn again
                self.prompt.redraw()
                return self._offer_soon()
        handle = self._handle_patiently if self.controller.may_be_slow(key) else self._handle
        await handle(partial(self.controller.press, key))

    @property
    def _typing(self) -> bool:
        """Whether Esc would throw away a line, a question, or what was typed on a page."""
        if page := self.controller.page:
            return page is self._typed_on
        return bool(self.controller.game and not self.controller.game.idle)

    @property
    def _line(self) -> CommandLine | None:
        return self.controller.game.line if self.controller.game else None

    @property
    def _only_typing(self) -> bool:
        controller = self.controller
        return not (controller.pages or controller.error or controller.quitting)

    @property
    def _showing(self) -> list[Panel]:
        return [self.overlay] if self.controller.pages else [*self.panels]

    def _on_scrollbar(self, event: events.MouseEvent) -> bool:
        """Dragging a menu's scrollbar changes nothing but the view, so Textual sees to it."""
        if not isinstance(event, events.MouseDown) or not self.controller.pages:
            return False
        under = self.screen.get_widgets_at(event.screen_x, event.screen_y)
        return any(isinstance(widget, ScrollBar) for widget, _ in under)

    async def _point(self, event: events.MouseEvent) -> None:
        if event.is_forwarded:  # it has come back from a scrollbar
            return
        at, line = event.screen_offset, self._line
        panel = next((each for each in self._showing if each.region.contains_point(at)), None)
        row = self._choices_row(at)
        if not isinstance(event, events.MouseDown):
            step = -1 if isinstance(event, events.MouseScrollUp) else 1
            if line and row is not None:
                await self._handle(partial(line.scroll, step))
            elif panel:
                await self._handle(partial(panel.wheel, step))
        elif line and row is not None:
            if line.point_at(row - 1):
                await self._press("enter")
        elif panel:
            await self._click(panel, at, event.button)

    def _choices_row(self, at: Offset) -> int | None:
        """Which line of the box of choices is here."""
        rows = self._choices().lines
        return at.y - min(rows) if at.y in rows and at.x < self._choices_width else None

    async def _click(self, panel: Panel, at: Offset, button: int) -> None:
        game, page, (x, y) = self.controller.game, self.controller.page, at - panel.region.offset
        has_buttons = at.y >= self.size.height - (1 if page else PROMPT_LINES)
        if has_buttons and y < len(panel.lines):
            for key in self.controller.keys_of(buttons.label_at(panel.lines[y], x)):
                await self._press(key)
        elif self.form:
            await (self._press(key) if (key := self.form.click(at)) else self._redraw())
        elif isinstance(page, Menu):
            if self.menu and (index := self.menu.index_at(*at)) is not None:
                if page.point_at(index):
                    await self._press("enter")
                await self._redraw()
        elif game and panel is self.order and button == RIGHT_BUTTON:
            if (row := self.order.row_at(y)) is not None:
                game.selection.index = row
                await self._handle(game.show_actions)
        else:
            await self._handle(partial(panel.click, y))

    async def _handle(self, step: Callable[[], object]) -> None:
        self._attempt(step)
        await self._redraw()

    async def _handle_patiently(self, step: Callable[[], object]) -> None:
        """Work in a thread, with progress on show. Later keys wait their turn meanwhile."""
        bottom = self.overlay if self.controller.pages else self.prompt
        work = asyncio.ensure_future(asyncio.to_thread(self._attempt, step))
        started = monotonic()
        while not (await asyncio.wait([work], timeout=PROGRESS_SECONDS))[0]:
            bottom.show_progress(monotonic() - started)
        await self._redraw()

    def _attempt(self, step: Callable[[], object]) -> None:
        if not self.controller.quitting:  # keys that follow q would be played unseen
            self.controller.attempt(step)

    def _post_job(self, job: Job) -> None:
        """From any thread. It waits its turn with the keys."""
        self.call_later(self._run_job, job)

    async def _run_job(self, job: Job) -> None:
        if self.controller.run_job(job):
            await self._redraw()

    async def _tick(self) -> None:
        if (page := self.controller.page) and page.live:
            await self._handle(page.tick)

    async def _keep_safe(self) -> None:
        if self.controller.unsaved:
            await self._handle(self.controller.keep_safe)
        else:  # nothing that shows can change
            self._attempt(self.controller.keep_safe)

    async def _offer(self) -> None:
        self.offering = False
        if line := self._line:
            await self._handle(line.offers)

    # Output

    def on_resize(self) -> None:
        self.call_after_refresh(self.call_later, self._redraw)

    async def _redraw(self) -> None:
        if self.controller.quitting:
            return self.exit()
        self.theme = theme.name_for(self.controller.colours, self.console.color_system)
        self._arrange()
        cover = UNCOVERED if self.controller.pages else self._choices()
        if cover != self._cover:
            self._cover = cover
            for panel in self.panels:
                panel.lay_over(cover)
        for panel in self._showing:
            panel.redraw()
        await self._show_menu()
        await self._show_form()
        self._offer_soon()
        if game := self.controller.game:
            game.phones.publish()

    def _offer_soon(self) -> None:
        """After the paint, and behind any keys that are waiting: so once for a whole burst."""
        if (line := self._line) and line.stale and not self.offering:
            self.offering = True
            self.call_after_refresh(self.call_later, self._offer)

    @property
    def _choices_width(self) -> int:
        """A log that stands beside the board stays in sight."""
        beside = 0 if self.controller.pages else self.log_panel.region.x
        return beside or self.size.width

    def _choices(self) -> Cover:
        if not (line := self._line):
            return UNCOVERED
        error = "" if self.controller.pages else self.controller.error  # the box may hide the log
        width, height = self._choices_width, self.size.height
        box = choices_box(line, width, height, error)
        return Cover(dict(enumerate(box, height - PROMPT_LINES - len(box))), width)

    async def _show_menu(self) -> None:
        page = self.controller.pages[-1] if self.controller.pages else None
        if isinstance(page, Menu):
            if not self.menu:
                self.menu = MenuView()
                await self.mount(self.menu)
            room = self.size.height - len(self.overlay.below(*self.size))
            self.menu.place(page, self.size.width, room)
            self.menu.show(page)
        if self.menu and self.menu.display != isinstance(page, Menu):
            self.menu.display = isinstance(page, Menu)

    async def _show_form(self) -> None:
        page = self.controller.page
        if self.form and self.form.form is not page:
            await self.form.remove()
            self.form = None
        if isinstance(page, Form):
            if not self.form:
                from ztracker.ui.widgets.form import FormView  # its widgets would slow the launch

                self.form = FormView(page)
                await self.mount(self.form)
            self.form.styles.height = max(1, self.size.height - len(self.overlay.below(*self.size)))
            self.form.redraw()

    def _arrange(self) -> None:
        game, covered = self.controller.game, bool(self.controller.pages)
        if self.overlay.display != covered:
            self.overlay.display = covered
            self.overlay.show([])  # or the last page would flash up before the next
        if game:
            self.board.share_out(game, self.size.width, self.size.height - BARS)


def _driver() -> type[Driver] | None:
    if sys.platform == "win32":
        from textual.drivers import win32

        # Its driver takes no parser as an argument, but looks one up by this name.
        win32.XTermParser = keyboard.KeyParser  # type: ignore[attr-defined, assignment]
        return None
    from ztracker.ui.driver import PromptDriver

    return PromptDriver
