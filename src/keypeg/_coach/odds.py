"""How likely each candidate is, and the weights that a search goes by."""

from __future__ import annotations

import functools
import itertools
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import replace

from keypeg._candidates.candidates import Candidates
from keypeg._candidates.codec import codec_for
from keypeg._candidates.position import Position, candidates_of, position_of
from keypeg._coach import tuning
from keypeg._core import MAX_WEIGHT
from keypeg._model.game import Game
from keypeg._model.weights import ROUNDED_WEIGHT


def chances(position: Position, most: int | None = None) -> dict[str, float]:
    """Each candidate's chance of being the secret, likeliest first, for up to `most` of them."""
    game, codes = position.game, position.candidates
    if not game.weights or not position.weight:
        return {code: 1 / len(codes) for code in codes[:most]}
    likeliest = sorted(codes, key=game.weight, reverse=True)[:most]
    return {code: game.weight(code) / position.weight for code in likeliest}


def weight_of(secrets: Candidates) -> int:
    """What the candidates weigh together. If they could not be counted, this is an estimate."""
    return position_of(secrets).weight if secrets.game.weights else secrets.size


def two_guess_total(game: Game, codes: bytes) -> int:
    """The total if the first guess wins the heaviest secret, and the second wins any other. No
    strategy totals less, and with one or two secrets it can be reached."""
    weights = codec_for(game).weights(codes)
    return 2 * sum(weights) - max(weights)


def heaviest_first(game: Game, codes: bytes) -> list[bytes]:
    """The codes, sorted by falling weight. Those of equal weight keep their order."""
    codec = codec_for(game)
    return sorted(codec.each(codes), key=codec.weight, reverse=True)


def at_shares(secrets: Candidates, shares: Iterable[float]) -> bytes:
    """Lay the candidates end to end, each as long as its weight, and pick the one at each share of
    the way. A random share between 0 and 1 therefore draws a secret by its weight."""
    codec, codes = codec_for(secrets.game), secrets.all_codes()
    if secrets.game.weights and any(weights := codec.weights(codes)):
        ends = list(itertools.accumulate(weights))
        indexes = (bisect_right(ends, min(int(share * ends[-1]), ends[-1] - 1)) for share in shares)
    else:
        indexes = (int(share * secrets.held) for share in shares)
    return b"".join(codes[index * codec.pegs : (index + 1) * codec.pegs] for index in indexes)


def sample_by_weight(secrets: Candidates, most: int) -> Candidates:
    """A sample of up to `most` codes, in which each is repeated in proportion to its weight."""
    if not (secrets.game.weights and secrets.complete):
        return secrets.thinned(most)
    draws = min(most, tuning.DRAWS_A_SECRET * secrets.held)
    codes = at_shares(secrets, ((draw + 0.5) / draws for draw in range(draws)))
    return secrets.holding(codes, estimate=secrets.size)


def needs_rounding(position: Position) -> bool:
    """Whether the weights are too large for a search, which then proves nothing about them."""
    return bool(position.game.weights) and position.weight > MAX_WEIGHT and position.remaining > 1


def for_search(position: Position) -> Position:
    """The position with weights that a search can use. Weights that are too large are rounded, and
    weights that are all 0 are made equal. Any other position is returned as it is."""
    game = position.game
    if needs_rounding(position):
        unit = position.weight // ROUNDED_WEIGHT
        rounded = [-(-game.weight(code) // unit) for code in game.codes()]
        return in_game(position, replace(game, weights=rounded))
    return evenly(position) if game.weights and not 0 < position.weight <= MAX_WEIGHT else position


def evenly(position: Position) -> Position:
    """The position with every secret as likely as any other."""
    game = position.game
    return in_game(position, _without_weights(game)) if game.weights else position


@functools.lru_cache(maxsize=4)
def _without_weights(game: Game) -> Game:
    return replace(game, weights=())


def in_game(position: Position, game: Game) -> Position:
    """The same rows and candidates, in another game that has the same secrets."""
    codes = candidates_of(position).all_codes()
    return position_of(Candidates(game, position.rows, codes, complete=True))
