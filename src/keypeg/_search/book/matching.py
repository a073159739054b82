"""Renamings of pegs and colors that turn the book's guesses into those that were played."""

from __future__ import annotations

import itertools
from collections import Counter
from typing import NamedTuple


class Renaming(NamedTuple):
    # For each place in a played code, this has the place in the book's code.
    order: tuple[int, ...]
    # This maps the book's colors to the colors that have been played so far.
    colors: dict[str, str]

    def apply(self, code: str, symbols: str) -> str:
        """Rename a book code. Colors not yet played are all alike, so they pair off in order."""
        unplayed = (symbol for symbol in symbols if symbol not in self.colors.values())
        unused = (symbol for symbol in symbols if symbol not in self.colors)
        colors = self.colors | dict(zip(unused, unplayed, strict=True))
        return "".join(colors[code[peg]] for peg in self.order)


def renamings(pegs: int, so_far: list[Renaming] | None, book: str, played: str) -> list[Renaming]:
    """The renamings in `so_far` (`None` means all) that turn `book` into `played`."""
    if sorted(Counter(book).values()) != sorted(Counter(played).values()):
        return []
    if so_far is None:
        so_far = [Renaming(order, {}) for order in itertools.permutations(range(pegs))]
    found = []
    for order, known in so_far:
        colors = dict(known)
        agrees = all(
            colors.setdefault(book[peg], symbol) == symbol
            for peg, symbol in zip(order, played, strict=True)
        )
        if agrees and len(set(colors.values())) == len(colors):
            found.append(Renaming(order, colors))
    return found
