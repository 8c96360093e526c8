"""Remake what is generated: the command reference, the example saves and the README's picture."""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from ztracker.commands import reference
from ztracker.session import script
from ztracker.storage.codec import Writer
from ztracker.ui.app import Tracker

ROOT = Path(__file__).parent.parent


async def picture():
    app = Tracker(script.demo("mall"))
    async with app.run_test(size=(100, 28)) as pilot:
        await pilot.press("z", "4", "enter", "1", "9", "enter")
        await pilot.pause()
        # It should fetch no font from anywhere.
        return re.sub(r"@font-face \{.*?\}", "", app.export_screenshot(), flags=re.DOTALL)


with tempfile.TemporaryDirectory() as folder:
    os.environ["ZTRACKER_HOME"] = folder
    os.environ["COLORTERM"] = "truecolor"
    os.chdir(folder)
    (ROOT / "docs/commands.md").write_text(reference.as_markdown(), encoding="utf-8")
    (ROOT / "docs/screen.svg").write_text(asyncio.run(picture()), encoding="utf-8")
    for name in script.demos():
        session = script.demo(name)
        (ROOT / f"saves/example-{name}.json").write_bytes(Writer().text(session.campaign, {}))
        session.close()
    os.chdir(ROOT)
