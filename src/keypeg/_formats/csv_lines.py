"""The lines of a csv strategy file, as people and spreadsheets save them."""

import csv
import functools
import io
import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from keypeg._errors import MalformedError
from keypeg._errors.messages import Remedy
from keypeg._io import cells, memory
from keypeg._model.game import Game

# These match the names in a header, after `_header` has dropped their case and punctuation.
_SECRET = re.compile(r"(?:the)?(?:secret|answer|solution|target|hidden)(?:code|word)?|code")
_NTH_GUESS = re.compile(r"(?:guess|turn|move|try|attempt|row|g(?=[0-9]))([0-9]{0,3})")
_A_GUESS = re.compile(r".*guess|opening|opener|first|last|final")
# One column may list all the guesses. `guesses` comes last, since beside the others it is a count.
_ALL_GUESSES = "history", "sequence", "guesses"
_PADDING = {"na", "n/a", "nan", "none", "null", "-"}  # These fill the cells after a win.

_MOST_TITLES = 20  # This many lines may come before the first game, not counting comments.
_HEADER_WITHIN = 100_000  # The header is looked for in this many characters.
_SAMPLE = 4000  # The delimiter is chosen from this many characters at each end of the file.
_MEMORY_PER_LINE = 350  # Even the shortest line takes this many bytes once it is read.
_CACHED_CELLS = 1 << 16  # The same guesses come up on many lines.


class Line(NamedTuple):
    number: int
    codes: list[str]  # The secret, then the guesses.


class _Header(NamedTuple):
    secret: int  # The secret's column.
    guesses: list[int]  # The guesses' columns, counted without the secret's.
    others: int  # How many columns the header has besides the secret's.

    def arrange(self, row: list[str], codes_in: Callable[[str], list[str]]) -> list[str]:
        """The secret and then the guesses. A row may be longer or shorter than the header."""
        at = self.secret
        if at == self.others:
            at = max((i for i, cell in enumerate(row) if cell.strip()), default=0)
        secret, rest = codes_in("".join(row[at : at + 1])), row[:at] + row[at + 1 :]
        pegs = len("".join(secret))
        guesses: list[str] = []
        for cell in [rest[i] for i in self.guesses if i < len(rest)] + rest[self.others :]:
            codes = codes_in(cell)
            if [*map(len, codes)] != [pegs]:  # The cell may list several guesses.
                codes = codes_in(re.sub(r"[,;|\[\]]|->", "  ", cell))
            guesses += codes
        while guesses and guesses[-1].lower() in _PADDING and set(secret) <= set(guesses[:-1]):
            guesses.pop()
        return secret + guesses


def read_lines(text: str, game: Game | None) -> list[Line]:
    """The lines with codes on them. Titles and a header may come before the first."""
    count = text.count("\n")
    memory.require(count * _MEMORY_PER_LINE, f"a csv of {count:,} lines", "use json or braces")
    rest = _filled_lines(text, game)
    lines = list(itertools.islice(rest, _MOST_TITLES + 1))
    start = next((i for i, line in enumerate(lines) if _is_game(line.codes, game)), None)
    if start is None:
        number = lines[0].number if lines else 1
        raise MalformedError(
            "this is not json, braces, or a csv with a secret and then its guesses on each line",
            line=number,
            remedy=None if text[:100].isascii() else Remedy("try another {}", encoding=None),
        )
    # An earlier line that has codes of digits is not a title, but a damaged game to be reported.
    pegs = len(lines[start].codes[-1])
    damaged = [
        line
        for line in lines[:start]
        if sum(code.isdigit() and len(code) == pegs for code in line.codes)
        >= min(2, len(line.codes))
    ]
    return _without_numbering([*damaged, *lines[start:], *rest])


def _filled_lines(text: str, game: Game | None) -> Iterator[Line]:
    """The lines that are neither empty, nor comments, nor the header."""
    symbols = game.symbols if game else ""
    delimiter, header, header_line = _layout(text, symbols)
    delimited = delimiter in text[-_SAMPLE:]
    dots_group = "." in text and cells.dots_group(text)

    @functools.lru_cache(_CACHED_CELLS)
    def codes_in(cell: str) -> list[str]:
        # A space separates codes, unless it groups the thousands of one code, as in `1 122`.
        is_one = delimited and re.fullmatch(r"\d\d?(\s\d{3})+([.,]0+)?", cell)
        words = [cells.bare(word, symbols) for word in ([cell] if is_one else cell.split())]
        if "." not in symbols:
            words = [cells.code(word, dots_group=dots_group) for word in words]
        return [word for word in words if word]

    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            if reader.line_num == header_line or _is_comment(row, symbols):
                continue
            if header and reader.line_num > header_line:
                codes = header.arrange(row, codes_in)
            else:
                codes = [code for cell in row for code in codes_in(cell)]
            if codes:
                yield Line(reader.line_num, codes)
    except csv.Error as error:
        raise MalformedError(str(error), line=reader.line_num) from None


def _layout(text: str, symbols: str) -> tuple[str, _Header | None, int]:
    """The delimiter, the header, and the header's line number."""
    sample = (text[:_SAMPLE] + text[-_SAMPLE:]).split("\n")

    def likelihood(mark: str) -> tuple[bool, int]:
        """A tab or semicolon that splits most lines beats a comma, which numbers may contain."""
        parts = re.compile(rf"[^\s,;|] *[{mark}]\s*\S")
        parted = sum(parts.search(line) is not None for line in sample)
        return mark in "\t;" and 2 * parted > len(sample), parted

    marks = sorted((m for m in ",;\t|" if m not in symbols), key=likelihood, reverse=True)
    first = re.split("\r\n?|\n", text[:_HEADER_WITHIN], maxsplit=_MOST_TITLES)[:_MOST_TITLES]
    for mark in marks:
        for number, line in enumerate(first, 1):
            if header := _header(cells.split(line, mark)):
                return mark, header, number
    return marks[0], None, 0


def _header(row: list[str]) -> _Header | None:
    """The columns that the row names, if it names one for the secret and some for the guesses."""
    names = [re.sub(r"[\W_]", "", cell.lower()) for cell in row]
    secrets = [i for i, name in enumerate(names) if _SECRET.fullmatch(name)]
    if len(secrets) != 1:
        return None
    del names[secrets[0]]
    found = enumerate(map(_NTH_GUESS.fullmatch, names))
    turns = {i: int(nth[1]) for i, nth in found if nth and nth[1]}
    guesses = [i for i, name in enumerate(names) if i in turns or _A_GUESS.fullmatch(name)]
    guesses = guesses or [names.index(name) for name in _ALL_GUESSES if name in names][:1]
    if not guesses:
        return None
    if set(guesses) == set(turns) and list(turns.values()) != sorted(turns.values()):
        return _Header(secrets[0], sorted(guesses, key=turns.__getitem__), len(names))
    unnamed = [i for i, name in enumerate(names) if not name and i > guesses[0]]  # Such as `...`.
    return _Header(secrets[0], sorted(guesses + unnamed), len(names))


def _is_comment(row: list[str], symbols: str) -> bool:
    """A comment starts with `#` or a code fence, but `#N/A` and `#REF!` are damaged cells."""
    first = next((cell for cell in row if cell.strip()), "").strip(" '\"")
    is_marked = first.startswith(("#", "```")) and first[0] not in symbols
    return is_marked and not re.fullmatch(r"#[A-Z/0]+[!?]|#N/A", first)


def _without_numbering(lines: list[Line]) -> list[Line]:
    """Drop a first column that only counts the lines, as a data frame's export has."""
    firsts = [line.codes[0] for line in lines]
    counts = any(firsts == list(map(str, range(start, start + len(lines)))) for start in (0, 1))
    if counts and all(len(codes) > 2 and codes[1] == codes[-1] for _, codes in lines):
        return [Line(number, codes[1:]) for number, codes in lines]
    return lines


def _is_game(words: list[str], game: Game | None) -> bool:
    """Whether a line looks like a secret and its guesses, rather than like a title."""
    if len(words) < 2:
        return False
    first = words[0].upper()
    if game and game.words and first == words[-1].upper() and game.is_secret(first):
        return True
    if _SECRET.match(name := words[0].lower()) or _NTH_GUESS.match(name):
        return False
    if "".join(words).isdigit() or words[0] == words[-1]:
        return True
    has_own_symbols = game is None or set("".join(words).lower()) <= set(game.symbols.lower())
    of_one_length = max(Counter(map(len, words)).values())
    return has_own_symbols and of_one_length >= max(2, len(words) - 1)
