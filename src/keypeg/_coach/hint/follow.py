"""The guess of a strategy that was asked for by name, or given as a function."""

from __future__ import annotations

from dataclasses import replace

from keypeg._candidates.candidates import Candidates
from keypeg._coach import tuning
from keypeg._coach.effort import can_list_guesses, seconds_to_weigh
from keypeg._coach.hint.choose import Choice, climb_for
from keypeg._coach.multipv import ScoredGuess
from keypeg._core import NEVER, Kind
from keypeg._errors import Interrupted, StrategyError, TooLargeError
from keypeg._search import onestep, strategies
from keypeg._search.goal import Goal, constraints_of
from keypeg._search.obstacles import obstacle
from keypeg._search.session import Session
from keypeg._search.strategies import Measured, Strategy


def follow(
    session: Session,
    secrets: Candidates,
    strategy: str | Strategy,
    *,
    consistent: bool,
    left: int | None,
) -> Choice:
    """The strategy's guess, with its total if there is time to play out every secret."""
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
    return max(session.seconds_left, tuning.LEAST_STRATEGY_SECONDS)


def _is_large(session: Session, secrets: Candidates, rule: Measured, goal: Goal) -> bool:
    if secrets.game.size > tuning.SMALL_GAME or obstacle(secrets):
        return True
    needed = seconds_to_weigh(secrets, probes=not goal.consistent)
    allowed = tuning.STRATEGY_SHARE * _seconds_to_measure(session)
    return rule.kind is not Kind.NONE and needed > allowed


def _played_out(
    session: Session, goal: Goal, strategy: str | Strategy, left: int | None
) -> ScoredGuess:
    guess = session.codec.encode(goal.first or "")
    try:
        result = onestep.follow(session.within(session.position), goal, strategy, None)
    except (Interrupted, StrategyError):  # A failure at a later position spoils only the total.
        return ScoredGuess(guess)
    losses = sum(result.distribution[left:]) if result.distribution and left else None
    return ScoredGuess(guess, result.total or NEVER, losses=losses)


def _follow_in_large_game(
    session: Session, secrets: Candidates, rule: Measured, goal: Goal
) -> Choice:
    """Climb by the strategy's measure on a sample. Then use the rest of the time to try for the
    strategy's own guess, which takes weighing every guess against every candidate."""
    probes = not goal.consistent
    if not secrets.codes:
        return Choice([ScoredGuess(secrets.near)], "constraints")
    if rule.kind is Kind.NONE or secrets.count == 1:
        if lowest := secrets.lowest(session.stage(1, least=tuning.LEAST_LOWEST_SECONDS)):
            return Choice([ScoredGuess(lowest)], "strategy")
        return Choice([ScoredGuess(secrets.codes[: secrets.game.pegs])], "constraints")
    climbed = climb_for(session, secrets, tuning.CLIMB_SHARE, probes=probes, kind=rule.kind)
    guess = _guess_without_table(session, secrets, rule, goal)
    if not guess and _is_worth_measuring(session, secrets, probes=probes):
        guess = _measured_guess(session, rule, goal)
    if guess:
        return Choice([ScoredGuess(session.codec.encode(guess))], "strategy")
    return Choice(climbed[:1], "sample" if secrets.held > 1 else "constraints")


def _is_worth_measuring(session: Session, secrets: Candidates, *, probes: bool) -> bool:
    seconds = max(tuning.STRATEGY_TRIAL_SECONDS, session.seconds_left)
    if secrets.count is None or secrets.count > tuning.STRATEGY_SECRETS_A_SECOND * seconds:
        return False
    if session.codec.on_table and seconds_to_weigh(secrets, probes=probes) > session.seconds_left:
        return False
    return not obstacle(secrets, probes=probes) and (not probes or can_list_guesses(session))


def _guess_without_table(
    session: Session, secrets: Candidates, rule: Measured, goal: Goal
) -> str | None:
    """The strategy's own guess, if it can be found in time by counting the parts of each guess
    directly, without building a table of replies."""
    game = secrets.game
    if not (secrets.complete and onestep.can_do_without_table(session)):
        return None
    has_classes = not (game.guesses or game.weights or game.hard)
    if not has_classes and (
        game.size > tuning.SMALL_GAME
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
