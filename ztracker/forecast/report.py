"""What a forecast found, as figures and as small bar charts."""

from collections import Counter
from math import ceil, sqrt

from rich.cells import cell_len, chop_cells, set_cell_size

from ztracker.core.model.chances import percent
from ztracker.forecast.fights import MOST_ROUNDS
from ztracker.forecast.runner import THIS_FIGHT, Forecast
from ztracker.forecast.tally import Tally

Z_95 = 1.96
COLUMNS, MOST_COLUMNS = " ▁▂▃▄▅▆▇█", 24
WIDTH, INDENT = 77, "  "  # what a box on an 80-column screen holds
TACTICS = (
    "Tactics: PCs shoot a free zombie, strike or struggle when held, and reload.",
    "Zombies do as the horde key does. Nobody runs, so a beaten party is killed.",
)


def share(count: int, fights: int) -> float:
    return count / max(1, fights)


def margin(count: int, fights: int) -> float:
    """Half the Agresti-Coull 95% interval, which does not vanish at 0% or 100%."""
    trials = fights + Z_95**2
    middle = (count + Z_95**2 / 2) / trials
    return Z_95 * sqrt(middle * (1 - middle) / trials)


def mean(counts: Counter[int]) -> tuple[float, float]:
    """With its 95% margin."""
    fights = max(1, counts.total())
    average = sum(value * count for value, count in counts.items()) / fights
    variance = sum((value - average) ** 2 * count for value, count in counts.items()) / fights
    return average, Z_95 * sqrt(variance / fights)


def as_json(forecast: Forecast) -> dict[str, object]:
    tally = forecast.tallies[THIS_FIGHT]
    fights = tally.fights
    return {
        "fights": fights,
        "party_wins": share(tally.won, fights),
        "anyone_infected": share(tally.anyone_infected, fights),
        "new_infection": share(tally.newly_infected, fights),
        "cut_off": share(tally.cut_off, fights),
        "margin": margin(tally.won, fights),
        "rolls": sum(each.rolls for each in forecast.tallies.values()),
        "party": [
            {
                "name": who.name,
                "bitten": share(tally.bitten[who.id], fights),
                "infected": share(tally.infected[who.id], fights),
                "killed": share(tally.killed[who.id], fights),
            }
            for who in forecast.party
        ],
        "rounds": dict(sorted(tally.rounds.items())),
        "ammunition": dict(sorted(tally.ammunition.items())),
        "sizes": [
            {
                "zombies": size,
                "party_wins": share(each.won, each.fights),
                "margin": margin(each.won, each.fights),
                "new_infection": share(each.newly_infected, each.fights),
            }
            for size, each in _sizes(forecast)
        ],
        "assumed": [*forecast.assumed, *TACTICS],
    }


def _sizes(forecast: Forecast) -> list[tuple[int, Tally]]:
    return [(size, tally) for size, tally in forecast.tallies.items() if size != THIS_FIGHT]


def _bar(count: int, fights: int, width: int) -> str:
    odds = share(count, fights)
    filled = round(odds * width)
    error = max(1, round(100 * margin(count, fights)))
    return f"{'■' * filled:·<{width}} {percent(odds):>4} ±{error:<2}"


def _chart(title: str, counts: Counter[int]) -> str:
    least, most = min(counts), max(counts)
    step = (most - least) // MOST_COLUMNS + 1
    heights = [0] * ((most - least) // step + 1)
    for value, count in counts.items():
        heights[(value - least) // step] += count
    columns = "".join(COLUMNS[ceil(8 * height / max(heights))] for height in heights)
    average, error = mean(counts)
    return f"{title:<17}{average:>5.1f} ±{error:<4.1f} {least:>3} {columns} {most}"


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
    if not tally.fights:
        return []

    def chance(title: str, count: int) -> str:
        return f"{title:<17}{_bar(count, tally.fights, 28)}"

    lines = [
        f"{chance('The party wins', tally.won)} in {tally.fights:,} fights",
        chance("Anyone infected", tally.anyone_infected),
    ]
    if any(who.infected for who in forecast.party):
        lines.append(chance("A new infection", tally.newly_infected))
    if tally.cut_off:
        lines.append(f"{chance('Cut off', tally.cut_off)} at {MOST_ROUNDS} rounds")
    lines += [_chart("Rounds", tally.rounds), _chart("Ammunition", tally.ammunition)]
    lines.append(f"{'':<17}{'Bitten':<20}{'Infected':<20}Killed")
    for who in forecast.party:
        counts = tally.bitten[who.id], tally.infected[who.id], tally.killed[who.id]
        bars = "   ".join(_bar(count, tally.fights, 8) for count in counts)
        lines.append(f"{set_cell_size(who.name, 16)} {bars}")
    if sizes := _sizes(forecast):
        lines.append(f"{'How many can they take?':<25}{'Win':<24}A new infection")
        lines += [_size_row(size, each) for size, each in sizes]
    for note in (*forecast.assumed, *TACTICS):
        lines += _wrap(note)
    return [line.rstrip() for line in lines]


def _size_row(size: int, tally: Tally) -> str:
    title = f"{size:>4} {'zombie' if size == 1 else 'zombies':<20}"
    if not tally.fights:
        return title
    wins, infections = (_bar(each, tally.fights, 12) for each in (tally.won, tally.newly_infected))
    return f"{title}{wins}   {infections}"
