"""What a guess asked that the rows before it had already answered."""

from __future__ import annotations

from collections.abc import Callable

from keypeg._coach.review.answer import Move
from keypeg._coach.steps.facts import Grid, bits, union
from keypeg._coach.steps.toolbox import Toolbox, toolbox_for
from keypeg._coach.steps.voice import Voice, listed
from keypeg._model.rows import rows_named
from keypeg._notation import Reading

_MOST_NAMED = 3


def already_known(board: Reading, move: Move, check: Callable[[], None]) -> str:
    """A sentence that says what the move asked again, or "" if there is nothing. It names only
    facts that `deduce` shows without supposing."""
    if not board.game.rule.has_deductions:
        return ""
    grid = Grid(board.game)
    voice = Voice(board, grid)
    for number, (guess, reply) in enumerate(board.rows, 1):
        if sorted(guess) == sorted(move.guess) and reply.white is not None:
            return f"It reorders row {number}, so it was known how many {voice.noun}s are right."
    toolbox = toolbox_for(grid, board.rows, check)
    known = toolbox.follow(grid.start)[0]
    pegs = [(p, c) for p, c in enumerate(map(board.game.symbols.find, move.guess)) if c >= 0]
    copies = union(grid.up_to(c, move.guess.count(board.game.symbols[c])) for _, c in pegs)
    # If a further peg of a color is out only for lack of room, naming its place is clearer.
    room = [(places & ~known.no).bit_count() for places in grid.by_color]
    copies &= union(grid.up_to(color, max(1, room[color])) for color in grid.colors)
    if absent := copies & known.no & ~grid.start.no:
        first = [next(bits(absent & each)) for each in grid.copies if absent & each]
        names = listed(voice.things(bit, ()).removeprefix("the ") for bit in first)
        rows = _source(toolbox, board, absent)
        return f"It asks again about {names}, which {rows} had ruled out."
    if moved := union([grid.at(p, c) for p, c in pegs if known.no & grid.at(p, c)][:_MOST_NAMED]):
        rows = _source(toolbox, board, moved)
        return f"It asks again about {voice.things(moved, ())}, which {rows} had ruled out."
    return ""


def _source(toolbox: Toolbox, board: Reading, false: int) -> str:
    """Name some rows that show these facts to be false, and of which none can be left out."""
    kept = list(range(len(board.rows)))
    for row in reversed(range(len(board.rows))):
        others = [each for each in kept if each != row]
        if not false & ~toolbox.using(others).follow(toolbox.grid.start)[0].no:
            kept = others
    return rows_named(row + 1 for row in kept) if kept else "the rules"
