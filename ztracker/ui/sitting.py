"""One sitting at the tracker: the desk, the pages that lie over it, and what the GM is told."""

from collections.abc import Callable

from ztracker.core.errors import Refusal
from ztracker.session import Request, Session
from ztracker.session.mishaps import guarded
from ztracker.ui import theme
from ztracker.ui.desk import Desk
from ztracker.ui.pages.page import Page
from ztracker.ui.text import Line, wrapped

UNSAVED = "The fight is not saved. 'save FILE' saves it; 'force quit' drops it."


class Sitting:
    def __init__(self, session: Session | None) -> None:
        self.desk: Desk | None = None  # on the start screen there is none
        self.pages: list[Page] = []
        self.complaint = ""
        self.colours = theme.chosen()
        self.over = False
        self.unread: list[str] = []  # notices from a campaign's last moments
        self._backed_up: object = None
        if session:
            self.play(session)
        else:
            self.ask(Request("campaigns"))

    @property
    def page(self) -> Page | None:
        """The page that takes input. None does while the command line is open beneath it."""
        typing = self.desk and self.desk.line is not None
        return self.pages[-1] if self.pages and not typing else None

    @property
    def unsaved(self) -> bool:
        return bool(self.desk and self.desk.session.unsaved)

    # Input

    def attempt(self, step: Callable[[], object]) -> None:
        """Whatever goes wrong, the fight goes on and the GM is told."""
        try:
            with guarded():
                step()
        except Refusal as refusal:
            self.complaint = str(refusal)

    def may_be_slow(self, key: str) -> bool:
        return bool(self.desk and not self.pages and self.desk.may_be_slow(key))

    def press(self, key: str) -> None:
        self._clear_messages()
        if key in ("ctrl+c", "ctrl+q"):
            self.ask(Request("quit"))
        elif page := self.page:
            if not page.press(key) and page in self.pages:
                self.pages.remove(page)
                page.close()
        elif self.desk:
            self.desk.press(key)

    def paste(self, text: str) -> None:
        self._clear_messages()
        if page := self.page:
            page.paste(text)
        elif self.desk:
            self.desk.paste(text)

    # Messages

    def messages(self, width: int) -> list[Line]:
        desk = self.desk
        alarms = [desk.session.trouble, *desk.session.notices] if desk else self.unread
        urgent = [f" ! {text}" for text in (self.complaint, *alarms) if text]
        calm = [f" » {text}" for text in (desk.said if desk else ())]
        return wrapped(urgent, width - 1, "bad bold", 3) + wrapped(calm, width - 1, "party", 3)

    def _clear_messages(self) -> None:
        """They go at the next key, unless the players' view has kept them out of sight."""
        if self.pages and not self.pages[-1].private:
            return
        self.complaint, self.unread = "", []
        if self.desk and self.desk.line is None:
            self.desk.said = []
            self.desk.session.notices.clear()

    # What only the screen can do

    def ask(self, request: Request) -> None:
        """Pages are imported when they are first wanted, to keep the launch quick."""
        desk = self.desk
        if request.what in ("quit", "campaigns") and not request.argument:
            self._check_saved()
        if request.what == "quit":
            self.over = True
        elif request.what == "campaigns":
            from ztracker.ui.pages.start import StartScreen

            self.close()
            self.pages.append(StartScreen(self))
        elif request.what == "theme":
            self.colours = theme.switch(self.colours)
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

    # The campaign in hand

    def play(self, session: Session) -> None:
        self.pages.clear()
        self.desk = Desk(session, self.pages, self.ask)

    def close(self) -> None:
        while self.pages:
            self.pages.pop().close()
        if self.desk:
            self.desk.session.close()
            self.unread = self.desk.session.notices
            self.desk = None

    def _check_saved(self) -> None:
        if self.unsaved:
            self.keep_safe()
        if self.unsaved:
            raise Refusal(UNSAVED)

    def keep_safe(self) -> None:
        """Write a failed or disturbed save again, and keep the spare copy fresh, between keys."""
        if not self.desk:
            return
        session = self.desk.session
        if session.unsaved:
            session.write()
            if not session.trouble and self.complaint == UNSAVED:
                self.complaint = ""
        if not session.trouble and session.campaign is not self._backed_up:
            self._backed_up = session.campaign
            session.back_up()
