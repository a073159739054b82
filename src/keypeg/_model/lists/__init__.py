"""The lists that ship with keypeg: five-letter words with weights, and Nerdle's equations.

tools/make_words.py makes the files, and docs/words.md explains them. The words come from
SCOWL, whose notice is in LICENSE-scowl.
"""

from __future__ import annotations

import functools
import os
from typing import NamedTuple

_FOLDER = os.path.dirname(__file__)


class WeightedWords(NamedTuple):
    """Words in capitals and in sorted order, each with the weight at the same place in `weights`.

    A weight is a whole number of at least 1, in proportion to the word's chance of being the
    secret. `obscure` holds those of the words that most dictionaries lack, and a game may refuse.
    """

    words: tuple[str, ...]
    weights: tuple[int, ...]
    obscure: frozenset[str]


@functools.cache
def five_letter_words() -> WeightedWords:
    """English words for playing Wordle. They are not the game's own lists."""
    weights: dict[str, int] = {}
    obscure: list[str] = []
    for line in _read("words-5.txt").splitlines():
        weight, kind, *group = line.split()
        weights.update(dict.fromkeys(group, int(weight)))
        if kind == "obscure":
            obscure += group
    words = tuple(sorted(weights))
    return WeightedWords(words, tuple(map(weights.__getitem__, words)), frozenset(obscure))


@functools.cache
def equations(length: int) -> tuple[str, ...]:
    """The possible answers of Nerdle (8 characters) or Mini Nerdle (6), in sorted order.

    >>> len(equations(6)), "4*7=28" in equations(6)
    (206, True)
    """
    return tuple(_read(f"equations-{length}.txt").split())


def _read(name: str) -> str:
    """The static site unpacks the package into files, so a plain path works there too."""
    with open(os.path.join(_FOLDER, name), encoding="ascii") as file:
        return file.read()
