"""Asking a solver in its own process for guesses, and keeping its time."""

from __future__ import annotations

import json
import pickle
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from keypeg._candidates.position import Position
from keypeg._errors import IllegalError, InputError, StrategyError, quote
from keypeg._search.solvers import Rows, Solver
from keypeg._search.solvers.positions import Positions
from keypeg._search.solvers.process import Ended, OverLimit, Process
from keypeg._search.solvers.referee import lead_in
from keypeg._search.strategies import legal_guess

PROTOCOL = 1
GUESS_SECONDS = 60  # A solver has this long for each guess, if its run has no limit.
# A solver has so many seconds to tidy up, such as by removing the semaphores of `multiprocessing`.
_GRACE = 1
_ONLY_GUESSES = "; it must print only guesses"


class OutOfTime(OverLimit):
    """The solver has not answered by its deadline."""


class StrayOutput(StrategyError):
    """A program printed a line after the last guess of its previous game."""


@dataclass(eq=False)
class Player(ABC):
    """Serves one run of a solver. One process plays game after game, and is replaced if it ends.

    The solver has taken `seconds` of the time that it is `allowed`. `answers` counts the answers of
    its present process, and is 0 if it has no process. `heed` is called often, and may raise an
    exception to end the run.
    """

    _solver: Solver
    _start: Position
    _seed: int
    _allowed: float | None
    _heed: Callable[[], None]
    lead_in: list[Rows]
    _process: Process | None = None
    seconds: float = 0.0
    answers: int = 0

    def guess(self, rows: Rows) -> str:
        """Ask for a legal guess. Raises `InputError` if the solver cannot be loaded."""
        self._heed()
        if len(rows) == len(self._start.rows):
            self.wake()
            for earlier in self.lead_in:
                try:
                    self._guess(earlier)
                except (Ended, OverLimit, StrayOutput):
                    raise
                except StrategyError:  # That turn is already played, so a fault does not matter.
                    continue
        return self._guess(rows)

    def wake(self) -> None:
        """Start its process, if it has none."""
        if self._process is None:
            self._process = Process(self._solver.command, self._seed, self._heed)
            self._greet()

    def finish(self) -> None:
        """End the process after its last game, and give it time to tidy up."""
        if self._process:
            self._process.check_memory(at_once=True)
        self.end(_GRACE)

    def end(self, grace: float = 0) -> None:
        process, self._process, self.answers = self._process, None, 0
        if process:
            process.end(grace)

    @abstractmethod
    def _greet(self) -> None: ...

    @abstractmethod
    def _guess(self, rows: Rows) -> str: ...

    def _legal(self, text: str, rows: Rows, aside: str = "") -> str:
        try:
            return legal_guess(self._start.game, text, rows)
        except IllegalError as error:
            raise StrategyError(f"its guess is not legal: {error.reason}{aside}") from None

    def _exchange(self, question: bytes) -> bytes:
        assert self._process
        began = time.perf_counter()
        left = GUESS_SECONDS if self._allowed is None else self._allowed - self.seconds
        try:
            answer = self._process.exchange(question, left)
        except Ended:
            self.end()
            raise
        finally:
            self.seconds += time.perf_counter() - began
        if answer is None:
            raise self._out_of_time()
        self._process.check_memory()
        return answer

    def _out_of_time(self) -> OutOfTime:
        if self._allowed is None:
            return OutOfTime(f"it spent {GUESS_SECONDS} s on this guess")
        return OutOfTime(f"it spent the {self._allowed:g} s that it had for all the secrets")


class ProgramPlayer(Player):
    """A program that speaks the line protocol.

    It is not told that a game is over, so what it does after its last guess shows only when the
    next game begins.
    """

    _is_between_games = False
    _opening = _latest = b""  # These are its first and last lines in the latest game.
    # A game that opens with the last game's final guess may be an echo of that guess. This turns
    # false once the program has been seen to mean such an opening.
    _may_echo = True
    _slowest = 0.0  # Its slowest answer took so many seconds.

    def guess(self, rows: Rows) -> str:
        self._is_between_games = bool(self.answers) and len(rows) == len(self._start.rows)
        return super().guess(rows)

    def _greet(self) -> None:
        game = self._start.game
        self._greeting = f"keypeg {PROTOCOL};{game};{game.symbols};{self._seed}\n"
        self._positions = Positions(self._start)

    def _guess(self, rows: Rows) -> str:
        if self._is_between_games:
            self._is_between_games = False
            line = self._open_again(rows)
        else:
            line = self._ask(rows)
        self._latest = line
        if not self.answers:
            self._opening = line
        self.answers += 1
        try:
            return self._legal(_text(line), rows, _ONLY_GUESSES)
        except StrategyError as error:
            self.end()  # More stray lines may follow, and would be taken for its next guesses.
            raise Ended(error.reason) from None

    def _ask(self, rows: Rows) -> bytes:
        position, greeting = self._positions.at(rows), self._greeting * (not self.answers)
        question, began = f"{greeting}{position};{' '.join(position.candidates)}\n", self.seconds
        line = self._exchange(question.encode())
        self._slowest = max(self._slowest, self.seconds - began)
        return line

    def _open_again(self, rows: Rows) -> bytes:
        """Get the first line of a new game from a process that has played before."""
        try:
            line = self._ask(rows)
        except Ended:
            self.wake()
            return self._ask(rows)
        if self._is_left_over(line):
            self.end()
            raise StrayOutput(f"it printed {quote(_text(line))} after its guess{_ONLY_GUESSES}")
        self._opening = line
        return line

    def _is_left_over(self, line: bytes) -> bool:
        """Whether the first line of a game was really printed at the end of the previous one.

        A line is in doubt if it is no legal guess, or if it repeats the last guess. It counts as
        left over if the program then prints more or ends, instead of waiting for a reply.
        """
        assert self._process
        try:
            self._legal(_text(line), self._start.rows)
        except StrategyError:
            pass
        else:
            if not (self._may_echo and line == self._latest != self._opening):
                return False
        is_left_over = not self._process.stays_silent(_GRACE + self._slowest)
        self._may_echo &= is_left_over
        return is_left_over

    def _out_of_time(self) -> OutOfTime:
        advice = "; check that it flushes each line" * (not self.answers)
        return OutOfTime(f"{super()._out_of_time()}{advice}")


def _text(line: bytes) -> str:
    return line.decode(errors="replace").strip()


class _Known(NamedTuple):
    guess: str
    seconds: float
    is_timed_twice: bool


class HostedPlayer(Player):
    """A Python function, in the process of `host.py`.

    While the host shows that the function has kept nothing, a position that it has answered twice
    is not sent again. The quicker of those two times is counted for it instead. If its two
    answers ever differ, it is asked every time from then on.
    """

    _has_varied = False

    def _greet(self) -> None:
        assert self._process
        self._sent: Rows = ()
        self._known: dict[Rows, _Known] = {}
        if self.seconds:
            self._exchange(b"")
        else:  # The first start of Python is not the solver's doing.
            self._process.exchange(b"", GUESS_SECONDS)
        loaded = self._ask((self._start, self._seed))
        if "error" in loaded:
            raise InputError(loaded["error"])
        self.lead_in = lead_in(self._start) if loaded["can_remember"] else []

    def _guess(self, rows: Rows) -> str:
        known = self._known.get(rows)
        if known and known.is_timed_twice:
            self.seconds += known.seconds
            if self._allowed is not None and self.seconds > self._allowed:
                raise self._out_of_time()
            return self._legal(known.guess, rows)
        kept, began = len(self._sent) if rows[:-1] == self._sent else 0, self.seconds
        self._sent = rows
        answer = self._ask((kept, rows[kept:]))
        self.answers += 1
        spent = answer["seconds"]
        self.seconds = began + spent  # The host's clock leaves out the exchange itself.
        self._has_varied |= known is not None and known.guess != answer.get("guess")
        if not (is_steady := answer["is_unchanged"] and not self._has_varied):
            self._known.clear()
        if "error" in answer:
            raise StrategyError(answer["error"])
        guess = self._legal(answer["guess"], rows)
        if is_steady:
            self._known[rows] = _Known(
                answer["guess"], min(spent, known.seconds) if known else spent, bool(known)
            )
        return guess

    def _ask(self, question: object) -> dict[str, Any]:
        answer: dict[str, Any] = json.loads(self._exchange(pickle.dumps(question)))
        return answer
