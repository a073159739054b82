"""`solve` under each kind of goal, and what it answers when it is cut short."""

import math
import pickle
import random

import pytest
from core.engines import solver_for

import keypeg
from keypeg import Game, Goal, Limit, Position


@pytest.mark.parametrize(
    "game", [Game(2, 4), Game(3, 3), Game(4, 2), Game(3, 4, repeats=False)], ids=str
)
def test_every_goal_matches_a_naive_solver_from_any_position(game):
    rng, solver = random.Random(f"goals {game}"), solver_for(game)
    for _ in range(60):
        position = Position(game)
        for guess in rng.choices(solver.codes, k=rng.randint(0, 2)):
            position = rng.choice(list(position.split(guess).values()))
        if position.won:
            continue
        secrets, played = position.candidates, len(position.rows)
        goal = Goal(
            objective=rng.choice(["total", "worst"]),
            max_guesses=rng.choice([None, None, 1, 2, 3, 4, 5]),
            consistent_after=rng.choice([None, 0, 1, 2]),
            first=rng.choice([None, rng.choice(solver.codes)]),
        )
        free = None if goal.consistent_after is None else max(0, goal.consistent_after - played)
        cap = 9 if goal.max_guesses is None else goal.max_guesses - played
        totals = {
            left: solver.total_of(secrets, solver.split(secrets, goal.first), left, free)
            if goal.first
            else solver.total(secrets, left, free)
            for left in range(1, cap + 1)
        }
        feasible = [left for left, total in totals.items() if total < math.inf]
        result = keypeg.solve(position, goal)
        assert result.proven
        assert result.status == ("solved" if feasible else "impossible"), (position, goal)
        if feasible:
            best = totals[cap] if goal.objective == "total" else feasible[0]
            assert getattr(result, goal.objective) == result.lower_bound == best, (position, goal)
            assert keypeg.verify(result.tree).distribution == result.distribution
            assert result.worst <= cap
            assert goal.first in (None, result.guess)


def test_a_forced_probe_is_not_bound_by_consistent_play():
    game = Game(4, 6)
    solver, rng = solver_for(game), random.Random(3)
    for _ in range(60):
        position = Position(game)
        while position.remaining > 12 or position.won:
            position = Position(game) if position.won else position
            position = rng.choice(list(position.split(rng.choice(solver.codes)).values()))
        first, secrets = keypeg.solve(position).guess, position.candidates
        result = keypeg.solve(position, Goal(consistent=True, first=first))
        expected = solver.total_of(secrets, solver.split(secrets, first), None, 0)
        assert result.total == result.lower_bound == expected


def test_a_result_can_be_sent_to_another_process():
    result = keypeg.solve(Game(3, 3))
    assert pickle.loads(pickle.dumps(result)).tree == result.tree


@pytest.mark.parametrize(
    "goal", [Goal(), Goal(first="11234"), Goal(max_guesses=8), Goal(consistent=True)], ids=str
)
def test_a_stopped_search_has_a_strategy_and_an_honest_bound(goal):
    class Enough(KeyboardInterrupt):
        pass

    def stop_once_there_is_a_strategy(progress):
        if progress.upper_bound is not None:
            raise Enough

    with pytest.raises(keypeg.Interrupted) as stop:
        keypeg.solve(Game(5, 8), goal, progress=stop_once_there_is_a_strategy)
    result = stop.value.result
    assert (result.status, result.proven) == ("solved", False)
    least = 179929 if goal.consistent else 178292
    assert 3 * 32768 < result.lower_bound < least <= result.total
    assert keypeg.verify(result.tree).total == result.total
    assert result.worst <= (goal.max_guesses or 99)


def test_no_time_gives_no_strategy():
    result = keypeg.solve(Game(5, 7), limit=Limit(seconds=0))
    assert (result.status, result.total, result.tree, result.proven) == (
        "unknown",
        None,
        None,
        False,
    )
