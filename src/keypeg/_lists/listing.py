"""Read a list of words that was laid out by hand: in lines, with bullets, or under a heading."""

import itertools
import re
from collections import Counter
from collections.abc import Callable

from keypeg._errors import MalformedError, quote
from keypeg._errors.messages import Remedy
from keypeg._model.game import MAX_WORDS
from keypeg._model.symbols import capitals
from keypeg._notation.kinds import Kind
from keypeg._notation.sheet import Known, check_count, wrong_length
from keypeg._notation.sources import terminal
from keypeg._notation.sources.words import leading_words
from keypeg._notation.text import Line, lines_of
from keypeg._notation.tokens import Lexer
from keypeg._notation.wordlike import is_column_name

_LINES_SAMPLED = 2000
_PICK = Remedy("{} picks the words of one length", length=None)


def read_list(
    numbered: list[tuple[int, str]], on_heading: Callable[[int, str], None] | None
) -> list[str]:
    """Read lines that have only words, which may contain digits.

    If `on_heading` is given, a heading is passed over, and it is called with that line.
    """
    at = dict(numbered)
    text = "\n".join(at.get(number, "") for number in range(1, max(at, default=0) + 1))
    lines = [line for line in lines_of(text) if not terminal.is_banner(line.text)]
    size, listed = _size(lines), list[str]()
    if on_heading and _has_heading([line.text for line in lines[:2]], size):
        on_heading(*lines.pop(0))
    for number, line in lines:
        words, found = leading_words(line)
        label = found["label"] or ""
        if label.isalpha() and len(label) == size and not is_column_name(label):
            raise not_only_words(number, line)
        if found.end() < len(line) or not words:
            words = re.findall(r"""[^\s,;|"'`\[\]]+""", line)
        if odd := [word for word in words if not word.isalnum()]:
            raise MalformedError(f"{quote(odd[0])} is not a word", line=number, remedy=_PICK)
        if odd := [word for word in words if len(word) != size]:
            raise wrong_length(odd[0], size, number)
        listed += words
        check_count(len(listed), MAX_WORDS, "words")
    if not listed:
        raise MalformedError("the list has no words")
    return [capitals(word) for word in listed]


def not_only_words(number: int, line: str) -> MalformedError:
    """Make the error for a line whose listed words cannot be told from a remark."""
    return MalformedError(
        f"{quote(line.strip())} holds more than a list of words",
        line=number,
        remedy=Remedy("write one word on each line, with nothing else"),
    )


def _size(lines: list[Line]) -> int:
    """Find the length of word that begins the most lines. Words that fill a line count double."""
    sizes: Counter[int] = Counter()
    for _, text in lines[:_LINES_SAMPLED]:
        words, found = leading_words(text)
        lengths = map(len, words or re.findall(r"\w+", text))
        for size, run in itertools.islice(itertools.groupby(lengths), 1):
            count = len([*run])
            sizes[size] += count * (1 + (count == len(words) and found.end() == len(text)))
    return max(sizes, key=sizes.__getitem__, default=0)


def _has_heading(texts: list[str], size: int) -> bool:
    """Whether the first line is a lone "Words" or the like, and is not itself one of them."""
    if len(texts) < 2 or len(texts[0]) > 100:
        return False
    tokens = Lexer(Known()).tokens(texts[0].strip('\t ,;"'))
    cases = {(text.isupper(), text.islower()) for text in texts}
    is_odd = len(texts[0].strip('\t ,;"')) != size or len(cases) > 1
    return len(tokens) == 1 and tokens[0].has(Kind.GUESS, Kind.ATTEMPT, Kind.TITLE) and is_odd
