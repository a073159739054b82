"""Find the words that are written in a list but were not read from it, so that none is lost.

This looks only at the text and at the result, so it holds however the list was read.
"""

import itertools
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from keypeg._errors import quote
from keypeg._errors.messages import Note, Remedy
from keypeg._model.symbols import SIGNS, capitals
from keypeg._notation.sheet import is_equation
from keypeg._notation.sources.terminal import is_banner

# A run of letters, which may have apostrophes as in O'Brien, or a run of digits and signs.
_RUN = re.compile(rf"[^\W0-9_]+(?:['\u2019][^\W0-9_]+)*|[0-9{re.escape(SIGNS)}]+")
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
        if text.isalpha() and len(text) != length:  # Most lines of a dictionary are like this.
            continue
        for word in _words_in(text, length):
            # A reader may have put an unusual form of a letter in its usual form.
            if known.isdisjoint(map(capitals, (word, unicodedata.normalize("NFKC", word)))):
                # A terminal's header holds no words, but a line that only ends in a colon may.
                if not is_banner(text.lstrip(" \t#").rstrip(" \t:")):
                    found.append(LeftOut(number, text, word))
                break
    return found


def _words_in(text: str, length: int) -> Iterator[str]:
    text = _NO_WORDS.sub(" ", text)
    runs = _RUN.findall(text)
    if not text.isprintable():  # A character that cannot be seen may be inside a word.
        runs += ("".join(filter(str.isprintable, item)) for item in text.split())
    for run in runs:
        pieces = run.replace("\u2019", "'").split("'")
        if {*map(len, pieces)} == {length}:  # So bake'cake has two words, and bake's has none.
            for piece in pieces:
                if piece.isalpha() or (is_equation(piece) and piece[-1].isdecimal()):
                    yield piece


def without_sure_flags(line: str, in_capitals: bool) -> str:
    """Take the flags off a line of a Hunspell dictionary, unless they are written like a word.

    Flags are mostly capitals, so those count as a word only if the whole list is `in_capitals`.

    >>> without_sure_flags("bake/DSGM po:verb", False), without_sure_flags("bake/cake", False)
    ('bake/', 'bake/cake')
    """
    word, slash, rest = _HUNSPELL_FIELD.sub("", line).partition("/")
    flags = "".join(itertools.takewhile(str.isalpha, rest))
    is_like_a_word = flags.islower() or flags.istitle() or in_capitals
    return word + slash + (rest if is_like_a_word else rest.removeprefix(flags))


def note_on(lost: list[LeftOut]) -> Note:
    """Quote the first word that is left out, and name the lines of the others."""
    first, *others = lost
    reason = f"the word {quote(first.word)} is left out"
    if first.text.strip() != first.word:
        reason = f"the word {quote(first.word)} in {quote(first.text.strip())} is left out"
    if others:
        named = ", ".join(str(each.line) for each in others[:_MOST_NAMED])
        reason += f", as {'are words on lines' if others[1:] else 'is one on line'} {named}"
    if unnamed := others[_MOST_NAMED:]:
        reason += f" and {len(unnamed):,} more"
    remedy = Remedy("to keep a word, write it apart from any signs and remarks")
    return Note(reason, line=first.line, remedy=remedy)
