"""The best guess that the time allows: from the book, exact, by look-ahead, or on a sample."""

from __future__ import annotations

from typing import NamedTuple

from keypeg._candidates.candidates import Candidates
from keypeg._coach import tuning
from keypeg._coach.effort import can_list_guesses, is_searchable, searchable_size, seconds_to_weigh
from keypeg._coach.hint.tries import TriesMultiPV
from keypeg._coach.multipv import Method, MultiPV, ScoredGuess
from keypeg._coach.odds import heaviest_first, two_guess_total
from keypeg._core import NEVER, UNLIMITED, Kind
from keypeg._search import book
from keypeg._search.session import Session


class Choice(NamedTuple):
    entries: list[ScoredGuess]  # Best first.
    method: Method
    best_candidate: ScoredGuess | None = None


def choose(
    session: Session,
    secrets: Candidates,
    known: list[book.BookMove],
    *,
    consistent: bool,
    left: int | None,
) -> Choice:
    """The best few guesses, given the book's `known` moves. With `left`, the chance of winning
    within that many guesses matters more than the total."""
    position, places = session.position, tuning.PLACES

    # Step 1: some positions leave no choice.
    if secrets.complete and secrets.held <= 2:  # Guess one code, and then the other.
        codes = heaviest_first(position.game, secrets.codes)
        return Choice([_before_the_other(session, code, left) for code in codes], "exact")
    if secrets.held <= 1:
        return Choice([ScoredGuess(secrets.codes or secrets.near)], "constraints")

    # Step 2: the book may settle it. If not, its guesses take part in the search.
    probes = not consistent and left != 1
    needed = seconds_to_weigh(secrets, probes=probes)
    if known and left != 1 and needed > tuning.BOOK_ONLY_SHARE * session.seconds_left:
        entries = [_from_book(session, advice, left) for advice in known]
        # The book's strategies aim at the least total, so tiny differences in chance mean nothing.
        entries.sort(key=lambda entry: tuning.CHANCE_STEPS * (entry.losses or 0) // position.weight)
        return Choice(entries[:places], "book")
    if left is not None and known and (known[0].worst or left + 1) <= left:
        # The book's strategy wins every secret in time, so the tries do not change what is best.
        entry = _from_book(session, known[0])._replace(losses=0)
        return Choice([entry], "exact" if entry.exact else "book")
    known = [advice for advice in known if left is None or (left > 1 and advice.total is None)]
    seeds = [_from_book(session, advice) for advice in known]
    has_no_total = bool(seeds) and seeds[0].total == NEVER
    if has_no_total and position.remaining > tuning.BOOK_ONLY_SIZE * searchable_size(session):
        return Choice(seeds, "book")

    # Step 3: in a large game, climb on a sample first. If no search can follow, that decides.
    if left == 1 and position.game.weights:  # Only the likeliest code has the best chance.
        seeds += map(ScoredGuess, heaviest_first(position.game, secrets.codes)[:1])
    searchable = is_searchable(session, secrets) and needed <= session.seconds_left
    if left == 1 and seeds and not searchable:
        return Choice(seeds, "one-step")
    is_slow = needed > tuning.SLOW_SEARCH_SHARE * session.seconds_left
    if position.game.size > tuning.SMALL_GAME or not searchable or is_slow:
        share = tuning.CLIMB_SHARE if searchable else tuning.ONLY_CLIMB_SHARE
        climbed = climb_for(session, secrets, share, probes=probes)
        if not searchable:
            return Choice(climbed[:places], "constraints" if secrets.from_cp_sat else "sample")
        # A search without probes would prefer a candidate. With per-slot replies that can cost
        # many guesses, since a candidate must repeat every green.
        is_probe = not secrets.has(climbed[0].guess)
        if position.game.rule.marks and is_probe and not can_list_guesses(session):
            return Choice(climbed[:places], "sample")
        seeds += climbed

    # Step 4: search. Keep the book's move unless the search beats it.
    choice = _search(session, secrets, seeds, consistent=consistent, left=left)
    if choice.method != "exact" and known and choice.entries[0].total == known[0].total:
        return choice._replace(method="exact" if known[0].proven else "book")
    return choice


def _before_the_other(session: Session, code: bytes, left: int | None) -> ScoredGuess:
    """The score of guessing this code first, when at most one other is left."""
    weight = session.position.weight
    other = weight - session.codec.weight(code)
    return ScoredGuess(code, weight + other, True, losses=other if left == 1 else 0)


def _search(
    session: Session,
    secrets: Candidates,
    seeds: list[ScoredGuess],
    *,
    consistent: bool,
    left: int | None,
) -> Choice:
    probes = not consistent and can_list_guesses(session)
    session.reserve(probes=probes)
    # A guess that is listed twice keeps its first score, which may be the book's total.
    seeds = list({entry.guess: entry for entry in reversed(seeds)}.values())[::-1]
    constraints = session.constraints(left or UNLIMITED, UNLIMITED if probes else 0)
    search = (MultiPV if left is None else TriesMultiPV)(session, constraints, tuning.PLACES, seeds)
    session.run(search.run)
    entries = search.entries or climb_for(session, secrets, 0, probes=False)[: tuning.PLACES]
    if entries[0].total < NEVER:  # An estimate cannot be compared with a real strategy's total.
        entries = [entry for entry in entries if entry.total < NEVER]
    choice = Choice(entries, search.method, search.best_candidate)
    return choice if probes or consistent else _if_probes_were_allowed(session, choice)


def _if_probes_were_allowed(session: Session, choice: Choice) -> Choice:
    """The search tried no probes, but the player may use them. Call a result proven only if no
    probe could improve on it."""
    from keypeg._search.optimal import beats_every_probe

    def checked(entry: ScoredGuess) -> ScoredGuess:
        parts, _ = session.codec.open_parts(session.codes, entry.guess)
        least = weight + sum(two_guess_total(session.codec.game, part) for part in parts.values())
        # Play that uses a probe totals at least `least + 1`, so it cannot beat such a total.
        return entry._replace(exact=entry.exact and entry.total <= least + 1 and not entry.losses)

    weight, best = session.position.weight, choice.entries[0]
    unbeatable = beats_every_probe(best.total, weight) and not best.losses
    return Choice(
        list(map(checked, choice.entries)),
        "look-ahead" if choice.method == "exact" and not unbeatable else choice.method,
        choice.best_candidate and checked(choice.best_candidate),
    )


def _from_book(session: Session, advice: book.BookMove, left: int | None = None) -> ScoredGuess:
    losses = sum(advice.won[left:]) if left and advice.won else None
    guess = session.codec.encode(advice.guess)
    return ScoredGuess(guess, advice.total or NEVER, advice.proven, losses=losses)


def climb_for(
    session: Session, secrets: Candidates, share: float, *, probes: bool, kind: Kind | None = None
) -> list[ScoredGuess]:
    """Climb for a share of the time left."""
    from keypeg._coach.hill_climb import hill_climb

    deadline = session.stage(share, least=tuning.LEAST_CLIMB_SECONDS)
    return list(map(ScoredGuess, hill_climb(secrets, deadline, probes=probes, kind=kind)))
