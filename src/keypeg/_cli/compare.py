"""`keypeg compare`."""

from __future__ import annotations

import os
from collections.abc import Iterable

import click

import keypeg
from keypeg import STRATEGIES, Comparison, Result, Solver
from keypeg._cli import options
from keypeg._cli.board import board_lines
from keypeg._cli.output import (
    WEIGHTS_COUNT,
    among_words,
    finish,
    paragraphs,
    table,
    with_bars,
    wrap,
)
from keypeg._cli.overwriting import is_saved_comparison
from keypeg._cli.progress import ProgressLine, interruptible
from keypeg._cli.request import Request
from keypeg._cli.saving import TableDestination, save_text
from keypeg._errors import InputError, printable, quote
from keypeg._notation import Reading
from keypeg._report.answer import data_of, rows_of
from keypeg._search.compare import CAPPED, RUNS
from keypeg._search.comparison import (
    failures_of,
    finished,
    long_game,
    of_solvers,
    plot_of,
    solved_of,
    status_of,
    time_of,
    variation,
    why_unfinished,
)

_SOLVER_SUFFIXES = ".py", ".json", ".csv", ".braces", ".knuth"


@click.command(cls=options.Command)
@options.position_options
@click.option(
    "--strategy",
    "own",
    multiple=True,
    metavar="FILE",
    shell_complete=options.complete_strategy,
    help="Add a solver: FILE.py, FILE.py:FUNCTION, a strategy file, or a folder of such files. May "
    "be repeated.",
)
@click.option(
    "--program",
    "programs",
    multiple=True,
    metavar="COMMAND",
    help="Add a solver in any language. May be repeated.",
)
@click.option(
    "--runs",
    type=int,
    default=RUNS,
    callback=options.between(1, 1000),
    metavar="N",
    help=f"Run a solver N times if it turns out to play at random. [default: {RUNS}]",
)
@click.option("--seed", type=int, default=0, metavar="N", help="The first run's seed. [default: 0]")
@options.file_option("--plot", metavar="FILE.svg", help="Draw the comparison in this file.")
@options.table_options
def compare(
    request: Request,
    own: tuple[str, ...],
    programs: tuple[str, ...],
    runs: int,
    seed: int,
    plot: str | None,
    output: str | None,
    file_format: str | None,
) -> None:
    """Compare classical strategies and your solvers with the best.

    Each plays against every secret, and its total is the number of guesses in all those games.

    A solver in Python is a function that takes a keypeg.Position and returns a guess. The position
    has the game, the rows so far, and the candidates, which are the codes that fit the rows. Name
    the function choose, or give its name as FILE.py:FUNCTION.

    \b
      def choose(position):
          return position.candidates[0]

    A --program can be in any language. It first reads a line with the game, its symbols and a
    seed. Then, for each move, it reads a line with the rows so far and the codes that fit them,
    prints a guess on a line, and flushes its output. A line with no rows starts a new game. Here
    is a first line, and a later one:

    \b
      keypeg 1;4x6;123456;0
      1122=0b3w 1213=2b1w;4211 5211 6211

    This program, saved as dana.js, always plays the lowest code that fits:

    \b
      const lines = require("readline").createInterface(process.stdin);
      lines.once("line", () => lines.on("line", (line) => {
        console.log(line.split(";")[1].split(" ")[0]);
      }));

    Each solver runs in its own process, but not in a sandbox, so run only code that you trust.
    --seconds applies to each strategy and each run. Without it, the search for the best strategy
    gets 10 seconds, and a solver gets 60 seconds for each guess.

    \b
    Examples:
      keypeg compare --plot strategies.svg --format markdown
      keypeg compare -g 4x4 --strategy mine.py
      keypeg compare --strategy class/ --program "node dana.js" -o grades.csv
    """
    reading, position = request.reading, request.position
    destination = TableDestination.of(output, file_format, request.as_json)
    if plot is not None and not plot.lower().endswith(".svg"):
        raise InputError("the plot is an SVG file, so its name must end in .svg")
    given = [each for name in own for each in _strategies(name)]
    given += map(Solver.from_command, programs)
    notes = _passed_over(own, given)
    with ProgressLine() as progress:
        results, status = interruptible(
            keypeg.compare,
            position,
            dict.fromkeys(given),
            limit=request.limit,
            progress=progress,
            runs=runs,
            seed=seed,
            built_in=True,
        )
    answer = data_of(results) | {"notes": [*reading.notes, *notes]}
    lines = [*board_lines(reading), ""]
    for note in notes * (not request.as_json):
        click.echo("\n".join(wrap(note)), err=True)
    if position.won:
        finish(request.as_json, answer, [*lines, "The game is already won."])

    failures = failures_of(results)
    unloaded = [failure for failure in failures if failure.secret is None]
    if unloaded and len(unloaded) == len({each for each in given if isinstance(each, Solver)}):
        raise InputError("; ".join(failure.reason for failure in unloaded))
    solvers, is_any_finished = of_solvers(results), bool(finished(results))
    if not request.as_json:
        lines += _sheet(reading, solvers) if solvers else []
        if is_any_finished:
            lines += _totals(reading, results)
            won = "The weight of the secrets" if position.game.weights else "Secrets"
            lines += ["", f"{won} won in each number of guesses:", "", *_distributions(results)]
            lines += paragraphs([_legend(results)])
        else:
            lines.append("No strategy was finished.")
        lines += _remarks(results)
    status = status or int(bool(failures) or not is_any_finished)
    if not (is_any_finished or solvers):
        finish(request.as_json, answer, lines, status)
    if plot is not None:
        lines += save_text(plot, plot_of(results), "Plot saved")
    if destination:
        lines = destination.save(rows_of(results), lines)
    finish(request.as_json, answer, lines, status)


def _strategies(name: str) -> list[str | Solver]:
    """What one `--strategy` names: a built-in strategy, a solver, or every solver in a folder."""
    if name in STRATEGIES or CAPPED.fullmatch(name):
        return [name]
    if not os.path.isdir(name):
        return [Solver.from_file(name)]
    paths = [
        path for path in _files_in(name) if path.endswith(_SOLVER_SUFFIXES) and os.path.isfile(path)
    ]
    if not paths:
        raise InputError(f"the folder {quote(name, 200)} has no Python file or strategy file")
    return [*map(Solver.from_file, paths)]


def _files_in(folder: str, but: Iterable[str] = ()) -> list[str]:
    """List a folder, leaving out `but` and any tables and plots that earlier runs saved there."""
    left_out = {os.path.realpath(path) for path in but}
    try:
        names = sorted(os.listdir(folder))
    except OSError as error:
        raise InputError(f"cannot read {quote(folder, 200)}: {error.strerror}") from None
    paths = [os.path.join(folder, name) for name in names if not name.startswith((".", "_"))]
    return [
        path
        for path in paths
        if os.path.realpath(path) not in left_out and not is_saved_comparison(path)
    ]


def _passed_over(own: Iterable[str], given: list[str | Solver]) -> list[str]:
    """Make a note for each folder with files that were not run, which may be someone's work."""
    used = [
        word for each in given if isinstance(each, Solver) for word in (each.source, *each.command)
    ]
    return [
        f"Not graded in {quote(folder, 200)}: "
        f"{printable(', '.join(map(os.path.basename, paths)))}. Give a program with --program, and "
        "a folder with its own --strategy."
        for folder in filter(os.path.isdir, own)
        if (paths := _files_in(folder, [*used, *own]))
    ]


def _sheet(reading: Reading, solvers: dict[str, Result]) -> list[str]:
    """The grade sheet: a table with a line for each solver, followed by remarks on any of them."""
    rows = [["solver", "status", "solved", "average", "time", "first failure"]]
    remarks = ["The time is how long a solver takes to play all of its games in full."]
    for name, result in solvers.items():
        row = [name + " *" * bool(result.totals), status_of(result), solved_of(result)]
        row += [f"{result.average:.4f}" if result.total else "", time_of(result)]
        rows.append([*row, (result.failure and result.failure.secret) or ""])
        if result.failure:
            remarks.append(f"{name}: {why_unfinished(reading, result).rstrip('.')}.")
        elif result.totals:
            remarks.append(_about_runs(name, result))
        elif varies := variation(result):
            remarks.append(f"{name}: {varies}.")
    if not any(row[-1] for row in rows[1:]):
        rows = [row[:-1] for row in rows]
    return [*table(rows, left=2), *paragraphs(remarks, hanging="  "), ""]


def _about_runs(name: str, result: Result) -> str:
    return (
        f"* {name} is randomized. Over {len(result.totals)} runs its total has a mean of "
        f"{result.mean:.1f} and a standard deviation of {result.spread:.1f}, from "
        f"{min(result.totals)} to {max(result.totals)}. The tables show its middle run."
    )


def _totals(reading: Reading, results: Comparison) -> list[str]:
    shown, long = finished(results), long_game(results)
    rows = [["strategy", "first", "total", "average", "worst", f"{long} or more"]]
    for name, result in shown:
        figures = result.total, f"{result.average:.4f}", result.worst
        long_games = sum((result.distribution or ())[long - 1 :])
        first = reading.spell(result.guess or "")
        rows.append([name + " *" * bool(result.totals), first, *map(str, (*figures, long_games))])
    lines = table(rows, left=2)
    totals = [result.total or 0 for _, result in shown]
    least, most = min(totals), max(totals)
    if most == least:
        return lines
    shares = [(total - least) / (most - least) for total in totals]
    return with_bars(lines, shares, "over the best")


def _legend(results: Comparison) -> str:
    long = long_game(results)
    legend = (
        "Each strategy played against every secret. First is its first guess, total is the guesses "
        f"in all its games, worst is its longest game, and '{long} or more' counts the games of at "
        f"least {long} guesses."
    )
    return legend + f" {WEIGHTS_COUNT}" * bool(results.position.game.weights)


def _distributions(results: Comparison) -> list[str]:
    shown = [(name, result.distribution or ()) for name, result in finished(results)]
    longest = max(len(won) for _, won in shown)
    rows = [[name, *map(str, won), *[""] * (longest - len(won))] for name, won in shown]
    return table([["strategy", *map(str, range(1, longest + 1))], *rows])


def _remarks(results: Comparison) -> list[str]:
    remarks = []
    if unfinished := [n for n, each in results.items() if not each.total and each.solved is None]:
        remarks.append(f"Not finished: {', '.join(unfinished)}.")
    if (optimum := results.get("optimal")) and not optimum.proven:
        remarks.append(f"The best total was not proven; it is at least {optimum.lower_bound}.")
    elif optimum and (among := among_words(results.position.game)):
        remarks.append(f"The optimum is proven.{among}")
    return paragraphs(remarks, hanging="  ")
