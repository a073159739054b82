"""The options that the commands share."""

from __future__ import annotations

import functools
import os
import re
import sys
from collections.abc import Callable
from typing import Any

import click

import keypeg
from keypeg._cli.output import finish, wrap
from keypeg._cli.request import Request
from keypeg._errors import InputError, StrategyError, amend, quote
from keypeg._io import files
from keypeg._model.game import MAX_PEGS
from keypeg._model.presets import NAMES
from keypeg._notation import Reading
from keypeg._report import data

_UNITS = {"k": 1 << 10, "m": 1 << 20, "": 1 << 20, "g": 1 << 30, "t": 1 << 40}

Decorator = Callable[[Callable[..., None]], Callable[..., None]]
# This type checks nothing. It tells shell completion and `overwriting` that a value names a file.
FILE = click.Path(readable=False)


class Command(click.Command):
    """A command that first checks that its outputs will destroy no file.

    Its help lists its own options before the common ones.
    """

    def invoke(self, ctx: click.Context) -> Any:
        from keypeg._cli.overwriting import check_files

        check_files(ctx)
        return super().invoke(ctx)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        own: list[tuple[str, str]] = []
        common: list[tuple[str, str]] = []
        for option in self.get_params(ctx):
            if isinstance(option, click.Option) and (record := option.get_help_record(ctx)):
                is_common = option.name in Request.__dataclass_fields__
                (common if is_common else own).append(record)
        for title, records in ("Options", own), ("Common options", common):
            with formatter.section(title):
                formatter.write_dl(records)


def between(least: int, most: int | None = None) -> Callable[..., int | None]:
    """Make a callback that checks a range. `click.IntRange` would word it as a formula."""

    def check(_context: click.Context, _option: click.Parameter, number: int | None) -> int | None:
        if number is not None and number < least:
            raise click.BadParameter(f"it must be at least {least}")
        if number is not None and most is not None and number > most:
            raise click.BadParameter(f"it must be at most {most}")
        return number

    return check


def _memory(_context: click.Context, _option: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    found = re.fullmatch(r"([0-9]{1,15}(?:\.[0-9]+)?) ?(?:([kmgt])(?:i?b)?)?", text.lower())
    if not found or float(found[1]) == 0:
        raise click.BadParameter(f"{quote(text)} is not a size; write it like 500MB or 4GB")
    return max(1, int(float(found[1]) * _UNITS[found[2] or ""]))


def _symbols(_context: click.Context, _option: click.Parameter, text: str) -> str:
    if len(set(text)) < len(text):
        from keypeg._cli.suggestions import listed_symbols

        if advice := listed_symbols(text):
            raise InputError(advice)
    return text


def _encoding(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    if name is not None:
        files.check_encoding(name)
    return name


def _names(
    _context: click.Context, option: click.Parameter, text: str | None
) -> tuple[str, ...] | None:
    if text is None:
        return None
    names = re.split("[,;]", text.strip(" ,;")) if re.search("[,;]", text) else text.split()
    if option.name == "colors" and len(names) < 2:
        raise InputError(
            "--colors takes names, like red,teal,pink,gold. For a number of colors use -g 5x8, "
            "and for initials --symbols RGBYWK"
        )
    if option.name == "marks" and len(names) not in (2, 3):
        raise InputError(
            "--marks takes two names, for the black key peg and then the white one, like cow,bull; "
            "a third may name a miss"
        )
    return tuple(name.strip() for name in names)


def is_range(game: str | None) -> bool:
    """Whether `-g` is meant as a range of games, such as 2-4x2-8, even if it is malformed."""
    pattern = "[0-9x\u00d7 ]*[0-9] ?([-\u2013\u2014]|\\.\\.)(?![a-wyz])"
    return bool(game and re.match(pattern, game.lower()))


def _one_game(context: click.Context, _option: click.Parameter, game: str | None) -> str | None:
    if context.command.name != "solve" and is_range(game):
        raise InputError(f"{quote(game)} is a range of games, and only solve takes one")
    return game


def _games(_context: click.Context, _option: click.Parameter, typed: str) -> list[str]:
    return [name for name in NAMES if name.startswith(typed)]


def complete_strategy(_context: click.Context, _option: click.Parameter, typed: str) -> list[str]:
    from keypeg._cli.completion import own_strategies

    return [name for name in keypeg.STRATEGIES if name.startswith(typed)] + own_strategies(typed)


def scheduler_option(help: str) -> Decorator:
    def quiet_dask(context: click.Context, _option: click.Parameter, address: str) -> str:
        """Dask logs a traceback for a lost connection, which the command's own error explains."""
        if address:
            import logging

            logging.disable()
            context.call_on_close(lambda: logging.disable(logging.NOTSET))
        return address

    return click.option("--scheduler", metavar="ADDRESS", callback=quiet_dask, help=help)


def file_option(*names: str, help: str, metavar: str = "FILE") -> Decorator:
    return click.option(*names, type=FILE, metavar=metavar, help=help)


json_option = click.option("--json", "as_json", is_flag=True, help="Answer in JSON.")
_COMMON = (
    click.argument("rows", nargs=-1),
    click.option(
        "-g",
        "--game",
        metavar="GAME",
        callback=_one_game,
        shell_complete=_games,
        help=(
            f"The game, as pegs x colors (like 5x8) or as one of {', '.join(NAMES)}. "
            "[default: 4x6, or the named game that fits the rows]"
        ),
    ),
    click.option(
        "--symbols",
        default="",
        callback=_symbols,
        metavar="TEXT",
        help="Write each color as one of these characters. Initials, like RGBYWK, also say which "
        "colors the board has (K is black).",
    ),
    click.option(
        "--colors",
        callback=_names,
        metavar="NAMES",
        help="Name the board's colors, in order, like red,teal,pink,gold.",
    ),
    click.option(
        "--marks",
        callback=_names,
        metavar="BLACK,WHITE[,MISS]",
        help="Give your game's names for its key pegs or marks, like cow,bull or C,P,A.",
    ),
    click.option("--no-repeats", is_flag=True, help="No color appears twice in the secret."),
    click.option("--no-leading-zero", is_flag=True, help="The secret does not start with 0."),
    click.option("--black-only", is_flag=True, help="Replies count only pegs in the right place."),
    click.option(
        "--total-only",
        is_flag=True,
        help="A reply is one number, black plus white, as in Jotto. Write a win as win.",
    ),
    click.option(
        "--per-slot",
        is_flag=True,
        help="A reply marks each peg, as in Wordle: g for the right place, y for the wrong place, "
        "and - for neither.",
    ),
    click.option(
        "--hard",
        is_flag=True,
        help="Play Wordle's hard mode: green letters stay in place, and every green or yellow "
        "letter must be used again.",
    ),
    click.option("--blanks", is_flag=True, help="The secret may have empty holes, written _."),
    file_option(
        "--words",
        help="The secret is one of the words in this file. A second column may say how likely "
        "each is.",
    ),
    file_option(
        "--guesses", help="Also allow the guesses in this file, though none is the secret."
    ),
    file_option(
        "--weights",
        help="Read how likely each secret is. The lines 1122,5 and others,1 make 1122 five times "
        "as likely as any other.",
    ),
    click.option(
        "--length",
        type=int,
        callback=between(1, MAX_PEGS),
        metavar="N",
        help="Take only the words of N letters from a mixed list, such as a dictionary.",
    ),
    file_option("--file", help="Read rows from a file; - is standard input."),
    click.option(
        "--encoding",
        callback=_encoding,
        metavar="NAME",
        help="The encoding of files and standard input, like utf-8 or gbk. [default: detected]",
    ),
    click.option(
        "--reply",
        type=click.Choice(["black-white", "white-black", "black-total"]),
        metavar="ORDER",
        help="What the two numbers in a reply like 1 2 mean: black-white, white-black or "
        "black-total. [default: black-white]",
    ),
    click.option("--seconds", type=float, metavar="N", help="Stop searching after this long."),
    click.option("--jobs", type=int, metavar="N", help="Use N threads. [default: one per core]"),
    click.option(
        "--memory",
        callback=_memory,
        metavar="SIZE",
        help="Let the search use this much memory, like 4GB. A number alone means MB. "
        "[default: 512MB, or more if the game needs it]",
    ),
    json_option,
)
consistent_option = click.option(
    "--consistent", is_flag=True, help="Only guess codes that could be the secret."
)
strategy_option = click.option(
    "--strategy",
    default="optimal",
    metavar="NAME",
    shell_complete=complete_strategy,
    help=(
        "Follow this strategy: optimal, simple, knuth, entropy, expected-size, savitt, pope, "
        "most-parts, staged-entropy, weighted-entropy, a strategy file, or your own function as "
        "FILE.py:FUNCTION (see compare --help). [default: optimal]"
    ),
)


def load_strategy(name: str) -> str | keypeg.Strategy:
    """Load a function from a Python file, a module or a strategy file. A built-in name is kept."""
    if name in keypeg.STRATEGIES:
        return name
    from keypeg._search.solvers.functions import Following, LoadedFunction

    if os.path.isfile(name) and not name.endswith(".py"):
        return Following(name)
    return LoadedFunction(name, prints=sys.stderr)  # Standard output is for the answer.


def goal_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that restrict a strategy. Each is named after a field of `Goal`."""
    max_guesses = click.option(
        "--max-guesses",
        type=int,
        metavar="N",
        help="Win every game within N guesses, counting any rows given.",
    )
    consistent_after = click.option(
        "--consistent-after",
        type=int,
        metavar="N",
        help="Allow any guess in the first N rows, and then only codes that could be the secret.",
    )
    return max_guesses(consistent_option(consistent_after(command)))


def saving_options(*, ranges: bool = False) -> Decorator:
    """With `ranges`, the command also saves the table of a range of games."""
    what = "the strategy" + ", or the table for a range of games" * ranges
    output = file_option("-o", "--output", help=f"Save {what}; - is standard output.")
    file_format = click.option(
        "--format",
        "file_format",
        type=click.Choice(["json", "csv", "braces", "knuth", "dot", "svg", *["markdown"] * ranges]),
        metavar="FORMAT",
        help="Save as json, csv, braces or knuth, or draw as svg or dot. "
        + "The table for a range of games is csv or markdown. " * ranges
        + "[default: what the file's suffix says, or json]",
    )
    depth = click.option(
        "--depth", type=int, callback=between(1), metavar="N", help="Draw only the first N guesses."
    )
    return lambda command: output(file_format(depth(command)))


def table_options(command: Callable[..., None]) -> Callable[..., None]:
    output = file_option("-o", "--output", help="Save the table, as FILE.csv or FILE.md.")
    file_format = click.option(
        "--format",
        "file_format",
        type=click.Choice(["csv", "markdown"]),
        metavar="FORMAT",
        help="Write the table as csv or markdown.",
    )
    return output(file_format(command))


def tries_option(text: str) -> Decorator:
    return click.option("--tries", type=int, callback=between(1), metavar="N", help=text)


def hint_options(command: Callable[..., None]) -> Callable[..., None]:
    tries = tries_option("Play for the best chance of winning within N guesses in the whole game.")
    why = click.option("--why", metavar="CODE", help="Say which row rules this code out.")
    return strategy_option(consistent_option(tries(why(command))))


def parse_code(reading: Reading, option: str, text: str) -> str:
    try:
        return reading.parse_code(text)
    except InputError as error:
        raise amend(error, option) from None


def common_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the common options, and pass them to the command as one `Request`."""

    @functools.wraps(command)
    def wrapper(**given: Any) -> None:
        command(
            Request(**{name: given.pop(name) for name in Request.__dataclass_fields__}), **given
        )

    decorated: Callable[..., None] = wrapper
    for option in reversed(_COMMON):
        decorated = option(decorated)
    return decorated


def position_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the common options, and give an answer if the rows conflict or a strategy fails."""

    @functools.wraps(command)
    def wrapper(request: Request, **given: Any) -> None:
        try:
            command(request, **given)
        except keypeg.ContradictionError as error:
            from keypeg._candidates.wording import dead_end_data
            from keypeg._cli.board import board_lines
            from keypeg._cli.deadend import dead_end_lines

            reading = request.reading
            lines = [*board_lines(reading, error.conflict), "", *dead_end_lines(reading, error)]
            finish(request.as_json, dead_end_data(reading, error), lines, status=1)
        except StrategyError as error:
            answer = data.no_strategy(request.reading, request.position.remaining, error)
            finish(request.as_json, answer, wrap(f"No answer: {error}."), status=1)

    return common_options(wrapper)
