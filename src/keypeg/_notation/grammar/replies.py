"""The grammar of a reply.

    reply   = LEAD body (WIN | TRIES_LEFT)? | LEAD WIN
    body    = marks | letters | NUMBERS | clauses
    marks   = mark+                BBW    ++-    Fermi Pico    ⬛🟨⬛⬛🟩    01002
    letters = (letter mark)+       C: gray, R: yellow, A: green

`read_strange` takes the same shapes with names that are not known, which are then asked about.
"""

import functools
import itertools
from collections import Counter

from keypeg._notation import marks as m
from keypeg._notation.grammar.clauses import read_clauses
from keypeg._notation.grammar.patterns import (
    END,
    GLUED,
    SPACED,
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
from keypeg._notation.sheet import Form, Known, Pegs, Said
from keypeg._notation.tokens import Token, Tokens, has_any, span_of, written
from keypeg._notation.wordlike import like_words

LONGEST = 140  # Tokens.
_NUMBER, _WRAPS = one(K.NUMBER), many(WRAPPER)
# This separates a guess from its reply. The signs in -1 and >2 belong to the number instead.
_PARTING = _WRAPS + maybe(
    one(K.COLON, K.EQUALS, K.COMMA, K.SEMICOLON, K.BAR, K.SLASH) + maybe(one(K.DASH) + SPACED)
    | (one(K.DASH, K.DOT) + many(GLUED + one(K.DASH, K.DOT)) | one(K.GREATER)) + SPACED
    | GLUED + one(K.DASH, K.GREATER) + unless(one(K.DASH, K.DOT, K.BULLET))
)
_BRINGS_IN = one(K.REPLY, K.CLUE, K.BEFORE_REPLY, K.SAYS, K.FILLER, K.YOU, K.ME)
_PLAYER = one(K.PLAYER) + maybe(_NUMBER)
_NAME = where(lambda t: t.has(K.UNKNOWN) and t.text.istitle() and not m.are_marks(t.key)) | _PLAYER
_SPEAKER = _NAME + one(K.COLON) | (one(K.UNKNOWN) | _PLAYER) + one(K.SAYS)
_CHOICES = one(K.OPEN) + some(one(K.LETTER, K.SLASH, K.COMMA, K.DASH)) + one(K.CLOSE)  # (g/y/b)
_HEADING = one(K.GUESS, K.TURN) + maybe(_NUMBER) + one(K.REPLY) | one(K.REPLY) + _NUMBER
_WORDS = some(_BRINGS_IN | _SPEAKER | _HEADING + one(K.COLON), 6) + maybe(_CHOICES)
LEAD = _PARTING + maybe(_WRAPS + _WORDS + _PARTING) + _WRAPS
# A line of its own may also have a prompt, a time and any name before the reply.
_PROMPTS = one(K.GREATER, K.SHELL, K.DATE, K.BAR) | WRAPPER
_ASKING = some(_BRINGS_IN | one(K.UNKNOWN, K.GUESS, K.BEFORE_GUESS, K.PLAYER), 6) + maybe(_CHOICES)
_ASKED = _ASKING + one(K.COLON, K.QUERY, K.GREATER) | one(K.LESS) + one(K.WORD) + one(K.GREATER)
_MARGIN = many(_PROMPTS) + maybe(one(K.REPLY) + one(K.COLON) | one(K.DASH) + SPACED)
LINE_LEAD = many(_PROMPTS) + maybe(_ASKED) + LEAD

_STOP = GLUED + many(one(K.DOT), 3) | GLUED + one(K.DASH)  # It ends a sentence, and is no mark.
_COUNT = _NUMBER | one(K.QUERY, K.SOME) | literal("x")
_BETWEEN = one(K.COMMA, K.SEMICOLON, K.BAR, K.SLASH, K.COLON, K.AND) | WRAPPER
_BETWEEN_MARKS = K.COMMA, K.BAR, K.SLASH, K.AND, K.OPEN, K.CLOSE, K.QUOTE
_JOINING = one(K.DASH, K.BULLET, K.DOT)
_AND = many(_BETWEEN, 5) | GLUED + _JOINING + GLUED | SPACED + _JOINING + SPACED
NUMBERS = (_NUMBER | one(K.QUERY)) + maybe(_AND + _COUNT)
_HYPHEN = one(K.WORD, K.LETTER) + GLUED + _JOINING + GLUED  # well-placed
_WORD_START = SPACED | not_after(K.WORD, K.LETTER, K.NUMERAL, K.CLOSE)
_SIGNED = _WORD_START + _JOINING + GLUED + one(K.NUMERAL)  # -1
_PLUS = one(K.NUMERAL) + GLUED + _JOINING + SPACED  # 2+
_PAUSES = many(one(K.COMMA, K.DASH, K.BANG, K.DOT) | WRAPPER)
WIN = some(_PAUSES + many(one(K.BEFORE_REPLY), 3) + one(K.WIN), 3) + _PAUSES + END
_NOUN = maybe(one(K.GUESS, K.ATTEMPT, K.TALLY))
_LEFT = _NOUN + one(K.LEFT) + maybe(one(K.COLON)) + one(K.NUMERAL)
TRIES_LEFT = _PAUSES + (_LEFT | one(K.NUMERAL) + _NOUN + one(K.LEFT)) + _PAUSES + END
_MARK = where(lambda token: token.has(K.LABEL) or token.key in (*m.TILE_NAMES, *m.MARKS))
_LINK = one(K.COLON, K.EQUALS, K.DASH, K.IS) | WRAPPER
_TILE = unless(one(K.LETTER, K.DASH, K.NUMERAL)) + _MARK
LETTER_AND_MARK = one(K.LETTER) + (many(_LINK, 4) + _TILE | one(K.COLON, K.EQUALS) + _MARK)
_MARK_AND_LETTER = _TILE + many(_LINK, 2) + one(K.LETTER)
_NAMED_MARK = where(lambda token: token.has(K.NUMERAL) or token.key[2:])
_HYPHENATED = _NAMED_MARK + some(GLUED + one(K.DASH) + _NAMED_MARK, 64)  # gray-yellow-gray, 0-1-0
_STRANGE = where(lambda token: token.has(K.WORD, K.LETTER) or not token.text.isascii())
_STRANGE_COUNTS = some(_NUMBER + _STRANGE, 3) | some(_STRANGE + _NUMBER, 3)


def read_reply(tokens: Tokens, guess: Pegs, known: Known) -> Said | None:
    """Read all of these tokens as the reply to the guess, or return `None`."""
    if not 0 < len(tokens) <= max(LONGEST, 4 * len(guess)):
        return None
    tokens = _without_echo(tokens, guess)
    starts = sorted((LINE_LEAD if "\n" in tokens[0].gap else LEAD).ends(tokens), reverse=True)
    for start in starts:
        if (said := _after_dash(tokens[start:], guess, known)) and said.marks[1:]:
            # In `1122 - -`, the first dash may be a mark or may only separate the reply.
            is_apart = start or not tokens[1].gap or "\n" in tokens[0].gap
            is_clear = is_apart or len(said.marks) == len(guess)
            return said if is_clear else said._replace(counts=said.counts | {m.DASHES: 0})
    for start in starts:
        lead, body = tokens[:start], _without_margins(tokens[start:])
        if not body or (_STOP.matches(body) and not has_any(lead[-1:], K.EQUALS, K.COLON)):
            continue
        said = _body(body, guess, known) or _with_ending(body, guess, known)
        if said:
            speaker = written([token for token in lead if token.has(K.UNKNOWN, K.PLAYER)])
            # In "Byki: 1", the unknown word names the count, and is not a speaker.
            is_label = speaker and said.form is Form.COUNT and not known.one_count
            return None if is_label else said._replace(speaker=speaker)
    return None


def read_strange(tokens: Tokens, guess: Pegs, known: Known) -> Said | None:
    """Read counts or marks whose names are not all known, as in `1 gear, 2 tumblers` and `✓~~`."""
    tokens = _without_margins(_without_echo(tokens[:LONGEST], guess))
    lead = many(_PROMPTS) + LEAD if tokens and "\n" in tokens[0].gap else LEAD
    for start in sorted(lead.ends(tokens)):
        words = (_BETWEEN | one(K.EQUALS)).removed(tokens[start:])
        said = _strange_counts(words) or _strange_marks(words, guess, known)
        usual = {*m.MARKS, *(word.label for word in words)}
        if said and not (usual.issuperset(said.counts) and m.families(said.counts)):
            return said._replace(spans=(span_of(words),))
    return None


def _strange_counts(words: Tokens) -> Said | None:
    counts = [word.number for word in words if word.has(K.NUMERAL)]
    names = dict.fromkeys(word.label or word.key for word in words if not word.has(K.NUMERAL))
    is_counted = _STRANGE_COUNTS.matches(words) and len(names) == len(counts)
    return Said(dict(zip(names, counts, strict=True))) if is_counted else None


def _strange_marks(words: Tokens, guess: Pegs, known: Known) -> Said | None:
    """Any signs may be marks. Letters may be marks only if each peg of the guess has one."""
    marks = "".join(word.key for word in words)
    is_slots = len(marks) == len(guess) and (known.marks_each_peg or like_words([guess]))
    is_word = like_words([tuple(marks)]) and marks == written(words)
    are_signs = all(not char.isalnum() or (char in m.MARKS and char.isalpha()) for char in marks)
    is_few = 0 < len(marks) <= len(guess) and len({*marks}) <= 3 and {*marks}.isdisjoint("=<>")
    is_word |= any(w.has(K.WORD) and (not w.has(K.UNKNOWN) or " " in written(words)) for w in words)
    return _said([*marks]) if is_few and (are_signs or is_slots) and not is_word else None


def read_letters(tokens: Tokens) -> tuple[Pegs, Said] | None:
    """Read a guess and its reply from letters that are each written with a color."""
    if sum(token.has(K.LETTER) for token in tokens) < 3:
        return None
    for pair in LETTER_AND_MARK, _MARK_AND_LETTER:
        pairs = [tokens[start:end] for start, end in pair.spans(tokens)]
        if pairs[2:] and not (_BETWEEN | one(K.DOT)).removed(pair.removed(tokens)):
            pairs = [each if pair is LETTER_AND_MARK else each[::-1] for each in pairs]
            marks = [m.TILE_NAMES.get(mark.key, mark.label or mark.key) for *_, mark in pairs]
            return tuple(each[0].text for each in pairs), _said(marks)
    return None


def _without_echo(tokens: Tokens, guess: Pegs) -> Tokens:
    """Drop the guess if it is repeated in brackets at the end of the reply."""
    is_echo = tokens[3:] and written(tokens[-3:]).lower() == f"({''.join(guess).lower()})"
    return tokens[:-3] if is_echo else tokens


def _said(marks: list[str]) -> Said:
    return Said(dict(Counter(marks)), Form.MARKS, tuple(marks))


def _without_margins(tokens: Tokens) -> list[Token]:
    """Drop the prompt or bullet that begins each further line, and any closing punctuation."""
    body: list[Token] = []
    for _, line in itertools.groupby(tokens, lambda token: token.line):
        found = list(line)
        body += found[max(_MARGIN.ends(found) - {len(found)}) :] if body else found
    while body[1:] and body[-1].has(K.CLOSE, K.QUOTE, K.COMMA, K.SEMICOLON, K.BAR):
        body.pop()
    return body


def _after_dash(tokens: Tokens, guess: Pegs, known: Known) -> Said | None:
    """Read marks that begin with a dash or a dot. It is a mark if it is spaced like the others."""
    if not tokens or not tokens[0].has(K.DASH, K.DOT):
        return None
    gaps = {token.gap for token in tokens[1:]} | {"" for token in tokens if token.text[1:]}
    return _marks(tokens, guess, known) if len(gaps) == 1 else None


def _with_ending(tokens: Tokens, guess: Pegs, known: Known) -> Said | None:
    """Read a reply that ends in a remark such as "you win" or "3 tries left", or a win alone."""
    pegs = len(guess)
    for at, _ in WIN.spans(tokens):
        said = _body(tokens[:at], guess, known) if at else Said({m.BLACK: pegs}, Form.WIN)
        return said if said and pegs in said.counts.values() else None
    for at, _ in TRIES_LEFT.spans(tokens):
        said = _body(tokens[:at], guess, known)
        return said if said and (said.is_labeled or len(said.marks) == pegs) else None
    if tokens[1:] and tokens[-1].has(K.NUMBER) and not tokens[-1].gap:  # The turn, as in BBYBG2.
        said = _marks(tokens[:-1], guess, known)
        return said if said and len(said.marks) == pegs > 4 and like_words([guess]) else None
    return None


def _body(tokens: Tokens, guess: Pegs, known: Known) -> Said | None:
    if said := _marks(tokens, guess, known):
        return said
    while tokens[1:] and tokens[-1].has(K.DOT, K.BANG, K.CLOSE, K.QUOTE):
        tokens = tokens[:-1]
    if tokens[5:] and (spelled := read_letters(tokens)):
        return spelled[1] if "".join(spelled[0]).lower() == "".join(guess).lower() else None
    if known.one_count and (_NUMBER + one(K.PEG)).matches(tokens):  # "2 letters".
        tokens = tokens[:1]
    said = _counts(tuple(map(Token.unplaced, tokens)), len(guess))
    return said if said and (known.marks or m.families(said.counts)) else None


@functools.lru_cache(maxsize=1 << 10)
def _counts(tokens: tuple[Token, ...], pegs: int) -> Said | None:
    """Read a reply of counts. The same words are tried many times, so they come without places."""
    return _numbers(tokens, pegs) or read_clauses(with_labels(tokens), pegs)


def with_labels(tokens: Tokens) -> list[Token]:
    """Decide what each mark and sign is in a reply of counts, and give it only that kind.

    A letter is a label, unless it is also a word and stands among words. A sign beside other labels
    is a pause, unless it belongs to a number.
    """
    is_wordy = any(t.key[2:] and not t.has(K.UNKNOWN, K.NUMBER, K.AND, K.PEG) for t in tokens)
    has_labels = any(not t.has(K.NUMBER, K.COMMA) and t.text not in "+-.*()" for t in tokens)
    found = []
    for at, token in enumerate(tokens):
        if token.has(K.LABEL, K.NUMERAL):
            kind = None
        elif has_labels and token.text in "+-.*":
            is_hyphen = token.has(K.DASH) and _HYPHEN.ends(tokens, at - 1)
            is_sign = not at or _SIGNED.ends(tokens, at) or _PLUS.ends(tokens, at - 1)
            kind = K.SIGN if is_sign else K.FILLER if is_hyphen else K.COMMA
        elif token.has(K.QUERY) and at and tokens[at - 1].has(K.WORD) and not token.gap:
            kind = K.COLON if tokens[at + 1 :] else K.SIGN  # "How many bulls? 1", "2 black?".
        elif token.has(K.QUERY, K.SOME):
            kind = K.NUMBER
        else:
            is_word = is_wordy and token.has(K.LETTER) and len(token.kinds) > 1
            kind = K.LABEL if token.key in m.MARKS and not is_word else None
        label = token.key if kind is K.LABEL else ""
        found.append(token._replace(kinds=frozenset({kind}), label=label) if kind else token)
    return found


def _marks(tokens: Tokens, guess: Pegs, known: Known) -> Said | None:
    pegs, own = len(guess), {mark.lower() for mark in known.marks}
    marks: list[str] = []
    words = [t for t in tokens if t.label or not t.has(*_BETWEEN_MARKS)]
    if len(words) == 2 * pegs - 1 > 4 and _HYPHENATED.matches(words):
        words = words[::2]
    if words[1:] and any(word.has(K.NUMERAL) and word.text[1:] for word in words) and not own:
        return None  # Digits that are marks are written all together or all apart.
    if words[1:] and words[-1].has(K.DOT, K.BANG) and words[-2].has(K.LABEL) and words[-2].key[1:]:
        words.pop()
    if len(words) == pegs > 2 and not own and all(word.key in m.TILE_NAMES for word in words):
        return _said([m.TILE_NAMES[word.key] for word in words])
    for word in words:
        is_free = len(word.key) == 1 or word.kinds <= {K.WORD, K.UNKNOWN, K.HUE, K.SYMBOLS}
        if word.has(K.LABEL) and word.label not in (m.TOTAL, m.LIKENESS):
            marks.append(word.label)
        elif (m.MARKS | own).issuperset(word.key) and (is_free or word.has(K.NUMERAL) or own):
            marks += word.key
        elif word.key in ("none", "miss", "out") and len(words) in (1, max(pegs, 3)):
            marks.append(m.EMPTY)
        else:
            return None
    usual, is_full = {*marks} - own, len(marks) == pegs
    may_be_slots = is_full and (known.marks_each_peg or (pegs > 4 and "".join(guess).isalpha()))
    too_many = len(marks) > pegs and any(word.gap for word in words[1:])
    if not may_be_slots and (usual & m.ONLY_TILES or any(map(str.isdecimal, marks))):
        return None
    is_mixed = any(mark[1:] for mark in usual - {m.EMPTY}) and not "".join(marks).isascii()
    if not marks or too_many or is_mixed or usual & m.ONLY_COUNTED or not m.families(usual):
        return None
    return Said({m.BULL: 0}, Form.MARKS) if words[0].key.startswith("bagel") else _said(marks)


def _numbers(tokens: Tokens, pegs: int) -> Said | None:
    if written(tokens) == "∅":
        return Said({}, Form.MARKS)
    if not NUMBERS.matches(tokens):
        return None
    text, first, last = tokens[0].key, tokens[0].number, tokens[-1].number
    if tokens[1:]:
        form = Form.FRACTION if tokens[1].has(K.SLASH) and last == pegs else Form.PAIR
        is_small = max(first or 0, last or 0) <= max(pegs, 9)
        return Said({m.FIRST: first, m.SECOND: last}, form) if is_small else None
    if len(text) == 2 and text.isdecimal() and pegs < 10:
        return Said({m.FIRST: int(text[0]), m.SECOND: int(text[1])}, Form.DIGITS)
    if first == 0 and text not in ("0", "zero"):
        return Said({}, Form.MARKS)
    return None if first is None else Said({m.LONE: first}, Form.COUNT)
