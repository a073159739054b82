"""An exact search for a code that fits some facts and rows. It shows whether a step could cite
fewer rows, and refutes the suppositions that the techniques cannot."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence

from keypeg._coach import tuning
from keypeg._coach.steps.facts import Facts, bits
from keypeg._coach.steps.toolbox import Toolbox
from keypeg._model.game_rows import agrees
from keypeg._model.rows import Row


class Search:
    def __init__(self, toolbox: Toolbox, rows: Sequence[Row]) -> None:
        self._toolbox = toolbox
        self._rows = rows
        self.every_row = tuple(sorted({row for each in toolbox.simple for row in each.rows}))
        # Each code met so far: its true facts, and a bit for each row that rules it out.
        self._met: dict[int, int] = {}

    def has_met(self, facts: Facts, rows: int = -1, any_of: int = -1) -> bool:
        """Whether an earlier search already found such a code. `rows` has a bit for each row."""
        return any(
            code & any_of and not (against & rows or code & facts.no or facts.yes & ~code)
            for code, against in self._met.items()
        )

    def is_possible(self, facts: Facts, rows: Sequence[int], any_of: int = -1) -> bool:
        """Whether some code fits the facts and these rows, and has one of the facts `any_of`."""
        if self.has_met(facts, sum(1 << row for row in rows), any_of):
            return True
        grid, toolbox = self._toolbox.grid, self._toolbox.using(rows, combined=False)
        found = _code(toolbox, facts, any_of)
        if found:
            code = "".join(grid.places(found))
            against = (not agrees(grid.game, row, code) for row in self._rows)
            self._met[found.yes] = sum(bit << index for index, bit in enumerate(against))
        return bool(found)

    def fewer_rows(self, facts: Facts, ruled_out: int, rows: Sequence[int]) -> Sequence[int] | None:
        """A set of one row fewer that is enough to show these facts false, if there is one."""
        sets = self._sets(rows) if rows else ()
        return next(
            (fewer for fewer in sets if not self.is_possible(facts, fewer, ruled_out)), None
        )

    def _sets(self, rows: Sequence[int]) -> Iterator[Sequence[int]]:
        yield from itertools.combinations(rows, len(rows) - 1)
        if math.comb(len(self.every_row), len(rows) - 1) <= tuning.MOST_ROW_SETS:
            yield from itertools.combinations(self.every_row, len(rows) - 1)


def _code(toolbox: Toolbox, facts: Facts, any_of: int) -> Facts | None:
    """A whole code, found by backtracking. It tries to make one of the facts `any_of` true first,
    and then fills the place with the fewest choices."""
    grid, pending = toolbox.grid, [facts]
    while pending:
        facts, _ = toolbox.follow(pending.pop())
        if facts.conflict or not any_of & ~facts.no & grid.placed:
            continue
        choices = [place & ~facts.no for place in grid.by_place if not place & facts.yes]
        if not choices:
            return facts
        is_met = any_of < 0 or any_of & facts.yes
        bit = next(bits(min(choices, key=int.bit_count) if is_met else any_of & ~facts.no))
        pending += [grid.add(facts, Facts(0, bit)), grid.add(facts, Facts(bit, 0))]
    return None
