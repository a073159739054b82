"""A dead end is a set of rows that no secret fits. This file finds one out and explains it."""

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

# A dead end is looked into for this long, even if the time is already up.
_EXPLAINING_TIME = {"share": 1.0, "least": 0.3, "most": 3.0}
# Each step of that takes a share of the time that is then left, and the repairs take the rest.
_SUSPECTS_SHARE = 0.3
_CONFLICT_SHARE = 0.5
_OTHER_RULES_SHARE = 0.4

_LEAST_SURVEY_SECONDS = 0.3  # In this time, any position of 8x12 can be either sampled or listed.
# Without CP-SAT, a survey that found nothing gets one long last try, since the alternative is an
# error. A hard board of 12x6 takes a fast machine two seconds, and a phone or a busy machine
# several times as long.
_LAST_SURVEY_SECONDS = 12.0


class ContradictionError(KeypegError):
    """No secret fits the rows.

    - `position` holds the game and the rows.
    - `conflict` holds the numbers, from 1, of a smallest set of rows that cannot all be true.
    - `repairs` lists each change to one reply that would let a secret fit, the likeliest first.
    - `other_rules` lists the rules under which the rows would fit as they are.

    With dozens of rows, or in a game too large to list, the last three hold only what a short
    search found.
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
    """Find all the candidates or a sample, and raise `ContradictionError` if none can exist.

    A survey gets the given share of the time. If it finds nothing, CP-SAT gets twice that share.
    """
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
    deadline = outer.stage(**_EXPLAINING_TIME)
    suspects = candidates.conflicting_rows(deadline.stage(_SUSPECTS_SHARE))
    conflict = fewest_rows(candidates, suspects, deadline.stage(_CONFLICT_SHARE)).numbers
    other_rules = tuple(other_rules_that_fit(position, deadline.stage(_OTHER_RULES_SHARE)))
    repairs = repairs_of(position, conflict, deadline)
    return outer.fail(ContradictionError(position, conflict, repairs, other_rules))
