"""The whole `forecast` command, against the d20 package rolling 1d20+5 as many times."""

import json
import os
import subprocess
import time

import d20

from tests.bench.campaigns import build, party, three_sides
from tests.terminal import ZTRACKER

CASES = (("d20", 4, 10, 5000), ("island", 4, 10, 5000), ("d20", 6, 100, 1000))


def forecast():
    for rules, pcs, zombies, fights in CASES:
        path = build([*party(pcs, rules), f"add {zombies}", "start"], rules)
        yield from _against_d20(path, fights, f"{rules}, {pcs} against {zombies}")


def sides():
    yield from _against_d20(build(three_sides()), 3000, "d20, three sides over five places")


def _clocks():
    """The time, and the CPU time of this process and of those that it has waited for."""
    return time.perf_counter(), sum(os.times()[:4])


def _against_d20(path, fights, what):
    """The goal is for the time waited. CPU time is steadier on a busy machine."""
    command = [*ZTRACKER, "forecast", path, "--fights", str(fights), "--json"]
    start = _clocks()
    rolls = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["rolls"]
    middle = _clocks()
    for _ in range(rolls):
        d20.roll("1d20+5")
    end = _clocks()
    goals = {"time waited": "≤ 0.5", "CPU time of all cores": "≤ 1, for 0.5 on two"}
    for clock, (measure, goal) in enumerate(goals.items()):
        ours, theirs = middle[clock] - start[clock], end[clock] - middle[clock]
        name = f"{fights:,} fights, {what}, {measure}"
        yield name, ours / rolls * 1e6, theirs / rolls * 1e6, "µs a roll", goal
