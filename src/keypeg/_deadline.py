"""When work must end: after its seconds, once another thread asks, or on Ctrl-C."""

from __future__ import annotations

import math
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from keypeg import _core
from keypeg._errors import Interrupted

T = TypeVar("T")

_TICK = 0.1  # Seconds between looks at the event.


class Deadline:
    """The core watches `stop`, which knows only the clock. `run` passes the rest on to it."""

    def __init__(
        self,
        seconds: float | None = None,
        event: threading.Event | None = None,
        ctrl_c: threading.Event | None = None,
    ) -> None:
        self._allowed = math.inf if seconds is None else seconds
        self._started = time.monotonic()
        self.stop = _core.Stop(self._allowed)
        self.event = event
        self.ctrl_c = ctrl_c or threading.Event()
        self.due()

    def stage(self, share: float, *, least: float = 0, most: float = math.inf) -> Deadline:
        """A deadline for a share of the time left. The event and Ctrl-C end it too.

        With `least` seconds it may outlast this one, so use that only once in a command.
        """
        return Deadline(min(max(share * self.seconds_left, least), most), self.event, self.ctrl_c)

    @property
    def interrupted(self) -> bool:
        return self.ctrl_c.is_set()

    @property
    def cancelled(self) -> bool:
        """Whether the work was told to end, and did not merely run out of time."""
        return self.interrupted or (self.event is not None and self.event.is_set())

    def due(self) -> bool:
        if self.cancelled:
            self.stop.request()
        return self.stop.due()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    @property
    def seconds_left(self) -> float:
        return 0 if self.due() else max(0, self._allowed - self.seconds)

    def run(
        self,
        work: Callable[[], T],
        tick: Callable[[], object] | None = None,
        halt: Callable[[], object] | None = None,
    ) -> T | None:
        """What `work` returns, or None if it raised `Stopped`. `tick` is called ten times a second.

        Signals reach only the main thread, and not while it is in the core, so `work` runs on
        another. Ctrl-C stops it as the clock would, and is kept for `finish`. `halt` ends work that
        does not watch `stop`.
        """
        if sys.platform == "emscripten":  # A browser has no threads, and no Ctrl-C.
            self.due()
            with suppress(_core.Stopped):
                return work()
            return None
        results: list[T] = []
        errors: list[BaseException] = []
        done = threading.Event()

        def guarded() -> None:
            try:
                results.append(work())
            except _core.Stopped:
                pass
            except BaseException as error:
                errors.append(error)
            finally:
                done.set()

        thread = threading.Thread(target=guarded, name="keypeg", daemon=True)
        try:
            thread.start()
            while not done.wait(_TICK):
                if self.due() and halt:
                    halt()
                if tick:
                    tick()
        except BaseException as error:
            self.stop.request()
            while thread.ident is not None and not done.wait(_TICK / 10):
                if halt:
                    halt()
            if not isinstance(error, KeyboardInterrupt):
                raise
            self.ctrl_c.set()
        if errors:
            raise errors[0]
        return results[0] if results else None

    @contextmanager
    def run_here(self, tick: Callable[[], object]) -> Iterator[Callable[[], None]]:
        """Like `run`, for Python that must stay on this thread. It must often call the function
        that it is given, which raises `Stopped` once the deadline is due."""
        next_tick = self.seconds + _TICK

        def check() -> None:
            nonlocal next_tick
            if self.due():
                raise _core.Stopped
            if self.seconds >= next_tick:
                next_tick = self.seconds + _TICK
                tick()

        try:
            yield check
        except _core.Stopped:
            pass
        except KeyboardInterrupt:
            self.ctrl_c.set()

    def finish(self, result: T) -> T:
        """Return a call's result, unless Ctrl-C has to be passed on with it."""
        if self.interrupted:
            raise Interrupted(result)
        return result

    def fail(self, error: Exception) -> BaseException:
        """What to raise for a call that has no result, which Ctrl-C may be the cause of."""
        return KeyboardInterrupt() if self.interrupted else error
