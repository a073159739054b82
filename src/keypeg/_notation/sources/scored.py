"""Read a game that is given as its guesses and its secret, and work out the replies.

Each code is rewritten as a winning row, so that the usual reader can find the game and the colors.
The true replies are then put in place of the wins.
"""

import re
from dataclasses import replace

from keypeg._errors import IllegalError, InputError, MalformedError, amend, expect, quote
from keypeg._errors.messages import Remedy
from keypeg._model.game_rows import why_illegal
from keypeg._model.rows import Row
from keypeg._notation.reading import Reading
from keypeg._notation.sheet import MAX_ROWS, check_count

_ITEM = r"[^\s,;]+"
_ONLY_GUESSES = Remedy("with {}, give only the guesses, written as the secret is", secret=None)


def codes_in(text: str, secret: str) -> list[str]:
    """Return the guesses and then the secret. The secret shows how many items make one code.

    >>> codes_in("1122 1344", "3632"), codes_in("red red blue red", "blue blue")
    (['1122', '1344', '3632'], ['red red', 'blue red', 'blue blue'])
    """
    expect(secret, str)
    if not (own := re.findall(_ITEM, secret)):
        raise MalformedError("the secret is empty")
    codes = []
    for line in text.splitlines():
        items = re.findall(_ITEM, line.partition("#")[0])
        step = len(items) if len(items) % len(own) else len(own)
        codes += [" ".join(items[at : at + step]) for at in range(0, len(items), step)]
        check_count(len(codes), MAX_ROWS, "rows")
    for number, code in enumerate(codes, 1):
        if len(own) == 1 and (code + own[0]).isascii() and len(code) != len(own[0]):
            cause = f"{quote(code)} is not as long as the secret {quote(own[0])}"
            raise MalformedError(cause, row=number, remedy=_ONLY_GUESSES)
    return [*codes, " ".join(own)]


def as_rows(codes: list[str]) -> str:
    """A win is used because every reply rule can read one."""
    return "\n".join(f"{code} = win" for code in codes)


def blamed(error: InputError, codes: list[str]) -> InputError:
    """Reword an error about the text of `as_rows` so that it speaks of what the writer gave."""
    number = error.row or error.line
    if not number or number > len(codes):
        return error
    if isinstance(error, MalformedError):
        error = MalformedError(f"{quote(codes[number - 1])} is not a code", remedy=_ONLY_GUESSES)
    error.questions, error.reading = (), None
    error.line, error.row = None, number if number < len(codes) else None
    return error if error.row else amend(error, "the secret")


def scored(reading: Reading, codes: list[str]) -> Reading:
    """Take the last row of the reading as the secret, and score the other rows against it."""
    game = reading.game
    if len(reading.rows) != len(codes):
        raise MalformedError("some of the text is not a guess", remedy=_ONLY_GUESSES)
    *guesses, secret = (row.guess for row in reading.rows)
    for number, guess in enumerate(guesses, 1):
        if game.words and not game.is_legal(guess) and re.fullmatch("[GYBWX]+", guess):
            cause = f"{quote(codes[number - 1])} looks like a reply"
            raise MalformedError(cause, row=number, remedy=_ONLY_GUESSES)
    if not game.is_secret(secret):
        cause = "is only a legal guess" if game.is_legal(secret) else why_illegal(game, secret)
        raise IllegalError(f"the secret {reading.spell(secret)} {cause}")
    return replace(reading, rows=tuple(Row(each, game.score(each, secret)) for each in guesses))
