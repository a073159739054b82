"""Phrases that many answers use: counts, times, chances, replies and lists of codes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from keypeg._model.game import Game
from keypeg._model.game_rows import code_noun
from keypeg._model.rows import Reply
from keypeg._model.rule_base import USUAL_NAMES
from keypeg._notation import Reading

if TYPE_CHECKING:
    from fractions import Fraction


def count(number: int, noun: str) -> str:
    plural = "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{plural * (number != 1)}"


def sentence(message: object) -> str:
    """An error's message, with a capital and a full stop."""
    return f"{str(message)[:1].upper()}{str(message)[1:]}."


def duration(seconds: float) -> str:
    """A length of time, rounded to two significant figures in a suitable unit."""
    for unit, length in ("years", 31_557_600), ("days", 86400), ("hours", 3600), ("minutes", 60):
        if seconds >= 2 * length:
            return f"{float(f'{seconds / length:.2g}'):,g} {unit}"
    rounded = float(f"{seconds:.2g}")
    return f"{rounded:g} second{'s' * (rounded != 1)}"


def percent(chance: float) -> str:
    """A chance is shown as 100% or 0% only if it is exactly that."""
    if 0 < chance < 0.001 or 0.999 < chance < 1:
        return "under 0.1%" if chance < 0.5 else "over 99.9%"
    return f"{chance:.1%}".replace(".0%", "%")


def signed(value: Fraction) -> str:
    return "0.00" if abs(value) * 200 <= 1 else f"{float(value):+.2f}"


def in_words(game: Game, reply: Reply, marks: tuple[str, str] | None = None) -> str:
    return game.rule.in_words(reply, bool(game.words), marks or USUAL_NAMES)


def spell_all(reading: Reading, codes: Iterable[str]) -> str:
    spelled = [reading.spell(code) for code in codes]
    return ("; " if any(" " in code for code in spelled) else " ").join(spelled)


def any_guess(game: Game) -> str:
    """Name the guesses that a search may choose from, such as "listed word".

    It matters in a word game, since the game that the player has may allow more words.
    """
    listed = f"listed {code_noun(game)}"
    guess = "guess" if not game.words else "legal guess" if game.guesses else listed
    return guess + " in hard mode" * game.hard


def goal_terms(goal: Mapping[str, Any]) -> list[str]:
    """What a strategy must keep to, as phrases. The keys are the fields of a `Goal`."""
    terms = [f"starting with {goal['first']}"] * (goal["first"] is not None)
    if goal["consistent"] or goal["consistent_after"] is not None:
        after = f" after row {goal['consistent_after']}" * (not goal["consistent"])
        terms.append(f"guessing only codes that could be the secret{after}")
    if goal["max_guesses"] is not None:
        terms.append(f"always winning within {count(goal['max_guesses'], 'guess')}")
    return terms
