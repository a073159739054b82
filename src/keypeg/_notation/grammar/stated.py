"""The grammar of what a text says about its game: rules, lists of colors, and legends."""

import itertools
from typing import Any

from keypeg._model.symbols import LETTERS
from keypeg._notation import marks as m
from keypeg._notation.grammar.clauses import read_label
from keypeg._notation.grammar.codes import codes_at
from keypeg._notation.grammar.patterns import (
    END,
    GLUED,
    WRAPPER,
    literal,
    many,
    maybe,
    not_after,
    one,
    some,
    unless,
    where,
)
from keypeg._notation.kinds import Kind as K
from keypeg._notation.sheet import Known, Stated
from keypeg._notation.tokens import Token, Tokens, has_any, span_of, written

_COUNT = where(lambda token: token.has(K.NUMBER) and token.number)
_FREE_COUNT = not_after(K.EQUALS, K.DASH, K.TO) + _COUNT
_BOUND = one(K.NUMBER, K.LETTER)
RANGE = _BOUND + one(K.TO, K.DASH) + _BOUND | one(K.BETWEEN) + _BOUND + one(K.OR) + _BOUND
_NOUN = one(K.COLORS, K.DIGITS)
_LINK = one(K.COLON, K.EQUALS, K.QUERY, K.QUOTE)
_SET_TO = _LINK + many(_LINK) + _COUNT + unless(one(K.TO, K.DASH, K.NUMERAL))
_SIZE = _COUNT + GLUED + where(lambda token: token.key in "x\u00d7") + _COUNT  # 4x6
_PLAIN = where(lambda t: t.has(K.WORD, K.LETTER, K.OPEN, K.COLON) and not t.has(K.OR, K.NEVER))
_Y_OR_N = literal("y", "n")
_OFFER = one(K.OPEN) + (_Y_OR_N | one(K.MAY)) + one(K.SLASH) + (_Y_OR_N | one(K.NEVER)) + WRAPPER
# What may follow a rule and confirm or deny it, as in "Repeats allowed? (y/n) n".
_SETTING = many(one(K.MAY, K.ARE, K.USES, K.NEVER) | _LINK | _OFFER, 6) + maybe(_Y_OR_N + END)
_DENIAL = maybe(one(K.NEVER) + many(one(K.USES, K.MAY, K.ARE, K.A, K.DASH, K.FILLER), 3))
_NO_REPEAT = one(K.REPEAT) + maybe(one(K.PEGS) | _NOUN) | one(K.DISTINCT) + one(K.DIGITS, K.PEGS)
RULES = {
    "listed": _NOUN + many(_PLAIN, 6) + RANGE | RANGE + _NOUN,
    "distinct": _COUNT + one(K.DISTINCT) + (one(K.PEGS) | _NOUN),
    "colors": _FREE_COUNT + maybe(one(K.DASH, K.MAY, K.DISTINCT)) + one(K.COLORS)
    | one(K.COLORS) + _SET_TO
    | _SIZE,
    "pegs": _FREE_COUNT + maybe(one(K.DASH)) + one(K.PEGS, K.DIGITS)
    | one(K.PEGS, K.DIGITS) + _SET_TO,
    "repeats": maybe(one(K.MAY)) + _DENIAL + _NO_REPEAT + _SETTING
    | (one(K.PEGS) | _NOUN) + many(_PLAIN, 4) + _DENIAL + one(K.DISTINCT, K.ONCE) + unless(_NOUN),
    "leading_zero": _DENIAL + one(K.LEADING_ZERO) + _SETTING,
    "hard": _DENIAL + one(K.HARD) + _SETTING
    | one(K.SLASH) + _COUNT + GLUED + where(lambda token: token.text == "*"),  # Wordle 196 4/6*
    "total_only": one(K.TOTAL_ONLY),
    "newest_first": one(K.NEWEST_FIRST),
}

_MARK = where(lambda t: t.has(K.LABEL, K.PICTURE) or (t.key in m.MARKS and not t.text.isascii()))
_TWO_HUES = one(K.HUE) + one(K.HUE) + many(one(K.DOT)) + END  # "White black" is a header.
_IS = one(K.EQUALS, K.COLON, K.IS, K.DASH, K.QUOTE)
_DEFINED = _MARK | where(lambda token: len(token.text) == 1 and token.text not in "'\"`,;:=") + _IS
_FRAME = K.A, K.ALL, K.BEFORE_GUESS, K.BEFORE_REPLY, K.REPLY, K.TITLE, K.DASH, K.DOT, K.BULLET
_ROLES = {m.BLACK: m.BLACK, m.WHITE: m.WHITE, m.MISPLACED: m.WHITE, m.EMPTY: m.EMPTY}
_PEG_COLORS = {"black": m.BLACK, "white": m.WHITE, m.BULL: m.BLACK, m.COW: m.WHITE}
_TILE_COLORS = {"green": m.BLACK, "yellow": m.WHITE} | dict.fromkeys(("gray", "black"), m.EMPTY)


def rules_in(tokens: Tokens) -> tuple[list[Stated], list[Token]]:
    """Return the rules that a sentence states, and the tokens that are left."""
    stated, used = [], set[int]()
    for name, rule in RULES.items():
        for start, end in rule.spans(tokens):
            words = tokens[start:end]
            is_free = name in ("listed", "distinct") or used.isdisjoint(range(start + 1, end))
            if is_free and (value := _value(name, words)) is not None:
                stated.append(Stated(name, value, span_of(tokens), written(words)))
                used.update(range(start, end))
    return stated, [token for at, token in enumerate(tokens) if at not in used]


def _value(name: str, words: Tokens) -> Any:
    if name == "listed":
        _, end = next(RANGE.spans(words))
        first, last = words[end - 3].text.upper(), words[end - 1].text.upper()
        series = "0123456789" if first in "01" else LETTERS * (first == "A")
        is_range = len(last) == 1 and first in series and last in series and first < last
        return tuple(series[series.index(first) : series.index(last) + 1]) if is_range else None
    if name in ("distinct", "colors", "pegs"):
        return [word.number for word in words if word.has(K.NUMBER)][-1]
    words = _OFFER.removed(words)
    denials = sum(word.has(K.NEVER, K.DISTINCT, K.ONCE) or word.key == "n" for word in words)
    if name == "repeats" and not (denials or any(w.has(K.MAY) or w.key == "y" for w in words)):
        return None  # "One digit is repeated" is a condition.
    return denials % 2 == 0  # The two denials in "need not be distinct" cancel.


def listed_colors(tokens: Tokens, known: Known) -> tuple[Stated, list[Token]] | None:
    """Return the list in a sentence such as "Colors: red, green, blue", and the other tokens."""
    noun = _NOUN | one(K.PEGS)
    opening = noun + maybe(_PLAIN) + one(K.COLON, K.EQUALS, K.ARE, K.OPEN) + many(WRAPPER)
    for start in sorted(opening.step(tokens, {*range(min(len(tokens), 12))})):
        for code in codes_at(tokens, start, known._replace(pegs=None)):
            text, rest = "".join(code.pegs), [*tokens[:start], *tokens[code.end :]]
            in_order = not text.isdecimal() or text in "01234567890"
            is_list = len({*code.pegs}) == len(code.pegs) > 2 and in_order
            is_last = not has_any(tokens[code.end :][:2], K.NUMBER, K.LABEL, K.HUE, K.LETTER)
            if is_list and is_last and not (code.is_cut or code.is_word):
                return Stated("listed", code.pegs, span_of(tokens), written(tokens)), rest
    return None


def legend_in(tokens: Tokens) -> dict[str, str] | None:
    """Return the role of each key peg, if the whole sentence is a legend. Examples are "X = wrong
    place, O = right place" and "For each one in place you get a bull"."""
    starts, tokens = list[int](), one(K.OPEN, K.CLOSE).removed(tokens)
    for at in range(len(tokens)):
        is_meaning = bool(starts) and many(_IS | one(K.A)).matches(tokens[starts[-1] + 1 : at])
        if _DEFINED.ends(tokens, at) and not is_meaning:
            starts.append(at)
    entries = {a: tokens[a + 1 : b] for a, b in itertools.pairwise([*starts, len(tokens)])}
    before = _meant(tokens[: starts[0]] if starts else tokens)
    if len(starts) == 1 and before and not _meant(entries[starts[0]]):
        entries, before = {starts[0]: before}, []
    meanings = {tokens[at].label or tokens[at].key: _meaning(each) for at, each in entries.items()}
    if not meanings or len(meanings) < len(entries) or not all(meanings.values()):
        return None
    if _TWO_HUES.ends(tokens) or any(not word.has(K.COLON, K.QUOTE, K.FILLER) for word in before):
        return None
    colors = _TILE_COLORS if "green" in meanings.values() else _PEG_COLORS
    if {*meanings.values()} - {*_ROLES, *colors, m.CORRECT, m.COLOR}:
        return {}  # It is a key to the colors, as "1=red 2=green 3=blue" is.
    roles = _ROLES | colors
    meanings.pop(m.EMPTY, None)
    return {name: roles[each] for name, each in meanings.items() if each in roles}


def _meant(words: Tokens) -> list[Token]:
    """Keep the words that say what a key peg counts, and drop those like "for each you get"."""
    is_frame = one(*_FRAME) + unless(GLUED + one(K.WORD)) | where(lambda word: word.number == 1)
    return [w for w in words if w.has(K.IS, K.IN, K.AND) or not is_frame.matches([w])]


def _meaning(words: Tokens) -> str | None:
    hues = [word.label or word.key for word in words if word.has(K.HUE)]
    if len(hues) == 1 and (some(_IS) + one(K.HUE)).ends(words) and not words[8:]:
        return hues[0]
    label = read_label([word for word in _meant(words) if word.number != 0])
    return m.EMPTY if label and any(word.number == 0 for word in words) else label
