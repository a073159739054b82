"""A table, as rows of cells and as CSV or Markdown."""

from __future__ import annotations

import csv
import io
import re

from keypeg._errors import printable

Cell = str | int | float | None
Rows = list[list[Cell]]  # The first has the headings.


def without_empty_columns(rows: Rows) -> Rows:
    columns = zip(*rows, strict=True)
    kept = [each for each in columns if len(rows) == 1 or {*each[1:]} != {None}]
    return [*map(list, zip(*kept, strict=True))]


def written(rows: Rows, format: str) -> str:
    """
    >>> print(written([["name", "average"], ["=a|b", 4.5]], "csv"), end="")
    name,average
    '=a|b,4.5000
    >>> print(written([["name", "average"], ["=a|b", 4.5]], "markdown"), end="")
    | name | average |
    |---|--:|
    | =a\\|b | 4.5000 |
    """
    escaped = _for_spreadsheet if format == "csv" else _for_markdown

    def text(cell: Cell) -> str:
        if isinstance(cell, str):
            return escaped(printable(cell))
        return "" if cell is None else f"{cell:.4f}" if isinstance(cell, float) else str(cell)

    texts = [[*map(text, row)] for row in rows]
    if format == "csv":
        csv.writer(file := io.StringIO(), lineterminator="\n").writerows(texts)
        return file.getvalue()
    columns = zip(*rows, strict=True)
    rule = ["---" if any(isinstance(cell, str) for cell in each[1:]) else "--:" for each in columns]
    lines = [f"| {' | '.join(row)} |\n" for row in texts]
    return "".join([lines[0], f"|{'|'.join(rule)}|\n", *lines[1:]])


def _for_spreadsheet(text: str) -> str:
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@")) else text


def _for_markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|~&$!]", r"\\\g<0>", text)
