"""The grammar of counts that say what they count.

clauses = clause+                       1b0w    black: 1, white: 0
clause  = QUANTITY, with a label or     two digits are right, but only one is in its place
          attributes beside it
"""

from typing import NamedTuple

from keypeg._notation.grammar.patterns import END, many, maybe, one, unless
from keypeg._notation.kinds import Kind as K
from keypeg._notation.marks import BLACK, COLOR, CORRECT, EMPTY, MISPLACED, TOTAL, WHITE
from keypeg._notation.sheet import Form, Said
from keypeg._notation.tokens import Token, Tokens, has_any

_NUMBER, _PLACE, _QUALITY = one(K.NUMBER), one(K.PLACE), one(K.GOOD, K.BAD)
_PAUSE = one(K.AND, K.COMMA, K.COLON)
_SHARE = one(K.ALL, K.REST, K.BOTH) | one(K.ANOTHER) + unless(_PLACE)
_OUT_OF = (maybe(one(K.NOT)) + one(K.OF) | one(K.SLASH)) + _NUMBER
# "two", "all three", "the other one", "two of the four", "3/5".
QUANTITY = (_SHARE + maybe(one(K.OF)) + maybe(_NUMBER) | one(K.NUMBER, K.A)) + maybe(_OUT_OF)

_PEGS = _NUMBER + one(K.PEG, K.DIGIT) + maybe(one(K.PEG))
_DENIAL = maybe(one(K.NOT) + many(one(K.IS, K.IN, K.OF, K.A)))
_RIGHT = maybe(one(K.GOOD, K.SAME))
_WHICH = _QUALITY | one(K.SAME, K.DIFFERENT)
_JUDGED_LATER = many(one(K.IS) | _PAUSE) + _QUALITY + END  # "One is right, position is wrong".
_VERDICT = (_WHICH | one(K.MISPLACED) | one(K.NOT) + END) + _RIGHT + maybe(_PLACE)
ABOUT_PLACE = _DENIAL + (
    (_WHICH | one(K.EXACT, K.ANOTHER)) + _RIGHT + _PLACE + unless(_JUDGED_LATER)  # "wrong place"
    | maybe(one(K.SAME)) + _PLACE + many(one(K.IS, K.IN)) + _VERDICT  # "its place is wrong"
    | one(K.PLACE, K.EXACT, K.MISPLACED)
)
ABOUT_PEG = _DENIAL + (_QUALITY | one(K.PRESENT) | one(K.IN, K.OF) + one(K.CODE))
_ATTRIBUTE = ABOUT_PLACE | ABOUT_PEG
_NEGATIVE = K.NOT, K.BAD, K.DIFFERENT, K.MISPLACED, K.ANOTHER
_NEUTRAL = (
    *(K.DIGIT, K.COLOR, K.PEG, K.IS, K.IN, K.OF, K.THEM, K.BUT, K.A),
    *(K.AND, K.COMMA, K.COLON, K.LABEL),
)

_WRONG, _PLACED = "Wrong", "Placed"
# What a clause counts depends on whether it calls its pegs right, and whether it calls them placed.
_COUNTED = {
    (True, True): BLACK,
    (True, False): WHITE,
    (True, None): CORRECT,
    (False, None): _WRONG,
    (None, True): _PLACED,
    (None, False): MISPLACED,
}
_SAME = {BLACK: _PLACED, _PLACED: BLACK, WHITE: MISPLACED, MISPLACED: WHITE}


class _Clause(NamedTuple):
    quantity: Token  # Its first word.
    number: int | None
    label: str
    is_part: bool  # Whether it counts some of the last clause's pegs, as after "of them".


def read_clauses(tokens: Tokens, pegs: int) -> Said | None:
    words = _words(tokens)
    if _PEGS.matches(words) and words[0].number == 0:  # "No pegs".
        return Said({}, Form.MARKS)
    if has_any(words, K.UNKNOWN, K.SIGN) or not has_any(words, K.WORD, K.LABEL, K.SLASH):
        return None
    clauses = _clauses(words, pegs)
    counts = _combined(clauses, pegs, words) if clauses else None
    is_colors = len(words) < 4 and has_any(words, K.COLORS)
    if counts is None or (is_colors and counts.keys() == {CORRECT}):
        return None  # "6 colors" is a rule.
    return Said(counts, Form.LOCK if has_any(words, K.DIGIT) else Form.LABELED)


def read_label(tokens: Tokens) -> str | None:
    """What a heading or a legend such as "right color, wrong place" counts."""
    label = _label([], _words(tokens))
    return {_WRONG: EMPTY, _PLACED: BLACK}.get(label, label) or None


def _words(tokens: Tokens) -> list[Token]:
    """Drop the tokens that say nothing, and make every pause either a comma or a colon."""
    words: list[Token] = []
    for token in tokens:
        is_article = token.has(K.A) and has_any(words[-1:], K.IN)
        is_fraction = token.has(K.SLASH) and has_any(words[-1:], K.NUMBER)
        if token.has(K.LABEL) or is_fraction:
            words.append(token)
        elif token.has(K.SEMICOLON, K.EQUALS, K.BAR, K.SLASH) or token.text == "&":
            is_comma = token.has(K.SEMICOLON) or token.text == "&"
            words.append(token._replace(kinds=frozenset({K.COMMA if is_comma else K.COLON})))
        elif not (is_article or token.has(K.FILLER, K.OPEN, K.CLOSE, K.QUOTE, K.TIMES)):
            words.append(token)
    return words


def _clauses(words: list[Token], pegs: int) -> list[_Clause]:
    """Return the clauses, or none at all if one of them cannot be read."""
    quantities, clauses, last = list(QUANTITY.spans(words)), [], ""
    for (at, after), (start, end) in zip(quantities, _bounds(words, quantities), strict=True):
        quantity, said = words[at:after], words[start:at] + words[after:end]
        numbers = [word.number for word in quantity if word.has(K.NUMBER)]
        has_whole = sum(word.has(K.NUMBER, K.A) for word in quantity) > 1  # "3 of 5".
        label = _label(words[start:at], words[after:end])
        said = [word for word in said if not word.has(K.IS, K.AND, K.COMMA, K.COLON)]
        if last == _PLACED and one(K.NOT).matches(said):  # "One is in its place and one is not".
            label = MISPLACED
        elif not said and (has_whole or (last and numbers == [None])):
            label = CORRECT if has_whole else WHITE  # "3 of 5", "1b ?".
        is_part = has_any(words[:at][-1:], K.BUT, K.THEM) or has_any(words[at : after + 1], K.OF)
        implied = 1 if quantity[0].has(K.A) else 2 if quantity[0].has(K.BOTH) else None
        number = numbers[0] if numbers[has_whole:] else implied
        if not label or (has_whole and numbers[-1] != pegs and not last):
            return []
        clauses.append(_Clause(quantity[0], number, label, is_part))
        last = label
    return clauses


def _bounds(words: list[Token], quantities: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Find where each clause starts and ends. A quantity starts its clause, or ends it as in "Right
    place: 1 Wrong place: 2". If the sentence has both kinds, commas separate the clauses."""
    starts = [start for start, _ in quantities]
    comes_first = len(starts) < 2 or many(_PAUSE | one(K.IS, K.BUT)).matches(words[: starts[0]])
    commas = [at for at, word in enumerate(words) if word.has(K.COMMA)]
    cuts = starts[1:] if comes_first else [end for _, end in quantities[:-1]]
    is_mixed = comes_first == has_any(words[-1:], K.NUMBER) and len(commas) == len(cuts)
    if is_mixed and all(starts[n] < at < starts[n + 1] for n, at in enumerate(commas)):
        cuts = commas
    return list(zip([0, *cuts], [*cuts, len(words)], strict=True))[: len(starts)]


def _label(before: list[Token], after: list[Token]) -> str:
    """Return what the words around a quantity count, or "" if they name nothing or two things."""
    right: set[bool] = set()
    placed: set[bool] = set()
    if has_any(before, K.LABEL) and before[-1].has(K.COMMA):
        return ""
    for words in before, after:
        while words and _PAUSE.matches(words[-1:]):
            words = words[:-1]
        spans = [*_ATTRIBUTE.spans(words)]
        for start, end in spans:
            holds = sum(word.has(*_NEGATIVE) for word in words[start:end]) % 2 == 0
            if not (words[end - 1].has(K.CODE) and right and holds):  # "Absent in the code".
                (placed if end in ABOUT_PLACE.ends(words, start) else right).add(holds)
        used = {at for span in spans for at in range(*span)}
        if not all(at in used or word.has(*_NEUTRAL) for at, word in enumerate(words)):
            return ""
    words = before + after
    labels = [word.label for word in words if word.has(K.LABEL)]
    is_split = labels and (right or placed) and _PAUSE.removed(before) and _PAUSE.removed(after)
    if is_split or max(len(right), len(placed), len(labels)) > 1:
        return ""
    label = _COUNTED.get((next(iter(right), None), next(iter(placed), None)), "")
    if labels and not placed:
        return labels[0] if label != _WRONG else ""
    if label in ("", CORRECT) and has_any(words, K.COLOR) and not has_any(words, K.IS):
        return COLOR
    return BLACK if label == _PLACED and has_any(words, K.EXACT) else label


def _combined(clauses: list[_Clause], pegs: int, words: Tokens) -> dict[str, int | None] | None:
    """Return the counts that the clauses give together, or `None` if they are ambiguous."""
    if (counts := _counts(clauses, pegs)) is None:
        return None
    wrong, is_terse = counts.pop(_WRONG, None), not has_any(words, K.DIGIT, K.IS)
    has_parts = any(each.is_part or each.quantity.has(K.ALL, K.BOTH) for each in clauses[1:])
    if wrong is None and counts in ({_PLACED: 0}, {MISPLACED: 0}):
        # "No digit is in the wrong place" does not say how many are in the right place.
        return {BLACK: 0, WHITE: None} if _PLACED in counts else counts if is_terse else None
    renamed = {_PLACED: BLACK}
    if COLOR in counts and (has_parts or len(counts) == 1 or counts.keys() & {WHITE, MISPLACED}):
        renamed[COLOR] = CORRECT
    counts = {renamed.get(label, label): count for label, count in counts.items()}
    white, right = counts.get(WHITE, counts.get(MISPLACED)) or 0, counts.get(CORRECT) or 0
    if CORRECT in counts and len(counts) > 1:
        is_plain = has_parts or has_any(words, K.IS) or len(counts) > 2
        if (BLACK in counts and is_plain) or (has_parts and white <= right):
            counts = {TOTAL if label == CORRECT else label: n for label, n in counts.items()}
        elif not is_terse and 0 < white <= right and BLACK not in counts:
            return None  # "Two digits are right, one is misplaced": one of the two, or a third?
    total = counts.get(TOTAL, sum(filter(None, counts.values())))
    if wrong is not None and wrong + (total or 0) != pegs:
        return None
    return None if counts.keys() == {EMPTY} else counts or {BLACK: 0, WHITE: 0}


def _counts(clauses: list[_Clause], pegs: int) -> dict[str, int | None] | None:
    """Give each label its number, working out words such as "all" and "the rest"."""
    counts: dict[str, int | None] = {}
    for quantity, count, label, _ in clauses:
        right = counts.get(CORRECT, counts.get(COLOR))
        parts = sum(n or 0 for other, n in counts.items() if other not in (CORRECT, COLOR))
        whole = pegs if right is None or label == _WRONG else right
        if count is None and not quantity.has(K.NUMBER):
            taken = (right or parts) if label == _WRONG else parts * (not quantity.has(K.ALL))
            is_one_more = quantity.has(K.ANOTHER) and right is None and label != _WRONG
            if not (is_one_more or taken or quantity.has(K.ALL) or label == _WRONG):
                return None  # "One is right and another is misplaced".
            count = 1 if is_one_more else whole - taken
        disagrees = quantity.has(K.ALL, K.BOTH) and right is not None and count != whole != pegs
        if (count or 0) < 0 or disagrees or counts.keys() & {label, _SAME.get(label)}:
            return None
        counts[label] = count
    return counts
