"""Work must end when its time is up, when another thread asks, or on Ctrl-C."""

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

TICK_SECONDS = 0.1  # A waiting thread checks this often whether the work must end.
_ENDING_SECONDS = 0.01  # Once the work has been told to end, it is told again this often.


class Deadline:
    """A time limit, with an `event` by which another thread can end the work sooner.

    The core watches `stop`, which by itself knows only the time limit. While `run` waits for the
    core, it also sets `stop` when the event is set or Ctrl-C is pressed.
    """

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
        """Make a deadline for one stage of the work, with a share of the time that is left.

        The stage gets from `least` to `most` seconds, and the event and Ctrl-C end it too. With
        `least` it may end after this deadline does, so use that only once in a command.
        """
        return Deadline(min(max(share * self.seconds_left, least), most), self.event, self.ctrl_c)

    @property
    def interrupted(self) -> bool:
        """Whether Ctrl-C was pressed."""
        return self.ctrl_c.is_set()

    @property
    def cancelled(self) -> bool:
        """Whether the work was told to end, and did not merely run out of time."""
        return self.interrupted or (self.event is not None and self.event.is_set())

    def due(self) -> bool:
        """Whether the work must end now, for any reason."""
        if self.cancelled:
            self.stop.request()
        return self.stop.due()

    @property
    def seconds(self) -> float:
        """The time that has passed since the deadline was made."""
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
        """Call `work` and return its result, or `None` if it raised `Stopped`.

        The work runs on another thread, because only the main thread gets signals, and it gets none
        while it is in the core. Ctrl-C stops the work as the time limit would, and `finish` raises
        it later. `tick` is called ten times a second meanwhile. For work that does not watch
        `stop`, give a function `halt` that ends it.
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
            while not done.wait(TICK_SECONDS):
                if self.due() and halt:
                    halt()
                if tick:
                    tick()
        except BaseException as error:
            self.stop.request()
            while thread.ident is not None and not done.wait(_ENDING_SECONDS):
                if halt:
                    halt()
            if not isinstance(error, KeyboardInterrupt):
                raise
            self.ctrl_c.set()
        if errors:
            raise errors[0]
        return results[0] if results else None

    @contextmanager
    def run_here(self, tick: Callable[[], object] | None = None) -> Iterator[Callable[[], None]]:
        """Like `run`, for a `with` block of Python that must stay on this thread.

        The block is given a function that it must call often. Once the deadline is due, that
        function raises `Stopped`, which quietly ends the block.
        """
        next_tick = self.seconds + TICK_SECONDS

        def check() -> None:
            nonlocal next_tick
            if self.due():
                raise _core.Stopped
            if tick and self.seconds >= next_tick:
                next_tick = self.seconds + TICK_SECONDS
                tick()

        try:
            yield check
        except _core.Stopped:
            pass
        except KeyboardInterrupt:
            self.ctrl_c.set()

    def finish(self, result: T) -> T:
        """Return a call's result. After Ctrl-C, raise `Interrupted` with that result instead."""
        if self.interrupted:
            raise Interrupted(result)
        return result

    def fail(self, error: Exception) -> BaseException:
        """Return what a call with no result should raise: the error, or Ctrl-C if that came."""
        return KeyboardInterrupt() if self.interrupted else error
