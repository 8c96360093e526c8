"""What a forecast found, as figures and as small bar charts."""

from math import sqrt

from rich.cells import cell_len, chop_cells, set_cell_size

from ztracker.core.dice import percent
from ztracker.forecast.rehearsal import MOST_ROUNDS, Tally
from ztracker.forecast.runner import THIS_FIGHT, Forecast

Z_95 = 1.96
FATES = ("bitten", "infected", "killed")
COLUMNS, MOST_COLUMNS = " ▁▂▃▄▅▆▇█", 24
WIDTH, INDENT = 77, "  "  # what a box on an 80-column screen holds
TACTICS = (
    "Tactics: PCs shoot a free zombie, strike or struggle when held, and reload.",
    "Zombies do as the horde key does. Nobody runs, so a beaten party is killed.",
)


def share(tally: Tally, what: str, whose: int = 0) -> float:
    return tally[what, whose] / max(1, tally["fights", 0])


def margin(tally: Tally, what: str, whose: int = 0) -> float:
    """Half the Agresti-Coull 95% interval, which does not vanish at 0% or 100%."""
    fights = tally["fights", 0] + Z_95**2
    middle = (tally[what, whose] + Z_95**2 / 2) / fights
    return Z_95 * sqrt(middle * (1 - middle) / fights)


def spread(tally: Tally, what: str) -> dict[int, int]:
    return dict(sorted((value, count) for (name, value), count in tally.items() if name == what))


def mean(tally: Tally, what: str) -> tuple[float, float]:
    """With its 95% margin."""
    counts, fights = spread(tally, what), max(1, tally["fights", 0])
    average = sum(value * count for value, count in counts.items()) / fights
    variance = sum((value - average) ** 2 * count for value, count in counts.items()) / fights
    return average, Z_95 * sqrt(variance / fights)


def as_json(forecast: Forecast) -> dict[str, object]:
    tally = forecast.tallies[THIS_FIGHT]
    return {
        "fights": tally["fights", 0],
        "party_wins": share(tally, "won"),
        "anyone_infected": share(tally, "anyone infected"),
        "new_infection": share(tally, "newly infected"),
        "cut_off": share(tally, "cut off"),
        "margin": margin(tally, "won"),
        "rolls": sum(each["rolls", 0] for each in forecast.tallies.values()),
        "party": [
            {"name": who.name} | {fate: share(tally, fate, who.id) for fate in FATES}
            for who in forecast.party
        ],
        "rounds": spread(tally, "rounds"),
        "ammunition": spread(tally, "ammunition"),
        "sizes": [
            {
                "zombies": size,
                "party_wins": share(each, "won"),
                "margin": margin(each, "won"),
                "new_infection": share(each, "newly infected"),
            }
            for size, each in _sizes(forecast)
        ],
        "assumed": [*forecast.assumed, *TACTICS],
    }


def _sizes(forecast: Forecast) -> list[tuple[int, Tally]]:
    return [(size, tally) for size, tally in forecast.tallies.items() if size != THIS_FIGHT]


def _bar(tally: Tally, what: str, whose: int = 0, width: int = 8) -> str:
    odds = share(tally, what, whose)
    filled = round(odds * width)
    error = max(1, round(100 * margin(tally, what, whose)))
    return f"{'■' * filled:·<{width}} {percent(odds):>4} ±{error:<2}"


def _chart(tally: Tally, what: str) -> str:
    counts = spread(tally, what)
    least, most = min(counts), max(counts)
    step = (most - least) // MOST_COLUMNS + 1
    heights = [0] * ((most - least) // step + 1)
    for value, count in counts.items():
        heights[(value - least) // step] += count
    columns = "".join(COLUMNS[-(-8 * height // max(heights))] for height in heights)
    average, error = mean(tally, what)
    return f"{what.capitalize():<17}{average:>5.1f} ±{error:<4.1f} {least:>3} {columns} {most}"


def _wrap(note: str) -> list[str]:
    """By the columns that it takes up, since a name may have wide characters."""
    lines = [""]
    for word in note.split():
        for piece in chop_cells(word, WIDTH - len(INDENT)):
            if cell_len(lines[-1] + piece) > WIDTH:
                lines.append(INDENT)
            lines[-1] += piece + " "
    return [line.rstrip() for line in lines]


def as_text(forecast: Forecast) -> list[str]:
    tally = forecast.tallies[THIS_FIGHT]
    if not tally:
        return []
    lines = [
        f"{'The party wins':<17}{_bar(tally, 'won', width=28)} in {tally['fights', 0]:,} fights",
        f"{'Anyone infected':<17}{_bar(tally, 'anyone infected', width=28)}",
    ]
    if any(who.infected for who in forecast.party):
        lines.append(f"{'A new infection':<17}{_bar(tally, 'newly infected', width=28)}")
    if tally["cut off", 0]:
        lines.append(f"{'Cut off':<17}{_bar(tally, 'cut off', width=28)} at {MOST_ROUNDS} rounds")
    lines += [_chart(tally, "rounds"), _chart(tally, "ammunition")]
    lines.append(" " * 17 + "".join(f"{fate.capitalize():<20}" for fate in FATES).rstrip())
    for who in forecast.party:
        fates = (_bar(tally, fate, who.id) for fate in FATES)
        lines.append(f"{set_cell_size(who.name, 16)} {'   '.join(fates)}")
    if sizes := _sizes(forecast):
        lines.append(f"{'How many can they take?':<25}{'Win':<24}A new infection")
    for size, each in sizes:
        bars = (_bar(each, what, width=12) if each else "" for what in ("won", "newly infected"))
        lines.append(f"{size:>4} {'zombie' if size == 1 else 'zombies':<20}" + "   ".join(bars))
    for note in (*forecast.assumed, *TACTICS):
        lines += _wrap(note)
    return [line.rstrip() for line in lines]
