"""Cut lines into tokens. Every character except white space is in one, and keeps its place."""

import functools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from keypeg._errors import TooLargeError
from keypeg._errors.messages import Remedy
from keypeg._model.game import MAX_PEGS
from keypeg._model.rows import BLANK
from keypeg._notation.colors import chat_picture, hue_of
from keypeg._notation.kinds import Kind
from keypeg._notation.lexicon import ENGLISH, HAN, Meaning, fold, key_of, lexicon
from keypeg._notation.marks import is_form_of
from keypeg._notation.sheet import Known, Span

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_DATE = (
    r"(?<![\w.-])(?:(?:19|20)\d\d[-/.]\d\d[-/.]\d\d|\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d(?! \d\b)"
    rf"|\d\d[/.]\d\d[/.]\d\d|(?i:(?:\d\d? )?{_MONTH}\.? (?:\d\d?,? )?(?:19|20)\d\d)|\d\d:\d\d:\d\d"
    r"|(?<=\[)\d\d:\d\d(?=\]))(?![0-9])(?:T?,? ?\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?)?"
)
# A word ends before a capital inside it, as in blackPegs, and takes in the (s) of bull(s).
_WORD = rf"[^\W0-9_{HAN}](?:(?<=[a-z])[^\W0-9_A-Z{HAN}]|(?<![a-z])[^\W0-9_{HAN}])*(?i:\(e?s\))?"
_TOKEN = (
    rf"(?P<date>{_DATE}|https?://\S+)|(?P<arrow>(?<![-=+])(?:-{{1,3}}|={{1,2}})>)"
    rf"|(?P<chat>:[a-z_]{{0,20}}_(?:square|circle):)|[0-9]+|{_WORD}|\S"
)
# Unusual spellings of signs. Each replacement is as long as the original, so columns stay put.
_RESPELLED = {
    re.compile(r"\*\*(\w[^*]{0,200})(?<! )\*\*|\|\|(\w+)\|\||>!(\w+)!<"): r"``\1\2\3``",  # Markup.
    re.compile(r"(?i)(?<=[0-9]b)( ?)x(?=w)"): r"\1?",  # 1bxw
    re.compile(r"(?<=[^\x00-\x7f])( ?)x(?= ?[0-9])|(?<=\b[0-9])x(?= [^\W0-9]{3})"): "\\1\u00d7",
    re.compile(r"(?<=[a-z]{3})_(?=[a-z]{3})(?![a-z_]{0,20}(?:square|circle):)"): " ",  # black_pegs
}
_SIGNS = {char: kind for kind in Kind if not kind[0].isalpha() for char in kind}
_LONGEST_ENTRY = 8  # Tokens.
_MOST_STEPS = 250_000


class Token(NamedTuple):
    text: str
    key: str  # Its text without case or accents.
    kinds: frozenset[Kind]
    number: int | None
    label: str
    gap: str  # The white space before it.
    line: int = 0
    start: int = 0
    end: int = 0

    def has(self, *kinds: Kind) -> bool:
        return not self.kinds.isdisjoint(kinds)

    def unplaced(self) -> "Token":
        """The token without its place, so that it equals the same token anywhere else."""
        return Token(self.text, self.key, self.kinds, self.number, self.label, self.gap)


Tokens = Sequence[Token]


def has_any(tokens: Tokens, *kinds: Kind) -> bool:
    for token in tokens:  # noqa: SIM110 - This is called so often that a generator is too slow.
        if not token.kinds.isdisjoint(kinds):
            return True
    return False


def written(tokens: Tokens) -> str:
    return " ".join("".join(token.gap + token.text for token in tokens).split())


def span_of(tokens: Tokens) -> Span:
    return Span(tokens[0].line, tokens[0].start, tokens[-1].line, tokens[-1].end)


class Lexer:
    """Cuts the lines of one text, in one language, and bounds the work that is spent on it."""

    def __init__(self, known: Known, language: str = ENGLISH) -> None:
        self.known, self._steps = known, 0
        pattern = _TOKEN
        if known.symbols and not known.symbols.isalnum():  # The symbols may be punctuation.
            symbol = f"[{re.escape(known.symbols + BLANK)}]"
            size = known.pegs or f"2,{MAX_PEGS}"
            code = rf"""(?:{symbol}{{{size}}}|{symbol})(?![^\s,;=:"'])"""
            if known.words:  # An equation has any digits and signs, and tiles may touch it.
                code = rf"(?=\S?[0-9])[-+*/=0-9]{{{size}}}(?![0-9a-z])"
            pattern = rf"""(?P<symbols>(?<![^\s,;"']){code})|{_TOKEN}"""
        self._find = re.compile(pattern).finditer
        self._words, self._starts = lexicon(language, known.colors, known.marks)
        self._meaning = functools.cache(self._look_up)

    def spend(self, steps: int) -> None:
        """Count work, and refuse a text that needs too much. Only a jumble of numbers or clue words
        can reach the limit."""
        self._steps += steps
        if self._steps > _MOST_STEPS:
            remedy = Remedy("write one row to a line, like 1122=1b0w")
            raise TooLargeError("the text can be read in too many ways", remedy=remedy)

    def tokens(self, text: str, line: int = 0) -> list[Token]:
        """
        >>> [token.text for token in Lexer(Known()).tokens("RRGG: 1b, not a single whitePeg")]
        ['RRGG', ':', '1', 'b', ',', 'not a single', 'white', 'Peg']
        """
        if self.known.symbols.isalnum() or not self.known.symbols:
            for pattern, usual in _RESPELLED.items():
                text = pattern.sub(usual, text)
        pieces, tokens, at, last = list(self._find(text)), [], 0, 0
        while at < len(pieces):
            start, group = pieces[at].start(), pieces[at].lastgroup
            *_, (at, key) = self._entries(pieces, at)
            end = pieces[at - 1].end()
            shown = text[start:end]
            if group in ("chat", "arrow"):
                shown = key = chat_picture(shown) if group == "chat" else "="
            meaning = self._meaning(shown, key, group)
            tokens.append(Token(shown, key, *meaning, text[last:start], line, start, end))
            last = end
        return tokens

    def _entries(self, pieces: list[re.Match[str]], start: int) -> Iterator[tuple[int, str]]:
        """Yield the end and the key of the piece at `start`, and then of each longer entry in the
        lexicon that begins with it, such as "not a single"."""
        key = fold(pieces[start][0])
        key = key.replace("(", "").replace(")", "") if key[1:] else key
        yield start + 1, key
        for at in range(start + 1, len(pieces))[:_LONGEST_ENTRY]:
            gap = pieces[at].start() - pieces[at - 1].end()
            if key not in self._starts or gap > 1:
                return
            if gap or pieces[at][0] not in "-_'":
                key = f"{key} {fold(pieces[at][0])}"
                if key in self._words and not self._are_two_colors(pieces, start, at, key):
                    yield at + 1, key

    def _are_two_colors(self, pieces: list[re.Match[str]], start: int, last: int, key: str) -> bool:
        """Navy blue is one color in a list with commas, and two in a list without."""
        around = {piece[0] for piece in pieces[max(start - 1, 0) : last + 2]}
        is_named = key in map(key_of, self.known.colors)
        is_pair = key.startswith(("navy ", "lime "))
        return is_pair and around.isdisjoint([",", "and"]) and not is_named

    def _look_up(self, text: str, key: str, group: str | None) -> Meaning:
        if group in ("date", "symbols"):
            return Meaning(frozenset({Kind(group)}))
        marks = [mark for mark in map(key_of, self.known.marks) if is_form_of(key, mark)]
        usual = self._words.get(key) or self._words.get(marks[0] if len(marks) == 1 else "")
        kinds, number, label = usual or Meaning()
        if text.isdecimal():
            shape = {Kind.NUMERAL} if text[2:] else {Kind.NUMERAL, Kind.NUMBER}
            number = None if text[2:] else int(text)
        elif len(text) == 1 and text.lower() != text.upper():
            shape = {Kind.LETTER}
        elif text[0].isalpha() or (usual and text[1:]):
            shape = {Kind.WORD} if usual else {Kind.WORD, Kind.UNKNOWN}
            shape |= {Kind.HUE} if text.isalpha() and hue_of(text, abroad=False) else set()
        else:
            shape = {_SIGNS.get(text, Kind.PICTURE if hue_of(text) else Kind.SIGN)}
        return Meaning(kinds | shape, number, label)
