"""`keypeg solve`."""

from __future__ import annotations

import os
from dataclasses import replace
from typing import Any, NoReturn

import click

import keypeg
from keypeg._cli import options
from keypeg._cli.board import board_lines
from keypeg._cli.flags import worded
from keypeg._cli.output import among_words, finish, good, paragraphs, summary, wrap
from keypeg._cli.progress import ProgressLine, interruptible
from keypeg._cli.request import Request
from keypeg._cli.saving import Destination
from keypeg._errors import InputError
from keypeg._io import files
from keypeg._model.game_rows import code_noun
from keypeg._notation import Reading
from keypeg._report import phrases
from keypeg._report.answer import data_of
from keypeg._report.phrases import count
from keypeg._search.result import notes_on
from keypeg._search.solve import require_tree


@click.command(cls=options.Command)
@options.position_options
@options.strategy_option
@click.option(
    "--objective",
    type=click.Choice(["total", "worst"]),
    default="total",
    metavar="GOAL",
    help="What to make as small as possible: total is the guesses added up over all secrets, and "
    "worst is the guesses in the longest game. [default: total]",
)
@options.goal_options
@click.option("--first", metavar="CODE", help="Start with this guess.")
@click.option(
    "--fewest-longest",
    is_flag=True,
    help="Break ties between the best strategies: prefer the one whose longest games are shortest, "
    "and then fewest.",
)
@options.saving_options(ranges=True)
@options.file_option("--checkpoint", help="Save progress in this file, and resume from it.")
@options.scheduler_option("Run on this Dask scheduler's workers.")
@click.option("--estimate", is_flag=True, help="Only estimate how long the proof would take.")
def solve(
    request: Request,
    strategy: str,
    first: str | None,
    output: str | None,
    file_format: str | None,
    depth: int | None,
    checkpoint: str | None,
    scheduler: str | None,
    estimate: bool,
    **goal_fields: Any,
) -> None:
    """Find the best strategy, and prove that none is better.

    A strategy says what to guess after every possible reply. Its total is the number of guesses
    that it takes, added up over all secrets, and the best strategy has the least total.

    The search starts from any rows given, and runs until it has a proof. If Ctrl-C or --seconds
    stops it sooner, you get the best strategy so far, and a total that no strategy can beat. With
    --checkpoint, running the same command again resumes a run that was stopped or killed.

    For a range of games, like -g 2-4x2-8, it prints a table of their totals or worst cases, and
    --seconds applies to each game.

    \b
    Examples:
      keypeg solve --max-guesses 5
      keypeg solve --strategy knuth -o knuth.csv
      keypeg solve --strategy knuth -o knuth.svg --depth 2
      keypeg solve -g 2-3x2-5 --objective worst --format markdown
      keypeg solve -g 5x8 --seconds 20 -o super.json
      keypeg solve -g 4x10 --checkpoint 4x10.checkpoint
    """
    goal = keypeg.Goal(**goal_fields)
    if options.is_range(request.game):
        from keypeg._cli.game_range import solve_range

        solve_range(request, goal, strategy, output, file_format)
    reading, position = request.reading, request.position
    if first is not None:
        goal = replace(goal, first=options.parse_code(reading, "--first", first))
    if estimate:
        if strategy != "optimal" or any([output, file_format, depth, checkpoint, scheduler]):
            raise InputError("--estimate takes no --strategy, output, --checkpoint or --scheduler")
        _estimate(request, goal)
    destination = Destination.of(output, file_format, depth, request.as_json)
    if destination:
        destination.check(position.game)
        require_tree(position, goal)

    chosen = options.load_strategy(strategy)
    notice = None
    if checkpoint and os.path.isfile(checkpoint):
        notice = f"Resuming from {files.name_of(checkpoint)}."
    with ProgressLine(open_ended=request.seconds is None, notice=notice) as progress:
        result, status = interruptible(
            keypeg.solve,
            position,
            goal,
            request.limit,
            strategy=chosen,
            progress=progress,
            checkpoint=checkpoint,
            scheduler=scheduler,
        )
        progress.give_notice()  # A short run ends before it reports any progress.
    answer = data_of(result) | {"strategy": strategy}  # A file is named as it was typed.
    lines = [*board_lines(reading), ""]
    lines += [] if request.as_json else _report(reading, result, goal, strategy, status != 0)
    lines += destination.save(lambda: result.tree) if destination else []
    lines += paragraphs(map(worded, notes_on(result)))
    if checkpoint and not result.proven:
        lines += ["", "The same command resumes from the checkpoint."]
    elif strategy == "optimal" and not result.proven and status:
        lines += ["", "With --checkpoint FILE, a run that is interrupted can be resumed."]
    status = status or int(result.status != "solved")
    finish(request.as_json, answer, lines, status, err=bool(destination and destination.is_stdout))


def _estimate(request: Request, goal: keypeg.Goal) -> NoReturn:
    with ProgressLine() as progress:
        cost, status = interruptible(
            keypeg.estimate_proof, request.position, goal, request.limit, progress=progress
        )
    if cost.core_seconds is None:
        verdict = "Too little of the proof was sampled to estimate its time."
    else:
        verdict = f"A proof would take about {phrases.duration(cost.core_seconds)} on one core."
    verdict += " The sample was cut short; more --seconds would improve it." * (not cost.complete)
    lines = [*board_lines(request.reading), "", *wrap(verdict)]
    finish(request.as_json, data_of(cost), lines, status or int(cost.core_seconds is None))


def _report(
    reading: Reading, result: keypeg.Result, goal: keypeg.Goal, strategy: str, interrupted: bool
) -> list[str]:
    kind = _kind_of_strategy(reading, goal)
    measure = "worst case" if goal.objective == "worst" else "total"
    note = "" if goal.consistent else among_words(reading.game)
    among = f" among these {code_noun(reading.game)}s" * bool(note)
    bound = f" No {kind} has a {measure} under {result.lower_bound}{among}." * bool(
        result.lower_bound
    )
    ended = "Interrupted" if interrupted else "Time ran out"
    proviso = ", if the checkpoint's bounds hold" * (result.has_evidence is False)
    if result.status == "impossible":
        return wrap(f"Impossible{proviso}: a complete search shows that there is no {kind}{among}.")
    if result.status == "unknown":
        return wrap(f"{ended} before a strategy was found.{bound}")
    if result.guess is None or result.distribution is None:
        return ["The game is already won."]
    if strategy != "optimal":
        verdict = f"Strategy: {strategy}."
    elif result.proven:
        verdict = f"Proven{proviso}: no {kind} has a lower {measure}."
        if goal.fewest_longest:
            verdict += " None with that total has shorter or fewer longest games."
        verdict += note
    elif goal.fewest_longest and result.total == result.lower_bound:
        verdict = f"The total is proven. {ended} while breaking ties by the longest games."
    else:
        verdict = f"{ended}, so this is the best found and is not proven.{bound}"
    return [
        *wrap(verdict),
        f"First guess: {good(reading.spell(result.guess))}",
        *summary(result.distribution, weighted=bool(reading.game.weights)),
    ]


def _kind_of_strategy(reading: Reading, goal: keypeg.Goal) -> str:
    clauses = []
    if goal.first is not None:
        clauses.append(f"starts with {reading.spell(goal.first)}")
    if goal.consistent or goal.consistent_after is not None:
        after = f" after row {goal.consistent_after}" if goal.consistent_after else ""
        clauses.append(f"only guesses codes that could be the secret{after}")
    if goal.max_guesses is not None:
        clauses.append(f"always wins within {count(goal.max_guesses, 'guess')}")
    return f"strategy that {' and '.join(clauses)}" if clauses else "strategy"
