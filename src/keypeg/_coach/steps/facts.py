"""What is known of the secret, as bits.

There are two kinds of fact. One says that a place holds a color. The other says that the secret has
a color at least so many times. A row's black count is then the number of true facts in one set,
and its total the number in another.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from keypeg._model.game import Game


class Facts(NamedTuple):
    """A bit for each fact that is known to be true, and for each that is known to be false."""

    yes: int = 0
    no: int = 0

    @property
    def known(self) -> int:
        return self.yes | self.no

    @property
    def conflict(self) -> int:
        """The facts that would be both true and false."""
        return self.yes & self.no

    def only(self, mask: int) -> Facts:
        return Facts(self.yes & mask, self.no & mask)


def bits(mask: int) -> Iterator[int]:
    """Each bit that is set, as a mask of its own, lowest first."""
    while mask:
        yield (bit := mask & -mask)
        mask ^= bit


def union(masks: Iterable[int]) -> int:
    whole = 0
    for mask in masks:
        whole |= mask
    return whole


class Grid:
    """The facts of one game. Colors and places count from 0.

    `by_place[place]` and `by_color[color]` are facts about places, and `placed` is all of those.
    `copies[color]` are the facts that count a color, and `counted` is all of those.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.pegs = pegs = game.pegs
        self.colors = colors = range(game.colors)
        self._half = pegs * game.colors
        self.by_color = [((1 << pegs) - 1) << color * pegs for color in colors]
        self.by_place = [union(self.at(place, color) for color in colors) for place in range(pegs)]
        self.copies = [mask << self._half for mask in self.by_color]
        self.placed, self.counted = union(self.by_color), union(self.copies)

    def at(self, place: int, color: int) -> int:
        """The fact that the place holds the color."""
        return 1 << color * self.pegs + place

    def up_to(self, color: int, times: int) -> int:
        """The facts that the secret has the color once, twice, and so on up to `times`."""
        return ((1 << times) - 1) << self._half + color * self.pegs

    def parts(self, bit: int) -> tuple[int, int]:
        """A fact's color, and either its place or one less than its number of times."""
        return divmod((bit.bit_length() - 1) % self._half, self.pegs)

    @cached_property
    def start(self) -> Facts:
        """What the rules alone say."""
        game, no = self.game, 0
        if not game.repeats:
            no |= self.counted & ~union(self.up_to(color, 1) for color in self.colors)
        if not game.leading_zero:
            no |= self.at(0, game.symbols.index("0"))
        return self._settled(0, no, -1)

    def add(self, facts: Facts, found: Facts) -> Facts:
        """Both sets of facts, with all that follows too plainly to need a step: a place holds one
        color, and a color occurs as often as it has places. The result may have a `conflict`."""
        changed = found.yes & ~facts.yes | found.no & ~facts.no
        return self._settled(facts.yes | found.yes, facts.no | found.no, changed)

    def _settled(self, yes: int, no: int, changed: int) -> Facts:
        """Draw those plain conclusions, for each place and color that has a `changed` fact."""
        while changed and not yes & no:
            before = yes | no
            for place in self.by_place:
                if place & changed:
                    left = yes & place or place & ~no
                    if not left:
                        return Facts(yes | place, no)
                    if yes & place or left.bit_count() == 1:
                        yes, no = yes | left, no | place ^ (left & -left)
            for color, (places, copies) in enumerate(zip(self.by_color, self.copies, strict=True)):
                if (places | copies) & changed and not yes & no:
                    pinned, room = (yes & places).bit_count(), (places & ~no).bit_count()
                    least = ((yes & copies) >> self._half + color * self.pegs).bit_length()
                    ruled_out = no & copies | copies & ~self.up_to(color, room)
                    yes |= self.up_to(color, max(least, pinned))
                    no |= copies & -(ruled_out & -ruled_out)
                    if (copies & ~no).bit_count() == pinned:
                        no |= places & ~yes
            changed = (yes | no) & ~before
        return Facts(yes, no)

    def places_only(self, facts: Facts) -> Facts:
        """What follows from the colors that each place can still hold."""
        return self.add(self.start, facts.only(self.placed))

    def options(self, facts: Facts, place: int) -> list[int]:
        """The colors that the place can still hold."""
        return [self.parts(bit)[0] for bit in bits(self.by_place[place] & ~facts.no)]

    def open_places(self, facts: Facts) -> list[int]:
        return [place for place, mask in enumerate(self.by_place) if not mask & facts.yes]

    def places(self, facts: Facts) -> tuple[str, ...]:
        """For each place, the symbols that it can still hold."""
        return tuple(
            "".join(self.game.symbols[color] for color in self.options(facts, place))
            for place in range(self.pegs)
        )

    def doubt(self, facts: Facts) -> float:
        """The bits of information that are still missing, taking the places as independent."""
        ways = math.prod((place & ~facts.no).bit_count() for place in self.by_place)
        return math.log2(ways or 1)
