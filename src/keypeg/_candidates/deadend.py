"""Rows that no secret fits: finding that out, and the error that says so."""

from __future__ import annotations

from typing import TYPE_CHECKING

from keypeg._candidates.candidates import Candidates, has_cp_sat
from keypeg._candidates.position import Position, candidates_of
from keypeg._deadline import Deadline
from keypeg._errors import KeypegError
from keypeg._model.game_rows import code_noun
from keypeg._model.rows import rows_named

if TYPE_CHECKING:
    from keypeg._candidates.repairs import OtherRule, Repair

_LEAST_SECONDS = 0.3  # To look into a dead end, even once the time is up.
_MOST_SECONDS = 3.0
_LEAST_SURVEY_SECONDS = 0.3  # Enough to list any position of 8x12 that is too thin to sample.
# Without CP-SAT, the only other choice is an error. A hard board of 12x6 takes a fast machine two
# seconds, and a phone or a busy machine several times as long.
_LAST_SURVEY_SECONDS = 12.0


class ContradictionError(KeypegError):
    """No secret fits the rows.

    `conflict` holds the numbers of a smallest set of rows that cannot all be true. `repairs` lists
    the changes of one reply that would leave a secret, likeliest first, and `other_rules` the rules
    under which the rows would fit as they are. With dozens of rows, or in a game too large to list,
    these are what a short search found.
    """

    def __init__(
        self,
        position: Position,
        conflict: tuple[int, ...],
        repairs: tuple[Repair, ...],
        other_rules: tuple[OtherRule, ...] = (),
    ) -> None:
        fault = "contradict each other" if len(conflict) > 1 else "is impossible"
        message = f"no secret fits: {rows_named(conflict)} {fault}"
        if (noun := code_noun(position.game)) != "code":
            message = (
                f"no listed {noun} fits {rows_named(conflict)}: the secret may be missing from "
                "the list, or else a reply is wrong"
            )
        super().__init__(message)
        self.position = position
        self.conflict = conflict
        self.repairs = repairs
        self.other_rules = other_rules

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.position, self.conflict, self.repairs, self.other_rules)


def require_candidates(position: Position, deadline: Deadline | None = None) -> None:
    """Count the candidates, and raise `ContradictionError` if there are none."""
    deadline = deadline or Deadline()
    if candidates_of(position).exact_count(deadline) == 0:
        raise _dead_end(position, deadline)


def find_candidates(position: Position, deadline: Deadline, share: float) -> Candidates:
    """All of the candidates or a sample, in about twice that share of the time at most. Raises
    `ContradictionError` if there are shown to be none."""
    found = candidates_of(position).find(deadline.stage(share, least=_LEAST_SURVEY_SECONDS))
    if not (found.codes or found.complete or deadline.cancelled or has_cp_sat()):
        found = candidates_of(position).find(deadline.stage(0, least=_LAST_SURVEY_SECONDS))
    if not (found.codes or found.complete or deadline.cancelled):
        near, found = found.near, candidates_of(position).find_with_cp_sat(deadline, 2 * share)
        found.near = near
    if found.count == 0:
        raise _dead_end(position, deadline)
    return found


def _dead_end(position: Position, outer: Deadline) -> BaseException:
    from keypeg._candidates.fewest_rows import fewest_rows
    from keypeg._candidates.repairs import other_rules_that_fit, repairs_of

    candidates = candidates_of(position)
    deadline = outer.stage(1, least=_LEAST_SECONDS, most=_MOST_SECONDS)
    suspects = candidates.conflicting_rows(deadline.stage(0.3))
    conflict = fewest_rows(candidates, suspects, deadline.stage(0.5)).numbers
    other_rules = tuple(other_rules_that_fit(position, deadline.stage(0.4)))
    repairs = repairs_of(position, conflict, deadline)
    return outer.fail(ContradictionError(position, conflict, repairs, other_rules))
