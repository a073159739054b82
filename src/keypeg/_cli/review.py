"""`keypeg review`."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any

import click

import keypeg
from keypeg._cli import options
from keypeg._cli.board import board_lines
from keypeg._cli.output import finish, sparkline, table, wrap
from keypeg._cli.pegs import spelled
from keypeg._cli.progress import interruptible
from keypeg._cli.request import Request
from keypeg._coach.review.answer import BASELINES, Baseline
from keypeg._coach.review.wording import review_remarks, review_summary
from keypeg._notation import Reading
from keypeg._report import phrases
from keypeg._report.answer import data_of

_MOST_BARS = 21
_LABEL_COLORS = {"optimal": "green", "inaccuracy": "yellow", "mistake": "red", "blunder": "red"}


@dataclass(frozen=True, eq=False, repr=False)
class _RequestWithSecret(Request):
    """Its text holds only the guesses."""

    secret: str

    def read(self, **more: Any) -> Reading:
        return super().read(secret=self.secret, **more)


@click.command(cls=options.Command)
@options.position_options
@click.option(
    "--baseline",
    type=click.Choice(BASELINES),
    default="consistent",
    metavar="PLAY",
    help="Grade against consistent play, which only guesses codes that could be the secret, or "
    "free play, with any guess. [default: consistent]",
)
@click.option(
    "--secret",
    metavar="CODE",
    help="Give only the guesses; their replies are worked out from this.",
)
def review(request: Request, baseline: Baseline, secret: str | None) -> None:
    """Grade a game, row by row.

    Give every guess with its reply, written in any way that hint takes. A row's delta is the
    guesses that it gained on average: 0 for the best guess, and -1 for a wasted one. Its luck is
    the guesses that its reply saved. Whatever is not proven within --seconds, 10 by default, is
    marked as an estimate. Each row gets its reason, and bars for the parts into which it and the
    best guess split the codes.

    \b
    Examples:
      keypeg review 1122=1b0w 1344=0b1w 3526=1b2w 1462=1b1w 3632=4b0w
      keypeg review -g 5x8 11234=0b2w 25566=0b1w 37781=0b4w 63817=5b0w
      keypeg review -g super --baseline free --file game.csv
      keypeg review -g wordle --secret horse crane south horse
    """
    if secret is not None:
        request = _RequestWithSecret(**asdict(request), secret=secret)
    reading = request.reading
    graded, status = reviewed(request.position, request.limit, baseline)
    lines = [*board_lines(reading), "", *review_lines(reading, graded)]
    finish(request.as_json, data_of(graded), lines, status)


def reviewed(
    position: keypeg.Position, limit: keypeg.Limit, baseline: Baseline = "consistent"
) -> tuple[keypeg.Review, int]:
    """The review, and the exit status."""
    return interruptible(
        lambda: keypeg.review(position, baseline=baseline, thorough=True, limit=limit)
    )


def reason_lines(reading: Reading, graded: keypeg.Review, number: int) -> list[str]:
    """Why a move got its label. Where another guess was best, both splits are drawn."""
    move, note = graded.moves[number - 1], graded.annotations[number - 1]
    lines = wrap(f"Row {number}, {move.label}. {note.reason}", hanging="  ")
    is_best = move.guess == move.best_guess or (move.consistent and move.label == "optimal")
    if is_best or not move.parts or move.remaining == 1:
        return lines
    splits = {move.guess: move.parts, move.best_guess: move.best_parts}
    sizes = [sorted((size for _, size in parts), reverse=True) for parts in splits.values()]
    drawn = [sparkline(each, max(sizes[0][0], sizes[1][0]), _MOST_BARS) for each in sizes]
    rows = [[f"  {spelled(reading, code)}", bars] for code, bars in zip(splits, drawn, strict=True)]
    return lines + table(rows, left=2)


def _codes(count: int | None, estimate: int | None) -> str:
    return f"~{estimate:,}" if count is None else f"{count:,}"


def review_lines(reading: Reading, graded: keypeg.Review) -> list[str]:
    rows = [["row", "guess", "label", "codes", "left", "delta", "luck", "best guess"]]
    for number, move in enumerate(graded.moves, 1):
        about = "~" * (not move.proven)
        rows.append(
            [
                str(number),
                spelled(reading, move.guess),
                click.style(move.label, fg=_LABEL_COLORS.get(move.label)),
                _codes(move.remaining, move.remaining_estimate),
                _codes(move.remaining_after, move.remaining_after_estimate),
                about + phrases.signed(move.delta),
                about + phrases.signed(move.luck),
                "the same" if move.best_guess == move.guess else spelled(reading, move.best_guess),
            ]
        )
    numbers = range(1, len(graded.moves) + 1)
    remarks = review_remarks(graded)
    result, *shares = review_summary(graded)
    return [
        *table(rows, left=3, remark=True),
        "",
        *(line for number in numbers for line in reason_lines(reading, graded, number)),
        *(line for remark in remarks for line in wrap(remark)),
        "",
        *wrap(result),
        *(f"  {share}" for share in shares),
    ]
