"""`keypeg value`."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

import click

import keypeg
from keypeg._cli import options
from keypeg._cli.board import board_lines
from keypeg._cli.output import finish, good, table, wrap
from keypeg._cli.progress import ProgressLine, interruptible
from keypeg._cli.request import Request
from keypeg._notation import Reading
from keypeg._report.answer import data_of
from keypeg._report.phrases import count

_LONGEST_FRACTION = 24  # Characters. A longer one is left to --json, unless it is the proven value.


@click.command(cls=options.Command)
@options.common_options
@click.option("--max-guesses", type=int, metavar="N", help="Win every game within N guesses.")
@options.consistent_option
@options.consistent_after_option
def value(
    request: Request, max_guesses: int | None, consistent: bool, consistent_after: int | None
) -> None:
    """The average when the codemaker also plays best.

    It gives that value as an exact fraction, with the codemaker's odds for each class of secret and
    the codebreaker's mix of strategies. It takes no rows and no weights. Ctrl-C or --seconds ends
    it with a lower and an upper bound. --json also holds the strategies themselves.

    \b
    Examples:
      keypeg value -g 4x6
      keypeg value -g 4x4 --consistent
      keypeg value -g 5x6 --seconds 20
    """
    reading = request.reading
    goal = keypeg.Goal(
        max_guesses=max_guesses, consistent=consistent, consistent_after=consistent_after
    )
    with ProgressLine() as progress:
        found, status = interruptible(
            lambda: keypeg.value(reading, goal, request.limit, progress=progress)
        )
    answer = data_of(found) if request.as_json else {}  # It holds the whole strategies.
    lines = [*board_lines(reading), "", *_report(reading, found, goal, interrupted=status != 0)]
    finish(request.as_json, answer, lines, status or int(found.status != "solved"))


def _report(
    reading: Reading, found: keypeg.GameValue, goal: keypeg.Goal, *, interrupted: bool
) -> Iterator[str]:
    ended = "Interrupted" if interrupted else "Time ran out"
    if found.lower_bound is None:
        kind = "such " * (goal.consistent or goal.consistent_after is not None)
        yield from wrap(
            f"Impossible: a complete search shows that no {kind}strategy always wins within "
            f"{count(goal.max_guesses or 0, 'guess')}."
        )
        return
    if found.value is None:
        yield from wrap(
            f"{ended} before a strategy was found. The value is at least "
            f"{_exact(found.lower_bound)}."
        )
        return
    if found.proven:
        yield f"Value: {good(str(found.value))}, or {float(found.value):.6f} guesses on average."
        yield "Proven: neither side can do better against the other's play below."
    else:
        yield from wrap(
            f"{ended}, so the value is not proven. It is from {_exact(found.lower_bound)}, which "
            f"the odds below ensure, to {_exact(found.value)}, which the mix ensures."
        )
    yield ""
    yield from wrap("The codemaker picks a class by these odds, and then any secret in it.")
    yield from table(
        [["class", "secrets", "weight of each", "chance", "average guesses"]]
        + [
            [
                reading.spell(each.example),
                str(each.size),
                str(each.weight),
                _chance(each.chance),
                f"{float(sum(s.chance * s.totals[index] for s in found.mix) / each.size):.6f}",
            ]
            for index, each in enumerate(found.classes)
        ]
    )
    yield ""
    yield from wrap(
        "The codebreaker picks a strategy by these odds, and disguises it by a random symmetry of "
        "the game. Each has its total for every class."
    )
    yield from table(
        [["chance", "opening", *(reading.spell(each.example) for each in found.classes)]]
        + [
            [_chance(each.chance), reading.spell(each.tree.root.guess), *map(str, each.totals)]
            for each in found.mix
        ],
        left=2,
    )


def _chance(chance: Fraction) -> str:
    return str(chance) if len(str(chance)) <= _LONGEST_FRACTION else f"about {float(chance):.6f}"


def _exact(bound: Fraction) -> str:
    if bound.denominator == 1:
        return str(bound)
    decimal = f"{float(bound):.6f}"
    return f"{bound} ({decimal})" if len(str(bound)) <= _LONGEST_FRACTION else f"about {decimal}"
