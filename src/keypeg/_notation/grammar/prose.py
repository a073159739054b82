"""The grammar of a sentence that holds no row.

Such a sentence is harmless if, once its rules and its stock phrases are removed, nothing is left
that could change the answer. Only a harmless sentence is passed over without a question.
"""

from keypeg._model.symbols import capitals
from keypeg._notation.colors import EMOJI
from keypeg._notation.grammar.codes import codes_at
from keypeg._notation.grammar.patterns import (
    ANY,
    END,
    GLUED,
    START,
    WRAPPER,
    literal,
    many,
    maybe,
    one,
    some,
    unless,
    where,
)
from keypeg._notation.grammar.stated import RANGE, listed_colors, rules_in
from keypeg._notation.kinds import Kind as K
from keypeg._notation.marks import HOLES, MARKS, are_marks
from keypeg._notation.sheet import Known, Stated
from keypeg._notation.tokens import Tokens, has_any

_NUMBER, _SIGNS = one(K.NUMBER), many(one(K.COLON, K.HASH, K.QUERY, K.EQUALS) | WRAPPER, 3)
_THOUSANDS = where(lambda token: token.has(K.NUMERAL) and len(token.text) == 3)
_NUMERAL = one(K.NUMERAL) + many(maybe(GLUED + one(K.COMMA, K.DOT, K.QUOTE)) + _THOUSANDS, 1)
_OUT_OF = one(K.SLASH, K.OF) + _NUMBER
_RANGE = one(K.OPEN) + RANGE + one(K.CLOSE)
_INSIDE = many(where(lambda token: not token.has(K.CLOSE)), 20)
_SCORE = maybe(one(K.PICTURE)) + one(K.NUMBER, K.LETTER) + (_OUT_OF | END)
SECTION = (  # Game 2, Puzzle #1234, Player A, Level (1-3)? 2, Wordle 1,404 X/6
    one(K.TITLE, K.PLAYER) + maybe(_RANGE) + _SIGNS + one(K.NUMBER, K.LETTER)
    | one(K.TITLE, K.PLAYER) + maybe(one(K.HASH)) + _NUMERAL
    | one(K.TITLE) + maybe(one(K.HASH)) + _NUMERAL + _SCORE
)
_ROW_NAME = unless(one(K.NEVER)) + one(K.TURN, K.ATTEMPT, K.GUESS, K.CLUE)
HEADING = _ROW_NAME + maybe(one(K.HASH)) + _NUMBER + maybe(_OUT_OF)  # Guess #3 of 10
_TALLY = (  # 10 tries, 1296 codes remain, Tries left: 9
    _NUMBER + maybe(one(K.UNKNOWN)) + one(K.TALLY, K.ATTEMPT, K.TURN, K.CLUE) + maybe(one(K.LEFT))
    | _NUMERAL + maybe(one(K.MAY, K.REST, K.GUESS)) + one(K.TALLY, K.LEFT)
    | one(K.LEFT) + maybe(one(K.TALLY)) + _SIGNS + _NUMERAL + maybe(_OUT_OF)
    | one(K.TALLY) + one(K.COLON, K.EQUALS) + _NUMBER + unless(one(K.NUMERAL))
)
_ASIDE = _RANGE | one(K.OPEN) + _INSIDE + one(K.EXAMPLE) + _INSIDE + one(K.CLOSE)
_FILE = where(lambda t: t.has(K.UNKNOWN) and t.text.islower() and not are_marks(t.key)) + GLUED
_ORDINAL = _NUMBER + GLUED + one(K.BEFORE_GUESS)  # 2nd
HARMLESS = SECTION | HEADING | _TALLY | _ASIDE | _FILE + _NUMBER | _ORDINAL | one(K.GREETING)
_TWO_NAMES = one(K.LABEL) + (one(K.OR) | literal("&")) + one(K.LABEL)  # Bulls and Cows
NAME = where(lambda token: token.has(K.UNKNOWN) and token.text.istitle())
_CAPITAL_OR_NONE = where(lambda token: token.has(K.UNKNOWN) and not token.text.islower())
_NUMBERED_TITLE = some(_CAPITAL_OR_NONE, 3) + _NUMBER + maybe(one(K.COLON, K.DASH))  # Group 2
_OPENING = _TWO_NAMES | START + _NUMBERED_TITLE + END

_EMPTY = one(K.BLANK, K.QUERY, K.DASH, K.DOT, K.BAR, K.COLON, K.COMMA, K.EQUALS) | WRAPPER
_EMPTY |= one(K.GREATER) | where(lambda token: token.text in "□🔒🔐🔓🔑·")
_HOLE = where(lambda token: {*token.text} <= {*"oO○◯⚪⬜⬛x*"})
HOLES_ONLY = _HOLE + some(_HOLE, 99) | where(lambda token: {*token.text} == {"o"})
_NAME = many(one(K.CODE, K.GUESS, K.TURN, K.SECRET, K.FILLER) | _EMPTY)
# This is a row of empty holes that is not played yet, or the place where the secret is hidden.
UNPLAYED = _NAME + maybe(_NUMBER + _EMPTY + many(_HOLE | _EMPTY, 99)) + many(_EMPTY, 99)
_CAPITALIZED = where(lambda token: token.text.istitle())
_TITLE_WORD = unless(unless(_CAPITALIZED)) + one(K.TITLE, K.GUESS)
TITLE = UNPLAYED | many(HARMLESS | _TITLE_WORD | one(K.BANG, K.DOT, K.COLON, K.QUERY, K.SHELL))
# The last word of "10 tries" or "Code Master" is not a guess, although it ends the line.
NO_GUESS = one(K.NUMERAL) + one(K.TALLY, K.LEFT) | _CAPITALIZED + unless(one(K.COLON)) + _TITLE_WORD
EXAMPLE = many(one(K.BEFORE_GUESS, K.A) | WRAPPER, 2) + one(K.EXAMPLE)

_PART = one(K.DIGIT, K.COLOR, K.PEG)
_SUBJECT = _PART | one(K.CODE, K.SECRET, K.NUMBER, K.ALL, K.BOTH, K.TURN, K.GUESS, K.REPLY)
_VERDICT = one(K.BAD, K.SAME, K.PLACE, K.MISPLACED, K.EXACT, K.NOT)
# As in "the last digit is even", "no two letters", "nothing is right" and "that row was wrong".
_CLAIM = _SUBJECT + many(ANY, 3) + (_VERDICT | one(K.IS, K.ARE, K.GOOD, K.DIFFERENT, K.PRESENT))
_CLAIM |= one(K.NEVER, K.ORDINAL, K.NUMBER, K.SAME) + many(ANY, 2) + (_PART | one(K.LETTER) + END)
_PLACED = one(K.MISPLACED, K.EXACT)
_CLAIM |= (one(K.GOOD, K.BAD) | _PLACED) + many(ANY, 3) + (one(K.PLACE) | _PLACED)
_CLAIM |= START + literal("it", "it s") + many(ANY, 2) + one(K.A, K.NOT)
# Below a row, any statement about pegs, places or clues may be a condition or a correction.
_AFTERTHOUGHT = _PART | one(K.DIGITS, K.ORDINAL, K.BAD, K.SAME, K.CLUE)
_AFTERTHOUGHT |= literal("it") + one(K.IS)
_ASKING = one(K.COLON, K.GREATER) + END | literal("enter", "please")
_QUALIFIER = one(K.DOUBT, K.ORDINAL, K.NUMBER, K.NEVER, K.GOOD, K.ANOTHER) | _VERDICT
_QUALIFIER |= one(K.OF) + one(K.THEM) | one(K.ME) + where(lambda t: t.key.startswith("guess"))
_COLORED = frozenset("".join(EMOJI)) | MARKS - HOLES - {"•"}
# Any of these tokens could belong to a row or a condition, so it is never passed over.
_WEIGHTY = (
    one(K.NUMERAL, K.CONDITION, K.SYMBOLS, K.REPEAT)
    | where(lambda token: token.has(K.NUMBER) and ((token.number or 0) > 1 or token.key == "zero"))
    | where(lambda token: token.has(K.LABEL, K.HUE) and token.key[2:])
    | where(lambda token: token.text in _COLORED and not token.text.isascii())
    | where(lambda token: token.has(K.LETTER) and token.text.isupper() and token.text not in "AI")
    | where(lambda token: token.has(K.UNKNOWN) and token.text.isupper() and are_marks(token.key))
)
_MARKS = some(unless(one(K.WORD, K.LETTER, K.NUMERAL, K.DATE)) + ANY)  # A few signs alone.
_ORNAMENT = many(one(K.PICTURE) | WRAPPER | where(lambda token: token.text in "-=*#>$.,;:!?~_|/"))
_BRACKETED = one(K.OPEN) + _INSIDE + one(K.CLOSE)
_NO_PROMPT = one(K.NOT, K.SECRET, K.REPLY, K.EXAMPLE, K.DOUBT, K.LEFT, K.TALLY)


def has_code(tokens: Tokens, known: Known) -> bool:
    """Whether any of the tokens form a code that cannot be an ordinary word."""
    codes = (code for at in range(len(tokens)) for code in codes_at(tokens, at, known))
    return any(not code.is_word and len(code.pegs) > 1 + (known.pegs != 2) for code in codes)


def statements(tokens: Tokens, known: Known, is_opening: bool) -> tuple[list[Stated], bool]:
    """Return the rules that a sentence states, and whether the rest of it is harmless."""
    if UNPLAYED.matches(tokens):
        return [], True
    listed = listed_colors(tokens, known)  # An example of a code may follow, in brackets.
    rules, rest = rules_in(_BRACKETED.removed(listed[1]) if listed else tokens)
    rules += listed[:1] if listed else []
    rest = (HARMLESS | _OPENING if is_opening else HARMLESS).removed(rest)
    words = [token for token in rest if token.has(K.WORD)]
    unknown = sum(word.has(K.UNKNOWN) for word in words)
    if rules:  # An unknown word may turn a denial round, as in "no limit on repeats".
        is_claim = _QUALIFIER.occurs(rest) or (unknown and any(r.name == "repeats" for r in rules))
    elif tokens[-1].has(K.QUERY) or tokens[0].has(K.QUESTION):
        is_claim = False
    else:  # Below a row, a sentence in an unknown language may be a clue.
        is_claim = _CLAIM.occurs(rest) or (unknown == len(words) > 2 and not is_opening)
        is_claim |= not is_opening and _AFTERTHOUGHT.occurs(rest) and not _ASKING.occurs(tokens)
    is_marks = _MARKS.matches(tokens) and not _ORNAMENT.matches(tokens)
    return rules, not (is_claim or is_marks or _WEIGHTY.occurs(rest) or has_code(rest, known))


def is_prompt(tokens: Tokens, known: Known) -> bool:
    """Whether words that end in a colon or the like only ask for a guess, or say whose it is."""
    rest = HARMLESS.removed(rules_in(tokens)[1])
    is_asking = has_any(rest[-3:], K.GUESS, K.ATTEMPT) or not _NO_PROMPT.occurs(rest)
    is_denied = has_any(rest, K.NEVER, K.BAD)
    return is_asking and not is_denied and statements(tokens, known, True)[1]


def mentions_guess(tokens: Tokens, size: int, known: Known) -> bool:
    """Whether a word of the right length stands out as a possible guess, because it is in capitals,
    is in the game's list, or comes first."""
    words = [token for token in HARMLESS.removed(tokens) if token.has(K.WORD)]
    is_shouted = len(words) > 1 and all(word.text.isupper() for word in words)
    for at, word in enumerate(words):
        is_first = at == 0 and (word.text.islower() or not words[1:] or is_shouted)
        is_listed = len(known.listed) < 1000 and capitals(word.text) in known.listed
        stands_out = is_first or is_listed or (word.text.isupper() and not is_shouted)
        is_sized = len(word.text) == size and word.text.isalpha()
        if is_sized and stands_out and not _TITLE_WORD.matches([word]):
            return True
    return False
