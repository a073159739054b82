"""The turns of a played game. However large the game is, each turn gets some of its candidates and
an estimate of their number."""

from __future__ import annotations

import contextlib
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from keypeg._candidates.candidates import MOST_TO_SEARCH, SAMPLE, Candidates
from keypeg._candidates.codec import codec_for
from keypeg._candidates.deadend import find_candidates
from keypeg._candidates.position import Position, candidates_of, position_of
from keypeg._coach import tuning
from keypeg._coach.odds import for_search, needs_rounding, weight_of
from keypeg._deadline import Deadline
from keypeg._errors import TooLargeError
from keypeg._errors.messages import Remedy
from keypeg._model.game_rows import winning_row
from keypeg._model.rows import Row
from keypeg._search.session import Session


class Subset(NamedTuple):
    """Everything that a total depends on: some secrets, and in hard mode, the rows before them."""

    codes: bytes
    rows: tuple[Row, ...]

    @classmethod
    def of(cls, position: Position) -> Subset:
        return cls(candidates_of(position).all_codes(), position.rows * position.game.hard)


class Value(NamedTuple):
    """A subset's total, and a guess that reaches it."""

    total: int
    guess: bytes
    proven: bool = False


Known = dict[Subset, Value]  # The values that are proven, or come from the book.


@dataclass
class Turn:
    """A position's candidates and the row played there. The turn after the last row has no row."""

    secrets: Candidates
    row: Row | None
    borrowed: Candidates | None = None  # An earlier turn's sample, where this one has too few.
    is_rounded: bool = False  # Whether its secrets have rounded weights, in place of the game's.

    @property
    def position(self) -> Position:
        return position_of(self.secrets)

    @property
    def guess(self) -> str | None:
        return self.row.guess if self.row else None

    @property
    def size(self) -> int:
        return self.secrets.size

    @cached_property
    def weight(self) -> int:
        return weight_of(self.secrets)

    @property
    def has_fair_sample(self) -> bool:
        return self.secrets.complete or self.secrets.held >= tuning.FAIR_SAMPLE

    @property
    def whole(self) -> Subset:
        """All of the candidates, which must have been listed."""
        return Subset.of(self.position)

    def parts(self) -> list[Subset]:
        """The played guess's parts, except the one that it wins. The candidates must be listed."""
        if self.guess is None:
            return []
        game, codec, rows = self.secrets.game, codec_for(self.secrets.game), self.secrets.rows
        parts, _ = codec.open_parts(self.secrets.codes, codec.encode(self.guess))
        return [
            Subset(codes, (*rows, Row(self.guess, codec.replies[reply])) if game.hard else ())
            for reply, codes in parts.items()
        ]

    def sample(self, most: int) -> Candidates:
        """Up to `most` codes that represent the candidates."""
        if self.borrowed is None:
            return self.secrets.thinned(most)
        codes = self.borrowed.thinned(min(most, self.size)).codes
        return self.secrets.holding(codes, estimate=self.size)

    def splits_nothing(self) -> bool:
        """Whether the guess is known to tell nothing."""
        if self.row is None:
            return False
        if self.row in self.secrets.rows and (self.secrets.game.rule.is_complete(self.row.reply)):
            return True
        if not self.has_fair_sample:
            return False
        codec = codec_for(self.secrets.game)
        parts, wins = codec.open_parts(self.secrets.codes, codec.encode(self.row.guess))
        return len(parts) == 1 and not wins


def turns_of(session: Session) -> list[Turn]:
    """A turn for each row up to the winning one, and one for the position after that."""
    game, rows = session.position.game, session.position.rows
    # The last position comes first, so that the error for a dead end considers every row.
    last = find_candidates(session.position, session, tuning.FINDING_SHARE)
    if not last.codes:
        raise session.fail(
            TooLargeError(
                f"{game} is too large to review here: no code that fits the rows was found in time",
                remedy=Remedy("allow more {}", seconds=None),
            )
        )
    played = rows[: winning_row(game, rows) or None]
    deadline = session.stage(tuning.TURNS_SHARE, least=tuning.LEAST_TURNS_SECONDS)
    turns: list[Turn] = []
    secrets = Candidates(game)
    for number, row in enumerate(played):
        found = secrets
        if not turns or not deadline.due():
            share = 1 / min(len(played) - number, tuning.USUAL_TURNS)
            found = _look_for(secrets, deadline, share, tuning.CODES_IN_ALL // len(played))
        turns.append(Turn(found, row))
        secrets = secrets.after(row)
    turns.append(Turn(last if played == rows else secrets.find(deadline), None))
    for later, turn in pairwise(reversed(turns)):
        # A later turn's candidate is also one of this turn's. Only one is copied, since several
        # would be mistaken for a fair sample.
        if not turn.secrets.codes:
            turn.secrets = turn.secrets.holding(later.secrets.codes[: game.pegs])
    _estimate_sizes(turns)
    return [*map(_for_search, turns)] if game.weights else turns


def _for_search(turn: Turn) -> Turn:
    """The turn with weights that a search can use. This lists its candidates, which is safe since
    a game with weights is small."""
    position = turn.position
    return Turn(candidates_of(for_search(position)), turn.row, is_rounded=needs_rounding(position))


def _look_for(secrets: Candidates, deadline: Deadline, share: float, most: int) -> Candidates:
    found = secrets.find(deadline.stage(share), min(most, MOST_TO_SEARCH), min(most // 4, SAMPLE))
    if not (found.codes or deadline.due()):
        with contextlib.suppress(TooLargeError):  # Without CP-SAT, a later turn's code will do.
            return secrets.find_with_cp_sat(deadline, share)
    return found


def _estimate_sizes(turns: list[Turn]) -> None:
    """Estimate the size of each turn that was not counted, from its own sample or else from the
    turn before. The sizes are made to fall from turn to turn, since a row never adds candidates."""

    def resize(turn: Turn, size: float) -> None:
        turn.secrets = turn.secrets.holding(turn.secrets.codes, estimate=size)

    for before, turn in pairwise(turns):
        if not turn.has_fair_sample:
            turn.borrowed = before.borrowed or before.secrets
        if turn.secrets.count is None:
            size = float(before.size)
            if size > turns[-1].size and not before.splits_nothing():
                size = min(size, turn.secrets.estimate or size * _share_left(before))
            resize(turn, max(size, turn.secrets.held))
    for after, turn in pairwise(reversed(turns)):
        if turn.secrets.count is None and turn.size < after.size:
            resize(turn, after.size)
        if turn.size <= 2 * turn.secrets.held:
            turn.borrowed = None  # The few codes that it holds are most of its candidates.


def _share_left(turn: Turn) -> float:
    """About what share of the turn's candidates fit the row that was played there."""
    assert turn.row is not None
    sample = turn.borrowed or turn.secrets
    share = len(sample.giving(turn.row)) / len(sample.codes)
    # A borrowed sample understates the share of a reply with many key pegs, so assume an average.
    return max(share, 1 / (codec_for(sample.game).win + 1 if turn.borrowed else sample.held))
