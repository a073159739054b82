"""Estimates of a turn's totals, made without a search. None of them is below a known bound."""

from __future__ import annotations

import math
from collections.abc import Callable

from keypeg._candidates.candidates import MOST_TO_SEARCH, Candidates
from keypeg._candidates.codec import codec_for
from keypeg._coach import tuning
from keypeg._coach.hill_climb import hill_climb
from keypeg._coach.odds import sample_by_weight, two_guess_total
from keypeg._coach.review.turns import Known, Turn, Value
from keypeg._model.game_rows import why_unplayable
from keypeg._search import book
from keypeg._search.estimates import Estimator, QuickPlay, least_total
from keypeg._search.obstacles import obstacle, reply_table_bytes
from keypeg._search.session import Session


class RoughTotals:
    """Estimates for the turns of one review, which are asked for from first to last.

    Where it can, it plays a quick strategy against every candidate. That gives the total of a real
    strategy, which is never too low. Otherwise it judges by the sizes of a sample's parts.
    """

    def __init__(self, session: Session, known: Known, *, consistent: bool) -> None:
        self._session = session
        self._known = known
        self._consistent = consistent
        self._played_out = 0  # The number of codes played against so far.

    def of(self, turn: Turn) -> tuple[int, Value]:
        """The total of the guess that was played, and the best guess with its total."""
        codec = self._session.codec
        sample = self._to_play_out(turn)
        quick = None if obstacle(sample) else QuickPlay(sample)
        is_real = turn.secrets.complete and sample.held == turn.size and quick is not None
        total: Callable[[bytes], float] = quick.total if quick and is_real else self._by_sizes(turn)
        in_book = book.look_up(turn.position, consistent=False)
        proven = [move.total or 0 for move in in_book if move.proven]
        least = max([self._least(turn), *proven])

        if (best := self._known_best(turn)) is None:
            guesses = self._climb(turn) + [
                codec.encode(move.guess)
                for move in in_book
                if not self._consistent or turn.position.is_consistent(move.guess)
            ]
            if quick and is_real:
                guesses.append(quick.guess)
            guess = min(guesses or [turn.secrets.codes[: codec.pegs]], key=total)
            # The whole set takes more guesses a secret than its sample, so this is a lower limit.
            played_out = 0.0
            if quick and not is_real:
                played_out = quick.total(quick.guess) / max(codec.weight(sample.codes), 1)
            best = Value(max(round(total(guess)), round(played_out * turn.weight), least), guess)
        if turn.guess is None:
            return best.total, best

        # The best total may be exact, or raised to a bound. So estimate both guesses in the same
        # way, and add only their difference to it.
        loss = total(codec.encode(turn.guess)) - total(best.guess)
        if turn.splits_nothing():
            loss = turn.weight
        elif not is_real and loss < tuning.NOISE * turn.weight:
            loss = 0 if turn.borrowed else min(loss, 0)  # A borrowed sample cannot show a gain.
        if why_unplayable(turn.secrets.game, turn.secrets.rows, turn.guess):
            least = self._least(turn)  # An illegal guess may beat the book's proven total.
        return max(best.total + round(loss), least, self._least_by_parts(turn)), best

    def _known_best(self, turn: Turn) -> Value | None:
        """The best total, if it is known. `Known` has only listed turns, but in a very long game a
        turn that is in the book may hold just a sample."""
        if turn.secrets.complete:
            return self._known.get(turn.whole)
        for move in book.look_up(turn.position, consistent=self._consistent)[:1]:
            if move.total and turn.secrets.count:
                return Value(move.total, self._session.codec.encode(move.guess), move.proven)
        return None

    def _to_play_out(self, turn: Turn) -> Candidates:
        """The turn's codes, or as many as there is time for, as a set of their own."""
        allowed = tuning.PLAYED_AT_ONCE + tuning.PLAYED_A_SECOND * self._session.seconds_left
        share = tuning.PLAYED_SHARE if turn.secrets.complete else tuning.SAMPLE_PLAYED_SHARE
        most = max(int(share * (allowed - self._played_out)), tuning.LATE_SAMPLE)
        most = min(most, MOST_TO_SEARCH)
        if self._session.codec.on_table and not turn.secrets.complete:
            # A table has a reply for each pair of codes, and filling it cannot be stopped.
            pairs = tuning.TABLE_SCORES_A_SECOND * share * self._session.seconds_left
            most = min(most, max(int(math.sqrt(pairs)), tuning.LEAST_TABLE_SAMPLE))
        while self._session.codec.on_table and (
            reply_table_bytes(turn.secrets.game, min(most, turn.size), probes=False)
            > tuning.MOST_PLAYED_BYTES
        ):
            most = min(most, turn.size) // 2
        sample = turn.sample(most)
        self._played_out += sample.held
        if sample.complete:
            return sample
        codes = sorted(set(codec_for(sample.game).each(sample.codes)))
        return Candidates(sample.game, sample.rows, b"".join(codes), complete=True)

    def _by_sizes(self, turn: Turn) -> Callable[[bytes], float]:
        most = tuning.LATE_SAMPLE if self._session.due() else MOST_TO_SEARCH
        if not turn.secrets.game.weights:
            return Estimator(turn.sample(most)).total
        estimator = Estimator(sample_by_weight(turn.secrets, most))
        return lambda guess: estimator.total(guess) * turn.weight / turn.size

    def _climb(self, turn: Turn) -> list[bytes]:
        if self._session.due():
            return []
        deadline = self._session.stage(tuning.TURN_CLIMB_SHARE, most=tuning.MOST_TURN_CLIMB_SECONDS)
        climbed = hill_climb(turn.secrets, deadline, probes=not self._consistent)
        return climbed[: tuning.CLIMBS_TOTALED]

    def _least(self, turn: Turn) -> int:
        if turn.secrets.complete:
            return self._least_for(turn.secrets.codes)
        return least_total(turn.secrets.game, turn.size)

    def _least_for(self, codes: bytes) -> int:
        codec = self._session.codec
        if codec.game.weights:
            return two_guess_total(codec.game, codes)
        return least_total(codec.game, codec.count(codes))

    def _least_by_parts(self, turn: Turn) -> int:
        """A bound on the played guess's total, from its parts' sizes or their proven totals."""
        if not turn.secrets.complete:
            return 0
        least = turn.weight
        for part in turn.parts():
            value = self._known.get(part)
            least += value.total if value and value.proven else self._least_for(part.codes)
        return least
