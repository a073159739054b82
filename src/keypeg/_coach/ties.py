"""Finding a more common word that is as good as the best probe.

Of the guesses that split the candidates in the same way, a search tries only one, and it ignores
the weights of probes. But a rare word is a worse suggestion, since the player's game may refuse it.
"""

from __future__ import annotations

from keypeg import _core
from keypeg._coach import tuning
from keypeg._core import UNLIMITED, Constraints
from keypeg._model.game import FEW
from keypeg._search.session import Session

_LEAST_TABLE = 1 << 16  # Bytes. Listing the moves keeps nothing in the engine's table.


def heavier_rivals(
    session: Session, constraints: Constraints, probe: bytes, total: int
) -> list[bytes]:
    """Legal words that weigh more than the probe and might reach its total, heaviest first. Of
    such words that split the candidates in the same way, only one is listed."""
    game, codec, codes = session.position.game, session.codec, session.codes
    if not (game.words and game.weights and game.rule.has_pegs):
        return []

    def weight(word: bytes) -> int:
        return game.weight(codec.decode(word))

    least = weight(probe)
    words = codec.encode("".join(word for word in game.words if game.weight(word) > least))
    scoring = getattr(_core.Scoring, game.rule.scoring)
    engine = _core.TableEngine(
        _core.Rules(game.pegs, game.colors, True, scoring, words=codes),
        codes,
        session.stop,
        table_bytes=_LEAST_TABLE,
        guesses=words,
        weights=codec.weights(codes),
    )
    width = 0 if session.position.remaining <= FEW else tuning.MOST_TIES_TRIED
    moves = engine.moves(codes, constraints.with_left(UNLIMITED).with_width(width), total + 1)
    rivals = [word for word, bound, _ in moves if bound <= total and weight(word) > least]
    return sorted(rivals, key=weight, reverse=True)
