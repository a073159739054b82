"""Read a grid of tiles as Wordle shares it, with the words written above or below it."""

import re

from keypeg._notation.grammar.patterns import many, one, some
from keypeg._notation.grammar.replies import read_reply
from keypeg._notation.grammar.rows import LEAD
from keypeg._notation.kinds import Kind as K
from keypeg._notation.sheet import Sheet, Written
from keypeg._notation.text import Line
from keypeg._notation.tokens import Lexer, Token

_TILES = re.compile(r"\s*(?:(?:[🟩🟨🟧🟦🟪🟫🟥⬛⬜]|:[a-z_]{1,20}_square:) ?){3,64}")
_BETWEEN = many(one(K.COMMA, K.SEMICOLON, K.QUOTE, K.SLASH, K.EQUALS, K.DASH, K.BAR, K.DOT))
_PLAYED = some(one(K.WORD, K.SYMBOLS) + _BETWEEN)


def is_tiles(line: Line) -> bool:
    return bool(_TILES.fullmatch(line.text))


def read(sheet: Sheet, lines: list[Line], lexer: Lexer) -> list[Line]:
    """Pair the lines of tiles with as many words, in order, and return the other lines."""
    grid = {line: lexer.tokens(line.text, line.number) for line in lines if is_tiles(line)}
    size = len(next(iter(grid.values()), ()))
    played = {line: _words_in(line, size, lexer) for line in lines if grid and line not in grid}
    words = [word for each in played.values() for word in each]
    rows = [*grid.items()]
    while len(rows) > len(words) and {token.text for token in rows[-1][1]} == {"⬜"}:
        rows.pop()  # It is not played yet.
    pairs = [(tuple(word.text), *row) for word, row in zip(words, rows, strict=False)]
    replies = [read_reply(tiles, guess, lexer.known) for guess, _, tiles in pairs]
    if not words or len(words) != len(rows) or not all(replies):
        return lines
    for (guess, line, _), said in zip(pairs, filter(None, replies), strict=True):
        sheet.add(Written(guess, said, sheet.whole(line.number)))
    return [line for line in lines if line not in grid and not played[line]]


def _words_in(line: Line, size: int, lexer: Lexer) -> list[Token]:
    """The words of a line that holds only guesses, after any label."""
    tokens = lexer.tokens(line.text[:200], line.number)
    for start in sorted(LEAD.ends(tokens) | (one(K.WORD) + one(K.COLON)).ends(tokens)):
        words = [token for token in tokens[start:] if token.has(K.WORD, K.SYMBOLS)]
        if _PLAYED.matches(tokens[start:]) and {len(word.text) for word in words} == {size}:
            return words
    return []
