"""`keypeg rank`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import click

import keypeg
from keypeg import RankedGuess
from keypeg._cli import options
from keypeg._cli.board import board_lines
from keypeg._cli.output import among_words, finish, good, table, wrap
from keypeg._cli.progress import ProgressLine, interruptible
from keypeg._cli.request import Request
from keypeg._cli.saving import TableDestination
from keypeg._model.game_rows import reply_text
from keypeg._notation import Reading
from keypeg._report.answer import data_of, rows_of
from keypeg._report.phrases import count

_SHOWN = 20
_MOST_COLUMNS = 16  # Of per-slot replies. With more, each guess shows only its largest parts.
_TIE = 1e-9


class _Measure(NamedTuple):
    heading: tuple[str, str]
    value: Callable[[RankedGuess], float | None]
    digits: int
    sign: int  # 1 if less is better.


_MEASURES = (
    _Measure(("worst", "case"), lambda row: row.worst_case, 0, 1),
    _Measure(("", "parts"), lambda row: row.part_count, 0, -1),
    _Measure(("expected", "size"), lambda row: row.expected_size, 2, 1),
    _Measure(("", "entropy"), lambda row: row.entropy, 4, -1),
    _Measure(("weighted", "entropy"), lambda row: row.weighted_entropy, 4, -1),
    _Measure(("staged", "entropy"), lambda row: row.staged_entropy, 4, -1),
    _Measure(("exact", "total"), lambda row: row.total, 0, 1),
)


@click.command(cls=options.Command)
@options.position_options
@click.option(
    "--exact", is_flag=True, help="Also work out each guess's total with best play after it."
)
@options.consistent_option
@click.option(
    "--all", "show_all", is_flag=True, help=f"Show every guess, not just the best {_SHOWN} or so."
)
@click.option("--no-book", is_flag=True, help="Search for totals that the book already has.")
@options.table_options
def rank(
    request: Request,
    exact: bool,
    consistent: bool,
    show_all: bool,
    no_book: bool,
    output: str | None,
    file_format: str | None,
) -> None:
    """Every distinct guess, by every measure.

    Each guess stands for all that are equivalent to it. --json, csv and markdown always list
    every one. The table is always finished; --seconds limits the work on exact totals.

    \b
    Examples:
      keypeg rank
      keypeg rank --exact 1122=1b0w 1344=0b1w
      keypeg rank -g 5x8 --exact --consistent --format markdown
    """
    reading, position = request.reading, request.position
    destination = TableDestination.of(output, file_format, request.as_json)
    with ProgressLine() as progress:
        rows, status = interruptible(
            lambda: keypeg.rank(
                position,
                exact=exact,
                consistent=consistent,
                limit=request.limit,
                progress=progress,
                book=not no_book,
            )
        )
    answer = data_of(rows) if request.as_json else {}  # A large table is slow to convert.
    lines: Iterable[str] = _report(
        reading, position.remaining, rows, exact, show_all, stopped=status != 0
    )
    if destination:
        lines = destination.save(rows_of(rows), lines)
    finish(request.as_json, answer, lines, status)


def _largest_parts(row: RankedGuess) -> list[str]:
    most = max(1, 64 // (len(row.guess) + 7))
    largest = [f"{size} {reply}" for reply, size in Counter(row.parts).most_common(most)]
    return largest + [""] * (most - len(largest))


def _report(
    reading: Reading,
    remaining: int,
    rows: list[RankedGuess],
    exact: bool,
    show_all: bool,
    stopped: bool,
) -> Iterator[str]:
    yield from (*board_lines(reading), "")
    if not rows:
        yield "Interrupted before the table was made." if stopped else "The game is already won."
        return
    best = {
        measure: min(values)
        for measure in _MEASURES
        if (
            values := [
                measure.sign * value for value in map(measure.value, rows) if value is not None
            ]
        )
    }

    def is_best(measure: _Measure, row: RankedGuess) -> bool:
        value = measure.value(row)
        return value is not None and measure.sign * value <= best[measure] + _TIE

    def cell(measure: _Measure, row: RankedGuess) -> str:
        value = measure.value(row)
        text = "?" if value is None else f"{value:.{measure.digits}f}"
        return good(f"{text}*") if is_best(measure, row) else f"{text} "

    ordered = sorted(
        rows,
        key=lambda row: (row.total or float("inf"), -round(row.entropy, 9), not row.consistent),
    )
    winners = {next(row.guess for row in ordered if is_best(measure, row)) for measure in best}
    shown = [
        row
        for place, row in enumerate(ordered)
        if show_all or place < _SHOWN or row.guess in winners
    ]

    yield from wrap(
        f"{count(remaining, 'code')}, {count(len(rows), 'distinct guess')}. A star marks the best "
        f"by each measure.{among_words(reading.game)}"
    )
    if reading.game.weights:
        yield "The expected size, the entropy and any total go by the secrets' weights."
    if len(shown) < len(rows):
        yield from wrap(
            f"These are the first {_SHOWN} and the best by each measure; --all shows every one."
        )
    if exact and any(row.total is None for row in rows):
        yield "The search ended before every total was known."
    if any(row.from_book for row in rows):
        yield from wrap(
            "The totals are from the book, where earlier searches proved them; --no-book searches "
            "for them again."
        )
    yield ""
    headings = [
        ["", "", "can", *(f"{m.heading[0]} " for m in best)],
        ["guess", "equiv.", "win", *(f"{m.heading[1]} " for m in best)],
    ]
    yield from table(
        headings
        + [
            [
                reading.spell(row.guess),
                str(row.equivalent),
                "yes" if row.consistent else "no",
                *(cell(m, row) for m in best),
            ]
            for row in shown
        ],
        gap=1,
    )
    replies = sorted({reply for row in shown for reply in row.parts})
    if reading.game.rule.has_many_replies and len(replies) > _MOST_COLUMNS:
        yield from ("", "The largest parts, by reply; --json lists them all:", "")
        yield from table([[reading.spell(row.guess), *_largest_parts(row)] for row in shown])
        return
    yield from ("", "Codes that give each reply:", "")
    yield from table(
        [
            ["guess", *(reply_text(reading.game, reply) for reply in replies)],
            *(
                [reading.spell(row.guess), *(str(row.parts.get(reply, ".")) for reply in replies)]
                for row in shown
            ),
        ],
        gap=1,
    )
