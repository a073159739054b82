"""The leaves of the evidence. Each is a lower bound on the total of one small set of secrets."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keypeg._audit.replay import after
from keypeg._audit.rules import NEVER, Codes, Goal, Parts, Position, WrongEvidence


class Leaf(NamedTuple):
    """The file's claim that the codes which give this guess this reply total `bound` or more."""

    at: str
    position: Position
    guess: int
    guess_text: str
    reply: int
    part: int  # Its place among the guess's parts, from 0.
    size: int
    goal: Goal
    bound: int
    is_trivial: bool  # The floor alone gives this bound.

    @property
    def rows(self) -> str:
        return f"{self.at} {self.position.game.row_text(self.guess, self.reply)}".lstrip()

    @property
    def secrets(self) -> Codes:
        return self.position.codes.compress(self.position.replies(self.guess) == self.reply)

    @property
    def allowed(self) -> Codes | None:
        return self.position.allowed_after(self.position.game.codes[self.guess], self.reply)

    @property
    def group(self) -> int:
        return group_of(self.size)

    def refuted(self, strategy: str, total: int) -> WrongEvidence:
        return refuted(after(self.rows), self.bound, strategy, total)


class Leaves(NamedTuple):
    """The file's bounds at one position, with an entry for each of the `parts` of the `guesses`.

    A part is a leaf if its bound is over 0. A proof may have millions of leaves, so they are
    checked and counted as arrays, and a `Leaf` is made only when one is needed.
    """

    at: str
    position: Position
    goal: Goal
    guesses: list[int]
    parts: Parts
    bounds: Codes

    @property
    def is_trivial(self) -> NDArray[np.bool_]:
        return self.bounds <= self.parts.floor

    def sizes(self, where: NDArray[np.bool_] | bool = True) -> Codes:
        """The size of each leaf among the parts that `where` selects."""
        return self.parts.size[(self.bounds > 0) & where]

    def chosen(self, where: NDArray[np.bool_] | bool = True) -> Iterator[Leaf]:
        """Each leaf among the parts that `where` selects."""
        at, position, goal, guesses, parts, bounds = self
        firsts = np.repeat(parts.per_guess.cumsum() - parts.per_guess, parts.per_guess)
        played, places = np.repeat(guesses, parts.per_guess), np.arange(len(bounds)) - firsts
        columns = played, parts.reply, places, parts.size, bounds, self.is_trivial
        rows = zip(*(column[(bounds > 0) & where].tolist() for column in columns), strict=True)
        for guess, reply, part, size, bound, is_trivial in rows:
            text = position.game.text(guess)
            yield Leaf(at, position, guess, text, reply, part, size, goal, bound, is_trivial)


def group_of(size: int) -> int:
    """A leaf's size, rounded down to a power of two. Leaves are counted in such groups."""
    return 1 << size.bit_length() - 1


def at_least(total: int) -> str:
    return "no strategy keeps the cap" if total == NEVER else f"the total is at least {total}"


def refuted(where: str, bound: int, strategy: str, total: int) -> WrongEvidence:
    return WrongEvidence(
        f"the evidence says that {where} {at_least(bound)}, but {strategy} totals {total}"
    )
