"""Reads the name of a game, such as `classic` or `5x8 no repeats`."""

import re
from typing import Any

from keypeg._errors import IllegalError, MalformedError, quote
from keypeg._model.presets import FALLOUT, LIST_PRESETS, NAMES, PRESETS
from keypeg._model.reply_rules import NAMED_RULES, REPLY_RULES
from keypeg._model.symbols import symbols_of

_SIZE = "([0-9]{1,6}) ?[x\u00d7] ?([0-9]{1,6})"
_VARIANTS = "no repeats", "no leading zero", "blanks", "hard mode"


def fields_named(text: str) -> dict[str, Any]:
    """Return the arguments of `Game` that a name stands for."""
    name = text.strip().lower()
    variant = "|".join(map(re.escape, sorted([*_VARIANTS, *NAMED_RULES], key=len, reverse=True)))
    if found := re.fullmatch(f"{_SIZE}((?:,? (?:{variant}))*)", name):
        variants = re.findall(variant, found[3])
        rules = [rule for rule in NAMED_RULES.values() if rule.name in variants]
        return {
            "pegs": int(found[1]),
            "colors": int(found[2]),
            "repeats": "no repeats" not in variants,
            "leading_zero": "no leading zero" not in variants,
            "blanks": "blanks" in variants,
            "hard": "hard mode" in variants,
            **{key: rule in rules for key, rule in REPLY_RULES.items()},
            "_flagless_rules": tuple(rule.name for rule in rules if not rule.has_flag),
        }
    if preset := list_preset_in(name):
        words, weights = LIST_PRESETS[preset].load()
        symbols = symbols_of(words)
        return {
            "pegs": len(words[0]),
            "colors": len(symbols),
            "symbols": symbols,
            "words": words,
            "weights": weights,
            "per_slot": True,
            "hard": name != preset,
        }
    if name in PRESETS:
        pegs, colors, repeats, _ = PRESETS[name]
        return {"pegs": pegs, "colors": colors, "repeats": repeats}
    if name == FALLOUT:
        raise IllegalError("fallout needs its words: give the terminal's text or a word list")
    if re.match(f"{_SIZE},? ", name):
        variants = [*_VARIANTS, *NAMED_RULES]
        raise MalformedError(
            f"{quote(text)} is not a game; its size may be followed by {', '.join(variants)}"
        )
    raise MalformedError(
        f"{quote(text)} is not a game; give pegs x colors, like 4x6, or one of {', '.join(NAMES)}"
    )


def list_preset_in(name: str) -> str:
    """Return `wordle` for `wordle hard mode`, and so on, or "" if the name is of no shipped list.

    The name must be in lower case.
    """
    preset = re.sub(",? hard mode$", "", name)
    return preset if preset in LIST_PRESETS else ""
