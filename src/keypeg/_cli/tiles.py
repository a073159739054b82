"""Games like Wordle in the terminal: rows of colored tiles, and a keyboard."""

from __future__ import annotations

from collections.abc import Sequence

import click

from keypeg._cli.pegs import painted
from keypeg._model.game import Game
from keypeg._model.reply_rules import MARKS
from keypeg._model.rows import Row
from keypeg._model.symbols import has_signs

_LETTER_KEYS = "QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"
_EQUATION_KEYS = "1234567890", "+-*/="
_PLAIN_KEYS = {"g": "[{}]", "y": "({})", "-": " . ", "": " {} "}
PLAIN_LEGEND = "On the keyboard [A] is in place, (A) is misplaced, and a dot is not in the secret."


def has_tiles(game: Game) -> bool:
    return bool(game.words and game.rule.marks)


def tiles(row: Row) -> str:
    marked = zip(row.guess, row.reply.slots or "", strict=True)
    return "".join(painted(f" {letter} ", MARKS[mark]) for letter, mark in marked)


def keyboard(game: Game, rows: Sequence[Row], *, in_color: bool) -> list[str]:
    """Each key shows the best mark that its letter has had. Without color, brackets show it."""
    if not (has_tiles(game) and rows):
        return []
    marked = (pair for guess, reply in rows for pair in zip(guess, reply.slots or "", strict=True))
    best = dict(sorted(marked, key=lambda pair: game.rule.marks.index(pair[1])))

    def key(letter: str) -> str:
        mark = best.get(letter, "")
        if not in_color:
            return _PLAIN_KEYS[mark].format(letter)
        if mark == "-":
            return click.style(" . ", dim=True)
        return painted(f" {letter} ", MARKS.get(mark, ""))

    usual = _EQUATION_KEYS if has_signs(game.symbols) else _LETTER_KEYS
    lines = [line for line in usual if not set(line).isdisjoint(game.symbols)]
    others = "".join(symbol for symbol in game.symbols if symbol not in "".join(usual))
    lines += [others[at : at + 10] for at in range(0, len(others), 10)]
    drawn = (" " * (4 + 3 * (10 - len(line)) // 2) + "".join(map(key, line)) for line in lines)
    return ["", *(line.rstrip() for line in drawn), ""]
