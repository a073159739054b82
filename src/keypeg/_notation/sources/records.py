"""Rewrite JSON records and sideways tables as lines of cells, which `tables` then reads."""

import itertools
import json
from typing import Any

from keypeg._notation.grammar.codes import whole_code
from keypeg._notation.grammar.stated import rules_in
from keypeg._notation.sheet import MAX_ROWS, Sheet, check_count
from keypeg._notation.sources.headers import (
    SEPARATORS,
    Header,
    Role,
    cells_of,
    columns_of,
    is_header,
)
from keypeg._notation.text import Line
from keypeg._notation.tokens import Lexer

_LONGEST_NAME = 100
_MOST_NAMES = 40  # Keys of a record, or lines of a sideways table.


def from_json(sheet: Sheet, lines: list[Line], lexer: Lexer) -> list[Line]:
    """Rewrite JSON as a table. It may be one value that lists records, or a record on each line."""
    whole = _value("".join(line.text for line in lines))
    records = _records(whole)
    if records and (table := _as_table([(lines[0].number, each) for each in records], lexer)):
        settings = whole if isinstance(whole, dict) and records != [whole] else {}
        for key, value in itertools.islice(settings.items(), _MOST_NAMES):
            if isinstance(value, str | bool):
                sheet.stated += rules_in(lexer.tokens(f"{key}: {value}", lines[0].number))[0]
        return table
    found: list[Line] = []
    values = [(line, _value(line.text.rstrip(", "))) for line in lines]
    for is_record, pairs in itertools.groupby(values, lambda pair: isinstance(pair[1], dict)):
        group = list(pairs)
        table = _as_table([(line.number, v) for line, v in group], lexer) if is_record else []
        found += table or (line for line, _ in group)
    return found


def _value(text: str) -> Any:
    if not text.lstrip().startswith(("{", "[")):
        return None
    try:  # A number stays as it was written.
        return json.loads(text, parse_int=str, parse_float=str)
    except (ValueError, RecursionError):
        return None


def _records(value: Any) -> list[dict[str, Any]]:
    """Find the records in a list or in an object's first list of them. An object with no such list
    is one record."""
    for each in value.values() if isinstance(value, dict) else [value]:
        if each and isinstance(each, list) and all(isinstance(item, dict) for item in each):
            return each
    if not isinstance(value, dict):
        return []
    # It may instead have a list of guesses and a list of replies.
    lists = {key: each for key, each in value.items() if isinstance(each, list) and each}
    is_columns = len(lists) > 1 and len({*map(len, lists.values())}) == 1
    if is_columns and not all(len(str(item)) < 2 for each in lists.values() for item in each):
        return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
    return [value]


def _as_table(records: list[tuple[int, dict[str, Any]]], lexer: Lexer) -> list[Line]:
    check_count(len(records), MAX_ROWS, "rows")
    rows = [(number, _cells(record)) for number, record in records]
    names = list({name: None for _, cells in rows for name in cells})[:_MOST_NAMES]
    if not is_header(Header("\t", columns_of(names, lexer)), lexer):
        return []
    body = [_line(number, [cells.get(name, "") for name in names]) for number, cells in rows]
    return [_line(rows[0][0], names), *body]


def _cells(record: dict[str, Any]) -> dict[str, str]:
    """A cell for each key, and for each key of a record inside."""
    inner = (value if isinstance(value, dict) else {key: value} for key, value in record.items())
    return {key: _cell(value) for each in inner for key, value in each.items()}


def _cell(value: Any) -> str:
    if value is None:
        return "?"
    return "-" if value == [] else json.dumps(value, ensure_ascii=False).strip("[]")


def _line(number: int, cells: list[str]) -> Line:
    return Line(number, "\t".join(" ".join(cell.replace('"', "").split()) for cell in cells))


def upright(sheet: Sheet, lines: list[Line], lexer: Lexer) -> list[Line]:
    """If a table's header runs down its first column, turn the table upright."""
    if len(lines) > _MOST_NAMES:
        return lines
    for separator in SEPARATORS:
        divided = (line for line in lines if separator in line.text)
        split = {line: cells_of(line.text.rstrip(separator + " "), separator) for line in divided}
        width = max(map(len, split.values()), default=0)
        least = width if separator[0] == " " else 3  # Only a title may have fewer cells.
        grid = {line: row for line, row in split.items() if len(row) >= least and any(row[1:])}
        if len(grid) > 1 and width > 2 and _is_sideways(list(grid.values()), lexer):
            sheet.note("The table is laid sideways, so each column is read as a row.")
            first = min(grid)
            columns = itertools.zip_longest(*grid.values(), fillvalue="")
            table = [_line(first.number, list(cells)) for cells in columns]
            rest = [line for line in lines if line not in grid]
            return rest[: lines.index(first)] + table + rest[lines.index(first) :]
    return lines


def _is_sideways(grid: list[list[str]], lexer: Lexer) -> bool:
    """Whether the first cells are a header, each name once, with guesses beside it."""
    names = [cells[0][:_LONGEST_NAME] for cells in grid]
    if len({*names}) < len(names) or any(name[:1].isdecimal() for name in names):
        return False
    header = Header("\t", columns_of(names, lexer))
    named = header.having(Role.GUESS, Role.GUESS_OR_TURN)
    codes = (whole_code(lexer.tokens(grid[at][1]), lexer.known) for at in named)
    has_guesses = any(code and code.pegs[2:] for code in codes)
    if is_header(Header("\t", columns_of(grid[0][:_MOST_NAMES], lexer)), lexer):
        return False
    has_pegs = any(names[at][1:] and names[at][0].isalpha() for at in header.having(Role.PEG))
    is_named = len(names) > 2 * len(header.having(Role.OTHER))
    return (has_guesses or has_pegs) and is_named and is_header(header, lexer)
