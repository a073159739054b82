"""Asks someone's function for guesses in this process, as `solve` and `hint` do.

A function that provably remembers nothing is asked once about each position, in any order, which is
quick. Any other function plays whole games. So does one that fails, since a fault is reported
together with the game that it lost.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import TypeVar

from keypeg import _core
from keypeg._candidates.position import Position
from keypeg._errors import IllegalError, StrategyError, amend
from keypeg._search.result import Result
from keypeg._search.solvers import Rows
from keypeg._search.solvers.functions import LoadedFunction
from keypeg._search.solvers.positions import Positions
from keypeg._search.solvers.referee import Referee, lead_in
from keypeg._search.solvers.stateless import Watch
from keypeg._search.strategies import Strategy, legal_guess

T = TypeVar("T")


class FunctionPlayer:
    def __init__(self, function: Strategy, start: Position) -> None:
        self._function, self._start, self._positions = function, start, Positions(start)
        self._watch = Watch(function.function if isinstance(function, LoadedFunction) else function)
        self._known: dict[Rows, str] = {}

    def in_any_order(self, work: Callable[[Strategy], T]) -> T | None:
        """Call `work` with a way to ask the function about any position, and return its result.

        Return None if the function might remember things, or fails. It must then play whole games.
        """

        def ask(position: Position) -> str:
            guess = legal_guess(position.game, self._function(position), position.rows)
            if not self._watch.is_unchanged():
                raise StrategyError("it keeps something in a cache")
            return guess

        if self._watch.can_be_undone:
            try:
                return work(ask)
            except _core.Stopped:
                raise
            except Exception:  # The games will meet the same fault, if it is a real one.
                self._watch.undo()
        return None

    def open(self, first: str | None = None) -> str:
        """Begin a game, and return its first guess. A given `first` overrules the function."""
        start = self._start
        if self._watch.can_remember:
            for rows in lead_in(start) + [start.rows] * bool(first):
                # These turns are already played, so a fault does not matter.
                with contextlib.suppress(Exception):
                    self.guess(rows)
        return first or self.guess(start.rows)

    def guess(self, rows: Rows) -> str:
        if guess := self._known.get(rows):
            return guess
        position = self._positions.at(rows)
        try:
            answer = self._function(position)
        finally:
            if not (is_unchanged := self._watch.is_unchanged()):
                self._known.clear()
        try:
            guess = legal_guess(position.game, answer, rows)
        except IllegalError as error:
            where = f"after {position}" if rows else "at the start"
            raise StrategyError(f"the strategy's guess {where}: {error}") from None
        if is_unchanged:
            self._known[rows] = guess
        return guess


def play_out(
    player: FunctionPlayer, start: Position, first: str | None, heed: Callable[[], None]
) -> Result:
    """Play every secret, and return the result. If a game is lost, the error names the lowest
    secret.

    If the function's guess after the same rows varies, its games make no tree. They are then all
    played again, with its first choice in each position kept. If that fails, the result has the
    figures of the first games, and no tree.
    """
    chosen: dict[Rows, str] = {}

    def free(rows: Rows) -> str:
        heed()
        return player.open(first) if len(rows) == len(start.rows) else player.guess(rows)

    def held(rows: Rows) -> str:
        return chosen.setdefault(rows, free(rows))

    result = _win_every_game(start, free)
    if result.tree is None:
        with contextlib.suppress(Exception):  # This includes running out of time.
            return _win_every_game(start, held)
    return result


def _win_every_game(start: Position, ask: Callable[[Rows], str]) -> Result:
    referee, fault, lowest = Referee(start), None, start.remaining
    for place, secret in referee.secrets():
        try:
            if place < lowest:
                referee.play(secret, ask)
        except StrategyError as error:
            fault, lowest = error, place
    if fault is None:
        return referee.result()
    fault.secret = start.candidates[lowest]
    raise amend(fault, f"on the secret {fault.secret}")
