"""Hit points: one pool, or head and body side by side."""

from collections.abc import Sequence

from ztracker.core.ruleset import Pool
from ztracker.ui.text import Line, gauge

NARROWEST = 23


def in_row(pools: Sequence[Pool], width: int) -> Line:
    """For the turn order: the bars give way to the figures."""
    if len(pools) == 1:
        figures = f" {pools[0].left}/{pools[0].full}".rjust(6)
        return (*gauge(pools[0].left, pools[0].full, max(3, width - len(figures))), (figures, ""))
    head, body = pools[:2]
    head_left = f" {head.left:>{len(str(head.full))}}"
    body_left = f" {body.left:>{max(2, len(str(body.full)))}}"
    spare = width - len(f"{head.name} {head_left} {body.name} {body_left}")
    small = max(2, spare * 2 // 5)
    return (
        (f"{head.name} ", "dim"),
        *gauge(head.left, head.full, small),
        (head_left, ""),
        (f" {body.name} ", "dim"),
        *gauge(body.left, body.full, max(2, spare - small)),
        (body_left, ""),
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
