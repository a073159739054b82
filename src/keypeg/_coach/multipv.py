"""The best few guesses in a position, as a chess engine's MultiPV mode finds the best few moves."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from keypeg._coach import tuning
from keypeg._coach.anytime import AnytimeSearch
from keypeg._coach.odds import heaviest_first
from keypeg._coach.ties import heavier_rivals
from keypeg._core import NEVER, UNLIMITED, Constraints
from keypeg._model.game import FEW
from keypeg._search.session import Session

Method = Literal["exact", "book", "look-ahead", "one-step", "sample", "constraints", "strategy"]

_Moves = list[tuple[bytes, int, float]]  # Guesses, each with a bound and an estimate.
_Lister = Callable[[int, int], _Moves]  # It lists the moves for a width and a budget.


class ScoredGuess(NamedTuple):
    guess: bytes
    total: int = NEVER  # The total of the best strategy found that starts with the guess.
    exact: bool = False  # Whether no strategy that starts with it totals less.
    estimate: float | None = None  # An estimate of the total, until a strategy is found.
    losses: int | None = None  # The weight not won within the tries, where those are limited.

    @property
    def worth(self) -> tuple[int, int, bool]:
        """A key that sorts the better of two scores first."""
        return NEVER if self.losses is None else self.losses, self.total, not self.exact


class MultiPV(AnytimeSearch):
    """A search that keeps its best `places` guesses in `entries`. It calls a total exact if no
    strategy within the given constraints totals less."""

    def __init__(
        self, session: Session, constraints: Constraints, places: int, seeds: list[ScoredGuess]
    ) -> None:
        """`seeds` are guesses found elsewhere. They take part even if the constraints bar them."""
        super().__init__(session, tuning.HINT_SLICE)
        self.constraints = constraints
        self.places = places
        self.codes = session.codes
        self.seeds = seeds
        # Of guesses that are alike, the core lists only one. But if the player is shown all the
        # candidates, each is tried, so that none seems to rank below a worse runner-up.
        is_few = session.candidates.held <= FEW
        self.shown = heaviest_first(session.codec.game, self.codes) if is_few else []
        self._is_candidate = functools.cache(session.candidates.has)
        self.entries = seeds[:places]
        self.method: Method = "sample"
        self.best_candidate: ScoredGuess | None = None  # Worked out when a probe beats it.

    @property
    def done(self) -> bool:
        return self.method == "exact"

    def run(self) -> None:
        super().run()
        self._rank_runners_up()

    def estimate(self) -> None:
        weight = self.session.position.weight
        known = {entry.guess: entry for entry in self.seeds if entry.total < NEVER}
        estimated = {
            guess: ScoredGuess(guess, estimate=weight + estimate)
            for guess, _, estimate in self._shortlist(self.places)
        }
        self.entries = sorted((estimated | known).values(), key=self._order)[: self.places]
        self.method = "one-step"

    def _shortlist(self, length: int) -> _Moves:
        return self._moves(length, NEVER)

    def _to_try(self, width: int) -> list[bytes]:
        guesses = [entry.guess for entry in self.entries + self.seeds]
        guesses += [guess for guess, _, _ in self._shortlist(self.places * width)]
        return list(dict.fromkeys(guesses))

    def widen(self, width: int) -> None:
        engine, constraints = self.session.engine, self.constraints.with_width(width)
        for guess in self._to_try(width):
            budget = self.entries[-1].total if len(self.entries) == self.places else NEVER
            if (total := engine.total_after(self.codes, constraints, guess, budget)) < budget:
                self._enter(ScoredGuess(guess, total))
                self.method = "look-ahead"

    def prove(self) -> None:
        engine, leader = self.session.engine, self.entries[0]
        total = engine.total_after(self.codes, self.constraints, leader.guess, leader.total + 1)
        self._enter(ScoredGuess(leader.guess, total, exact=True))
        if engine.total(self.codes, self.constraints, total) < total:
            total, guess = engine.best(self.codes, self.constraints)
            self._enter(ScoredGuess(guess, total, exact=True))
        self.method = "exact"

    def first_of_the_best(self, total: int) -> bytes:
        """The guess that `run` would put first, given that `total` is the least. It is for a game
        without weights, and works out as few guesses as it can.

        `run` keeps the first candidate that reaches the total, and the first `places` guesses of
        any kind that do. Of those it prefers a candidate, and then the lowest code.
        """
        budget, candidates = total + 1, set(self.session.codec.each(self.codes))
        is_best = functools.cache(lambda guess: self._within(guess, budget))

        def order(guess: bytes) -> tuple[bool, bytes]:
            return guess not in candidates, guess

        tried = self._in_turn(1, self._candidate_moves, (), lambda: budget)
        leader = next(filter(is_best, tried), b"")
        if leader and self.shown:  # Every candidate was tried, lowest first.
            return leader
        guesses = [*self._in_turn(self.places, self._moves, self.seeds, lambda: budget)]
        for index, guess in enumerate(guesses):
            if (not leader or order(guess) < order(leader)) and is_best(guess):
                earlier = filter(is_best, dict.fromkeys(guesses[:index]))
                if len([*islice(earlier, self.places)]) == self.places:
                    break
                leader = guess
        return leader

    def _rank_runners_up(self) -> None:
        """Rank the runners-up exactly. A candidate goes before a probe that only ties with it."""
        [candidate] = self._best(1, self._candidate_moves)
        self._enter(candidate)
        self.best_candidate = candidate
        heavier = self._break_ties()
        ranked = self._best(self.places, self._moves, self.seeds)
        best = {entry.guess: entry for entry in [*ranked, candidate, *heavier]}
        self.entries = sorted(best.values(), key=self._order)[: self.places]

    def _break_ties(self) -> list[ScoredGuess]:
        """Put the heaviest of the best probes first. Returns those that took the lead."""
        found: list[ScoredGuess] = []
        while self._is_probe(leader := self.entries[0]):
            rivals = heavier_rivals(self.session, self.constraints, leader.guess, leader.total)
            played = (self._within(guess, leader.total + 1) for guess in rivals)
            if not (tie := next((e for e in played if e and e.worth <= leader.worth), None)):
                break
            self._enter(tie)
            found.append(tie)
        return found

    def _within(self, guess: bytes, budget: int) -> ScoredGuess | None:
        """The guess with its exact total, or None if that is not below the budget."""
        uncapped = self.constraints.with_left(UNLIMITED)
        total = self.session.engine.total_after(self.codes, uncapped, guess, budget)
        return ScoredGuess(guess, total, exact=True) if total < budget else None

    def _moves(self, width: int, budget: int) -> _Moves:
        return self.session.engine.moves(self.codes, self.constraints.with_width(width), budget)

    def _candidate_moves(self, width: int, budget: int) -> _Moves:
        """The moves that are candidates. In hard mode a full list has every one of them, since two
        that make the same parts may leave different probes legal."""
        if self.constraints.hard and not width:
            return [(code, 0, 0) for code in self.session.codec.each(self.codes)]
        return self.session.engine.moves(self.codes, Constraints(free=0, width=width), budget)

    def _best(
        self, places: int, moves: _Lister, seeds: Sequence[ScoredGuess] = ()
    ) -> list[ScoredGuess]:
        """The best of the seeds and of the guesses that `moves` lists, each with an exact total."""
        best: list[ScoredGuess] = []

        def budget() -> int:
            return best[-1].total if len(best) == places else NEVER

        for guess in self._in_turn(places, moves, seeds, budget):
            is_new = all(guess != entry.guess for entry in best)
            if is_new and (found := self._within(guess, budget())):
                best[:] = sorted([*best, found], key=self._order)[:places]
                if places > 1 and not seeds:  # The answer then has it, even if time runs out.
                    self._enter(found)
        return best

    def _in_turn(
        self, places: int, moves: _Lister, seeds: Sequence[ScoredGuess], budget: Callable[[], int]
    ) -> Iterator[bytes]:
        """The guesses that might total less than the budget, which may fall as they are tried.
        The promising ones come first, so that the budget is low before the rest are listed."""
        yield from self.shown
        yield from (guess for guess, bound, _ in moves(places, NEVER) if bound < budget())
        yield from (seed.guess for seed in seeds)
        yield from (guess for guess, bound, _ in moves(0, budget()) if bound < budget())

    def _enter(self, entry: ScoredGuess) -> None:
        """Put the guess in its place among the entries, unless it already has as good a score."""
        if all(old.guess != entry.guess or entry.worth < old.worth for old in self.entries):
            others = [old for old in self.entries if old.guess != entry.guess]
            self.entries = sorted([*others, entry], key=self._order)[: self.places]

    def _order(self, entry: ScoredGuess) -> tuple[int, int, float, bool, int, bytes]:
        game = self.session.position.game
        weight = game.weight(self.session.codec.decode(entry.guess))
        return *entry.worth[:2], entry.estimate or 0, self._is_probe(entry), -weight, entry.guess

    def _is_probe(self, entry: ScoredGuess) -> bool:
        return not self._is_candidate(entry.guess)
