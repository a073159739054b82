"""One use of the core for one position: its engine, its memory and its deadline."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from keypeg import _core
from keypeg._candidates.codec import AnyEngine, codec_for
from keypeg._candidates.position import Position, candidates_of
from keypeg._deadline import Deadline
from keypeg._errors import TooLargeError
from keypeg._errors.messages import Remedy
from keypeg._io import memory
from keypeg._io.processors import cores
from keypeg._search.goal import Limit
from keypeg._search.obstacles import overflow, plan_obstacle, reply_table_bytes, table_obstacle

T = TypeVar("T")

# tools/make_results.py changes these two to confirm a proof.
HASH_SEED = 0
PRUNING = _core.ALL_PRUNING

# A search needs this much for each secret, to hold one plan and the sets that are being searched.
PLAN_BYTES = 250
# Each thread keeps a list of guesses for each position on its line of play. In a small game it also
# keeps lists for many parts at once. These are the bytes for each legal guess, and the most that
# the second kind of list takes in all.
_GUESS_BYTES = 150
_OPEN_GUESS_BYTES, _MOST_OPEN_BYTES = 1000, 32 << 20
# Freed memory goes back to the system this often. Otherwise it piles up, to about 100 MB in 6x9.
_RETURN_SECONDS = 1.0
_MAX_GUESSES = 2**31  # An engine cannot try the probes of a game with this many codes.
ALL_WORK = 2**62  # As a limit on work, this means that there is none.

_MAKE_IT_SMALLER = "add rows, or choose a smaller game"


def board_bytes(position: Position, *, probes: bool) -> float:
    """The memory in which an engine holds the game: its codes, and any table of replies."""
    codec = codec_for(position.game)
    if codec.on_table:
        return reply_table_bytes(position.game, position.remaining, probes=probes)
    return _core.board_bytes(codec.rules, position.remaining, probes)


def fitted_table(limit: Limit, table: int, beside: float, what: str) -> int:
    """The size of a transposition table that must share the machine with `beside` more bytes.

    A size that follows from the user's own limit is never changed. If it does not fit, the error
    calls the search `what`.
    """
    if limit.memory is None:
        return min(table, int(memory.available() - beside) // 2)
    memory.require(beside + table, what, Remedy("give less {}", memory=None))
    return table


def thread_bytes(position: Position, *, probes: bool) -> int:
    """About how much memory each thread of a search takes for the guesses that it tries."""
    game = position.game
    guesses = game.size + len(game.guesses) if probes else position.remaining
    return guesses * _GUESS_BYTES + min(guesses * _OPEN_GUESS_BYTES, _MOST_OPEN_BYTES)


class Session(Deadline):
    """A deadline, with an engine for one position. Call `reserve` before using the engine."""

    def __init__(
        self, position: Position, limit: Limit, ctrl_c: threading.Event | None = None
    ) -> None:
        super().__init__(limit.seconds, limit.stop, ctrl_c)
        self.position = position
        self.candidates = candidates_of(position)
        self.codec = codec_for(position.game)
        self.jobs = limit.jobs or cores()
        self.limit = limit
        self._table_bytes: int | None = None
        self._rest_bytes = 0.0  # The search needs this much besides its transposition table.
        self.board_bytes = 0.0  # The engine holds the game in this much of that.
        self._probes = False
        self._engine: AnyEngine | None = None
        self._part_nodes = self._part_scores = 0

    def within(self, position: Position, seconds: float | None = None) -> Session:
        """A session for another position, or for part of the time. Ctrl-C ends both."""
        seconds = self.seconds_left if seconds is None else seconds
        return Session(position, replace(self.limit, seconds=seconds), self.ctrl_c)

    @contextmanager
    def part(self, position: Position) -> Iterator[Session]:
        """A session for a later position. It stops with this one, and its work is counted in it."""
        inner = self.within(position)
        inner.stop = self.stop
        try:
            yield inner
        finally:
            self._part_nodes += inner.nodes
            self._part_scores += inner.scores

    @property
    def codes(self) -> bytes:
        """Every candidate of the position."""
        return self.candidates.all_codes()

    def constraints(
        self, left: int = _core.UNLIMITED, free: int = _core.UNLIMITED
    ) -> _core.Constraints:
        """The position's constraints, with `left` guesses, of which `free` may be probes.

        They carry the rows that hard mode needs, so derive any other constraints from these.
        """
        return self.codec.constraints(self.position.rows, left, free)

    def reserve_plan(self) -> None:
        """Check that a whole strategy will fit in memory. That is enough if no engine is needed."""
        memory.require(self.position.remaining * PLAN_BYTES, self._a_strategy, _MAKE_IT_SMALLER)
        if error := plan_obstacle(self.candidates):
            raise error

    @property
    def _a_strategy(self) -> str:
        return f"a strategy for {self.position.remaining:,} secrets of {self.position.game}"

    def reserve(self, *, probes: bool, table: int | None = None) -> None:
        """Check that an engine and its strategies will fit in memory, before any of it is built.

        The transposition table gets what the limit leaves, unless its size is given as `table`.
        """
        position, game = self.position, self.position.game
        what, plan_bytes = self._a_strategy, position.remaining * PLAN_BYTES
        if error := table_obstacle(self.candidates, probes=probes):
            raise error
        memory.require(board_bytes(position, probes=False) + plan_bytes, what, _MAKE_IT_SMALLER)
        self.reserve_plan()
        board = board_bytes(position, probes=probes)
        needed, instead = board + plan_bytes, Remedy("{} would fit", consistent=True)
        memory.require(needed, f"{what}, with any guess allowed,", instead)
        if probes and game.size >= _MAX_GUESSES:
            raise TooLargeError(f"{game} has too many guesses to try", remedy=instead)
        # Without a limit, only two threads count, so that more cores never mean a smaller table.
        jobs = self.jobs if self.limit.memory else min(self.jobs, 2)
        self._rest_bytes = memory.PYTHON + needed + jobs * thread_bytes(position, probes=probes)
        table = table or memory.table_bytes(self.limit.memory, self._rest_bytes)
        self._table_bytes = fitted_table(self.limit, table, needed, f"{what}, with that table,")
        self._probes, self.board_bytes = probes, board

    def make_room(self, size: float) -> None:
        """Shrink the table so that `size` more bytes fit in the user's limit. Call this before the
        engine is built.

        The table is only ever halved. It then grows through the same sizes as it would have, so the
        search is unchanged until the table is full.
        """
        self._rest_bytes += size
        if self.limit.memory and self._table_bytes:
            while self._table_bytes > memory.table_bytes(self.limit.memory, self._rest_bytes):
                self._table_bytes //= 2

    @property
    def warnings(self) -> tuple[str, ...]:
        if self.limit.memory is None or self._rest_bytes <= self.limit.memory:
            return ()
        needed, limit = map(memory.format_bytes, (self._rest_bytes, self.limit.memory))
        return (
            f"this search may need {needed} of memory besides its table, which is over the limit "
            f"of {limit}; it goes on with the smallest table",
        )

    @property
    def engine(self) -> AnyEngine:
        if self._engine is None:
            assert self._table_bytes is not None, "reserve comes first"
            self._engine = self.codec.engine(
                self.codes,
                self.stop,
                self._probes,
                self.jobs,
                self._table_bytes,
                PRUNING,
                HASH_SEED,
            )
        return self._engine

    @property
    def nodes(self) -> int:
        return self._part_nodes + (self._engine.nodes if self._engine else 0)

    @property
    def scores(self) -> int:
        return self._part_scores + (self._engine.scores if self._engine else 0)

    def run(
        self,
        work: Callable[[], T],
        tick: Callable[[], object] | None = None,
        halt: Callable[[], object] | None = None,
    ) -> T | None:
        next_return = self.seconds + _RETURN_SECONDS

        def tick_and_return_memory() -> None:
            nonlocal next_return
            if self.seconds >= next_return:
                next_return = self.seconds + _RETURN_SECONDS
                memory.return_freed()
            if tick:
                tick()

        try:
            return super().run(work, tick_and_return_memory, halt)
        except OverflowError:
            raise overflow() from None

    @contextmanager
    def allowance(self, work: int) -> Iterator[None]:
        """Leave the block quietly after this much work. The table keeps what was learned."""
        self.engine.allow(min(work, ALL_WORK))
        try:
            yield
        except _core.Stopped:
            if self.stop.due():
                raise
        finally:
            self.engine.allow(ALL_WORK)
