"""Answers as plain sentences, with codes spelled as the user writes them."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

from keypeg._model.game_rows import code_noun, why_illegal, why_unplayable
from keypeg._model.messages import Note, Remedy
from keypeg._model.reply_rules import USUAL_NAMES
from keypeg._model.rows import Reply, rows_named
from keypeg._model.rules import FEW, LETTERS, Game, default_symbols, reply_to
from keypeg._notation import Reading

if TYPE_CHECKING:
    from fractions import Fraction

    from keypeg._candidates.position import Position
    from keypeg._candidates.repairs import OtherRule, Repair
    from keypeg._coach.explain import Explanation
    from keypeg._coach.hint import Hint
    from keypeg._coach.review import Review

_REPAIR_CODES_SHOWN = 4
_METHODS = {
    "book": "Not proven: from keypeg's book of searches made ahead of time.",
    "look-ahead": "Not proven: the best found by looking ahead.",
    "one-step": "Not proven: chosen by looking one guess ahead.",
    "sample": "Not proven: chosen by looking one guess ahead, on a sample.",
    "constraints": "Not proven: the game is too large to weigh one guess against another.",
}
_RULES = {
    "repeats": "the secret may repeat a color",
    "leading-zero": "the secret may start with 0",
    "white-black": "black and white are swapped",
    "black-total": "the second number is a total that includes the blacks",
    "one-more-color": "the game has one more color",
}
_BASELINES = {
    "consistent": "the best play that only guesses codes that could be the secret",
    "free": "the best play with any {}",
}


def count(number: int, noun: str) -> str:
    plural = "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{plural * (number != 1)}"


def sentence(message: object) -> str:
    """An error's message, with a capital and a full stop."""
    return f"{str(message)[:1].upper()}{str(message)[1:]}."


def duration(seconds: float) -> str:
    """Two figures, in the unit that suits."""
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


def few_candidates(advice: Hint) -> tuple[str, ...] | None:
    few = advice.remaining is not None and advice.remaining <= FEW
    return tuple(_chances(advice.position)) if few else None


def likeliest(advice: Hint) -> dict[str, float] | None:
    """In a game with weights, the likeliest few candidates and their chances."""
    position = advice.position
    return dict(islice(_chances(position).items(), FEW)) if position.game.weights else None


def _chances(position: Position) -> dict[str, float]:
    from keypeg._coach.odds import chances  # It loads the core, which most sentences do not need.

    return chances(position)


def remaining(advice: Hint) -> str:
    """How many codes remain, with no full stop, since a list of them may follow."""
    if advice.remaining is None and advice.remaining_estimate:
        return f"About {advice.remaining_estimate:,} codes remain"
    if advice.remaining is None:
        return "The codes that remain could not be counted"
    noun = code_noun(advice.position.game)
    return f"{count(advice.remaining, noun)} remain{'s' * (advice.remaining == 1)}"


def enough(reading: Reading, known: Explanation) -> list[str]:
    if not known.enough or len(reading.rows) == 1:
        return []
    if len(known.enough) == len(reading.rows):
        return ["Every row was needed to show that."]
    verb = "were" if len(known.enough) > 1 else "was"
    return [sentence(f"{rows_named(known.enough)} {verb} enough to show that")]


def why(reading: Reading, position: Position, code: str) -> str:
    """Whether the code could be the secret, and whether hard mode bars it as a guess."""
    game = reading.game
    is_barred = game.is_legal(code) and why_unplayable(game, position.rows, code)
    barred = " Hard mode does not allow it as the next guess." if is_barred else ""
    return _could_be(reading, position, code) + barred


def _could_be(reading: Reading, position: Position, code: str) -> str:
    game, spelled = reading.game, reading.spell(code)
    if not game.is_secret(code):
        return f"{spelled} cannot be the secret: it {why_illegal(game, code)}."
    if not (against := position.rows_against(code)):
        if game.weights:
            return f"{spelled} fits every row. Its chance is {percent(_chances(position)[code])}."
        return f"{spelled} could be the secret: it fits every row."
    first, *others = against
    guess, reply = position.rows[first - 1]
    also = f" It also goes against {rows_named(others)}." if others else ""
    other = reply_to(game, guess, code)
    return (
        f"Row {first} rules out {spelled}: if that were the secret, {reading.spell(guess)} would "
        f"have had {in_words(game, other, reading.marks)}, "
        f"not {in_words(game, reply, reading.marks)}.{also}"
    )


def about_guess(advice: Hint, tries: int | None, strategy: str, consistent: bool) -> list[str]:
    sentences = [*advice.reasons, *_chance(advice, tries)]
    if advice.remaining != 1:
        if advice.average is not None:
            sentences.append(f"Expect {advice.average:.3f} more guesses, this one included.")
        sentences.append(_verdict(advice, strategy, consistent))
    return sentences


def _chance(advice: Hint, tries: int | None) -> list[str]:
    if tries is None:
        return []
    left = tries - len(advice.position.rows)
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


def _any_guess(game: Game) -> str:
    """What a search with probes chooses among. The player's own game may allow more words."""
    listed = f"listed {code_noun(game)}"
    guess = "guess" if not game.words else "legal guess" if game.guesses else listed
    return guess + " in hard mode" * game.hard


def _verdict(advice: Hint, strategy: str, consistent: bool) -> str:
    from keypeg._coach.odds import needs_rounding

    if advice.method == "strategy":
        return f"This is what {strategy} plays; it is not proven best."
    game = advice.position.game
    if advice.method == "look-ahead" and needs_rounding(advice.position):
        return "Not proven: the best found with the weights rounded."
    if not advice.proven:
        return _METHODS[advice.method]
    rival = "consistent play" if consistent else _any_guess(game)
    is_limited = game.words and not (game.guesses or consistent)
    best = f"Proven best among these {code_noun(game)}s" if is_limited else "Proven best"
    if advice.win_chance == 1:
        return f"{best}: no {rival} that is as sure needs fewer on average."
    if advice.win_chance:
        return f"{best}: no {rival} has a better chance, or the same in fewer guesses."
    return f"{best}: no {rival} needs fewer on average."


def repair(reading: Reading, fix: Repair) -> str:
    few = fix.candidates and fix.remaining <= _REPAIR_CODES_SHOWN
    noun = code_noun(reading.game)
    left = spell_all(reading, fix.candidates or ()) if few else count(fix.remaining, noun)
    return f"row {fix.row} to {in_words(reading.game, fix.reply, reading.marks)}, leaving {left}"


def other_rule(other: OtherRule) -> Note:
    game = other.position.game
    if other.rule in ("white-black", "black-total"):
        remedy = Remedy("{} reads bare numbers so", reply=other.rule)
    elif game.colors > len(LETTERS) or game.symbols != default_symbols(game.colors):
        remedy = Remedy("use {}", game=str(game), symbols=game.symbols)
    else:
        remedy = Remedy("use {}", game=str(game))
    return Note(f"The rows would fit if {_RULES[other.rule]}.", remedy=remedy)


def review_remarks(graded: Review) -> list[str]:
    from keypeg._candidates.position import Position
    from keypeg._coach.odds import needs_rounding

    remarks = []
    if len(graded.moves) < len(graded.position.rows):
        remarks.append("The rows after the win are not graded.")
    if not graded.proven:
        start = Position(graded.position.game)
        cause = "the weights had to be rounded or " * needs_rounding(start)
        remarks.append(f"~ marks an estimate, where {cause}there was no time for a proof.")
    return remarks


def review_summary(graded: Review) -> list[str]:
    """The result, the skill and the luck."""
    about, played = "about " * (not graded.proven), count(len(graded.moves), "guess")
    if graded.position.won:
        result = f"Won in {played}"
    else:
        result = f"Not won in {played}; it would take {about}{float(graded.average_left):.2f} more"

    def gain(value: Fraction) -> str:
        if signed(value) == "0.00":
            return f"{about}even"
        return f"{about}{abs(float(value)):.2f} guesses {'saved' if value > 0 else 'lost'}"

    baseline = _BASELINES[graded.baseline].format(_any_guess(graded.position.game))
    return [
        f"{result}. Par is {about}{float(graded.par):.2f}, for {baseline}.",
        f"Skill, the summed delta: {gain(graded.delta)}.",
        f"Luck, from the replies: {gain(graded.luck)}.",
    ]
