"""Which steps would advance a proof. It has no state, so a resumed run plans the same."""

from __future__ import annotations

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
    """A step that is wanted. One that refutes may be shared out, some guesses to each task."""

    node: ProofNode
    kind: StepKind
    target: int
    guesses: Iterable[bytes] = ()
    width: int = 0


def plan_for(node: ProofNode, width: int, small: int = tuning.SMALL) -> Request:
    if node.size <= small:
        return Request(node, "bound", node.total)
    return Request(node, "widen", node.total, width=width)


def is_quick(root: ProofNode) -> bool:
    """Whether the whole proof is still being tried in one piece."""
    if root.split or root.branches:
        return False
    return root.fitting or (root.size <= tuning.QUICK_CODES and root.work < tuning.QUICK_PATIENCE)


def is_cheap_to_list(root: ProofNode) -> bool:
    """That takes about as much work as the race's shortlist did."""
    cheap = tuning.LISTING_SHARE * (root.work + root.widening_work)
    return root.listing_work <= max(cheap, tuning.LEAST_SLICE)


def has_few_openings(root: ProofNode) -> bool:
    return root.listed_under > 0 and len(root.moves) <= tuning.FEW_OPENINGS


def patience(node: ProofNode, kind: StepKind) -> int:
    """The work after which a search is split, even if nothing else calls for that."""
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
    """Early moves cost far more than late ones, so a sample has them closer together."""
    ranks = [*tuning.FIRST_SAMPLED_RANKS]
    while ranks[-1] < count:
        ranks.append(2 * ranks[-1])
    return [rank for rank in ranks if rank < count - 1] + [count - 1] * (count > 0)


class Planner:
    """With `sample`, only a few moves of each position are tried, in a random order.

    A planner that is not `main` serves an interim target: it sets no node's `target`, and improves
    no plans. An `eager` one serves a cluster, and splits even the cheap searches near the start.
    """

    def __init__(
        self, root: ProofNode, *, main: bool = True, sample: bool = False, eager: bool = False
    ) -> None:
        self.root, self.main, self.eager, self.rng = root, main, eager, None
        self.is_beside_race = False  # The race then widens the openings, in a better order.
        if sample:
            import random

            self.rng = random.Random(0)

    def requests(self, node: ProofNode, target: int) -> Iterator[Request]:
        """Most urgent first. All of them may run at once."""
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
        """Until some strategy keeps the goal's cap, the race alone looks for good plans."""
        return bool(node.path) and not node.fitting and self.root.total == NEVER

    def _for_start(self, target: int) -> Iterator[Request]:
        """The best first guess comes first, since its total is the target for the rest."""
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
        if not root.split:
            whole = [Request(root, "bound", target)]
            yield from self._for_branch(leader[0], target) if leader else whole
        elif self.rng and has_few_openings(root):
            yield from self._for_sample(branches, target)
        else:
            # Under a low target, or among many guesses, the core shares out slack better.
            by_parts = has_few_openings(root) and (self.main or self.eager or root.resumed)
            kept = [each for each in branches if by_parts or each.is_needed or each in leader]
            yield from self._for_moves(root, target, kept)

    def _for_sample(self, branches: list[Branch], target: int) -> Iterator[Request]:
        """Plans for them all would take a large game's whole time, so there the best goes first."""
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

    def _for_moves(
        self, node: ProofNode, target: int, branches: list[Branch] | None = None
    ) -> Iterator[Request]:
        """Even a whole proof tries the sample first, which shows how long the rest will take."""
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
        whole = (each for each in order if node.bound(each) < target and each not in split)
        yield Request(node, "refute", target, whole)

    def _for_branch(self, branch: Branch, budget: int) -> Iterator[Request]:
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
        """Every part needs a plan first, since the plans show how much to ask of each.

        A close opening has little slack, and poor plans would share it out wrongly.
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


def _next_width(node: ProofNode) -> int | None:
    """A guess costs far more to refute under the target of a poor plan."""
    if node.width < tuning.FIRST_WIDTH:
        return tuning.FIRST_WIDTH
    due = node.widening_work < tuning.WIDENING_SHARE * node.work
    return 2 * node.width if due and node.width < tuning.MOST_WIDTH else None
