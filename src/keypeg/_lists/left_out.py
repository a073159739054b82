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

# A run of letters, or a run of digits and signs. An ending such as 's is part of its word.
_RUN = re.compile(rf"[^\W0-9_]+(?:['\u2019](?i:[sdmt]|ll|re|ve)\b)?|[0-9{re.escape(SIGNS)}]+")
_NO_WORDS = re.compile(r"\s#.*|\x1b\[[0-9;]*m")  # A comment, or a terminal's code for a color.
_HUNSPELL_FIELD = re.compile(r"\s[a-z]{2}:\S+")  # Such as po:noun, which gives the part of speech.
_MOST_NAMED = 20  # If words are left out on more lines than this, the rest are only counted.


class LeftOut(NamedTuple):
    line: int
    text: str  # The whole line.
    word: str


def left_out(lines: Iterable[tuple[int, str]], length: int, taken: Iterable[str]) -> list[LeftOut]:
    """For each line that has a word of this length that was not taken, give the first such word."""
    known, found = set(map(capitals, taken)), []
    for number, text in lines:
        for word in _words_in(text, length):
            # A reader may have put an unusual form of a letter in its usual form.
            if known.isdisjoint(map(capitals, (word, unicodedata.normalize("NFKC", word)))):
                # A terminal's header holds no words, but a line that only ends in a colon may.
                if not is_banner(text.lstrip(" \t#").rstrip(" \t:")):
                    found.append(LeftOut(number, text, word))
                break
    return found


def _words_in(text: str, length: int) -> Iterator[str]:
    runs = [text]
    if not text.isalpha():
        text = _NO_WORDS.sub(" ", text)
        runs = _RUN.findall(text)
        if not text.isprintable():  # A character that cannot be seen may be inside a word.
            runs += ("".join(filter(str.isprintable, item)) for item in text.split())
    for run in runs:
        if len(run) == length and (run.isalpha() or (is_equation(run) and run[-1].isdecimal())):
            yield run


def without_sure_flags(line: str) -> str:
    """Take the flags off a line of a Hunspell dictionary, unless they are written like a word.

    >>> [without_sure_flags(line) for line in ("bake/DSGM po:verb", "bake/cake", "BAKE/CAKE")]
    ['bake/', 'bake/cake', 'BAKE/CAKE']
    """

    def if_like_a_word(flags: re.Match[str]) -> str:
        return flags[0] if flags[0].islower() or flags[0].istitle() or line.isupper() else ""

    return re.sub(r"(?<=/)[^\W0-9_]+", if_like_a_word, _HUNSPELL_FIELD.sub("", line), count=1)


def note_on(lost: list[LeftOut]) -> Note:
    """Quote the first word that is left out, and name the lines of the others."""
    first, *others = lost
    reason = f"the word {quote(first.word)} is left out"
    if first.text.strip() != first.word:
        reason = f"the word {quote(first.word)} in {quote(first.text.strip())} is left out"
    if others:
        named = ", ".join(str(each.line) for each in others[:_MOST_NAMED])
        reason += (
            f", as are words on lines {named}" if others[1:] else f", as is one on line {named}"
        )
    if unnamed := others[_MOST_NAMED:]:
        reason += f" and {len(unnamed):,} more"
    remedy = Remedy("to keep a word, write it apart from any signs and remarks")
    return Note(reason, line=first.line, remedy=remedy)
