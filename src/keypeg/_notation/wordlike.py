"""Tell words from codes such as AABB and RRGG, by their spelling alone."""

import re
from collections.abc import Sequence

from keypeg._model.symbols import LETTERS
from keypeg._notation.sheet import Pegs

INITIALS = "RGBYOPWKINCMVTSL"  # These are the initials of `colors.HUES`, in the same order.
COMMON_INITIALS = frozenset(INITIALS[:8])
_COLUMN_NAME = (
    "(?i)(word|answer|solution|secret|name|term|lemma|token|title|label|item|value|code|candidate"
    "|password|palabra|mot)s?|guess(es)?|entry|entries|vocab|(word_?)?list|text|wort|wörter"
)
# A code is no word if it has a sign, a doubled first letter, no vowel, or too many consonants.
_NO_WORD = r"[^a-z]|^(.)\1|^[^aeiouy]*$|[^aeiouyhlnrst]{3}|^[^aeiouyhlnrstw]{2}|[^aeiouy]{5}"
_PLAIN_WORD = r"(?:[^aeiouy][hlr]?)?(?:[aeiou]|e[ae]|oo)(?:[^aeiouy]|[lnr][^aeiouy]|ff|ch)[ey]?"


def like_words(codes: Sequence[Pegs]) -> bool:
    """Whether most of these codes could be spoken as words.

    >>> like_words([tuple("CRANE")]), like_words([tuple("ABCD")]), like_words([tuple("AABB")])
    (True, False, False)
    """
    words = ("".join(code).lower() for code in codes if len(code) > 2 and len(code[0]) == 1)
    spoken = sum(not re.search(_NO_WORD, word) and word not in LETTERS.lower() for word in words)
    return 2 * spoken > len(codes)


def in_usual_letters(text: str) -> bool:
    """Whether the text has only the letters A to H, or only the initials of the usual colors."""
    letters = {*text.upper()}
    return letters <= {*LETTERS[:8]} or letters <= COMMON_INITIALS


def are_words(codes: Sequence[Pegs], of_bulls: bool = False) -> bool:
    """Whether the guesses are words, rather than the letters A to H or the initials of colors.

    Bulls and Cows is often played with words, so `of_bulls` makes words the likelier reading.
    """
    letters = {peg.upper() for code in codes for peg in code}
    common = len(letters & COMMON_INITIALS)
    if of_bulls and len({*codes}) > 2 and all(map(is_plain_word, codes)):
        return True
    are_initials = letters <= {*INITIALS} and (
        common == len(letters) or (2 * common > len(letters) and not of_bulls)
    )
    return like_words(codes) and not (are_initials or letters <= {*LETTERS[:8]})


def is_plain_word(code: Pegs) -> bool:
    """Whether the code is spelled like a simple English word, such as BAKE or MILK."""
    return like_words([code]) and bool(re.fullmatch(_PLAIN_WORD, "".join(code).lower()))


def is_column_name(text: str) -> bool:
    """Whether the text is a usual heading or label for a list of words."""
    return bool(re.fullmatch(_COLUMN_NAME, text.strip(' \t,;|":')))
