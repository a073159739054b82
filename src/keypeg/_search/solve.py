"""Whole strategies: `solve`, `build_tree`, and what a proof would cost."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from keypeg._candidates.deadend import require_candidates
from keypeg._candidates.position import Position, Start, as_position, candidates_of
from keypeg._errors import (
    IllegalError,
    InputError,
    Interrupted,
    StrategyError,
    TooLargeError,
    amend,
    expect,
)
from keypeg._errors.messages import Remedy
from keypeg._io.files import FilePath
from keypeg._model.game_rows import winning_row
from keypeg._model.tree import MAX_DEPTH, Tree
from keypeg._search import onestep, optimal
from keypeg._search.book.better import better_than
from keypeg._search.goal import Goal, Limit, finite, limit_of
from keypeg._search.obstacles import anagrams_over
from keypeg._search.result import ProofEstimate, Result, Watcher, require_tree_room
from keypeg._search.session import Session
from keypeg._search.strategies import OPTIMAL, Strategy, legal_guess, name_of

if TYPE_CHECKING:
    from distributed import Client

_ESTIMATE_SECONDS = 60


def solve(
    start: Start,
    /,
    goal: Goal | None = None,
    limit: Limit | None = None,
    *,
    strategy: str | Strategy = OPTIMAL,
    progress: Watcher | None = None,
    checkpoint: FilePath | None = None,
    scheduler: str | Client | None = None,
) -> Result:
    """A whole strategy from a game's start or from any position; by default the best there is.

    >>> result = solve(Game(4, 6), Goal(max_guesses=5))
    >>> result.total, result.proven
    (5626, True)
    >>> solve(Game(4, 6), strategy="knuth").total
    5801

    The search runs until it has a proof or reaches the limit, and then returns the best strategy
    that it found. `progress` is called about ten times a second. Ctrl-C raises `Interrupted`.

    A `checkpoint` file keeps the search's progress, and is resumed if it exists. With a
    `scheduler`, an address or a `distributed.Client`, the work is done by a Dask cluster.
    """
    session, asked = _begin(start, goal, limit_of(limit))

    def finished(result: Result) -> Result:
        return replace(
            result,
            strategy=name_of(strategy),
            objective=asked.objective,
            seconds=round(session.seconds, 3),
            _book_move=better_than(result, asked) if strategy == OPTIMAL else None,
        )

    try:
        return finished(_solve(session, asked, strategy, progress, checkpoint, scheduler))
    except Interrupted as stop:
        raise Interrupted(finished(stop.result)) from None


def _solve(
    session: Session,
    goal: Goal,
    strategy: str | Strategy,
    progress: Watcher | None,
    checkpoint: FilePath | None,
    scheduler: str | Client | None,
) -> Result:
    long_run = checkpoint is not None or scheduler is not None
    if long_run and strategy != OPTIMAL:
        raise InputError("only the strategy optimal takes a checkpoint or a scheduler")
    if goal.fewest_longest and (long_run or strategy != OPTIMAL):
        raise InputError(
            "the fewest longest games needs the strategy optimal, and no checkpoint or scheduler"
        )
    if strategy != OPTIMAL:
        onestep.check(goal, strategy, session.position)
    if session.position.won:
        return _already_won(session.position, goal)
    if strategy != OPTIMAL:
        return onestep.follow(session, goal, strategy, progress)
    return optimal.optimize(session, goal, progress, checkpoint, scheduler)


def estimate_proof(
    start: Start,
    /,
    goal: Goal | None = None,
    limit: Limit | None = None,
    *,
    progress: Watcher | None = None,
) -> ProofEstimate:
    """What a proof would cost, from a sample of its steps. The limit defaults to a minute.

    >>> cost = estimate_proof(Game(4, 6))
    >>> cost.complete, cost.lower_bound <= 5625 <= cost.upper_bound
    (True, True)
    """
    from keypeg._search.runs.long_run import LongRun

    session, goal = _begin(start, goal, limit_of(limit, _ESTIMATE_SECONDS))
    estimate = partial(ProofEstimate, _position=session.position, _objective=goal.objective)
    if session.position.won:
        return estimate(core_seconds=0.0, complete=True, upper_bound=0, lower_bound=0)
    run = LongRun(session, goal, optimal.reserve(session, goal), sample=True)
    driver = run.run(progress)
    left = driver.schedule.seconds_left if driver.schedule else None
    return session.finish(
        estimate(
            core_seconds=None if left is None else driver.core_seconds + left,
            complete=not session.due(),
            upper_bound=finite(run.best),
            lower_bound=finite(run.lower),
        )
    )


def _begin(start: Start, goal: Goal | None, limit: Limit) -> tuple[Session, Goal]:
    position, goal = as_position(start), Goal() if goal is None else goal
    expect(goal, Goal)
    session = Session(position, limit)
    require_candidates(position, session)
    if goal.first is not None:
        try:
            goal = replace(goal, first=legal_guess(position.game, goal.first, position.rows))
        except IllegalError as error:
            raise amend(error, "the first guess") from None
    return session, goal


def build_tree(start: Start, /, strategy: str | Strategy, *, goal: Goal | None = None) -> Tree:
    """The tree of a named strategy, or of any function from a `Position` to a guess.

    >>> from keypeg import verify
    >>> verify(build_tree(Game(4, 6), lambda position: position.candidates[0])).total
    7471
    """
    position = as_position(start)
    require_tree(position, Goal() if goal is None else goal)
    try:
        result = solve(position, goal, strategy=strategy)
    except Interrupted as stop:
        raise Interrupted(stop.result.tree) from None
    if result.tree:
        return result.tree
    if result.total:
        raise StrategyError("the function varies its guesses, and cannot be held to one tree")
    raise StrategyError("the game is already won" if position.won else "no strategy keeps the cap")


def require_tree(position: Position, goal: Goal) -> None:
    """Refuse, before a search, a position whose strategies are too large or too deep for a tree."""
    expect(goal, Goal)
    require_tree_room(position)
    if goal.max_guesses is not None and goal.max_guesses - len(position.rows) <= MAX_DEPTH:
        return  # Any strategy that keeps the cap will fit.
    if anagrams := anagrams_over(candidates_of(position), MAX_DEPTH):
        raise TooLargeError(
            f"every strategy is at least {anagrams:,} guesses deep, since that many candidates are "
            f"anagrams of each other, and a tree holds up to {MAX_DEPTH}",
            remedy=Remedy("solve without saving it, or add rows"),
        )


def _already_won(position: Position, goal: Goal) -> Result:
    if goal.max_guesses is not None and goal.max_guesses < winning_row(
        position.game, position.rows
    ):
        return Result(position=position, status="impossible", proven=True)
    return Result(
        position=position,
        status="solved",
        total=0,
        worst=0,
        distribution=(),
        lower_bound=0,
        proven=True,
    )
