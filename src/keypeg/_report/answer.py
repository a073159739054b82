"""What every answer of the library can do: give the command's JSON, and perhaps a table."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any

from keypeg._report.data import Data
from keypeg._report.tables import Rows, written


class Answer(ABC):
    """An answer is complete when its job returns it. Showing it never starts more work."""

    @abstractmethod
    def _data(self) -> Data: ...

    def to_dict(self) -> dict[str, Any]:
        """What the command that gives this answer prints with `--json`."""
        import json

        plain: dict[str, Any] = json.loads(json.dumps(self._data()))
        return plain


class Table(Answer):
    @abstractmethod
    def _rows(self) -> Rows: ...

    def to_csv(self) -> str:
        """The table as CSV. Text that a spreadsheet would take for a formula starts with `'`."""
        return written(self._rows(), "csv")

    def to_markdown(self) -> str:
        """The table as Markdown."""
        return written(self._rows(), "markdown")


def data_of(answer: Answer) -> Data:
    """Like `to_dict`, but each note keeps its remedy, for an interface to word in its own way."""
    return answer._data()  # noqa: SLF001


def rows_of(table: Table) -> Rows:
    return table._rows()  # noqa: SLF001
