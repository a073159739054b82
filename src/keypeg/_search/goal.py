"""What a search is asked for, and what it may spend."""

from __future__ import annotations

import threading
from dataclasses import KW_ONLY, dataclass, replace
from typing import Literal

from keypeg import _core
from keypeg._candidates.codec import codec_for
from keypeg._candidates.position import Position
from keypeg._errors import InputError, expect, is_whole, quote

MAX_JOBS = 1024


def finite(total: int) -> int | None:
    """The total, or None in place of `NEVER`."""
    return None if total == _core.NEVER else total


def checked_count(name: str, value: int | None, least: int) -> int | None:
    if value is not None and (not is_whole(value) or int(value) < least):
        raise InputError(f"{name} must be a whole number of at least {least}, not {quote(value)}")
    return None if value is None else int(value)


def _check_counts(owner: object, **least: int) -> None:
    for name in least:
        object.__setattr__(owner, name, checked_count(name, getattr(owner, name), least[name]))


@dataclass(frozen=True, kw_only=True)
class Goal:
    """What makes a strategy best, and what it must keep to.

    - `objective`: the least `"total"` of guesses over all secrets, or the least `"worst"` case.
    - `max_guesses`: no game may take more, counting the rows already played.
    - `consistent`: every guess must be a code that could be the secret.
    - `consistent_after`: the same, except in the game's first N rows.
    - `first`: the next guess is this one.
    - `fewest_longest`: of the strategies with the least total, take one with the least worst case,
      and then with the fewest secrets that need it.
    """

    objective: Literal["total", "worst"] = "total"
    max_guesses: int | None = None
    consistent: bool = False
    consistent_after: int | None = None
    first: str | None = None
    fewest_longest: bool = False

    def __post_init__(self) -> None:
        if self.objective not in ("total", "worst"):
            raise InputError(f"the objective is total or worst, not {quote(self.objective)}")
        _check_counts(self, max_guesses=1, consistent_after=0)
        if self.fewest_longest and self.objective != "total":
            raise InputError("the fewest longest games is a tie-break for the objective total")
        if self.consistent and self.consistent_after:
            raise InputError("guesses are consistent either always or after some rows, not both")


def goal_data(goal: Goal) -> dict[str, object]:
    """The goal as checkpoints hold it. Goals that mean the same are written the same."""
    return {
        "objective": goal.objective,
        "max_guesses": goal.max_guesses,
        "consistent": bool(goal.consistent) or goal.consistent_after == 0,
        "consistent_after": goal.consistent_after or None,
        "first": goal.first,
    }


def constraints_of(goal: Goal, position: Position) -> _core.Constraints:
    """The core's form of a goal: how many guesses are left after the position's rows, and how many
    of those may be probes."""

    def from_here(count: int | None) -> int:
        left = _core.UNLIMITED if count is None else count - len(position.rows)
        return min(max(left, 0), _core.UNLIMITED)

    free = from_here(0 if goal.consistent else goal.consistent_after)
    return codec_for(position.game).constraints(position.rows, from_here(goal.max_guesses), free)


@dataclass(frozen=True)
class Limit:
    """What a search may spend: `seconds`, threads (`jobs`), and bytes of `memory`.

    By default there is no deadline, every core is used, and the search keeps within 512 MB unless
    the game needs more. Its table of solved positions gets the memory that the rest leaves. A full
    table slows a search but never changes its answer. Another thread may set `stop`, which ends
    the search as a deadline would.
    """

    seconds: float | None = None
    _: KW_ONLY
    jobs: int | None = None
    memory: int | None = None
    stop: threading.Event | None = None

    def __post_init__(self) -> None:
        if self.seconds is not None and not (
            isinstance(self.seconds, int | float) and self.seconds >= 0
        ):
            raise InputError(f"seconds must be a number of at least 0, not {quote(self.seconds)}")
        _check_counts(self, jobs=1, memory=1)
        if (self.jobs or 0) > MAX_JOBS:
            raise InputError(f"jobs can be at most {MAX_JOBS}")
        if self.stop is not None and not hasattr(self.stop, "is_set"):
            expect(self.stop, threading.Event)


def limit_of(given: Limit | None, seconds: float | None = None) -> Limit:
    """Check a caller's limit, and give it these seconds if it has none."""
    limit = Limit() if given is None else given
    expect(limit, Limit)
    return replace(limit, seconds=seconds) if limit.seconds is None else limit
