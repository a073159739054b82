"""The second solver, which is compiled from cpp/audit."""

from collections.abc import Callable

MAX_PEGS: int
MAX_MARKS: int  # The most pegs of a per-slot game.
SOURCE: str  # A digest of the C++ that it was built from.

class Game:
    """A game with black and white or black-only replies, and none of `TableGame`'s additions."""

    def __init__(
        self, codes: bytes, pegs: int, colors: int, zero: int, black_only: bool, has_words: bool, /
    ) -> None:
        """`codes` is every legal code, lowest first, with a byte from 1 up for each peg."""

    @property
    def bytes_per_secret(self) -> int:
        """The most memory that a leaf's tables need for each of its codes."""

    def solve(
        self,
        secrets: list[int],
        left: int,
        free: int,
        target: int,
        should_stop: Callable[[], bool],
        /,
    ) -> int | None:
        """The least total if it is under `target`, or else a lower bound of at least `target`.

        `secrets` are indices of codes, ascending. `left` and `free` are as in `rules.Goal`, with -1
        for no limit. `should_stop` is called every few milliseconds, and the answer is None if it
        returns true. The GIL is released, and several threads may solve at once.
        """

class TableGame:
    """A game with any reply rule, further guesses, weights or hard mode."""

    def __init__(
        self, codes: bytes, pegs: int, rule: int, hard: bool, weights: list[int], /
    ) -> None:
        """`codes` is every legal guess, as for `Game`, and `weights` has a number for each. `rule`
        is the `number` of a `scoring.Rule`."""

    @property
    def bytes_per_secret(self) -> int: ...
    def solve(
        self,
        secrets: list[int],
        guesses: list[int] | None,
        left: int,
        free: int,
        target: int,
        should_stop: Callable[[], bool],
        /,
    ) -> int | None:
        """Like `Game.solve`. `guesses` are those that hard mode still allows, or None for all."""
