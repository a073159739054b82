"""The guess of a strategy that was asked for by name, or given as a function."""

from __future__ import annotations

from dataclasses import replace

from keypeg._candidates.candidates import Candidates
from keypeg._coach.effort import (
    SECRETS_A_SECOND,
    SMALL_GAME,
    can_list_guesses,
    seconds_to_weigh,
)
from keypeg._coach.hint.choose import Choice, climb_for
from keypeg._coach.hint.multipv import ScoredGuess
from keypeg._core import NEVER, Kind
from keypeg._errors import StrategyError, TooLargeError
from keypeg._search import onestep, strategies
from keypeg._search.goal import Goal, constraints_of
from keypeg._search.obstacles import obstacle
from keypeg._search.result import Interrupted
from keypeg._search.session import Session
from keypeg._search.strategies import Measured, Strategy

_LEAST_SECONDS = 0.5  # In a small game, for the strategy's own guess.


def follow(
    session: Session,
    secrets: Candidates,
    strategy: str | Strategy,
    *,
    consistent: bool,
    left: int | None,
) -> Choice:
    """Its guess comes first. Its total is added if there is time for its whole tree."""
    position, goal = session.position, Goal(consistent=consistent)
    onestep.check(goal, strategy, position)
    rule = strategies.find(strategy, position.game)
    if not isinstance(rule, Measured):
        guess = onestep.next_guess(rule, position)
    elif _is_large(session, secrets, rule, goal):
        return _follow_in_large_game(session, secrets, rule, goal)
    elif own := _measured_guess(session.within(position, _seconds_to_measure(session)), rule, goal):
        guess = own
    else:
        climbed = climb_for(session, secrets, 0, probes=not consistent, kind=rule.kind)
        return Choice(climbed[:1], "sample")
    return Choice([_played_out(session, replace(goal, first=guess), strategy, left)], "strategy")


def _seconds_to_measure(session: Session) -> float:
    return max(session.seconds_left, _LEAST_SECONDS)


def _is_large(session: Session, secrets: Candidates, rule: Measured, goal: Goal) -> bool:
    if secrets.game.size > SMALL_GAME or obstacle(secrets):
        return True
    needed = seconds_to_weigh(secrets, probes=not goal.consistent)
    return rule.kind is not Kind.NONE and needed > _seconds_to_measure(session) / 4


def _played_out(
    session: Session, goal: Goal, strategy: str | Strategy, left: int | None
) -> ScoredGuess:
    guess = session.codec.encode(goal.first or "")
    try:
        result = onestep.follow(session.within(session.position), goal, strategy, None)
    except (Interrupted, StrategyError):  # A fault further on leaves this guess as it is.
        return ScoredGuess(guess)
    losses = sum(result.distribution[left:]) if result.distribution and left else None
    return ScoredGuess(guess, result.total or NEVER, losses=losses)


def _follow_in_large_game(
    session: Session, secrets: Candidates, rule: Measured, goal: Goal
) -> Choice:
    """Where every guess cannot be weighed in time, its measure is applied to a sample."""
    position = session.position
    if not secrets.codes:
        return Choice([ScoredGuess(secrets.near)], "constraints")
    if rule.kind is Kind.NONE or secrets.count == 1:
        lowest = secrets.lowest(session.stage(1, least=0.1))
        return Choice(
            [ScoredGuess(lowest or secrets.codes[: position.game.pegs])],
            "strategy" if lowest else "constraints",
        )
    climbed = climb_for(session, secrets, 0.15, probes=not goal.consistent, kind=rule.kind)
    if guess := _guess_without_table(session, secrets, rule, goal):
        return Choice([ScoredGuess(session.codec.encode(guess))], "strategy")
    listable = secrets.count is not None and secrets.count <= 5 * SECRETS_A_SECOND * max(
        2, session.seconds_left
    )
    if (
        listable
        and not obstacle(secrets, probes=not goal.consistent)
        and (
            not session.codec.on_table
            or seconds_to_weigh(secrets, probes=not goal.consistent) <= session.seconds_left
        )
        and (goal.consistent or can_list_guesses(session))
        and (guess := _measured_guess(session, rule, goal))
    ):
        return Choice([ScoredGuess(session.codec.encode(guess))], "strategy")
    return Choice(climbed[:1], "sample" if secrets.held > 1 else "constraints")


def _guess_without_table(
    session: Session, secrets: Candidates, rule: Measured, goal: Goal
) -> str | None:
    """The strategy's own guess from part sizes, if it is chosen that way and there is time."""
    game = secrets.game
    if not (secrets.complete and onestep.can_do_without_table(session)):
        return None
    has_classes = not (game.guesses or game.weights or game.hard)
    if not has_classes and (
        game.size > SMALL_GAME
        or seconds_to_weigh(secrets, probes=not goal.consistent) > session.seconds_left
    ):
        return None
    constraints = constraints_of(goal, session.position)

    def choose() -> str | None:
        by_parts = onestep.goes_by_parts(session, constraints)
        return onestep.measured_guess(session, rule, constraints) if by_parts else None

    try:
        return session.run(choose)
    except TooLargeError:
        return None


def _measured_guess(session: Session, rule: Measured, goal: Goal) -> str | None:
    constraints = onestep.constraints_for(rule, constraints_of(goal, session.position))
    return session.run(lambda: onestep.measured_guess(session, rule, constraints))
