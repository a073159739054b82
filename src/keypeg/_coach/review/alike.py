"""Guesses that must be worth the same."""

from __future__ import annotations

from collections import Counter

from keypeg._candidates.position import Position
from keypeg._model.rows import BLANK


def are_alike(position: Position, guess: str, other: str) -> bool:
    """Whether one guess becomes the other by renaming colors that no row has, and by swapping
    places that no row tells apart. It is quick in any game, but misses other symmetries.

    >>> are_alike(Position.parse("1122=1b0w"), "1344", "5166")
    True
    """
    game, rows = position.game, position.rows
    if guess == other or game.words or game.weights or game.guesses:
        return guess == other
    fixed = {BLANK, *"".join(row.guess for row in rows)}
    lines = [line for row in rows for line in (row.guess, row.reply.slots) if line]
    if not game.leading_zero:
        fixed.add("0")
        lines.append("0".ljust(game.pegs, BLANK))
    columns = [*map("".join, zip(*lines, strict=True))] or [""] * game.pegs

    def shape(code: str) -> Counter[tuple[str, ...]]:
        """For each color: its name if that matters, and the columns of the rows above its pegs."""
        return Counter(
            (
                color * (color in fixed),
                *sorted(above for above, peg in zip(columns, code, strict=True) if peg == color),
            )
            for color in set(code)
        )

    return shape(guess) == shape(other)
