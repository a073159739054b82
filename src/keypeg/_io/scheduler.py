"""Reaching a Dask scheduler, with an error that says what went wrong."""

import contextlib
import queue
import threading
from collections.abc import Iterator
from typing import Any

from keypeg._errors import InputError, KeypegError, quote

SILENCE_SECONDS = 60  # A scheduler that says nothing for this long is taken to be lost.
_CONNECT_SECONDS = 3  # A wrong address should be reported promptly.
_GRACE_SECONDS = 2  # Dask gets this much longer to report its own error, which says more.


@contextlib.contextmanager
def connect(scheduler: Any) -> Iterator[Any]:
    """A new Dask client if `scheduler` is an address, or else the client that was given."""
    if not isinstance(scheduler, str):
        if getattr(scheduler, "status", None) != "running":
            raise InputError("the scheduler must be an address, or a Dask client that is running")
        yield scheduler
        return
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "a scheduler needs Dask; install keypeg's extra named cluster (in its folder: "
            "pip install '.[cluster]')"
        ) from None
    answers: queue.Queue[Any] = queue.Queue()

    def call() -> None:
        try:
            if not scheduler.strip():  # Dask would start a cluster of its own.
                raise ValueError("the address is empty")
            make: Any = Client
            answers.put(make(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False))
        except Exception as error:
            answers.put(error)

    # Dask waits forever if a port accepts the connection and stays silent, so a thread calls it.
    threading.Thread(target=call, daemon=True).start()
    try:
        client = answers.get(timeout=_CONNECT_SECONDS + _GRACE_SECONDS)
    except queue.Empty:
        client = TimeoutError("it does not answer")
    if isinstance(client, Exception):
        raise InputError(f"cannot reach a scheduler at {quote(scheduler, 100)}: {client}")
    with client:
        yield client


@contextlib.contextmanager
def failures() -> Iterator[None]:
    """Turn a lost connection into an error for the user."""
    try:
        yield
    except (OSError, RuntimeError) as error:
        raise KeypegError(f"the cluster failed: {error}") from None
