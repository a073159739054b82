"""The lower bound, which comes from adding up the leaves over every class of guesses.

The total of a guess is the weight of the candidates plus the totals of its parts. The total of a
position is the least total among the guesses that the game and the goal allow. Wherever the file
has no evidence, the floor is used. So the result is true if the leaves are true, whatever else the
file says or leaves out.
"""

from __future__ import annotations

import functools
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from keypeg._audit.classes import classes
from keypeg._audit.reader import Facts
from keypeg._audit.replay import Play, after
from keypeg._audit.rules import NEVER, Codes, Goal, Position, WrongEvidence, add_up
from keypeg._errors import TooLargeError, quote

MAX_SCORES = 10**10  # This limits the work at one position, which is classes times candidates.

_OWN_STRATEGY = "the file's own strategy"


class Leaf(NamedTuple):
    """The file's claim that the codes which give this guess this reply total `bound` or more."""

    at: str
    position: Position
    guess: int
    guess_text: str
    reply: int
    part: int  # Its place among the guess's parts, from 0.
    size: int
    goal: Goal
    bound: int
    is_trivial: bool  # The floor alone gives this bound.

    @property
    def rows(self) -> str:
        return f"{self.at} {self.position.game.row_text(self.guess, self.reply)}".lstrip()

    @property
    def secrets(self) -> Codes:
        return self.position.codes.compress(self.position.replies(self.guess) == self.reply)

    @property
    def allowed(self) -> Codes | None:
        return self.position.allowed_after(self.position.game.codes[self.guess], self.reply)

    @property
    def group(self) -> int:
        """The leaf's size, rounded down to a power of two. Leaves are counted in such groups."""
        return 1 << self.size.bit_length() - 1

    def refuted(self, strategy: str, total: int) -> WrongEvidence:
        return _refuted(after(self.rows), self.bound, strategy, total)


class Bound(NamedTuple):
    total: int
    gap: str  # Why the bound is no higher.
    is_missing: bool = False  # Whether the reason is that the file lacks some evidence.


def _at_least(total: int) -> str:
    return "no strategy keeps the cap" if total == NEVER else f"the total is at least {total}"


def _refuted(where: str, bound: int, strategy: str, total: int) -> WrongEvidence:
    return WrongEvidence(
        f"the evidence says that {where} {_at_least(bound)}, but {strategy} totals {total}"
    )


class Sums:
    """Checks the evidence. `root` is the bound that it supports, which rests on the `leaves`."""

    def __init__(self, facts: Facts, plays: dict[str, Play], start: Position, goal: Goal) -> None:
        self._facts, self._plays, self._game = facts, plays, start.game
        self._named = {*facts.evidence, *(at for _, at, _ in facts.claims)}
        self._bounds: dict[str, Bound] = {}
        self.leaves: list[Leaf] = []
        self.root = self._position("", start, goal)

        for at in sorted(self._named - self._bounds.keys()):
            raise WrongEvidence(f"the file has bounds after {quote(at, 80)}, which cannot arise")
        # The claim about the start is checked last, since a deeper one shows the fault better.
        for line, at, claim in sorted(facts.claims, key=lambda claim: not claim[1]):
            if claim > (bound := self._bounds[at]).total:
                raise WrongEvidence(
                    f"line {line} claims that {after(at)} {_at_least(claim)}, but the evidence "
                    f"supports only {bound.total}: {bound.gap}"
                )

    def _position(self, at: str, position: Position, goal: Goal) -> Bound:
        if at or self._facts.depth == 1:
            shown = {
                self._legal(text): self._leaves(at, position, goal, self._legal(text), bounds)
                for text, bounds in self._facts.evidence.get(at, {}).items()
            }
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
            raise _refuted(after(at), bound.total, _OWN_STRATEGY, self._plays[at].total)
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

    def _leaves(
        self, at: str, position: Position, goal: Goal, guess: int, bounds: list[int]
    ) -> Bound:
        """The bound of a guess at the deepest level of the evidence, whose parts are leaves."""
        text = self._game.text(guess)
        name = f"the guess {text} {after(at)}"
        goal = goal.after_guess()
        parts = position.outline(guess, goal.left)
        if len(parts) != len(bounds):
            raise WrongEvidence(f"{name} has {len(parts)} parts, but {len(bounds)} bounds")
        is_played = at in self._plays and self._plays[at].guess == guess
        totals = []
        for part, (reply, (size, floor, in_turn)) in enumerate(parts.items()):
            bound = bounds[part]
            totals.append(max(bound, floor))
            leaf = Leaf(at, position, guess, text, reply, part, size, goal, bound, bound <= floor)
            if is_played and bound > self._plays[leaf.rows].total:
                raise leaf.refuted(_OWN_STRATEGY, self._plays[leaf.rows].total)
            # Guessing the candidates in turn is always allowed, and wins within `size` guesses.
            if bound > in_turn and (goal.left is None or size <= goal.left):
                raise leaf.refuted("guessing its codes in turn at most", in_turn)
            if bound:
                self.leaves.append(leaf)
        return Bound(add_up(position.weight, totals), f"the parts of {name} add up to no more")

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
        twins = _Twins(position, {} if self._game.hard else shown)
        play = self._plays.get(at)
        left = goal.after_guess().left
        bounds = []
        for members in (each.tolist() for each in np.split(guesses[order], starts[1:])):
            found = [shown[guess] for guess in members if guess in shown]
            if not found:
                parts = position.outline(members[0], left).values()
                sizes = [part.size for part in parts]
                if sizes == [len(position)] and goal.first is None:
                    continue  # The guess tells nothing, so a strategy does better without it.
                total = add_up(position.weight, [part.floor for part in parts])
                gap = f"there is no evidence for the guess {self._game.text(members[0])}"
                missing = Bound(total, f"{gap} {after(at)}", is_missing=True)
                found = [twins.find(members, sizes) or missing]
            bounds.append(bound := max(found))
            if play and play.guess in members and bound.total > play.total:
                name = f"with the guess {self._game.text(play.guess or 0)} {after(at)}"
                raise _refuted(name, bound.total, _OWN_STRATEGY, play.total)
        return min(bounds, key=lambda bound: (bound.total, not bound.is_missing))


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
        found = defaultdict(list)
        for guess in self._shown:
            parts = self._position.outline(guess, None).values()
            found[tuple(sorted(part.size for part in parts))].append(guess)
        return found

    def _split(self, guess: int) -> frozenset[bytes]:
        return frozenset(part.tobytes() for part in self._position.parts(guess).values())
