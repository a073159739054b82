"""The evidence for a position's lower bound: a bound for each part of each class of guess."""

from __future__ import annotations

import functools
import math
import operator
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress
from typing import NamedTuple

import keypeg
from keypeg import _core
from keypeg._candidates.codec import Codec
from keypeg._core import NEVER, Constraints
from keypeg._search.estimates import most_won
from keypeg._search.runs.classes import classes_of

# These limit the depth of the evidence. docs/formats.md states them.
_MOST_CLASSES = 200_000  # This counts the classes of guess in all the positions that have evidence.
_MOST_CODES = 10_000_000  # This counts the codes in the parts of all the openings.
# Each run begins by scoring one guess of every class against every code of its position.
_MOST_SCORES = 1_000_000_000
_MOST_LEAVES = 5_000_000  # This counts the parts that the openings of a game on a table might have.


class Build(NamedTuple):
    """A version of keypeg, and a digest of the C++ that its core was built from."""

    keypeg: str
    source: str


def this_build() -> Build:
    return Build(keypeg.__version__, _core.SOURCE)


def guess_total(weight: int, parts: Iterable[int]) -> int:
    """The total of a guess: one guess for each secret, plus the totals of its parts.

    Given lower bounds for the parts, it is a lower bound for the guess.
    """
    return min(NEVER, weight + sum(parts))


class Floors(dict[int, int]):
    """Maps a number of codes to their floor, which is the total that they would need if every guess
    got every possible reply. It is `NEVER` if even that would take more guesses than are `left`."""

    def __init__(self, branches: int, left: int) -> None:
        self.branches, self.left = branches, left

    def __missing__(self, size: int) -> int:
        turns = most_won(self.branches, size)
        self[size] = sum(size - won for won in turns) if len(turns) <= self.left else NEVER
        return self[size]


@functools.lru_cache(maxsize=64)
def floors(codec: Codec, left: int) -> Floors:
    return Floors(codec.branches, left)


def floor_of(codec: Codec, codes: bytes, left: int) -> int:
    """The floor of a set of codes. With weights, it assumes that the heaviest are won first."""
    if (floor := floors(codec, left)[codec.count(codes)]) == NEVER or not codec.game.weights:
        return floor
    weights = sorted(codec.weights(codes), reverse=True)
    total = sum(sum(weights[won:]) for won in most_won(codec.branches, len(weights)))
    return min(total, NEVER - 1)


def _most_classes(codec: Codec, codes: bytes) -> int:
    return min(_MOST_CLASSES, _MOST_SCORES // codec.count(codes))


def can_list(codec: Codec, codes: bytes, constraints: Constraints) -> bool:
    """Whether a position's guesses are within the limits on evidence."""
    game, most = codec.game, _most_classes(codec, codes)
    guesses = game.size + len(game.guesses) if constraints.free else codec.count(codes)
    return guesses <= most or classes_of(codec, codes, constraints, most) is not None


def depth_for(codec: Codec, codes: bytes, constraints: Constraints, first: bytes | None) -> int:
    """How many guesses deep the evidence can go within the limits: 2, 1, or 0 for none."""
    most = _most_classes(codec, codes)
    if (openings := first or classes_of(codec, codes, constraints, most)) is None:
        return 0
    # Such a game has few symmetries, so it has too many second guesses for depth 2.
    if codec.on_table:
        parts = min(codec.count(codes), codec.branches)
        return int(codec.count(openings) * parts <= _MOST_LEAVES)
    if codec.count(openings) * codec.count(codes) > _MOST_CODES:
        return 1
    classes, scores = _MOST_CLASSES, _MOST_SCORES
    for guess in codec.each(openings):
        for part in codec.open_parts(codes, guess)[0].values():
            if (size := codec.count(part)) > 2:
                seconds = classes_of(codec, part, constraints.next(), min(classes, scores // size))
                if seconds is None:
                    return 1
                classes -= codec.count(seconds)
                scores -= codec.count(seconds) * size
    return 2


class Guesses:
    """One guess for each class in a position, with the sizes of its parts.

    A guess that tells nothing is left out, unless it is the forced one.
    """

    def __init__(
        self, codec: Codec, codes: bytes, constraints: Constraints, forced: bytes | None
    ) -> None:
        self.codec, self.codes, self.size = codec, codes, codec.count(codes)
        self.weight = codec.weight(codes)
        self._replies: dict[bytes, tuple[int, ...]] = {}
        self.sizes = self.tabulate(forced or classes_of(codec, codes, constraints) or b"")
        if not forced:
            self.sizes = {guess: row for guess, row in self.sizes.items() if self.size not in row}

    def tabulate(self, guesses: bytes) -> dict[bytes, tuple[int, ...]]:
        """For each guess, the size of the part for each of its `replies`."""
        codec, width = self.codec, self.codec.win + 1
        if codec.on_table:
            return self._tabulate_sparsely(codec.each(guesses))
        counted = _core.tabulate(codec.rules, self.codes, guesses, 1, _core.Stop(math.inf))
        sizes = memoryview(counted).cast("I")
        columns = [sizes[reply::width].tolist() for reply in range(width - 1)]
        return dict(zip(codec.each(guesses), zip(*columns, strict=True), strict=True))

    def _tabulate_sparsely(self, guesses: list[bytes]) -> dict[bytes, tuple[int, ...]]:
        """`tabulate` for a game that may have very many replies. It keeps only those that occur."""
        codec, found = self.codec, {}
        table = codec.part_sizes(self.codes, guesses, 1, _core.Stop(math.inf))
        for guess, (replies, sizes) in zip(guesses, table, strict=True):
            parts = dict(sorted(compress(zip(replies, sizes, strict=True), sizes)))
            parts.pop(codec.win, None)
            self._replies[guess], found[guess] = tuple(parts), tuple(parts.values())
        return found

    def replies(self, guess: bytes) -> Sequence[int]:
        """The replies that a guess's `sizes` stand for, in order. The winning reply is not one."""
        return self._replies.get(guess, range(self.codec.win))

    def with_sizes_of(self, guess: bytes) -> list[bytes]:
        """The guesses whose parts have the same sizes as this one's. One is of its class."""
        sizes = self.tabulate(guess)[guess]
        return [other for other, row in self.sizes.items() if row == sizes]


class Evidence:
    """The leaves of one position. Each starts at its floor, and is only ever raised.

    With weights, a leaf starts at 0 instead, since weighing every part would be slow. A leaf that
    is too large to keep the cap still starts at `NEVER`.
    """

    def __init__(self, guesses: Guesses, constraints: Constraints) -> None:
        self.guesses, self._floors = guesses, floors(guesses.codec, max(constraints.left - 1, 0))
        self.leaves = {guess: self._floors_of(sizes) for guess, sizes in guesses.sizes.items()}
        self.totals = dict(zip(self.leaves, map(self._total, self.leaves.values()), strict=True))
        self.unsaved: set[bytes] = set()
        # For each guess, the build that showed all of its leaves, or a list with one for each leaf.
        self._builds: dict[bytes, Build | list[Build]] = {}

    def _floors_of(self, sizes: Sequence[int]) -> list[int]:
        found = list(map(self._floors.__getitem__, filter(None, sizes)))
        return [NEVER * (n == NEVER) for n in found] if self.guesses.codec.game.weights else found

    def _total(self, leaves: Sequence[int]) -> int:
        return guess_total(self.guesses.weight, leaves)

    @property
    def lower(self) -> int:
        return min(self.totals.values(), default=NEVER)

    def add_guess(self, guess: bytes) -> None:
        """Add a guess that another build chose to stand for its class.

        Its leaves are kept, but `lower` counts only this build's own choice for each class.
        """
        if guess not in self.leaves:
            self.leaves[guess] = self._floors_of(self.guesses.tabulate(guess)[guess])

    def raise_leaves(self, guess: bytes, bounds: Sequence[int], build: Build) -> None:
        """Raise a guess's leaves. Raises `ValueError` unless there is one bound for each part."""
        leaves = self.leaves[guess]
        if len(bounds) != len(leaves):
            raise ValueError("the bounds do not match the parts")
        if bounds == leaves or not any(map(operator.gt, bounds, leaves)):
            return
        raised = list(map(max, leaves, bounds) if any(map(operator.lt, bounds, leaves)) else bounds)
        if (builds := self._builds.setdefault(guess, build)) != build:
            each = [builds] * len(leaves) if isinstance(builds, Build) else builds
            self._builds[guess] = [
                by if old == new else build
                for by, old, new in zip(each, leaves, raised, strict=True)
            ]
        self.leaves[guess] = raised
        if guess in self.totals:
            self.totals[guess] = self._total(raised)
        self.unsaved.add(guess)

    def by_build(self, guesses: Iterable[bytes]) -> dict[Build, dict[bytes, list[int]]]:
        """Group the guesses' leaves by the build that showed them, with 0 for any other leaf."""
        shown: defaultdict[Build, dict[bytes, list[int]]] = defaultdict(dict)
        ours = this_build()
        for guess in sorted(guesses):
            leaves, builds = self.leaves[guess], self._builds.get(guess, ours)
            if isinstance(builds, Build):
                shown[builds][guess] = leaves
                continue
            for build in set(builds):
                shown[build][guess] = [
                    leaf * (by == build) for leaf, by in zip(leaves, builds, strict=True)
                ]
        return shown
