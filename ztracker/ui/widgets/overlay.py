"""The topmost page, over the whole screen."""

from collections.abc import Callable

from ztracker.ui.canvas import Canvas
from ztracker.ui.desk import Desk
from ztracker.ui.pages.page import Page
from ztracker.ui.text import BLANK, Line, fit
from ztracker.ui.widgets.prompt import command_line


class PageView(Canvas):
    def __init__(
        self,
        pages: list[Page],
        desk: Callable[[], Desk | None],
        messages: Callable[[int], list[Line]],
    ) -> None:
        super().__init__()
        self.pages, self.desk, self.messages = pages, desk, messages

    def draw(self, width: int, height: int) -> list[Line]:
        if not self.pages:
            return []
        page, desk = self.pages[-1], self.desk()
        if not page.private:
            return page.draw(width, height)
        below = self.messages(width)[:4]
        if desk and desk.line is not None:
            below += command_line(desk, desk.line, width)
        else:
            below.append(fit(page.footer, width, "bar"))
        room = max(3, height - len(below))
        return [*[*page.draw(width, room), *[BLANK] * room][:room], *below]
