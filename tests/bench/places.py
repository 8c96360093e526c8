"""Sides and places. Each case compares CPU time, which a busy machine disturbs least."""

import time
from itertools import pairwise

from tests.bench.campaigns import build, party, town
from ztracker.session import Session

SIZES = (50, 500, 5000)
ROUNDS = 3


def _cpu_ms(path, *commands):
    """The best of three, each from the campaign as it was saved."""
    times = []
    for _ in range(3):
        session = Session.open(path, live=False)
        start = time.process_time()
        for command in commands:
            session.run(command)
        times.append(time.process_time() - start)
        session.close()
    return min(times) * 1000


def go():
    times = {size: _cpu_ms(build(town(size)), *["go"] * ROUNDS) / ROUNDS for size in SIZES}
    for small, large in pairwise(SIZES):
        name = f"go over 50 places, {large} against 10 × {small}"
        yield name, times[large], 10 * times[small], "ms", "≤ 1"


def siege():
    """Within a year the zombies also rot or ripen, and those events cost time with no door too."""
    for rules in ("d20", "island"):
        lines = ["rule dice auto", *party(4, rules), "link vault street steel door"]
        path = build([*lines, "add 200 at street"], rules)
        times = {span: _cpu_ms(path, f"time {span} nonstop") for span in ("1h", "1d", "1y", "100y")}
        for long, short in ("1y", "1h"), ("1d", "1h"), ("100y", "1y"):
            name = f"200 zombies at a steel door, {rules}, {long} against {short}"
            yield name, times[long], times[short], "ms", "≈ 1"
