"""The log as Markdown, in the GM's edition or the players'."""

import re
from collections.abc import Sequence

from ztracker.core.model.durations import date
from ztracker.core.model.log import LogEntry

# Whatever Markdown or GitHub would read as markup, a formula, an emoji, a mention or a link.
MARKUP = re.compile(r"[\\`*_\[\]<>&~|#$@]|:(?=\S)|(?<=www)\.", re.IGNORECASE)


def as_markdown(name: str, entries: Sequence[LogEntry], *, players: bool) -> str:
    lines, today = [f"# {_literal(name)}"], ""
    for entry in entries:
        if players and not entry.public:
            continue
        day, _, time = date(entry.time).rpartition(" ")
        if day != today:
            lines += ["", f"## {day}", ""]
            today = day
        text = _literal(f"{entry.public}." if players else str(entry))
        lines.append(f"- `{time}` {text}{'' if entry.public else ' *(secret)*'}")
    return "\n".join(lines) + "\n"


def _literal(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", text)
