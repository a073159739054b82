"""`keypeg rank`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import click

import keypeg
from keypeg import RankedGuess
from keypeg._cli import options
from keypeg._cli.board import board_lines
from keypeg._cli.output import among_words, finish, good, table, wrap, wrap_each
from keypeg._cli.progress import ProgressLine, interruptible
from keypeg._cli.request import Request
from keypeg._cli.saving import TableDestination
from keypeg._notation import Reading
from keypeg._report.answer import data_of, rows_of
from keypeg._report.phrases import count

_SHOWN = 20  # Guesses. A table of this many fits on one screen.
_MOST_COLUMNS = 16  # If there are more replies than this, each guess shows only its commonest ones.
_ROOM_FOR_REPLIES = 64  # Columns for those commonest replies, so that a row fits in 80.
_TIE = 1e-9  # Measures that differ by less than this differ only by rounding.


class _Measure(NamedTuple):
    heading: tuple[str, str]  # It takes two lines, to keep the table narrow.
    field: str  # Of `RankedGuess`.
    digits: int
    sign: int  # 1 if less is better, and -1 if more is.
    meaning: str

    def value(self, row: RankedGuess) -> float | None:
        value: float | None = getattr(row, self.field)
        return value


_MEASURES = (
    _Measure(("worst", "case"), "worst_case", 0, 1, "the most codes that a reply can leave"),
    _Measure(("", "replies"), "part_count", 0, -1, "how many different replies it can get"),
    _Measure(("expected", "size"), "expected_size", 2, 1, "the codes that it leaves on average"),
    _Measure(("", "entropy"), "entropy", 4, -1, "how many bits its reply tells you on average"),
    _Measure(
        ("weighted", "entropy"), "weighted_entropy", 4, -1, "entropy with a weight for each reply"
    ),
    _Measure(
        ("staged", "entropy"), "staged_entropy", 4, -1, "the same, with other weights at each turn"
    ),
    _Measure(
        ("exact", "total"), "total", 0, 1, "the guesses to find all the codes, with the best play"
    ),
)


@click.command(cls=options.Command)
@options.position_options
@click.option(
    "--exact",
    is_flag=True,
    help="Also work out each guess's exact total: the guesses needed over all remaining secrets, "
    "with the best play after it.",
)
@options.consistent_option
@click.option(
    "--all", "show_all", is_flag=True, help=f"Show every guess, not just the best {_SHOWN} or so."
)
@click.option(
    "--no-book",
    is_flag=True,
    help="Work out exact totals afresh, even those in keypeg's book of stored results.",
)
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
    """Rank every possible next guess, by several measures.

    Guesses that must be equally good, such as 1122 and 3344 at the start, share one line. The
    output of --json, --format and -o has every line. --seconds limits only the work on exact
    totals, so the rest of the table is always finished.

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
            keypeg.rank,
            position,
            exact=exact,
            consistent=consistent,
            limit=request.limit,
            progress=progress,
            book=not no_book,
        )
    answer = data_of(rows) if request.as_json else {}  # A large table is slow to convert.
    lines: Iterable[str] = _report(
        reading, position.remaining, rows, exact, show_all, stopped=status != 0
    )
    if destination:
        lines = destination.save(rows_of(rows), lines)
    finish(request.as_json, answer, lines, status)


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
    best = {}
    for measure in _MEASURES:
        if values := [value for value in map(measure.value, rows) if value is not None]:
            best[measure] = min(measure.sign * value for value in values)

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

    remarks = [
        f"{count(remaining, 'code')}, {count(len(rows), 'distinct guess')}. A star marks the best "
        f"by each measure.{among_words(reading.game)}"
    ]
    if reading.game.weights:
        remarks.append("The expected size, the entropy and any total use the secrets' weights.")
    if len(shown) < len(rows):
        remarks.append(
            f"These are the first {_SHOWN} and the best by each measure; --all shows every one."
        )
    if exact and any(row.total is None for row in rows):
        remarks.append("The search ended before every total was known.")
    if any(row.from_book for row in rows):
        remarks.append(
            "The totals are from the book, which stores what earlier searches proved; --no-book "
            "searches for them again."
        )
    cells = [
        ["", "", "can", *(f"{measure.heading[0]} " for measure in best)],
        ["guess", "equiv.", "win", *(f"{measure.heading[1]} " for measure in best)],
    ]
    for row in shown:
        facts = reading.spell(row.guess), str(row.equivalent), "yes" if row.consistent else "no"
        cells.append([*facts, *(cell(measure, row) for measure in best)])
    legend = ["equiv.: how many equally good guesses the line stands for"]
    legend += [f"{' '.join(measure.heading).strip()}: {measure.meaning}" for measure in best]
    yield from (*wrap_each(remarks), "", *table(cells, gap=1), "")
    yield from wrap_each(legend, "  ", hanging="    ")
    yield from _reply_lines(reading, shown)


def _reply_lines(reading: Reading, shown: list[RankedGuess]) -> list[str]:
    """A table of how many codes give each reply to each guess."""
    replies = sorted({reply for row in shown for reply in row.parts})
    if reading.game.rule.has_many_replies and len(replies) > _MOST_COLUMNS:
        title = "The commonest replies, each after its number of codes; --json lists them all:"
        cells = [[reading.spell(row.guess), *_commonest_replies(row)] for row in shown]
        return ["", *wrap(title), "", *table(cells)]
    cells = [["guess", *(reading.game.rule.text(reply) for reply in replies)]]
    for row in shown:
        cells.append([reading.spell(row.guess), *(str(row.parts.get(r, ".")) for r in replies)])
    return ["", "How many codes give each reply:", "", *table(cells, gap=1)]


def _commonest_replies(row: RankedGuess) -> list[str]:
    cell_width = len(row.guess) + 7  # A reply has a mark for each peg, after a count and a gap.
    most = max(1, _ROOM_FOR_REPLIES // cell_width)
    largest = [f"{size} {reply}" for reply, size in Counter(row.parts).most_common(most)]
    return largest + [""] * (most - len(largest))
