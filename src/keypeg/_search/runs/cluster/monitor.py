"""Watches the workers of a cluster and their state. It runs on the Dask client's event loop."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from keypeg._errors import quote
from keypeg._search.runs.cluster.remote import Report
from keypeg._search.runs.evidence import this_build

TASK_PREFIX = "keypeg-"

# The pause between snapshots is a multiple of the time that one takes, within these limits. That
# keeps the polling from loading the scheduler of a large cluster.
_PAUSE_MULTIPLE, _LEAST_PAUSE_SECONDS, _MOST_PAUSE_SECONDS = 10, 0.25, 5
_ASK_SECONDS = 1.0  # A worker that cannot take tasks is asked for a new report this often.
# A worker is refused once it fails to answer so many times in a row. Fewer failures may only mean
# that it has just died.
_MOST_FAILURES = 3


class Snapshot(NamedTuple):
    """The state of the workers. A worker is named by its address, and a task by its key."""

    running: dict[str, int]  # Only these workers start tasks. Each has so many threads.
    paused: set[str]
    other_tasks: Counter[str]  # Each worker has so many tasks that are not keypeg's.
    reports: dict[str, Report]
    refused: dict[str, str]  # These workers cannot be used, each for the reason given.
    complete: bool  # Whether every worker has a report or is refused.
    idle_at: dict[str, float]  # When each was last known to be doing none of keypeg's tasks.
    # These workers have left since the last snapshot. Others may have taken their addresses.
    gone: set[str]
    fatal: set[str]  # These tasks were on workers that left by crashing.


class _WorkerState:
    def __init__(self, folder: str) -> None:
        self.folder = folder  # Its scratch folder tells it from a later worker at the same address.
        self.answer: Report | str | None = None  # A string is the reason why it is refused.
        self.answered = 0.0
        self.failures = 0  # It has failed to answer so many times in a row.
        self.idle_at: float | None = None
        self.asking: asyncio.Task[None] | None = None


class Monitor:
    """Passes each snapshot to `report`, and any error that ends the polling."""

    def __init__(self, client: Any, report: Callable[[Snapshot | Exception], None]) -> None:
        self._client, self._report = client, report
        self._workers: dict[str, _WorkerState] = {}
        self._answered = asyncio.Event()
        self.ask_again: set[str] = set()  # These workers lack memory now, but may free some.

    async def run(self) -> None:
        try:
            while True:
                started = time.monotonic()
                self._answered.clear()
                self._report(await self._poll())
                rest = max(_LEAST_PAUSE_SECONDS, _PAUSE_MULTIPLE * (time.monotonic() - started))
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(min(rest, _MOST_PAUSE_SECONDS)):
                        await self._answered.wait()
        except Exception as error:
            self._report(error)
        finally:
            for worker in self._workers.values():
                if worker.asking:
                    worker.asking.cancel()

    async def _poll(self) -> Snapshot:
        # Client.scheduler_info would hide a failure, and in some versions lists only five workers.
        present = (await self._client.scheduler.identity())["workers"]
        other_tasks = Counter(
            address
            for address, keys in (await self._client.processing()).items()
            for key in keys
            if not str(key).startswith(TASK_PREFIX)
        )
        gone, fatal = set(), set()
        for address, worker in list(self._workers.items()):
            if address not in present or present[address]["local_directory"] != worker.folder:
                del self._workers[address]
                if worker.asking:
                    worker.asking.cancel()
                gone.add(address)
                fatal |= _tasks_at_death(await self._client.get_events(address))
        running = {
            a: facts["nthreads"] for a, facts in present.items() if facts["status"] == "running"
        }
        for address, facts in present.items():
            worker = self._workers.setdefault(address, _WorkerState(facts["local_directory"]))
            if isinstance(worker.answer, Report):
                wanted = (
                    running.get(address, 0) <= other_tasks[address] or address in self.ask_again
                )
            else:
                wanted = worker.answer is None or worker.failures > 0
            due = not worker.answered or time.monotonic() > worker.answered + _ASK_SECONDS
            if wanted and due and not worker.asking:
                worker.asking = asyncio.create_task(self._ask(address, worker))
        answers = {address: worker.answer for address, worker in self._workers.items()}
        return Snapshot(
            running,
            {address for address, facts in present.items() if facts["status"] == "paused"},
            other_tasks,
            {address: answer for address, answer in answers.items() if isinstance(answer, Report)},
            {address: answer for address, answer in answers.items() if isinstance(answer, str)},
            None not in answers.values(),
            {address: each.idle_at for address, each in self._workers.items() if each.idle_at},
            gone,
            fatal,
        )

    async def _ask(self, address: str, worker: _WorkerState) -> None:
        """Each worker is asked by itself, so that a silent one holds up no other."""

        def answer(ours: tuple[str, str], dask_worker: Any) -> Any:
            """A local function is pickled by value, so the worker needs no keypeg to run it."""
            try:
                import keypeg
                from keypeg import _core
            except ImportError:
                return "none", "none"
            if (theirs := (keypeg.__version__, getattr(_core, "SOURCE", "none"))) != ours:
                return theirs
            from keypeg._search.runs.cluster.remote import report

            return report(dask_worker)

        asked, (version, source) = time.monotonic(), this_build()
        try:
            found = (await self._client.run(answer, (version, source), workers=[address]))[address]
        except Exception as error:
            worker.failures += 1
            if worker.answer is None and worker.failures >= _MOST_FAILURES:
                worker.answer = f"it cannot be asked for its version: {quote(repr(error), 200)}"
        else:
            worker.failures = 0
            if isinstance(found, Report):
                worker.answer, worker.idle_at = found, worker.idle_at if found.busy else asked
            elif found[0] != version:
                worker.answer = f"its keypeg version is {quote(found[0])}, and this is {version}"
            else:
                worker.answer = f"its keypeg build is {quote(found[1])}, and this is {source}"
        worker.asking, worker.answered = None, time.monotonic()
        self._answered.set()


def _tasks_at_death(events: list[tuple[float, Any]]) -> set[str]:
    """Find in the scheduler's log for an address the tasks that its last worker died holding."""
    tasks, closing = set(), False
    for _, event in events:
        action = event.get("action") if isinstance(event, dict) else None
        if action == "remove-worker":
            held = {*event["processing-tasks"], *event["lost-computed-tasks"]}
            tasks, closing = set() if closing or event.get("expected") else held, False
        elif action == "closing-worker":
            closing = True
    return tasks
