"""Showing how the game and its rows were read."""

from __future__ import annotations

from collections.abc import Collection

from keypeg._cli.flags import worded
from keypeg._cli.output import wrap
from keypeg._cli.pegs import spelled
from keypeg._model.game import pieces_of, preset_of
from keypeg._model.symbols import has_signs
from keypeg._notation import Reading
from keypeg._report.phrases import count, in_words


def game_lines(reading: Reading) -> list[str]:
    game = reading.game
    if game.words:
        facts = [f"{count(game.size, 'word')} of {count(game.pegs, 'letter')}"]
        if preset := preset_of(game):
            kind = "equation" if has_signs(game.symbols) else "word"
            facts = [f"{preset} ({count(game.size, kind)})"]
    else:
        names = reading.color_names[: game.colors - game.blanks]
        joiner = ", " if " " in "".join(names) else " " * (max(map(len, names)) > 1)
        colors = joiner.join(names)
        facts = [count(game.pegs, "peg"), f"{count(len(names), 'color')} ({colors})"]
        facts.append("repeats allowed" if game.repeats else "no repeats")
    facts += ["no leading zero"] * (not game.leading_zero)
    facts += filter(None, [game.rule.title(bool(game.words)), *pieces_of(game)])
    return wrap(f"Game: {', '.join(facts)}", hanging="  ")


def board_lines(reading: Reading, marked: Collection[int] = ()) -> list[str]:
    lines = game_lines(reading)
    for number, (guess, reply) in enumerate(reading.rows, 1):
        lines.append(
            f"Row {number}: {spelled(reading, guess)} got "
            f"{in_words(reading.game, reply, reading.marks)}{'  <--' * (number in marked)}"
        )
    for note in reading.notes:
        lines += wrap(worded(note))
    return lines
