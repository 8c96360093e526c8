"""A line of the log, as it is kept."""

from attrs import frozen


@frozen
class LogEntry:
    time: int
    text: str
    detail: str = ""  # the arithmetic
    public: str = ""  # the players' version, which is empty for a secret
    routine: bool = False  # one of many in a skip of time, none of which was worth stopping for
    kind: str = ""  # the id of its kind of event
    subjects: tuple[str, ...] = ()  # the serials of whom it is about

    def __str__(self) -> str:
        return f"{self.text}: {self.detail}." if self.detail else f"{self.text}."

    @property
    def marked(self) -> str:
        """For the GM, who must know what not to read aloud."""
        return str(self) if self.public else f"{self} (secret)"
