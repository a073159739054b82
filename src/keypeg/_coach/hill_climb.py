"""A good guess where there are too many to try: improve candidates a peg at a time."""

from __future__ import annotations

import contextlib
import heapq
import itertools
import math
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import getitem

from keypeg import _core
from keypeg._candidates.candidates import SAMPLE, Candidates
from keypeg._candidates.codec import codec_for
from keypeg._coach import tuning
from keypeg._coach.odds import heaviest_first, sample_by_weight
from keypeg._core import Kind
from keypeg._deadline import Deadline
from keypeg._model.game import Game
from keypeg._model.game_rows import why_unplayable
from keypeg._search.estimates import Estimator

# The named strategies' measures of a guess's part sizes. Less is better.
_MEASURES: dict[Kind, Callable[[Sequence[int]], float]] = {
    Kind.LARGEST_PART: max,
    Kind.SQUARES: lambda sizes: sum(size * size for size in sizes),
    Kind.PARTS: lambda sizes: -sum(map(bool, sizes)),
}


def hill_climb(
    secrets: Candidates, deadline: Deadline, *, probes: bool, kind: Kind | None = None
) -> list[bytes]:
    """Some good guesses, best first, judged on a sample of the candidates.

    `kind` is a named strategy's measure of a guess. Without one, the measure is the estimated
    total, or in a game with weights, the entropy. A few guesses are weighed even if the time is up.
    """
    game, codec = secrets.game, codec_for(secrets.game)
    probes = probes and (secrets.complete or secrets.held >= tuning.PROBING_SAMPLE)
    wanted = tuning.CLIMB_BATCH * (2 if probes else tuning.CLIMB_STARTS)
    picked = random.Random(secrets.held).sample(range(secrets.held), min(secrets.held, wanted))
    starts = [secrets.codes[index * game.pegs : (index + 1) * game.pegs] for index in picked]
    sample = sample_by_weight(secrets, SAMPLE)
    if game.weights:
        kind = Kind.ENTROPY if kind is None else kind
        starts = heaviest_first(game, b"".join(starts))
    estimator = Estimator(sample)
    values: dict[bytes, float] = {}

    def weigh(guesses: list[bytes], stop: _core.Stop) -> None:
        if kind is None:
            found = estimator.totals(guesses, 1, stop)
        else:
            measure = _MEASURES.get(kind, _lack_of_entropy)
            table = codec.part_sizes(sample.codes, guesses, 1, stop)
            found = [measure(sizes) for _, sizes in table]
        values.update(zip(guesses, found, strict=True))

    def best_of(guesses: list[bytes]) -> bytes:
        if deadline.due():
            raise _core.Stopped
        if fresh := [guess for guess in guesses if guess not in values]:
            weigh(fresh, deadline.stop)
        return min(guesses, key=values.__getitem__)

    def order(guess: bytes) -> tuple[float, bool, int]:
        """With weights, a tie goes to a candidate, and then to the heavier guess."""
        if not game.weights:
            return values[guess], False, 0
        code = codec.decode(guess)
        return values[guess], code not in candidates, -game.weight(code)

    candidates = set(codec.decode_all(secrets.codes) if game.weights else ())
    weigh(starts[: tuning.ALWAYS_WEIGHED], _core.Stop(math.inf))
    with contextlib.suppress(_core.Stopped):
        # Few words are one letter apart, so a climb would stall. Every word is weighed instead.
        for batch in _word_batches(secrets, probes=probes) if game.words else _batches(starts):
            best_of(batch)
        for guess in sorted(values, key=values.__getitem__)[: tuning.CLIMB_STARTS * probes]:
            while (better := best_of([guess, *_neighbors(secrets, guess)])) != guess:
                guess = better
    return sorted(values, key=order)[: tuning.CLIMB_STARTS]


def _batches(guesses: list[bytes]) -> Iterator[list[bytes]]:
    size = tuning.CLIMB_BATCH
    return (guesses[first : first + size] for first in range(0, len(guesses), size))


def _word_batches(secrets: Candidates, *, probes: bool) -> Iterator[list[bytes]]:
    """Every word that may be guessed, starting with those whose letters best divide the secrets.

    A long list takes a while to sort, so it is sorted in shares. The best few words of each share
    are given at once, and the whole list follows.
    """
    game, codec = secrets.game, codec_for(secrets.game)
    words = (
        codec.legal_guesses(codec.constraints(secrets.rows))
        if probes
        else codec.each(secrets.codes)
    )
    if not game.rule.has_pegs:
        yield from _batches(words)
        return
    sample = codec.each(sample_by_weight(secrets, tuning.LETTER_SAMPLE).codes)

    def worth(letters: Iterable[int]) -> list[int]:
        """For each letter, the number of pairs of secrets that it tells apart."""
        counts = Counter(letters)
        return [counts[each] * (len(sample) - counts[each]) for each in range(game.colors)]

    anywhere = worth(letter for word in sample for letter in set(word))
    in_place = [worth(column) for column in zip(*sample, strict=True)]
    sees_misplaced, sees_places = game.rule.sees_misplaced, game.rule.sees_places

    def promise(word: bytes) -> int:
        present = sum(map(anywhere.__getitem__, set(word))) if sees_misplaced else 0
        return present + (sum(map(getitem, in_place, word)) if sees_places else 0)

    promises: dict[bytes, int] = {}
    shares = math.ceil(len(words) / tuning.WORDS_SORTED)
    for share in (words[first::shares] for first in range(shares)):
        promises.update(zip(share, map(promise, share), strict=True))
        yield heapq.nlargest(tuning.CLIMB_BATCH // 4, share, key=promises.__getitem__)
    yield from _batches(sorted(words, key=promises.__getitem__, reverse=True))


def _lack_of_entropy(sizes: Sequence[int]) -> float:
    return sum(size * math.log(size) for size in sizes if size)


def _neighbors(secrets: Candidates, guess: bytes) -> list[bytes]:
    game, decode = secrets.game, codec_for(secrets.game).decode
    near = _one_change_away(game, guess) if game.rule.has_pegs else ()
    if game.leading_zero and not (game.words or game.hard or game.guesses):
        return list(near)
    return [code for code in near if not why_unplayable(game, secrets.rows, decode(code))]


def _one_change_away(game: Game, guess: bytes) -> Iterator[bytes]:
    for peg, color in itertools.product(range(game.pegs), range(game.colors)):
        if game.repeats or color not in guess:
            yield guess[:peg] + bytes([color]) + guess[peg + 1 :]
    for left, right in itertools.combinations(range(game.pegs), 2):
        swapped = bytearray(guess)
        swapped[left], swapped[right] = guess[right], guess[left]
        yield bytes(swapped)
