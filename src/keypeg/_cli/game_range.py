"""`keypeg solve` on a range of games, such as 2-4x2-8: a table of totals or worst cases."""

from __future__ import annotations

import re
import string
import time
from dataclasses import replace
from typing import Any, NoReturn

import click

from keypeg import Game, Goal, Progress
from keypeg._candidates.candidates import MAX_LISTED
from keypeg._cli.flags import worded
from keypeg._cli.options import load_strategy
from keypeg._cli.output import finish, paragraphs, table, wrap
from keypeg._cli.progress import StatusLine, bounds_of, interruptible
from keypeg._cli.request import Request
from keypeg._cli.saving import TableDestination
from keypeg._core import MAX_PEGS
from keypeg._errors import InputError, KeypegError, TooLargeError, quote
from keypeg._model.game_data import shown_data
from keypeg._model.symbols import LETTERS, MAX_COLORS
from keypeg._report import tables
from keypeg._report.phrases import goal_terms
from keypeg._search.series import Outcomes, solve_each

_SIDE = "([0-9]{1,6})(?: ?(?:[-\u2013\u2014]|\\.\\.) ?([0-9]{1,6}))?"
_RANGE = f"{_SIDE} ?[x\u00d7] ?{_SIDE}((?:,? [a-z]+)*)"
# These are for games with more colors than there are letters, and for those that need a 0.
_MANY_SYMBOLS = string.digits + string.ascii_uppercase + string.ascii_lowercase + "@%"
_FOR_ONE_GAME = (
    "rows file encoding reply marks symbols colors words guesses weights length "
    "first fewest_longest depth checkpoint scheduler estimate"
).split()
_KEYS = "guess total average worst distribution lower_bound seconds reason".split()
_LEGEND = {
    " to ": "A range is not proven: no strategy does better than its first figure, and the best "
    "one found reaches its second.",
    " or more": "A figure with 'or more' is only a lower bound, since no strategy was found.",
    "impossible": "Impossible means that no strategy always wins within --max-guesses.",
    "no game": "Without repeats, there is no game with more pegs than colors.",
}

Answer = dict[str, Any]


def solve_range(
    request: Request, goal: Goal, strategy: str, output: str | None, file_format: str | None
) -> NoReturn:
    _check_options(file_format)
    destination = TableDestination.of(output, file_format, request.as_json)
    pegs, colors, games = _games(request)
    chosen, started = load_strategy(strategy), time.monotonic()

    def show(game: Game, number: int, now: Progress) -> None:
        line.warn(now.warnings)
        facts = [f"{game}, game {number} of {len(games)}", *bounds_of(now)]
        line.show(time.monotonic() - started, ", ".join(facts))

    with StatusLine() as line:
        found, status = interruptible(solve_each, games.values(), goal, request.limit, chosen, show)
    for game, outcome in found.items():
        if isinstance(outcome, KeypegError):
            click.echo(f"keypeg: {game}: {worded(outcome)}", err=True)
    answers = {(p, c): _answer(p, c, games.get((p, c)), found) for p in pegs for c in colors}
    status = status or int(any(a["status"] in ("unknown", "failed") for a in answers.values()))

    rows: tables.Rows = [["pegs/colors", *colors]]
    rows += [[p, *(_cell(answers[p, c], goal, strategy) for c in colors)] for p in pegs]
    texts = [[str(cell) for cell in row] for row in rows]
    legend = [line for mark, line in _LEGEND.items() if mark in str(texts)]
    legend += ["Interrupted before the table was finished."] * (status == 130)
    heading = _heading(next(iter(games.values())), goal, strategy)
    lines = [*wrap(heading), "", *table(texts), *paragraphs(legend)]
    if destination:
        lines = destination.save(rows, lines)
    answer: Answer = {"game": None, "rows": [], "notes": [], "games": [*answers.values()]}
    answer |= {"strategy": strategy, "objective": goal.objective}
    finish(request.as_json, answer, lines, status)


def _check_options(file_format: str | None) -> None:
    context = click.get_current_context()
    for name in _FOR_ONE_GAME:
        if context.params[name]:
            what = "rows" if name == "rows" else f"--{name.replace('_', '-')}"
            raise InputError(f"a range of games takes no {what}; give -g one game, like 4x6")
    if file_format not in (None, "csv", "markdown"):
        raise InputError(
            f"a range of games gives a table, not a strategy in {file_format}; "
            "give --format csv or markdown, or --json"
        )


def _games(request: Request) -> tuple[range, range, dict[tuple[int, int], Game]]:
    """The numbers of pegs, the numbers of colors, and each game that exists."""
    found = re.fullmatch(_RANGE, (request.game or "").strip().lower())
    if not found:
        raise InputError(f"{quote(request.game)} is not a range of games; write it like 2-4x2-8")
    pegs = _side(found[1], found[2], "pegs", MAX_PEGS)
    colors = _side(found[3], found[4], "colors", MAX_COLORS)
    rules = found[5] + " no repeats" * request.no_repeats + " blanks" * request.blanks
    repeats, blanks = "no repeats" not in rules, "blanks" in rules
    games = {}
    for p in reversed(pegs):  # The largest come first, so that a refusal is quick.
        for c in (c for c in reversed(colors) if repeats or c + blanks >= p):
            letters = 0 if request.no_leading_zero else len(LETTERS)
            symbols = _MANY_SYMBOLS[:c] * (c > letters)
            game = replace(request, game=f"{p}x{c}{rules}", symbols=symbols).reading.game
            if game.size > MAX_LISTED:
                raise TooLargeError(
                    f"the range is too large: {game} has over {MAX_LISTED:,} secrets"
                )
            games[p, c] = game
    if not games:
        raise InputError("without repeats, every game in this range has too few colors")
    return pegs, colors, games


def _side(first: str, last: str | None, noun: str, most: int) -> range:
    low, high = int(first), int(last or first)
    if low > high:
        raise InputError(f"the range of {noun} runs backward; write it as {high}-{low}")
    if low < 1 or high > most:
        raise InputError(f"a range has from 1 to {most} {noun}, not {high if low else 0}")
    return range(low, high + 1)


def _answer(pegs: int, colors: int, game: Game | None, found: Outcomes) -> Answer:
    """One cell of the table, as JSON."""
    answer: Answer = {"pegs": pegs, "colors": colors, "status": "no game", "game": None}
    answer |= {"proven": False, **dict.fromkeys(_KEYS)}
    if game is None:
        return answer
    answer |= {"status": "not run", "game": shown_data(game)}
    if isinstance(outcome := found.get(game, {}), KeypegError):
        return answer | {"status": "failed", "reason": worded(outcome)}
    return answer | outcome


def _cell(answer: Answer, goal: Goal, strategy: str) -> tables.Cell:
    """A figure that is not proven is shown as a range or a bound, never as a number alone."""
    found, lower = answer[goal.objective], answer["lower_bound"]
    if found is None:
        return f"{lower} or more" if lower else str(answer["status"])
    return int(found) if answer["proven"] or strategy != "optimal" else f"{lower or 1} to {found}"


def _heading(game: Game, goal: Goal, strategy: str) -> str:
    measure = "worst case" if goal.objective == "worst" else "total of guesses"
    what = f"least {measure}" if strategy == "optimal" else f"{measure} of the strategy {strategy}"
    rules = str(game).split(" ", 1)[1:] + goal_terms(vars(goal))
    return f"The {what}, by pegs (down) and colors (across){': ' * bool(rules)}{', '.join(rules)}."
