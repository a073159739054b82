"""The plans that the book and a checkpoint already hold.

A proof starts from them. They also check a checkpoint, since no true lower bound is above a plan.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator

from keypeg._candidates.codec import codec_for
from keypeg._candidates.position import Position
from keypeg._core import NEVER, UNLIMITED
from keypeg._model.game_rows import rows_text
from keypeg._model.rows import Row
from keypeg._search import book
from keypeg._search.book.subtree import Subtree
from keypeg._search.runs.preorder import Packed, joined, replay
from keypeg._search.runs.proof import ProofNode
from keypeg._search.runs.tuning import MOST_WIDTH


class KnownPlans:
    def __init__(self, start: Position) -> None:
        self.start, self.codec = start, codec_for(start.game)
        # For each node, each plan that it was offered, with its first guess and its parts' totals.
        self._offered: dict[ProofNode, dict[bytes, tuple[bytes, list[int]]]] = {}

    def offer(self, node: ProofNode, preorder: bytes) -> None:
        """Offer a plan to a node and to the nodes below it. The preorder must include the first
        guess.

        Raises `ValueError` if the preorder is not a whole plan, or breaks the constraints.
        """
        if preorder not in self._offered.get(node, ()):
            guesses = iter(self.codec.each(preorder))
            self._offer(node, guesses)
            if next(guesses, None):
                raise ValueError("the plan goes on after its end")

    def _offer(self, node: ProofNode, guesses: Iterator[bytes]) -> Packed:
        first = next(guesses, b"")
        parts = node.parts_of(first)
        nodes = node.branches[first].parts if first in node.branches else {}
        plans = [
            self._offer(nodes[reply], guesses)
            if reply in nodes and nodes[reply].size > 2
            else replay(self.codec, codes, guesses, node.constraints.after(first, reply))
            for reply, codes in parts.items()
        ]
        node.offer(plan := joined(first, node.weight, plans))
        totals = [part.total for part in plans]
        self._offered.setdefault(node, {})[plan.preorder] = first, totals
        return plan

    def offer_book(self, root: ProofNode, is_late: Callable[[], bool] = bool) -> bool:
        """Offer the book's strategies that meet the goal, the best first. Return whether it has
        any.

        Once `is_late` returns true, stop as soon as one opening has a whole plan.
        """
        trees = book.subtrees(self.start)
        for tree in trees:
            if not (self.start.rows or root.forced or root.reaches(NEVER)):
                root.branch(self.codec.encode(tree.guess))  # This guess stands for its class.
            self._offer_subtree(root, tree)
            if is_late() and any(branch.plan.total < NEVER for branch in root.branches.values()):
                break
        return bool(trees)

    def _offer_subtree(self, node: ProofNode, tree: Subtree) -> None:
        """Offer a tree from the book under each renaming that starts it with a known guess."""
        codec, renamed = self.codec, []
        if node.size <= 2:
            return
        alike = [*node.branches, *node.tried]
        if node.resumed and node.evidence:
            alike += node.evidence.guesses.with_sizes_of(codec.encode(tree.guess))
        for guess in dict.fromkeys(alike):
            if playing := tree.playing(codec.decode(guess)):
                renamed.append(playing)
                for reply, part in (
                    node.branches[guess].parts.items() if guess in node.branches else ()
                ):
                    if after := playing.after(codec.replies[reply]):
                        self._offer_subtree(part, after)
        if node.forced and not renamed:
            return
        if (
            renamed
            and not node.path
            and not self.start.rows
            and not (node.resumed and node.evidence)
        ):
            return  # Its parts have their plans, so the whole need not be replayed.
        for each in renamed or [tree]:
            with contextlib.suppress(ValueError):
                self.offer(node, b"".join(self._preorder(node.codes, each)))
                node.width = max(node.width, MOST_WIDTH)

    def _preorder(self, codes: bytes, tree: Subtree | None) -> Iterator[bytes]:
        codec = self.codec
        assert tree, "the book's strategies are whole"
        yield (guess := codec.encode(tree.guess))
        for reply, part in codec.open_parts(codes, guess)[0].items():
            if len(part) > 2 * codec.pegs:
                yield from self._preorder(part, tree.after(codec.replies[reply]))

    def beaten(self, node: ProofNode) -> str | None:
        """If a known strategy beats a lower bound at this position, say how."""
        for guess, reply, lower, total in self._pairs(node):
            if lower > total:
                rows = self._rows([*node.path, *[(guess, reply)] * (reply >= 0)])
                where = f"after {rows_text(self.start.game, rows)}" if rows else "from the start"
                where += f", with the guess {self.codec.decode(guess)}" * bool(guess and reply < 0)
                claim = "claim that none keeps the cap" if lower == NEVER else f"bound of {lower}"
                return f"{where}, a known strategy with a total of {total} beats its {claim}"
        return None

    def _pairs(self, node: ProofNode) -> Iterator[tuple[bytes, int, int, int]]:
        """Yield a guess, a reply, a lower bound and a known total, for each bound that has a plan.

        The reply is -1 if the bound is for a whole guess. The guess is b"" if it is for the
        position.
        """
        yield b"", -1, node.lower, node.total
        for guess, totals in self._offered.get(node, {}).values():
            if node.evidence and guess in node.evidence.guesses.sizes:
                for (reply, leaf), total in zip(node.leaves(guess), totals, strict=True):
                    yield guess, reply, leaf, total
            yield guess, -1, node.bound(guess), node.weight + sum(totals)
        # For consistent play, the book has totals near the start, but not their strategies.
        near = len(self.start.rows) + len(node.path) <= 1 and book.has(self.start.game)
        if near and node.constraints.left == UNLIMITED and not node.forced:
            position = Position(self.start.game, self._rows(list(node.path)))
            for move in book.look_up(position, consistent=True)[:1]:
                yield b"", -1, node.lower, move.total or NEVER

    def _rows(self, path: list[tuple[bytes, int]]) -> list[Row]:
        codec = self.codec
        return [*self.start.rows, *(Row(codec.decode(g), codec.replies[r]) for g, r in path)]
