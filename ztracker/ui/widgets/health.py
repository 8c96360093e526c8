"""Hit points: one pool, or head and body side by side."""

from collections.abc import Sequence

from ztracker.core.ruleset import Pool
from ztracker.ui.text import Line, gauge

NARROWEST = 23


def in_row(pools: Sequence[Pool], width: int) -> Line:
    """For the turn order: exactly `width` wide while the figures have two digits."""
    if len(pools) == 1:
        figures = f" {pools[0].left}/{pools[0].full}".rjust(6)
        return (*gauge(pools[0].left, pools[0].full, max(3, width - len(figures))), (figures, ""))
    head, body = pools[:2]
    labels = f"{head.name} ", f"{head.left:>2}", f" {body.name} ", f"{body.left:>3}"
    spare = width - sum(map(len, labels)) - (width > NARROWEST)
    small = max(2, spare * 2 // 5)
    return (
        (labels[0], "dim"),
        *gauge(head.left, head.full, small),
        (labels[1].rjust(len(labels[1]) + (width > NARROWEST)), ""),
        (labels[2], "dim"),
        *gauge(body.left, body.full, max(2, spare - small)),
        (labels[3], ""),
    )


def on_card(pools: Sequence[Pool], width: int) -> list[Line]:
    """A line each, with the Defense that guards it."""
    name_width = max(len(pool.name) for pool in pools)
    lines = []
    for pool in pools:
        label = f"{pool.name:<{name_width}} " if name_width else ""
        defense = "" if pool.defense is None else f"Def {pool.defense:<2} "
        figures = f" {pool.left}/{pool.full}".rjust(6)
        bar = gauge(pool.left, pool.full, max(2, width - len(label + defense + figures)))
        lines.append(((label, "dim"), (defense, ""), *bar, (figures, "")))
    return lines
