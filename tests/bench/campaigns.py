"""The campaigns that are measured."""

import tempfile
from pathlib import Path

from ztracker.session import Session, script

PARTY = {
    "d20": "hp {hp} def 14 str 13 dex 14 con 13 level 3 bab 2",
    "island": "str 12 con 12 dex 12 int 12 accuracy 13 hp {hp}",
}


def build(lines, rules="d20"):
    path = Path(tempfile.mkdtemp(dir=".")).absolute() / "bench.json"
    session = Session.create(path, "Bench", rules, 7, live=False)
    list(script.run(session, lines))
    session.write()
    session.close()
    return path


def party(count, rules, hp=30, extra=""):
    return [f"add pc Hero{n} {PARTY[rules].format(hp=hp)} {extra}" for n in range(1, count + 1)]


def fight(combatants, rules="d20"):
    """Four PCs, one of them under a pile, and zombies in batches too small to fold."""
    zombies = combatants - 4
    batches = [min(12, zombies - done) for done in range(0, zombies, 12)]
    return [
        "rule dice auto",
        *party(4, rules, hp=9999, extra="with club"),
        *(f"add {count} hp 9999" for count in batches),
        "start",
        "hold hero1 by z1-3",
    ]
