"""Sorts codes into classes, where the codes of one class are renamings of each other."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping

from keypeg._model.game import Game

Swap = Callable[[bytes], bytes]

PROBE = -1  # The label of a legal guess that is no candidate. A candidate's label is its weight.


def symmetry_classes(
    game: Game, codes: Iterable[bytes], labels: Mapping[bytes, int]
) -> list[list[bytes]]:
    """Group the codes that a symmetry turns into each other. Each class begins with the member
    that comes first in `codes`.

    `labels` has a label for every legal guess. A symmetry is a series of swaps of two pegs or two
    colors, where each swap turns every legal guess into one with the same label.
    """
    swaps = [
        *_swaps_that_keep(labels, game.pegs, _peg_swap),
        *_swaps_that_keep(labels, game.colors, _color_swap),
    ]
    classes, seen = [], set[bytes]()
    for code in codes:
        if code not in seen:
            members = [code]
            seen.add(code)
            for member in members:  # The list grows until no swap adds to it.
                found = {swap(member) for swap in swaps} - seen
                members += sorted(found)
                seen |= found
            classes.append(members)
    return classes


def _swaps_that_keep(
    labels: Mapping[bytes, int], count: int, swap_of: Callable[[int, int], Swap]
) -> Iterator[Swap]:
    """Yield the swaps that keep every label, except those that can be made from earlier ones."""
    joined = set[int]()
    for first, second in itertools.combinations(range(count), 2):
        if first not in joined and second not in joined:
            swap = swap_of(first, second)
            if all(labels.get(swap(code)) == label for code, label in labels.items()):
                joined.add(second)
                yield swap


def _peg_swap(first: int, second: int) -> Swap:
    def swap(code: bytes) -> bytes:
        pegs = bytearray(code)
        pegs[first], pegs[second] = pegs[second], pegs[first]
        return bytes(pegs)

    return swap


def _color_swap(first: int, second: int) -> Swap:
    table = bytes.maketrans(bytes([first, second]), bytes([second, first]))
    return lambda code: code.translate(table)
