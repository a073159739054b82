"""Whether there is enough time and memory for a search."""

from __future__ import annotations

import math

from keypeg import _core
from keypeg._candidates.candidates import Candidates
from keypeg._candidates.codec import codec_for
from keypeg._coach import tuning
from keypeg._deadline import Deadline
from keypeg._io import memory
from keypeg._search.obstacles import obstacle, reply_table_bytes
from keypeg._search.session import Session


def searchable_size(session: Session) -> float:
    """The most candidates that are worth a search."""
    if session.position.game.size <= tuning.SMALL_GAME:
        return tuning.SMALL_GAME
    return tuning.SECRETS_A_SECOND * session.seconds_left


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
    """The least time that a search needs before it has any guess to offer.

    With words, or on a table of replies, it must score each guess against every candidate. In any
    other game, symmetry makes that time negligible.
    """
    game, on_table = candidates.game, codec_for(candidates.game).on_table
    if not (game.words or on_table):
        return 0
    has_all = probes and game.size <= tuning.SMALL_GAME  # A larger game can do without its probes.
    scores = candidates.size * (game.size + len(game.guesses) if has_all else candidates.size)
    return scores / (tuning.TABLE_SCORES_A_SECOND if on_table else tuning.SCORES_A_SECOND)


def can_list_guesses(session: Session) -> bool:
    """Whether a search can afford a list of every guess. Without one it tries only candidates, and
    so proves little about play that may use probes."""
    game, candidates = session.position.game, session.candidates
    if not _table_fits(candidates, probes=True):
        return False
    if session.codec.on_table:
        needed = reply_table_bytes(game, candidates.size, probes=True)
    else:
        needed = _core.board_bytes(session.codec.rules, 0, True)
    in_time = tuning.GUESS_BYTES_A_SECOND * tuning.LISTING_SHARE * session.seconds_left
    affordable = min(tuning.MOST_GUESS_BYTES, memory.available() // 2, in_time)
    return game.size <= tuning.SMALL_GAME or needed <= affordable


def time_to_explain(
    session: Session, brief: float, *, thorough: bool, least: float = 0, most: float = math.inf
) -> Deadline:
    """The deadline for explaining an answer, whose search may have used up the session's time.

    An explanation gets `brief` seconds, or fewer if that would overrun a short limit by much. A
    `thorough` one gets what is left of the session, within `least` and `most`, and never less than
    `brief`.
    """
    if thorough:
        return session.stage(1, least=max(least, brief), most=most)
    overrun = tuning.OVERRUN * (session.limit.seconds or 0)
    return session.stage(1, least=min(brief, overrun), most=brief)
