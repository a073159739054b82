"""A position: the rows played so far, and the secrets that still fit them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from keypeg._candidates.candidates import Candidates
from keypeg._candidates.codec import codec_for
from keypeg._deadline import Deadline
from keypeg._errors import IllegalError, ReplyError, amend, expect
from keypeg._model.game_rows import (
    agrees,
    checked_row,
    fits,
    reply_text,
    rows_text,
    winning_row,
)
from keypeg._model.rows import Reply, Row, RowLike
from keypeg._model.rules import Game
from keypeg._notation import Reading, read_rows
from keypeg._report import data, phrases
from keypeg._report.answer import Answer

_CHECKING_SECONDS = 0.1  # For all the rows of a very large game. A row left in doubt passes.
_ALWAYS_CHECKED = 1_000_000  # Codes.
_STRING_BYTES = 70
_PICKLED = "game", "rows", "_reading"  # The rest is found again when it is needed.
_MOST_COUNTED = 10_000_000  # Codes. Showing a position should not start a long count.


@dataclass(frozen=True, init=False)
class Position(Answer):
    """The rows of a game so far. It never changes; `after` makes the next one.

    >>> position = Position(Game(4, 6)).after("1122", (1, 0))
    >>> position.remaining
    256
    >>> position == Position.parse("1122=1b0w")
    True

    A row that no secret could give is an `IllegalError`. Rows that only contradict each other
    are allowed, and leave no candidates. A guess may have `_` for a blank, and a reply may have
    `None` for a white count that is not known.
    """

    game: Game
    rows: tuple[Row, ...]

    def __init__(self, game: Game, rows: Iterable[RowLike] = ()) -> None:
        expect(game, Game)
        deadline = Deadline(_CHECKING_SECONDS)
        checked = (_possible_row(game, number, row, deadline) for number, row in enumerate(rows, 1))
        vars(self).update(game=game, rows=tuple(checked))

    @classmethod
    def parse(cls, text: str, game: Game | None = None) -> Position:
        """Read rows such as `1122=1b0w 1344=0b1w`, in any notation; see `read_rows`."""
        reading = read_rows(text, game)
        return cls(reading.game, reading.rows)

    def __str__(self) -> str:
        """The rows. `Position.parse(text, game)` reads them back."""
        return rows_text(self.game, self.rows)

    def __getstate__(self) -> dict[str, object]:
        return {name: kept for name, kept in vars(self).items() if name in _PICKLED}

    def after(self, guess: str, reply: tuple[int, int | None]) -> Position:
        """The position after one more row."""
        deadline = Deadline(_CHECKING_SECONDS)
        row = _possible_row(self.game, len(self.rows) + 1, (guess, reply), deadline)
        return position_of(candidates_of(self).after(row))

    def split(self, guess: str) -> dict[Reply, Position]:
        """The position that each possible reply to `guess` leads to.

        >>> {str(reply): part.remaining for reply, part in Position(Game(2, 2)).split("12").items()}
        {'1b0w': 2, '0b2w': 1, '2b0w': 1}
        """
        parts = candidates_of(self).split(self.game.parse_code(guess))
        return {reply: position_of(part) for reply, part in parts.items()}

    def rows_against(self, code: str) -> tuple[int, ...]:
        """The numbers of the rows, from 1, whose replies show that `code` is not the secret.

        >>> Position.parse("1122=1b0w 1344=0b1w").rows_against("1356")
        (2,)
        """
        code = self.game.parse_code(code)
        # Without pegs, only a secret has replies that rows could differ from.
        numbered = enumerate(self.rows * (self.game.rule.has_pegs or self.game.is_secret(code)), 1)
        return tuple(number for number, row in numbered if not agrees(self.game, row, code))

    def is_consistent(self, code: str) -> bool:
        """Whether `code` is a candidate. This lists none of the others.

        >>> Position.parse("1122=1b0w").is_consistent("1344")
        True
        """
        return fits(self.game, self.rows, self.game.parse_code(code))

    @property
    def won(self) -> bool:
        """Whether a row is all black."""
        return winning_row(self.game, self.rows) > 0

    @property
    def remaining(self) -> int:
        """How many secrets fit every row. Raises `TooLargeError` if they cannot be counted."""
        candidates = candidates_of(self)
        return candidates.exact_count() if candidates.count is None else candidates.count

    @cached_property
    def weight(self) -> int:
        """The candidates' weights, added up. In a game without weights, this is `remaining`.

        >>> Position(Game(1, 3, weights=[5, 2, 1])).after("1", (0, 0)).weight
        3
        """
        if not self.game.weights:
            return self.remaining
        return codec_for(self.game).weight(candidates_of(self).all_codes())

    @cached_property
    def candidates(self) -> tuple[str, ...]:
        """The secrets that fit every row, lowest first."""
        return tuple(codec_for(self.game).decode_all(candidates_of(self).all_codes(_STRING_BYTES)))

    def _data(self) -> data.Data:
        return data.position(reading_of(self))

    def _repr_svg_(self) -> str | None:
        from keypeg._report.pictures import board

        if self.won or self.game.size > _MOST_COUNTED:
            return board(reading_of(self), ["Won."] * self.won)
        return board(reading_of(self), [f"{phrases.count(self.remaining, 'code')} left."])


Start = Game | Position | Reading  # What a job may be asked about.


def as_position(start: Start) -> Position:
    """The door of every job. Rows are checked here, unless they already are a position's.

    A reading stays with the position, so that the answer has its notes and its names for colors.
    """
    expect(start, Game, Position, Reading)
    if isinstance(start, Reading):
        return with_reading(Position(start.game, start.rows), start)
    return Position(start) if isinstance(start, Game) else start


def with_reading(position: Position, reading: Reading) -> Position:
    """The same position, with answers about it worded for the writer of that reading."""
    worded = position_of(candidates_of(position))
    vars(worded)["_reading"] = replace(reading, game=position.game, rows=position.rows)
    return worded


def reading_of(position: Position) -> Reading:
    """The position as its writer put it, or else in the game's own symbols."""
    return vars(position).get("_reading") or Reading(position.game, position.rows)


def candidates_of(position: Position) -> Candidates:
    """Made once, and kept with the position. An attribute would be a promise to other programs."""
    kept = vars(position)
    if "_candidates" not in kept:
        kept["_candidates"] = Candidates(position.game, position.rows)
    candidates: Candidates = kept["_candidates"]
    return candidates


def position_of(candidates: Candidates) -> Position:
    """The position that has these candidates. Its rows are not checked again."""
    position = object.__new__(Position)
    vars(position).update(game=candidates.game, rows=candidates.rows, _candidates=candidates)
    return position


def _possible_row(game: Game, number: int, given_row: RowLike, deadline: Deadline) -> Row:
    def is_impossible(game: Game) -> bool:
        alone = Candidates(game, [row])
        if game.size > _ALWAYS_CHECKED and deadline.due():
            return False
        return alone.find_first(1, deadline.stage(0.1, least=0.002)).count == 0

    try:
        row = checked_row(game, given_row)
        written = reply_text(game, row.reply)
        given = f"gives {written} to {row.guess}"
        if why := game.rule.why_impossible(row):
            raise ReplyError(f"no secret {given}: {why}", written)
        # A word may be missing from the list, so there it is a contradiction and not a bad row.
        if not game.words and is_impossible(game):
            wider = {
                "; one with repeats would": replace(game, repeats=True),
                "; one with a leading zero would": replace(game, leading_zero=True),
            }
            remark = next((text for text, other in wider.items() if not is_impossible(other)), "")
            raise ReplyError(f"no secret of {game} {given}{remark}", written)
    except IllegalError as error:
        raise amend(error, row=number) from None
    return row
