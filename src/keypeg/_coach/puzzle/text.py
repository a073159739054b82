"""A puzzle as text that a person can solve and that `read_rows` reads back."""

from __future__ import annotations

import contextlib

from keypeg._coach.steps.voice import counted, number
from keypeg._errors import InputError
from keypeg._model.game_rows import rows_text
from keypeg._model.rows import Reply, Row
from keypeg._model.rule_base import Shortcut
from keypeg._notation import Reading, read_rows
from keypeg._notation.heading import heading_lines, is_lock


def puzzle_text(reading: Reading) -> str:
    """The rules and the clues. If the colors' names would not be read back correctly, as when they
    look like replies, the clues use the game's own symbols."""
    game, rows, heading = reading.game, reading.rows, heading_lines(reading)
    text = "\n".join([*heading, *(clue_line(reading, row) for row in rows), ""])
    with contextlib.suppress(InputError):
        if is_lock(reading) or read_rows(text).rows == rows:
            return text
    return "\n".join([*heading, *(rows_text(game, [row]) for row in rows), ""])


def clue_line(reading: Reading, row: Row) -> str:
    """A guess and its reply. An equals sign joins them where a colon would be misread: a lone digit
    would be taken for the line's number, and marks for colors."""
    spelled = reading.spell(row.guess)
    if row.reply.slots or not spelled[1:]:
        return f"{spelled} = {reading.game.rule.text(row.reply)}"
    return f"{spelled}: {clue(reading, row.reply)}"


def has_sentences(reading: Reading) -> bool:
    """Whether each clue is a sentence that says in full what it means."""
    return is_lock(reading) and Shortcut.MIXES in reading.game.rule.shortcuts


def clue(reading: Reading, reply: Reply) -> str:
    """A reply as a puzzle words it: a sentence for a lock, else its counts or marks."""
    game, (black, white) = reading.game, reply
    if white is None or not has_sentences(reading):
        return game.rule.clue(reply, bool(game.words))
    if not (total := black + white):
        return "nothing is right"
    right = f"{counted(total, 'digit')} {'are' if total > 1 else 'is'} right"
    if not black:
        return f"{right} but in the wrong place{'s' * (total > 1)}"
    placed = "in their places" if black > 1 else "in its place"
    return f"{right}, {number(black)} of them {placed}" if white else f"{right} and {placed}"
