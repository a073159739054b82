"""Running requests on threads: a limited number at once, each stopped if its client leaves."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


class Busy(Exception):
    """No thread came free in time."""


class ClientLeft(Exception):
    """The client left before its turn."""


class JobQueue:
    """A few threads. Up to `waiting` more jobs may wait for one, for `max_wait` seconds."""

    def __init__(self, threads: int, waiting: int, max_wait: float) -> None:
        self._pool = ThreadPoolExecutor(threads, "keypeg-web")
        self._capacity = threads + waiting
        self._max_wait = max_wait
        # Only the event loop uses this list, so it has no lock.
        self._stops: list[Callable[[], None]] = []

    @property
    def load(self) -> int:
        """The calls that are running or waiting."""
        return len(self._stops)

    def close(self) -> None:
        self._capacity = 0
        for stop in self._stops:
            stop()

    async def run(
        self, work: Callable[[], T], stop: Callable[[], None], left: Callable[[], Awaitable[object]]
    ) -> T:
        """`left` returns when the client leaves. `stop` must then end `work` soon."""
        if self.load >= self._capacity:
            raise Busy
        gone = asyncio.ensure_future(left())
        self._stops.append(stop)
        job = self._pool.submit(work)
        done = asyncio.wrap_future(job)
        either: list[asyncio.Future[Any]] = [done, gone]
        try:
            await asyncio.wait(either, timeout=self._max_wait, return_when=FIRST_COMPLETED)
            if job.cancel():  # This succeeds only if the job has not started.
                raise ClientLeft if gone.done() else Busy
            await asyncio.wait(either, return_when=FIRST_COMPLETED)
            if gone.done():
                stop()
            return await done
        except asyncio.CancelledError:
            stop()
            raise
        finally:
            gone.cancel()
            self._stops.remove(stop)
