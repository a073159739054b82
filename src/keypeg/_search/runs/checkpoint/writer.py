"""Turns what a proof knows into the facts of a checkpoint."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any
from weakref import WeakKeyDictionary

from keypeg._candidates.position import Position
from keypeg._core import NEVER
from keypeg._search.runs.evidence import Build
from keypeg._search.runs.proof import ProofNode, Roots

Fact = dict[str, Any]


class Writer:
    def __init__(self, position: Position, roots: Roots) -> None:
        self.game, self.codec, self.roots = position.game, roots.codec, roots
        self.builds: dict[Build, int] = {}
        self._strategy = b""
        # For each node, the total of its plan and the bounds of its guesses, as last written.
        self._saved: WeakKeyDictionary[ProofNode, tuple[int, dict[bytes, int]]] = (
            WeakKeyDictionary()
        )

    def everything(self) -> Iterator[Fact]:
        """Yield the facts of a compact file. Positions are always in the same order, and each claim
        follows its evidence."""
        self._strategy = b""
        self._saved.clear()
        for build, number in self.builds.items():
            yield {"build": number, **build._asdict()}
        yield from self._new_strategy()
        nodes = self.roots.walk()
        for root, node in nodes:  # These marks come first, since they change what later facts mean.
            marked = sorted(guess for guess, branch in node.branches.items() if branch.inherited)
            if marked and node.depth == 1:
                guesses = list(map(self.codec.decode, marked))
                yield self._at(root, node) | {"inherited_branches": guesses}
        for root, node in nodes:
            if node.size <= 2 and not node.forced:
                continue
            # A cap that is kept needs only its plan.
            kept = root.fitting and root.total < NEVER
            if node.evidence and not kept:
                yield from self._evidence(root, node, node.evidence.leaves)
            yield from self._state(root, node)
            if node.depth > 0 and not kept:
                yield self._at(root, node) | {"lower": node.supported}

    def mark_saved(self) -> None:
        """Count all of a proof as saved, once it has been read. The book's plans need no saving."""
        for _, node in self.roots.walk():
            self._saved[node] = node.total, dict(node.bounds)
            if node.evidence:
                node.evidence.unsaved.clear()

    def changes(self, root: ProofNode, nodes: Iterable[ProofNode]) -> Iterator[Fact]:
        """Yield the facts about these nodes that have not been written yet."""
        for node in nodes:
            if node.evidence and node.evidence.unsaved:
                yield from self._evidence(root, node, node.evidence.unsaved)
            yield from self._state(root, node)
        yield from self._new_strategy()

    def _at(self, root: ProofNode, node: ProofNode) -> Fact:
        codec, text = self.codec, self.game.rule.text
        rows = (f"{codec.decode(guess)}={text(codec.replies[reply])}" for guess, reply in node.path)
        capped = root.constraints.left != self.roots.constraints.left
        return {"at": " ".join(rows)} | ({"left": root.constraints.left} if capped else {})

    def _new_strategy(self) -> Iterator[Fact]:
        if (strategy := self.roots.plan.preorder) != self._strategy:
            self._strategy = strategy
            yield {"strategy": self.codec.decode(strategy)}

    def _evidence(
        self, root: ProofNode, node: ProofNode, guesses: Iterable[bytes]
    ) -> Iterator[Fact]:
        assert node.evidence
        for build, leaves in sorted(node.evidence.by_build(guesses).items()):
            if build not in self.builds:
                self.builds[build] = max(self.builds.values(), default=-1) + 1
                yield {"build": self.builds[build], **build._asdict()}
            shown = {self.codec.decode(guess): bounds for guess, bounds in leaves.items()}
            yield self._at(root, node) | {"build": self.builds[build], "evidence": shown}
        node.evidence.unsaved = set()

    def _state(self, root: ProofNode, node: ProofNode) -> Iterator[Fact]:
        """Yield the facts that only a resumed run needs. A plan, or a guess's bound, is written
        only if it has changed."""
        at, decode = self._at(root, node), self.codec.decode
        total, bounds = self._saved.get(node, (NEVER, {}))
        # The root's plan is written as the strategy instead, unless its cap is lower than the
        # goal's.
        if node.total < total and node.preorder and (node.path or "left" in at) and not node.forced:
            yield at | {"plan": decode(node.preorder)}
        fact: Fact = {"width": node.width} if node.width else {}
        # Where there is evidence, a bound that it does not hold must have been inherited.
        prefix = "inherited_" if node.depth > 0 else ""
        if self.roots.is_beyond_evidence(node):
            fact["lower"] = node.lower
        elif self.roots.inherited and (node.lower > node.supported or not node.path):
            fact["inherited"] = node.lower
        for guess in sorted(node.tried):
            if bounds.get(guess) != node.bounds[guess]:
                bounds[guess] = node.bounds[guess]
                by_bound = fact.setdefault(f"{prefix}guesses", {})
                by_bound.setdefault(str(bounds[guess]), []).append(decode(guess))
        self._saved[node] = node.total, bounds
        if node.depth <= 0 and (node.split or node.split_next is not None):
            fact["split"] = True
        needed = [guess for guess, branch in node.branches.items() if node.path or branch.is_needed]
        if node.depth < 2 and (split := {*needed, *filter(None, [node.split_next])}):
            fact["branches"] = list(map(decode, sorted(split)))
        if node.seconds >= 0.001:
            fact["spent"] = [round(node.seconds, 3), round(node.widening_seconds, 3)]
        if fact:
            yield at | fact
