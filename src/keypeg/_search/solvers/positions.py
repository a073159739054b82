"""The positions that a solver is shown. Many games pass through the same ones, so they are kept."""

from __future__ import annotations

from functools import cached_property

from cachetools import LRUCache

from keypeg._candidates.position import Position, candidates_of, position_of
from keypeg._search.solvers import Rows

# The cache is measured in codes. The positions of one turn hold every candidate between them, and
# it has room for so many turns, and for so many codes more.
_LAYERS, _SPARE_ROOM = 4, 100_000
_OVERHEAD = 10  # A position itself takes about as much memory as this many of its codes.


class Positions:
    def __init__(self, start: Position) -> None:
        self._start = start
        self._earlier: dict[int, Position] = {len(start.rows): start}

    @cached_property
    def _later(self) -> LRUCache[Rows, Position]:
        """This is made on first use, since a hint may start where codes cannot be counted."""
        return LRUCache(_LAYERS * self._start.remaining + _SPARE_ROOM, _size)

    def at(self, rows: Rows) -> Position:
        """The position after these rows. They must lead up to the start, or go on from it."""
        if len(rows) <= len(self._start.rows):
            if len(rows) not in self._earlier:
                self._earlier[len(rows)] = Position(self._start.game, rows)
            return self._earlier[len(rows)]
        if (position := self._later.get(rows)) is None:
            before = candidates_of(self.at(rows[:-1]))
            before.all_codes()
            position = self._later[rows] = position_of(before.after(rows[-1]))
        return position


def _size(position: Position) -> int:
    return candidates_of(position).held + len(position.rows) + _OVERHEAD
