"""The best strategy for a goal."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from keypeg._core import NEVER, Constraints
from keypeg._errors import Interrupted
from keypeg._search.goal import Goal, constraints_of
from keypeg._search.result import Result, Watcher, report, search_result
from keypeg._search.session import Session

if TYPE_CHECKING:
    from keypeg._io.files import FilePath
    from keypeg._search.runs.long_run import LongRun

# In a game of this many codes, it takes long just to list the guesses. So if the candidates are
# few, a short search that guesses only candidates comes first.
_SLOW_TO_LIST = 2_000_000
_FEW = 100_000
_QUICK_SECONDS, _QUICK_SHARE = 1.0, 0.5  # It gets this long, but at most this share of the time.


def optimize(
    session: Session,
    goal: Goal,
    progress: Watcher | None,
    checkpoint: FilePath | None = None,
    scheduler: Any = None,
) -> Result:
    from keypeg._search.runs.long_run import LongRun  # A hint starts sooner without it.

    constraints = constraints_of(goal, session.position)
    if constraints.left == 0 and checkpoint is None:
        return search_result(session, None, NEVER, proven=True)
    quick = None if goal.fewest_longest else _without_probes(session, goal, constraints)
    if quick and quick.proven and checkpoint is None:
        return session.finish(quick)
    run = LongRun(session, goal, reserve(session, goal))
    driver = run.run(progress, checkpoint, scheduler)
    result = run.result()
    if goal.fewest_longest and result.proven:
        result = _fewest_longest(run, progress) or result
    if quick and not result.proven and _merit(quick, goal) < _merit(result, goal):
        result = replace(quick, lower_bound=result.lower_bound, proven=False)
    if checkpoint is not None:
        nothing = not driver.gained and not result.proven
        result = replace(result, has_evidence=run.roots.has_evidence, kept_nothing=nothing)
    if checkpoint is not None or scheduler is not None:
        result = replace(result, core_seconds=driver.core_seconds)
    return session.finish(result)


def _fewest_longest(run: LongRun, progress: Watcher | None) -> Result | None:
    """Break the tie among the strategies of least total. Return None if there is no strategy."""
    from keypeg._search.longest import LongestSearch

    if (plan := run.plan) is None:
        return None
    session, total = run.session, plan.total
    longest = LongestSearch(session, run.roots.constraints, run.roots.first, plan)

    def tick() -> None:
        bounds = {"upper_bound": total, "lower_bound": total}
        report(progress, session, "shortening the longest games", nodes=session.nodes, **bounds)

    session.run(longest.run, tick)
    return search_result(session, longest.plan, total, proven=longest.done)


def reserve(session: Session, goal: Goal) -> Constraints:
    """Make room for a search, and return its constraints."""
    constraints = constraints_of(goal, session.position)
    # The only guess that may be a probe is the forced one, so the engine needs no probes.
    if goal.first is not None and constraints.free == 1:
        constraints = constraints.with_free(0)
    session.reserve(probes=constraints.free > 0)
    return constraints


def beats_every_probe(total: int, weight: int) -> bool:
    """A probe wins nothing at once, so it totals at least twice the secrets' weight."""
    return total <= 2 * weight


def _merit(result: Result, goal: Goal) -> tuple[int, int]:
    """A key by which the better result sorts first."""
    return (result.worst or NEVER) if goal.objective == "worst" else 0, result.total or NEVER


def _without_probes(session: Session, goal: Goal, constraints: Constraints) -> Result | None:
    """In a large game with few candidates, search briefly with only the candidates as guesses.

    The result counts as proven only if no probe could beat it. In any other game, return None.
    """
    position = session.position
    size = position.remaining
    if position.game.size < _SLOW_TO_LIST or size > _FEW or goal.first or not constraints.free:
        return None
    inner = session.within(position, min(_QUICK_SECONDS, _QUICK_SHARE * session.seconds_left))
    try:
        result = optimize(inner, replace(goal, consistent=True, consistent_after=None), None)
    except Interrupted as stop:
        result = stop.result
    worst, total = _merit(result, goal)
    unbeatable = (
        worst <= 2 if goal.objective == "worst" else beats_every_probe(total, position.weight)
    )
    return replace(result, proven=result.proven and unbeatable)
