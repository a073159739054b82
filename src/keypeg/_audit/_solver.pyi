"""The second solver, from cpp/audit."""

from collections.abc import Callable

MAX_PEGS: int

class Game:
    def __init__(
        self, codes: bytes, pegs: int, colors: int, zero: int, black_only: bool, has_words: bool, /
    ) -> None:
        """`codes` is every legal code, lowest first, with a byte from 1 up for each peg."""

    @property
    def bytes_per_secret(self) -> int:
        """The size of a leaf's table of replies, for each of its codes."""

    def solve(
        self, secrets: list[int], left: int, free: int, target: int, tick: Callable[[], None], /
    ) -> int:
        """The least total if it is under `target`, or else a lower bound of at least `target`.

        `secrets` are indices of codes, ascending. `left` and `free` are as in `rules.Goal`, with -1
        for no limit. `tick` is called every few milliseconds, and ends the search if it raises.
        The GIL is released, and several threads may solve at once.
        """
