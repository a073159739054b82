"""Read a list of words, guesses or weights, however it was saved."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import TYPE_CHECKING

from keypeg._errors import IllegalError, InputError, MalformedError, amend, expect, quote
from keypeg._errors.messages import Note, Remedy
from keypeg._model.game import MAX_WORDS, Game
from keypeg._model.symbols import LETTERS, capitals
from keypeg._model.weights import made_whole, normalized
from keypeg._notation import Reading, is_screen, read_rows
from keypeg._notation.sheet import (
    COMMENT,
    MAX_TEXT,
    WORD_NUMBER,
    check_size,
    is_equation,
    of_length,
    wrong_length,
)
from keypeg._notation.wordlike import is_column_name

if TYPE_CHECKING:
    from fractions import Fraction

    from keypeg._lists.weight_table import Weighed
    from keypeg._notation.left_out import LeftOut

LISTS = "words", "guesses", "weights"
MAX_LIST = 1 << 24  # Characters in a table of weights, or in a dictionary to pick words from.
_OTHERS = "others"  # In a table of weights, this stands for every secret that is not listed.
# These patterns are compiled on first use, since every command imports this file.
_ITEM = r"""[^\s,;|"]+"""
_LEAD = rf"^\s*(?:[-*•]\s|{WORD_NUMBER}|[0-9]{{1,6}}[.):](?![0-9]))"  # A bullet or a number.
_REMARK = r"[:=(]|\s[-\u2013\u2014]+\s"
_WRAPPED = r"\[*(['`]?)(.*?)\1\]*"

_Lines = list[tuple[int, str]]  # Each with its number.
_Notes = dict[str, Note]  # What was assumed about one list. Only the first of each kind is kept.


def read_with_lists(
    read: Callable[..., Reading],
    texts: Mapping[str, str],
    length: int | None,
    blame: Callable[[str], AbstractContextManager[None]],
    source: Callable[[str], str] = "the list of {}".format,
) -> Reading:
    """Read the `texts`, which are keyed by the names in `LISTS`, and pass them to `read`.

    `read` is `read_rows` with its other arguments filled in. Each list is read inside
    `blame(name)`, which adds to an error where the text came from. Notes call the list
    `source(name)`.
    """
    notes = {name: _Notes() for name in texts}
    words, weights, guesses = None, dict[str, int](), list[str]()
    if "words" in texts:
        with blame("words"):
            words, weights = _words_and_weights(texts["words"], length, notes["words"])
    reading = read(words=words, weights=weights)
    if "guesses" in texts:
        with blame("guesses"):
            guesses = _guesses(texts["guesses"], reading.game, length, notes["guesses"])
    if "weights" in texts:
        with blame("weights"):
            if weights:
                raise InputError("the word list has weights already")
            weights = _weights(texts["weights"], reading, notes["weights"])
    if texts.keys() - {"words"}:
        reading = read(words=words, weights=weights, guesses=guesses)
    said = []
    for name in texts:
        for note in notes[name].values():
            place = f"{source(name)}, line {note.line}" if note.line else source(name)
            said.append(Note(f"In {place}, {note.reason}.", remedy=note.remedy))
    return replace(reading, notes=(*said, *reading.notes))


def _plain_words(text: str, length: int | None) -> list[str]:
    """Quickly read the usual list, which has one word on each line, all of one length and case, and
    no heading. For any other text, return no words."""
    expect(text, str)
    if len(text) > MAX_TEXT or not text.isascii() or not (text.islower() or text.isupper()):
        return []
    words = text.upper().strip("\n").split("\n")
    is_plain = "".join(words).isalpha() and {*map(len, words)} == {length or len(words[0])}
    if not is_plain or is_column_name(words[0]) or len(words) > MAX_WORDS:
        return []
    return [*dict.fromkeys(words)] if length else words


def _words_and_weights(
    text: str, length: int | None, notes: _Notes
) -> tuple[list[str], dict[str, int]]:
    if words := _plain_words(text, length):
        return words, {}
    from keypeg._lists import weight_table
    from keypeg._notation.left_out import left_out

    # The words are read from `lines`. `written` keeps whatever may be a word, even if it is cut
    # from `lines`, so that a note can name each word that was not read.
    written = lines = _lines(text, COMMENT)
    if is_screen(text):
        words = list(read_rows(text, "fallout").game.words)
        return (words if length is None else of_length(words, length)), {}
    if length is not None and lines and lines[0][1].strip().isdecimal():
        # A Hunspell dictionary starts with its size, and has flags after a slash.
        in_capitals = text.isupper()
        written = [(number, _without_codes(line, in_capitals)) for number, line in lines]
        lines = [(number, re.sub(r"(?<=[^\W0-9])/.*", "", line)) for number, line in lines]
    rows = []
    if weight_table.is_table([each for each in lines if not each[1].lstrip().startswith("#")]):
        # A cell may hold a #, so in a table only a whole line can be a comment.
        rows = weight_table.rows_of(_lines(text))
        written = weight_table.without_weights(written, rows)
        weights = _weighed_words(rows, length, written, notes)
        words = list(weights)
    else:
        check_size(len(text), MAX_TEXT if length is None else MAX_LIST)
        words, weights = _listed_words(lines, length, written, notes), {}
    if heading := notes.get("heading"):  # That line has its own note.
        written = [(number, line) for number, line in written if number != heading.line]
    if lost := left_out(written, len(words[0]), words):
        notes |= _notes_on(lost, dict(lines), rows[0].line if rows else 0)
    return words, weights


def _without_codes(line: str, in_capitals: bool) -> str:
    """Take off a Hunspell entry what cannot be a word: fields such as po:verb, and flags that are
    in neither lower case nor title case. If the whole list is `in_capitals`, its flags all stay.

    >>> _without_codes("bake/DSGM po:verb", False), _without_codes("bake/cake", False)
    ('bake/', 'bake/cake')
    """
    word, slash, rest = re.sub(r"\s[a-z]{2}:\S+", "", line).partition("/")
    flags = re.split(r"[\W0-9_]", rest, maxsplit=1)[0]
    is_like_a_word = flags.islower() or flags.istitle() or in_capitals
    return word + slash + (rest if is_like_a_word else rest.removeprefix(flags))


def _notes_on(lost: list[LeftOut], read: dict[int, str], first_row: int) -> _Notes:
    """Make one note for each way in which words were left out. `read` has the lines without any
    Hunspell flags, and `first_row` is the line on which the rows of a table begin, or 0."""
    from keypeg._notation.left_out import note_on

    fates: dict[str, list[LeftOut]] = {}
    for each in lost:
        fate = ""
        if each.word in each.text.partition("/")[2] and "/" not in read[each.line]:
            fate = "follows a slash, so it is taken as Hunspell flags"
        elif each.line < first_row or each.word in each.text.rpartition(":")[0]:
            fate = "is taken as part of a heading"
        fates.setdefault(fate, []).append(each)
    return {fate: note_on(alike, fate) for fate, alike in fates.items()}


def _weighed_words(
    rows: list[Weighed], length: int | None, written: _Lines, notes: _Notes
) -> dict[str, int]:
    from keypeg._lists import weight_table

    if length is not None:
        if rows and not any(row.code.isalpha() or is_equation(row.code) for row in rows):
            weight_table.exact_weights(rows, str)  # Its error says how to lay the table out.
        picked = set(_picked([row.code for row in rows], length, written))
        if rows[-1].code in picked:
            weight_table.refuse_sum(rows)
        rows = [row for row in rows if row.code in picked]
    size = len(rows[0].code) if rows else 0
    return _whole(weight_table.exact_weights(rows, lambda word: _word(word, size)), notes)


def _listed_words(lines: _Lines, length: int | None, written: _Lines, notes: _Notes) -> list[str]:
    from keypeg._lists.listing import read_list
    from keypeg._notation.sources.words import KEEP_HEADING

    headings: _Lines = []
    if lines[1:] and is_column_name(lines[0][1]):
        headings, lines = lines[:1], lines[1:]
    if length is not None:
        items = [item for number, line in lines for item in _items(number, line, length, notes)]
        words = [*dict.fromkeys(map(capitals, _picked(items, length, written)))]
    elif lines and any(map(is_equation, re.findall(_ITEM, lines[-1][1]))):
        lines = [(number, re.sub(_LEAD, "", line)) for number, line in lines]
        size = len(re.findall(_ITEM, lines[-1][1])[0])
        return _each(lines[lines[0][1].isalpha() :], lambda word: _word(word, size))
    else:
        words = read_list(lines, None if headings else lambda *line: headings.append(line))
    for number, line in headings:
        name = line.strip(' \t,;|":')
        if name.isalpha() and len(name) == len(words[0]) and capitals(name) not in words:
            reason = f"{quote(name)} is taken as a heading"
            notes["heading"] = Note(reason, line=number, remedy=Remedy(KEEP_HEADING))
    return words


def _picked(items: list[str], length: int, written: _Lines) -> list[str]:
    """Pick the words of one length. If there are none, an error names any line that holds one."""
    from keypeg._lists.listing import not_only_words
    from keypeg._notation.left_out import left_out

    try:
        return of_length(items, length)
    except IllegalError:
        for lost in left_out(written, length, ()):
            if not is_column_name(lost.text):
                raise not_only_words(lost.line, lost.text) from None
        raise


def _items(number: int, line: str, length: int, notes: _Notes) -> list[str]:
    """Return the items on one line of a list of mixed lengths. If a word may come from a remark,
    the line is refused or gets a note."""
    from keypeg._lists.listing import not_only_words

    if line.isalpha():
        return [line]
    label, colon, rest = (text := re.sub(_LEAD, "", line)).partition(":")
    if text.rstrip().endswith(":"):  # The whole line is a heading.
        return []
    text = rest if colon and is_column_name(label.strip().rpartition(" ")[2]) else text
    wrapped = (re.fullmatch(_WRAPPED, item) for item in re.findall(_ITEM, text))
    items = [found[2] for found in wrapped if found and found[2]]
    if any(map(is_equation, items)):
        return items
    bare = [item.strip(".*•") for item in items]
    if bare[1:] and all(len(word) == length and word.isalpha() for word in bare):
        return bare  # No other length is here, so a full stop does not mark an abbreviation.
    if items[1:] or re.search(_REMARK, text):
        if not any(len(word) == length for word in re.findall(r"\w+", text)):
            return []
        is_mixed = any(len(item) != length for item in items)
        has_phrase = re.search(r"[,;|\t]", text.strip(" \t,;|")) and re.search(r"\w +\w", text)
        if re.search(_REMARK, text) or (is_mixed and has_phrase):
            raise not_only_words(number, line)
        if is_mixed and (taken := [i for i in items if len(i) == length and i.isalpha()]):
            reason = f"{quote(taken[0])} in {quote(line.strip())} is taken as a word"
            notes.setdefault("several", Note(f"{reason}, as in any similar line", line=number))
    return items


def _lines(text: str, comment: str = r"^\s*#.*") -> _Lines:
    """Cut off each `comment`, and return the numbered lines that hold more than separators or a
    code fence. A ligature that a typesetter made of two or three letters becomes those letters."""
    from keypeg._notation.text import composed

    expect(text, str)
    check_size(len(text), MAX_LIST, "the list")
    text = re.sub("[\ufb00-\ufb06]", lambda found: unicodedata.normalize("NFKC", found[0]), text)
    lines = composed(text.removeprefix("\ufeff")).splitlines()
    cut = (re.sub(comment, "", line).rstrip() if "#" in line else line for line in lines)
    return [
        (number, line)
        for number, line in enumerate(cut, 1)
        if line.strip(' \t,;|"') and not line.lstrip().startswith("sep=")
        if line.strip().rstrip(LETTERS.lower()) != "```"
    ]


def _each(lines: _Lines, parse: Callable[[str], str]) -> list[str]:
    codes: list[str] = []
    for number, line in lines:
        try:
            codes += map(parse, re.findall(_ITEM, line))
        except InputError as error:
            raise amend(error, line=number) from None
    return codes


def _word(word: str, size: int) -> str:
    if not (word.isalnum() or is_equation(word)):
        raise MalformedError(f"{quote(word)} is not a word")
    if len(word) != size:
        raise wrong_length(word, size)
    return capitals(word)


def _guesses(text: str, game: Game, length: int | None, notes: _Notes) -> list[str]:
    if not game.words:
        return _each(_lines(text), game.parse_code)
    guesses = _words_and_weights(text, length, notes)[0]
    if len(first := guesses[0]) != game.pegs:
        raise IllegalError(
            f"{quote(first)} has {len(first)} letters, but the secrets have {game.pegs}",
            line=next((number for number, line in _lines(text) if first in capitals(line)), None),
        )
    return guesses


def _weights(text: str, reading: Reading, notes: _Notes) -> dict[str, int]:
    from keypeg._io import cells
    from keypeg._lists import weight_table

    def secret(written: str) -> str:
        if written.lower() == _OTHERS and not game.is_secret(capitals(written)):
            return _OTHERS
        if game.symbols.isdecimal() and len(number := cells.code(written)) == game.pegs:
            written = number  # A spreadsheet saved the code as a number, such as 1112.0.
        if not game.is_secret(code := reading.parse_code(written)):
            raise IllegalError(f"{quote(written)} has a weight, but cannot be the secret")
        return code

    game = reading.game
    if game.size > MAX_WORDS:
        raise IllegalError(f"a game with weights has at most {MAX_WORDS:,} secrets")
    weights = weight_table.exact_weights(weight_table.rows_of(_lines(text)), secret)
    others = weights.pop(_OTHERS, None)
    for code in game.codes():
        if code not in weights:
            if others is None:
                remedy = Remedy(f"a line like {_OTHERS},1 weighs every secret that is not listed")
                raise IllegalError(f"the secret {code} has no weight", remedy=remedy)
            weights[code] = others
    return _whole(weights, notes)


def _whole(exact: dict[str, Fraction], notes: _Notes) -> dict[str, int]:
    weights, are_rounded = made_whole(exact)
    normalized(tuple(weights.values()))  # Check them now, so that an error names this list.
    if are_rounded:
        reason = (
            "the weights have more digits than the search takes, so they are rounded to whole "
            f"numbers that add up to {sum(weights.values()):,}. Every total and proof is for "
            "these rounded weights, and may not hold for those that were given"
        )
        notes["rounded"] = Note(reason)
    return weights
