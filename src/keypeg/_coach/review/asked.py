"""What a guess asked that the rows before it had already answered."""

from __future__ import annotations

from collections.abc import Callable

from keypeg._coach.review.answer import Move
from keypeg._coach.steps.facts import Facts, Grid, bits, union
from keypeg._coach.steps.toolbox import Toolbox, toolbox_for
from keypeg._coach.steps.voice import Voice, listed
from keypeg._model.rows import rows_named
from keypeg._notation import Reading

_MOST_NAMED = 3


def already_known(board: Reading, move: Move, check: Callable[[], None]) -> str:
    """A sentence or nothing. It names only what `deduce` shows without supposing."""
    grid = Grid(board.game)
    voice, toolbox = Voice(board, grid), toolbox_for(grid, board.rows, check)
    for number, (guess, reply) in enumerate(board.rows, 1):
        if sorted(guess) == sorted(move.guess) and reply.white is not None:
            return f"It reorders row {number}, so it was known how many {voice.noun}s are right."
    known = toolbox.follow(grid.start)[0]
    pegs = [(p, c) for p, c in enumerate(map(board.game.symbols.find, move.guess)) if c >= 0]
    copies = union(grid.up_to(c, move.guess.count(board.game.symbols[c])) for _, c in pegs)
    # A copy that merely lacks a place is better told by its place, below.
    room = [(places & ~known.no).bit_count() for places in grid.by_color]
    copies &= union(grid.up_to(color, max(1, room[color])) for color in grid.colors)
    if absent := copies & known.no & ~grid.start.no:
        first = [next(bits(absent & each)) for each in grid.copies if absent & each]
        names = listed(voice.things(bit, ()).removeprefix("the ") for bit in first)
        rows = _source(toolbox, board, Facts(0, absent))
        return f"It asks again about {names}, which {rows} had ruled out."
    if moved := union([grid.at(p, c) for p, c in pegs if known.no & grid.at(p, c)][:_MOST_NAMED]):
        rows = _source(toolbox, board, Facts(0, moved))
        return f"It asks again about {voice.things(moved, ())}, which {rows} had ruled out."
    return ""


def _source(toolbox: Toolbox, board: Reading, facts: Facts) -> str:
    """Rows that show these facts, none of them spare."""
    kept = list(range(len(board.rows)))
    for row in reversed(range(len(board.rows))):
        others = [each for each in kept if each != row]
        if not facts.no & ~toolbox.using(others).follow(toolbox.grid.start)[0].no:
            kept = others
    return rows_named(row + 1 for row in kept) if kept else "the rules"
