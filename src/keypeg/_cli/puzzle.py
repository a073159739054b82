"""`keypeg puzzle`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import NoReturn

import click

import keypeg
from keypeg._cli import options
from keypeg._cli.board import board_lines
from keypeg._cli.output import echo, echo_file, finish, wrap, wrap_each
from keypeg._cli.progress import interruptible
from keypeg._cli.request import Request
from keypeg._cli.steps import step_lines
from keypeg._coach.puzzle.make import LOCK, daily_request, today
from keypeg._coach.puzzle.page import OPENING
from keypeg._coach.puzzle.sheet import MOST_PUZZLES
from keypeg._coach.puzzle.text import clue_line
from keypeg._coach.puzzle.wording import verdict
from keypeg._coach.steps import DIFFICULTIES, Difficulty
from keypeg._errors import InputError
from keypeg._io import files
from keypeg._notation import Reading
from keypeg._report import phrases
from keypeg._report.answer import data_of


@click.command(cls=options.Command)
@options.position_options
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same puzzle.")
@click.option(
    "--difficulty",
    type=click.Choice(DIFFICULTIES, case_sensitive=False),
    metavar="LEVEL",
    help="In an easy puzzle each step needs only one clue. In a medium one, some steps combine "
    "clues. In a hard one, you must try an assumption and see where it leads. [default: any]",
)
@click.option("--daily", is_flag=True, help="Show the puzzle of the day, as in the web app.")
@click.option("--steps", is_flag=True, help="Also show the answer, and the steps that lead to it.")
@click.option(
    "--count", type=int, metavar="N", help=f"Make N different puzzles, up to {MOST_PUZZLES}."
)
@options.file_option(
    "-o",
    "--output",
    help="Save a printable sheet as FILE.html, with the answers and their steps on a separate "
    "page; - is standard output.",
)
@click.option("--check", is_flag=True, help="Check a puzzle of your own, whose clues are the rows.")
@click.option("--secret", metavar="CODE", help="With --check, give the answer that you intend.")
def puzzle(
    request: Request,
    seed: int | None,
    difficulty: Difficulty | None,
    daily: bool,
    steps: bool,
    count: int | None,
    output: str | None,
    check: bool,
    secret: str | None,
) -> None:
    """Make a puzzle with one answer, or check your own.

    The game is a 3-digit lock unless you name another. Every clue is needed. The answer is not
    shown, but hint --steps can solve a saved puzzle.

    --check says whether your clues have exactly one answer, which of them are not needed, and which
    clues you could add to leave one answer.

    \b
    Examples:
      keypeg puzzle --difficulty hard
      keypeg puzzle -g 5x10 --no-repeats --seed 7 --steps
      keypeg puzzle --count 10 -o sheet.html
      keypeg puzzle --check 682=1b0w 614=0b1w 206=0b2w 738=0b0w --secret 042
    """
    if check:
        if seed is not None or difficulty or daily:
            raise InputError("--seed, --difficulty and --daily make a puzzle; leave out --check")
        if count is not None or output is not None:
            raise InputError("--count and -o make new puzzles; leave out --check")
        _check(request, secret, steps)
    if secret is not None:
        raise InputError("--secret goes with --check")
    names_game = request.game or request.symbols or request.colors or request.words or request.text
    reading = (request if names_game else replace(request, game="lock")).reading
    if reading.rows:
        raise InputError("rows were given; add --check to judge them as a puzzle")
    again = " To make it again, add --seed {}." * (seed is None and not daily)
    if daily:
        if seed is not None or difficulty or reading.game != LOCK:
            raise InputError("--daily sets the game, the seed and the difficulty; leave those out")
        seed, difficulty = daily_request(today())
    if count is not None or output is not None:
        replaces = _check_output(request, output)
        sheet = keypeg.make_sheet(
            reading,
            count=1 if count is None else count,
            seed=seed,
            difficulty=difficulty,
            limit=request.limit,
        )
        if output is None:
            _show_all(request, sheet, reading, steps, again.format(sheet.seed))
        _save(request, sheet, output, replaces, again.format(sheet.seed))
    made = keypeg.make_puzzle(reading, seed=seed, difficulty=difficulty, limit=request.limit)
    answer, lines = data_of(made), []
    if steps:
        reading = replace(reading, rows=made.rows)
        solution = keypeg.deduce(reading, limit=request.limit)
        answer |= data_of(solution)
        lines += ["", *step_lines(reading, solution)]
    if not request.as_json:
        echo_file(made.text)
        more = " Add --steps to see it solved." * (not steps)
        _remark(f"This one is {made.difficulty}.{again.format(made.seed)}{more}")
    finish(request.as_json, answer, lines)


def _remark(text: str) -> None:
    echo("\n".join(wrap(text.strip())), err=True)


def _check_output(request: Request, output: str | None) -> bool:
    """Refuse an output that is no place for a sheet. Return whether it holds an earlier sheet."""
    if output == "-" and request.as_json:
        raise InputError("-o - and --json both use standard output; choose one")
    if output is None or output == "-":
        return False
    if Path(output).suffix.lower() not in (".html", ".htm"):
        raise InputError(
            f"a sheet is a web page, so {files.name_of(output)} must end in .html; for a PDF, "
            "print that page from a browser"
        )
    held = files.first_bytes(output)
    if held and not held.startswith(OPENING.encode()):
        raise InputError(
            f"-o would overwrite {files.name_of(output)}, which is not a sheet that keypeg made; "
            "choose another name"
        )
    return bool(held)


def _show_all(
    request: Request, sheet: keypeg.PuzzleSheet, reading: Reading, steps: bool, again: str
) -> NoReturn:
    lines = []
    for number, solution in enumerate(sheet.solutions if steps else (), 1):
        lines += ["", f"Puzzle {number}:", *step_lines(reading, solution)]
    if not request.as_json:
        echo_file("\n".join(made.text for made in sheet.puzzles))
        _remark(f"{again} -o sheet.html saves a sheet to print, with the answers.")
    finish(request.as_json, data_of(sheet), lines)


def _save(
    request: Request, sheet: keypeg.PuzzleSheet, output: str, replaces: bool, again: str
) -> NoReturn:
    if output == "-":
        echo_file(sheet.to_html())
    else:
        files.write_text(output, [sheet.to_html()])
        saved = f"Saved {phrases.count(len(sheet.puzzles), 'puzzle')} in {files.name_of(output)}"
        earlier = ", in place of the earlier sheet" * replaces
        _remark(f"{saved}{earlier}. Open it in a browser to print it.{again}")
    finish(request.as_json, data_of(sheet), [])


def _check(request: Request, secret: str | None, steps: bool) -> NoReturn:
    reading = request.reading
    if not reading.rows:
        raise InputError("--check needs the puzzle's rows, as arguments or in --file")
    intended = None if secret is None else options.parse_code(reading, "--secret", secret)
    found, status = interruptible(
        keypeg.check_puzzle, request.position, secret=intended, limit=request.limit
    )
    answer, lines = data_of(found), [*board_lines(reading), "", *wrap_each(verdict(reading, found))]
    for mend in found.mends:
        clues = phrases.count(len(mend.rows), "clue")
        lines += ["", f"To leave only {reading.spell(mend.secret)}, add {clues}:"]
        lines += [f"  {clue_line(reading, row)}" for row in mend.rows]
    if 0 < len(found.mends) < found.remaining and secret is None:
        lines += ["", "Add --secret CODE to get clues for the answer that you intend."]
    if steps:
        solution = keypeg.deduce(request.position, limit=request.limit)
        answer |= data_of(solution)
        lines += ["", *step_lines(reading, solution)]
    finish(request.as_json, answer, lines, status or int(found.remaining > 1))
