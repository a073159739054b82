"""Find a table's header, and work out what each column holds."""

import enum
import functools
import re
from typing import NamedTuple

from keypeg._io import cells
from keypeg._notation.grammar.clauses import read_label
from keypeg._notation.grammar.codes import whole_code
from keypeg._notation.grammar.patterns import ANY, many, maybe, one, unless
from keypeg._notation.grammar.replies import with_labels
from keypeg._notation.kinds import Kind as K
from keypeg._notation.marks import COLOR, EMPTY, MARKS, MISPLACED, ONLY_TILES, families
from keypeg._notation.sheet import check_size
from keypeg._notation.tokens import Lexer, Tokens, has_any, written

WORDS = " "  # The separator of a header that is only a series of words.
SEPARATORS = ("\t", "|", ";", ",", "  ", WORDS)
_QUALITY = one(K.GOOD, K.BAD)
# The name of one column in a series of words, as in "Guess Wrong place Black pegs".
_NAME = _QUALITY + maybe(one(K.COLOR) + maybe(one(K.COMMA)) + _QUALITY) + one(K.PLACE, K.COLOR)
_NO_NAME = one(K.OPEN, K.CLOSE, K.SLASH, K.COMMA, K.COLON, K.IS, K.BEFORE_GUESS)
_NAME |= unless(_NO_NAME) + ANY + maybe(one(K.PEG))
_IDLE = K.HASH, K.BLANK, K.DOT, K.FILLER, K.BEFORE_GUESS, K.OPEN, K.CLOSE, K.SLASH
_INTRODUCTION = one(K.UNKNOWN, K.PLACE) + one(K.COLON)  # "Format: guess white black".
# The only numbers that a header has are like those of "Peg 1, Peg 2" and "Code (4 pegs)".
_NUMBERED = re.compile(r"[^\W0-9]\D*1\D+2\D|^\W*1\W+2\W+3|\([0-9] \w")
_LONGEST = 1000  # The most characters in a header, not counting empty cells at its end.


class Role(enum.Enum):
    """What a column holds. If a name suggests several roles, the first of these wins."""

    REPLY, GUESS, GUESS_OR_TURN, TURN, PLAYER, PEG, COUNT, OTHER = range(8)


_NAMED = {
    K.REPLY: Role.REPLY,
    K.CLUE: Role.REPLY,
    K.GUESS: Role.GUESS,
    K.ATTEMPT: Role.GUESS_OR_TURN,
    K.TURN: Role.TURN,
    K.HASH: Role.TURN,
    K.PLAYER: Role.PLAYER,
    K.TITLE: Role.PLAYER,
}
GUESSES = Role.GUESS, Role.GUESS_OR_TURN, Role.PEG


class Column(NamedTuple):
    name: str
    role: Role
    labels: tuple[str, ...] = ()  # The label of its count, or of each number in its reply.


class Header(NamedTuple):
    separator: str
    columns: list[Column]

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(label for column in self.columns for label in column.labels)

    def having(self, *roles: Role) -> list[int]:
        return [index for index, column in enumerate(self.columns) if column.role in roles]


def cells_of(text: str, separator: str) -> list[str]:
    if separator in (WORDS, "  "):
        return re.split(f"{separator}+", text.strip())
    if separator == "|":
        return [*map(cells.bare, text.strip().removeprefix("|").split("|"))]
    return cells.split(text, separator)


def read_header(text: str, below: str, lexer: Lexer) -> Header | None:
    """Read a line as a header. It must name a reply or its counts, and must not hold a guess."""
    filled, text = len(text.rstrip('\t|;, "')), text[:_LONGEST]
    has_count = re.search(r"\b[0-9]\b|[0-9][A-Za-z][0-9]", text) and not _NUMBERED.search(text)
    if has_count or re.search(r"[0-9]{3}|^\s*#[^,;|\t]*$", text):
        return None
    tokens = lexer.tokens(text)
    words = tokens[max(_INTRODUCTION.ends(tokens), default=0) :]
    for separator in (each for each in SEPARATORS if each in text.strip(" ")):
        if separator == WORDS:
            names = [written(words[start:end]) for start, end in _NAME.spans(words)]
        else:
            names = cells_of(text, separator)
        header = Header(separator, columns_of(names, lexer))
        if is_header(header, lexer) and _heads(header, below):
            check_size(filled, _LONGEST, "the table's header")
            # "W = white, B = black" is a legend, and "Cows and Bulls" a title.
            is_prose = has_any(tokens[1:2], K.EQUALS, K.OR) or "&" in text or text.count("=") > 1
            is_prose |= sum(token.has(K.IS) for token in tokens) > 1
            return None if is_prose and not header.having(*GUESSES) else header
    return None


def is_header(header: Header, lexer: Lexer) -> bool:
    labels, named = header.labels, header.having(*GUESSES)
    others = [header.columns[index].name for index in header.having(Role.OTHER)]
    is_sound = ONLY_TILES.isdisjoint(labels) and len({*labels}) == len(labels)
    is_sound &= len(MARKS.intersection(labels)) < 3 and bool(lexer.known.marks or families(labels))
    has_counts = header.having(Role.REPLY, Role.COUNT) if named else labels[1:]
    if not (is_sound and has_counts) or any(_is_data(name, lexer) for name in others):
        return False
    # In a series of words, an unknown one shows that the line is a sentence.
    return header.separator != WORDS or all(one(K.LEFT).matches(lexer.tokens(n)) for n in others)


def _heads(header: Header, below: str) -> bool:
    """Whether the line below supports the header. `1 2 3 4 B W` may instead be a row, and `black
    white` a reply, so such a line is a header only if counts stand below it."""
    pegs = [header.columns[index].name for index in header.having(Role.PEG)]
    if header.separator == WORDS and pegs and not header.having(Role.COUNT):
        return False
    is_named = header.having(*GUESSES) and (header.having(Role.REPLY) or not pegs)
    if header.separator == WORDS and len(header.columns) < 3 and not header.labels[1:]:
        return False  # In a game of words, "guess: black" may be a row.
    if is_named or any(name[1:] for name in pegs):
        return True
    row = cells_of(below[:_LONGEST], header.separator)
    if len(row) != len(header.columns) or not header.having(Role.COUNT):
        return not pegs and bool(re.search(r"[0-9]\W+[0-9]", below))
    return all(re.match("[0-9?]", row[index]) for index in header.having(Role.COUNT))


def _is_data(name: str, lexer: Lexer) -> bool:
    """Whether a cell is a code, a number or a reply, and so cannot be the name of a column."""
    tokens = lexer.tokens(name.rpartition(": ")[2].lstrip("-*• "))
    code = whole_code(tokens, lexer.known)
    numbers = [at for at, token in enumerate(tokens) if token.has(K.NUMERAL)]
    is_ordinal = has_any(tokens[1:2], K.BEFORE_GUESS)
    is_peg = one(K.HUE, K.LETTER, K.PICTURE).matches(tokens) or "=" in name[1:]
    is_number = numbers[1:] or (numbers == [0] and not is_ordinal)
    return bool(is_peg or is_number or (code and not code.is_word))


def columns_of(names: list[str], lexer: Lexer) -> list[Column]:
    """A series of names such as `Peg 1`, `Peg 2` or `A`, `B`, `C` gives each peg a column."""
    columns = [_column(name, lexer) for name in names]
    stems = [name.lower()[:-1].strip() for name in names]
    # The key of a name is the digit or the lone letter that ends it.
    keys = [
        name.lower()[-1:] if len(name) == 1 or name[-1:].isdigit() or name[-2:-1] == " " else ""
        for name in names
    ]
    for series in "123456789", "0123456789", "abcdefghij":
        start = end = [*keys, series[0]].index(series[0])
        while end < len(keys) and keys[end] == series[end - start : end - start + 1] != "":
            end += 1
        if len({*stems[start:end]}) != 1:
            continue
        is_word = all(char.isalpha() or char in "_ " for char in stems[start])
        if is_word and end - start > (1 if stems[start] else 2):
            columns[start:end] = (Column(name, Role.PEG) for name in names[start:end])
    return columns


@functools.lru_cache(maxsize=32)  # Each line is tried as a header, and lines share their words.
def _column(name: str, lexer: Lexer) -> Column:
    """If a name such as "Code (4 pegs)" is not understood, try it without the brackets."""
    role, labels = _meaning(lexer.tokens(name))
    if role is Role.OTHER and "(" in name:
        role, labels = _meaning(lexer.tokens(name.partition("(")[0]))
    return Column(name, role, labels)


def _meaning(tokens: Tokens) -> tuple[Role, tuple[str, ...]]:
    roles = [_NAMED[kind] for token in tokens for kind in token.kinds & _NAMED.keys()]
    if has_any(tokens, K.LEFT):  # "Tries left".
        return Role.OTHER, ()
    if tokens[1:] and roles[1:] and tokens[-1].key in ("#", "no", "no .", "number"):
        return Role.TURN, ()
    words = [t for t in tokens if t.has(K.LABEL, K.IN) or not (t.text == "*" or t.has(*_IDLE))]
    words = words or list(tokens)
    said = with_labels([t for t in words if t.has(K.LABEL) or not t.has(K.TURN, K.REPLY)])
    if written(said).lower() in ("wb", "bw"):
        return Role.REPLY, tuple(said[0].key)
    has_picture = said[1:] and said[-1].key in MARKS and not said[-1].text.isascii()
    if has_picture and said[-2].has(K.LABEL, K.PEG):
        said = said[:-1]  # "White ⚪".
    labels = tuple(token.label for token in said if token.has(K.LABEL))
    if len(labels) == 2 and many(one(K.LABEL, K.COMMA, K.AND, K.PEG)).matches(said):
        return Role.REPLY, labels
    label = MISPLACED if written(said).lower() == "present" else read_label(said)
    if label and label != EMPTY and not (label == COLOR and len(said) == 1):
        return Role.COUNT, (label,)
    is_known = many(one(*_NAMED, K.PEG, K.OF, K.AND, K.PLACE, K.BEFORE_REPLY)).matches(words)
    return (min(roles, key=lambda role: role.value) if roles and is_known else Role.OTHER), ()
