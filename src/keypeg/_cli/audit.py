"""`keypeg audit`. Like the audit itself, it never imports the core."""

from __future__ import annotations

import re
import time
from dataclasses import asdict
from typing import Any, Literal

import click

import keypeg
from keypeg._cli import options
from keypeg._cli.output import finish, good, table, wrap, wrap_each
from keypeg._cli.progress import StatusLine, interruptible
from keypeg._errors import quote
from keypeg._report.phrases import count, duration, goal_terms, percent

_VARIANTS = {
    "black_only": "black only",
    "total_only": "total only",
    "per_slot": "per slot",
    "blanks": "blanks",
    "hard": "hard mode",
    "weights": "weighted",
}


def _how_many(_context: click.Context, _option: click.Parameter, text: str) -> int | Literal["all"]:
    if text == "all":
        return "all"
    if not re.fullmatch("[0-9]{1,15}", text):
        raise click.BadParameter(f"{quote(text)} is neither a number of leaves nor all")
    return int(text)


@click.command(cls=options.Command)
@click.argument("path", type=options.FILE, metavar="FILE")
@click.option(
    "--recheck",
    default="0",
    callback=_how_many,
    metavar="N|all",
    help="Prove this many of the leaves again, with a second solver.",
)
@click.option(
    "--seed",
    type=int,
    default=0,
    metavar="N",
    help="The seed that picks which leaves are rechecked. [default: 0]",
)
@click.option("--seconds", type=float, metavar="N", help="Stop rechecking after this long.")
@options.file_option(
    "--record",
    help="Keep each leaf that is proven in this file, and skip those that it already has.",
)
@click.option("--jobs", type=int, metavar="N", help="Use N threads. [default: one per core]")
@options.scheduler_option("Recheck on this Dask scheduler's workers.")
@options.json_option
def audit(path: str, recheck: int | Literal["all"], as_json: bool, **settings: Any) -> None:
    """Check the evidence of a proof.

    FILE is a checkpoint that solve wrote. The audit shares no code with the search that made it.
    It plays the strategy against every secret to count its total number of guesses, and then
    checks the evidence that no other strategy needs fewer.

    That evidence is made of leaves. A leaf is a position one or two guesses into the game, with
    the fewest guesses that it is claimed to need. The audit checks that the leaves cover every way
    to start, and adds them up. It takes each leaf on trust, unless --recheck proves it again.

    \b
    Examples:
      keypeg audit proof.checkpoint
      keypeg audit proof.checkpoint --recheck all --record proof.recheck
      keypeg audit proof.checkpoint --recheck 100 --seed 7
    """
    from keypeg._audit import NO_WORKERS  # It needs NumPy, which --help does without.

    began = time.monotonic()

    def progress(found: keypeg.Audit) -> None:
        wanted = found.leaves if recheck == "all" else min(recheck, found.leaves)
        text = f"{found.rechecked:,} of {max(wanted, found.rechecked):,} leaves proven again"
        if NO_WORKERS in found.notes:
            text += ", waiting for workers"
        elif found.seconds_left is not None:
            text += f", about {duration(found.seconds_left)} left"
        status_line.show(time.monotonic() - began, text)

    with StatusLine() as status_line:
        found, status = interruptible(
            keypeg.audit, path, recheck=recheck, progress=progress, **settings
        )
    lines = [*_subject(found), "", *_verdict(found), *wrap_each(found.notes)]
    if found.valid and found.leaves:
        lines += ["", *_leaves(found)]
        lines += ["", *_groups(found)] if recheck or settings["record"] else []
    finish(as_json, asdict(found), lines, status or int(not found.valid))


def _subject(found: keypeg.Audit) -> list[str]:
    """Say which game, rows and goal the file is a proof of, as the audit itself read them."""
    game = found.game
    rules = [f"{game['pegs']}x{game['colors']} ({game['symbols']})"]
    if game["words"]:
        rules = [f"{count(len(set(game['words'])), 'word')} of {count(game['pegs'], 'letter')}"]
    rules += ["no repeats"] * (not game["repeats"])
    rules += ["no leading zero"] * (not game["leading_zero"])
    rules += [name for key, name in _VARIANTS.items() if game.get(key)]
    if game.get("guesses"):
        rules.append(f"with {count(len(set(game['guesses'])), 'more guess')}")
    rows = [f"{row['guess']}={_reply(game, row)}" for row in found.rows]
    terms = ["the least total of guesses over all secrets", *goal_terms(found.goal)]
    facts = {"Game": ", ".join(rules), "Rows": " ".join(rows), "Goal": ", ".join(terms)}
    return [line for name, text in facts.items() if text for line in wrap(f"{name}: {text}")]


def _reply(game: dict[str, Any], row: dict[str, Any]) -> str:
    if game.get("total_only"):
        return f"{row['white']}t"
    counts = str(keypeg.Reply(row["black"], row["white"]))
    return str(row.get("slots", counts.removesuffix("xw" * game["black_only"])))


def _verdict(found: keypeg.Audit) -> list[str]:
    if not found.valid:
        return wrap(f"Wrong: {found.reason}.")
    if found.adds_up:
        shown = (
            "no strategy always wins within that many guesses"
            if found.total is None
            else f"the strategy totals {found.total} guesses, and none totals less"
        )
        if not found.proven:
            return wrap(f"The evidence adds up: if its leaves hold, {shown}.")
        first, *rest = wrap(f"Proven: {shown}.")
        return [good("Proven") + first.removeprefix("Proven"), *rest]
    bracket = f"from {found.lower_bound} to {found.total}"
    bracket = f"at least {found.lower_bound}" if found.total is None else bracket
    return wrap(f"Not proven: the least total is {bracket}.") + wrap(f"Reason: {found.reason}.")


def _leaves(found: keypeg.Audit) -> list[str]:
    builds = ", ".join(f"{build['keypeg']} ({build['source']})" for build in found.builds)
    leaves = f"{found.leaves:,} {'leaf' if found.leaves == 1 else 'leaves'}"
    trivial = sum(group.trivial for group in found.groups)
    text = f"The evidence has {leaves}, from keypeg {builds}. "
    text += "A leaf is a claim that one position needs at least so many guesses. "
    text += f"For {trivial:,}, that claim is trivial: it follows from the number of codes alone. "
    if not found.rechecked:
        rest = "The others are taken on trust; --recheck proves them again with a second solver."
        return wrap(text if trivial == found.leaves else text + rest)
    spent = duration(sum(group.seconds for group in found.groups))
    is_whole = found.rechecked == found.leaves
    is_earlier = not found.rechecked_now
    text += (
        "The record shows that an earlier recheck proved " if is_earlier else "The recheck proved "
    )
    share = (
        f"{found.rechecked:,} of all the leaves again ({percent(found.rechecked / found.leaves)})"
    )
    text += f"{'every leaf again' if is_whole else share}, in {spent} of work."
    if is_earlier:
        text += " This run proved no leaf itself."
    elif found.from_record:
        text += f" This run proved {found.rechecked_now:,}, and took {found.from_record:,} "
        text += "from the record."
    text += (
        f" The second solver's source code had the hash {' or '.join(map(quote, found.solvers))}."
    )
    if not is_whole:
        text += " The other leaves are taken on trust."
    if found.seconds_left is not None:
        left = duration(found.seconds_left)
        text += f" The rest of the recheck that you asked for would take about {left}."
    return wrap(text)


def _groups(found: keypeg.Audit) -> list[str]:
    rows = [["codes", "leaves", "trivial", "rechecked", "unfinished", "seconds"]]
    for group in found.groups:
        sizes = " to ".join(f"{size:,}" for size in sorted({group.smallest, group.largest}))
        counts = group.leaves, group.trivial, group.rechecked, group.unfinished
        rows.append([sizes, *(f"{each:,}" for each in counts), f"{group.seconds:.2f}"])
    return table(rows)
