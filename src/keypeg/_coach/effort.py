"""What is worth trying in the time that is left."""

from __future__ import annotations

from keypeg import _core
from keypeg._candidates.candidates import Candidates
from keypeg._candidates.codec import codec_for
from keypeg._io import memory
from keypeg._search.obstacles import obstacle, reply_table_bytes
from keypeg._search.session import Session

PLACES = 4  # Guesses that a hint ranks.
BEYOND_PROOF = 400  # Candidates. For more, a hint takes the book's guess and only finds runners-up.
SMALL_GAME = 100_000  # Codes. Up to here every guess is weighed at once.
SECRETS_A_SECOND = 60_000  # That a look at the best mixes of a large game gets through.
_SCORES_A_SECOND = 2_000_000_000  # Of words against words, at the very best.
_TABLE_SCORES_A_SECOND = 200_000_000  # To fill a table of replies, and weigh each guess on it.
_MOST_BYTES = 400 << 20  # For a list of every guess,
_BYTES_A_SECOND = 500 << 20  # which is laid out at about this rate.


def searchable_size(session: Session) -> float:
    """The most candidates that are worth a search."""
    if session.position.game.size <= SMALL_GAME:
        return SMALL_GAME
    return SECRETS_A_SECOND * session.seconds_left


def is_searchable(session: Session, candidates: Candidates) -> bool:
    small = candidates.complete and candidates.size <= searchable_size(session)
    return small and not obstacle(candidates) and _table_fits(candidates, probes=False)


def _table_fits(candidates: Candidates, *, probes: bool) -> bool:
    """Whether there is room for the table of replies, if the game is searched on one."""
    if not codec_for(candidates.game).on_table:
        return True
    needed = reply_table_bytes(candidates.game, candidates.size, probes=probes)
    return needed <= memory.available() // 2 and not obstacle(candidates, probes=probes)


def seconds_to_weigh(candidates: Candidates, *, probes: bool) -> float:
    """The least that a search needs before it has any guess. With words, or on a table, no
    symmetry spares it from scoring each guess against every candidate. Otherwise it is 0."""
    game, on_table = candidates.game, codec_for(candidates.game).on_table
    if not (game.words or on_table):
        return 0
    has_all = probes and game.size <= SMALL_GAME  # A larger game can do without its probes.
    scores = candidates.size * (game.size + len(game.guesses) if has_all else candidates.size)
    return scores / (_TABLE_SCORES_A_SECOND if on_table else _SCORES_A_SECOND)


def can_list_guesses(session: Session) -> bool:
    """If not, a search tries no probes, and so proves little about play that may use them."""
    game, candidates = session.position.game, session.candidates
    if not _table_fits(candidates, probes=True):
        return False
    if session.codec.on_table:
        needed = reply_table_bytes(game, candidates.size, probes=True)
    else:
        needed = _core.board_bytes(session.codec.rules, 0, True)
    affordable = min(
        _MOST_BYTES, memory.available() // 2, _BYTES_A_SECOND * 0.6 * session.seconds_left
    )
    return game.size <= SMALL_GAME or needed <= affordable
