"""The topmost page, over the whole screen."""

from ztracker.ui.text import BLANK, Line, fit
from ztracker.ui.widgets.panel import Panel
from ztracker.ui.widgets.prompt import command_line


class PageView(Panel):
    def draw(self, width: int, height: int) -> list[Line]:
        if not self.sitting.pages:
            return []
        page, desk = self.sitting.pages[-1], self.sitting.desk
        if not page.private:
            return page.draw(width, height)
        below = self.sitting.messages(width)[: height // 3]
        if desk and desk.line is not None:
            below += command_line(desk, desk.line, width)
        else:
            below.append(fit(page.footer, width, "bar"))
        room = max(3, height - len(below))
        return [*[*page.draw(width, room), *[BLANK] * room][:room], *below]

    def click(self, y: int) -> None:
        if page := self.sitting.page:
            page.click(y)

    def wheel(self, step: int) -> None:
        if page := self.sitting.page:
            page.press("up" if step < 0 else "down")
