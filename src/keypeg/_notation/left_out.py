"""Find the words that are written in a list but were not read from it, so that none is lost.

This looks only at the text and at the result, so it holds however the list was read.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from keypeg._errors import quote
from keypeg._errors.messages import Note, Remedy
from keypeg._model.symbols import SIGNS, capitals
from keypeg._notation.sheet import is_equation
from keypeg._notation.sources.terminal import is_banner
from keypeg._notation.text import TERMINAL_COLOR

# A run of letters, which may have apostrophes as in O'Brien, or a run of digits and signs.
_RUN = re.compile(rf"[^\W0-9_]+(?:['\u2019][^\W0-9_]+)*|[0-9{re.escape(SIGNS)}]+")
_MOST_NAMED = 20  # If words are left out on more lines than this, the rest are only counted.


class LeftOut(NamedTuple):
    line: int
    text: str  # The whole line.
    word: str


def left_out(lines: Iterable[tuple[int, str]], length: int, taken: Iterable[str]) -> list[LeftOut]:
    """For each line that has a word of this length that was not taken, give the first such word."""
    known, found = {capitals(_usual(word)) for word in taken}, []
    for number, text in lines:
        for word in [text] if text.isalpha() else _words_in(text):
            # A word counts both as it is written and with its letters in their usual forms.
            if length in (len(word), len(usual := _usual(word))) and capitals(usual) not in known:
                # A terminal's header holds no words, but a line that only ends in a colon may.
                if not is_banner(text.lstrip(" \t#").rstrip(" \t:")):
                    found.append(LeftOut(number, text, word))
                break
    return found


def _usual(word: str) -> str:
    if unicodedata.is_normalized("NFKC", word):
        return word
    return "".join(unicodedata.normalize("NFKC", letter) for letter in word)


def _words_in(text: str) -> Iterator[str]:
    runs = _RUN.findall(text := TERMINAL_COLOR.sub(" ", text))
    if not text.isprintable():  # A character that cannot be seen may be inside a word.
        runs += ("".join(filter(str.isprintable, item)) for item in text.split())
    return (run for run in runs if run.isalpha() or (is_equation(run) and run[-1].isdecimal()))


def note_on(lost: list[LeftOut], fate: str = "") -> Note:
    """Quote the first word that is left out, and name the lines of the others. `fate` says what
    became of that word, if more is known than that it is left out."""
    first, *others = lost
    where = f"in {quote(first.text.strip())} " * (first.text.strip() != first.word)
    reason = f"the word {quote(first.word)} {where}{fate or 'is left out'}"
    if others:
        named = ", ".join(str(each.line) for each in others[:_MOST_NAMED])
        reason += f", as {'are words on lines' if others[1:] else 'is one on line'} {named}"
    if unnamed := others[_MOST_NAMED:]:
        reason += f" and {len(unnamed):,} more"
    remedy = Remedy("if it belongs in the list, write it alone on a line")
    return Note(reason, line=first.line, remedy=remedy)
