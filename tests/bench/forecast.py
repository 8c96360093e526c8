"""The whole `forecast` command, against the d20 package rolling 1d20+5 as many times."""

import json
import subprocess
import time

import d20

from tests.bench.campaigns import build, party
from tests.terminal import ZTRACKER

CASES = (("d20", 4, 10, 5000), ("island", 4, 10, 5000), ("d20", 6, 100, 1000))


def forecast():
    for rules, pcs, zombies, fights in CASES:
        path = build([*party(pcs, rules), f"add {zombies}", "start"], rules)
        command = [*ZTRACKER, "forecast", path, "--fights", str(fights), "--json"]
        start = time.perf_counter()
        rolls = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["rolls"]
        ours = time.perf_counter() - start
        start = time.perf_counter()
        for _ in range(rolls):
            d20.roll("1d20+5")
        theirs = time.perf_counter() - start
        name = f"{fights:,} fights, {rules}, {pcs} against {zombies}"
        yield name, ours / rolls * 1e6, theirs / rolls * 1e6, "µs a roll", "≤ 0.5"
