"""Several strategies for one position, side by side."""

from __future__ import annotations

import contextlib
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from keypeg._candidates.deadend import require_candidates
from keypeg._candidates.position import Position, Start, as_position, candidates_of
from keypeg._core import NEVER, UNLIMITED, Kind
from keypeg._deadline import Deadline
from keypeg._errors import (
    InputError,
    Interrupted,
    StrategyError,
    TooLargeError,
    amend,
    expect,
    printable,
)
from keypeg._errors.messages import Remedy
from keypeg._model.verify import verify
from keypeg._search import book
from keypeg._search.comparison import Comparison
from keypeg._search.goal import Goal, Limit, checked_count, limit_of
from keypeg._search.obstacles import table_obstacle
from keypeg._search.onestep import can_do_without_table
from keypeg._search.result import Result, Watcher, result_of
from keypeg._search.session import Session
from keypeg._search.solve import solve
from keypeg._search.solvers import HOST, Solver
from keypeg._search.strategies import NAMED, OPTIMAL, Measured, Script, Strategy, name_of

CAPPED = re.compile(f"{OPTIMAL}-within-([1-9][0-9]{{0,2}})")
RUNS = 10  # A randomized solver plays this many runs, by default.
_OPTIMUM_SECONDS = 10  # The search for the optimum gets this long, if the limit has no seconds.
# In a game of up to this many codes, the optimum also has the fewest longest games, which costs
# little there.
_QUICK_TIE_BREAK = 1296

_Entry = str | Strategy | Solver


def compare(
    start: Start,
    /,
    strategies: Iterable[str | Strategy | Solver] | None = None,
    *,
    limit: Limit | None = None,
    progress: Watcher | None = None,
    runs: int = RUNS,
    seed: int = 0,
    built_in: bool = False,
) -> Comparison:
    """Each strategy's result by its name; by default, every named one that fits and the optimum.

    The limit applies to each. Without seconds, the optimum gets 10 and the others what they need.
    By default the optimum is left out where its table of replies would be too large.
    An optimum that is not proven is the best of what the search finds, the book's strategy and the
    others that are compared.
    `"optimal-within-5"` is the best that always wins within 5 guesses, and so for any number.

    >>> {name: result.total for name, result in compare(Game(4, 6), ["knuth", "optimal"]).items()}
    {'knuth': 5801, 'optimal': 5625}

    With `built_in` it gives the command's table. The default strategies are added to those that are
    given, and so is a capped optimum if a named strategy has a better worst case than the optimum.

    A function or a `Solver` plays a game against each secret, and is asked for every move. A plain
    function runs in this process, and what it raises is passed on. A `Solver` gets a result that
    says how many secrets it solved, and where it first failed. It plays with `seed` and the next;
    if it plays differently it is randomized, and gets `runs` runs in all, each under the limit.
    """
    position, limit = as_position(start), limit_of(limit)
    expect(seed, int)
    seeds = range(seed, seed + (checked_count("runs", runs, 1) or RUNS))
    require_candidates(position, Deadline(event=limit.stop))
    if not (position.won or position.weight):
        raise InputError("every candidate has a weight of 0, so every strategy totals 0")
    if isinstance(strategies, str | Solver) or callable(strategies):
        strategies = [strategies]
    listed = [] if strategies is None else [*strategies]
    if built_in or strategies is None:
        listed += [name for name in fitting_strategies(position) if name not in listed]
    if built_in:
        listed.sort(key=lambda each: not isinstance(each, Solver))

    def play(strategy: _Entry) -> Result:
        if isinstance(strategy, Solver):
            from keypeg._search.solvers.grade import grade

            return grade(strategy, position, limit, progress, seeds)
        timed = limit_of(limit, _OPTIMUM_SECONDS)
        if strategy == OPTIMAL:
            return _optimum(position, timed, progress)
        if isinstance(strategy, str) and (cap := CAPPED.fullmatch(strategy)):
            return solve(position, Goal(max_guesses=int(cap[1])), timed, progress=progress)
        return solve(position, None, limit, strategy=strategy, progress=progress)

    try:
        session = Session(position, limit)
        needs_engine = _is_optimum if can_do_without_table(session) else _weighs_every_guess
        if not position.won and any(map(needs_engine, listed)):
            session.reserve(probes=True)
        session.reserve_plan()
        return side_by_side(position, listed, play, adds_capped=built_in)
    except TooLargeError as error:
        # The usual remedy is consistent play, which `compare` does not offer.
        if error.remedy and {"consistent": True} in error.remedy.choices:
            amend(error, remedy=Remedy("add rows, or choose a smaller game"))
        raise


def _is_optimum(strategy: _Entry) -> bool:
    return isinstance(strategy, str) and (strategy == OPTIMAL or bool(CAPPED.fullmatch(strategy)))


def _weighs_every_guess(strategy: _Entry) -> bool:
    rule = NAMED.get(strategy) if isinstance(strategy, str) else None
    return isinstance(rule, Measured) and rule.kind is not Kind.NONE


def side_by_side(
    position: Position,
    listed: Sequence[_Entry],
    play: Callable[[_Entry], Result | None],
    *,
    adds_capped: bool = False,
) -> Comparison:
    """Make the comparison. `play` gives a strategy's result, or None to leave the strategy out.

    The web app has a `play` of its own, since it keeps results from one request to the next.
    """
    named = _by_name(listed)
    results = Comparison(position, _function_names(named))
    try:
        for name, strategy in named.items():
            if result := play(strategy):
                results[name] = result
    except Interrupted as stop:
        results[name] = stop.result
        unplayed = Result(position=position, status="unknown", solved=0, seconds=0.0)
        for later in (later for later, each in named.items() if isinstance(each, Solver)):
            results.setdefault(later, unplayed)
        raise Interrupted(_with_best_found(results)) from None
    if adds_capped and (name := _missing_cap(results)):
        try:
            if result := play(name):
                results |= {name: result, OPTIMAL: results.pop(OPTIMAL)}  # The optimum stays last.
        except Interrupted:
            raise Interrupted(_with_best_found(results)) from None
    return _with_best_found(results)


def _by_name(listed: Sequence[_Entry]) -> dict[str, _Entry]:
    """Give each strategy a name of its own.

    Solvers that share a name go by their whole sources. A name that is taken gets primes.
    """
    uses = Counter(each.name for each in listed if isinstance(each, Solver))
    named: dict[str, _Entry] = {}
    for strategy in listed:
        if isinstance(strategy, Solver) and uses[strategy.name] > 1:
            strategy = replace(strategy, name=printable(strategy.source))
        name = strategy.name if isinstance(strategy, Solver) else printable(name_of(strategy))
        while name in named or (name != strategy and name in listed):
            name += "'"
        named[name] = strategy
    return named


def _function_names(named: dict[str, _Entry]) -> dict[str, str]:
    """If all solvers are functions of one file, then in JSON each goes by its function's name."""
    solvers = {name: each for name, each in named.items() if isinstance(each, Solver)}
    names: dict[str, str] = {}
    if len({each.source.rpartition(":")[0] for each in solvers.values()}) == 1:
        for name, each in solvers.items():
            file, _, function = each.source.rpartition(":")
            is_free = function not in (*named, *names.values())
            if file and HOST in each.command and function.isidentifier() and is_free:
                names[name] = function
    return names


def _with_best_found(results: Comparison) -> Comparison:
    """Replace each unproven optimum with the best of the compared strategies that keep its cap."""
    for name, found in results.items():
        cap = CAPPED.fullmatch(name)
        # A solver may have such a name too, but it has no lower bound.
        was_searched = (cap or name == OPTIMAL) and found.lower_bound
        if was_searched and found.total and not found.proven:
            most = int(cap[1]) - len(results.position.rows) if cap else UNLIMITED
            whole = [each for each in results.values() if each._tree]  # noqa: SLF001
            rivals = [each for each in whole if (each.worst or 0) <= most]
            best = min([found, *rivals], key=lambda each: each.total or NEVER)
            results[name] = replace(
                found,
                guess=best.guess,
                total=best.total,
                worst=best.worst,
                distribution=best.distribution,
                proven=best.total == found.lower_bound,
                _tree=best._tree,  # noqa: SLF001
            )
    return results


def _missing_cap(results: Comparison) -> str:
    """If a named strategy has a better worst case than the optimum, name the optimum with that cap.

    Otherwise, or if that optimum is already compared, return "".
    """
    optimum = results.get(OPTIMAL)
    worsts = [each.worst for name, each in results.items() if name in NAMED and each.worst]
    if not (optimum and optimum.proven and worsts and min(worsts) < (optimum.worst or 0)):
        return ""
    name = f"{OPTIMAL}-within-{len(results.position.rows) + min(worsts)}"
    return "" if name in results else name


def fitting_strategies(position: Position) -> list[str]:
    names = []
    for name, rule in NAMED.items():
        with contextlib.suppress(StrategyError):
            if not rule.unfit(position.game):
                if isinstance(rule, Script):
                    rule.check_rows(position)
                names.append(name)
    return names if table_obstacle(candidates_of(position), probes=True) else [*names, OPTIMAL]


def _optimum(position: Position, limit: Limit, progress: Watcher | None) -> Result:
    """Take the book's tree if it is proven. Otherwise search, and take the better of the two."""
    known = _from_book(position)
    if known and known.proven:
        return known
    goal = Goal(fewest_longest=position.game.size <= _QUICK_TIE_BREAK)
    try:
        return _better(solve(position, goal, limit, progress=progress), known)
    except Interrupted as stop:
        raise Interrupted(_better(stop.result, known)) from None


def _better(found: Result, known: Result | None) -> Result:
    if known is None or (found.total and found.total <= (known.total or 0)):
        # The total is proven even if time ran out in the tie-break.
        return replace(
            found, proven=bool(found.total and found.total == found.lower_bound) or found.proven
        )
    return replace(known, lower_bound=found.lower_bound)


def _from_book(position: Position) -> Result | None:
    if position.rows or (tree := book.best_known(position.game)) is None:
        return None
    result, proven = result_of(position, tree, verify(tree)), book.is_proven(position.game)
    return replace(result, lower_bound=result.total if proven else None, proven=proven)
