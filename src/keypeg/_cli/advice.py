"""Showing a hint, and what the rows say about the secret."""

from __future__ import annotations

from collections import Counter

from keypeg import Hint
from keypeg._cli.output import good, grid, table, wrap, wrap_each
from keypeg._cli.pegs import spelled
from keypeg._coach.hint.answer import how_many_remain
from keypeg._coach.hint.wording import about_guess, enough
from keypeg._notation import Reading
from keypeg._report import phrases

_LIKELIEST_SHOWN = 8  # If the codes are too many to list, this many fill about two lines.
_LEAST_CHANCE = 0.01  # If no code is this likely, then naming the likeliest would not help.


def remaining_lines(reading: Reading, advice: Hint) -> list[str]:
    few, chances, remain = advice.candidates, advice.chances or {}, how_many_remain(advice)
    if len(chances) > 1 and max(chances.values()) >= _LEAST_CHANCE:
        shown = [f"{reading.spell(code)} ({phrases.percent(c)})" for code, c in chances.items()]
        shown = shown if few else shown[:_LIKELIEST_SHOWN]
        lead = ":" if few else ". The likeliest are"
        text = f"{remain}{lead} {', '.join(shown)}{'.' * (not few)}"
        return wrap(text, hanging="  ", whole=shown)
    if few and len(few) > 1 and " " in reading.spell(few[0]):
        return [f"{remain}:", *grid([spelled(reading, code) for code in few]), ""]
    ending = f": {phrases.spell_all(reading, few)}" if few else "."
    return wrap(remain + ending, hanging="  ")


def explanation_lines(reading: Reading, advice: Hint) -> list[str]:
    """Say what the rows show about the secret.

    Nothing is said of a word's letters, or of a place that can still hold any color.
    """
    if (known := advice.explanation) is None:
        return []
    game, names = reading.game, dict(zip(reading.game.symbols, reading.color_names, strict=True))
    if game.words or known.enough is not None:
        return wrap_each(enough(reading, known), "  ")
    facts = []
    for peg, colors in enumerate(known.places, 1):
        if len(colors) < game.colors - len(known.surely_out):
            verb = "can be" if len(colors) > 1 else "is"
            facts.append(f"Place {peg} {verb} {', '.join(names[color] for color in colors)}")
    present = [
        f"{times} pegs of " * (times > 1) + names[color]
        for color, times in Counter(known.surely_in).items()
    ]
    absent = [names[color] for color in known.surely_out]
    for label, listed in ("Surely in the secret", present), ("Not in the secret", absent):
        if listed:
            facts.append(f"{label}: {', '.join(listed)}")
    return wrap_each(facts, "  ", hanging="    ")


def guess_lines(
    reading: Reading, advice: Hint, strategy: str = "", consistent: bool = False
) -> list[str]:
    assert advice.guess is not None
    label = "The secret" if advice.remaining == 1 and advice.consistent else "Next guess"
    return [
        f"{label}: {good(spelled(reading, advice.guess))}",
        *wrap_each(about_guess(advice, strategy, consistent), "  "),
    ]


def runner_up_lines(reading: Reading, advice: Hint) -> list[str]:
    others = list(advice.alternatives)
    if advice.best_candidate and advice.best_candidate not in others:
        others.append(advice.best_candidate)
    chances = any(other.win_chance not in (None, 0, 1) for other in others)
    rows = [
        [
            f"  {spelled(reading, other.guess)}",
            "could win" if other.consistent else "cannot win",
            f"{other.average:.3f}" if other.average else "",
            phrases.percent(other.win_chance) if chances and other.win_chance is not None else "",
        ]
        for other in others
    ]
    figures = ", with the guesses that each needs on average" * bool(advice.average)
    figures += f"{' and' if figures else ', with'} its chance" * chances
    return ["", *wrap(f"Runners-up{figures}:"), *table(rows, left=2)] if rows else []
