"""The sentences that the command line and the page say about a review."""

from __future__ import annotations

from fractions import Fraction

from keypeg._coach.review.answer import Review
from keypeg._report.phrases import any_guess, count, signed

_BASELINES = {
    "consistent": "the best play that only guesses codes that could be the secret",
    "free": "the best play with any {}",
}


def review_remarks(graded: Review) -> list[str]:
    remarks = []
    if len(graded.moves) < len(graded.position.rows):
        remarks.append("The rows after the win are not graded.")
    if not graded.proven:
        cause = "the weights had to be rounded or " * graded.is_rounded
        remarks.append(f"~ marks an estimate, where {cause}there was no time for a proof.")
    return remarks


def review_summary(graded: Review) -> list[str]:
    """Three lines, which give the result, the player's skill and the player's luck."""
    about, played = "about " * (not graded.proven), count(len(graded.moves), "guess")
    if graded.position.won:
        result = f"Won in {played}"
    else:
        result = f"Not won in {played}; it would take {about}{float(graded.average_left):.2f} more"

    def gain(value: Fraction) -> str:
        if signed(value) == "0.00":
            return f"{'cost' if graded.proven else 'seem to cost'} nothing"
        return f"{'saved' if value > 0 else 'cost'} {about}{abs(float(value)):.2f} guesses"

    baseline = _BASELINES[graded.baseline].format(any_guess(graded.position.game))
    return [
        f"{result}. Par is {about}{float(graded.par):.2f} guesses, the average for {baseline}.",
        f"Skill: your choices {gain(graded.delta)}, compared with the best play.",
        f"Luck: the replies {gain(graded.luck)}, compared with average replies.",
    ]
