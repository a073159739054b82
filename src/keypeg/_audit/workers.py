"""Running the second solver, on this machine's threads or on the workers of a Dask cluster."""

import asyncio
import contextlib
import functools
import itertools
import json
import threading
import time
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

from keypeg._audit._solver import MAX_MARKS, MAX_PEGS, SOURCE, TableGame
from keypeg._audit._solver import Game as PlainGame
from keypeg._audit.rules import Codes, Game, Goal
from keypeg._audit.scoring import BlackOnly, BlackWhite, PerSlot
from keypeg._errors import KeypegError, TooLargeError
from keypeg._io.scheduler import SILENCE_SECONDS, connect, failures

MAX_LEAF_SIZE = 65_534  # The second solver counts a leaf's codes in 16 bits.
MAX_TABLE_BYTES = 2 << 30  # Each thread builds its own tables for its leaf.
_SECONDS_BETWEEN_COUNTS = 2.0  # A cluster's threads are counted often, since workers come and go.


class Claim(NamedTuple):
    """A claim that these secrets total `bound` or more, and the `seconds` allowed to prove it."""

    secrets: Codes
    goal: Goal
    bound: int
    seconds: float
    guesses: Codes | None = None  # The guesses that hard mode still allows.


class Outcome(NamedTuple):
    total: int | None  # The claim holds if this reaches its bound. It is None if time ran out.
    seconds: float  # The processor time that the claim took.
    solver: str  # The build of the second solver that worked on it.


class Prover:
    """The second solver, ready for one game."""

    def __init__(self, game: Game) -> None:
        if game.pegs > MAX_PEGS:
            raise TooLargeError(f"cannot recheck a game of over {MAX_PEGS} pegs")
        if isinstance(game.rule, PerSlot) and game.pegs > MAX_MARKS:
            raise TooLargeError(f"cannot recheck a per-slot game of over {MAX_MARKS} pegs")
        self.rules, codes = json.dumps(game.rules), game.codes.tobytes()
        self._solver: PlainGame | TableGame
        if game.is_plain and isinstance(game.rule, BlackWhite | BlackOnly):
            facts = game.colors, game.zero, isinstance(game.rule, BlackOnly), game.has_words
            self._solver = PlainGame(codes, game.pegs, *facts)
        else:
            weights = game.weights.tolist()
            self._solver = TableGame(codes, game.pegs, game.rule.number, game.hard, weights)

    def check_size(self, size: int) -> None:
        if size * self._solver.bytes_per_secret > MAX_TABLE_BYTES or size > MAX_LEAF_SIZE:
            raise TooLargeError(
                f"a leaf of {size:,} codes is too large to recheck: it may have at most "
                f"{MAX_LEAF_SIZE:,}, and its tables may take at most {MAX_TABLE_BYTES >> 30} GB"
            )

    def prove(self, claims: list[Claim], is_stopped: Callable[[], bool]) -> list[Outcome]:
        """The outcome of each claim that was begun before the stop."""
        begun = itertools.takewhile(lambda _: not is_stopped(), claims)
        return [self._prove(claim, is_stopped) for claim in begun]

    def _prove(self, claim: Claim, is_stopped: Callable[[], bool]) -> Outcome:
        began, end = time.thread_time(), time.monotonic() + claim.seconds
        left, free = (-1 if n is None else n for n in (claim.goal.left, claim.goal.free))
        asked = left, free, claim.bound, lambda: time.monotonic() >= end or is_stopped()
        if isinstance(self._solver, PlainGame):
            total = self._solver.solve(claim.secrets.tolist(), *asked)
        else:
            guesses = None if claim.guesses is None else claim.guesses.tolist()
            total = self._solver.solve(claim.secrets.tolist(), guesses, *asked)
        return Outcome(total, time.thread_time() - began, SOURCE)


Task = Future[list[Outcome]]


class Threads:
    def __init__(self, prover: Prover, jobs: int) -> None:
        self._prover, self._executor, self._jobs = prover, ThreadPoolExecutor(jobs), jobs
        self._stop = threading.Event()

    def threads(self) -> int:
        return self._jobs

    def submit(self, claims: list[Claim]) -> Task:
        return self._executor.submit(self._prover.prove, claims, self._stop.is_set)

    def outcomes(self, task: Task) -> list[Outcome]:
        return task.result()

    def stop(self) -> None:
        """Stop the tasks, and wait for them. Each returns the outcomes that it has so far."""
        self._stop.set()
        self._executor.shutdown()


class Cluster:
    """The workers of a Dask cluster. If a worker dies, Dask gives its task to another.

    Dask's own executor is not used, because it reports an error if a worker dies just after
    sending its result.
    """

    def __init__(self, prover: Prover, client: Any) -> None:
        self._rules, self._client = prover.rules, client
        self._threads, self._asked = 1, time.monotonic()
        self._answer = self._run(self._count_threads())

    def _run(self, coroutine: Coroutine[Any, Any, Any]) -> Future[Any]:
        return asyncio.run_coroutine_threadsafe(coroutine, self._client.loop.asyncio_loop)

    async def _count_threads(self) -> int:
        return sum((await self._client.nthreads()).values())

    def threads(self) -> int:
        """The latest count. This never waits for the scheduler, so a time limit still holds."""
        waited = time.monotonic() - self._asked
        with failures():
            if self._answer.done():
                self._threads = self._answer.result()
                if waited > _SECONDS_BETWEEN_COUNTS:
                    self._asked, self._answer = time.monotonic(), self._run(self._count_threads())
            elif waited > SILENCE_SECONDS:
                raise TimeoutError(f"it has been silent for {SILENCE_SECONDS} seconds")
        return self._threads

    def submit(self, claims: list[Claim]) -> Task:
        async def outcomes() -> Any:
            task = self._client.submit(recheck_on_worker, self._rules, claims, pure=False)
            try:
                return await task
            finally:
                task.release()  # The scheduler then cancels it, if it is not done.

        with failures():
            return self._run(outcomes())

    def outcomes(self, task: Task) -> list[Outcome]:
        try:
            return task.result()
        except Exception as error:  # A worker may fail in any way, such as by lacking keypeg.
            cause = str(error) or "its scheduler has gone, or has cancelled a task"
            raise KeypegError(f"the cluster failed: {cause}") from None

    def stop(self) -> None:
        self._answer.cancel()


Pool = Threads | Cluster


@contextlib.contextmanager
def pool(prover: Prover, jobs: int, scheduler: Any) -> Iterator[Pool]:
    if scheduler is None:
        yield Threads(prover, jobs)
    else:
        with connect(scheduler) as client:
            yield Cluster(prover, client)


def recheck_on_worker(rules: str, claims: list[Claim]) -> list[Outcome]:
    """Prove the claims on a Dask worker, and end early if the recheck was stopped or killed."""
    from distributed import get_worker

    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    return _prover_for(rules).prove(claims, lambda: bool(task.state == "cancelled"))


@functools.lru_cache(maxsize=1)
def _prover_for(rules: str) -> Prover:
    return Prover(Game(**json.loads(rules)))
