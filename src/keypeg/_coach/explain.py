"""`explain`: what the rows show about the secret."""

from __future__ import annotations

from dataclasses import dataclass

from keypeg._candidates.candidates import Candidates
from keypeg._candidates.deadend import require_candidates
from keypeg._candidates.fewest_rows import fewest_rows
from keypeg._candidates.position import Start, as_position, candidates_of
from keypeg._deadline import Deadline
from keypeg._search.goal import Limit, limit_of

_SECONDS = 1.0  # The default time to search for the rows that are enough, the same as a hint's.


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """What is true of every code that fits the rows. Colors are given by their symbols.

    - `places`: for each place in the code, the colors that it can still hold.
    - `surely_in`: the colors that the secret has, each as often as it must have it.
    - `surely_out`: the colors that it lacks.
    - `enough`: if one code is left, the numbers of some rows that are enough to show it, each of
      which is needed. It is `None` if there was no time to find such rows.
    - `enough_proven`: whether a complete search showed that no smaller set of rows is enough.
    """

    places: tuple[str, ...]
    surely_in: str
    surely_out: str
    enough: tuple[int, ...] | None = None
    enough_proven: bool = False


def explain(start: Start, /, *, limit: Limit | None = None) -> Explanation:
    """What the rows show about the secret. The search for `enough` gets a second by default.

    >>> known = explain(Position.parse("1122=0b2w 2233=2b0w 4455=0b0w"))
    >>> known.places, known.surely_in, known.surely_out
    (('26', '26', '136', '136'), '26', '45')
    """
    position, limit = as_position(start), limit_of(limit)
    deadline = Deadline(limit.seconds, limit.stop)
    require_candidates(position, deadline)
    search = deadline.stage(1, most=limit.seconds or _SECONDS)
    return deadline.finish(explanation_of(candidates_of(position), search))


def explanation_of(candidates: Candidates, deadline: Deadline) -> Explanation:
    """Explain at least one candidate. The deadline limits the search for rows that are enough."""
    game, codes, enough, proven = candidates.game, candidates.all_codes(), None, False
    if candidates.count == 1:
        numbers, each_needed, proven = fewest_rows(
            candidates, range(len(candidates.rows)), deadline
        )
        enough = numbers if each_needed else None
    columns = [codes[peg :: game.pegs] for peg in range(game.pegs)]
    places = tuple(
        "".join(symbol for color, symbol in enumerate(game.symbols) if color in column)
        for column in columns
    )
    # A color that every code has must be in the first and the last, which rules out most colors.
    may_be_sure = sorted(set(codes[: game.pegs]) & set(codes[-game.pegs :]))
    return Explanation(
        places=places,
        surely_in="".join(game.symbols[color] * _fewest(columns, color) for color in may_be_sure),
        surely_out="".join(symbol for symbol in game.symbols if symbol not in "".join(places)),
        enough=enough,
        enough_proven=proven,
    )


def _fewest(columns: list[bytes], color: int) -> int:
    """The fewest pegs of a color that any code has.

    For speed, each column becomes one long integer, with a byte for each code that is 1 if the code
    has the color there. Adding these integers counts the color in all the codes at once.
    """
    marks = bytes(value == color for value in range(256))
    sums = sum(int.from_bytes(column.translate(marks)) for column in columns)
    counts = sums.to_bytes(len(columns[0]))
    return next(count for count in range(len(columns) + 1) if count in counts)
