"""The topmost page, over the whole screen."""

from ztracker.ui.text import BLANK, Line, fit
from ztracker.ui.widgets.panel import Panel
from ztracker.ui.widgets.prompt import command_line, progress_bar


class PageView(Panel):
    def draw(self, width: int, height: int) -> list[Line]:
        if not self.controller.pages:
            return []
        page, game = self.controller.pages[-1], self.controller.game
        if not page.private:
            return page.draw(width, height)
        below = self.controller.messages(width)[: height // 3]
        if game and game.line is not None:
            below += command_line(game, game.line, width)
        else:
            below.append(fit(page.footer, width, "bar"))
        room = max(3, height - len(below))
        return [*[*page.draw(width, room), *[BLANK] * room][:room], *below]

    def show_progress(self, seconds: float) -> None:
        self.show([*self.lines[:-1], progress_bar(seconds)])

    def click(self, y: int) -> None:
        if page := self.controller.page:
            page.click(y)

    def wheel(self, step: int) -> None:
        if page := self.controller.page:
            page.press("up" if step < 0 else "down")
