"""The state of the whole screen: the open campaign, the pages over it, and the messages."""

from collections.abc import Callable

from ztracker.core.model.errors import Refusal
from ztracker.session import Request, Session
from ztracker.session.errors import guarded
from ztracker.ui import theme
from ztracker.ui.game_controller import GameController
from ztracker.ui.pages.menu import Menu
from ztracker.ui.pages.page import Page
from ztracker.ui.text import Line, wrapped

UNSAVED = "The fight is not saved. 'save FILE' saves it; 'force quit' drops it."


class AppController:
    def __init__(self, session: Session | None) -> None:
        self.game: GameController | None = None  # on the start screen there is none
        self.pages: list[Page] = []
        self.error = ""
        self.colours = theme.chosen()
        self.quitting = False
        self.unread: list[str] = []  # notices from a campaign's last moments
        self._backed_up: object = None
        if session:
            self.play(session)
        else:
            self.handle_request(Request("campaigns"))

    @property
    def page(self) -> Page | None:
        """The page that takes input. None does while the command line is open beneath it."""
        typing = self.game and self.game.line is not None
        return self.pages[-1] if self.pages and not typing else None

    @property
    def unsaved(self) -> bool:
        return bool(self.game and self.game.session.unsaved)

    # Input

    def attempt(self, step: Callable[[], object]) -> None:
        """Whatever goes wrong, the fight goes on and the GM is told."""
        try:
            with guarded():
                step()
        except Refusal as refusal:
            self.error = str(refusal)

    def may_be_slow(self, key: str) -> bool:
        """Whether this key could set off more than a moment's work."""
        if not self.game:
            return False
        if not (page := self.page):
            return self.game.may_be_slow(key)
        if key == "enter" and isinstance(page, Menu) and page.row and (line := page.row.line):
            return line.finished and self.game.is_slow(line.text)
        return False

    def press(self, key: str) -> None:
        self._clear_messages()
        if key in ("ctrl+c", "ctrl+q"):
            self.handle_request(Request("quit"))
        elif page := self.page:
            if not page.press(key) and page in self.pages:
                self.pages.remove(page)
                page.close()
        elif self.game:
            self.game.press(key)

    def paste(self, text: str) -> None:
        self._clear_messages()
        if page := self.page:
            page.paste(text)
        elif self.game:
            self.game.paste(text)

    # Messages

    def messages(self, width: int) -> list[Line]:
        game = self.game
        alarms = [game.session.save_error, *game.session.notices] if game else self.unread
        urgent = [f" ! {text}" for text in (self.error, *alarms) if text]
        calm = [f" » {text}" for text in (game.messages if game else ())]
        return wrapped(urgent, width - 1, "bad bold", 3) + wrapped(calm, width - 1, "party", 3)

    def _clear_messages(self) -> None:
        """They go at the next key, unless the players' view has kept them out of sight."""
        if self.pages and not self.pages[-1].private:
            return
        self.error, self.unread = "", []
        if self.game and self.game.line is None:
            self.game.messages = []
            self.game.session.notices.clear()

    # What only the screen can do

    def handle_request(self, request: Request) -> None:
        """Pages are imported when they are first wanted, to keep the launch quick."""
        game = self.game
        if request.what in ("quit", "campaigns") and not request.forced:
            self._check_saved()
        if request.what == "quit":
            self.quitting = True
        elif request.what == "campaigns":
            from ztracker.ui.pages.start import StartScreen

            self.close()
            self.pages.append(StartScreen(self.pages, self.play, self.handle_request))
        elif request.what == "theme":
            self.colours = theme.switch(self.colours)
        elif game and request.what == "fold":
            game.selection.toggle_fold()
        elif game and request.what == "players":
            from ztracker.ui.pages.players import PlayersPage

            self.pages.append(PlayersPage(game.session.players_view()))
        elif game and request.what == "forecast":
            from ztracker.ui.pages.forecast import ForecastPage

            self.pages.append(ForecastPage(game.session))
        elif game and request.what == "pc":
            from ztracker.ui.pages.new_pc import new_pc

            self.pages.append(new_pc(game, request.words))

    # The open campaign

    def play(self, session: Session) -> None:
        self.pages.clear()
        self.game = GameController(session, self.pages, self.handle_request)

    def close(self) -> None:
        while self.pages:
            self.pages.pop().close()
        if self.game:
            self.game.session.close()
            self.unread = self.game.session.notices
            self.game = None

    def _check_saved(self) -> None:
        if self.unsaved:
            self.keep_safe()
        if self.unsaved:
            raise Refusal(UNSAVED)

    def keep_safe(self) -> None:
        """Write a failed or disturbed save again, and keep the spare copy fresh, between keys."""
        if not self.game:
            return
        session = self.game.session
        if session.unsaved:
            session.write()
            if not session.save_error and self.error == UNSAVED:
                self.error = ""
        if not session.save_error and session.campaign is not self._backed_up:
            self._backed_up = session.campaign
            session.back_up()
