"""`review`: how good each guess of a game was, and how much of the result was luck.

`turns` finds the candidates before each row, and `grader` finds their totals. `rough` estimates
those that are not proven in time. `annotate` gives the reason for each grade, with the help of
`asked`, `alike` and `beside_hint`. `ranking` grades every candidate of one position instead.

- The *baseline* is the play that guesses are compared with. It is the best play that guesses only
  candidates (*consistent*), or the best play with any guess (*free*).
- A *turn* is a position of the game with the row that was played there, and a *grade* is a turn
  with two totals: that of the guess played, and that of the baseline's best guess.
- A guess's *delta* is the best total minus its own, divided by the candidates' weight.
- A reply's *luck* is the number of guesses that it saved, compared with the average reply.
- *Par* is the number of guesses that the baseline needs on average, from the start.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import compress, count, repeat
from operator import contains

from keypeg._candidates.candidates import Candidates
from keypeg._candidates.codec import codec_for
from keypeg._candidates.deadend import find_candidates
from keypeg._candidates.position import (
    Position,
    Start,
    as_position,
    position_of,
    reading_of,
    with_reading,
)
from keypeg._coach import tuning
from keypeg._coach.effort import time_to_explain
from keypeg._coach.review.annotate import THOROUGH_SECONDS, annotations_of
from keypeg._coach.review.answer import BASELINES, Baseline, Move, Parts, Review
from keypeg._coach.review.grader import Grade, grade_turns
from keypeg._coach.why import possible_secret
from keypeg._deadline import Deadline
from keypeg._errors import InputError, TooLargeError, quote
from keypeg._model.rows import Reply, Row
from keypeg._search.goal import Limit, limit_of
from keypeg._search.session import Session

_SECONDS = 10.0


def review(
    position: Start,
    /,
    *,
    secret: str | None = None,
    guesses: Iterable[str] = (),
    baseline: Baseline = "consistent",
    thorough: bool = False,
    limit: Limit | None = None,
) -> Review:
    """Grade each row against optimal `"consistent"` play, or optimal `"free"` play with any guess.

    >>> move = review(Position.parse("1122=1b0w")).moves[0]
    >>> move.total, move.best_total, move.best_guess, move.label
    (5752, 5660, '1123', 'good')

    Given the `secret`, it works out the replies to `guesses`, which follow any rows.

    >>> str(review(Game(4, 6), secret="3632", guesses=["1122", "1344"]).position)
    '1122=1b0w 1344=0b1w'

    It proves the smallest positions first, and estimates any that it cannot prove within the
    limit, which is ten seconds by default.

    An annotation also says where `hint` would play another guess, if a short search shows it. A
    `thorough` review gives that search up to 1.5 seconds, as the command does.
    """
    position = _with_guesses(as_position(position), secret, guesses)
    if baseline not in BASELINES:
        raise InputError(f"the baseline is consistent or free, not {quote(baseline)}")
    if not position.rows:
        raise InputError("there are no rows to review; give them like 1122=1b0w")
    limit = limit_of(limit)
    session = Session(position, limit_of(limit, _SECONDS))
    graded = _graded(session, baseline)
    if position.game.rule.has_pegs:
        least = THOROUGH_SECONDS if limit.seconds is None else 0
        deadline = time_to_explain(
            session,
            tuning.ANNOTATING_SECONDS,
            thorough=thorough,
            least=least,
            most=THOROUGH_SECONDS,
        )
        notes = annotations_of(graded, reading_of(position), limit, deadline)
        graded = replace(graded, annotations=notes)
    return session.finish(graded)


def review_guess(position: Position, guess: str, limit: Limit) -> Review:
    """Review the game with one more guess, which has had no reply.

    A guess's grade does not depend on its reply, so any candidate stands in as the secret.
    """
    game = position.game
    found = find_candidates(position, Deadline(limit.seconds, limit.stop), tuning.FINDING_SHARE)
    if not found.codes:
        raise TooLargeError(f"no code of {game} that fits the rows was found in time")
    reply = game.score(guess, codec_for(game).decode(found.codes[: game.pegs]))
    played = with_reading(position.after(guess, reply), reading_of(position))
    return review(played, thorough=True, limit=limit)


def _graded(session: Session, baseline: Baseline) -> Review:
    position = session.position
    against = list(_rows_against(position))  # This comes first, so that the limit includes it.
    left = session.seconds_left
    kept_back = min(tuning.ANNOTATING_SECONDS, tuning.ANNOTATING_SHARE * left)
    grading = session.within(position, left - kept_back)
    grades = grade_turns(grading, consistent=baseline == "consistent")
    return Review(
        position=position,
        baseline=baseline,
        moves=tuple(map(_move, position.rows, against, grades, grades[1:])),
        par=grades[0].average,
        average_left=grades[-1].average,
        proven=all(grade.proven and not grade.is_rounded for grade in grades),
        is_rounded=grades[0].is_rounded,
    )


def _with_guesses(position: Position, secret: str | None, guesses: Iterable[str]) -> Position:
    game, played = position.game, guesses.split() if isinstance(guesses, str) else [*guesses]
    if secret is None:
        if played:
            raise InputError("the replies to the guesses cannot be worked out without the secret")
        return position
    secret = possible_secret(position, secret, "secret")
    rows = [*position.rows, *((each, game.score(each, secret)) for each in played)]
    return with_reading(Position(game, rows), reading_of(position))


def _rows_against(position: Position) -> Iterator[tuple[int, ...]]:
    """For each guess, the numbers of the earlier rows that rule it out. A long game has half a
    million pairs of rows, so the core scores them."""
    game, codec, rows = position.game, codec_for(position.game), position.rows
    can_score = set(game.symbols).issuperset if game.rule.has_pegs else game.is_secret
    scored = {guess for guess, _ in rows if can_score(guess)}
    guesses = Candidates(game, (), b"".join(sorted(map(codec.encode, scored))))
    ruled_out: list[set[str]] = []  # For each row so far, the guesses that it rules out.
    for number, row in enumerate(rows):
        guess = row.guess
        if guess in scored:
            yield tuple(compress(count(1), map(contains, ruled_out, repeat(guess))))
        else:
            yield position_of(Candidates(game, rows[:number])).rows_against(guess)
        ruled_out.append(scored.difference(codec.decode_all(guesses.giving(row))))


def _move(row: Row, rows_against: tuple[int, ...], before: Grade, after: Grade) -> Move:
    game = before.secrets.game
    best_guess = codec_for(game).decode(before.best.guess)
    parts = _parts(before, row.guess, (row.reply, after.secrets.count))
    return Move(
        guess=row.guess,
        reply=row.reply,
        remaining=before.secrets.count,
        remaining_estimate=before.secrets.rounded_estimate,
        remaining_after=after.secrets.count,
        remaining_after_estimate=after.secrets.rounded_estimate,
        consistent=game.is_secret(row.guess) and not rows_against,
        rows_against=rows_against,
        total=before.played,
        best_total=before.best.total,
        best_guess=best_guess,
        delta=Fraction(before.best.total - before.played, before.weight),
        luck=Fraction(before.played, before.weight) - 1 - after.average,
        # The luck depends on the next turn's total, so that must be proven too.
        proven=before.proven and after.best.proven and not before.is_rounded,
        parts=parts,
        best_parts=parts if best_guess == row.guess else _parts(before, best_guess),
        parts_exact=before.secrets.complete,
    )


def _parts(grade: Grade, guess: str, counted: tuple[Reply, int | None] | None = None) -> Parts:
    """The size of each of the guess's parts. `counted` is a reply with the true size of its part,
    which replaces the size that a sample suggests."""
    counts = grade.secrets.counts(guess) if grade.has_fair_sample else {}
    held = sum(counts.values())
    sizes = {reply: count * grade.size // held for reply, count in counts.items()}
    if sizes and counted and counted[1] and counted[0] in codec_for(grade.secrets.game).replies:
        sizes[counted[0]] = counted[1]
    return tuple(sorted(sizes.items(), key=lambda part: grade.secrets.game.rule.order(part[0])))
