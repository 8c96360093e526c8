"""What every page can do."""

from ztracker.ui.editor import Editor
from ztracker.ui.text import Line


class Page:
    private = True  # the command line and messages may show beneath it
    live = False
    footer: Line = ()

    @property
    def editor(self) -> Editor | None:
        """Where typing goes."""
        return None

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def press(self, key: str) -> bool:
        """False closes the page."""
        return key != "escape"

    def click(self, y: int) -> None:
        pass

    def refresh(self) -> bool:
        """The campaign has changed. False closes the page."""
        return True

    def paste(self, text: str) -> None:
        pass

    def tick(self) -> None:
        """Called several times a second, while the page is live."""

    def close(self) -> None:
        pass
