"""Estimates the total of a guess without a search.

`Estimator` goes by the sizes of the guess's parts alone. It extends the estimate by which the core
orders its guesses to samples and to parts of any size. It ranks guesses well, but its totals may be
too low. `QuickPlay` makes a sketch, so its totals belong to real strategies and are never too low.
"""

from __future__ import annotations

import functools
import math
from collections import Counter
from collections.abc import Sequence

from keypeg import _core
from keypeg._candidates.candidates import LONG_SLOTS_SAMPLE, Candidates
from keypeg._candidates.codec import AnyEngine, codec_for
from keypeg._model.game import Game
from keypeg._model.rule_base import Shortcut

_MOST_IN_CORE = 1 << 32  # The core's estimate would overflow for parts well above this size.
# That estimate is too low for large parts. Above a size of e^5, about 150 codes, each secret needs
# so many more guesses whenever the size grows by a factor of e. It was fitted to games up to 8x12.
_LARGE_LOG_SIZE, _LARGE_PART_RATE = 5, 0.047
_ANAGRAM_SAMPLE = 1000  # The anagrams of so many candidates are counted, to stand for all of them.
_SKETCH_GUESSES = 32  # A sketch tries so many candidates at each position.
_LEAST_TABLE = 1 << 16  # A sketch keeps nothing in the engine's table, so these few bytes will do.


def most_won(branches: int, size: int) -> list[int]:
    """The most secrets that 0, 1, 2, ... guesses can win, for as long as that is under `size`.

    Each guess wins one secret at most, and has no more than `branches` other replies.

    >>> most_won(13, 200)
    [0, 1, 14, 183]
    """
    counts, won = [], 0
    while won < size:
        counts.append(won)
        won = 1 + branches * won
    return counts


def least_total(game: Game, size: int) -> int:
    """A lower bound on the total of so many secrets, from the number of replies alone.

    >>> least_total(Game(4, 6), 1 + 13 + 2)
    33
    """
    return sum(size - won for won in most_won(max(1, codec_for(game).branches), size))


def sketch(engine: AnyEngine, codes: bytes) -> _core.Plan:
    """Make a whole strategy with no search. At each position it tries a few candidates, and plays
    the one that leaves the fewest codes on average."""
    consistent = _core.Constraints(free=0)
    return engine.greedy_plan(codes, consistent, _core.Kind.SQUARES, [], 0, _SKETCH_GUESSES)


class QuickPlay:
    """Totals guesses by sketching their parts, which takes about a microsecond for each code."""

    def __init__(self, candidates: Candidates) -> None:
        self._codec, self._codes = codec_for(candidates.game), candidates.codes
        self._engine = self._codec.engine(self._codes, _core.Stop(math.inf), False, 1, _LEAST_TABLE)
        plan = sketch(self._engine, self._codes)
        self.guess = plan.guess  # The sketch of the whole position starts with this guess.
        self._totals = {plan.guess: plan.total}

    def total(self, guess: bytes) -> int:
        """The total after any first guess, even an illegal one."""
        if guess not in self._totals:
            parts = self._codec.open_parts(self._codes, guess)[0].values()
            self._totals[guess] = self._codec.weight(self._codes) + sum(map(self._total_of, parts))
        return self._totals[guess]

    def _total_of(self, codes: bytes) -> int:
        if self._codec.count(codes) > 2:
            return sketch(self._engine, codes).total
        weights = self._codec.weights(codes)
        return 2 * sum(weights) - max(weights)


class Estimator:
    """Estimates totals from the sizes of parts. If the codes are a sample, those are scaled up."""

    def __init__(self, candidates: Candidates) -> None:
        self._codec = codec_for(candidates.game)
        self._in_core = self._codec.estimate
        long = self._codec.has_long_slots
        self._candidates = candidates.thinned(LONG_SLOTS_SAMPLE) if long else candidates
        self._base = candidates.size * (1 + _wasted_on_anagrams(candidates))
        self._part = functools.cache(self._scaled_part)

    def total(self, guess: bytes) -> float:
        """The estimate for any guess that was played, even an illegal one."""
        parts = self._codec.partition(self._candidates.codes, guess)
        sizes = (self._part(self._codec.count(codes), reply) for reply, codes in parts.items())
        return self._base + math.fsum(sizes)

    def totals(self, guesses: Sequence[bytes], jobs: int, stop: _core.Stop) -> list[float]:
        """The estimates for many legal guesses. This is much faster than `total`."""
        table = self._codec.part_sizes(self._candidates.codes, guesses, jobs, stop)
        return [self._base + self._parts(replies, sizes) for replies, sizes in table]

    def _parts(self, replies: Sequence[int], sizes: Sequence[int]) -> float:
        if not self._candidates.game.rule.has_many_replies:
            return math.fsum(map(self._part, sizes, replies))
        # Per-slot parts are many, but have few sizes, and only the winning reply is special.
        total = math.fsum(self._part(size, 0) * parts for size, parts in Counter(sizes).items())
        win = self._codec.win
        wins = sizes[-1] if replies[-1] == win else win in replies
        return total + wins * (self._part(1, win) - self._part(1, 0))

    def _scaled_part(self, count: int, reply: int) -> float:
        """The estimated total of a part that has so many of the sample's codes."""
        size = round(count * self._candidates.size / self._candidates.held)
        if reply == self._codec.win:  # A code of a sample wins for itself, not for others like it.
            size, reply = size - 1, 0
        if size <= 0:
            return 0
        rate = 0 if self._candidates.game.rule.has_many_replies else _LARGE_PART_RATE
        return self._extended(size, reply) + size * rate * max(0, math.log(size) - _LARGE_LOG_SIZE)

    def _extended(self, size: int, reply: int) -> float:
        """The core's estimate, extended to any size. Past the core's limit, each doubling of the
        size adds the same number of guesses for each secret."""
        if size <= _MOST_IN_CORE:
            return self._in_core(size, reply)
        half, whole = (self._in_core(n, reply) / n for n in (_MOST_IN_CORE // 2, _MOST_IN_CORE))
        return size * (whole + (whole - half) * math.log2(size / _MOST_IN_CORE))


def _wasted_on_anagrams(candidates: Candidates) -> float:
    """In a total-only game, the average number of guesses that go to trying a secret's anagrams one
    by one. No strategy changes that. A list of words has too few anagrams to matter."""
    game = candidates.game
    if Shortcut.ANAGRAMS not in game.rule.shortcuts or game.words:
        return 0
    codes = codec_for(game).each(candidates.thinned(_ANAGRAM_SAMPLE).codes)
    orders = (
        math.factorial(game.pegs) / math.prod(map(math.factorial, Counter(code).values()))
        for code in codes
    )
    return math.fsum(min(count, candidates.size) - 1 for count in orders) / 2 / max(len(codes), 1)
