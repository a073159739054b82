"""Among the strategies of least total, one with the fewest of the longest games."""

from __future__ import annotations

import sys

from keypeg import _core
from keypeg._core import NEVER, Constraints, Plan
from keypeg._search.session import Session


class LongestSearch:
    """Replaces a `plan` of least total with the best one. `done` says that it has finished."""

    def __init__(
        self, session: Session, constraints: Constraints, first: bytes | None, plan: Plan
    ) -> None:
        self.plan, self.done = plan, False
        self._session, self._engine = session, session.engine
        self._constraints, self._first = constraints, first
        self._known: dict[tuple[object, ...], tuple[int, Plan]] = {}

    def run(self) -> None:
        codes, total, engine = self._session.codes, self.plan.total, self._engine
        guesses = [self._first] if self._first else None

        def keeps_total(cap: int) -> bool:
            within = self._constraints.with_left(cap)
            if self._first:
                return engine.total_after(codes, within, self._first, total + 1) == total
            return engine.total(codes, within, total + 1) == total

        # First find the least cap that does not raise the total. Then find the plan with the fewest
        # games that use all of that cap.
        cap = len(self.plan.distribution())
        while cap > 1 and keeps_total(cap - 1):
            cap -= 1
        self.plan = self._best_guess(codes, self._constraints.with_left(cap), total, guesses)[1]
        self.done = True

    def _fewest(self, codes: bytes, constraints: Constraints) -> tuple[int, Plan]:
        """Among the plans of least total for these codes, find the one with the fewest games that
        use every guess left. Return that number of games, and the plan."""
        key = codes, constraints.left, constraints.free, *constraints.rows
        if key not in self._known:
            engine, shorter = self._engine, constraints.with_left(constraints.left - 1)
            total = engine.total(codes, constraints, NEVER)
            if constraints.left == 1:
                self._known[key] = 1, engine.plan(codes, constraints)
            elif engine.total(codes, shorter, total + 1) == total:
                self._known[key] = 0, engine.plan(codes, shorter)
            else:
                self._known[key] = self._best_guess(codes, constraints, total, None)
        return self._known[key]

    def _best_guess(
        self, codes: bytes, constraints: Constraints, total: int, guesses: list[bytes] | None
    ) -> tuple[int, Plan]:
        """Do what `_fewest` does, for codes where at least one game must use every guess left.

        Unless it is given `guesses`, it tries one of every class. The engine's own list of moves
        would not do, since it may leave out guesses that tie.
        """
        session, codec = self._session, self._session.codec
        if guesses is None:
            found = codec.distinct_guesses(codes, constraints, sys.maxsize, session.stop)
            guesses = list(found or ())
        best: tuple[int, Plan] | None = None
        for guess in guesses:
            if session.due():
                raise _core.Stopped
            if self._engine.total_after(codes, constraints, guess, total + 1) != total:
                continue
            parts, wins = codec.open_parts(codes, guess)
            after = {
                reply: self._fewest(part, constraints.after(guess, reply))
                for reply, part in parts.items()
            }
            longest = sum(count for count, _ in after.values())
            if best is None or longest < best[0]:
                branches = [(reply, plan) for reply, (_, plan) in after.items()]
                best = longest, codec.plan(guess, wins, branches)
            if longest <= 1:
                break
        assert best
        return best
