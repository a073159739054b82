"""Reads the facts of a checkpoint, of any version, into a proof."""

from __future__ import annotations

import contextlib
from itertools import chain
from typing import Any

from keypeg._candidates.position import Position
from keypeg._core import NEVER
from keypeg._model.game_rows import checked_reply
from keypeg._model.rows import Reply
from keypeg._search.runs.checkpoint.writer import Fact
from keypeg._search.runs.evidence import Build
from keypeg._search.runs.known_plans import KnownPlans
from keypeg._search.runs.proof import Branch, ProofNode, Roots
from keypeg._search.runs.tuning import SECOND

_MOST_SECONDS = 1e15


class Damage(Exception):
    """The facts each fit the game, but they cannot all be true."""


class Reader:
    """Call `begin` for the header, `apply` for each fact, and then `finish`.

    If a fact does not fit the game, `apply` raises a built-in error such as `ValueError`.
    """

    def __init__(self, position: Position, roots: Roots) -> None:
        self.game, self.codec, self.roots = position.game, roots.codec, roots
        self._known = KnownPlans(position)
        self.seconds = 0.0
        self.builds: dict[int, Build] = {}
        self._version = 0
        self._legal: set[bytes] = set()  # These guesses are already known to be legal.
        # Each node's highest claim, and its line.
        self._claims: dict[ProofNode, tuple[int, int]] = {}

    def begin(self, version: int, depth: object) -> None:
        self._version = version
        if version > 1:
            if type(depth) is not int or not 0 <= depth <= 2:
                raise Damage('in line 1, "depth" must be 0, 1 or 2')
            self.roots.depth = depth

    def apply(self, line: int, fact: Fact) -> None:
        if "at" in fact:
            self._apply_at(line, self._node(fact), fact)
        elif self._version > 1 and "strategy" in fact:
            self._known.offer(self.roots.main, self._preorder(fact["strategy"]))
        elif self._version > 1 and "build" in fact:
            build = Build(*(_text(fact[key]) for key in Build._fields))
            if self.builds.setdefault(_count(fact["build"]), build) != build:
                raise ValueError("two builds have one number")
        else:
            self.seconds = max(self.seconds, _seconds(fact["seconds"]))

    def finish(self) -> None:
        """Work out every bound, and check it against the claims and every known plan."""
        roots = self.roots
        every = dict.fromkeys([roots.main, *roots.values()])
        if not self._version:  # The file is new.
            return
        for root in every:
            for guess in root.openings:
                root.branch(guess)
            for node in root.walk():
                node.resumed = True
            self._known.offer_book(root)
        if len(roots) > 1 and (strategy := roots.plan.preorder):
            for root in roots.values():
                with contextlib.suppress(ValueError):  # The strategy breaks this root's cap.
                    self._known.offer(root, strategy)
        for _, node in roots.walk():
            # Check before backing up as well as after, since that drops a solved node's guesses.
            if beaten := self._known.beaten(node):
                raise Damage(beaten)
            node.back_up()
            if beaten := self._known.beaten(node):
                raise Damage(beaten)
        for node, (claim, line) in self._claims.items():
            if claim > node.supported:
                raise Damage(
                    f"line {line} claims a lower bound of {claim}, but the evidence shows only "
                    f"{node.supported}; delete that line to go on without it"
                )

    def _code(self, text: str) -> bytes:
        if not self.game.is_legal(text):
            raise ValueError(text)
        return self.codec.encode(text)

    def _node(self, fact: Fact) -> ProofNode:
        constraints = self.roots.constraints
        left = _count(fact.get("left", constraints.left))
        if left > constraints.left or (left < constraints.left and not constraints.fitting):
            raise ValueError("only a search for the worst case has other caps, and those are lower")
        node, inherited = self.roots[left], self._version == 1 or "inherited" in fact
        for row in fact["at"].split():
            guess, reply = row.rsplit("=", 1)
            number = self.codec.replies.index(checked_reply(self.game, Reply.parse(reply)))
            node = self._branch(node, guess, inherited=inherited).parts[number]
        return node

    def _branch(self, node: ProofNode, text: str, *, inherited: bool) -> Branch:
        branch = node.branch(self._code(text))
        branch.inherited |= inherited
        self.roots.inherited |= inherited
        return branch

    def _apply_at(self, line: int, node: ProofNode, fact: Fact) -> None:
        old = self._version == 1
        if old:
            fact = fact | {"inherited": fact["lower"], "width": fact["width"]}
        elif "evidence" in fact:
            self._evidence(node, fact["evidence"], self.builds[_count(fact["build"])])
        if "inherited" in fact:
            self.roots.inherited = True
            node.lower = max(node.lower, _count(fact["inherited"]))
        if "lower" in fact and not old:
            lower = _count(fact["lower"])
            if self.roots.is_beyond_evidence(node):
                node.lower = max(node.lower, lower)
            elif lower > self._claims.get(node, (0, 0))[0]:
                self._claims[node] = lower, line
        node.width = max(node.width, _count(fact.get("width", 0)))
        node.split |= bool(fact.get("split"))
        if "spent" in fact:
            node.seconds, node.widening_seconds = map(_seconds, fact["spent"])
            node.widening_work = int(node.widening_seconds * SECOND)
            node.work = max(int(node.seconds * SECOND) - node.widening_work, 0)
        if "plan" in fact:
            self._known.offer(node, self._preorder(fact["plan"]))
        for key in "guesses", "inherited_guesses":
            for lower, guesses in fact.get(key, {}).items():
                self.roots.inherited |= node.depth > 0
                for guess in guesses:
                    node.raise_bound(self._code(guess), _count(int(lower)))
        for key in "branches", "inherited_branches":
            for guess in fact.get(key, []):
                self._branch(node, guess, inherited=old or key != "branches").is_needed = True

    def _evidence(self, node: ProofNode, shown: dict[str, Any], build: Build) -> None:
        if (evidence := node.evidence) is None:
            raise ValueError("the evidence is at another depth")
        every = list(chain.from_iterable(shown.values()))
        if set(map(type, every)) - {int} or min(every, default=0) < 0:
            raise ValueError("not counts")
        if max(every, default=0) > NEVER:
            shown = {text: list(map(_count, bounds)) for text, bounds in shown.items()}
        for text, bounds in shown.items():
            if (guess := self.codec.encode(text)) not in evidence.leaves:
                node.parts_of(self._code(text))
                evidence.add_guess(guess)
            evidence.raise_leaves(guess, bounds, build)

    def _preorder(self, text: str) -> bytes:
        preorder = self.codec.encode(text)
        for guess in set(self.codec.each(preorder)) - self._legal:
            self._legal.add(self._code(self.codec.decode(guess)))
        return preorder


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("not text")
    return value


def _count(value: object) -> int:
    if type(value) is not int or value < 0:
        raise ValueError("not a count")
    return min(value, NEVER)


def _seconds(value: Any) -> float:
    if not 0 <= value <= _MOST_SECONDS:
        raise ValueError("not a time")
    return float(value)
