"""Rows under one game's rules: checking them, testing a secret against them, and writing them."""

import re
from collections.abc import Iterable

from keypeg._errors import IllegalError, quote
from keypeg._model.game import Game, preset_of
from keypeg._model.rows import BLANK, Reply, Row, RowLike


def agrees(game: Game, row: Row, secret: str) -> bool:
    """Whether the secret would have given the row's reply."""
    return game.rule.allows(row.reply, game.rule.score(row.guess, secret))


def fits(game: Game, rows: Iterable[Row], code: str) -> bool:
    """Whether the code could be the secret after these rows."""
    return game.is_secret(code) and all(agrees(game, row, code) for row in rows)


def winning_row(game: Game, rows: Iterable[Row]) -> int:
    """The number of the first row that wins, counted from 1, or 0 if none does."""
    numbered = enumerate(rows, 1)
    return next((number for number, row in numbered if game.rule.wins(game.pegs, row.reply)), 0)


def checked_reply(game: Game, reply: tuple[int, int | None]) -> Reply:
    """Put a reply in the form of the game's rule, or raise `IllegalError` if it has none."""
    return game.rule.checked(game.pegs, reply)


def checked_row(game: Game, row: RowLike) -> Row:
    if not isinstance(row, tuple | list) or len(row) != 2:
        raise IllegalError(f"a row is a guess and a reply, like ('1122', (1, 0)), not {quote(row)}")
    guess = game.parse_code(row[0])
    return Row(guess, game.rule.checked_for(game.pegs, guess, row[1]))


def checked_rows(game: Game, rows: Iterable[RowLike]) -> tuple[Row, ...]:
    return tuple(checked_row(game, row) for row in rows)


def code_noun(game: Game) -> str:
    """What a message calls one of the game's codes."""
    if not (game.words and game.rule.has_pegs):
        return "code"
    return "equation" if "=" in game.symbols else "word"


def peg_noun(game: Game) -> str:
    """What a message calls the things that the game's codes are made of."""
    return {"code": "color", "word": "letter", "equation": "symbol"}[code_noun(game)]


def is_false_equation(game: Game, code: str) -> bool:
    """Whether the game is a Nerdle, and the code a guess that the real game would refuse too."""
    if code_noun(game) != "equation" or game.is_legal(code) or not preset_of(game):
        return False
    side = "[-+]*[0-9]+(?:[-+*/][-+]*[0-9]+)*"
    if not re.fullmatch(f"{side}={side}", code):
        return True
    try:
        left, right = map(_value_of, code.split("="))
    except ZeroDivisionError:
        return True
    return left != right


def _value_of(side: str) -> object:
    """Work out one side of an equation exactly."""
    from fractions import Fraction

    terms: list[Fraction] = []
    for operator, signs, digits in re.findall("([*/]?)([-+]*)([0-9]+)", side):
        number = Fraction(int(digits) * (-1) ** signs.count("-"))
        if operator:
            terms[-1] *= number if operator == "*" else 1 / number
        else:
            terms.append(number)
    return sum(terms)


def why_illegal(game: Game, code: str) -> str:
    """Say why a well-formed code cannot be the secret, in words that follow "it" in a sentence."""
    if code in game.guesses:
        return "is allowed only as a guess"
    if BLANK in code and not game.blanks:
        return "has a blank"
    if is_false_equation(game, code):
        return "is not a true equation"
    if game.words:
        return "is not in keypeg's list" if preset_of(game) else "is not one of the words"
    if code[0] == "0" and not game.leading_zero:
        return "starts with 0, which the game does not allow"
    return "repeats a color, which the game does not allow"


def why_unplayable(game: Game, rows: Iterable[Row], code: str) -> str:
    """A sentence that says why the code may not be guessed after the rows, or "" if it may.

    >>> game = Game(3, 4, per_slot=True, hard=True)
    >>> why_unplayable(game, [Row.parse("123=g-y")], "144")
    'In hard mode 144 must use 3, because of row 1.'
    """
    if not game.is_legal(code):
        return f"{code} {why_illegal(game, code)}."
    return why_not_hard(game, rows, code)


def why_refused(game: Game, rows: Iterable[Row], code: str) -> str:
    """Like `why_unplayable`, but for a person, who may play any pegs, though not any word."""
    return (why_unplayable if game.words else why_not_hard)(game, rows, code)


def why_not_hard(game: Game, rows: Iterable[Row], code: str) -> str:
    """A sentence that says why hard mode bars the code after the rows, or "" if it does not."""
    for number, row in enumerate(rows if game.hard else (), 1):
        if duty := game.rule.why_not_hard(row.guess, row.reply, code):
            return f"In hard mode {code} must {duty}, because of row {number}."
    return ""


def rows_text(game: Game, rows: Iterable[Row]) -> str:
    return " ".join(f"{guess}={game.rule.text(reply)}" for guess, reply in rows)


def row_data(row: Row) -> dict[str, object]:
    """The row as JSON holds it."""
    return {"guess": row.guess, **reply_data(row.reply)}


def reply_data(reply: Reply) -> dict[str, object]:
    """The reply as JSON holds it."""
    return reply._asdict() | ({"slots": reply.slots} if reply.slots else {})
