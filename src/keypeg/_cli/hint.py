"""`keypeg hint`."""

from __future__ import annotations

import time
from dataclasses import replace

import click

import keypeg
from keypeg._cli import advice as show
from keypeg._cli import options
from keypeg._cli.board import board_lines
from keypeg._cli.output import finish, good, wrap
from keypeg._cli.pegs import spelled
from keypeg._cli.progress import interruptible
from keypeg._cli.request import Request
from keypeg._report.answer import data_of

# A search that has used this share of its time was probably cut short, and could do better.
_NEARLY_ALL_TIME = 0.7


@click.command(cls=options.Command)
@options.position_options
@options.hint_options
@click.option("--steps", is_flag=True, help="Show how a person would work it out, step by step.")
def hint(
    request: Request,
    strategy: str,
    consistent: bool,
    tries: int | None,
    why: str | None,
    steps: bool,
) -> None:
    """Get the best next guess, with the reason for it.

    Give each row so far as a guess and its reply. In a reply, black key pegs count the right colors
    in the right place, and white ones count the right colors in the wrong place. You can write the
    rows in almost any way. The search takes up to a second, and --steps takes up to five more.

    \b
    Examples:
      keypeg hint 1122=1b1w
      keypeg hint "red red green green 1 0" "red blue yellow yellow 0 1"
      keypeg hint "682: one digit is right and well placed" "738: none is right"
      keypeg hint --steps 682=1b0w 614=0b1w 206=0b2w 738=0b0w
      keypeg hint -g bulls-and-cows 0123=1A2B --why 0231
      keypeg hint "crane -y--g"
      keypeg hint -g fallout --file screen.txt
    """
    reading, position = request.reading, request.position
    asked = None if why is None else options.parse_code(reading, "--why", why)
    chosen = options.load_strategy(strategy)
    limit, started = request.limit, time.monotonic()
    if steps and limit.seconds is not None:
        limit = replace(limit, seconds=limit.seconds / 2)
    advice, status = interruptible(
        keypeg.hint,
        position,
        strategy=chosen,
        consistent=consistent,
        tries=tries,
        why=asked,
        thorough=True,
        limit=limit,
    )
    out_of_time = time.monotonic() - started > _NEARLY_ALL_TIME * (limit.seconds or 1)
    answer, lines = data_of(advice), [*board_lines(reading), ""]
    if steps and not status:
        from keypeg._cli.steps import step_lines

        deduction, status = interruptible(keypeg.deduce, position, limit=limit)
        answer |= data_of(deduction)
        lines += [*step_lines(reading, deduction), ""]
    if advice.why:
        lines += [*wrap(advice.why.reason), ""]
    if advice.guess is None:
        lines.append(f"Won: the secret is {good(spelled(reading, position.candidates[0]))}.")
        finish(request.as_json, answer, lines)
    lines += show.remaining_lines(reading, advice)
    lines += show.explanation_lines(reading, advice)
    lines += ["", *show.guess_lines(reading, advice, strategy, consistent)]
    if out_of_time and advice.method in ("look-ahead", "one-step", "sample"):
        lines.append("  Giving it more time with --seconds may find a better guess.")
    finish(request.as_json, answer, lines + show.runner_up_lines(reading, advice), status)
