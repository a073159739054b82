"""The least worst case, found by trying caps on the guesses from both ends until they meet."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from keypeg._core import NEVER
from keypeg._search.runs import tuning


class Caps:
    """The least worst case is known to lie from `lower` to `best`. The goal's own cap is `most`."""

    def __init__(self, most: int, lower: int) -> None:
        self.most, self.lower, self.best = most, lower, NEVER

    def rule_out(self, cap: int) -> None:
        self.lower = max(self.lower, NEVER if cap == self.most else cap + 1)

    def turns(self) -> Iterator[tuple[int, Iterator[int]]]:
        """Yield the work for each turn, and the caps to try while that work lasts.

        Ruling out the lowest undecided cap raises the bound, and keeping the highest gives a better
        strategy. Either may be too hard to decide, so they take turns.
        """
        work = tuning.FIRST_TURN
        while self.lower < self.best:
            yield work, self._while_open(lambda: self.lower)
            yield tuning.HIGH_CAP_TURNS * work, self._while_open(lambda: self.best - 1)
            work *= tuning.TURN_GROWTH

    def _while_open(self, cap: Callable[[], int]) -> Iterator[int]:
        while self.lower < self.best:
            yield min(cap(), self.most)
