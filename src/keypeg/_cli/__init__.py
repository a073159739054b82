"""The command line. Each command parses its options, calls one job and shows the answer.

A command's module is imported only when that command is run, which keeps start-up short.
"""

from __future__ import annotations

import contextlib
import os
import re
import sys
from collections.abc import Iterator
from importlib import import_module
from typing import Any, NoReturn

import click

from keypeg import __version__
from keypeg._cli.flags import worded
from keypeg._errors import InputError, KeypegError, printable

_COMMANDS = tuple(
    "hint assist play review puzzle solve rank compare value verify audit serve".split()
)
_REPLY = re.compile(r"-[0-9]+|-(?!-$)[-+]+")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"keypeg._cli.{cmd_name}"), cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _COMMANDS and not ctx.resilient_parsing:
            from keypeg._cli.suggestions import unknown_command

            ctx.fail(unknown_command(args, _COMMANDS))
        name, command, rest = super().resolve_command(ctx, args)
        # Click takes a reply such as `-1` or `-+` for an option, unless it starts with a space.
        return name, command, [f" {arg}" if _REPLY.fullmatch(arg) else arg for arg in rest]

    def main(self, *args: Any, **kwargs: Any) -> Any:
        for stream in sys.stdout, sys.stderr:
            if stream is None:
                sys.exit(2)  # The stream is closed, so no message can be written.
            if hasattr(stream, "reconfigure"):
                stream.reconfigure(errors="backslashreplace")
        if "_KEYPEG_COMPLETE" in os.environ:
            import_module("keypeg._cli.completion")
        # In a row, `?` and `*` are not wildcards.
        kwargs["windows_expand_args"] = False
        return super().main(*args, **kwargs)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _one_line_errors():
            return super().parse_args(ctx, args or ["--help"])

    def invoke(self, ctx: click.Context) -> Any:
        with _one_line_errors():
            return super().invoke(ctx)


@contextlib.contextmanager
def _one_line_errors() -> Iterator[None]:
    try:
        yield
    except click.UsageError as error:
        if isinstance(error, click.NoSuchOption) and error.ctx:
            from keypeg._cli.suggestions import unknown_option

            _fail(unknown_option(error.option_name, error.ctx), 2)
        _fail(error.format_message(), 2)
    except KeypegError as error:
        if isinstance(error, InputError) and error.questions:
            from keypeg._cli.asking import listed

            _fail(worded(error), 2, *listed(error))
        _fail(worded(error), 2)
    except BrokenPipeError:
        # Python flushes both streams as it exits, which would raise the error again.
        for stream in sys.stdout, sys.stderr:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        sys.exit(141)  # As if by SIGPIPE.
    except OSError as error:
        _fail(f"cannot write the answer: {error.strerror}", 2)
    except MemoryError:
        _fail("the request is too large: memory ran out", 2)
    except KeyboardInterrupt:
        _fail("interrupted", 130)


def _fail(message: str, status: int, *more: str) -> NoReturn:
    click.echo("\n".join(f"keypeg: {printable(line)}" for line in (message, *more)), err=True)
    sys.exit(status)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="keypeg", message="%(prog)s %(version)s")
def main() -> None:
    """A Mastermind solver and coach.

    A row is a guess and its reply: 1122=1b1w means that 1122 got one black and one white key peg.

    \b
    Examples:
      keypeg serve               open the web app
      keypeg hint 1122=1b1w      get the best next guess
      keypeg assist              get a hint for each turn at your own board
      keypeg play                break a code, and get a review
      keypeg review 1122=1b0w    grade a game
      keypeg puzzle              make a lock puzzle
      keypeg solve -g 4x7        find the best strategy, and prove it
      keypeg compare             see the classical strategies side by side
      keypeg value -g 4x4        find the average against the best codemaker

    Run keypeg COMMAND --help for a command's options and more examples.
    """
