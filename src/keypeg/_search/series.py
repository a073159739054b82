"""`solve_each`: many games in turn, for a table of their totals or worst cases."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from dataclasses import replace

from keypeg._errors import Interrupted, KeypegError, StrategyError
from keypeg._model.game import Game
from keypeg._report import data
from keypeg._search.goal import Goal, Limit
from keypeg._search.result import RESULT_KEYS, Progress
from keypeg._search.solve import solve
from keypeg._search.strategies import OPTIMAL, Strategy

# Each game's figures or its error. The results themselves would keep every strategy in memory.
Outcomes = dict[Game, data.Data | KeypegError]
_FIGURES = f"{RESULT_KEYS} seconds"


def solve_each(
    games: Iterable[Game],
    goal: Goal,
    limit: Limit,
    strategy: str | Strategy,
    progress: Callable[[Game, int, Progress], object],
) -> Outcomes:
    """Solve the games from the smallest up, each within the limit. One that fails gets its error.

    `progress` is also told the game, and its number from 1. Ctrl-C raises `Interrupted`, whose
    result lacks the games that were not begun.
    """
    if strategy != OPTIMAL:  # It optimizes nothing, so the objective only picks a figure to show.
        goal = replace(goal, objective="total")
    ordered, outcomes = sorted(games, key=lambda game: game.size), Outcomes()
    for number, game in enumerate(ordered, 1):
        watcher = functools.partial(progress, game, number)
        try:
            outcomes[game] = data.fields(
                solve(game, goal, limit, strategy=strategy, progress=watcher), _FIGURES
            )
        except KeypegError as error:
            outcomes[game] = error.with_traceback(None)
        except KeyboardInterrupt as stop:
            if isinstance(stop, Interrupted):
                outcomes[game] = data.fields(stop.result, _FIGURES)
            raise Interrupted(outcomes) from None
    errors = [each for each in outcomes.values() if isinstance(each, KeypegError)]
    if len(errors) == len(ordered) and not isinstance(errors[0], StrategyError):
        raise errors[0]  # The fault is in the request, and not in any one game.
    return outcomes
