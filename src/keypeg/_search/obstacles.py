"""The positions that are beyond the core's engines, however much time there is."""

from __future__ import annotations

import math

from keypeg import _core
from keypeg._candidates.candidates import Candidates
from keypeg._candidates.codec import codec_for
from keypeg._errors import TooLargeError
from keypeg._errors.messages import Remedy
from keypeg._model.game import Game
from keypeg._model.rule_base import Shortcut

# A plan is as many guesses deep as there are anagrams, and it is walked by recursion.
_MOST_ANAGRAMS = 5040
_FEWER_DIGITS = Remedy("give the weights fewer digits")


def obstacle(candidates: Candidates, *, probes: bool = False) -> TooLargeError | None:
    """The reason why the candidates cannot be searched, or None if they can.

    `probes` says that the search would try every legal guess, and not only the candidates.
    """
    return table_obstacle(candidates, probes=probes) or plan_obstacle(candidates)


def plan_obstacle(candidates: Candidates) -> TooLargeError | None:
    """The reason why no whole strategy can be made for the candidates, or None if one can."""
    game, count = candidates.game, candidates.size
    codes = (candidates.codes or candidates.all_codes()) if game.weights else b""
    if (weight := codec_for(game).weight(codes)) > _core.MAX_WEIGHT:
        return TooLargeError(
            f"as whole numbers, the candidates' weights add up to {weight:,}, and the search "
            f"takes up to {_core.MAX_WEIGHT:,}",
            remedy=_FEWER_DIGITS,
        )
    # The search's totals must stay well under NEVER.
    if anagrams := anagrams_over(candidates, min(_MOST_ANAGRAMS, _core.NEVER // 2 // (count or 1))):
        return TooLargeError(
            f"{game} is too large to plan here: {anagrams:,} of its candidates are anagrams, "
            "which can only be tried one by one",
            remedy=Remedy("ask for a hint instead"),
        )
    return None


def reply_table_bytes(game: Game, count: int, *, probes: bool) -> float:
    """The memory for the replies of so many candidates, in a game that is searched on a table."""
    codec = codec_for(game)
    guesses = game.size + len(game.guesses) if probes or codec.has_given_replies else count
    return _core.reply_table_bytes(codec.rules, count, guesses, codec.has_given_replies)


def table_obstacle(candidates: Candidates, *, probes: bool) -> TooLargeError | None:
    """The reason why the table of replies cannot be made, or None if it can or is not needed."""
    game, count, most = candidates.game, candidates.size, _core.MAX_REPLY_TABLE_BYTES
    if not codec_for(game).on_table:
        return None
    fits = count <= _core.MAX_TABLE_SECRETS and reply_table_bytes(game, count, probes=False) <= most
    if not fits or reply_table_bytes(game, count, probes=probes) > most:
        return TooLargeError(
            f"{game} is too large to search here: the table of replies for its {count:,} "
            f"candidates{', with any guess allowed,' * fits} would take over {most >> 30} GB",
            remedy=Remedy("{} would fit", consistent=True) if fits else Remedy("add rows"),
        )
    return None


def overflow() -> TooLargeError:
    """The error for a search whose totals may have reached `NEVER`, which means no strategy."""
    return TooLargeError(
        f"the weights are too large for so long a game: a total must stay under {_core.NEVER:,}",
        remedy=_FEWER_DIGITS,
    )


def anagrams_over(candidates: Candidates, most: int) -> int:
    """In a total-only game, the size of the largest group of candidates that are anagrams of each
    other. It is 0 if no group has over `most`, and in any other game."""
    game = candidates.game
    if (
        Shortcut.ANAGRAMS not in game.rule.shortcuts
        or min(candidates.size, math.factorial(game.pegs)) <= most
    ):
        return 0
    codes = candidates.codes or candidates.all_codes()
    found = _core.most_anagrams(codec_for(game).rules, codes, _core.Stop(math.inf))
    return found if found > most else 0
