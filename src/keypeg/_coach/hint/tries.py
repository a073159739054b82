"""The best few guesses for winning within some tries."""

from __future__ import annotations

from keypeg._coach.multipv import MultiPV, ScoredGuess
from keypeg._core import NEVER, UNLIMITED, Constraints


class TriesMultiPV(MultiPV):
    """It ranks guesses by their losses, and those with equal losses by their totals."""

    def widen(self, width: int) -> None:
        if width == 1 and self.constraints.left > 1:
            # A plan that ignores the tries is quick to find, and gives a first answer.
            plan = self.session.engine.plan(self.codes, self._uncapped(1))
            losses = sum(plan.distribution(weighted=True)[self.constraints.left :])
            self._enter(ScoredGuess(plan.guess, plan.total, losses=losses))
            self.method = "look-ahead"
        constraints = self.constraints.with_width(width)
        for guess in self._to_try(width):
            self._enter(self._play(constraints, guess))
            self.method = "look-ahead"

    def prove(self) -> None:
        self._enter(self._play(self.constraints))
        self.method = "exact"

    def _rank_runners_up(self) -> None:
        """The runners-up are the most promising guesses, each worked out exactly."""
        for guess in dict.fromkeys([*(entry.guess for entry in self.entries), *self.shown]):
            self._enter(self._play(self.constraints, guess))
        if self._is_probe(self.entries[0]):
            options = self._candidate_moves(0, NEVER)
            played = (self._play(self.constraints, guess) for guess, _, _ in options)
            self.best_candidate = min(played, key=self._order)
            self._enter(self.best_candidate)
            self._break_ties()

    def _within(self, guess: bytes, budget: int) -> ScoredGuess | None:
        return super()._within(guess, budget) and self._play(self.constraints, guess)

    def _uncapped(self, width: int) -> Constraints:
        return self.constraints.with_left(UNLIMITED).with_width(width)

    def _play(self, constraints: Constraints, forced: bytes = b"") -> ScoredGuess:
        guess, losses, total = self.session.engine.best_chance(self.codes, constraints, forced)
        return ScoredGuess(guess, total, exact=constraints is self.constraints, losses=losses)

    def _shortlist(self, length: int) -> list[tuple[bytes, int, float]]:
        """For the last try it lists only candidates, since a probe cannot win."""
        free = 0 if self.constraints.left == 1 else self.constraints.free
        return self.session.engine.moves(self.codes, self._uncapped(length).with_free(free), NEVER)
