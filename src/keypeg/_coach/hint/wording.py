"""The sentences that the command line and the page say about a hint."""

from __future__ import annotations

from keypeg._coach.explain import Explanation
from keypeg._coach.hint.answer import Hint
from keypeg._coach.odds import needs_rounding
from keypeg._model.game_rows import code_noun
from keypeg._model.rows import rows_named
from keypeg._notation import Reading
from keypeg._report.phrases import any_guess, percent, sentence

_METHODS = {
    "book": "Not proven: from keypeg's book of searches made ahead of time.",
    "look-ahead": "Not proven: the best found by looking ahead.",
    "one-step": "Not proven: chosen by looking one guess ahead.",
    "sample": "Not proven: chosen by looking one guess ahead, on a sample.",
    "constraints": "Not proven: the game is too large to weigh one guess against another.",
}


def enough(reading: Reading, known: Explanation) -> list[str]:
    if not known.enough or len(reading.rows) == 1:
        return []
    if len(known.enough) == len(reading.rows):
        return ["Every row was needed to show that."]
    verb = "were" if len(known.enough) > 1 else "was"
    return [sentence(f"{rows_named(known.enough)} {verb} enough to show that")]


def about_guess(advice: Hint, strategy: str = "", consistent: bool = False) -> list[str]:
    sentences = [*advice.reasons, *_chance(advice)]
    if advice.remaining != 1:
        if advice.average is not None:
            sentences.append(f"Expect {advice.average:.3f} more guesses, this one included.")
        sentences.append(_verdict(advice, strategy, consistent))
    return sentences


def _chance(advice: Hint) -> list[str]:
    if advice.tries is None:
        return []
    left = advice.tries - len(advice.position.rows)
    if left <= 0:
        return ["No tries are left, so this is the best guess for playing on."]
    within = f"within the {left} tries left" if left > 1 else "with the last try"
    if advice.win_chance is None:
        return [f"The chance of winning {within} could not be worked out in time."]
    if _is_sure(advice):
        return [f"You are sure to win {within}."] * (advice.remaining != 1)
    return [f"The chance of winning {within} is {percent(advice.win_chance)}."]


def _is_sure(advice: Hint) -> bool:
    """A chance of 1 leaves out the secrets that weigh nothing."""
    game = advice.position.game
    if advice.win_chance != 1 or not game.weights:
        return advice.win_chance == 1
    return len({game.weight(code) > 0 for code in advice.position.candidates}) == 1


def _verdict(advice: Hint, strategy: str, consistent: bool) -> str:
    if advice.method == "strategy":
        return f"This is what {strategy} plays; it is not proven best."
    game = advice.position.game
    if advice.method == "look-ahead" and needs_rounding(advice.position):
        return "Not proven: the best found with the weights rounded."
    if not advice.proven:
        return _METHODS[advice.method]
    rival = "consistent play" if consistent else any_guess(game)
    is_limited = game.words and not (game.guesses or consistent)
    best = f"Proven best among these {code_noun(game)}s" if is_limited else "Proven best"
    if advice.win_chance == 1:
        return f"{best}: no {rival} that is as sure needs fewer on average."
    if advice.win_chance:
        return f"{best}: no {rival} has a better chance, or the same in fewer guesses."
    return f"{best}: no {rival} needs fewer on average."
