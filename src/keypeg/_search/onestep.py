"""The whole tree of a strategy that looks one guess ahead: a named one, or any function."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator

from keypeg._candidates.position import Position, candidates_of
from keypeg._core import UNLIMITED, Constraints, Kind, Plan, Stopped
from keypeg._errors import InputError, StrategyError, TooLargeError
from keypeg._errors.messages import Remedy
from keypeg._io import memory
from keypeg._model.tree import MAX_DEPTH
from keypeg._search import strategies
from keypeg._search.goal import Goal, constraints_of
from keypeg._search.obstacles import reply_table_bytes, table_obstacle
from keypeg._search.result import Result, Watcher, report, search_result
from keypeg._search.session import Session
from keypeg._search.strategies import Measured, Script, Strategy

# A table of replies that is larger than this is not made if symmetry makes it wasteful, which is
# when a class has this many guesses on average.
_CHEAP_TABLE_BYTES = 64 << 20
_GUESSES_A_CLASS = 16
_BYTES_PER_GUESS = 400  # Each guess in a Python list of them takes about this much memory.
_CELLS_AT_ONCE = 1 << 22  # At most this many part sizes are held in memory together.


def check(goal: Goal, strategy: str | Strategy, position: Position) -> None:
    name, rule = strategies.name_of(strategy), strategies.find(strategy, position.game)
    if goal.objective != "total" or goal.max_guesses is not None:
        raise InputError(
            f"{name} has its own way to choose; an objective or a cap needs the strategy optimal"
        )
    if constraints_of(goal, position).free != UNLIMITED and not isinstance(rule, Measured):
        raise InputError(f"{name} cannot be held to consistent guesses")


def follow(
    session: Session, goal: Goal, strategy: str | Strategy, progress: Watcher | None
) -> Result:
    position = session.position
    plan: Plan | None = None  # It stays None if the work is stopped.
    rule = strategies.find(strategy, position.game)
    tick = functools.partial(report, progress, session, f"following {strategies.name_of(strategy)}")
    if isinstance(rule, Measured):
        constraints = constraints_for(rule, constraints_of(goal, position))
        session.reserve_plan()
        plan = session.run(lambda: _measured_plan(session, rule, constraints, goal.first), tick)
    elif isinstance(rule, Script):
        _check_script(rule, position, goal.first)
        session.reserve_plan()
        with session.run_here(tick) as heed:
            plan = _function_plan(session, rule.guess, None, heed)
    else:
        from keypeg._search.solvers.in_process import FunctionPlayer, play_out

        session.reserve_plan()
        with session.run_here(tick) as heed:
            player = FunctionPlayer(rule, position)
            plan = player.in_any_order(lambda ask: _function_plan(session, ask, goal.first, heed))
            if plan is None:
                return session.finish(play_out(player, position, goal.first, heed))
    return session.finish(search_result(session, plan, None, proven=False))


def next_guess(rule: Script | Strategy, position: Position) -> str:
    if isinstance(rule, Script):
        rule.check_rows(position)
        return rule.guess(position)
    from keypeg._search.solvers.in_process import FunctionPlayer

    player = FunctionPlayer(rule, position)
    return player.in_any_order(lambda ask: ask(position)) or player.open()


def _check_script(rule: Script, position: Position, first: str | None) -> None:
    """Raise `Declined` if the script would not have played these rows, or this forced guess."""
    rule.check_rows(position)
    if first is not None:
        rule.check_rows(next(iter(position.split(first).values())))


def constraints_for(rule: Measured, constraints: Constraints) -> Constraints:
    """A strategy with no measure never probes, and so needs no list of guesses."""
    return Constraints(free=0) if rule.kind is Kind.NONE else constraints


def can_do_without_table(session: Session) -> bool:
    """Whether the game is searched on a table, but the core can count parts without one."""
    return session.codec.on_table and not session.codec.has_given_replies


def goes_by_parts(session: Session, constraints: Constraints) -> bool:
    """Whether to choose a guess by counting parts in Python, because the table of replies that an
    engine needs would be too large or too slow to make."""
    if not can_do_without_table(session):
        return False
    position, probes = session.position, constraints.free > 0
    needed = reply_table_bytes(position.game, position.remaining, probes=probes)
    if table_obstacle(candidates_of(position), probes=probes) or needed > memory.available() // 2:
        return True
    if needed <= _CHEAP_TABLE_BYTES:
        return False
    most = (position.game.size if probes else position.remaining) // _GUESSES_A_CLASS
    most = min(most, memory.available() // _BYTES_PER_GUESS)
    return bool(session.codec.distinct_guesses(session.codes, constraints, most, session.stop))


def measured_guess(session: Session, rule: Measured, constraints: Constraints) -> str:
    position, codec = session.position, session.codec
    if goes_by_parts(session, constraints):
        return rule.fixed_guess(position) or _guess_by_parts(session, rule, constraints)
    session.reserve(probes=constraints.free > 0)
    weights = rule.weights(codec.replies)
    return rule.fixed_guess(position) or codec.decode(
        session.engine.greedy_guess(
            session.codes, constraints, rule.kind, weights, len(position.rows), 0
        )
    )


def _measured_plan(
    session: Session, rule: Measured, constraints: Constraints, first: str | None
) -> Plan:
    position, codec = session.position, session.codec
    weights, turn = rule.weights(codec.replies), len(position.rows)
    first = first or rule.fixed_guess(position)
    if goes_by_parts(session, constraints):
        first = first or _guess_by_parts(session, rule, constraints)
        return _plan_by_parts(session, rule, constraints, first)
    session.reserve(probes=constraints.free > 0)
    if first is None:
        return session.engine.greedy_plan(session.codes, constraints, rule.kind, weights, turn, 0)
    guess = codec.encode(first)
    parts, wins = codec.open_parts(session.codes, guess)
    branches = []
    for reply, codes in parts.items():
        after = constraints.after(guess, reply)
        plan = session.engine.greedy_plan(codes, after, rule.kind, weights, turn + 1, 0)
        branches.append((reply, plan))
    return codec.plan(guess, wins, branches)


def _plan_by_parts(session: Session, rule: Measured, constraints: Constraints, first: str) -> Plan:
    """Plan each part of the first guess by itself, on a table of its own if that fits."""
    codec, guess = session.codec, session.codec.encode(first)
    parts, wins = codec.open_parts(session.codes, guess)
    positions, branches = session.position.split(first), []
    for reply, codes in parts.items():
        if session.stop.due():
            raise Stopped
        if codec.count(codes) == 1:
            plan = codec.plan(codes, True, [])
        else:
            with session.part(positions.pop(codec.replies[reply])) as part:
                plan = _measured_plan(part, rule, constraints.after(guess, reply), None)
        branches.append((reply, plan))
    return codec.plan(guess, wins, branches)


def _guess_by_parts(session: Session, rule: Measured, constraints: Constraints) -> str:
    """Find the guess that an engine would choose, by measuring one guess of each class."""
    codec, codes = session.codec, session.codes

    def tie_order(guess: bytes) -> tuple[int, bytes]:
        return -codec.weight(guess), guess

    if rule.kind is Kind.NONE or codec.count(codes) == 1:
        return codec.decode(min(codec.each(codes), key=tie_order))
    guesses = sorted(_classes(session, Constraints(free=0)), key=tie_order)
    values = [*_values(session, rule, guesses)]
    if constraints.free > 0 and not _is_unbeatable(session, rule, min(values)):
        candidates = set(guesses)
        probes = [guess for guess in _classes(session, constraints) if guess not in candidates]
        guesses += probes
        values += _values(session, rule, probes)
    limit = min(values) + rule.tolerance(codec.weight(codes))
    return codec.decode(next(g for g, value in zip(guesses, values, strict=True) if value <= limit))


def _is_unbeatable(session: Session, rule: Measured, value: float) -> bool:
    """Whether this measure is as good as telling all the candidates apart, so no probe beats it.

    That does not hold for a weighted entropy, whose weights can favor other splits.
    """
    if rule.kind is Kind.WEIGHTED_ENTROPY:
        return False
    codec, codes = session.codec, session.codes
    alone = [1] * codec.count(codes) if rule.kind is Kind.PARTS else codec.weights(codes)
    return value <= rule.value((), alone, [])


def _classes(session: Session, constraints: Constraints) -> list[bytes]:
    most = memory.available() // _BYTES_PER_GUESS
    classes = session.codec.distinct_guesses(session.codes, constraints, most, session.stop)
    if classes is None:
        raise TooLargeError(
            f"{session.position.game} has too many guesses to try",
            remedy=Remedy("{} would fit", consistent=True)
            if constraints.free
            else Remedy("add rows"),
        )
    return [*classes]


def _values(session: Session, rule: Measured, guesses: list[bytes]) -> Iterator[float]:
    codec, codes = session.codec, session.codes
    factors = rule.factors(session.position)
    # A part that weighs nothing is still a part.
    measure = codec.part_sizes if rule.kind is Kind.PARTS else codec.part_weights
    width = min(codec.win + 1, codec.count(codes)) if codec.has_long_slots else codec.win + 1
    step = max(1, _CELLS_AT_ONCE // width)
    for start in range(0, len(guesses), step):
        some = guesses[start : start + step]
        for replies, sizes in measure(codes, some, session.jobs, session.stop):
            yield rule.value(replies, sizes, factors)


def _function_plan(
    session: Session, ask: Strategy, first: str | None, heed: Callable[[], None]
) -> Plan:
    """Build a plan by asking once about each position. The order is not that of any real game."""
    codec = session.codec
    number_of = functools.cache(codec.replies.index)

    def grow(position: Position, depth: int) -> Plan:
        heed()
        if depth > MAX_DEPTH:
            raise StrategyError(f"the strategy has not won after {MAX_DEPTH} guesses")
        guess = first if first and depth == 1 else ask(position)
        parts = position.split(guess)
        wins = parts.pop(codec.replies[codec.win], None) is not None
        branches = [(number_of(reply), grow(part, depth + 1)) for reply, part in parts.items()]
        return codec.plan(codec.encode(guess), wins, branches)

    return grow(session.position, 1)
