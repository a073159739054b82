"""The played rows that break hard mode."""

from __future__ import annotations

from collections.abc import Sequence

from keypeg._model.game import Game
from keypeg._model.rows import Row


def breach(game: Game, rows: Sequence[Row], guess: str) -> str:
    """A sentence that says how the guess breaks hard mode after these rows, or "" if it does not.

    The sentence may name a letter but never a color, which the player may know by another name.

    >>> breach(Game(3, 4, per_slot=True, hard=True), [Row.parse("123=g-y")], "144")
    'Row 2 breaks hard mode: it had to keep to the marks of row 1.'
    """
    for number, row in enumerate(rows if game.hard else (), 1):
        if duty := game.rule.why_not_hard(row.guess, row.reply, guess):
            duty = f"{duty}, because of" if game.words else "keep to the marks of"
            return f"Row {len(rows) + 1} breaks hard mode: it had to {duty} row {number}."
    return ""


def breaches(game: Game, rows: Sequence[Row]) -> list[str]:
    """A sentence for each row that breaks hard mode."""
    numbered = enumerate(rows if game.hard else ())
    return list(filter(None, (breach(game, rows[:index], row.guess) for index, row in numbered)))
