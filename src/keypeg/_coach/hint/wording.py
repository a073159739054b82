"""The sentences that the command line and the page say about a hint."""

from __future__ import annotations

from keypeg._candidates.candidates import Candidates
from keypeg._coach.explain import Explanation
from keypeg._coach.hint.answer import Alternative, Hint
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


def reason_for(secrets: Candidates, best: Alternative, rival: Alternative | None) -> str:
    """Why the guess is good, in one sentence. If it is a probe, `rival` is the best candidate.

    The sentence names no code, so it holds however the player writes the colors.
    """
    count, noun = secrets.held, code_noun(secrets.game)
    if count == 0:
        return (
            "No code that fits every row was found in time, but this one's reply will narrow "
            "them down."
        )
    if count == 1 and secrets.complete:
        return f"It is the only {noun} that fits every row."
    if count == 1:
        return "It fits every row."
    parts = secrets.parts(best.guess)
    largest = max(map(len, parts.values())) // secrets.game.pegs
    codes = f"the {count:,} {noun}s" if secrets.complete else f"a sample of {count:,} {noun}s"
    split = f"tells {codes} apart" if largest == 1 else f"will leave at most {largest:,} of {codes}"
    if best.consistent:
        return f"It could be the secret, and its reply {split}."
    if len(parts) == 1:  # Only a strategy that was asked for plays such a guess.
        return f"It cannot be the secret, and its reply is the same for {codes}."
    return f"It cannot be the secret, but its reply {split}{_gain_over(rival, best)}."


def _gain_over(rival: Alternative | None, probe: Alternative) -> str:
    """A clause that says how the probe beats the best candidate, or "" if that is not known."""
    if rival is None or rival.average is None or probe.average is None:
        return ""
    other = f"the best {'' if rival.total_proven else 'play found from a '}code that could win now"
    if rival.win_chance is not None and rival.win_chance < (probe.win_chance or 0):
        return f", which gives a better chance than the {rival.win_chance:.1%} of {other}"
    if rival.average <= probe.average:  # Neither was proven, or the search was cut short.
        return ""
    saved = f"{rival.average - probe.average:.2g}"
    return f", which saves {saved} guess{'es' * (saved != '1')} on average over {other}"


def enough(reading: Reading, known: Explanation) -> list[str]:
    """A sentence, if there is one, about which rows were enough to leave one code."""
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
    """Whether every secret is won in time. A chance of 1 ignores those that weigh nothing."""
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
        return f"{best}: no {rival} wins for certain in fewer guesses on average."
    if advice.win_chance:
        return f"{best}: no {rival} is likelier to win, or as likely and faster."
    return f"{best}: no {rival} needs fewer on average."
