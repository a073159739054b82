"""`hint`: the next guess, and why.

`choose` picks the method that there is time for. Its search is `multipv`, or `tries` if the game
must be won within some guesses, and `ties` helps that search to prefer common words. `follow` asks
a named strategy instead. `answer` holds the result, and `wording` puts it in sentences.
`outlook` adds the odds that the page draws.

- The *leader* is the best guess so far, and the *runners-up* are the next few.
- A *seed* is a guess from the book or from a hill climb that takes part in the search.
- A *budget* is a total that a guess must beat to be of interest.
- `left` is the number of tries that remain. A guess's *losses* are the weight of the secrets that
  it does not win within them.
"""

from __future__ import annotations

from dataclasses import replace

from keypeg import _core
from keypeg._candidates.candidates import Candidates
from keypeg._candidates.codec import codec_for
from keypeg._candidates.deadend import find_candidates
from keypeg._candidates.position import Position, Start, as_position, reading_of
from keypeg._coach import tuning
from keypeg._coach.effort import time_to_explain
from keypeg._coach.explain import Explanation, explanation_of
from keypeg._coach.hard_mode import breaches
from keypeg._coach.hint.answer import Alternative, Hint
from keypeg._coach.hint.choose import choose
from keypeg._coach.hint.wording import reason_for
from keypeg._coach.multipv import ScoredGuess
from keypeg._coach.odds import chances, for_search, needs_rounding
from keypeg._coach.why import why_of
from keypeg._model.game import FEW
from keypeg._model.game_rows import winning_row
from keypeg._search import book, strategies
from keypeg._search.goal import Limit, checked_count, finite, limit_of
from keypeg._search.session import Session
from keypeg._search.strategies import OPTIMAL, Strategy

_SECONDS = 1.0


def hint(
    start: Start,
    /,
    *,
    strategy: str | Strategy = OPTIMAL,
    consistent: bool = False,
    tries: int | None = None,
    why: str | None = None,
    thorough: bool = False,
    limit: Limit | None = None,
) -> Hint:
    """The best next guess that can be found within the limit, which defaults to one second.

    >>> advice = hint(Position.parse("1122=1b1w"))
    >>> advice.remaining, advice.total, advice.proven
    (208, 718, True)

    With `tries`, it plays for the best chance of winning within that many guesses, the rows
    included, and then for the fewest guesses.

    >>> hint(Game(3, 3), tries=3).win_chance == 26 / 27
    True

    A `strategy` is asked about later positions too, while there is time, to find its total.
    `why` is a code to ask about: the answer then says which rows rule it out.

    With one code left, the explanation names rows that are enough to show it. In a large game
    that search is cut short, unless it is `thorough` and so may take the rest of the limit.
    """
    position, limit = as_position(start), limit_of(limit)
    session = Session(position, limit_of(limit, _SECONDS))
    if strategy != OPTIMAL:
        strategies.find(strategy, position.game)
    tries = checked_count("tries", tries, 1) or reading_of(position).tries
    asked = None if why is None else position.game.parse_code(why)
    secrets = find_candidates(position, session, tuning.HINT_FINDING_SHARE)
    if position.won:
        advice = _for_won_game(position, tries)
    else:
        has_default_time = limit.seconds is None
        advice = _next_guess(session, secrets, strategy, consistent, tries, has_default_time)
    advice = replace(
        advice,
        candidates=tuple(chances(position)) if 0 < (secrets.count or 0) <= FEW else None,
        chances=chances(position, FEW) if position.game.weights else None,
        explanation=_explanation(session, thorough=thorough),
        why=None if asked is None else why_of(reading_of(position), position, asked),
    )
    return session.finish(advice)


def _explanation(session: Session, *, thorough: bool) -> Explanation | None:
    """None unless the hint has already listed the candidates, since that may take long."""
    if not (session.candidates.complete and session.position.game.rule.has_pegs):
        return None
    deadline = time_to_explain(session, tuning.EXPLAINING_SECONDS, thorough=thorough)
    return explanation_of(session.candidates, deadline)


def _for_won_game(position: Position, tries: int | None) -> Hint:
    in_time = None if tries is None else float(winning_row(position.game, position.rows) <= tries)
    return Hint(
        position=position,
        status="won",
        remaining=1,
        total=0,
        average=0.0,
        win_chance=in_time,
        tries=tries,
        proven=True,
    )


def _next_guess(
    session: Session,
    secrets: Candidates,
    strategy: str | Strategy,
    consistent: bool,
    tries: int | None,
    has_default_time: bool,
) -> Hint:
    given, position = session.position, for_search(session.position)
    left = None if tries is None else min(max(tries - len(position.rows), 0), _core.UNLIMITED - 1)
    if position is not given:
        session = session.within(position)
        secrets = session.candidates
    if strategy == OPTIMAL:
        known = book.look_up(position, consistent=consistent)
        if known and has_default_time and position.remaining > tuning.BEYOND_PROOF:
            session = session.within(position, tuning.SECONDS_BESIDE_BOOK)
        choice = choose(session, secrets, known, consistent=consistent, left=left or None)
    else:
        from keypeg._coach.hint.follow import follow

        choice = follow(session, secrets, strategy, consistent=consistent, left=left)

    weight = position.weight if position.game.weights else secrets.count

    def shown(entry: ScoredGuess) -> Alternative:
        """A total means nothing to the player if the search used other weights than the game's."""
        found = _alternative(secrets, weight, entry, left)
        return found if position is given else replace(found, total=None, total_proven=False)

    method = "look-ahead" if needs_rounding(given) and choice.method == "exact" else choice.method
    best, *others = map(shown, choice.entries)
    rival = None
    if choice.best_candidate and not best.consistent:
        rival = shown(choice.best_candidate)
    return Hint(
        position=given,
        remaining=secrets.count,
        remaining_estimate=secrets.rounded_estimate,
        guess=best.guess,
        consistent=best.consistent,
        total=best.total,
        average=best.average,
        win_chance=best.win_chance,
        proven=method == "exact",
        method=method,
        alternatives=tuple(others),
        best_candidate=rival,
        tries=tries,
        reasons=(reason_for(secrets, best, rival), *breaches(given.game, given.rows)),
    )


def _alternative(
    secrets: Candidates, weight: int | None, entry: ScoredGuess, left: int | None
) -> Alternative:
    """`weight` is that of all the candidates, or None if they could not be counted."""
    guess, total = codec_for(secrets.game).decode(entry.guess), finite(entry.total)
    consistent = secrets.has(entry.guess)
    win_chance = None
    if left == 0:
        win_chance = 0.0
    elif weight and left == 1:
        win_chance = consistent * secrets.game.weight(guess) / weight
    elif weight and left and entry.losses is not None:
        win_chance = (weight - entry.losses) / weight
    return Alternative(
        guess=guess,
        consistent=consistent,
        total=total,
        average=None if total is None or not weight else total / weight,
        total_proven=entry.exact,
        win_chance=win_chance,
    )
