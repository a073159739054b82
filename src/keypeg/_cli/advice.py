"""Showing a hint, and what the rows say about the secret."""

from __future__ import annotations

from collections import Counter

from keypeg import Hint
from keypeg._cli.output import good, grid, table, wrap
from keypeg._cli.pegs import spelled
from keypeg._coach.hint.answer import how_many_remain
from keypeg._coach.hint.wording import about_guess, enough
from keypeg._notation import Reading
from keypeg._report import phrases

_LIKELIEST_SHOWN = 8  # Where the candidates are too many to list,
_LEAST_CHANCE = 0.01  # and only if one of them is as likely as this.


def remaining_lines(reading: Reading, advice: Hint) -> list[str]:
    few, chances, remain = advice.candidates, advice.chances or {}, how_many_remain(advice)
    if len(chances) > 1 and max(chances.values()) >= _LEAST_CHANCE:
        shown = [f"{reading.spell(code)} ({phrases.percent(c)})" for code, c in chances.items()]
        shown = shown if few else shown[:_LIKELIEST_SHOWN]
        lead = ":" if few else ". The likeliest are"
        text = f"{remain}{lead} {', '.join(shown)}{'.' * (not few)}"
        return wrap(text, hanging="  ", whole=shown)
    if few and len(few) > 1 and " " in reading.spell(few[0]):
        return [
            f"{remain}:",
            *grid([spelled(reading, code) for code in few]),
            "",
        ]
    ending = f": {phrases.spell_all(reading, few)}" if few else "."
    return wrap(remain + ending, hanging="  ")


def explanation_lines(reading: Reading, advice: Hint) -> list[str]:
    """What the rows show. A word's letters, and places that can hold any color, are left out."""
    if (known := advice.explanation) is None:
        return []
    game, names = reading.game, dict(zip(reading.game.symbols, reading.color_names, strict=True))
    if game.words or known.enough is not None:
        return [line for text in enough(reading, known) for line in wrap(text, "  ")]
    lines = []
    for peg, colors in enumerate(known.places, 1):
        if len(colors) < game.colors - len(known.surely_out):
            verb = "can be" if len(colors) > 1 else "is"
            listed = ", ".join(names[color] for color in colors)
            lines += wrap(f"Place {peg} {verb} {listed}", "  ", hanging="    ")
    present = [
        f"{times} pegs of " * (times > 1) + names[color]
        for color, times in Counter(known.surely_in).items()
    ]
    for label, listed_colors in ("in", present), ("out", [names[c] for c in known.surely_out]):
        if listed_colors:
            lines += wrap(f"Surely {label}: {', '.join(listed_colors)}", "  ", hanging="    ")
    return lines


def guess_lines(
    reading: Reading, advice: Hint, strategy: str = "", consistent: bool = False
) -> list[str]:
    assert advice.guess is not None
    sentences = about_guess(advice, strategy, consistent)
    label = "The secret" if advice.remaining == 1 and advice.consistent else "Next guess"
    lines = [f"{label}: {good(spelled(reading, advice.guess))}"]
    return lines + [line for sentence in sentences for line in wrap(sentence, "  ")]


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
    figures = ", with their average guesses" * bool(advice.average) + " and chances" * chances
    return ["", f"Runners-up{figures}:", *table(rows, left=2)] if rows else []
