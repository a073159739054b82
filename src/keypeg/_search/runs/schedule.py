"""Shares the work of a search among the race, the interim targets and the proof."""

from __future__ import annotations

import math
from collections.abc import Iterator

from keypeg._core import NEVER
from keypeg._search.result import widening_stage
from keypeg._search.runs import time_left, tuning
from keypeg._search.runs.planner import Planner, Request, is_cheap_to_list, is_quick
from keypeg._search.runs.proof import ProofNode
from keypeg._search.runs.race import Race
from keypeg._search.runs.steps import Purpose
from keypeg._search.session import ALL_WORK


class Schedule:
    """The schedule for one root. `deadline` is about how much work there is time for, and may be
    infinite. With `widest`, there is only a race, which goes up to that width."""

    def __init__(
        self,
        root: ProofNode,
        *,
        sample: bool,
        eager: bool,
        deadline: float,
        widest: int | None = None,
    ) -> None:
        self.root, self.race = root, Race(root, sketches=not widest)
        self.stage = "starting"
        self.interim_work = 0
        self._planner = Planner(root, sample=sample, eager=eager)
        self._interim = Planner(root, main=False, eager=eager)
        self._sample, self._widest = sample, widest
        self._deadline = deadline
        self._earlier_work, self._first_lower = self.work, root.lower
        self._interim_target, self._rise = 0, 0 if self.work else NEVER
        # The work that the proof still needs. Until all of it can be estimated, `_least_left`
        # counts only the openings that have branches.
        self._left: float | None = None
        self._least_left: float | None = None
        self._estimated_at, self._workers = 0, 1

    @property
    def work(self) -> int:
        """The work of the race and the proof, in this run and all earlier ones."""
        return self.root.work + self.root.widening_work

    @property
    def is_racing(self) -> bool:
        """Whether the race should get most of the work, because it has not yet had its share."""
        root, left = self.root, self._least_left
        if root.fitting or self._sample or root.total == NEVER or is_quick(root):
            return False
        within: float = tuning.OUT_OF_REACH * tuning.SECOND * self._workers
        if not self._earlier_work:
            within = min(within, tuning.LONG_BEFORE * self._deadline)
        share = tuning.LATE_RACE_SHARE if (left or 0) > within else tuning.RACE_SHARE
        is_due = left is None or root.widening_work < share * (root.work + left)
        return is_due and self.race.width <= tuning.MOST_WIDTH

    def sources(self, *, interim: bool) -> Iterator[tuple[Purpose, Iterator[Request]]]:
        """The requests for each purpose that is due, with the most urgent first."""
        root, race = self.root, self.race
        if self._widest:
            yield "race", self._race(self._widest)
            return
        if not (root.fitting or is_quick(root)):
            yield "race", self._race(1)
            if race.width == 1:  # The proof waits for the first round, which gives it a leader.
                return
        if interim and self._is_interim_due():
            yield "interim", self._interim.requests(root, self._next_interim_target())
        if self._is_race_due():
            yield "race", self._race(tuning.MOST_WIDTH)
        self.stage, self._planner.is_beside_race = "proving", self.is_racing
        yield "proof", self._planner.requests(root, NEVER)

    def _race(self, widest: int) -> Iterator[Request]:
        for request in self.race.requests(widest):
            self.stage = widening_stage(self.race.width)
            yield request

    def _is_race_due(self) -> bool:
        root = self.root
        if root.work < tuning.HEAD_START or root.fitting or self._sample or is_quick(root):
            return False
        if root.total == NEVER:
            return root.widening_work < tuning.PLANLESS_SHARE * root.work
        is_ahead = root.work - tuning.HEAD_START > tuning.ESTIMATING_SHARE * root.widening_work
        return is_ahead and self.is_racing

    def _is_interim_due(self) -> bool:
        root, work = self.root, self.work - self._earlier_work
        if self._sample or root.total == NEVER or root.fitting or self.work < tuning.INTERIM_DELAY:
            return False
        if not (root.listed_under or is_cheap_to_list(root)):
            return False
        if self._earlier_work and root.lower == self._first_lower:
            share = tuning.FIRST_RISE_SHARE
        else:
            share = tuning.EARLY_INTERIM_SHARE * (self._deadline < math.inf or self.is_racing)
        return self.interim_work <= tuning.INTERIM_SHARE * work + share * min(work, tuning.EARLY)

    def _next_interim_target(self) -> int:
        root = self.root
        if root.lower >= self._interim_target:
            most = (root.total - root.lower) // tuning.LEAST_RISES
            self._rise = max(1, min(tuning.RISE_GROWTH * self._rise, most))
            self._interim_target = root.lower + self._rise
        return self._interim_target

    def estimate_if_due(self, workers: int) -> None:
        self._workers = workers
        wait = min(tuning.ESTIMATE_GROWTH * self._estimated_at, tuning.ESTIMATE_WORK * workers)
        if self.root.work >= max(self._estimated_at + wait, tuning.HEAD_START):
            self.estimate()

    def estimate(self) -> None:
        """Work out again how much work the proof still needs."""
        self._estimated_at, self._left = self.root.work, time_left.work_left(self.root, NEVER)
        is_known = self._left is not None
        self._least_left = self._left if is_known else time_left.work_left_in_branches(self.root)

    @property
    def work_left(self) -> int:
        """The work that the proof still needs, as far as that is known."""
        return int(min(self._least_left or 0, ALL_WORK))

    @property
    def seconds_left(self) -> float | None:
        """The time that one core would need to finish the proof, if that can be estimated."""
        return self._in_seconds(self._left)

    @property
    def least_seconds_left(self) -> float | None:
        """The time that one core would need for as much of the proof as can be estimated yet."""
        return self._in_seconds(self._least_left)

    def _in_seconds(self, work: float | None) -> float | None:
        root = self.root
        return work and work * max(root.seconds - root.widening_seconds, 0) / max(root.work, 1)
