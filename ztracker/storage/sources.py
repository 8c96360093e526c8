"""The files that a typed line can refer to."""

from attrs import define

from ztracker.core.model.campaign import Campaign
from ztracker.core.model.errors import Refusal
from ztracker.core.model.library import Library
from ztracker.storage import campaigns, files, save
from ztracker.storage.library import LibraryStore


@define
class FileSources:
    store: LibraryStore
    attachment: str = ""  # pasted text, which stands for whatever file the line names
    last_text: str = ""  # that was read, for a preview to pass on

    def library(self) -> Library:
        return self.store.read()

    def text(self, path: str) -> str:
        text = self.attachment or files.read_text(files.path_of(path.strip("\"'“”‘’")))
        if not text:
            raise Refusal(f"{path} is empty.")
        self.last_text = text
        return text

    def campaign(self, name: str) -> Campaign:
        return save.read(campaigns.find(name))[0]
