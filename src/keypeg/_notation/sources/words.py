"""Recognize a text that lists the words of a game, and take the words out of it.

A list may be long, so its lines are not cut into tokens. The lines that are left are read like any
other board.
"""

import itertools
import re

from keypeg._errors import MalformedError, quote
from keypeg._errors.messages import Remedy
from keypeg._errors.questions import Answer
from keypeg._model.game import MAX_WORDS
from keypeg._model.symbols import capitals
from keypeg._notation.colors import hue_of
from keypeg._notation.grammar.replies import read_reply
from keypeg._notation.kinds import Kind as K
from keypeg._notation.lexicon import ENGLISH, fold, words_of
from keypeg._notation.sheet import Sheet, check_count, wrong_length
from keypeg._notation.sources import grid
from keypeg._notation.text import Line
from keypeg._notation.tokens import Lexer
from keypeg._notation.wordlike import in_usual_letters, is_column_name, like_words

_WORD = re.compile(r"\w+")
_BETWEEN = r"""\s,;|/"'`*•.\[\]"""
# A bullet, a number or a label, and then the words that begin a line.
_LIST = re.compile(
    rf"\s*(?:-\s|#?(?P<number>[0-9]{{1,6}})[.):\s,;]|(?P<label>[\w ]{{1,20}}):(?=\W*[^\W0-9]))?"
    rf"(?P<words>(?:[{_BETWEEN}]*+[^\W0-9_]++(?!\w))*+)[{_BETWEEN}]*+"
)
KEEP_HEADING = "if it is one of the words, write it on the next line too"
_FEWEST = 3  # A list is recognized only if it has this many words, of this many letters.
_LINES_SAMPLED = 2000


def leading_words(text: str) -> tuple[list[str], re.Match[str]]:
    found = _LIST.match(text)
    assert found  # Every part of the pattern is optional.
    return _WORD.findall(found["words"]), found


def first_list(lines: list[Line]) -> list[str]:
    """Find the first three or more words of one length that have nothing else between them."""
    words: list[str] = []
    for _, text in lines[:_LINES_SAMPLED]:
        leading, found = leading_words(text)
        is_all = found.end() == len(text)
        alike = [*itertools.takewhile(lambda word: len(word) == len(leading[0]), leading)]  # noqa: B023
        is_all &= len(alike) == len(leading)
        words += alike if is_all else ["", *alike * (len(alike) > _FEWEST), ""]
    runs = ([*run] for size, run in itertools.groupby(words, len) if size >= _FEWEST)
    return next((run for run in runs if len({*run}) >= _FEWEST), [])


def are_listed(lines: list[Line]) -> bool:
    """Whether a text lists words, and is not a board under a title."""
    words = [*map(capitals, first_list(lines)[:_LINES_SAMPLED])]
    # With so few letters, every second word would be a reply such as GYBBG.
    listed = {*words} if len({*"".join(words[1::2])}) > 3 or not words[3:] else set()
    texts = [text.upper() for _, text in lines[:_LINES_SAMPLED]]
    rows = [text for text in texts if leading_words(text)[1].end() < len(text) or text[0] == ">"]
    others = {word for text in rows for word in _WORD.findall(text)}
    if "LIKENESS" in others and len(rows) < len(texts):
        return True
    played = {text.split()[0] for text in rows}
    for first, *second in map(str.split, texts):  # Two words are enough if the first is played.
        is_word = len(second) == 1 and like_words([tuple(second[0])]) and _is_ordinary(second[0])
        if is_word and first in played and len(first) == len(second[0]) and len({*second[0]}) > 3:
            return True
    is_played = len(listed) > 5 or not rows or not others.isdisjoint(listed)
    # Every line is a row, with a word for each peg.
    is_board = len(rows) > 1 and len(rows) == len(texts)
    is_list = is_played and sum(map(_is_ordinary, listed)) >= _FEWEST
    return is_list and not is_board and not any(map(grid.is_tiles, lines[:_LINES_SAMPLED]))


def _is_ordinary(word: str) -> bool:
    """Whether the word is not a color, a code such as AABB, or a key peg such as PICO."""
    meaning = words_of(ENGLISH).get(fold(word))
    return not (in_usual_letters(word) or (meaning and meaning.label) or hue_of(word))


def size_of(lines: list[Line]) -> int | None:
    """Return the length of the listed words, or of the first word if there are fewer than three."""
    leading = (leading_words(text.lstrip("> "))[0] for _, text in lines[:_LINES_SAMPLED])
    words = first_list(lines) or [w for each in leading for w in each if not is_column_name(w)]
    return len(words[0]) if words else None


def without_list(sheet: Sheet, lines: list[Line], lexer: Lexer) -> list[Line]:
    """Add the listed words to the sheet, and give what is left of the lines."""
    size, rest, listed = lexer.known.pegs or 0, [], set[str]()
    if lines[1:] and is_column_name(first := lines[0].text) and first[-1] != ":":
        is_alike = len(first) == size and first.isupper() == lines[1].text.isupper()
        is_alike &= first.istitle() == lines[1].text.istitle()
        if not is_alike or capitals(first) == capitals(lines[1].text):
            sheet.pass_over(sheet.whole(lines[0].number))
        else:
            remedy = Remedy(f"{KEEP_HEADING}; if not, take it out")
            error = MalformedError(f"{quote(first)} may be a heading or a word", remedy=remedy)
            as_word = Answer(f"listed: {first}", "it is one of the words")
            sheet.ask(error, sheet.whole(lines[0].number), as_word, is_remark=True)
        lines = lines[1:]
    for line, below in zip(lines, [*lines[1:], Line(0, "")], strict=False):
        if len(line.text) == size == len(below.text) and (line.text + below.text).isalpha():
            words = [line.text]
        else:
            words, end = _listed_in(line.text, below.text, listed, lexer)
            if end < len(line.text):
                rest.append(Line(line.number, " " * end + line.text[end:]))
        for word in words:
            if len(word) == size:
                sheet.words.append(word)
                listed.add(capitals(word))
            elif not lexer.known.length:
                sheet.ask(wrong_length(word, size), sheet.whole(line.number), is_remark=True)
                break
        check_count(len(sheet.words), MAX_WORDS, "words")
    return rest


def _listed_in(text: str, below: str, listed: set[str], lexer: Lexer) -> tuple[list[str], int]:
    """Return the words that a line lists, and the column where they end. A title or a row lists
    none."""
    (words, found), size = leading_words(text), lexer.known.pegs
    fitting = [*itertools.takewhile(lambda word: len(word) == size, words)]
    again = [capitals(word) in listed for word in [found["label"] or "", *words[:2]]]
    if not words or again[0] or (again[1] and (found["label"] or again[1:] == [True, False])):
        return [], 0
    if found.end() < len(text):  # A row follows, and the last of these words is its guess.
        first = lexer.tokens(" ".join(fitting))[0] if len(fitting) == 2 else None
        is_label = bool(first and first.has(K.GUESS, K.ATTEMPT, K.TURN, K.BEFORE_REPLY))
        starts = [word.start() for word in _WORD.finditer(text, found.start("words"))]
        is_guess = len(words) == len(fitting) or words[-1] not in fitting
        count = 0 if is_label else max(len(fitting) - is_guess, 0)
        return fitting[:count], starts[count] if count else 0
    if words[1:]:
        is_list = lexer.known.length or 2 * sum(len(word) == size for word in words) > len(words)
    elif fitting:
        is_list = not (found["number"] and again[1]) and not _is_reply(below, words[0], lexer)
    else:
        is_list = lexer.known.length or lexer.tokens(words[0])[0].has(K.UNKNOWN)
    return (words, len(text)) if is_list else ([], 0)


def _is_reply(text: str, guess: str, lexer: Lexer) -> bool:
    """Whether a line is only a reply, and neither more words nor a row of its own."""
    words, found = leading_words(text[:400].lstrip("> "))
    if found.end() == len(found.string) and " " not in text.strip():
        return False
    is_row = any(len(word) == len(guess) and not word.istitle() for word in words[:1])
    tokens = lexer.tokens("\n" + text[:400])
    return not is_row and read_reply(tokens, tuple(guess), lexer.known) is not None
