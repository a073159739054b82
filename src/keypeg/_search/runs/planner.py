"""Decides which steps would advance a proof.

It goes only by what the proof's nodes hold, so a resumed run can go on from a checkpoint.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple, TypeVar

from keypeg._core import NEVER
from keypeg._search.runs import slack, tuning
from keypeg._search.runs.proof import Branch, ProofNode
from keypeg._search.runs.steps import StepKind
from keypeg._search.session import ALL_WORK

T = TypeVar("T")


class Request(NamedTuple):
    """A step that is wanted. The guesses of a `refute` may be shared among several tasks."""

    node: ProofNode
    kind: StepKind
    target: int
    guesses: Iterable[bytes] = ()
    width: int = 0


def plan_for(node: ProofNode, width: int, small: int = tuning.SMALL) -> Request:
    """Ask for a better plan at this width, or for the best plan if the position is small."""
    if node.size <= small:
        return Request(node, "bound", node.total)
    return Request(node, "widen", node.total, width=width)


def is_quick(root: ProofNode) -> bool:
    """Whether the search is still trying to solve the start in one piece."""
    if root.split or root.branches:
        return False
    return root.fitting or (root.size <= tuning.QUICK_CODES and root.work < tuning.QUICK_PATIENCE)


def is_cheap_to_list(root: ProofNode) -> bool:
    """Whether to list every opening now. That takes about as much work as the shortlist did."""
    cheap = tuning.LISTING_SHARE * (root.work + root.widening_work)
    return root.listing_work <= max(cheap, tuning.LEAST_SLICE)


def has_few_openings(root: ProofNode) -> bool:
    return root.listed_under > 0 and len(root.moves) <= tuning.FEW_OPENINGS


def patience(node: ProofNode, kind: StepKind) -> int:
    """The work after which a search is split, even if no allowance or deadline calls for that."""
    if kind == "refute" and not node.path and has_few_openings(node):
        return tuning.PATIENCE
    if kind != "bound" or len(node.path) > 1 or (node.path and node.codec.on_table):
        return ALL_WORK
    if not node.path and is_quick(node) and not node.fitting:
        return tuning.QUICK_PATIENCE
    if not node.path and node.total < NEVER:
        return ALL_WORK
    work = tuning.PATIENCE if node.path else tuning.CAP_PATIENCE
    return work if node.work < work or node.listable else ALL_WORK


def sampled_ranks(count: int) -> list[int]:
    """The places that a sample takes from a list of so many guesses, including the last."""
    ranks = [*tuning.FIRST_SAMPLED_RANKS]
    while ranks[-1] < count:
        ranks.append(2 * ranks[-1])
    return [rank for rank in ranks if rank < count - 1] + [count - 1] * (count > 0)


class Planner:
    """Makes the requests for a proof.

    - The `main` planner serves the whole proof. The other serves an interim target, so it sets no
      node's `target` and improves no plan.
    - With `sample`, only a few guesses of each position are tried, in a random order.
    - An `eager` planner serves a cluster. It splits even the cheap searches near the start, so that
      every worker has something to do.
    """

    def __init__(
        self, root: ProofNode, *, main: bool = True, sample: bool = False, eager: bool = False
    ) -> None:
        self.root, self.main, self.eager, self.rng = root, main, eager, None
        # While a race runs, widening the openings is left to it, since it has a better order.
        self.is_beside_race = False
        if sample:
            import random

            self.rng = random.Random(0)

    def requests(self, node: ProofNode, target: int) -> Iterator[Request]:
        """The steps toward a target at this node, the most urgent first. All may run at once."""
        if self.main:
            node.target = target
        if node.reaches(target):
            return
        target = min(target, node.total)
        if not node.path and not is_quick(node):
            yield from self._for_start(target)
        elif node.width == 0 and node.size > tuning.SMALL and not self._only_asks_to_fit(node):
            yield plan_for(node, tuning.FIRST_WIDTH if node.path else tuning.QUICK_WIDTH)
        elif not node.split:
            yield Request(node, "bound", target)
        else:
            if self.main and node.total < NEVER and (width := _next_width(node)):
                yield plan_for(node, width)
            yield from self._for_moves(node, target)

    def _only_asks_to_fit(self, node: ProofNode) -> bool:
        """Until some strategy keeps the goal's cap, the proof asks only whether a part can keep it.
        Looking for good plans is left to the race."""
        return bool(node.path) and not node.fitting and self.root.total == NEVER

    def _for_start(self, target: int) -> Iterator[Request]:
        """The best opening is solved first, since its total is the target for all the others.

        Solving parts lowers an opening's total, so the leader can stay ahead only because it gets
        the work. To solve the wrong opening costs several times as much as to refute it, so a long
        proof works on the favorite instead.
        """
        root = self.root
        if root.total == NEVER and not root.split and root.work < tuning.CAP_PATIENCE:
            yield Request(root, "bound", NEVER)
            return
        if has_few_openings(root) and self.main and self._is_long:
            for guess in root.moves:
                if root.bound(guess) < target:
                    root.branch(guess)
        branches = [branch for guess, branch in root.branches.items() if root.bound(guess) < target]
        if not root.fitting:
            branches.sort(key=lambda branch: branch.total if self.main else branch.lower)
        leader = [branch for branch in branches[:1] if self.main and branch.total == target]
        if not leader or root.split or self.rng or is_cheap_to_list(root):
            root.split = root.split or root.listable
        rivals = [each for each in branches if each.total < NEVER] if self._has_favorite else []
        if not root.split:
            whole = [Request(root, "bound", target)]
            yield from self._for_branch(leader[0], target) if leader else whole
        elif self.rng and has_few_openings(root):
            yield from self._for_sample(branches, target)
        elif plans := [request for branch in rivals for request in self._plans(branch)]:
            yield from plans
        elif rivals and _hope(favorite := min(rivals, key=_hope)) < target:
            yield from self._for_branch(favorite, favorite.total)
        else:
            # Under an interim target, or among many openings, the core shares out slack better than
            # plans do. An opening is then refuted in one search, unless it leads or was too costly.
            by_parts = has_few_openings(root) and (self.main or self.eager or root.resumed)
            kept = [each for each in branches if by_parts or each.is_needed or each in leader]
            yield from self._for_moves(root, target, kept)

    def _for_sample(self, branches: list[Branch], target: int) -> Iterator[Request]:
        """Sample the openings. All of them get plans first, except in a large game. There the plans
        would take all the time, so the openings are sampled at once, with the best first."""
        sample = [branches[rank] for rank in sampled_ranks(len(branches))]
        if self.root.size <= tuning.SAMPLE_PLANNED_CODES:
            if plans := [request for branch in branches for request in self._plans(branch)]:
                yield from plans
                return
            sample = self._shuffled(sample)
        for branch in sample:
            yield from self._for_branch(branch, target)

    @property
    def _is_long(self) -> bool:
        return self.root.work > tuning.LONG_PROOF or self.eager or self.rng is not None

    @property
    def _has_favorite(self) -> bool:
        """Whether to solve the favorite first. That repays its plans only in a long search for the
        least total among few openings. A race makes its own choice, and a cluster works on every
        opening at once."""
        is_alone = self.main and not (self.eager or self.is_beside_race)
        return is_alone and self._is_long and has_few_openings(self.root) and not self.root.fitting

    def _for_moves(
        self, node: ProofNode, target: int, branches: list[Branch] | None = None
    ) -> Iterator[Request]:
        """Refute the guesses of a split position: first those with branches, and then the others.

        Even a whole proof begins the others with a sample, which shows how long the rest will take.
        """
        if node.listed_under < target:
            yield Request(node, "list", max(target, min(node.target, node.total)))
            return
        branches = list(node.branches.values()) if branches is None else branches
        for branch in branches:
            if node.bound(branch.guess) < target:
                yield from self._for_branch(branch, target)
        sample = [node.moves[rank] for rank in sampled_ranks(len(node.moves))]
        sampled, split = set(sample), {branch.guess for branch in branches}
        rest = (guess for guess in node.moves if guess not in sampled)
        order = self._shuffled(sample) if self.rng else chain(sample, rest)
        if node.fitting and node.unfinished and not self.rng:
            order = _in_turns(node)
        whole = (each for each in order if node.bound(each) < target and each not in split)
        yield Request(node, "refute", target, whole)

    def _for_branch(self, branch: Branch, budget: int) -> Iterator[Request]:
        """Bound the parts of a guess, so that together they reach the budget."""
        if plans := self._plans(branch):
            yield from plans
            return
        targets = slack.targets(branch, budget)
        costly = min((p.size for p in branch.by_size if p.work > tuning.COSTLY), default=NEVER)
        for part in self._shuffled(list(targets)) if self.rng else targets:
            is_costly = part.size >= costly or (self.eager and part.size > tuning.SMALL)
            if is_costly and not part.split and patience(part, "bound") < ALL_WORK:
                part.split = part.listable
            yield from self.requests(part, targets[part])

    def _plans(self, branch: Branch) -> list[Request]:
        """The plans that a branch needs before its parts are bounded.

        Every part needs one, since their totals show how much to ask of each part. An opening that
        is close to the leader gets wider plans, since poor ones would share out its little slack
        wrongly.
        """
        root, parts = self.root, branch.unsolved()
        if root.fitting or root.total == NEVER or not parts:
            return []
        if len(parts[0].path) > 1:
            return [plan_for(part, tuning.FIRST_WIDTH) for part in parts if part.width == 0]
        fresh = [plan_for(part, 1) for part in parts if part.width == 0]
        is_close = branch.total - root.total < tuning.CLOSE * root.weight or branch.total == NEVER
        if fresh or not (self.main and self._is_long and is_close) or self.is_beside_race:
            return fresh
        return [plan_for(p, tuning.FIRST_WIDTH) for p in parts if p.width < tuning.FIRST_WIDTH]

    def _shuffled(self, items: Sequence[T]) -> list[T]:
        assert self.rng
        return self.rng.sample(items, len(items))


def _hope(branch: Branch) -> float:
    """What a guess's total is likely to fall to, once all its parts are solved."""
    return branch.total - sum(
        min(part.total - part.lower, tuning.PLAN_ERROR * part.weight / math.sqrt(part.width or 1))
        for part in branch.by_size
    )


def _next_width(node: ProofNode) -> int | None:
    """The width for the position's next plan, if one is due. That repays its cost, since a poor
    plan sets a high target, under which every guess costs far more to refute."""
    if node.width < tuning.FIRST_WIDTH:
        return tuning.FIRST_WIDTH
    due = node.widening_work < tuning.WIDENING_SHARE * node.work
    return 2 * node.width if due and node.width < tuning.MOST_WIDTH else None


def _in_turns(node: ProofNode) -> list[bytes]:
    """Put a position's guesses in order, when any one that keeps the cap will do.

    Finding a plan for a later guess is often far quicker than refuting a more promising one. So the
    guesses take turns. The second gets half the work of the first, the third a third, and so on.
    """
    due = {
        guess: rank * (node.unfinished.get(guess, 0) + tuning.FIRST_GUESS_TURN)
        for rank, guess in enumerate(node.moves, 1)
    }
    return sorted(due, key=due.__getitem__)
