"""Proving leaves again with the second solver, and keeping count of how far that has got."""

import contextlib
import itertools
import math
import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from dataclasses import dataclass
from typing import Any

import numpy as np

from keypeg._audit import order, workers
from keypeg._audit._solver import SOURCE
from keypeg._audit.leaves import Leaf, Leaves, group_of
from keypeg._audit.order import Family, stratum
from keypeg._audit.record import Findings, Record
from keypeg._audit.rules import Codes

# Under a time limit, one hard leaf must not hold up the rest. Its first try gets this share of the
# limit, up to this many seconds. It is tried again when no other leaf is waiting.
_FIRST_TRY_SHARE, _FIRST_TRY_SECONDS = 0.1, 60
# Most leaves take under a millisecond, so a task gets enough of them to last this long.
_TASK_SECONDS, _MOST_IN_TASK = 0.2, 500
_TASKS_PER_THREAD = 2  # One task runs and another waits, so that no thread is idle.
_REPORT_EVERY = 0.1  # This many seconds pass between reports of progress, and between saves.


@dataclass(frozen=True)
class LeafGroup:
    """The leaves of `smallest` to `largest` codes, and how far the recheck got with them.

    `trivial` counts the leaves whose bound follows from their size alone. `rechecked` counts those
    that were proven again, and `from_record` says how many of these came from the record.
    `unfinished` counts those that ran out of time. `seconds` is the processor time that the group
    has taken, including that of the runs in the record.
    """

    smallest: int
    largest: int
    leaves: int
    trivial: int
    rechecked: int
    unfinished: int
    seconds: float
    from_record: int = 0


class _Pace:
    """How long the leaves of each stratum have taken, and so how long the rest should take."""

    def __init__(self, leaves: list[Leaf]) -> None:
        self._leaves = Counter(map(stratum, leaves))
        self._done: Counter[tuple[str, int]] = Counter()
        self._seconds: defaultdict[tuple[str, int], float] = defaultdict(float)
        self._began = time.monotonic()

    def add(self, leaf: Leaf, seconds: float, is_done: bool) -> None:
        self._seconds[stratum(leaf)] += seconds
        self._done[stratum(leaf)] += is_done

    def usual(self, key: tuple[str, int]) -> float:
        """The seconds for one leaf of a stratum. This is infinite until one has been finished."""
        return self._seconds[key] / self._done[key] if self._done[key] else math.inf

    def seconds_left(self) -> float | None:
        """The time left on the clock, or None if that is not yet known or no leaves are left."""
        spent = sum(self._seconds.values())
        whole = sum(self.usual(key) * count for key, count in self._leaves.items())
        if not spent or math.isinf(whole) or self._done == self._leaves:
            return None
        return max(0.0, whole / spent - 1) * (time.monotonic() - self._began)


def _tally(sizes: Iterable[Codes], key: Callable[[int], int]) -> Counter[int]:
    """Count the leaves of these sizes, by the key of each size."""
    tally = Counter[int]()
    for each in sizes:
        values, counts = np.unique(each, return_counts=True)
        for size, count in zip(values.tolist(), counts.tolist(), strict=True):
            tally[key(size)] += count
    return tally


class Recheck:
    """A leaf counts as rechecked only when the second solver or the floor has shown its bound."""

    def __init__(self, leaves: list[Leaves], record: Record | None) -> None:
        self._leaves, self._record = leaves, record
        self._earlier, self._unsaved = record.earlier if record else Findings(), Findings()
        self._sizes = _tally((each.sizes() for each in leaves), key=int)
        self._trivial = _tally((each.sizes(each.is_trivial) for each in leaves), key=group_of)
        recorded = (each.sizes(self._earlier.has_each(each)) for each in leaves)
        self._from_record = _tally(recorded if record else (), key=group_of)
        self._rechecked = self._from_record.copy()
        self._seconds = self._earlier.seconds.copy()
        self._pace = _Pace([])
        self._tasks: dict[workers.Task, list[Family]] = {}
        self._unfinished: dict[int, Family] = {}  # The families that ran out of time, by their id.
        self._retries: deque[Family] = deque()  # Those of them that are not running again yet.
        self.lacks_workers = False

    def groups(self) -> Iterator[LeafGroup]:
        unfinished = Counter(leaf.group for family in self._unfinished.values() for leaf in family)
        for group, each in itertools.groupby(sorted(self._sizes), group_of):
            sizes = list(each)
            yield LeafGroup(
                smallest=sizes[0],
                largest=sizes[-1],
                leaves=sum(self._sizes[size] for size in sizes),
                trivial=self._trivial[group],
                rechecked=self._rechecked[group],
                unfinished=unfinished[group],
                seconds=round(self._seconds[group], 3),
                from_record=self._from_record[group],
            )

    def solvers(self) -> list[str]:
        return sorted(self._earlier.solvers | self._unsaved.solvers)

    def seconds_left(self) -> float | None:
        return self._pace.seconds_left()

    def check_record(self) -> None:
        """Raise `WrongEvidence` if an earlier run found a leaf to be false."""
        found = {(x["at"], x["guess"], x["part"]): int(x["total"]) for x in self._earlier.refuted}
        for leaf in self._each_leaf() if found else ():
            if (total := found.get((leaf.at, leaf.guess_text, leaf.part))) is not None:
                how = "the record says that the second solver found a strategy that"
                raise leaf.refuted(how, total)

    def run(
        self,
        count: int,
        seed: int,
        seconds: float,
        jobs: int,
        scheduler: Any,
        report: Callable[[], None],
    ) -> None:
        """Recheck the first `count` leaves of the sample. A wrong one raises `WrongEvidence`."""
        chosen = order.sample([*self._each_leaf()], seed)[:count]
        if self._record:
            chosen = [leaf for leaf in chosen if not self._earlier.has(leaf)]
        if not chosen:
            return
        searched = [leaf for leaf in chosen if not leaf.is_trivial]
        prover = workers.Prover(chosen[0].position.game)
        prover.check_size(max((leaf.size for leaf in searched), default=0))
        with (
            workers.pool(prover, jobs, scheduler) as pool,
            self._record.adding(self._unsaved) if self._record else contextlib.nullcontext(),
        ):
            self._count_proven([leaf for leaf in chosen if leaf.is_trivial], SOURCE)
            self._pace = _Pace(searched)
            try:
                self._share_out(order.families(searched), seconds, pool, report)
            finally:
                pool.stop()
                for task, families in self._tasks.items():
                    # Only a task that has finished cannot be cancelled, and its work still counts.
                    if not task.cancel() and task.exception() is None:
                        self._take(families, task.result())

    def _each_leaf(self) -> Iterator[Leaf]:
        return (leaf for leaves in self._leaves for leaf in leaves.chosen())

    def _share_out(
        self,
        waiting: Iterator[Family],
        seconds: float,
        pool: workers.Pool,
        report: Callable[[], None],
    ) -> None:
        """Keep the pool busy until every family is done, or the time is up."""
        tasks, end, next_report = self._tasks, time.monotonic() + seconds, 0.0
        first_try = min(seconds * _FIRST_TRY_SHARE, _FIRST_TRY_SECONDS)
        first_try = seconds if math.isinf(seconds) else first_try
        while time.monotonic() < end:
            threads = pool.threads()
            while len(tasks) < max(1, _TASKS_PER_THREAD * threads) and time.monotonic() < end:
                if families := self._one_task(waiting):
                    allowed = first_try
                elif self._retries:
                    families, allowed = [self._retries.popleft()], math.inf
                else:
                    break
                claims = [
                    workers.Claim(leaf.secrets, leaf.goal, leaf.bound, allowed, leaf.allowed)
                    for leaf, *_ in families
                ]
                tasks[pool.submit(claims)] = families
            self.lacks_workers = bool(tasks) and threads == 0
            if not tasks:
                return
            for task in futures.wait(tasks, _REPORT_EVERY, futures.FIRST_COMPLETED).done:
                self._take(tasks.pop(task), pool.outcomes(task))
            if time.monotonic() >= next_report:
                next_report = time.monotonic() + _REPORT_EVERY
                if self._record:
                    self._record.append(self._unsaved)
                report()

    def _one_task(self, waiting: Iterator[Family]) -> list[Family]:
        families, seconds = [], 0.0
        for family in itertools.islice(waiting, _MOST_IN_TASK):
            families.append(family)
            if (seconds := seconds + self._pace.usual(stratum(family[0]))) >= _TASK_SECONDS:
                break
        return families

    def _take(self, families: list[Family], outcomes: list[workers.Outcome]) -> None:
        """Count the outcomes of a task. If it was stopped, its last families have none."""
        refuted = []
        for family, (total, seconds, solver) in zip(families, outcomes, strict=False):
            first = family[0]
            self._seconds[first.group] += seconds
            self._unsaved.seconds[first.group] += seconds
            for leaf in family:
                self._pace.add(leaf, seconds / len(family), is_done=total is not None)
            self._unfinished.pop(id(family), None)
            if total is None:
                self._unfinished[id(family)] = family
                self._retries.append(family)
            elif total < first.bound:
                place = {"at": first.at, "guess": first.guess_text, "part": first.part}
                self._unsaved.refuted.append(place | {"solver": solver, "total": total})
                refuted.append((first, total))
            else:
                self._count_proven(family, solver)
        if refuted:
            leaf, total = refuted[0]
            raise leaf.refuted("the second solver finds a strategy that", total)

    def _count_proven(self, leaves: list[Leaf], solver: str) -> None:
        for leaf in leaves:
            self._rechecked[leaf.group] += 1
            self._unsaved.add(solver, leaf.at, leaf.guess_text, 1 << leaf.part)
