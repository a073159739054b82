"""The linear program: best play for both sides when the codebreaker has only a few strategies."""

from __future__ import annotations

import math
import operator
from collections.abc import Sequence
from fractions import Fraction


def weighted(weights: Sequence[int], totals: Sequence[int]) -> int:
    total: int = sum(map(operator.mul, weights, totals))
    return total


class Program:
    """The revised simplex method, in exact fractions. A column holds one strategy's total for each
    class of secret.

    It gives each column an amount, and makes their sum as large as it can while the amounts times
    a class's totals add up to at most the class's size. The value is 1 over that sum, the amounts
    are in proportion to the codebreaker's mix, and a class's price is in proportion to the chance
    of each of its secrets.
    """

    def __init__(self, sizes: Sequence[int]) -> None:
        self._count = count = len(sizes)
        # The first columns are the slack variables, which add nothing to the sum.
        self._columns = [[int(i == j) for i in range(count)] for j in range(count)]
        self._basis = list(range(count))
        # Each row holds a row of the basis's inverse, and then the amount of its basic column.
        self._rows = [[*row, size] for row, size in zip(self._columns, sizes, strict=True)]
        self._prices = [0] * (count + 1)  # The last entry is the sum of the amounts.
        self._denominator = 1  # Every number in the rows and the prices is over this denominator.

    @property
    def value(self) -> Fraction:
        return Fraction(self._denominator, self._prices[-1])

    @property
    def weights(self) -> list[int]:
        """The codemaker's best odds, as the least whole weights for one secret of each class."""
        common = math.gcd(*self._prices[:-1])
        return [price // common for price in self._prices[:-1]]

    @property
    def mix(self) -> dict[int, Fraction]:
        """The chance of each strategy that is played, by the order in which they were added."""
        return {
            column - self._count: Fraction(row[-1], self._prices[-1])
            for column, row in zip(self._basis, self._rows, strict=True)
            if column >= self._count and row[-1]
        }

    def is_improved_by(self, totals: Sequence[int]) -> bool:
        """Whether a strategy does better than the value against the codemaker's odds."""
        return weighted(self._prices[:-1], totals) < self._denominator

    def add(self, totals: Sequence[int]) -> None:
        """Add a strategy, and solve the program again from where it stood."""
        self._columns.append(list(totals))
        while True:
            prices = self._prices[:-1]
            gains = [
                self._denominator * (index >= self._count) - weighted(prices, column)
                for index, column in enumerate(self._columns)
            ]
            if (gain := max(gains)) <= 0:
                return
            self._enter(gains.index(gain), gain)

    def _enter(self, entering: int, gain: int) -> None:
        """Pivot. Ties for the row that leaves are broken by the rows of the inverse, which is the
        lexicographic rule, so no basis ever comes back."""
        rows = self._rows
        steps = [weighted(row[:-1], self._columns[entering]) for row in rows]
        ratios = {i: Fraction(rows[i][-1], step) for i, step in enumerate(steps) if step > 0}
        least = min(ratios.values())
        tied = [i for i, ratio in ratios.items() if ratio == least]
        leaving = min(tied, key=lambda i: [Fraction(x, steps[i]) for x in rows[i]])
        pivot, old, new = rows[leaving], self._denominator, steps[leaving]

        def cleared(row: list[int], step: int) -> list[int]:
            """The denominator is the basis's determinant, so the division leaves no remainder."""
            return [(x * new - step * p) // old for x, p in zip(row, pivot, strict=True)]

        self._rows = [row if row is pivot else cleared(row, steps[i]) for i, row in enumerate(rows)]
        self._prices = cleared(self._prices, -gain)
        self._basis[leaving], self._denominator = entering, new
