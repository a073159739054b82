"""A position: the rows played so far, and the secrets that still fit them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from keypeg._candidates.candidates import Candidates
from keypeg._candidates.codec import codec_for
from keypeg._deadline import Deadline
from keypeg._errors import IllegalError, ReplyError, amend, expect
from keypeg._model.game import Game
from keypeg._model.game_rows import agrees, checked_row, fits, rows_text, winning_row
from keypeg._model.rows import Reply, Row, RowLike
from keypeg._notation import Reading, read_rows
from keypeg._report import data, phrases
from keypeg._report.answer import Answer

# Each new row is checked to be possible. In a game of over `_ALWAYS_CHECKED` codes that can be
# slow, so the rows share a short time, and a row that is still in doubt after its turn passes.
_ALWAYS_CHECKED = 1_000_000
_CHECKING_SECONDS = 0.1
_ROW_TIME = {"share": 0.1, "least": 0.002}

_STRING_BYTES = 70  # A code takes about this much more memory as a Python string than as bytes.
_MOST_COUNTED = 10_000_000  # In a game of more codes, a picture does not wait for a count.
_PICKLED = "game", "rows", "_reading"  # The rest is found again when it is needed.


@dataclass(frozen=True, init=False)
class Position(Answer):
    """A game and the rows played in it so far. Each row is a guess and its reply.

    The secrets that fit every row are the position's `candidates`. A position never changes, and
    `after` makes the next one.

    >>> position = Position(Game(4, 6)).after("1122", (1, 0))
    >>> position.remaining
    256
    >>> position == Position.parse("1122=1b0w")
    True

    A row that no secret could give raises `IllegalError`. Rows that only contradict each other
    are allowed, and leave no candidates. A guess may have `_` for an empty hole, and a reply may
    have `None` for a white count that is not known.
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
        """Write the rows as text, which `Position.parse(text, game)` reads back."""
        return rows_text(self.game, self.rows)

    def __getstate__(self) -> dict[str, object]:
        return {name: kept for name, kept in vars(self).items() if name in _PICKLED}

    def after(self, guess: str, reply: tuple[int, int | None]) -> Position:
        """Return the position after one more guess and its reply, such as `(black, white)`."""
        deadline = Deadline(_CHECKING_SECONDS)
        row = _possible_row(self.game, len(self.rows) + 1, (guess, reply), deadline)
        return position_of(candidates_of(self).after(row))

    def split(self, guess: str) -> dict[Reply, Position]:
        """Map each reply that `guess` could get to the position that it leads to.

        >>> {str(reply): part.remaining for reply, part in Position(Game(2, 2)).split("12").items()}
        {'1b0w': 2, '0b2w': 1, '2b0w': 1}
        """
        parts = candidates_of(self).split(self.game.parse_code(guess))
        return {reply: position_of(part) for reply, part in parts.items()}

    def rows_against(self, code: str) -> tuple[int, ...]:
        """Return the numbers, from 1, of the rows that show that `code` is not the secret.

        >>> Position.parse("1122=1b0w 1344=0b1w").rows_against("1356")
        (2,)
        """
        code = self.game.parse_code(code)
        if not (self.game.rule.has_pegs or self.game.is_secret(code)):
            return ()  # A game made from a function knows the replies only of its secrets.
        numbered = enumerate(self.rows, 1)
        return tuple(number for number, row in numbered if not agrees(self.game, row, code))

    def is_consistent(self, code: str) -> bool:
        """Whether `code` could still be the secret. This is quick even in a huge game.

        >>> Position.parse("1122=1b0w").is_consistent("1344")
        True
        """
        return fits(self.game, self.rows, self.game.parse_code(code))

    @property
    def won(self) -> bool:
        """Whether one of the rows has guessed the secret."""
        return winning_row(self.game, self.rows) > 0

    @property
    def remaining(self) -> int:
        """How many secrets fit every row. Raises `TooLargeError` if they cannot be counted."""
        return candidates_of(self).exact_count()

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


Start = Game | Position | Reading  # A job, such as `hint`, may be asked about any of these.


def as_position(start: Start) -> Position:
    """Turn a job's argument into a position. Every job starts here, so rows are checked once.

    A reading stays with the position, so that the answer has its notes and its names for colors.
    """
    expect(start, Game, Position, Reading)
    if isinstance(start, Reading):
        return with_reading(Position(start.game, start.rows), start)
    return Position(start) if isinstance(start, Game) else start


def with_reading(position: Position, reading: Reading) -> Position:
    """Copy a position, so that answers about it use the reading's notes and names for colors."""
    worded = position_of(candidates_of(position))
    vars(worded)["_reading"] = replace(reading, game=position.game, rows=position.rows)
    return worded


def reading_of(position: Position) -> Reading:
    """Return the reading that the position came from, or else one in the game's own symbols."""
    return vars(position).get("_reading") or Reading(position.game, position.rows)


def candidates_of(position: Position) -> Candidates:
    """Return the position's `Candidates`, which are made once and then kept with it.

    This is no attribute of `Position`, since that would make it part of the public interface.
    """
    kept = vars(position)
    if "_candidates" not in kept:
        kept["_candidates"] = Candidates(position.game, position.rows)
    candidates: Candidates = kept["_candidates"]
    return candidates


def position_of(candidates: Candidates) -> Position:
    """Make the position that has these candidates, without checking its rows again."""
    position = object.__new__(Position)
    vars(position).update(game=candidates.game, rows=candidates.rows, _candidates=candidates)
    return position


def _possible_row(game: Game, number: int, given_row: RowLike, deadline: Deadline) -> Row:
    """Check that some secret could give the row. An error names the row by its number."""

    def is_impossible(game: Game) -> bool:
        alone = Candidates(game, [row])
        if game.size > _ALWAYS_CHECKED and deadline.due():
            return False
        return alone.find_first(1, deadline.stage(**_ROW_TIME)).count == 0

    try:
        row = checked_row(game, given_row)
        written = game.rule.text(row.reply)
        given = f"gives {written} to {row.guess}"
        if why := game.rule.why_impossible(row):
            raise ReplyError(f"no secret {given}: {why}", written)
        # In a word game the secret may be missing from the list, so the row itself is not blamed.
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
