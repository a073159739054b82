"""`-o`, `--format` and `--depth`. The formats are imported late, since most runs save nothing."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NoReturn

import click

import keypeg
from keypeg._cli.output import echo_file
from keypeg._errors import InputError, KeypegError
from keypeg._io import files
from keypeg._model.game import Game
from keypeg._model.tree import Tree

if TYPE_CHECKING:
    from keypeg._report.tables import Rows

_TABLE_SUFFIXES = {".csv": "csv", ".md": "markdown", ".markdown": "markdown"}


@dataclass(frozen=True)
class Destination:
    """Where a strategy goes. `--format` alone means standard output."""

    path: str
    format: str
    depth: int | None

    @classmethod
    def of(
        cls, output: str | None, file_format: str | None, depth: int | None, as_json: bool
    ) -> Destination | None:
        if output is None and file_format is None:
            if depth is not None:
                raise InputError("--depth is for a drawing; add -o tree.svg")
            return None
        if file_format == "markdown":
            raise InputError("--format markdown is for a range of games, like -g 2-4x2-8")
        from keypeg._formats import format_of

        path = _checked(output, as_json)
        return cls(path, file_format or format_of(path), depth)

    @property
    def is_stdout(self) -> bool:
        """Whether the strategy goes to standard output. The report then goes to standard error."""
        return self.path == "-"

    def check(self, game: Game) -> None:
        from keypeg._formats import check_format

        check_format(self.format, game, self.depth)

    def save(self, make_tree: Callable[[], Tree | None]) -> list[str]:
        """Save the tree, and return the lines to add to the report.

        The tree is made here, because making a large one can fail just as writing it can.
        """

        def write() -> list[str]:
            if (tree := make_tree()) is None:
                return ["There is no strategy to save."]
            text = keypeg.format_tree(tree, self.format, depth=self.depth)
            if self.is_stdout:
                echo_file(text)
                return []
            return save_text(self.path, text, f"Saved as {self.format}")

        return _keeping_the_report(write)


@dataclass(frozen=True)
class TableDestination:
    """Where a table goes. `--format` alone means standard output, in place of the report."""

    path: str
    format: str

    @classmethod
    def of(
        cls, output: str | None, file_format: str | None, as_json: bool
    ) -> TableDestination | None:
        if output is None and file_format is None:
            return None
        path = _checked(output, as_json)
        file_format = file_format or _TABLE_SUFFIXES.get(os.path.splitext(path)[1].lower())
        if file_format is None:
            raise InputError("name the table FILE.csv or FILE.md, or give --format csv or markdown")
        return cls(path, file_format)

    def save(self, rows: Rows, report: Iterable[str]) -> list[str]:
        """Save the table, and return the lines of the report that should still be printed."""
        from keypeg._report.tables import written

        if self.path == "-":
            echo_file(written(rows, self.format))
            return []
        what = f"Table saved as {self.format}"
        return [*report, *save_text(self.path, written(rows, self.format), what)]


def save_text(path: str, text: str, what: str) -> list[str]:
    """Save the text, and return a sentence for the report that starts with `what`."""

    def write() -> list[str]:
        files.write_text(path, [text])
        return ["", f"{what} in {files.name_of(path)}."]

    return _keeping_the_report(write)


def _keeping_the_report(write: Callable[[], list[str]]) -> list[str]:
    """If the write fails, the command still gives its answer, and then ends with the error."""
    try:
        return write()
    except (KeypegError, MemoryError, KeyboardInterrupt) as error:
        failure = error.with_traceback(None)  # Its frames may hold most of the memory.

    def fail() -> NoReturn:
        raise failure

    click.get_current_context().call_on_close(fail)
    return []


def _checked(output: str | None, as_json: bool) -> str:
    path = "-" if output is None else output
    if path == "-" and as_json:
        raise InputError("--json and --format cannot share standard output; give -o FILE")
    return path
