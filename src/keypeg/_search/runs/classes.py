"""The classes of guess in a position. Guesses of one class are worth the same, by symmetry."""

from __future__ import annotations

import math

from keypeg import _core
from keypeg._candidates.codec import Codec
from keypeg._core import NEVER, Constraints
from keypeg._search.symmetry import PROBE, symmetry_classes


def classes_of(
    codec: Codec, codes: bytes, constraints: Constraints, most: int = NEVER
) -> bytes | None:
    """The lowest code of each class of the guesses allowed, or `None` if there are over `most`."""
    game, stop = codec.game, _core.Stop(math.inf)
    if not (game.guesses or game.weights or game.hard):
        listed = _core.distinct_guesses(codec.rules, codes, constraints.free > 0, most, stop)
        return listed and listed[0]
    if (found := codec.distinct_guesses(codes, constraints, most, stop)) is None:
        return None
    if game.words:
        return b"".join(found)
    labels = dict.fromkeys(found, PROBE)
    labels.update(zip(codec.each(codes), codec.weights(codes), strict=True))
    return b"".join(members[0] for members in symmetry_classes(game, found, labels))
