"""The partition table: every distinct guess in a position, by every measure."""

from __future__ import annotations

import functools
import math
from dataclasses import dataclass, field, replace
from itertools import compress

from keypeg import _core
from keypeg._candidates.deadend import require_candidates
from keypeg._candidates.position import Position, Start, as_position, reading_of
from keypeg._core import NEVER
from keypeg._errors import Interrupted, TooLargeError
from keypeg._errors.messages import Remedy
from keypeg._io import memory
from keypeg._model.rows import Reply
from keypeg._report import data
from keypeg._report.answer import Table
from keypeg._report.tables import Cell, Rows, without_empty_columns
from keypeg._search.book import look_up
from keypeg._search.goal import Goal, Limit, constraints_of, limit_of
from keypeg._search.result import Watcher, report
from keypeg._search.session import Session
from keypeg._search.strategies import NAMED, Measured

# Each reply of each guess takes this much, as Python objects and then as text.
_BYTES_PER_REPLY = 200
_MOST_SHOWN = 200  # A notebook shows a table of at most this many guesses.
_MEASURES = (
    "worst_case part_count expected_size entropy weighted_entropy staged_entropy total".split()
)


@dataclass(frozen=True, kw_only=True)
class RankedGuess:
    """How one guess splits the candidates.

    It is the lowest of `equivalent` guesses that must be worth the same. `parts` has the size of
    each reply's part, and `worst_case` the largest. `entropy` is in bits, and the two weighted
    kinds are for four pegs only. `total` is the guess's exact total with best play after it, if
    that was asked for and there was time. One that is `from_book` was proven by an earlier search.

    In a game with weights, `parts` and `worst_case` still count codes. The weights give each
    reply's chance, for `expected_size` and the entropies.
    """

    guess: str
    equivalent: int
    consistent: bool
    parts: dict[Reply, int] = field(hash=False)
    worst_case: int
    part_count: int
    expected_size: float
    entropy: float
    weighted_entropy: float | None
    staged_entropy: float | None
    total: int | None = None
    from_book: bool = False


class Ranking(Table, list[RankedGuess]):
    """What `rank` found for a `position`: a list of `RankedGuess`."""

    def __init__(self, position: Position) -> None:
        super().__init__()
        self.position = position

    def _repr_markdown_(self) -> str | None:
        return self.to_markdown() if len(self) <= _MOST_SHOWN else None

    def _data(self) -> data.Data:
        text = self.position.game.rule.text
        return {
            **data.position(reading_of(self.position)),
            "remaining": self.position.remaining,
            "guesses": [
                vars(row) | {"parts": {text(reply): size for reply, size in row.parts.items()}}
                for row in self
            ],
        }

    def _rows(self) -> Rows:
        reading = reading_of(self.position)
        replies = sorted(
            {reply for row in self for reply in row.parts}, key=reading.game.rule.order
        )
        headings = ["guess", "equivalent", "can win", *(f.replace("_", " ") for f in _MEASURES)]
        rows: Rows = [
            [*headings, "total from", *(reading.game.rule.text(each) for each in replies)]
        ]
        for row in self:
            source = "book" if row.from_book else None if row.total is None else "search"
            cells: list[Cell] = [reading.spell(row.guess), row.equivalent]
            cells += ["yes" if row.consistent else "no", *(getattr(row, f) for f in _MEASURES)]
            rows.append([*cells, source, *(row.parts.get(reply, 0) for reply in replies)])
        return without_empty_columns(rows)


def rank(
    start: Start,
    /,
    *,
    exact: bool = False,
    consistent: bool = False,
    limit: Limit | None = None,
    progress: Watcher | None = None,
    book: bool = True,
) -> Ranking:
    """Every distinct guess, lowest code first.

    >>> [(row.guess, row.worst_case) for row in rank(Game(4, 6))]
    [('1111', 625), ('1112', 317), ('1122', 256), ('1123', 276), ('1234', 312)]

    With `exact`, each gets its total, most promising first, until the limit's seconds are up.
    With `consistent`, only candidates are guessed, now and later. The list is empty if the game
    is won, or if the limit's `stop` or Ctrl-C comes before the parts are counted.

    The book has the consistent totals of 5x8's openings. Without `book`, they are searched for.
    """
    position, limit = as_position(start), limit_of(limit)
    session = Session(position, limit)
    require_candidates(position, session)
    if position.won:
        return Ranking(position)
    if exact:
        session.reserve(probes=not consistent)
    stage = "counting parts"

    def tick() -> None:
        report(progress, session, stage, nodes=session.nodes)

    def add_totals() -> None:
        nonlocal stage
        constraints = constraints_of(Goal(consistent=consistent), position)
        for done, index in enumerate(sorted(range(len(table)), key=lambda i: -table[i].entropy)):
            if table[index].from_book:
                continue
            stage = f"solving guess {done + 1} of {len(table)}"
            guess = session.codec.encode(table[index].guess)
            total = session.engine.total_after(session.codes, constraints, guess, NEVER)
            table[index] = replace(table[index], total=total)

    table = Ranking(position)
    # The seconds limit only the exact totals. The parts are always counted to the end.
    untimed = Session(position, replace(limit, seconds=None))
    untimed.run(lambda: table.extend(_tabulate(untimed, consistent)), tick)
    if untimed.interrupted:
        raise Interrupted(table)
    if exact and consistent and book and not position.rows:
        known = {move.guess: move.total for move in look_up(position, consistent=True)}
        table[:] = [
            replace(row, total=known.get(row.guess), from_book=row.guess in known) for row in table
        ]
    if exact:
        session.run(add_totals, tick)
    return session.finish(table)


def _tabulate(session: Session, consistent: bool) -> list[RankedGuess]:
    position, codec = session.position, session.codec
    width = (
        min(codec.win + 1, position.remaining)
        if position.game.rule.has_many_replies
        else codec.win + 1
    )
    most = memory.available() // (width * _BYTES_PER_REPLY)
    constraints = constraints_of(Goal(consistent=consistent), position)
    classes = codec.distinct_guesses(session.codes, constraints, most, session.stop)
    if classes is None:
        raise TooLargeError(
            f"the table is too large: {position.game} has over {most:,} distinct guesses here",
            remedy=Remedy("add more rows")
            if consistent
            else Remedy("{} would list fewer", consistent=True),
        )
    asked = session.codes, [*classes], session.jobs, session.stop
    # Where no candidate weighs anything, none is likelier than another.
    weighed = codec.part_weights(*asked) if position.game.weights and position.weight else None
    sort_key = functools.cache(lambda number: position.game.rule.order(codec.replies[number]))
    fixed, staged = (_weights(name, position) for name in ("weighted-entropy", "staged-entropy"))
    whole = position.weight or position.remaining
    table = []
    for (guess, alike), (numbers, row) in zip(
        classes.items(), codec.part_sizes(*asked), strict=True
    ):
        if session.stop.due():
            raise _core.Stopped
        sizes = dict(compress(zip(numbers, row, strict=True), row))
        parts = {codec.replies[number]: sizes[number] for number in sorted(sizes, key=sort_key)}
        weights = dict(zip(*next(weighed), strict=True)) if weighed else sizes
        bits = {
            number: weight / whole * math.log2(whole / weight)
            for number in sizes
            if (weight := weights[number])
        }
        table.append(
            RankedGuess(
                guess=codec.decode(guess),
                equivalent=alike,
                consistent=codec.win in sizes,
                parts=parts,
                worst_case=max(row),
                part_count=len(parts),
                expected_size=sum(size * weights[number] for number, size in sizes.items()) / whole,
                entropy=math.fsum(bits.values()),
                weighted_entropy=_weigh(fixed, bits),
                staged_entropy=_weigh(staged, bits),
            )
        )
    return table


def _weights(name: str, position: Position) -> list[float] | None:
    """The weight that a named entropy gives each reply, or None if it does not fit the game."""
    rule = NAMED[name]
    if not isinstance(rule, Measured) or rule.unfit(position.game):
        return None
    return rule.factors(position)


def _weigh(weights: list[float] | None, bits: dict[int, float]) -> float | None:
    return None if weights is None else math.fsum(weights[reply] * bits[reply] for reply in bits)
