"""Sets up a whole search, with its checkpoint and its pool of workers.

The least total needs one proof. The least worst case needs one for each cap that is tried.
"""

from __future__ import annotations

import contextlib
import functools
import itertools
import math
from typing import TYPE_CHECKING, Any

from keypeg._candidates.position import candidates_of
from keypeg._core import NEVER, UNLIMITED, Constraints, Plan, Stopped
from keypeg._errors import InputError
from keypeg._io.files import FilePath
from keypeg._model.tree import MAX_DEPTH
from keypeg._search.goal import Goal, finite, goal_data
from keypeg._search.obstacles import anagrams_over, overflow
from keypeg._search.result import Progress, Result, Watcher, search_result, with_strategy
from keypeg._search.runs import tuning
from keypeg._search.runs.caps import Caps
from keypeg._search.runs.driver import Driver, WorkerPool
from keypeg._search.runs.evidence import floors
from keypeg._search.runs.preorder import NO_PLAN, Packed, plan_of
from keypeg._search.runs.proof import ProofNode, Roots
from keypeg._search.runs.steps import LocalPool
from keypeg._search.session import Session

if TYPE_CHECKING:
    from keypeg._search.runs.checkpoint.saver import Saver


def _check_rules(session: Session) -> None:
    """Refuse a game with many anagrams, whose plans are too deep for Python to replay or split."""
    what = "a checkpoint, a scheduler or an estimate"
    if anagrams := anagrams_over(candidates_of(session.position), MAX_DEPTH):
        raise InputError(
            f"{what} is not for total-only games with over {MAX_DEPTH} anagrams among the "
            f"candidates, and this has {anagrams:,}"
        )


class LongRun:
    """One search for a goal. The answer is known to lie from `lower` to `best`, which are totals or
    worst cases, as the goal's objective is."""

    def __init__(
        self, session: Session, goal: Goal, constraints: Constraints, *, sample: bool = False
    ) -> None:
        self.session, self.goal, self.sample = session, goal, sample
        self.worst = goal.objective == "worst"
        first = None if goal.first is None else session.codec.encode(goal.first)
        constraints = constraints.to_fit() if self.worst else constraints
        self.roots = Roots(session.codec, session.codes, constraints, first)
        size = session.position.remaining
        fewest = next(n for n in itertools.count(1) if floors(session.codec, n)[size] < NEVER)
        if self.worst:  # Anagrams can only be tried one by one, so each takes a guess.
            fewest = max(fewest, anagrams_over(candidates_of(session.position), MAX_DEPTH))
        self._caps = Caps(constraints.left, fewest)
        self._lowered = NO_PLAN  # This is the plan that `_lower_total` has found, if any.
        self._booked: set[ProofNode] = set()  # These roots have been offered the book's plans.

    @property
    def best(self) -> int:
        return self._caps.best if self.worst else self.root.total

    @property
    def lower(self) -> int:
        return self._caps.lower if self.worst else self._shown(self.root)

    def _shown(self, root: ProofNode) -> int:
        """The lower bound to report. With a checkpoint, it is only what the evidence shows."""
        return root.supported if self.roots.has_evidence else root.lower

    @property
    def strategy(self) -> Packed:
        return min(self.roots.plan, self._lowered, key=lambda plan: plan.total)

    @property
    def plan(self) -> Plan | None:
        preorder = self.strategy.preorder
        return plan_of(self.roots.codec, self.roots.codes, preorder) if preorder else None

    def result(self) -> Result:
        result = search_result(self.session, None, self.lower, proven=self.lower >= self.best)
        (_, preorder, won), codec = self.strategy, self.roots.codec
        if not preorder:
            return result
        plan = functools.partial(plan_of, codec, self.roots.codes, preorder)
        return with_strategy(result, codec.decode(preorder[: codec.pegs]), won, plan)

    def run(
        self,
        progress: Watcher | None,
        path: FilePath | None = None,
        scheduler: Any = None,
        *,
        pool: WorkerPool | None = None,
        widest: int | None = None,
    ) -> Driver:
        """Search until the proof is complete or the session stops.

        `path` names the checkpoint. The work is done by the `scheduler`'s cluster, by another
        `pool`, or else in this process. With `widest`, nothing is proven: there is only a race,
        which goes up to that width.
        """
        session, is_long = self.session, path is not None or scheduler is not None
        if is_long or self.sample:
            _check_rules(session)
        with contextlib.ExitStack() as stack:
            is_local = scheduler is None and pool is None
            saver = self._open(stack, path, is_local=is_local)
            self.root = self.roots.main
            if scheduler is not None:
                from keypeg._io.scheduler import connect
                from keypeg._search.runs.cluster.pool import Cluster

                client = stack.enter_context(connect(scheduler))
                pool = stack.enter_context(
                    contextlib.closing(Cluster(client, session, self.root.constraints))
                )
            # Leave the book out, since its plans count as fully widened and would never be
            # improved.
            if widest:
                self._booked.add(self.root)
            driver = self._driver(pool or LocalPool(session), saver)
            threads_each = session.jobs if is_local else 1
            session.run(
                lambda: driver.run(self.root, widest=widest) if widest else self._prove(driver),
                lambda: progress and progress(self._progress(driver, threads_each, is_long)),
            )
            if progress and session.warnings:  # A short run may end before its first report.
                progress(self._progress(driver, threads_each, is_long))
            if self.lower < self.best:
                self._offer_book(driver)
                self._update_caps()
        self._check_no_overflow()
        return driver

    def _driver(self, pool: WorkerPool, saver: Saver | None) -> Driver:
        def open_book_when_due() -> None:
            if driver.work > tuning.BOOK_WORK or self.root.size > tuning.BOOK_CODES:
                self._offer_book(driver)

        driver = Driver(
            self.session, pool, saver, sample=self.sample, before_planning=open_book_when_due
        )
        return driver

    def _open(
        self, stack: contextlib.ExitStack, path: FilePath | None, *, is_local: bool
    ) -> Saver | None:
        if path is None:
            self.roots.depth = 0
            return None
        from keypeg._search.runs.checkpoint import file, saver

        checkpoint = file.Checkpoint(path, self.session.position, goal_data(self.goal), self.roots)
        stack.enter_context(checkpoint)
        self._booked.update(root for root in self.roots.values() if root.resumed)
        return saver.Saver(checkpoint, self.session, is_local=is_local)

    def _offer_book(self, driver: Driver) -> None:
        """Give the root the book's strategies, as plans to beat.

        They may have a probe anywhere, so they are of no use to a goal that limits the probes.
        """
        root = self.root
        if root in self._booked or root.constraints.free < UNLIMITED:
            return
        self._booked.add(root)
        from keypeg._search.runs.known_plans import KnownPlans

        if KnownPlans(self.session.position).offer_book(root, self.session.due):
            nodes = list(root.walk())
            for node in nodes:
                node.back_up()
            driver.save(root, nodes)

    def _check_no_overflow(self) -> None:
        """With large weights, a true total may reach `NEVER`. It must not pass for a broken cap."""
        for cap, root in self.roots.items():
            # The 1 is for a forced guess that tells nothing.
            most = root.weight * min(cap, root.size + 1)
            if root.lower == NEVER and most >= NEVER and self.session.codec.game.weights:
                raise overflow()

    def _prove(self, driver: Driver) -> None:
        if not self.worst:
            driver.run(self.root)
            return
        self._update_caps()
        decided = self._try_cap(driver, self._caps.most)
        # Go down to the first cap that the sample cannot decide, and estimate that one.
        if self.sample:
            while decided and self.lower < self.best:
                decided = self._try_cap(driver, self.best - 1)
            return
        for work, caps in self._caps.turns():
            until = driver.work + work
            for cap in caps:
                if not self._try_cap(driver, cap, until - driver.work):
                    break
        if self.best < NEVER:
            self._lower_total(driver)

    def _try_cap(self, driver: Driver, cap: int, work: float = math.inf) -> bool:
        """Spend about so much work on a cap. Return whether it is now kept or ruled out."""
        self.root = root = self.roots[cap]
        if cap < self._caps.most:
            # Skip the sketch, which would only repeat the plan that broke this cap.
            root.width = max(root.width, 1)
        driver.run(root, work)
        self._update_caps()
        # Stop even if the cap is decided, since its evidence may have been cut short.
        if self.session.due():
            raise Stopped
        return root.reaches(NEVER)

    def _update_caps(self) -> None:
        self._caps.best = len(self.roots.plan.won) or NEVER
        for cap, root in self.roots.items():
            if self._shown(root) == NEVER:
                self._caps.rule_out(cap)

    def _lower_total(self, driver: Driver) -> None:
        """Once the least cap is known, run a short race for a lower total within it.

        The race is too short to need saving, and a checkpoint has no place for it.
        """
        roots, driver.saver = self.roots, None
        constraints = roots.constraints.with_width(0).with_left(self.best)
        race = Roots(roots.codec, roots.codes, constraints, roots.first)
        race.depth = 0
        self._booked.add(self.root)
        try:
            driver.run(race.main, tuning.LOWERING_WORK, tuning.LOWERING_WIDTH)
        finally:
            self._lowered = race.plan

    def _progress(self, driver: Driver, threads_each: int, is_long: bool) -> Progress:
        threads, schedule = driver.pool.workers * threads_each, driver.schedule
        stage = "sampling" if self.sample else schedule.stage if schedule else "starting"
        if self.worst and not self.sample and self.lower < self.best < NEVER:
            stage = f"trying to win within {min(self.root.constraints.left, self.best)} guesses"
        left = least = None
        if schedule and threads and not self.sample:
            left, least = schedule.seconds_left, schedule.least_seconds_left
        return Progress(
            seconds=self.session.seconds,
            stage=stage if threads else "waiting for workers",
            upper_bound=finite(self.best),
            lower_bound=finite(self.lower),
            nodes=self.session.nodes,
            out_of_reach=(least or 0) > tuning.OUT_OF_REACH * threads,
            core_seconds=driver.core_seconds if is_long else None,
            seconds_left=None if left is None else left / threads,
            warnings=(*self.session.warnings, *driver.pool.warnings),
        )
