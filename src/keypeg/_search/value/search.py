"""The search for the value: each side in turn answers the other's best play, until they meet."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from keypeg import _core
from keypeg._core import Constraints, Plan, TableEngine
from keypeg._search.result import widening_stage
from keypeg._search.session import Session
from keypeg._search.value.large_weights import LargeWeightSearch
from keypeg._search.value.pool import Pool, Totals
from keypeg._search.value.program import Program, weighted

# Quick searches of these widths come first. They find strategies, but prove nothing.
_WIDTHS = 1, 4, 16


class Floor(NamedTuple):
    """No strategy averages under `value` if each secret has its class's weight."""

    value: Fraction
    weights: Sequence[int]


class Ceiling(NamedTuple):
    """Against this mix of strategies, each with its chance, no class averages over `value`."""

    value: Fraction
    mix: list[tuple[Fraction, Plan]]


class ValueSearch:
    """`floor` and `ceiling` may be read from another thread, and are sound at every moment."""

    def __init__(
        self,
        session: Session,
        constraints: Constraints,
        classes: Sequence[Sequence[str]],
        table_bytes: int,
        first: Plan,
        lower: Fraction,
    ) -> None:
        """It starts from any strategy, and a lower bound for even odds."""
        self._session, self._constraints, self._table_bytes = session, constraints, table_bytes
        self._codes, self._sizes = session.codes, [len(codes) for codes in classes]
        self._pool, self._program = Pool(session.codec, classes), Program(self._sizes)
        self._columns: list[tuple[Plan, Totals]] = []
        # This leaves room under NEVER for totals twice as long as the first strategy's worst case.
        self._most_weight = min(_core.MAX_WEIGHT, _core.NEVER // (2 * len(first.distribution())))
        self.stage = "starting"
        self.floor = Floor(lower, [1] * len(classes))
        self._pool.add(first)
        self._add_column(first, self._pool.totals(first))

    @property
    def done(self) -> bool:
        return self.floor.value == self.ceiling.value

    def run(self) -> None:
        for width in _WIDTHS:
            self.stage = widening_stage(width)
            while not self.done and self._answer_quickly(width):
                pass
        self.stage = "trying every guess"
        while not self.done:
            self._answer_exactly()

    def _answer_quickly(self, width: int) -> bool:
        """Look for a strategy that beats the codemaker's odds, and return whether one was found.

        A class that the codemaker never chooses still gets a weight of 1, so that the strategy does
        not play it carelessly.
        """
        weights = self._program.weights
        whole, room = weighted(weights, self._sizes), self._most_weight - sum(self._sizes)
        near = [max(1, weight * room // whole) for weight in weights]
        _, plan = self._least(self._engine(near), near, width)
        return plan is not None and self._learn(plan)

    def _answer_exactly(self) -> None:
        """Either beat the codemaker's odds, or raise the floor to the ceiling."""
        weights = self._program.weights
        scale = -(-weighted(weights, self._sizes) // self._most_weight)
        rounded = [weight // scale for weight in weights]
        # The engine's symmetry tells classes apart only by how often each color occurs. A game that
        # bars a leading zero has finer classes, and rounding could give their weights a symmetry
        # that the true weights lack.
        symmetry = scale == 1 or self._session.position.game.leading_zero
        engine = self._engine(rounded, symmetry=symmetry)
        total, plan = self._least(engine, rounded, 0)
        self._raise_floor(total, rounded)
        if (plan is not None and self._learn(plan)) or self.done:
            return
        session = self._session
        of_secret = {code: weights[index] for code, index in self._pool.class_of.items()}
        search = LargeWeightSearch(session.codec, engine, session.stop, of_secret, scale)
        total, plan = search.best(self._codes, self._constraints)
        self._raise_floor(total, weights)
        improved = self._learn(plan)
        assert improved or self.done

    def _engine(self, weights: Sequence[int], *, symmetry: bool = True) -> TableEngine:
        session, codec = self._session, self._session.codec
        return TableEngine(
            codec.rules,
            self._codes,
            session.stop,
            threads=session.jobs,
            table_bytes=self._table_bytes,
            pruning=_core.ALL_TABLE_PRUNING & ~(0 if symmetry else _core.TABLE_SYMMETRY),
            guesses=codec.encode_all(codec.game.guesses),
            weights=[weights[self._pool.class_of[code]] for code in codec.each(self._codes)],
        )

    def _least(
        self, engine: TableEngine, weights: Sequence[int], width: int
    ) -> tuple[int, Plan | None]:
        """The least total at this width, and its plan if that beats every strategy so far."""
        constraints = self._constraints.with_width(width)
        known = min(weighted(weights, totals) for _, totals in self._columns)
        total = engine.total(self._codes, constraints, known)
        return (total, engine.plan(self._codes, constraints)) if total < known else (known, None)

    def _raise_floor(self, total: int, weights: Sequence[int]) -> None:
        """Raise the floor to the average of this total, which must come from a complete search."""
        if (value := Fraction(total, weighted(weights, self._sizes))) > self.floor.value:
            self.floor = Floor(value, weights)

    def _learn(self, plan: Plan) -> bool:
        """Add a plan to the pool. Then add the pool's best strategy to the linear program, again
        and again, until none beats the codemaker's odds. Return whether any did."""
        self._pool.add(plan)
        before = len(self._columns)
        while not self.done:
            if self._session.stop.due():
                raise _core.Stopped
            best = self._pool.best(self._program.weights)
            if not self._program.is_improved_by(totals := self._pool.totals(best)):
                break
            self._add_column(best, totals)
        return len(self._columns) > before

    def _add_column(self, plan: Plan, totals: Totals) -> None:
        self._columns.append((plan, totals))
        self._program.add(totals)
        mix = [(chance, self._columns[index][0]) for index, chance in self._program.mix.items()]
        self.ceiling = Ceiling(self._program.value, sorted(mix, key=lambda each: -each[0]))
