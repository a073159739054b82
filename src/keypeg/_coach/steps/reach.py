"""How far each level of technique gets, found quickly and without the steps."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from keypeg._coach.steps.facts import Facts, Grid, bits
from keypeg._coach.steps.toolbox import Toolbox, toolbox_for
from keypeg._model.rows import Row


def reach(
    grid: Grid, rows: Sequence[Row], level: str, check: Callable[[], object], facts: Facts
) -> Facts:
    """The facts that follow from these by every step of that difficulty or less.

    For `hard`, only suppositions that need no cases are made.
    """
    toolbox = toolbox_for(grid, rows, check, combined=level != "easy")
    if level == "easy":
        return _row_by_row(toolbox, facts)
    facts = toolbox.follow(facts)[0]
    return _by_supposing(toolbox, facts) if level == "hard" else facts


def _row_by_row(toolbox: Toolbox, facts: Facts) -> Facts:
    grid, by_row, before = toolbox.grid, toolbox.by_row(), None
    while facts != before:
        before = facts
        for alone in by_row:
            if (after := alone.follow(facts)[0]) != facts:
                facts = grid.places_only(after)
    return facts


def _by_supposing(toolbox: Toolbox, facts: Facts) -> Facts:
    grid, before = toolbox.grid, None
    while facts != before:
        before = facts
        for bit in bits(grid.placed & ~facts.known):
            if not bit & facts.known and toolbox.follow(grid.add(facts, Facts(bit, 0)))[0].conflict:
                facts = toolbox.follow(grid.add(facts, Facts(0, bit)))[0]
    return facts
