"""The best guess that the time allows: from the book, exact, by look-ahead, or on a sample."""

from __future__ import annotations

from typing import NamedTuple

from keypeg._candidates.candidates import Candidates
from keypeg._coach.effort import (
    PLACES,
    SMALL_GAME,
    can_list_guesses,
    is_searchable,
    searchable_size,
    seconds_to_weigh,
)
from keypeg._coach.hint.multipv import Method, MultiPV, ScoredGuess
from keypeg._coach.hint.tries import TriesMultiPV
from keypeg._coach.odds import heaviest_first
from keypeg._core import NEVER, UNLIMITED, Kind
from keypeg._search import book
from keypeg._search.session import Session

_LEAST_CLIMB_SECONDS = 0.05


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
    left: int | None = None,
) -> Choice:
    """With `left`, the chance of winning within that many guesses comes before the total."""
    position = session.position

    # Step 1: some positions leave no choice.
    if secrets.complete and secrets.held <= 2:  # Guess one code, and then the other.
        codes = heaviest_first(position.game, secrets.codes)
        return Choice([_before_the_other(session, code, left) for code in codes], "exact")
    if secrets.held <= 1:
        return Choice([ScoredGuess(secrets.codes or secrets.near)], "constraints")

    # Step 2: the book may settle it. If not, its guesses take part in the search.
    probes = not consistent and left != 1
    needed = seconds_to_weigh(secrets, probes=probes)
    if known and left != 1 and needed > session.seconds_left / 2:
        entries = [_from_book(session, advice, left) for advice in known]
        # The book's strategies played for the total, so the least differences in chance are noise.
        entries.sort(key=lambda entry: 1000 * (entry.losses or 0) // position.weight)
        return Choice(entries[:PLACES], "book")
    if left is not None and known and (known[0].worst or left + 1) <= left:
        # No secret is lost, so the best strategy without a cap is the best with it.
        entry = _from_book(session, known[0])._replace(losses=0)
        return Choice([entry], "exact" if entry.exact else "book")
    known = [advice for advice in known if left is None or (left > 1 and advice.total is None)]
    seeds = [_from_book(session, advice) for advice in known]
    if seeds and seeds[0].total == NEVER and position.remaining > searchable_size(session) / 20:
        return Choice(seeds, "book")

    # Step 3: in a large game, climb on a sample first. With too many candidates, that is all.
    if left == 1 and position.game.weights:  # Only the likeliest code has the best chance.
        seeds += map(ScoredGuess, heaviest_first(position.game, secrets.codes)[:1])
    searchable = is_searchable(session, secrets) and needed <= session.seconds_left
    if left == 1 and seeds and not searchable:
        return Choice(seeds, "one-step")
    if position.game.size > SMALL_GAME or not searchable or needed > session.seconds_left / 10:
        climbed = climb_for(session, secrets, 0.15 if searchable else 0.8, probes=probes)
        if not searchable:
            return Choice(climbed[:PLACES], "constraints" if secrets.from_cp_sat else "sample")
        # A search without probes would prefer a candidate. Per slot that can cost many guesses,
        # since a candidate must repeat every green.
        is_probe = not secrets.has(climbed[0].guess)
        if position.game.rule.marks and is_probe and not can_list_guesses(session):
            return Choice(climbed[:PLACES], "sample")
        seeds += climbed

    # Step 4: search. Keep the book's move unless the search beats it.
    choice = _search(session, secrets, seeds, consistent=consistent, left=left)
    if choice.method != "exact" and known and choice.entries[0].total == known[0].total:
        return choice._replace(method="exact" if known[0].proven else "book")
    return choice


def _before_the_other(session: Session, code: bytes, left: int | None) -> ScoredGuess:
    """One of the last two codes, or the last one."""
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
    seeds = list({entry.guess: entry for entry in reversed(seeds)}.values())[::-1]
    constraints = session.constraints(left or UNLIMITED, UNLIMITED if probes else 0)
    search = (MultiPV if left is None else TriesMultiPV)(session, constraints, PLACES, seeds)
    session.run(search.run)
    entries = search.entries or climb_for(session, secrets, 0, probes=False)[:PLACES]
    best = entries[0]
    if best.total < NEVER:  # An estimate cannot be set beside a total that was reached.
        entries = [entry for entry in entries if entry.total < NEVER]
    choice = Choice(entries, search.method, search.best_candidate)
    return choice if probes or consistent else _if_probes_were_allowed(session, choice)


def _if_probes_were_allowed(session: Session, choice: Choice) -> Choice:
    """Keep only those claims of a search without probes that hold for play with them."""
    from keypeg._search.optimal import beats_every_probe

    def checked(entry: ScoredGuess) -> ScoredGuess:
        parts, _ = session.codec.open_parts(session.codes, entry.guess)
        weights = map(session.codec.weights, parts.values())
        least = weight + sum(2 * sum(part) - max(part) for part in weights)
        # At one over the least, one part takes up to two guesses a secret, which no probe beats.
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

    deadline = session.stage(share, least=_LEAST_CLIMB_SECONDS)
    return list(map(ScoredGuess, hill_climb(secrets, deadline, probes=probes, kind=kind)))
