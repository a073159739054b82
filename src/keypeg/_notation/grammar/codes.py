"""The grammar of a code.

code  = solid | run
solid = a character for each peg, with nothing between   1122  RRGG  12__  12--  2c5f  CRANE
run   = pegs of one sort, all parted in one way          1 1 2 2   red, green and blue   🔴🔴🟢
"""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from keypeg._model.game import MAX_PEGS
from keypeg._model.rows import BLANK
from keypeg._notation.colors import HUES
from keypeg._notation.kinds import Kind
from keypeg._notation.sheet import USUAL_PEGS, Known, Pegs
from keypeg._notation.tokens import Token, Tokens
from keypeg._notation.wordlike import in_usual_letters, like_words

_BETWEEN_PEGS = frozenset(["", " ", ",", ";", "|", "-", " - ", ".", "/", "][", ")("])
_COLOR_NAME = re.compile(f"(?i){'|'.join(HUES)}")
_AROUND = Kind.OPEN, Kind.CLOSE, Kind.QUOTE, Kind.DOT, Kind.QUERY
_UNSEEN = str.maketrans("", "", " \t\"'`")
_MOST_CUT = 6  # In an unknown game, a long run is split into guesses of at most this many pegs.


class Code(NamedTuple):
    pegs: Pegs
    start: int  # Its first token.
    end: int
    is_word: bool = False  # Whether it may as well be a word of some sentence.
    between: str | None = None  # What separates the pegs of a run. A solid code has `None`.
    is_cut: bool = False  # Whether it is only the start of a longer run.


def codes_at(tokens: Tokens, start: int, known: Known) -> list[Code]:
    """Every code that can begin at this token."""
    if start == len(tokens) or (start and is_joined(tokens[start - 1], tokens[start])):
        return []
    codes = [*_solids(tokens, start, known), *_runs(tokens, start, known)]
    fewest = min(known.pegs or 2, 2)
    return [code for code in codes if len(code.pegs) >= fewest and {*code.pegs} != {BLANK}]


def whole_code(tokens: Tokens, known: Known) -> Code | None:
    """Return the code that takes up all these tokens, apart from punctuation around it."""
    inner = [at for at, token in enumerate(tokens) if not token.has(*_AROUND)] or [0]
    codes = [code for at in {0, inner[0]} for code in codes_at(tokens, at, known)]
    whole = (c for c in codes if c.end == len(tokens) or (c.end > inner[-1] and not c.is_cut))
    return max(whole, key=lambda code: (not code.is_word, len(code.pegs)), default=None)


def is_joined(before: Token, token: Token) -> bool:
    """Whether two tokens are parts of one word, as those of 2c5f and 12__ are."""
    return not token.gap and _is_solid(before) and _is_solid(token)


def _is_solid(token: Token) -> bool:
    has_case = token.text.lower() != token.text.upper()
    return token.has(Kind.NUMERAL, Kind.BLANK) or (token.text.isalpha() and has_case)


def _solids(tokens: Tokens, start: int, known: Known) -> Iterator[Code]:
    """Yield the solid code that begins here. If a reply may touch it, as in RRGG11, also yield its
    first part."""
    first, size = tokens[start], known.pegs or USUAL_PEGS
    if first.has(Kind.SYMBOLS):
        yield Code(tuple(first.text), start, start + 1)
        return
    following = tokens[start + 1 : start + 2 * MAX_PEGS]
    glued = [first, *itertools.takewhile(lambda token: not token.gap, following)]
    holed = [*itertools.takewhile(lambda t: _is_solid(t) or t.has(Kind.DASH, Kind.DOT), glued)]
    text = "".join(token.text for token in holed).replace(".", "-")
    if len(text) == size and "--" in text and text.lower().strip("-bwxogy"):
        yield _word(text.replace("-", BLANK), start, start + len(holed), known)
        return
    is_part = (lambda token: token.text.isalnum()) if known.words else _is_solid
    parts = [*itertools.takewhile(is_part, glued)]
    text = "".join(token.text for token in parts)
    names = _COLOR_NAME.findall(text)
    if names[1:] and "".join(names) == text and not known.words:
        yield Code(tuple(names), start, start + len(parts))
    elif text:
        yield _word(text, start, start + len(parts), known, first.has(Kind.UNKNOWN))
    is_cut = len(first.text) == size if first.has(Kind.NUMERAL) else len(first.text) > 2
    if parts[1:] and is_cut and first.has(Kind.NUMERAL) != parts[1].has(Kind.NUMERAL, Kind.BLANK):
        yield _word(first.text, start, start + 1, known)._replace(is_cut=True)


def _word(text: str, start: int, end: int, known: Known, is_unknown: bool = True) -> Code:
    """Make a solid code, and judge whether it could also be an ordinary word."""
    letters = {*text.upper()} - {BLANK}
    is_usual = in_usual_letters("".join(letters)) or letters <= {*known.symbols.upper()[:16]}
    is_usual = is_usual or letters <= {name[0].upper() for name in known.colors}
    is_spoken = (like_words([tuple(text)]) or len(text) < 3 or text.istitle()) and text.isalpha()
    is_spoken &= not (text.isupper() and is_unknown and text[2:] != "")
    is_hexadecimal = letters <= {*"0123456789ABCDEF"} and len(text) > 3 and not text.isalpha()
    is_sure = text.isdecimal() or is_hexadecimal or BLANK in text or (is_usual and not is_spoken)
    return Code(tuple(text), start, end, is_word=known.words or not is_sure)


def _sort_of(token: Token, known: Known) -> Kind | None:
    """Return the sort of peg that a token can be. All the pegs of a run are of one sort."""
    if token.has(Kind.BLANK) or token.key in ("blank", "empty"):
        return Kind.BLANK
    if token.has(Kind.LETTER) or (token.has(Kind.HUE, Kind.PICTURE) and not known.words):
        return Kind.PICTURE if token.has(Kind.PICTURE) else Kind.HUE
    is_peg = len(token.text) == 1 or 10 <= (token.number or 0) <= len(known.symbols)
    return Kind.NUMERAL if token.has(Kind.NUMERAL, Kind.SYMBOLS) and is_peg else None


def _runs(tokens: Tokens, start: int, known: Known) -> Iterator[Code]:
    """Yield the longest run from here, and each first part of it that could be a guess whose reply
    is the rest, as in "1 1 2 2 1 0"."""
    pegs: list[str] = []
    ends: list[int] = []
    sorts: set[Kind] = set()
    between, joint = "", ""
    for at, token in enumerate(tokens[start : start + 4 * MAX_PEGS + 12], start):
        joint += token.gap
        # After a color's name, "or" is not short for orange.
        is_or = token.key == "or" and pegs and pegs[-1][2:]
        if is_or or not (sort := _sort_of(token, known)):
            joint += "&" if token.has(Kind.OR) else token.text
            if not pegs or len(joint.strip()) > 5:
                break
            continue
        plain = joint.translate(_UNSEEN)
        plain = " - " if plain == "-" and joint[1:] else plain or " " * bool(joint)
        between = plain if len(pegs) == 1 else between
        is_last = len(pegs) > 1 and plain in ("&", ",&")  # As in "red, green and blue".
        is_quoted = '"' in joint and len(pegs) > 1 and tokens[ends[0]].text != '"'
        is_wide = joint.isspace() and joint != " " and len(pegs) > 2
        is_wide = is_wide and _is_tight(tokens[start + 1 : at])
        is_label = between == " " and token.has(Kind.LETTER) and _has_count(tokens[at + 1 : at + 2])
        sorts |= {sort} - {Kind.BLANK}
        is_parted = (plain != between or plain not in _BETWEEN_PEGS) and not is_last
        if len(pegs) > MAX_PEGS + 2:
            break
        if pegs and (is_parted or is_quoted or is_wide or is_label or len(sorts) > 1):
            break
        pegs.append(BLANK if sort is Kind.BLANK else token.text)
        ends.append(at + 1)
        joint = ""
    if len(pegs) < min(known.pegs or 2, 2) or (known.words and len(pegs) != known.pegs):
        return
    yield Code(tuple(pegs), start, ends[-1], known.words, between)
    sizes = {len(pegs) - 2, len(pegs) - 1, *range(3, _MOST_CUT + 1)} - {0, 1, 2}
    for size in sorted({known.pegs} if known.pegs else sizes):
        if 0 < size < len(pegs):
            yield Code(tuple(pegs[:size]), start, ends[size - 1], False, between, is_cut=True)


def _is_tight(tokens: Tokens) -> bool:
    return all(len(token.gap) < 2 and len(token.text) == 1 for token in tokens)


def _has_count(following: Tokens) -> bool:
    """Whether a number touches the letter before these tokens, as in B1W0."""
    return any(token.has(Kind.NUMERAL) and not token.gap for token in following)
