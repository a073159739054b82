"""The order in which leaves are rechecked, and which of them can share one proof."""

import itertools
import random
from collections import defaultdict
from collections.abc import Hashable, Iterator

import numpy as np

from keypeg._audit.leaves import Leaf

# For a smaller leaf, looking for its images would take about as long as proving them.
_LEAST_SIZE_FOR_IMAGES = 128

Family = list[Leaf]  # Leaves that are images of one another, with the highest bound first.


def stratum(leaf: Leaf) -> tuple[str, int]:
    """The leaf's opening and group of sizes. Leaves that share both take similar times."""
    return leaf.at.rpartition("=")[0], leaf.group


def sample(leaves: list[Leaf], seed: int) -> list[Leaf]:
    """The leaves in the order in which they are rechecked, so that any first few are a sample.

    Most leaves are small, so a uniform draw would test little. Instead they are dealt in rounds,
    and each round takes one leaf from every stratum that has any left. Trivial leaves come last.
    """
    rng = random.Random(seed)
    strata = defaultdict(list)
    for leaf in leaves:
        if not leaf.is_trivial:
            strata[stratum(leaf)].append(leaf)
    for each in strata.values():
        rng.shuffle(each)
    order = []
    for dealt in itertools.zip_longest(*strata.values()):
        hand = [leaf for leaf in dealt if leaf is not None]
        rng.shuffle(hand)
        order += hand
    return order + [leaf for leaf in leaves if leaf.is_trivial]


def families(leaves: list[Leaf]) -> Iterator[Family]:
    """The leaves in their order, each together with its images under a renaming.

    Images have the same least total (lemma 3), so proving the highest bound proves a whole family.
    The leaves of each size are compared only when the first of them is reached.
    """
    by_size = defaultdict(list)
    for leaf in leaves:
        by_size[leaf.size].append(leaf)
    family_of: dict[str, Family] = {}  # By the rows of its earliest leaf.
    for leaf in leaves:
        game = leaf.position.game
        # Only a plain game of pegs keeps its legal codes and weights under every renaming.
        if leaf.size < _LEAST_SIZE_FOR_IMAGES or game.has_words or game.zero or not game.is_plain:
            yield [leaf]
            continue
        images = defaultdict(list)
        for each in by_size.pop(leaf.size, []):
            images[_renamed(each)].append(each)
        family_of |= {family[0].rows: family for family in images.values()}
        if leaf.rows in family_of:
            yield sorted(family_of.pop(leaf.rows), key=lambda each: -each.bound)


def _renamed(leaf: Leaf) -> Hashable:
    """The leaf's goal and secrets, after sorting the pegs and colors by how often each is used.

    Leaves with the same result are images. If some pegs or colors tie, two images may get different
    results. Then each is proven separately, which only costs time.
    """
    game = leaf.position.game
    codes = game.codes[leaf.secrets]
    tallies = [np.bincount(peg, minlength=game.colors + 1).tolist() for peg in codes.T]
    pegs = sorted(range(game.pegs), key=lambda peg: sorted(tallies[peg]))
    colors = sorted(range(1, game.colors + 1), key=lambda c: [tallies[peg][c] for peg in pegs])
    names = np.zeros(game.colors + 1, np.uint8)
    names[colors] = range(1, game.colors + 1)
    renamed = np.ascontiguousarray(names[codes[:, pegs]])
    return leaf.goal, np.sort(renamed.view(f"S{game.pegs}").ravel()).tobytes()
