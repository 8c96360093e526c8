"""Hit points: one pool, or two side by side."""

from collections.abc import Sequence

from ztracker.core.engine.interface import Pool
from ztracker.ui.text import Line, gauge

NARROWEST, WITH_INITIALS = 23, 14


def in_row(pools: Sequence[Pool], width: int, *, initials: bool) -> Line:
    """For the turn order: the bars give way to the figures."""
    if len(pools) == 1:
        figures = f" {pools[0].left}/{pools[0].full}".rjust(6)
        return (*gauge(pools[0].left, pools[0].full, max(3, width - len(figures))), (figures, ""))
    main = next(pool for pool in pools if pool.main)
    other = next(pool for pool in pools if not pool.main)
    other_left = f" {other.left:>{len(str(other.full))}}"
    main_left = f" {main.left:>{max(2, len(str(main.full)))}}"
    other_name, main_name = other.name, main.name
    if initials:
        other_name, main_name = other_name[:1], main_name[:1]
    spare = width - len(f"{other_name} {other_left} {main_name} {main_left}")
    small = max(2, spare * 2 // 5)
    return (
        (f"{other_name} ", "dim"),
        *gauge(other.left, other.full, small),
        (other_left, ""),
        (f" {main_name} ", "dim"),
        *gauge(main.left, main.full, max(2, spare - small)),
        (main_left, ""),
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
