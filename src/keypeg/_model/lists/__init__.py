"""The lists that ship with keypeg: five-letter words with weights, and Nerdle's equations.

tools/make_words.py makes the files, and docs/words.md explains them. The words come from
SCOWL, whose notice is in LICENSE-scowl.
"""

import functools
import os

_FOLDER = os.path.dirname(__file__)


@functools.cache
def five_letter_words() -> tuple[tuple[str, ...], tuple[int, ...]]:
    """Sorted English words for playing Wordle, and their weights. They are not the game's own."""
    weights: dict[str, int] = {}
    for line in _read("words-5.txt").splitlines():
        weight, _kind, *group = line.split()
        weights.update(dict.fromkeys(group, int(weight)))
    words = tuple(sorted(weights))
    return words, tuple(map(weights.__getitem__, words))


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
