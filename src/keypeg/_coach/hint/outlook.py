"""What a board on a screen adds to a hint: the odds, and a guess that it has already shown."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import islice

from keypeg._candidates.position import candidates_of
from keypeg._coach.hint.answer import Alternative, Hint
from keypeg._coach.odds import chances
from keypeg._model.game import FEW
from keypeg._model.game_rows import reply_data
from keypeg._model.rows import Reply
from keypeg._report import data
from keypeg._report.answer import Answer

_MOST_LISTED = 500  # Nobody scrolls through more remaining codes than this.


@dataclass(frozen=True, kw_only=True)
class Outlook(Answer):
    candidates: tuple[str, ...] | None  # The likeliest first, or None if they are too many.
    likeliest: list[tuple[str, float]]  # In a word game, the first few with their chances.
    chance: float | None  # The chance that the hint's guess is the secret, if that is known.
    shares: dict[Reply, float]  # The chance of each reply to that guess.

    def _data(self) -> data.Data:
        shares = [{**reply_data(reply), "share": share} for reply, share in self.shares.items()]
        return data.fields(self, "candidates likeliest chance") | {"shares": shares}


def outlook_of(advice: Hint) -> Outlook:
    position, guess = advice.position, advice.guess
    shares = candidates_of(position).shares(guess) if guess else {}
    is_listed = advice.remaining is not None and advice.remaining <= _MOST_LISTED
    odds = chances(position) if is_listed or position.game.words else {}
    return Outlook(
        candidates=tuple(odds) if is_listed else None,
        likeliest=[*islice(odds.items(), FEW)] if position.game.words else [],
        chance=odds.get(guess or ""),
        shares=shares,
    )


def with_earlier_guess(advice: Hint, shown: str) -> Hint | None:
    """Put the guess that was `shown` earlier back in first place, since the player may have played
    it. Returns None if the hint can stay as it is."""
    position = advice.position
    if advice.guess in (None, shown) or advice.remaining == 1 or not position.game.is_legal(shown):
        return None
    assert advice.guess
    found = Alternative(
        guess=advice.guess,
        consistent=bool(advice.consistent),
        total=advice.total,
        average=advice.average,
        total_proven=False,
        win_chance=advice.win_chance,
    )
    return replace(
        advice,
        guess=shown,
        consistent=position.is_consistent(shown),
        total=None,
        average=None,
        win_chance=None,
        proven=False,
        method="exact",
        alternatives=(found, *(other for other in advice.alternatives if other.guess != shown)),
        best_candidate=None,
        reasons=(
            "This guess was suggested earlier, and stays in case you have played it.",
            "A new search chose the first of the runners-up.",
        ),
    )
