"""The cells of a table, and the numbers that a spreadsheet has rewritten in them."""

import csv
import re

_GROUPED = r"[0-9]{1,3}(?:[,.'\u2019\s][0-9]{3})+"
_CODE = re.compile(rf"({_GROUPED}|[0-9]{{2,}})(?:[.,]0{{1,2}})?")
_GROUPED_BY_DOTS = re.compile(r"(?<![0-9.])[1-9][0-9]{0,2}\.(?!000)[0-9]{3}(?![0-9Ee])")


def split(line: str, separator: str) -> list[str]:
    """The cells of one line of CSV, each passed through `bare`."""
    return [*map(bare, next(csv.reader([line], delimiter=separator, skipinitialspace=True)))]


def bare(cell: str, symbols: str = "") -> str:
    """Remove what marks a cell as text, as in `="0122"` or `'0122`, unless it is in `symbols`."""
    return cell.strip().removeprefix("=").strip("\"' " if "`" in symbols else "\"'` ")


def whole_number(cell: str) -> str:
    """Undo a spreadsheet's formatting of a whole number. Any other cell is left as it is.

    >>> [whole_number(cell) for cell in ("1122.0", "1.122E+03", "1.12E+03", "0122")]
    ['1122', '1122', '1.12E+03', '0122']
    """
    if found := re.fullmatch(r"([0-9]+)\.0+", cell):
        return found[1]
    found = re.fullmatch(r"([0-9])[.,]([0-9]+)[Ee]\+?([0-9]{1,2})", cell)
    if found and len(found[2]) >= int(found[3]) >= len(found[2].rstrip("0")):  # No digit was lost.
        return found[1] + found[2][: int(found[3])]
    return cell


def count(cell: str) -> str:
    """Like `whole_number`, for a cell that holds one count. It also reads `2,0` as 2."""
    return re.sub(r"(?<=[0-9]),0+$", "", whole_number(cell))


def code(cell: str, *, dots_group: bool = False) -> str:
    """Like `whole_number`, for a cell that holds one code. It also removes thousands separators.

    `1.000` is read as 1, unless `dots_group` says that this file groups thousands with dots.

    >>> [code(cell) for cell in ("1,122", "1.122", "1 122,00", "1.000", "1,2")]
    ['1122', '1122', '1122', '1', '1,2']
    """
    found = (dots_group and _CODE.fullmatch(cell)) or _CODE.fullmatch(cell := whole_number(cell))
    return re.sub("[^0-9]", "", found[1]) if found else cell


def dots_group(text: str) -> bool:
    """Whether the text groups thousands with dots, as a number like `1.122` shows."""
    return _GROUPED_BY_DOTS.search(text) is not None
