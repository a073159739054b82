"""Sorting a position's guesses into classes, whose members must all have the same total.

A symmetry permutes the pegs and the colors in a way that keeps the candidates, their weights and
the allowed guesses. When it is applied to both guess and secret, the same secrets still share a
reply, and hard mode still makes the same demands. So it turns a strategy that starts with one guess
into a strategy that starts with that guess's image, has the same total, and still meets the goal.

The audit is sound as long as each symmetry that it uses is a true one. The last step of
`_Matcher.extend` checks that, code by code. If a symmetry is missed, the audit only asks for more
evidence than it needs.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from keypeg._audit.rules import Codes, Position
from keypeg._audit.scoring import Colors, TotalOnly

Point = tuple[str, int]  # A peg or a color, such as ("peg", 0) or ("color", 1).


def classes(position: Position, guesses: Codes) -> Codes:
    """For each of the guesses that the game and the goal allow, the lowest one of its class."""
    game = position.game
    if len(guesses) == 1:
        return guesses
    columns = _columns(game.codes[guesses])
    # A color that no candidate has is never marked, so all such colors are alike.
    is_live = np.bincount(game.codes[position.codes].ravel(), minlength=game.colors + 1) > 0
    same = np.arange(game.colors + 1, dtype=np.uint8)
    live = same * is_live
    # Each link is an array that takes every guess to some guess of the same class.
    links = [_first_alike(live[columns.T] if game.has_words else _numbers(columns, live))]
    if isinstance(game.rule, TotalOnly):
        # Swapping two anagrams changes no other reply, so they are alike if both are probes, or
        # both are candidates of the same weight.
        anagrams = np.column_stack([np.sort(live[columns.T]), _kinds(position, guesses)])
        links.append(_first_alike(anagrams))
    if not game.has_words:
        numbers = _numbers(columns, same)
        links += [
            numbers.searchsorted(_numbers([columns[peg] for peg in pegs], colors))
            for pegs, colors in symmetries(position, guesses)
        ]

    # Pass the lowest guess along the links, in both directions, until nothing changes.
    lowest = np.arange(len(guesses))
    while any((lowest != lowest[link]).any() for link in links):
        for link in links:
            np.minimum.at(lowest, link, lowest.copy())
            lowest = np.minimum(lowest, lowest[link])
        lowest = lowest[lowest]
    return guesses[lowest]


def _first_alike(keys: NDArray[Any]) -> Codes:
    """For each number or row, the index of the first one that equals it."""
    axis = 0 if keys.ndim > 1 else None
    _, first, same = np.unique(keys, return_index=True, return_inverse=True, axis=axis)
    return first[same.ravel()]


def _kinds(position: Position, codes: Codes) -> Codes:
    """A small number for each code. Candidates of one weight share one, and so do all probes."""
    weights = np.where(np.isin(codes, position.codes), position.game.weights[codes], -1)
    return np.unique(weights, return_inverse=True)[1]


def _columns(codes: Colors) -> Codes:
    """For each peg, its color in every code. NumPy looks up values of this type fastest."""
    return np.ascontiguousarray(codes.T, np.intp)


def _numbers(columns: Iterable[Codes], colors: Colors) -> NDArray[np.int64]:
    """Rename the codes' colors, and read each code as a whole number with a digit for each peg."""
    (first, *others), digits = columns, colors.astype(np.int64)
    numbers = digits.take(first)
    for column in others:
        numbers *= len(digits)
        numbers += digits.take(column)
    return numbers


def symmetries(position: Position, guesses: Codes) -> Iterator[tuple[list[int], Colors]]:
    """Generators of the position's symmetries. Each takes a `code` to `colors[code[pegs]]`.

    The pegs and colors are taken in a fixed order, from last to first. For each one, we look for
    symmetries that fix all before it, and move it to places that no symmetry found so far reaches.
    This is Sims's chain of stabilizers, whose work does not grow with the number of symmetries.
    """
    matcher = _Matcher(position, guesses)
    points = matcher.points
    orbits = {point: {point} for point in points}
    for level in reversed(range(matcher.pinned, len(points))):
        for image in matcher.choices(points[:level]):
            if image in orbits[points[level]]:
                continue
            if images := matcher.extend([*points[:level], image]):
                for one, other in zip(points, images, strict=True):
                    joined = orbits[one] | orbits[other]
                    orbits.update(dict.fromkeys(joined, joined))
                yield matcher.renaming(images)


class _Matcher:
    """Searches for a symmetry by backtracking, choosing the image of one point at a time."""

    def __init__(self, position: Position, guesses: Codes) -> None:
        game = position.game
        # In a plain game every renaming keeps the legal codes, so only candidates are compared.
        # If a leading zero is barred, that holds only while the first peg and 0 stay in place.
        kept = position.codes if game.is_plain else guesses
        pinned = [("peg", 0), ("color", game.zero)] if game.zero and game.is_plain else []
        self._columns, self._colors = _columns(game.codes[kept]), game.colors
        scale = (game.colors + 1) ** game.pegs  # This is above the number of any code.
        self._kinds = 0 if game.is_plain else _kinds(position, kept) * scale
        points = [("peg", peg) for peg in range(game.pegs)]
        points += [("color", color) for color in range(1, game.colors + 1)]
        # Pegs and colors alternate, since placing only pegs or only colors rules nothing out.
        points.sort(key=lambda point: (point not in pinned, point[1]))
        self.points, self.pinned = points, len(pinned)
        self._views: dict[int, bytes] = {}
        # Count each color at each peg. A point and its image have the same counts, in some order.
        tallies = np.array([np.bincount(peg, minlength=game.colors + 1) for peg in self._columns])
        lines = {"peg": np.sort(tallies).tolist(), "color": np.sort(tallies.T).tolist()}
        self._traits = {(kind, own): (kind, lines[kind][own]) for kind, own in points}

    def choices(self, images: list[Point]) -> list[Point]:
        """The images that the next point could have."""
        own = self._traits[self.points[len(images)]]
        return [each for each, trait in self._traits.items() if trait == own and each not in images]

    def extend(self, images: list[Point]) -> list[Point] | None:
        """Complete the images of the first points to those of a whole symmetry, if there is one."""
        if len(images) not in self._views:
            self._views[len(images)] = self._view(self.points[: len(images)])
        if self._view(images) != self._views[len(images)]:
            return None
        if len(images) == len(self.points):
            return images  # Both views now show whole codes, so the renaming keeps the set.
        tries = (self.extend([*images, image]) for image in self.choices(images))
        return next(filter(None, tries), None)

    def renaming(self, images: list[Point]) -> tuple[list[int], Colors]:
        """The order of the pegs, and each color's new name. A color with no image becomes 0."""
        pegs, colors = {}, np.zeros(self._colors + 1, np.uint8)
        for (kind, own), (_, image) in zip(self.points, images, strict=False):
            if kind == "peg":
                pegs[own] = image
            else:
                colors[image] = own
        return [pegs[peg] for peg in sorted(pegs)], colors

    def _view(self, images: list[Point]) -> bytes:
        """The sorted codes and their kinds after the renaming, leaving out unplaced points."""
        pegs, colors = self.renaming(images)
        numbers = _numbers([self._columns[peg] for peg in pegs], colors)
        return np.sort(numbers + self._kinds).tobytes()
