"""Printing: JSON, sentences, tables and bars."""

from __future__ import annotations

import contextlib
import os
import sys
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import NoReturn

import click

from keypeg._cli.flags import as_flags
from keypeg._model.game import Game
from keypeg._model.game_rows import code_noun
from keypeg._report.data import with_notes_worded
from keypeg._report.phrases import count

_USUAL_WIDTH = 80  # Columns, where the terminal does not say how wide it is.
_LEAST_WIDTH = 40  # In fewer columns than this, tables fall apart anyway.
_WIDEST_TEXT = 100  # Longer lines of text are hard to read.
_WIDEST_BAR = 40  # This leaves half of a usual terminal for the figures.
_THINNEST_BAR = 0.13  # Of a column. It is just over the eighth that the thinnest block fills.

WEIGHTS_COUNT = "Each secret counts as many times as its weight."


def finish(
    as_json: bool,
    data: Mapping[str, object],
    lines: Iterable[str],
    status: int = 0,
    *,
    err: bool = False,
) -> NoReturn:
    """Print the answer as JSON or as lines of text, and exit with the status."""
    if as_json:
        import json

        click.echo(json.dumps(with_notes_worded(data, as_flags)), err=err)
    elif text := "\n".join(lines):
        echo(text, err=err)
    sys.exit(status)


def echo(text: str, *, err: bool = False) -> None:
    click.echo(text, err=err, color=False if os.environ.get("NO_COLOR") else None)


def echo_file(text: str) -> None:
    """Print text for another program to read. Like a file it is UTF-8, whatever the terminal is."""
    click.echo(text.encode(), nl=False)


def width() -> int:
    """The terminal's width. Rich could tell, but it would add 45 ms to the start of every hint."""
    with contextlib.suppress(KeyError, ValueError):
        return max(_LEAST_WIDTH, int(os.environ["COLUMNS"]))
    with contextlib.suppress(OSError, ValueError):
        return max(_LEAST_WIDTH, os.get_terminal_size().columns or _USUAL_WIDTH)
    return _USUAL_WIDTH


def wrap(
    text: str, indent: str = "", *, hanging: str | None = None, whole: Iterable[str] = ()
) -> list[str]:
    """Break the text into lines that fit the terminal, but never inside a phrase in `whole`."""
    for phrase in whole:
        text = text.replace(phrase, phrase.replace(" ", "\0"))
    lines = textwrap.wrap(
        text,
        min(width(), _WIDEST_TEXT),
        initial_indent=indent,
        subsequent_indent=indent if hanging is None else hanging,
        break_on_hyphens=False,
    )
    return [line.replace("\0", " ") for line in lines]


def wrap_each(texts: Iterable[str], indent: str = "", *, hanging: str | None = None) -> list[str]:
    """Wrap several texts, and start each on a new line."""
    return [line for text in texts for line in wrap(text, indent, hanging=hanging)]


def paragraphs(texts: Iterable[str], *, hanging: str = "") -> list[str]:
    """Wrap several texts, and put an empty line before each."""
    return [line for text in texts for line in ("", *wrap(text, hanging=hanging))]


def grid(cells: Sequence[str]) -> list[str]:
    """Arrange the cells in indented columns, with as many to a line as fit."""
    indent, gap = "  ", 3
    step = max(map(_columns, cells)) + gap
    each = max(1, (min(width(), _WIDEST_TEXT) - len(indent) + gap) // step)
    padded = [cell + " " * (step - _columns(cell)) for cell in cells]
    return [indent + "".join(padded[i : i + each]).rstrip(" ") for i in range(0, len(cells), each)]


def good(text: str) -> str:
    return click.style(text, fg="green", bold=True)


def _columns(cell: str) -> int:
    """How wide the text is in a terminal, where an emoji takes two columns."""
    text = click.unstyle(cell)
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def table(
    rows: Sequence[Sequence[str]], *, left: int = 1, gap: int = 2, remark: bool = False
) -> list[str]:
    """Align the rows in columns. Columns that do not fit the terminal go in a further table.

    The first `left` columns are flush left, and so is the last if it is a `remark`.

    Rich's table is not used, because it takes 2.6 s for 1,000 rows and this takes 0.04 s.
    """
    widths = [max(map(_columns, column)) for column in zip(*rows, strict=True)]
    groups = [[0]]
    for column in range(1, len(widths)):
        if (
            len(groups[-1]) > 1
            and sum(widths[i] + gap for i in groups[-1]) + widths[column] > width()
        ):
            groups.append([0])
        groups[-1].append(column)

    def padded(cell: str, column: int) -> str:
        space = " " * (widths[column] - _columns(cell))
        is_flush_left = column < left or (remark and column == len(widths) - 1)
        return cell + space if is_flush_left else space + cell

    lines: list[str] = []
    for group in groups:
        lines += [""] * bool(lines)
        lines += [(" " * gap).join(padded(row[i], i) for i in group).rstrip() for row in rows]
    return lines


def with_bars(lines: list[str], shares: Sequence[float], heading: str = "") -> list[str]:
    """Add a column of bars to a table, unless it was split or has no room for the heading."""
    room = min(_WIDEST_BAR, width() - max(map(len, lines)) - 2)
    if room < len(heading) or len(lines) > 1 + len(shares):
        return lines
    bars = [heading, *(_bar(share, room) for share in shares)]
    return [f"{line}  {drawn}".rstrip() for line, drawn in zip(lines, bars, strict=True)]


def _bar(share: float, columns: int) -> str:
    """Draw a bar across that share of the columns. Any share above zero is visible."""
    from rich.bar import Bar
    from rich.console import Console

    console = Console(width=max(1, columns))
    drawn = console.render(Bar(1, 0, share and max(share, _THINNEST_BAR / console.width)))
    text = "".join(segment.text for segment in drawn).rstrip()
    return "#" * len(text) if console.options.ascii_only else text and click.style(text, fg="cyan")


def sparkline(sizes: Sequence[int], tallest: int, most: int) -> str:
    """Draw the first `most` sizes as upright bars, or as numbers if the terminal lacks Unicode."""
    more = " ..." * (len(sizes) > most)
    if "utf" not in (sys.stdout.encoding or "").lower():
        return " ".join(map(str, sizes[:most])) + more
    bars = " ".join("▁▂▃▄▅▆▇█"[(8 * size - 1) // tallest] for size in sizes[:most])
    return click.style(bars, fg="cyan") + more


def among_words(game: Game) -> str:
    """A sentence that qualifies "best" in a word game whose only guesses are its secrets."""
    if game.guesses or not game.words:
        return ""
    return f" This is the best among these {code_noun(game)}s; --guesses FILE allows others."


def summary(distribution: Sequence[int], *, weighted: bool) -> list[str]:
    """A strategy's total, average and worst case, and a bar for each number of guesses."""
    worst = len(distribution)
    if not (secrets := sum(distribution)):
        return [f"Every secret here has a weight of 0. It takes {count(worst, 'guess')} at worst."]
    over = f"a weight of {secrets:,}" if weighted else count(secrets, "secret")
    total = sum(guesses * won for guesses, won in enumerate(distribution, 1))
    rows = [
        ["guesses", "weight" if weighted else "secrets"],
        *([str(guesses), str(won)] for guesses, won in enumerate(distribution, 1)),
    ]
    return [
        f"Total {click.style(total, bold=True)} guesses over {over}: "
        f"{total / secrets:.4f} on average, {worst} at worst.",
        "",
        *with_bars(table(rows, left=0), [won / max(distribution) for won in distribution]),
    ]
