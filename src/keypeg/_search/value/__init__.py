"""The value of the two-player game: the average number of guesses when both sides play best.

- A *class* holds the secrets that the game's symmetries turn into each other.
- The codemaker's *odds* give a weight to the secrets of each class. *Even odds* are all equal.
- The codebreaker's *mix* is a set of strategies, each with the chance that it is played.
- A *floor* is an average that some odds force, and a *ceiling* is one that some mix ensures.

The `search` raises the floor and lowers the ceiling until they meet. It keeps its strategies in a
`pool`, and a linear `program` finds their best mix. docs/strategies.md explains why this works.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from keypeg import _core
from keypeg._candidates.codec import codec_for
from keypeg._candidates.position import Position, as_position
from keypeg._errors import InputError, TooLargeError, expect
from keypeg._io import memory
from keypeg._model.game import Game
from keypeg._model.tree import Tree
from keypeg._model.verify import games
from keypeg._notation import Reading
from keypeg._search import optimal
from keypeg._search.goal import Goal, Limit, constraints_of, limit_of
from keypeg._search.result import Watcher, report
from keypeg._search.runs.long_run import LongRun
from keypeg._search.session import Session, fitted_table
from keypeg._search.solve import require_tree
from keypeg._search.value.answer import GameValue, MixedStrategy, SecretClass
from keypeg._search.value.classes import classes_of
from keypeg._search.value.program import weighted
from keypeg._search.value.search import Ceiling, ValueSearch

MAX_CLASSES = 40  # The linear program has a row for each, and its fractions grow with them.
_EVEN_ODDS_SHARE = 0.5  # The first search leaves the rest of the time for the weighted searches.

Classes = Sequence[Sequence[str]]


def value(
    game: Game | Reading,
    /,
    goal: Goal | None = None,
    limit: Limit | None = None,
    *,
    progress: Watcher | None = None,
) -> GameValue:
    """The average number of guesses when the codemaker also plays best, and how both sides play.

    >>> found = value(Game(2, 3))
    >>> found.value, found.proven
    (Fraction(29, 12), True)
    >>> [(each.example, each.weight) for each in found.classes]
    [('11', 2), ('12', 1)]

    The goal may cap the guesses or ask for consistent ones. The search runs until it has a proof
    or reaches the limit, and then returns the bounds that it has. `progress` is called about ten
    times a second, with those bounds in its `stage`. Ctrl-C raises `Interrupted`.
    """
    expect(game, Game, Reading)
    position, goal = as_position(game), Goal() if goal is None else goal
    _check(position, goal)
    game, session = position.game, Session(position, limit_of(limit))
    table_bytes, classes = _reserve(session), classes_of(game)
    if len(classes) > MAX_CLASSES:
        raise TooLargeError(
            f"{game} has {len(classes):,} classes of secret, and the value can be found for at "
            f"most {MAX_CLASSES}"
        )
    require_tree(session.position, goal)
    share = _EVEN_ODDS_SHARE if len(classes) > 1 else 1
    first, total = _against_even_odds(session, goal, share, progress)
    lower = Fraction(total, game.size)
    if total == _core.NEVER:
        found = GameValue(position=session.position, status="impossible", proven=True)
    elif first is None:
        even = _odds(classes, [1] * len(classes))
        found = GameValue(
            position=session.position, status="unknown", lower_bound=lower, classes=even
        )
    else:
        constraints = constraints_of(goal, session.position)
        search = ValueSearch(session, constraints, classes, table_bytes, first, lower)

        def report_bounds() -> None:
            most = math.ceil(search.ceiling.value * 10**5) / 10**5
            bounds = f"from {_down(search.floor.value)} to {most:.5f}"
            report(progress, session, f"{bounds}, {search.stage}")

        if len(classes) > 1 and not session.due():
            session.run(search.run, report_bounds)
        found = GameValue(
            position=session.position,
            status="solved",
            value=search.ceiling.value,
            lower_bound=search.floor.value,
            proven=search.done,
            classes=_odds(classes, search.floor.weights),
            mix=_replayed(game, classes, search.ceiling),
        )
    return session.finish(replace(found, seconds=round(session.seconds, 3)))


def _down(bound: Fraction) -> str:
    """Write a lower bound to five places, rounded down so that it stays true."""
    return f"{math.floor(bound * 10**5) / 10**5:.5f}"


def _check(position: Position, goal: Goal) -> None:
    expect(goal, Goal)
    game = position.game
    if not (game.rule.has_pegs and game.rule.scoring):
        raise InputError(f"the value needs one of keypeg's own reply rules, and {game} has another")
    if position.rows:
        raise InputError("the value takes no rows, since the codemaker chooses before any guess")
    if game.weights:
        raise InputError(
            "this game has weights, but the value takes no weights: the codemaker chooses the odds"
        )
    if goal.first is not None:
        raise InputError("the value takes no first guess, since the codebreaker must vary it")
    if goal.objective != "total" or goal.fewest_longest:
        raise InputError(
            "the value is an average, so it takes neither the objective worst nor the fewest "
            "longest games"
        )
    if game.size > _core.MAX_TABLE_SECRETS:
        raise TooLargeError(
            f"{game} has {game.size:,} secrets, and the value can be found for at most "
            f"{_core.MAX_TABLE_SECRETS:,}"
        )


def _reserve(session: Session) -> int:
    """Check that a weighted search fits in memory. Return its transposition table's size."""
    game = session.position.game
    replies = _core.reply_table_bytes(session.codec.rules, game.size, game.size + len(game.guesses))
    what = f"the table of replies for the value of {game}"
    if replies > _core.MAX_REPLY_TABLE_BYTES:
        raise TooLargeError(f"{what} would be over {_core.MAX_REPLY_TABLE_BYTES >> 20:,} MB")
    memory.require(replies, what, "choose a smaller game")
    table = memory.table_bytes(session.limit.memory, memory.PYTHON + replies)
    return fitted_table(session.limit, table, replies, f"{what}, with the search's table,")


def _against_even_odds(
    session: Session, goal: Goal, share: float, progress: Watcher | None
) -> tuple[_core.Plan | None, int]:
    """Find a first strategy, and a lower bound on the total, with all secrets equally likely.

    If it has a strategy by the end of this `share` of the time, it stops there.
    """
    inner = session.within(session.position)
    search = LongRun(inner, goal, optimal.reserve(inner, goal))
    enough = share * inner.seconds_left

    def tick(_: object) -> None:
        if inner.seconds > enough and search.best < _core.NEVER:
            inner.stop.request()
        least = _down(Fraction(search.lower, session.position.game.size))
        report(progress, session, f"at least {least}, searching against even odds")

    search.run(tick)
    return search.plan, search.lower


def _odds(classes: Classes, weights: Sequence[int]) -> tuple[SecretClass, ...]:
    whole, common = weighted(weights, [len(codes) for codes in classes]), math.gcd(*weights)
    return tuple(
        SecretClass(
            example=codes[0],
            size=len(codes),
            weight=weight // common,
            chance=Fraction(weight * len(codes), whole),
        )
        for codes, weight in zip(classes, weights, strict=True)
    )


def _replayed(game: Game, classes: Classes, ceiling: Ceiling) -> tuple[MixedStrategy, ...]:
    """Turn the mix into trees, and replay them to check that no class is above the ceiling."""
    mix = []
    for chance, plan in ceiling.mix:
        tree = Tree(game, codec_for(game).node(plan))
        lengths = {guesses[-1]: len(guesses) for guesses in games(tree)}
        totals = tuple(sum(lengths[code] for code in codes) for codes in classes)
        mix.append(MixedStrategy(chance=chance, totals=totals, tree=tree))
    averages = [
        sum(each.chance * each.totals[index] for each in mix) / len(codes)
        for index, codes in enumerate(classes)
    ]
    assert sum(each.chance for each in mix) == 1
    assert max(averages) == ceiling.value
    return tuple(mix)
