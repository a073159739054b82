"""`hint`: the next guess, and why."""

from __future__ import annotations

import math
from dataclasses import replace

from keypeg import _core
from keypeg._candidates.candidates import Candidates
from keypeg._candidates.codec import codec_for
from keypeg._candidates.deadend import find_candidates
from keypeg._candidates.position import Position, Start, as_position, reading_of
from keypeg._coach.effort import BEYOND_PROOF
from keypeg._coach.explain import Explanation, explanation_of
from keypeg._coach.hard_mode import breaches
from keypeg._coach.hint.answer import Alternative, Hint
from keypeg._coach.hint.choose import choose
from keypeg._coach.hint.multipv import ScoredGuess
from keypeg._coach.odds import chances, for_search, needs_rounding
from keypeg._coach.why import why_of
from keypeg._model.game_rows import code_noun, winning_row
from keypeg._model.rules import FEW
from keypeg._search import book, strategies
from keypeg._search.goal import Limit, checked_count, finite, limit_of
from keypeg._search.session import Session
from keypeg._search.strategies import OPTIMAL, Strategy

_SECONDS = 1.0
_SECONDS_BESIDE_BOOK = 0.3
_EXPLAINING_SECONDS = 0.2  # The explanation has this long even if the limit is used up.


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
    secrets = find_candidates(position, session, 0.4)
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
    """It does not wait for a list of the codes that the hint did not need itself."""
    if not (session.candidates.complete and session.position.game.rule.has_pegs):
        return None
    most = math.inf if thorough else _EXPLAINING_SECONDS
    return explanation_of(
        session.candidates, session.stage(1, least=_EXPLAINING_SECONDS, most=most)
    )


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
        if known and has_default_time and position.remaining > BEYOND_PROOF:
            session = session.within(position, _SECONDS_BESIDE_BOOK)
        choice = choose(session, secrets, known, consistent=consistent, left=left or None)
    else:
        from keypeg._coach.hint.follow import follow

        choice = follow(session, secrets, strategy, consistent=consistent, left=left)

    weight = position.weight if position.game.weights else secrets.count

    def shown(entry: ScoredGuess) -> Alternative:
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
        reasons=(_reason(secrets, best, rival), *breaches(given.game, given.rows)),
    )


def _alternative(
    secrets: Candidates, weight: int | None, entry: ScoredGuess, left: int | None
) -> Alternative:
    """`weight` is that of all the candidates, or None if they could not be counted."""
    guess = codec_for(secrets.game).decode(entry.guess)
    total = finite(entry.total)
    average = None if total is None or not weight else total / weight
    return Alternative(
        guess=guess,
        consistent=secrets.has(entry.guess),
        total=total,
        average=average,
        total_proven=entry.exact,
        win_chance=_win_chance(secrets, weight, entry, left),
    )


def _win_chance(
    secrets: Candidates, weight: int | None, entry: ScoredGuess, left: int | None
) -> float | None:
    if left == 0:
        return 0.0
    if left is None or not weight:
        return None
    if left == 1:
        guess = codec_for(secrets.game).decode(entry.guess)
        return secrets.has(entry.guess) * secrets.game.weight(guess) / weight
    return None if entry.losses is None else (weight - entry.losses) / weight


def _reason(secrets: Candidates, best: Alternative, rival: Alternative | None) -> str:
    """One sentence. It names no code, so that it holds in any symbols."""
    count, noun = secrets.held, code_noun(secrets.game)
    if count == 0:
        return (
            "No code that fits every row was found in time, but this one's reply will narrow "
            "them down."
        )
    if count == 1:
        return (
            f"It is the only {noun} that fits every row."
            if secrets.complete
            else "It fits every row."
        )
    parts = secrets.parts(best.guess)
    largest = max(map(len, parts.values())) // secrets.game.pegs
    codes = f"the {count:,} {noun}s" if secrets.complete else f"a sample of {count:,} {noun}s"
    split = (
        f"tells {codes} apart"
        if largest == 1
        else f"splits {codes} into {len(parts):,} parts of at most {largest:,}"
    )
    if len(parts) == 1 and not best.consistent:  # Only a strategy that was asked for plays so.
        return f"It cannot be the secret, and its reply is the same for {codes}."
    if best.consistent:
        return f"It could be the secret, and its reply {split}."
    if rival is None or rival.average is None or best.average is None:
        return f"It cannot be the secret, but its reply {split}."
    other = f"the best {'' if rival.total_proven else 'play found from a '}code that could win now"
    if rival.win_chance is not None and rival.win_chance < (best.win_chance or 0):
        gain = f"gives a better chance than the {rival.win_chance:.1%} of"
    elif rival.average <= best.average:  # Neither was proven, or the search was cut short.
        return f"It cannot be the secret, but its reply {split}."
    else:
        saved = f"{rival.average - best.average:.2g}"
        gain = f"saves {saved} guess{'es' * (saved != '1')} on average over"
    return f"It cannot be the secret, but its reply {split}, which {gain} {other}."
