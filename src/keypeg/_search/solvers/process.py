"""Exchanging lines with a solver's process, while its time and memory are watched."""

from __future__ import annotations

import contextlib
import os
import queue
import signal
import subprocess
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import IO

from keypeg._errors import InputError, StrategyError
from keypeg._io import memory
from keypeg._search.solvers.family import Family

_LONGEST_LINE = 10_000  # A longer line of output is cut after so many bytes.
_TICK = 0.1  # While it waits for an answer, it checks on the process every so many seconds.


class Ended(StrategyError):
    """The process can give no more answers."""


class OverLimit(StrategyError):
    """The solver took more time or memory than it may, which ends its run."""


class Process:
    """A solver's running process. The constructor raises `InputError` if it cannot be started.

    `heed` is called during each wait for an answer, and may raise an exception to end the wait.
    """

    def __init__(self, command: Sequence[str], seed: int, heed: Callable[[], None]) -> None:
        self._heed = heed
        self._questions: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._wanted = threading.Semaphore(0)  # This counts the lines that the reader may read.
        self._is_reading = self._is_over = False
        self._last_words: deque[bytes] = deque(maxlen=20)
        self._next_look = time.monotonic() + _TICK
        # The order of a set of strings is a common source of chance in Python.
        variables = {**os.environ, "PYTHONHASHSEED": str(seed % 2**32)}
        try:
            self._family = Family(command, variables)
        except OSError as error:
            raise InputError(f"cannot run it: {error.strerror}") from None
        head = self._family.head
        # Threads do the reading and writing, since a solver that does neither would block the
        # caller.
        self._threads = [
            threading.Thread(target=work, args=[stream], daemon=True)
            for work, stream in [
                (self._listen, head.stderr),
                (self._write, head.stdin),
                (self._read, head.stdout),
            ]
        ]
        for thread in self._threads:
            thread.start()

    def exchange(self, question: bytes, seconds: float) -> bytes | None:
        """Send a question. Return the line that answers it, or None if the seconds pass first."""
        deadline = time.monotonic() + seconds
        self._questions.put(question)
        if not self._is_reading:  # A wait that got no line has left the reader waiting for one.
            self._is_reading = True
            self._wanted.release()
        while (left := deadline - time.monotonic()) > 0:
            with contextlib.suppress(queue.Empty):
                answer, self._is_reading = self._answers.get(timeout=min(left, _TICK)), False
                if answer:
                    return answer
                raise Ended(self._ending())
            self._heed()
            if self._family.head.poll() is not None:
                self._family.end()  # Its children would hold the pipes open.
            self.check_memory()
        return None

    def stays_silent(self, seconds: float) -> bool:
        """Whether it neither prints nor ends in this time, when it has been asked nothing."""
        with contextlib.suppress(Ended):
            return self.exchange(b"", seconds) is None
        return False

    def check_memory(self, *, at_once: bool = False) -> None:
        """Raise `OverLimit` if it takes too much. That is slow to find out, so unless it is asked
        for `at_once`, it is checked only ten times a second."""
        if at_once or time.monotonic() >= self._next_look:
            if self._family.holds_over(most := memory.available() // 2):
                raise OverLimit(f"it took over {memory.format_bytes(most)} of memory")
            self._next_look = time.monotonic() + _TICK

    def end(self, grace: float = 0) -> None:
        """Close its input, and after `grace` seconds at most, end it and all that it started."""
        self._questions.put(None)
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._family.head.wait(grace)
        finally:
            self._family.end()
            self._is_over = True
            self._wanted.release()
        for thread in self._threads:
            thread.join(1)

    def _write(self, to: IO[bytes]) -> None:
        with contextlib.suppress(OSError), to:
            while (question := self._questions.get()) is not None:
                to.write(question)
                to.flush()
            return
        # The solver has closed its input. Give it time to end, so that what it printed is read
        # first.
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._family.head.wait(1)
            return
        self._answers.put(b"")

    def _read(self, back: IO[bytes]) -> None:
        """Read only as many lines as are awaited, so that a flood of them takes no memory."""
        with back:
            while self._wanted.acquire() and not self._is_over:
                self._answers.put(back.readline(_LONGEST_LINE))

    def _listen(self, errors: IO[bytes]) -> None:
        with errors:
            self._last_words.extend(filter(bytes.strip, iter(lambda: errors.readline(300), b"")))

    def _ending(self) -> str:
        """Say why there is no answer. Give the exit status, and the line of standard error that is
        the likeliest to explain it."""
        try:
            status = self._family.head.wait(1)
        except subprocess.TimeoutExpired:
            return "it closed its input or output"
        ending = f"it ended with status {status}"
        if status < 0:
            ending = f"it was ended by signal {-status} ({signal.strsignal(-status)})"
        self._family.end()
        self._threads[0].join(1)  # This thread collects the last lines of standard error.
        said = [line.decode(errors="replace").strip() for line in list(self._last_words)]
        errors = [line for line in said if "error" in line.lower() or "exception" in line.lower()]
        return ": ".join([ending, *(errors or said)[-1:]])
