"""Decides which steps would improve the strategy, by a race among the most promising openings.

Each round doubles the width, and enters more openings. An opening goes on to the next width only if
its total is close to the best that any opening had at the same width.
"""

from __future__ import annotations

import math
from collections.abc import Iterator

from keypeg._core import NEVER
from keypeg._search.runs import tuning
from keypeg._search.runs.planner import Request, plan_for
from keypeg._search.runs.proof import Branch, ProofNode


class Race:
    def __init__(self, root: ProofNode, *, sketches: bool) -> None:
        self.root, self._has_sketches = root, sketches
        self.width = 1  # This is the width of the round under way.
        self._totals: dict[Branch, dict[int, int]] = {}  # Each opening's total at each width.

    def requests(self, widest: int) -> Iterator[Request]:
        """The steps left in this round, unless it is wider than `widest`. All may run at once."""
        while self.width <= widest:
            if requests := self._sketches() or self._entries() or self._widenings():
                yield from requests
                return
            self.width *= 2

    def _sketches(self) -> list[Request]:
        """Ask for a sketch if there is no strategy yet."""
        root = self.root
        if root.total < NEVER or not self._has_sketches:
            return []
        if root.size <= tuning.SKETCHED_WHOLE and not root.forced:
            nodes = [root]
        else:
            first = root.forced or (root.shortlist[0] if root.shortlist else None)
            nodes = root.branch(first).unsolved() if first else []
        fresh = [node for node in nodes if node.total == NEVER and not node.sketched]
        return [Request(node, "widen", NEVER) for node in fresh]

    def _entries(self) -> list[Request]:
        """Ask for a longer shortlist if this round has room for more openings."""
        root = self.root
        is_exhausted = len(root.shortlist) < root.shortlisted
        if root.listed_under or root.shortlisted > self.width or is_exhausted:
            return []
        return [Request(root, "list", NEVER, width=self.width + 1)]

    def _widenings(self) -> list[Request]:
        """Ask for wider plans for the parts of each opening that is still in the race."""
        root, reached = self.root, {}
        for guess in (root.moves or root.shortlist)[: self.width + 1]:
            if root.bound(guess) < root.total:
                root.branch(guess)
        for guess, branch in root.branches.items():
            if root.bound(guess) < root.total or branch.total == root.total:
                widths = [part.width for part in branch.unsolved()]
                reached[branch] = width = min(widths, default=NEVER)
                self._totals.setdefault(branch, {}).setdefault(width, branch.total)
        going = [
            (max(2 * width, 1), branch)
            for branch, width in reached.items()
            if 2 * width <= self.width and (width == 0 or self._is_close(branch, width))
        ]
        small = tuning.SMALL_A_WIDTH if root.codec.game.weights else tuning.SMALL
        # The leader goes first, since its gains count at once.
        going.sort(key=lambda each: (each[1].total > root.total, each[0], each[1].total))
        return [
            plan_for(part, width, min(tuning.SMALL, small * width))
            for width, branch in going
            for part in branch.unsolved()
            if part.width < width
        ]

    def _is_close(self, branch: Branch, width: int) -> bool:
        """Whether an opening's total at this width is within a margin of the best.

        A rival that skipped this width counts with its total at the next greater width. The margin
        shrinks as the width grows, since there is then less left to gain by widening.
        """
        best = min(
            totals[min(wider)]
            for totals in self._totals.values()
            if (wider := [each for each in totals if each >= width])
        )
        root = self.root
        margin = math.sqrt(root.size / (2 * width)) * root.weight / root.size
        return self._totals[branch][width] - best <= margin
