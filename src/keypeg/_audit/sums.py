"""The lower bound, which comes from adding up the leaves over every class of guesses.

The total of a guess is the weight of the candidates plus the totals of its parts. The total of a
position is the least total among the guesses that the game and the goal allow. Wherever the file
has no evidence, the floor is used. So the result is true if the leaves are true, whatever else the
file says or leaves out.
"""

import functools
import itertools
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from keypeg._audit.classes import classes
from keypeg._audit.leaves import Leaves, at_least, refuted
from keypeg._audit.reader import Facts
from keypeg._audit.replay import Play, after
from keypeg._audit.rules import NEVER, Goal, Position, WrongEvidence, add_up
from keypeg._errors import TooLargeError, quote

MAX_SCORES = 10**10  # This limits the work at one position, which is classes times candidates.

_GUESSES_AT_ONCE = 4096
_OWN_STRATEGY = "the file's own strategy"


class Bound(NamedTuple):
    total: int
    gap: str  # Why the bound is no higher.
    is_missing: bool = False  # Whether the reason is that the file lacks some evidence.


class Sums:
    """Checks the evidence. `root` is the bound that it supports, which rests on the `leaves`."""

    def __init__(self, facts: Facts, plays: dict[str, Play], start: Position, goal: Goal) -> None:
        self._facts, self._plays, self._game = facts, plays, start.game
        self._named = {*facts.evidence, *(at for _, at, _ in facts.claims)}
        self._bounds: dict[str, Bound] = {}
        self.leaves: list[Leaves] = []
        self.root = self._position("", start, goal)

        for at in sorted(self._named - self._bounds.keys()):
            raise WrongEvidence(f"the file has bounds after {quote(at, 80)}, which cannot arise")
        # The claim about the start is checked last, since a deeper one shows the fault better.
        for line, at, claim in sorted(facts.claims, key=lambda claim: not claim[1]):
            if claim > (bound := self._bounds[at]).total:
                raise WrongEvidence(
                    f"line {line} claims that {after(at)} {at_least(claim)}, but the evidence "
                    f"supports only {bound.total}: {bound.gap}"
                )

    def _position(self, at: str, position: Position, goal: Goal) -> Bound:
        if at or self._facts.depth == 1:
            shown = self._deepest(at, position, goal.after_guess())
        else:
            openings = sorted({self._legal(row.rpartition("=")[0]) for row in self._named - {""}})
            shown = {guess: self._opening(position, goal, guess) for guess in openings}

        floor = position.floor(goal.left)
        bound = Bound(floor, f"there is no evidence {after(at)}", is_missing=True)
        if floor == NEVER or (len(position) <= 2 and goal.first is None):
            bound = Bound(floor, f"that is the exact total {after(at)}")
        elif at in self._named or (self._named and not at) or goal.first is not None:
            least = self._least(at, position, goal, shown)
            bound = least._replace(total=max(floor, least.total))
        if at in self._plays and bound.total > self._plays[at].total:
            raise refuted(after(at), bound.total, _OWN_STRATEGY, self._plays[at].total)
        self._bounds[at] = bound
        return bound

    def _legal(self, text: str) -> int:
        if (guess := self._game.find(text)) is None:
            raise WrongEvidence(
                f"the file has bounds for {quote(text)}, which is not a legal guess"
            )
        return guess

    def _opening(self, position: Position, goal: Goal, guess: int) -> Bound:
        """The bound of a first guess, whose parts are positions with evidence of their own."""
        game = self._game
        parts = [
            self._position(
                game.row_text(guess, reply),
                Position(game, part, position.allowed_after(game.codes[guess], reply)),
                goal.after_guess(),
            )
            for reply, part in position.parts(guess).items()
        ]
        total = add_up(position.weight, [part.total for part in parts])
        weak = Bound(total, f"the parts of the guess {game.text(guess)} add up to no more")
        return next((part for part in parts if part.is_missing), weak)._replace(total=total)

    def _deepest(self, at: str, position: Position, goal: Goal) -> dict[int, Bound]:
        """The bound of each guess at the deepest level of the evidence, whose parts are leaves."""
        evidence, where = self._facts.evidence.get(at, {}), after(at)
        guesses = [*map(self._legal, evidence)]
        parts = position.outline(guesses, goal.left)
        for (text, given), count in zip(evidence.items(), parts.per_guess.tolist(), strict=True):
            if count != len(given):
                raise WrongEvidence(
                    f"the guess {text} {where} has {count} parts, but {len(given)} bounds"
                )
        bounds = np.fromiter(itertools.chain.from_iterable(evidence.values()), np.intp)
        self.leaves.append(leaves := Leaves(at, position, goal, guesses, parts, bounds))

        if (play := self._plays.get(at)) and play.guess in guesses:
            for leaf in leaves.chosen(np.repeat(guesses, parts.per_guess) == play.guess):
                if leaf.bound > self._plays[leaf.rows].total:
                    raise leaf.refuted(_OWN_STRATEGY, self._plays[leaf.rows].total)
        # Guessing the candidates in turn is always allowed, and wins within `size` guesses.
        is_too_high = (bounds > parts.in_turn) & (goal.left is None or parts.size <= goal.left)
        for leaf in leaves.chosen(is_too_high):
            raise leaf.refuted("guessing its codes in turn at most", parts.in_turn[is_too_high][0])

        shown, totals = {}, parts.by_guess(np.maximum(bounds, parts.floor))
        for guess, text, of_parts in zip(guesses, evidence, totals, strict=True):
            gap = f"the parts of the guess {text} {where} add up to no more"
            shown[guess] = Bound(add_up(position.weight, of_parts), gap)
        return shown

    def _least(self, at: str, position: Position, goal: Goal, shown: dict[int, Bound]) -> Bound:
        """The bound of the weakest class. A class has the best bound of any of its guesses."""
        guesses = goal.guesses(position)
        lowest = classes(position, guesses)
        order = lowest.argsort(kind="stable")
        starts = np.unique(lowest[order], return_index=True)[1]
        if len(starts) * len(position) > MAX_SCORES:
            raise TooLargeError(
                f"the position {after(at)} is too large to audit: it has {len(starts):,} classes "
                f"of guesses for {len(position):,} candidates"
            )
        in_order, edges = guesses[order].tolist(), [*starts.tolist(), len(guesses)]
        every_class = [in_order[start:end] for start, end in itertools.pairwise(edges)]
        unshown = [members[0] for members in every_class if shown.keys().isdisjoint(members)]
        outlines = _outlines(position, unshown, goal.after_guess().left)
        twins = _Twins(position, {} if self._game.hard else shown)
        play, bounds = self._plays.get(at), []
        for members in every_class:
            found = [shown[guess] for guess in shown.keys() & members]
            if not found:
                first, (sizes, floors) = members[0], next(outlines)
                if sizes == [len(position)] and goal.first is None:
                    continue  # The guess tells nothing, so a strategy does better without it.
                gap = f"there is no evidence for the guess {self._game.text(first)} {after(at)}"
                missing = Bound(add_up(position.weight, floors), gap, is_missing=True)
                found = [twins.find(members, sizes) or missing]
            bounds.append(bound := max(found))
            if play and play.guess in members and bound.total > play.total:
                name = f"with the guess {self._game.text(play.guess or 0)} {after(at)}"
                raise refuted(name, bound.total, _OWN_STRATEGY, play.total)
        return min(bounds, key=lambda bound: (bound.total, not bound.is_missing))


def _outlines(
    position: Position, guesses: list[int], left: int | None
) -> Iterator[tuple[list[int], list[int]]]:
    """The sizes and the floors of each guess's parts. They are made in batches, to save memory."""
    for start in range(0, len(guesses), _GUESSES_AT_ONCE):
        parts = position.outline(guesses[start : start + _GUESSES_AT_ONCE], left)
        yield from zip(parts.by_guess(parts.size), parts.by_guess(parts.floor), strict=True)


class _Twins:
    """Finds evidence from a twin, which is a guess that makes the very same parts as another.

    Twins have the same total, except in hard mode, where they may allow different later guesses.
    """

    def __init__(self, position: Position, shown: dict[int, Bound]) -> None:
        self._position, self._shown = position, shown
        self._splits: dict[tuple[int, ...], dict[frozenset[bytes], Bound]] = {}

    def find(self, guesses: list[int], sizes: list[int]) -> Bound | None:
        """The bound shown for a twin of any of these guesses, whose parts have these sizes."""
        key = tuple(sorted(sizes))
        if key not in self._by_sizes:
            return None
        if key not in self._splits:
            weakest_first = sorted(self._by_sizes[key], key=self._shown.__getitem__)
            self._splits[key] = {self._split(twin): self._shown[twin] for twin in weakest_first}
        return next(filter(None, map(self._splits[key].get, map(self._split, guesses))), None)

    @functools.cached_property
    def _by_sizes(self) -> dict[tuple[int, ...], list[int]]:
        """The guesses that have evidence, by their parts' sizes, which are quick to compare."""
        found, parts = defaultdict(list), self._position.outline([*self._shown], None)
        for guess, sizes in zip(self._shown, parts.by_guess(parts.size), strict=True):
            found[tuple(sorted(sizes))].append(guess)
        return found

    def _split(self, guess: int) -> frozenset[bytes]:
        return frozenset(part.tobytes() for part in self._position.parts(guess).values())
