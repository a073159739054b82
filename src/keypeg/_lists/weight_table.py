"""A table of codes and their weights, as a person or a spreadsheet saves it."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from keypeg._errors import IllegalError, InputError, MalformedError, amend, quote
from keypeg._errors.messages import Remedy
from keypeg._io import cells

Lines = list[tuple[int, str]]  # Each with its number.

_NUMBER = re.compile(
    r"((?:[0-9]{1,40}[.,]?|[.,][0-9])[0-9]{0,40}(?:[Ee](?:[-+]?[0-9]{1,2}|-[0-3][0-9]{2}))?)"
    r" ?(%?)"
)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_FIRST_GAP = re.compile(r'\s*"?[^\s,;|:"]+"?(?: *([\t,;|:])| )')
_WEIGHED = re.compile(r'[^\W0-9]"?[\s,;|:]+"?[-+]?[.,]?[0-9][-+0-9.,eE %]*(?:["\t;|]|$|,)')
_COUNTED = re.compile(r'\s*"?([0-9][0-9.]*?)[.):]?"?[\s,;|]+"?[^\W0-9]+"?[\s,;|]*')
_FIGURED = re.compile(r"[^\w]*[^\W0-9]+[^\w]+[0-9][0-9\W]*")
_CODE_NAME = re.compile("(?i)(word|code|secret|answer|solution|equation|palabra|wort|mot)s?")
_WEIGHT_NAME = re.compile("(?i)weight|fr[eé][qc]|count|prob|prior|likel|odds|peso|gewicht|poids")
_MOST_TITLES = 20
_LAYOUT = Remedy("write each line like bake,2.5, or name the columns word and weight")


class Weighed(NamedTuple):
    """One row of the table, as it is written."""

    line: int
    code: str
    weight: str


def is_table(lines: Lines) -> bool:
    """Whether a word list has weights. Numbers that only count its lines are not weights."""
    if any(_WEIGHED.search(text[:400]) for _, text in lines if not text.isalpha()):
        return True
    # A figure after most words is a weight, even if it is written as no table would have it.
    if 2 * sum(bool(_FIGURED.fullmatch(text[:400])) for _, text in lines) > len(lines):
        return True
    if any(_is_header(text) for _, text in lines[:_MOST_TITLES]):
        return True
    numbers = [found[1] for _, text in lines if (found := _COUNTED.fullmatch(text[:400]))]
    counts_lines = [[str(start + n) for n in range(len(numbers))] for start in (0, 1)]
    if numbers not in counts_lines:
        return True
    # Codes of digits and signs are told from their weights by their length.
    pairs = [re.split(r"[\s,;|]+", text.strip(" \t,;|")) for _, text in lines[-_MOST_TITLES:]]
    return all(len(pair) == 2 and _NUMBER.fullmatch(pair[1]) for pair in pairs) and any(
        len(code) != len(weight) for code, weight in pairs
    )


def rows_of(lines: Lines) -> list[Weighed]:
    """A header may name the two columns. Without one, each line is a code and then its weight."""
    gaps = Counter(found[1] or " " for _, text in lines if (found := _FIRST_GAP.match(text)))
    separator = max(gaps, key=gaps.__getitem__, default=",")
    table = [(number, _cells(number, text, separator)) for number, text in lines]
    for at, (_, header) in enumerate(table[:_MOST_TITLES]):
        if columns := _columns(header):
            return [*_picked(table[at + 1 :], columns, len(header))]
    return [*_picked(table, (0, 1), 2)]


def without_weights(lines: Lines, rows: list[Weighed]) -> Lines:
    """Return the lines with each row cut down to its code, and without the header."""
    codes = {row.line: row.code for row in rows}
    kept = (each for each in lines if each[0] in codes or not _is_header(each[1]))
    return [(number, codes.get(number, text)) for number, text in kept]


def _is_header(text: str) -> bool:
    return _columns(re.split(r'[\s,;|:"]+', text)) is not None


def _cells(number: int, text: str, separator: str) -> list[str]:
    try:
        row = cells.split(text, separator)
    except csv.Error as error:
        raise MalformedError(f"it is not a row of a table: {error}", line=number) from None
    while row and not row[-1]:
        row.pop()
    return row


def _columns(header: list[str]) -> tuple[int, int] | None:
    """If the row is a header that names the codes and the weights, return their two columns."""
    codes = [at for at, name in enumerate(header) if _CODE_NAME.fullmatch(name)]
    weights = [at for at, name in enumerate(header) if _WEIGHT_NAME.match(name)]
    return (codes[0], weights[0]) if len(codes) == len(weights) == 1 and len(header) < 9 else None


def _picked(
    table: list[tuple[int, list[str]]], columns: tuple[int, int], width: int
) -> Iterator[Weighed]:
    for number, row in table:
        if len(row) > width:
            raise MalformedError(
                f"there are {len(row)} cells, where {width} are expected",
                line=number,
                remedy=Remedy("name the columns word and weight, and write decimals like 0.5"),
            )
        code, weight = (row[at] if at < len(row) else "" for at in columns)
        yield Weighed(number, code, weight)


def refuse_sum(rows: list[Weighed]) -> None:
    """Refuse a last row that adds up the others, since it would pass for the word TOTAL."""
    may_be_sum = rows and rows[-1].code.lower() == "total"
    is_numeric = may_be_sum and all(_NUMBER.fullmatch(row.weight) for row in rows)
    if is_numeric and 2 * _value(rows[-1]) == sum(map(_value, rows)):
        raise MalformedError("it is the sum of the weights, so take it out", line=rows[-1].line)


def exact_weights(rows: list[Weighed], parse: Callable[[str], str]) -> dict[str, Fraction]:
    """Each code's weight, as it is written."""
    _refuse_grouping(rows)
    refuse_sum(rows)
    found: dict[str, tuple[int, Fraction]] = {}
    for row in rows:
        try:
            weight, code = _value(row), parse(row.code)
        except InputError as error:
            raise amend(error, line=row.line) from None
        line, first = found.setdefault(code, (row.line, weight))
        if first != weight:
            raise IllegalError(f"{code} has another weight on line {line}", line=row.line)
    if not found:
        raise MalformedError("the list has no weights")
    return {code: weight for code, (_, weight) in found.items()}


def _value(row: Weighed) -> Fraction:
    if not row.weight:
        is_joined = not row.code.isalnum() and any(map(str.isdecimal, row.code))
        raise MalformedError(
            f"{quote(row.code)} has no weight", remedy=_LAYOUT if is_joined else None
        )
    if not (found := _NUMBER.fullmatch(row.weight)):
        raise MalformedError(
            f"the weight of {quote(row.code)} must be a number from 0 up, not {quote(row.weight)}",
            remedy=_LAYOUT,
        )
    return Fraction(found[1].replace(",", ".")) / (100 if found[2] else 1)


def _refuse_grouping(rows: list[Weighed]) -> None:
    """1,234 may be over a thousand or just over one. Refuse it, unless another weight shows what
    the comma or the dot means."""
    for mark in ",.":
        marked = [row for row in rows if mark in row.weight]
        is_usual = mark == "." and len(marked) == len(rows)
        if marked and not is_usual and all(_GROUPED.fullmatch(row.weight) for row in marked):
            written = marked[0].weight
            raise MalformedError(
                f"the weight {written} could be in thousands or a decimal",
                line=marked[0].line,
                remedy=Remedy(f"write {written.replace(mark, '')} or {written}0"),
            )
