"""The turns of a played game, each with a size and codes to judge by, however large the game is."""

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
from keypeg._coach.odds import for_search, needs_rounding
from keypeg._deadline import Deadline
from keypeg._errors import TooLargeError
from keypeg._errors.messages import Remedy
from keypeg._model.game_rows import winning_row
from keypeg._model.rows import Row
from keypeg._search.session import Session

_FAIR_SAMPLE = 100  # Codes. Fewer say little about how a guess splits the rest.
_USUAL_TURNS = 8  # A turn gets at least one part in this many of the time that is left.
_CODES_IN_ALL = 10_000_000  # For all the turns together, since each one's codes are split anew.


class Subset(NamedTuple):
    """All that decides a total: some secrets, and in hard mode, the rows that left them."""

    codes: bytes
    rows: tuple[Row, ...]

    @classmethod
    def of(cls, position: Position) -> Subset:
        return cls(candidates_of(position).all_codes(), position.rows * position.game.hard)


@dataclass
class Turn:
    """A position's codes and the row played there; the last turn has none."""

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
        """What the secrets weigh together. Without weights, that is their number."""
        return self.position.weight if self.secrets.game.weights else self.size

    @property
    def has_fair_sample(self) -> bool:
        return self.secrets.complete or self.secrets.held >= _FAIR_SAMPLE

    @property
    def whole(self) -> Subset:
        """It and `parts` are for a turn whose codes are all listed."""
        return Subset.of(self.position)

    def parts(self) -> list[Subset]:
        """Those that the played guess does not win."""
        if self.guess is None:
            return []
        game, codec, rows = self.secrets.game, codec_for(self.secrets.game), self.secrets.rows
        parts, _ = codec.open_parts(self.secrets.codes, codec.encode(self.guess))
        return [
            Subset(codes, (*rows, Row(self.guess, codec.replies[reply])) if game.hard else ())
            for reply, codes in parts.items()
        ]

    def sample(self, most: int) -> Candidates:
        """Up to `most` codes that stand for `size`."""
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
    """One for each row up to the winning one, and one for the position after it."""
    game, rows = session.position.game, session.position.rows
    last = find_candidates(session.position, session, 0.2)  # A dead end names all the rows.
    if not last.codes:
        raise session.fail(
            TooLargeError(
                f"{game} is too large to review here: no code that fits the rows was found in time",
                remedy=Remedy("allow more {}", seconds=None),
            )
        )
    played = rows[: winning_row(game, rows) or None]
    deadline, most = session.stage(0.4, least=0.2), _CODES_IN_ALL // len(played)
    turns: list[Turn] = []
    secrets = Candidates(game)
    for number, row in enumerate(played):
        found = secrets
        if not turns or not deadline.due():
            found = _look_for(secrets, deadline, 1 / min(len(played) - number, _USUAL_TURNS), most)
        turns.append(Turn(found, row))
        secrets = secrets.after(row)
    turns.append(Turn(last if played == rows else secrets.find(deadline), None))
    for later, turn in pairwise(reversed(turns)):
        # What fits later rows fits earlier ones. Copy only one code: several would be mistaken
        # for a fair sample.
        if not turn.secrets.codes:
            turn.secrets = turn.secrets.holding(later.secrets.codes[: game.pegs])
    _estimate_sizes(turns)
    return [*map(_for_search, turns)] if game.weights else turns


def _for_search(turn: Turn) -> Turn:
    """A game with weights is small, and its codes are always listed."""
    position = position_of(Candidates(turn.secrets.game, turn.secrets.rows))
    position = turn.position if turn.secrets.complete else position
    secrets = candidates_of(for_search(position))
    return Turn(secrets, turn.row, is_rounded=needs_rounding(position))


def _look_for(secrets: Candidates, deadline: Deadline, share: float, most: int) -> Candidates:
    found = secrets.find(deadline.stage(share), min(most, MOST_TO_SEARCH), min(most // 4, SAMPLE))
    if not (found.codes or deadline.due()):
        with contextlib.suppress(TooLargeError):  # Without CP-SAT, a later turn's code will do.
            return secrets.find_with_cp_sat(deadline, share)
    return found


def _estimate_sizes(turns: list[Turn]) -> None:
    """Where no fair sample gave a size, the turn before does. No row adds codes."""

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
            turn.borrowed = None  # Its own few codes are then most of them.


def _share_left(turn: Turn) -> float:
    assert turn.row is not None
    sample = turn.borrowed or turn.secrets
    share = len(sample.giving(turn.row)) / len(sample.codes)
    # A close reply is far rarer among an earlier position's codes than among this one's.
    return max(share, 1 / (codec_for(sample.game).win + 1 if turn.borrowed else sample.held))
