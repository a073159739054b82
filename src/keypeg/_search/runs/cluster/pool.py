"""A pool of Dask workers."""

from __future__ import annotations

import asyncio
import contextlib
import math
import queue
import time
import uuid
from collections import Counter, deque
from dataclasses import replace
from typing import Any, NamedTuple

from keypeg._core import Constraints
from keypeg._errors import InputError, KeypegError, TooLargeError
from keypeg._io.scheduler import SILENCE_SECONDS, failures
from keypeg._search.runs.cluster import remote, tables
from keypeg._search.runs.cluster.monitor import TASK_PREFIX, Monitor, Snapshot
from keypeg._search.runs.cluster.remote import Job, OtherBuild
from keypeg._search.runs.evidence import this_build
from keypeg._search.runs.steps import Outcome, Step
from keypeg._search.session import Session

_WAIT_SECONDS = 0.05  # `wait` returns this soon, so that the driver notices a stop.
_CLOSE_SECONDS = 2  # At the end, the workers have this long to free their tables.
_PAUSE_SECONDS = 60  # The run ends if every worker has been out of memory for this long.
_MOST_KILLS = 3  # The run ends if one task kills so many workers.

_MORE_MEMORY = "give the workers a higher --memory-limit or fewer threads"
_PAUSED = f"Dask has paused it, because it is near its memory limit; {_MORE_MEMORY}"
_ALL_PAUSED = (
    f"Dask has paused every worker, because each is near its memory limit; {_MORE_MEMORY}, or "
    "free what else they hold"
)
_KILLER_REMEDY = "give them more memory or a smaller table; their logs may show another cause"
_ALL_DEAD = f"workers died during their tasks, and the run waits for new ones; {_KILLER_REMEDY}"


class _Task(NamedTuple):
    steps: list[Step]
    work: int
    kills: int = 0  # So many workers have died holding it.


class _Attempt(NamedTuple):
    task: _Task
    future: Any
    worker: str
    submitted: float


class _Ended(NamedTuple):
    key: str
    result: list[Outcome] | BaseException


class Cluster:
    """Each thread of each worker takes one task at a time. Workers may come and go.

    Each attempt at a task is tied to one worker, so that its table can be sized for that worker.
    If it cannot finish there, this class tries it on another, and counts the workers that died.
    """

    def __init__(self, client: Any, session: Session, constraints: Constraints) -> None:
        self._client = client
        position = session.position  # It is pickled without its candidates.
        limit = replace(session.limit, seconds=None, jobs=1, stop=None)
        self._job = Job(uuid.uuid4().hex, this_build(), position, constraints.free > 0, limit)
        # The bytes of each thread's table, by the worker's address.
        self._tables: dict[str, int] = {}
        # The usable threads of each worker that can take tasks now.
        self._threads: dict[str, int] = {}
        self._used: set[str] = set()  # Every worker that has ever been in `_threads`.
        self._attempts: dict[str, _Attempt] = {}  # The attempts under way, by Dask's key.
        # The number of those attempts, by the worker's address.
        self._load: Counter[str] = Counter()
        # These tasks are tried again as soon as there is room.
        self._waiting: deque[_Task] = deque()
        self._last_snapshot = time.monotonic()
        self._give_up_at = math.inf
        self.warnings: tuple[str, ...] = ()  # What the user should know about the workers.
        self._events: queue.Queue[Snapshot | _Ended | Exception] = queue.Queue()
        self._monitor = Monitor(client, self._events.put)
        self._loop = client.loop.asyncio_loop
        self._monitoring = asyncio.run_coroutine_threadsafe(self._monitor.run(), self._loop)

    @property
    def workers(self) -> int:
        return sum(self._threads.values())

    def has_room(self) -> bool:
        return any(self._load[worker] < threads for worker, threads in self._threads.items())

    def submit(self, steps: list[Step], work: int) -> None:
        self._attempt(_Task(steps, work))

    def _attempt(self, task: _Task) -> None:
        worker = max(self._threads, key=lambda each: self._threads[each] - self._load[each])
        job = self._job._replace(limit=replace(self._job.limit, memory=self._tables[worker]))
        key = TASK_PREFIX + uuid.uuid4().hex
        with failures():
            future = self._client.submit(
                remote.work, job, task.steps, task.work, key=key, workers=[worker]
            )
        self._attempts[key] = _Attempt(task, future, worker, time.monotonic())
        self._load[worker] += 1
        asyncio.run_coroutine_threadsafe(self._fetch(future), self._loop)

    async def _fetch(self, future: Any) -> None:
        """Fetch a result on Dask's loop. Doing it in `wait` would hang if the worker had died."""
        try:
            self._events.put(_Ended(future.key, await future))
        except (Exception, asyncio.CancelledError) as error:
            self._events.put(_Ended(future.key, error))

    def wait(self) -> list[tuple[list[Step], list[Outcome]]]:
        """Handle the events that have come in, and return the tasks that have ended."""
        ended = []
        with failures():
            with contextlib.suppress(queue.Empty):
                event = self._events.get(timeout=_WAIT_SECONDS)
                while True:
                    if isinstance(event, Exception):
                        raise OSError(event)
                    if isinstance(event, Snapshot):
                        self._apply_snapshot(event)
                    elif event.key in self._attempts:  # Otherwise the attempt was abandoned.
                        ended += self._end(*event)
                    event = self._events.get_nowait()
            if time.monotonic() > self._last_snapshot + SILENCE_SECONDS:
                raise TimeoutError(f"it has been silent for {SILENCE_SECONDS} seconds")
        while self._waiting and self.has_room():
            self._attempt(self._waiting.popleft())
        return ended

    def close(self) -> None:
        """Abandon the running tasks, and free the workers' tables."""
        self._monitoring.cancel()
        for key in list(self._attempts):
            self._remove(key)
        if self._tables and self._client.status == "running":
            # If this fails, the next job frees them.
            with contextlib.suppress(OSError, RuntimeError):
                self._client.sync(
                    self._client.run,
                    remote.end_job,
                    self._job.name,
                    workers=list(self._tables),
                    on_error="ignore",
                    callback_timeout=_CLOSE_SECONDS,
                )

    def _remove(self, key: str) -> _Task:
        attempt = self._attempts.pop(key)
        self._load[attempt.worker] -= 1
        attempt.future.release()
        return attempt.task

    def _end(
        self, key: str, result: list[Outcome] | BaseException
    ) -> list[tuple[list[Step], list[Outcome]]]:
        from distributed import KilledWorker

        if not isinstance(result, BaseException):
            return [(self._remove(key).steps, result)]
        attempt = self._attempts[key]
        if not (attempt.future.cancelled() or isinstance(result, KilledWorker | OtherBuild)):
            raise result
        # The worker is not used again until the next snapshot shows what became of it.
        self._threads = {a: threads for a, threads in self._threads.items() if a != attempt.worker}
        self._retry(key, killed=isinstance(result, KilledWorker))
        return []

    def _retry(self, key: str, *, killed: bool) -> None:
        task = self._remove(key)
        if task.kills + killed >= _MOST_KILLS:
            raise KeypegError(f"one task keeps killing its workers; {_KILLER_REMEDY}")
        self._waiting.append(task._replace(kills=task.kills + killed))

    def _apply_snapshot(self, snapshot: Snapshot) -> None:
        self._last_snapshot = time.monotonic()
        sizes = tables.size_tables(self._job, snapshot.reports)
        self._tables = sizes.tables
        self._monitor.ask_again = set(sizes.too_small)
        running = {a: threads for a, threads in snapshot.running.items() if a in sizes.tables}
        free = {
            a: n - snapshot.other_tasks[a]
            for a, n in running.items()
            if n > snapshot.other_tasks[a]
        }
        self._threads = free or running  # If others' work fills every thread, queue behind it.
        self._used.update(self._threads)
        for key, attempt in list(self._attempts.items()):
            if attempt.worker in snapshot.gone or self._is_blocked(attempt, snapshot):
                self._retry(key, killed=key in snapshot.fatal)
        self._warn(snapshot, sizes)

    def _is_blocked(self, attempt: _Attempt, snapshot: Snapshot) -> bool:
        """Whether an attempt has not begun, and waits on a worker that will not begin it."""
        return (
            attempt.worker not in self._threads
            and attempt.future.status != "finished"
            and snapshot.idle_at.get(attempt.worker, -math.inf) > attempt.submitted
        )

    def _warn(self, snapshot: Snapshot, sizes: tables.Sizes) -> None:
        """Warn of workers that cannot be used, and end the run if none can be."""
        reasons = snapshot.refused | sizes.too_small
        refusals = {a: f"the worker {a} is refused: {why}" for a, why in reasons.items()}
        if refusals and snapshot.complete and not (self._used or sizes.tables):
            if sizes.too_small:
                raise TooLargeError(refusals[min(sizes.too_small)])
            raise InputError(refusals[min(refusals)])
        paused = snapshot.paused & snapshot.reports.keys()
        warnings = refusals | {a: f"the worker {a} is not used: {_PAUSED}" for a in sorted(paused)}
        if self._threads or not snapshot.complete:
            self.warnings, stuck = (*warnings.values(), *sizes.warnings), None
        elif paused:
            self.warnings, stuck = (_ALL_PAUSED,), _ALL_PAUSED
        else:
            died = any(task.kills for task in self._waiting)
            self.warnings = (*warnings.values(), *([_ALL_DEAD] if died else []))
            stuck = next((refusals[a] for a in sizes.too_small if a in self._used), None)
        if stuck is None or self._attempts:
            self._give_up_at = math.inf
            return
        self._give_up_at = min(self._give_up_at, self._last_snapshot + _PAUSE_SECONDS)
        if self._last_snapshot >= self._give_up_at:
            raise KeypegError(stuck)
