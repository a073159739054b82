"""What a search knows: bounds and plans for positions, and for the guesses tried in them.

A lower bound only ever rises, and a plan only ever improves. So the results of steps may arrive in
any order, twice, or not at all.
"""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator
from itertools import compress

from keypeg._candidates.codec import Codec
from keypeg._core import NEVER, Constraints
from keypeg._errors import KeypegError
from keypeg._model.tree import MAX_DEPTH
from keypeg._search.runs.evidence import (
    Build,
    Evidence,
    Guesses,
    can_list,
    depth_for,
    floor_of,
    guess_total,
    this_build,
)
from keypeg._search.runs.preorder import (
    NO_PLAN,
    Packed,
    breaks_hard_mode,
    first_to_guess,
    joined,
    one_or_two,
)
from keypeg._search.runs.steps import Outcome, PartBounds, Path, Terms
from keypeg._search.runs.tuning import FEW_OPENINGS


def unsound() -> KeypegError:
    return KeypegError(
        "the search is stopped, because a plan beat its own lower bound; that is a fault in "
        "keypeg, in a worker or in the checkpoint"
    )


class ProofNode:
    """A position in the proof. Its least total lies from `lower` to `total`, the total of `plan`.

    Once the position is `split`, its guesses are refuted one by one. A guess that is too costly for
    one search gets a branch, which has a node for each of its parts. A finished branch is dropped,
    except at the start.

    `depth` says how many guesses further a checkpoint's evidence goes. At depth 2, every class of
    guess has a branch in `openings`. At depth 1, every class has its leaves in `evidence`. The
    search writes to those but does not read them, so it takes the same steps without a checkpoint.
    Only a node that was `resumed` from a file also reads them.
    """

    # These defaults stand in the class, since a word game makes thousands of nodes and most of
    # them never change any.
    plan = NO_PLAN
    sketched = False
    width = 0  # The widest search for a plan here had this width.
    split = False
    # The next run should split this guess. The value b"" means that it should split the position.
    split_next: bytes | None = None
    evidence: Evidence | None = None
    resumed = False
    listed_under = 0  # `moves` has every guess that may total under this.
    shortlisted = 0  # The race asked for this many guesses in `shortlist`.
    target = NEVER  # The proof needs this lower bound here.
    # These count what was spent here and in the nodes below. `work` leaves out the widening, but
    # `seconds` includes it.
    work = widening_work = 0
    seconds = widening_seconds = 0.0
    listing_work = 0  # The shortlist took this much work to make.
    move_work = 0.0  # The guesses that were lately tried here took this much work on average.

    def __init__(
        self,
        codec: Codec,
        path: Path,
        codes: bytes,
        constraints: Constraints,
        depth: int = 0,
        forced: bytes | None = None,
    ) -> None:
        self.codec, self.path, self.codes, self.constraints = codec, path, codes, constraints
        self.depth = depth
        self.forced = forced  # If this is given, it is the only guess allowed.
        self.size, self.weight = codec.count(codes), codec.weight(codes)
        self.fitting = constraints.fitting  # Whether any plan that keeps the cap will do.
        self.lower = floor_of(codec, codes, constraints.left)
        self.supported = self.lower  # The evidence shows this lower bound.
        self.moves: list[bytes] = []  # The guesses to refute, with the most promising first.
        self.shortlist: list[bytes] = []  # The best few guesses, for the race.
        self.bounds: dict[bytes, int] = {}  # A lower bound for each guess.
        # A checkpoint must store the bounds of these guesses, since no evidence holds them.
        self.tried: dict[bytes, None] = {}
        # The bounds shown so far for the parts of each guess that may be searched again.
        self.reached: dict[bytes, PartBounds] = {}
        # The work spent on each search here that was cut short, by its guess or by b"".
        self.unfinished: dict[bytes, int] = {}
        self.branches: dict[bytes, Branch] = {}
        self.openings: dict[bytes, Branch] = {}
        self._weakest = b""  # This move had the least bound when they were last compared.
        if self.lower == NEVER:
            return
        if self.size <= 2 and not forced:
            self.plan = one_or_two(codec, codes)
            return
        if depth > 0:
            guesses = Guesses(codec, codes, constraints, forced)
            if depth == 1:
                self.evidence = Evidence(guesses, constraints)
            else:
                self.openings = {guess: self._new_branch(guess) for guess in guesses.sizes}
            self.add_up_evidence()
        if forced:
            self.split, self.listed_under, self.moves = True, NEVER, [forced]
            self.branch(forced)

    @property
    def total(self) -> int:
        return self.plan.total

    @property
    def preorder(self) -> bytes:
        return self.plan.preorder

    @property
    def terms(self) -> Terms:
        return Terms(self.constraints.left, self.constraints.free, self.fitting)

    @functools.cached_property
    def listable(self) -> bool:
        """Whether its guesses are few enough to be handed out one by one."""
        return can_list(self.codec, self.codes, self.constraints)

    def reaches(self, target: int) -> bool:
        """Whether the total is known to be at least `target`, or is known exactly.

        If the only question is whether the cap can be kept, any plan answers it.
        """
        total = self.plan.total
        return self.lower >= target or self.lower >= total or (self.fitting and total < NEVER)

    @property
    def sound(self) -> bool:
        """False if its plan beats its own lower bound, which shows a fault. Such a node is never
        dropped, so that the fault gets reported."""
        first = self.preorder[: self.codec.pegs]
        return max(self.lower, self.supported, self.bound(first)) <= self.total

    def bound(self, guess: bytes) -> int:
        """A lower bound on the total of any plan that starts with this guess."""
        if self.resumed and self.evidence:
            return max(self.evidence.totals.get(guess, 0), self.bounds.get(guess, 0))
        return self.bounds.get(guess, 0)

    def part_bounds(self, guess: bytes) -> PartBounds:
        """The bounds already known for the guess's parts, from which a search may start."""
        if (branch := self.branches.get(guess)) and not branch.inherited:
            return tuple((reply, part.lower) for reply, part in branch.parts.items())
        if self.resumed and self.evidence and guess in self.evidence.totals:
            return self.leaves(guess)
        return self.reached.get(guess, ())

    def leaves(self, guess: bytes) -> PartBounds:
        """The bounds that the evidence holds for the guess's parts."""
        if self.evidence is None:
            parts = self.openings[guess].parts
            return tuple((reply, part.supported) for reply, part in parts.items())
        guesses = self.evidence.guesses
        replies = compress(guesses.replies(guess), guesses.sizes[guess])
        return tuple(zip(replies, self.evidence.leaves[guess], strict=True))

    def parts_of(self, guess: bytes) -> dict[int, bytes]:
        """The guess's parts by reply. Raises `ValueError` if no search would try the guess here."""
        if (
            self.forced not in (None, guess)
            or self.constraints.left == 0
            or len(self.path) == MAX_DEPTH
            or breaks_hard_mode(self.codec, self.constraints.rows, guess)
        ):
            raise ValueError("the goal leaves no room for this guess")
        parts, wins = self.codec.open_parts(self.codes, guess)
        if not wins and not self.forced and (self.constraints.free == 0 or len(parts) == 1):
            raise ValueError("the guess is a probe that is barred, or that tells nothing")
        return parts

    def _new_branch(self, guess: bytes) -> Branch:
        after, depth = functools.partial(self.constraints.after, guess), self.depth - 1
        nodes = {
            reply: ProofNode(self.codec, (*self.path, (guess, reply)), codes, after(reply), depth)
            for reply, codes in self.parts_of(guess).items()
        }
        return Branch(guess, self.weight, nodes)

    def branch(self, guess: bytes) -> Branch:
        """The guess's branch, which is made if there is none yet."""
        if guess not in self.branches:
            branch = self.openings.get(guess) or self._new_branch(guess)
            branch.raise_parts(self.part_bounds(guess))
            self.branches[guess] = branch
            # A branch splits any position but the start, whose branches may be only for the race.
            self.split |= bool(self.path)
            if self.evidence:
                self.evidence.add_guess(guess)
            # The parts may all be too small to need a step, and then nothing else would add them
            # up.
            if not self.path:
                self.back_up(guesses=[guess])
        return self.branches[guess]

    def offer(self, plan: Packed) -> bool:
        """Keep a plan if it is better, and return whether it was kept.

        If the only question is whether the cap can be kept, the first plan is enough.
        """
        if better := plan.total < self.total and (self.total == NEVER or not self.fitting):
            self.plan = plan
        return better

    def raise_bound(self, guess: bytes, lower: int, *, tried: bool = True) -> bool:
        """Raise a guess's bound, and return whether it rose. No evidence holds a `tried` one."""
        if rose := lower > self.bound(guess):
            self.bounds[guess] = min(lower, NEVER)
            if tried:
                self.tried[guess] = None
        return rose

    def record(self, outcome: Outcome) -> bool:
        """Store a step's outcome. Returns whether it added anything that a checkpoint keeps."""
        step, before = outcome.step, (self.lower, self.width)
        gained = self.offer(outcome.plan)
        for guess, bounds, _ in outcome.trials:
            lower = self.weight + sum(bounds.values())
            gained |= self.raise_bound(guess, lower, tried=self.depth <= 0 and not self.forced)
            if guess in self.branches:
                self.branches[guess].raise_parts(bounds.items())
            # The opening may get a branch later.
            elif not self.path and len(self.moves) <= FEW_OPENINGS:
                self.reached[guess] = tuple(bounds.items())
        if outcome.trials and not outcome.finished:
            guess, bounds, _ = outcome.trials[-1]
            self.reached[guess] = tuple(bounds.items())
        self.record_leaves(outcome)
        if step.kind == "bound":
            self.lower = max(self.lower, outcome.lower)
        elif step.kind == "widen" and outcome.finished:
            self.sketched, self.width = True, max(self.width, step.width)
        elif step.kind == "list" and outcome.finished and step.width:
            self.shortlisted, self.shortlist = step.width, [*outcome.moves]
            self.listing_work = outcome.work
        elif step.kind == "list" and outcome.finished:
            self.listed_under, self.moves, self._weakest = step.target, [*outcome.moves], b""
            self.bounds |= {g: n for g, n in outcome.moves.items() if n > self.bounds.get(g, 0)}
        return gained or before != (self.lower, self.width)

    def record_leaves(self, outcome: Outcome) -> None:
        if evidence := self.evidence:
            for guess, bounds, _ in outcome.trials:
                if bounds and guess in evidence.leaves:
                    evidence.raise_leaves(guess, [*bounds.values()], outcome.build)

    def back_up(self, build: Build | None = None, guesses: Iterable[bytes] | None = None) -> None:
        """Update the bounds and the plan from the branches of these guesses, or from all of them.

        Then drop what is no longer needed: the branch of a refuted guess, and all that is known
        about the guesses of a solved position.
        """
        for guess in list(self.branches) if guesses is None else guesses:
            branch = self.branches[guess]
            if self.evidence:
                branch.sync_leaves(self.evidence, build or this_build(), both_ways=self.resumed)
            branch.add_up()
            if branch.total < self.total:
                self.offer(branch.plan)
            tried = self.depth <= 0 or (self.depth == 1 and branch.inherited)
            self.raise_bound(guess, branch.lower, tried=tried and not self.forced)
            if self.path and self.bound(guess) >= min(self.target, self.total) and branch.sound:
                del self.branches[guess]
        self.add_up_evidence()
        if self.resumed:
            self.lower = max(self.lower, self.supported)
        if not self._weakest or self.bound(self._weakest) > self.lower:
            self.lower = max(self.lower, self._least_bound())
        if self.split_next and self.bound(self.split_next) >= min(self.target, self.total):
            self.split_next = None
        if self.path and self.split and self.reaches(NEVER) and all(n.sound for n in self.walk()):
            self.split, self.split_next, self.listed_under, self.moves = False, None, 0, []
            self.bounds, self.tried, self.reached, self.branches = {}, {}, {}, {}

    def _least_bound(self) -> int:
        """The least bound of any guess. Until the moves are listed, only a checkpoint has one."""
        if self.moves:
            self._weakest = min(self.moves, key=self.bound)
            return min(self.listed_under, self.bound(self._weakest))
        if self.resumed and self.bounds and self.depth > 0 and not self.listed_under:
            return min(map(self.bound, self.evidence.totals if self.evidence else self.openings))
        return self.listed_under

    def add_up_evidence(self) -> None:
        if self.evidence:
            self.supported = max(self.supported, self.evidence.lower)
        elif self.openings:
            least = min(branch.supported for branch in self.openings.values())
            self.supported = max(self.supported, least)

    def along(self, path: Path) -> list[ProofNode] | None:
        """The nodes from this one to the end of a path, or `None` if a branch on it was dropped."""
        nodes = [self]
        for guess, reply in path:
            if guess not in nodes[-1].branches:
                return None
            nodes.append(nodes[-1].branches[guess].parts[reply])
        return nodes

    def walk(self) -> Iterator[ProofNode]:
        """Yield every node from here down, children first, in an order that is always the same."""
        for _, branch in sorted((self.openings | self.branches).items()):
            for part in branch.parts.values():
                yield from part.walk()
        yield self


class Roots(dict[int, ProofNode]):
    """Maps each cap to the root of its proof. A root is made when it is first asked for."""

    def __init__(
        self, codec: Codec, codes: bytes, constraints: Constraints, first: bytes | None
    ) -> None:
        self.codec, self.codes, self.constraints, self.first = codec, codes, constraints, first
        # Whether any bound came from a version 1 checkpoint, which has no evidence.
        self.inherited = False

    @functools.cached_property
    def depth(self) -> int:
        """How many guesses deep the evidence goes.

        A checkpoint that has its own depth assigns it before any root is made. A search with no
        checkpoint assigns 0.
        """
        return depth_for(self.codec, self.codes, self.constraints, self.first)

    @property
    def has_evidence(self) -> bool:
        return self.depth > 0 and not self.inherited

    def is_beyond_evidence(self, node: ProofNode) -> bool:
        """Whether a checkpoint has no evidence for the node, and so stores its bound as it is."""
        return node.depth < 0 or self.depth == 0

    def __missing__(self, left: int) -> ProofNode:
        constraints = self.constraints.with_left(left)
        root = self[left] = ProofNode(
            self.codec, (), self.codes, constraints, self.depth, self.first
        )
        return root

    @property
    def main(self) -> ProofNode:
        """The root that has the goal's own cap."""
        return self[self.constraints.left]

    @property
    def plan(self) -> Packed:
        """The plan of the lowest cap that has one. Its preorder always includes its first guess."""
        if not (kept := [cap for cap, root in self.items() if root.total < NEVER]):
            return NO_PLAN
        plan = self[min(kept)].plan
        return plan._replace(preorder=plan.preorder or first_to_guess(self.codec, self.codes))

    def walk(self) -> list[tuple[ProofNode, ProofNode]]:
        """Every node, with its root."""
        return [(root, node) for _, root in sorted(self.items()) for node in root.walk()]


class Branch:
    """A guess in a position, with a node for each part that it does not win, in order of reply.

    `weight` is that of the position's secrets. `lower` and `total` change only when `add_up` runs.
    """

    # The parts' bounds may rest on a version 1 checkpoint, so they cannot serve as evidence.
    inherited = False
    # The guess was too costly to refute in one search. Other branches were made for their plans.
    is_needed = False

    def __init__(self, guess: bytes, weight: int, parts: dict[int, ProofNode]) -> None:
        self.guess, self.weight, self.parts = guess, weight, parts
        self.by_size = sorted(parts.values(), key=lambda part: part.size)
        self.add_up()

    def add_up(self) -> None:
        self.lower = guess_total(self.weight, [part.lower for part in self.by_size])
        self.total = guess_total(self.weight, [part.plan.total for part in self.by_size])

    def raise_parts(self, bounds: Iterable[tuple[int, int]]) -> None:
        for reply, bound in bounds:
            self.parts[reply].lower = max(self.parts[reply].lower, bound)
        self.add_up()

    def unsolved(self) -> list[ProofNode]:
        """The parts whose totals are not known yet, with the smallest first."""
        return [part for part in self.by_size if not part.reaches(NEVER)]

    @property
    def supported(self) -> int:
        return guess_total(self.weight, [part.supported for part in self.by_size])

    @property
    def plan(self) -> Packed:
        return joined(self.guess, self.weight, [part.plan for part in self.parts.values()])

    @property
    def sound(self) -> bool:
        return all(node.sound for part in self.by_size for node in part.walk())

    def sync_leaves(self, evidence: Evidence, build: Build, *, both_ways: bool) -> None:
        """Copy each part's bound to its leaf, which stands for the same codes. With `both_ways`,
        the part also gets the leaf's bound."""
        if not self.inherited:
            evidence.raise_leaves(self.guess, [part.lower for part in self.parts.values()], build)
        for part, leaf in zip(self.parts.values(), evidence.leaves[self.guess], strict=True):
            part.lower, part.supported = max(part.lower, leaf if both_ways else 0), leaf
