"""The audit's own statement of the reply rules.

A reply is a number. A higher number comes later among a checkpoint's parts, and the `win` is the
highest. Each rule has these members too:

- `branches` counts the replies that can occur and do not win.
- `number` is how the second solver knows the rule.
- `replies` scores a guess against many secrets. Given a row for each of several guesses, it
  returns a row for each.
- `text` writes a reply as a checkpoint's `at` does.
- `read` lists the replies that a row of the checkpoint's first line may stand for.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Colors = NDArray[np.uint8]  # Colors are numbered from 1, and 0 matches nothing.
Replies = NDArray[np.integer[Any]]

MARKS = "-yg"
MAX_MARKS = 39  # With more pegs, a per-slot reply would not fit in 64 bits.


class Secrets:
    """Some codes, laid out to be scored against guesses."""

    def __init__(self, codes: Colors, colors: int) -> None:
        self.pegs = np.ascontiguousarray(codes.T)
        self._colors = np.arange(colors + 1, dtype=np.uint8)[:, None]
        self.counts = np.zeros((colors + 1, len(codes)), np.uint8)
        for column in self.pegs:
            self.counts += column == self._colors

    def black(self, guess: Colors) -> Colors:
        return _sum_of_rows(self.pegs == guess[..., None])

    def matches(self, guess: Colors) -> Colors:
        """Black plus white, which is how many pegs can be paired by color."""
        counts = _sum_of_rows(guess[..., None] == self._colors.T)
        return _sum_of_rows(np.minimum(self.counts, counts[..., None]))


def _sum_of_rows(table: NDArray[np.bool_] | Colors) -> Colors:
    """Add up the rows of a table, or of each of several. Booleans add faster when seen as bytes."""
    sums: Colors = table.view(np.uint8).sum(axis=-2, dtype=np.uint8)
    return sums


class BlackWhite:
    number = 0

    def __init__(self, pegs: int) -> None:
        self._base = pegs + 1
        self.win = pegs * self._base + pegs
        # Leave out the win, and the one white that cannot occur when every other peg is black.
        self.branches = (pegs + 1) * (pegs + 2) // 2 - 2

    def replies(self, guess: Colors, secrets: Secrets) -> Replies:
        matches = secrets.matches(guess).astype(np.uint16)
        return matches * np.uint16(self._base) + secrets.black(guess)

    def text(self, reply: int) -> str:
        matches, black = divmod(reply, self._base)
        return f"{black}b{matches - black}w"

    def read(self, row: dict[str, Any]) -> list[int]:
        black = row["black"]
        whites = range(self._base - black)
        return [(black + n) * self._base + black for n in whites if row["white"] in (None, n)]


class BlackOnly:
    number = 1

    def __init__(self, pegs: int) -> None:
        self.win = self.branches = pegs

    def replies(self, guess: Colors, secrets: Secrets) -> Replies:
        return secrets.black(guess)

    def text(self, reply: int) -> str:
        return f"{reply}b"

    def read(self, row: dict[str, Any]) -> list[int]:
        return [] if row["white"] else [row["black"]]


class TotalOnly:
    """A reply counts the matches. A win counts one more, to tell it from an anagram."""

    number = 2

    def __init__(self, pegs: int) -> None:
        self._pegs = pegs
        self.win = self.branches = pegs + 1

    def replies(self, guess: Colors, secrets: Secrets) -> Replies:
        replies: Replies = secrets.matches(guess) + (secrets.black(guess) == self._pegs)
        return replies

    def text(self, reply: int) -> str:
        return f"{reply}t"

    def read(self, row: dict[str, Any]) -> list[int]:
        return [total for total in range(self.win) if (row["black"], row["white"]) == (0, total)]


class PerSlot:
    """A reply has a digit in base 3 for each peg's mark, starting with the lowest digit."""

    number = 3

    def __init__(self, pegs: int) -> None:
        self._pegs = pegs
        self._places = 3 ** np.arange(pegs, dtype=np.int64)
        self.win = 3**pegs - 1
        self.branches = self.win - pegs  # One yellow cannot occur with every other peg green.

    def replies(self, guess: Colors, secrets: Secrets) -> Replies:
        """Each peg of the secret that is not green can make one yellow, from the left."""
        green = secrets.pegs == guess[..., None]
        marks = green * np.uint8(2)
        for peg in range(self._pegs):
            color = guess[..., peg]
            # The greens of this color are paired first, and then its earlier pegs.
            goes_first = green | (np.arange(self._pegs) < peg)[:, None]
            paired = _sum_of_rows(goes_first & (guess == color[..., None])[..., None])
            marks[..., peg, :] += ~green[..., peg, :] & (secrets.counts[color] > paired)
        replies: Replies = self._places @ marks
        return replies

    def text(self, reply: int) -> str:
        return "".join(MARKS[reply // 3**peg % 3] for peg in range(self._pegs))

    def read(self, row: dict[str, Any]) -> list[int]:
        marks = row["slots"]
        counts = len(marks), marks.count("g"), marks.count("y")
        if counts != (self._pegs, row["black"], row["white"]) or set(marks) - set(MARKS):
            return []
        return [sum(MARKS.index(mark) * 3**peg for peg, mark in enumerate(marks))]


Rule = BlackWhite | BlackOnly | TotalOnly | PerSlot
# A game chooses one of these rules by its key, or else has black and white replies.
RULES: dict[str, type[Rule]] = {
    "black_only": BlackOnly,
    "total_only": TotalOnly,
    "per_slot": PerSlot,
}


def keep_hard_mode(codes: Colors, played: Colors, marks: str) -> NDArray[np.bool_]:
    """Which codes keep a row's greens in place, and use each color as often as it was marked."""
    greens = [peg for peg, mark in enumerate(marks) if mark == "g"]
    marked = [color for color, mark in zip(played.tolist(), marks, strict=True) if mark != "-"]
    keeps: NDArray[np.bool_] = np.asarray((codes[:, greens] == played[greens]).all(axis=1))
    for color in set(marked):
        keeps &= (codes == color).sum(axis=1) >= marked.count(color)
    return keeps
