"""Whether a code could be the secret, and if not, which row rules it out."""

from __future__ import annotations

from dataclasses import dataclass

from keypeg._candidates.position import Position
from keypeg._coach.odds import chances
from keypeg._errors import IllegalError
from keypeg._model.game_rows import why_illegal, why_unplayable
from keypeg._model.rows import rows_named
from keypeg._notation import Reading
from keypeg._report.phrases import in_words, percent


@dataclass(frozen=True, kw_only=True)
class Why:
    """A `code` is `consistent` if it could be the secret. `rows_against` has the numbers of the
    rows that rule it out, and the `reason` also says if hard mode bars it as a guess."""

    code: str
    consistent: bool
    rows_against: tuple[int, ...]
    reason: str


def why_of(reading: Reading, position: Position, code: str) -> Why:
    game, against = reading.game, position.rows_against(code)
    reason = _reason(reading, position, code, against)
    if game.is_legal(code) and why_unplayable(game, position.rows, code):
        reason += " Hard mode does not allow it as the next guess."
    return Why(
        code=code, consistent=position.is_consistent(code), rows_against=against, reason=reason
    )


def possible_secret(position: Position, text: str, noun: str) -> str:
    """Parse a code that someone says is the secret, and refuse it if it cannot be.

    The error calls it by the `noun`, such as "answer".
    """
    game = position.game
    if not game.is_secret(secret := game.parse_code(text)):
        raise IllegalError(f"{secret} cannot be the {noun}: it {why_illegal(game, secret)}")
    for number in position.rows_against(secret):
        guess, given = position.rows[number - 1]
        right, wrong = (game.rule.text(each) for each in (game.rule.score(guess, secret), given))
        raise IllegalError(f"the {noun} {secret} gives {right} to {guess}, not {wrong}", row=number)
    return secret


def _reason(reading: Reading, position: Position, code: str, against: tuple[int, ...]) -> str:
    game, spelled = reading.game, reading.spell(code)
    if not game.is_secret(code):
        return f"{spelled} cannot be the secret: it {why_illegal(game, code)}."
    if not against:
        if game.weights:
            return f"{spelled} fits every row. Its chance is {percent(chances(position)[code])}."
        return f"{spelled} could be the secret: it fits every row."
    first, *others = against
    guess, reply = position.rows[first - 1]
    also = f" It also goes against {rows_named(others)}." if others else ""
    other = game.rule.score(guess, code)
    return (
        f"Row {first} rules out {spelled}: if that were the secret, {reading.spell(guess)} would "
        f"have had {in_words(game, other, reading.marks)}, "
        f"not {in_words(game, reply, reading.marks)}.{also}"
    )
