"""`keypeg review`."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

import click

import keypeg
from keypeg._cli import options
from keypeg._cli.board import board_lines
from keypeg._cli.output import finish, sparkline, table, wrap, wrap_each
from keypeg._cli.pegs import spelled
from keypeg._cli.progress import interruptible
from keypeg._cli.request import Request
from keypeg._coach.review.answer import BASELINES, Baseline
from keypeg._coach.review.wording import review_remarks, review_summary
from keypeg._notation import Reading
from keypeg._report import phrases
from keypeg._report.answer import data_of

_MOST_BARS = 21  # Five pegs have 20 possible replies, so the usual games show them all.
_COLUMNS = (
    "'Codes' counts the possible secrets before the guess, and 'left' counts them after its reply. "
    "Skill is how many guesses your choice saved (+) or lost (-) on average, compared with the "
    "best guess. Luck is how many the reply saved or lost, compared with an average reply."
)
_CONSISTENT = " Here the best guess is the best that could be the secret, so a hint may differ."
_BARS = "Each bar is one possible reply, and shows how many codes that reply would leave."
_LABEL_COLORS = {"optimal": "green", "inaccuracy": "yellow", "mistake": "red", "blunder": "red"}


@dataclass(frozen=True, eq=False, repr=False)
class _RequestWithSecret(Request):
    """A request whose text holds only guesses. Their replies are worked out from the secret."""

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
    help="The best play to compare yours with: consistent only guesses codes that could be the "
    "secret, and free may use any guess. [default: consistent]",
)
@click.option(
    "--secret",
    metavar="CODE",
    help="Work out the replies from this secret, so that you only give the guesses.",
)
def review(request: Request, baseline: Baseline, secret: str | None) -> None:
    """Grade a game, row by row.

    Give every guess with its reply, written in any way that hint takes. Each row gets a grade, the
    reason for it, and two figures.

    Skill is how many guesses your choice saved or lost on average, compared with the best guess. It
    is 0 for the best guess, and -1 for one that tells you nothing. (In JSON it is called delta.)
    Luck is how many guesses the reply saved or lost, compared with an average reply.

    A figure that is not proven within --seconds, 10 by default, is an estimate, marked with ~.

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
    """Review a game, and return the review with the exit status."""
    return interruptible(keypeg.review, position, baseline=baseline, thorough=True, limit=limit)


def reason_lines(reading: Reading, graded: keypeg.Review, numbers: Iterable[int]) -> list[str]:
    """Say why each of these rows got its grade."""
    lines, has_bars = [], False
    for number in numbers:
        move, note = graded.moves[number - 1], graded.annotations[number - 1]
        bars = _bar_lines(reading, move)
        lines += [*wrap(f"Row {number}, {move.label}. {note.reason}", hanging="  "), *bars]
        has_bars = has_bars or bool(bars)
    return lines + wrap(_BARS) * has_bars


def _bar_lines(reading: Reading, move: keypeg.Move) -> list[str]:
    """If another guess was best, draw the codes that each reply leaves, for both guesses."""
    is_best = move.guess == move.best_guess or (move.consistent and move.label == "optimal")
    if is_best or not move.parts or move.remaining == 1:
        return []
    splits = {move.guess: move.parts, move.best_guess: move.best_parts}
    sizes = [sorted((size for _, size in parts), reverse=True) for parts in splits.values()]
    drawn = [sparkline(each, max(sizes[0][0], sizes[1][0]), _MOST_BARS) for each in sizes]
    rows = [[f"  {spelled(reading, code)}", bars] for code, bars in zip(splits, drawn, strict=True)]
    return table(rows, left=2)


def _codes(count: int | None, estimate: int | None) -> str:
    return f"~{estimate:,}" if count is None else f"{count:,}"


def review_lines(reading: Reading, graded: keypeg.Review) -> list[str]:
    rows = [["row", "guess", "grade", "codes", "left", "skill", "luck", "best guess"]]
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
    result, *shares = review_summary(graded)
    legend = _COLUMNS + _CONSISTENT * (graded.baseline == "consistent")
    return [
        *table(rows, left=3, remark=True),
        "",
        *wrap_each([legend, *review_remarks(graded)]),
        "",
        *reason_lines(reading, graded, range(1, len(graded.moves) + 1)),
        "",
        *wrap(result),
        *wrap_each(shares, "  "),
    ]
