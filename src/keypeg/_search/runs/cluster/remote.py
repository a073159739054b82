"""What runs on a Dask worker: the tasks, the engines kept between them, and a report on memory."""

from __future__ import annotations

import gc
import os
import socket
import threading
from collections import deque
from typing import Any, Literal, NamedTuple

from keypeg._candidates.position import Position
from keypeg._io import memory
from keypeg._search.goal import Limit
from keypeg._search.runs.evidence import Build, this_build
from keypeg._search.runs.steps import Outcome, Step, Worker
from keypeg._search.session import Session

_PAUSE_FRACTION = 0.8  # This is Dask's default. keypeg keeps to it even if pausing is turned off.

LimitKind = Literal["dask", "cgroup", "machine", "process"]


class Job(NamedTuple):
    """All that a worker needs besides its steps. `limit.memory` is the size of one table."""

    name: str
    build: Build
    position: Position
    probes: bool
    limit: Limit


class MemoryLimit(NamedTuple):
    """A limit on a worker's memory. Workers that report equal limits are under the same one."""

    kind: LimitKind
    owner: str
    size: int
    usable: float  # This fraction of it may be filled.
    # This further fraction may be filled, if the worker could not be used otherwise.
    overrun: float = 0


class Report(NamedTuple):
    process: str
    threads: int
    held: int  # The process takes so many bytes without any engine.
    busy: bool  # Whether one of keypeg's tasks is under way.
    limits: tuple[MemoryLimit, ...]


class OtherBuild(Exception):
    """A worker with another build of keypeg has taken the address of one that was checked."""


class _Engines:
    """This process's engines. Each running task has one. Idle ones are kept for their tables."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        # Each idle engine comes with its job's name and the size of its table.
        self.idle: list[tuple[str, int, Worker]] = []
        self.busy = 0
        self.held = 0
        # These jobs have ended, but their last tasks may still be running.
        self.ended: deque[str] = deque(maxlen=100)

    def keep_only(self, name: str = "", most_bytes: int = 0) -> None:
        """Free the idle engines, except this job's whose tables are at most this large."""
        count = len(self.idle)
        self.idle = [each for each in self.idle if each[0] == name and each[1] <= most_bytes]
        if len(self.idle) < count:
            gc.collect()


_engines = _Engines()


def work(job: Job, steps: list[Step], slice_work: int) -> list[Outcome]:
    """Do one task. Dask cannot stop a task that has begun, which is why a slice is short."""
    if job.build != this_build():
        raise OtherBuild
    table, worker = job.limit.memory or 0, None
    with _engines.lock:
        _engines.keep_only(job.name, table)
        if _engines.idle:
            _, size, worker = _engines.idle.pop()
            # A new table starts empty, so the old one is kept unless the new is twice as large.
            table, worker = (size, worker) if table < 2 * size else (table, None)
        _engines.busy += 1
    try:
        if worker is None:
            session = Session(job.position, job.limit)
            session.reserve(probes=job.probes, table=table)
            worker = Worker(session)
        outcomes = list(worker.run(steps, slice_work))
        with _engines.lock:
            if job.name not in _engines.ended:
                _engines.idle.append((job.name, table, worker))
        return outcomes
    finally:
        worker = None
        with _engines.lock:
            _engines.busy -= 1


def end_job(name: str) -> None:
    with _engines.lock:
        _engines.ended.append(name)
        _engines.keep_only()


def report(dask_worker: Any) -> Report:
    """Measure this worker's memory. The idle engines are freed first, which also lets the worker
    resume if their tables made Dask pause it."""
    with _engines.lock:
        _engines.keep_only()
        # Dask counts freed blocks against the worker's limit. Its nanny has them returned too.
        memory.return_freed(from_now_on=True)
        if not (_engines.busy and _engines.held):
            _engines.held = dask_worker.monitor.get_process_memory()
        held, busy = _engines.held, _engines.busy > 0
    host = socket.gethostname()
    process = f"{host} {os.getpid()}"
    limits = []
    if size := dask_worker.memory_manager.memory_limit:
        limits.append(MemoryLimit("dask", process, size, *_dask_fractions(dask_worker)))
    for group, size in memory.group_limits().items():
        limits.append(MemoryLimit("cgroup", f"{host} {group}", size, memory.USABLE))
    limits.append(MemoryLimit("machine", host, memory.physical(), memory.USABLE))
    size = int(memory.available() / memory.USABLE)
    limits.append(MemoryLimit("process", process, size, memory.USABLE))
    return Report(process, dask_worker.state.nthreads, held, busy, tuple(limits))


def _dask_fractions(dask_worker: Any) -> tuple[float, float]:
    """The `usable` and `overrun` fractions of Dask's memory limit.

    Dask pauses a worker at one fraction, and kills it at a higher one. All up to the first is
    usable, and the overrun is half of the gap. A worker that is paused during a task still finishes
    it, and resumes after `report`.
    """
    import dask.config

    kill = dask.config.get("distributed.worker.memory.terminate") or 1
    pause = min(dask_worker.memory_manager.memory_pause_fraction or _PAUSE_FRACTION, kill)
    return pause, (kill - pause) / 2
