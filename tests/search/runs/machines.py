"""Starts a Dask scheduler, its workers and runs of `solve` for the cluster tests.

PATIENCE only ends a test that would hang.
"""

import contextlib
import json
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from search.runs.forked import start_dask

import keypeg
from keypeg import Game, Limit

HERE = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
HOOKS = Path(__file__).with_name("cluster_hooks.py")
PATIENCE = 120
GAME, TOTAL = Game(4, 5), 2463


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


class Processes(contextlib.AbstractContextManager):
    def __init__(self, folder):
        self.folder, self.started = folder, []

    def start(self, *command, hooks=None):
        environment = {"KEYPEG_TEST": json.dumps(hooks)}
        self.started.append(start_dask([*map(str, command)], self.folder, environment))
        return self.started[-1]

    def start_scheduler(self):
        note = self.folder / "scheduler.json"
        options = "--port", 0, "--protocol", "tcp", "--scheduler-file", note
        self.start("scheduler", *options, *HERE)
        until(lambda: note.exists() and note.read_text().rstrip().endswith("}"))
        return json.loads(note.read_text())["address"]

    def __exit__(self, *_):
        for process in self.started:
            if process.is_alive():
                # The group includes a nanny's worker. A process that has just begun has none yet.
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.kill()
            process.join()


class Run:
    """A call of `solve`, on another thread."""

    def __init__(self, pool, game, memory, **options):
        self.seen, self.stop = [], threading.Event()
        limit = Limit(PATIENCE, memory=memory, stop=self.stop)
        self.call = pool.submit(
            keypeg.solve, game, limit=limit, progress=self.seen.append, **options
        )

    def until(self, condition):
        """The first progress from now on that meets the condition."""
        start = len(self.seen)

        def look():
            assert not self.call.done(), self.call.result()
            return next(filter(condition, self.seen[start:]), None)

        return until(look)

    def until_warned(self, text):
        return self.until(lambda progress: any(text in each for each in progress.warnings))

    def proves(self, total=TOTAL):
        result = self.call.result()
        return (result.total, result.proven, result.nodes) == (total, True, 0)


class Machines(Processes):
    def __init__(self, folder, client):
        super().__init__(folder)
        self.client, self.address = client, client.scheduler.address
        self.runs, self.pool = [], ThreadPoolExecutor()

    def add_worker(self, *options, threads=1, limit="4GiB", nanny=False, **hooks):
        options += "--nthreads", threads, "--memory-limit", limit, "--preload", HOOKS
        options += "--nanny" if nanny else "--no-nanny", "--local-directory", self.folder
        return self.start("worker", self.address, *options, *HERE, hooks=hooks)

    def until_workers(self, count):
        until(lambda: len(self.client.nthreads()) == count)
        return list(self.client.nthreads())

    def until_watched(self):
        """The process of the one worker, once its nanny has seen it start. A nanny gives up if its
        worker ends before that."""

        def pid(dask_worker):  # It runs on the nanny.
            process = dask_worker.process
            return dask_worker.status.name == process.status.name == "running" and process.pid

        return until(lambda: sum(self.client.run(pid, nanny=True).values()))

    def solve(self, game=GAME, memory=None, **options):
        self.runs.append(Run(self.pool, game, memory, scheduler=self.client, **options))
        return self.runs[-1]

    def tasks(self):
        """What the workers noted as each task began."""
        file = self.folder / "tasks"
        return list(map(json.loads, file.read_text().split("\n")[:-1])) if file.exists() else []

    def go(self):
        (self.folder / "go").touch()

    def was_paused(self, worker):
        return any(event.get("status") == "paused" for _, event in self.client.get_events(worker))

    def __exit__(self, *_):
        for run in self.runs:
            run.stop.set()
        self.pool.shutdown()
        super().__exit__()
