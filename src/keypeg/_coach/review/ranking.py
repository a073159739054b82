"""The codes that could be the secret, ranked by their delta against consistent play."""

from __future__ import annotations

import contextlib
import math
from dataclasses import dataclass

from keypeg import _core
from keypeg._candidates.candidates import SAMPLE, Candidates
from keypeg._candidates.deadend import find_candidates
from keypeg._candidates.position import Position, reading_of
from keypeg._coach import tuning
from keypeg._coach.anytime import AnytimeSearch
from keypeg._coach.effort import is_searchable
from keypeg._coach.odds import for_search, needs_rounding, sample_by_weight, weight_of
from keypeg._core import NEVER, Constraints
from keypeg._errors import TooLargeError
from keypeg._report import data
from keypeg._report.answer import Answer
from keypeg._search import book
from keypeg._search.estimates import Estimator
from keypeg._search.goal import Limit
from keypeg._search.session import Session

_MOST_SHOWN = 300  # Nobody scrolls through more ranked guesses than this.


@dataclass(frozen=True)
class Choices(Answer):
    position: Position
    choices: list[tuple[str, int, float]]  # A code, how many it stands for, and its delta.
    proven: bool  # Whether the deltas are exact.
    complete: bool  # Whether the choices stand for every code, or are a sample.

    def _data(self) -> data.Data:
        return {
            **data.position(reading_of(self.position)),
            "guesses": [
                {"guess": guess, "equivalent": alike, "delta": delta}
                for guess, alike, delta in self.choices[:_MOST_SHOWN]
            ],
            "ranked": len(self.choices),
            **data.fields(self, "complete proven"),
        }


def rank_choices(position: Position, limit: Limit) -> Choices:
    session = Session(position, limit)
    secrets = find_candidates(position, session, tuning.FINDING_SHARE)
    if position.game.weights:
        session = session.within(for_search(position))
        secrets = session.candidates
    alike, complete = _classes(session, secrets)
    search = _RankingSearch(session, secrets, list(alike))
    if not position.rows and (openings := book.look_up(session.position, consistent=True)):
        known = {session.codec.encode(move.guess): move.total or 0 for move in openings}
        search.totals, search.proven = [known[code] for code in alike], True
    elif is_searchable(session, secrets):
        session.reserve(probes=False)
        session.run(search.run)
    if alike and not search.totals:
        search.estimate()
    if not search.totals:
        raise TooLargeError("no code that fits the rows was found in time")
    least, weight = min(search.totals), weight_of(secrets)
    choices = [
        (session.codec.decode(code), alike[code], (least - total) / weight)
        for total, code in sorted(zip(search.totals, alike, strict=True))
    ]
    proven = search.proven and complete and not needs_rounding(position)
    return Choices(position, choices, proven, complete)


class _RankingSearch(AnytimeSearch):
    """It finds a total for each guess. `totals` changes only when a pass over all of the guesses
    has finished, so that they are always found in the same way and can be compared."""

    def __init__(self, session: Session, secrets: Candidates, guesses: list[bytes]) -> None:
        super().__init__(session, tuning.RANKING_SLICE)
        self._secrets = secrets
        self._guesses = guesses
        self.totals: list[float] = []
        self.proven = False

    @property
    def done(self) -> bool:
        return self.proven

    def estimate(self) -> None:
        """It is quick, so it runs to its end whatever the time."""
        estimator = Estimator(sample_by_weight(self._secrets, SAMPLE))
        totals = estimator.totals(self._guesses, self.session.jobs, _core.Stop(math.inf))
        scale = weight_of(self._secrets) / self._secrets.size
        self.totals = [total * scale for total in totals]

    def widen(self, width: int) -> None:
        engine, constraints = self.session.engine, Constraints(free=0, width=width)
        codes = self._secrets.codes
        self.totals = [
            engine.total_after(codes, constraints, each, NEVER) for each in self._guesses
        ]

    def prove(self) -> None:
        self.widen(0)
        self.proven = True


def _classes(session: Session, secrets: Candidates) -> tuple[dict[bytes, int], bool]:
    """The codes to rank, each with the number of like codes that it stands for. The second result
    says whether they stand for every candidate, or are only a sample."""
    codec = session.codec
    if secrets.complete and secrets.held > tuning.EACH_RANKED:
        stop = session.stage(tuning.GROUPING_SHARE, least=tuning.LEAST_GROUPING_SECONDS).stop
        with contextlib.suppress(_core.Stopped):
            no_probes = Constraints(free=0)
            if found := codec.distinct_guesses(secrets.codes, no_probes, tuning.MOST_RANKED, stop):
                return found, True
    picked = secrets.thinned(tuning.MOST_RANKED)
    return dict.fromkeys(codec.each(picked.codes), 1), picked.complete
