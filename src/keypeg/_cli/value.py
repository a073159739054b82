"""`keypeg value`."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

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

# A fraction of more characters than this is shown as a decimal, unless it is the proven value.
_LONGEST_FRACTION = 24


@click.command(cls=options.Command)
@options.common_options
@options.goal_options
def value(request: Request, **goal_fields: Any) -> None:
    """Find the average guesses against the best codemaker.

    Here the codemaker favors the secrets that are hardest to find, and the codebreaker varies the
    strategy so as not to be predictable. The answer is an exact fraction, called the game's value,
    with the odds by which each side should choose. --json also gives the strategies themselves.

    This command takes no rows and no weights. If Ctrl-C or --seconds stops it early, you get a
    lower and an upper bound on the value.

    \b
    Examples:
      keypeg value -g 4x6
      keypeg value -g 4x4 --consistent
      keypeg value -g 5x6 --seconds 20
    """
    reading = request.reading
    goal = keypeg.Goal(**goal_fields)
    with ProgressLine() as progress:
        found, status = interruptible(keypeg.value, reading, goal, request.limit, progress=progress)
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
            f"{ended}, so the value is not proven. The codemaker's play below makes it at least "
            f"{_exact(found.lower_bound)}, and the codebreaker's at most {_exact(found.value)}."
        )
    yield ""
    yield from wrap(
        "The codemaker picks a class of secrets with these chances, and then any secret in it. "
        "The secrets in a class differ only by renaming colors or reordering pegs."
    )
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
        "The codebreaker picks a strategy with these chances, and renames its colors and reorders "
        "its pegs at random, as far as the rules allow. Below each class is the number of guesses "
        "that the strategy takes over all the secrets in it."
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
