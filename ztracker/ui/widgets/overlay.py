"""The topmost page, over the whole screen. A menu has a widget of its own, laid over this one."""

from collections.abc import Sequence

from ztracker.ui.app_controller import AppController
from ztracker.ui.pages.menu import Menu
from ztracker.ui.text import BLANK, Line, fit, plain
from ztracker.ui.widgets.choices import choices_box
from ztracker.ui.widgets.menu import DIALOG_FROM
from ztracker.ui.widgets.panel import Panel
from ztracker.ui.widgets.prompt import command_line, progress_bar


class PageView(Panel):
    def __init__(self, controller: AppController, behind: Sequence[Panel]) -> None:
        """`behind` is from left to right."""
        super().__init__(controller)
        self.behind = behind

    def draw(self, width: int, height: int) -> list[Line]:
        if not self.controller.pages:
            return []
        page = self.controller.pages[-1]
        if not page.private:
            return page.draw(width, height)
        below = self.below(width, height)
        room = max(0, height - len(below))
        if isinstance(page, Menu):
            above = self._backdrop(room) if width >= DIALOG_FROM else []
        else:
            above = page.draw(width, max(3, room))
        return [*[*above, *[BLANK] * room][:room], *below]

    def _backdrop(self, height: int) -> list[Line]:
        """The fight, faded, around a menu that does not fill the screen."""
        rows = [""] * height
        for panel in self.behind:
            _, top, width, count = panel.region
            panel.redraw()
            lines = [*panel.lines, *[BLANK] * count][:count]
            for y, line in zip(range(top, height), lines, strict=False):
                rows[y] += "".join(text for text, _ in fit(line, width))
        return [plain(row, "frame") for row in rows]

    def below(self, width: int, height: int) -> list[Line]:
        """Messages, and then the page's keys or the command line."""
        game = self.controller.game
        lines = self.controller.messages(width)[: height // 3]
        if game and game.line is not None:
            lines += [*choices_box(game.line, width, height), *command_line(game.line, width)]
        else:
            lines.append(fit(self.controller.pages[-1].footer, width, "bar"))
        return lines[-max(1, height - 3) :]

    def show_progress(self, seconds: float) -> None:
        self.show([*self.lines[:-1], progress_bar(seconds)])

    def click(self, y: int) -> None:
        if page := self.controller.page:
            page.click(y)

    def wheel(self, step: int) -> None:
        if page := self.controller.page:
            page.press("up" if step < 0 else "down")
