"""Finds out whether the book knows a better total than an unfinished search has reached."""

from __future__ import annotations

from keypeg._core import NEVER, UNLIMITED
from keypeg._search.book import BookMove, look_up
from keypeg._search.book.matching import renamings
from keypeg._search.goal import Goal, constraints_of
from keypeg._search.result import Result


def better_than(result: Result, goal: Goal) -> BookMove | None:
    """The first move of the book's best consistent strategy, if it meets the goal and beats the
    result.

    For consistent play, the book has only totals, so a search cannot start from them. It does start
    from the book's whole strategies, so those never beat its result.
    """
    position = result.position
    constraints = constraints_of(goal, position)
    is_uncapped_total = goal.objective == "total" and constraints.left == UNLIMITED
    if result.proven or constraints.free == UNLIMITED or not is_uncapped_total:
        return None

    def meets_goal(move: BookMove) -> bool:
        if goal.first is None or position.rows:
            return goal.first in (None, move.guess)
        return bool(renamings(position.game.pegs, None, move.guess, goal.first))

    best = next(filter(meets_goal, look_up(position, consistent=True)), None)
    return best if best and best.total and best.total < (result.total or NEVER) else None
