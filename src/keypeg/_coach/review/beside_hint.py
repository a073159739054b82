"""Explains why a hint may suggest another guess than the one that a review calls best.

By default, a review compares each move with the best play that only guesses codes that could be
the secret. A hint may use any guess, so the two can disagree.
"""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from keypeg._candidates.candidates import Candidates
from keypeg._candidates.position import Position, candidates_of, position_of
from keypeg._coach.effort import seconds_to_weigh
from keypeg._coach.multipv import MultiPV, ScoredGuess
from keypeg._coach.odds import for_search
from keypeg._coach.review.alike import are_alike
from keypeg._coach.review.answer import Move
from keypeg._coach.tuning import BEYOND_PROOF, PLACES, SMALL_GAME
from keypeg._deadline import Deadline
from keypeg._io.processors import cores
from keypeg._notation import Reading
from keypeg._search import book
from keypeg._search.goal import Limit
from keypeg._search.session import ALL_WORK, Session

# With more candidates than this, a hint cannot be proven in the time that an annotation has.
_MOST_TO_PROVE = 3000
# The work that one core does in a second. It is set low, so that a real hint would finish any proof
# that is finished here.
_WORK_A_SECOND = 240_000_000
# Ruling out about this many poor guesses costs as much work as finding the total of one good guess.
_RIVALS_FOR_ONE = 125
# Shares of the time that is left. A proof's work is limited to about half of the time, so its
# session has room to break ties afterward. Comparing two guesses leaves half for the other rows.
_SHARE_TO_PROVE = 0.9
_SHARE_TO_COMPARE = 0.5

_BECAUSE = "because hints may also use guesses that cannot win, now or later"


class _Advice(NamedTuple):
    """What `hint` plays, and its total."""

    guess: str
    total: int
    proven: bool
    from_book: bool = False
    rival: int | None = None  # The total of the review's best guess if any guess may follow it.


def beside_hint(
    board: Reading, move: Move, limit: Limit, deadline: Deadline
) -> tuple[str, str | None]:
    """Compare the hint with the best guess for a move that was graded against consistent play.

    The result is a sentence or "", and the hint's guess if the sentence says that it is better.

    The hint's total is nearly always lower, but often only because of its later guesses. So the
    review's best guess is totaled again, with any guess allowed after it. Nothing is said on a
    board with a limit on tries, since a hint then plays for the best chance and not for the total.
    """
    before, remaining = Candidates(board.game, board.rows), move.remaining or 0
    if remaining <= 2 or not move.proven or board.tries or not before.is_walkable or deadline.due():
        return "", None
    position = position_of(before)
    try:
        advice = _advice(position, move, limit, deadline)
    except KeyboardInterrupt:  # `annotate` raises it again, with its annotations as the result.
        deadline.ctrl_c.set()
        return "", None
    if not advice or advice.guess == move.best_guess:
        return "", None
    plays, best = f"A hint would play {board.spell(advice.guess)}", board.spell(move.best_guess)
    ties = _ties(position, advice, move, limit, deadline)
    if ties:
        is_worth_saying = move.label != "optimal"
        said = f"{plays}, which is as good as {best} if any guess may follow."
        return said * is_worth_saying, None
    if advice.total >= move.best_total:
        return "", None
    if ties is None:
        saved = f"{(move.best_total - advice.total) / position.weight:.2g}"
        return f"{plays} and need {saved} fewer guesses on average, {_BECAUSE}.", advice.guess
    return f"{plays} rather than {best}, {_BECAUSE}.", advice.guess


def _advice(position: Position, move: Move, limit: Limit, deadline: Deadline) -> _Advice | None:
    """Find what a hint would play before the move.

    The result is `None` if that could vary from run to run, or its total cannot be compared.
    """
    if for_search(position) is not position:
        return None
    known = book.look_up(position, consistent=False)
    if known and position.remaining > BEYOND_PROOF:  # A search would only find runners-up.
        guess, total, proven, *_ = known[0]
        return _Advice(guess, total, proven, from_book=True) if total else None
    if position.remaining > _MOST_TO_PROVE:
        return None
    has_words_or_table = seconds_to_weigh(candidates_of(position), probes=True) > 0
    if position.game.size > SMALL_GAME or has_words_or_table:
        from keypeg._coach.hint import hint  # Most reviews do without it, and it is slow to load.

        # Here a hint may start with a hill climb, or break ties by weight, so the only way to know
        # its guess is to run it.
        whole = hint(position, limit=replace(limit, seconds=deadline.seconds_left / 2))
        if whole.guess and whole.total and (whole.proven or whole.method == "book"):
            return _Advice(whole.guess, whole.total, whole.proven)
        return None
    most = int(min(_WORK_A_SECOND * (limit.jobs or cores()) * deadline.seconds_left / 2, ALL_WORK))
    session = _session(position, limit, deadline, _SHARE_TO_PROVE)
    return session.run(lambda: _prove(session, move, known, most))


def _prove(session: Session, move: Move, known: list[book.BookMove], most: int) -> _Advice | None:
    """Prove the hint. Give `None` if that takes more work than `most`, or is not worth saying."""
    engine, codec, codes, free = session.engine, session.codec, session.codes, session.constraints()
    rival = engine.total_after(codes, free, codec.encode(move.best_guess), move.best_total + 1)
    if session.position.remaining > BEYOND_PROOF:
        work = engine.work * len(engine.moves(codes, free, rival + 1)) / _RIVALS_FOR_ONE
        if work > most:
            return None
    total = None
    with session.allowance(most):
        total = min(engine.total(codes, free, rival), rival)
    if total is None or (total == rival and move.label == "optimal"):
        return None
    seeds = [ScoredGuess(codec.encode(each.guess)) for each in known]
    guess = MultiPV(session, free, PLACES, seeds).first_of_the_best(total)
    return _Advice(codec.decode(guess), total, proven=True, rival=rival)


def _ties(
    position: Position, advice: _Advice, move: Move, limit: Limit, deadline: Deadline
) -> bool | None:
    """Whether the review's best guess is as good as the hint's when any guess may follow either.

    The result is `None` if that could not be found out.
    """
    if advice.rival is not None:
        return advice.rival == advice.total
    if are_alike(position, advice.guess, move.best_guess):
        return True
    if advice.proven and advice.total == move.best_total:
        return True
    if advice.from_book or not advice.proven:
        return None
    session, total = _session(position, limit, deadline, _SHARE_TO_COMPARE), advice.total
    guess, constraints = session.codec.encode(move.best_guess), session.constraints()
    return session.run(
        lambda: session.engine.total_after(session.codes, constraints, guess, total + 1) == total
    )


def _session(position: Position, limit: Limit, deadline: Deadline, share: float) -> Session:
    limit = replace(limit, seconds=share * deadline.seconds_left)
    session = Session(position, limit, deadline.ctrl_c)
    session.reserve(probes=True)
    return session
