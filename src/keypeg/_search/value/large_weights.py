"""A complete search under weights that are too large for the core."""

from __future__ import annotations

from collections.abc import Hashable, Mapping

from keypeg._candidates.codec import Codec
from keypeg._core import Constraints, Plan, Stop, Stopped, TableEngine


class LargeWeightSearch:
    """Finds the least total under the true weights, with an engine that has smaller ones.

    The engine has each weight divided by `scale` and rounded down, so `scale` times its total is
    never more than the true total. That rules out nearly every guess. The few that are left are
    tried here, in Python's unlimited integers.
    """

    def __init__(
        self,
        codec: Codec,
        engine: TableEngine,
        stop: Stop,
        weights: Mapping[bytes, int],
        scale: int,
    ) -> None:
        self._codec, self._engine, self._stop = codec, engine, stop
        self._weights, self._scale = weights, scale
        self._known: dict[Hashable, tuple[int, Plan]] = {}

    def best(self, codes: bytes, constraints: Constraints) -> tuple[int, Plan]:
        """The least total and its plan. Some plan must keep the constraints."""
        if self._stop.due():
            raise Stopped
        key = codes, constraints.left, constraints.free, tuple(constraints.rows)
        if key not in self._known:
            self._known[key] = self._search(codes, constraints)
        return self._known[key]

    def _search(self, codes: bytes, constraints: Constraints) -> tuple[int, Plan]:
        secrets = self._codec.each(codes)
        heaviest = max(secrets, key=self._weights.__getitem__)
        weight = sum(map(self._weights.__getitem__, secrets))
        if len(secrets) <= 2:
            return self._after(codes, constraints, heaviest, weight)
        _, first = self._engine.best(codes, constraints)
        total, plan = self._after(codes, constraints, first, weight)
        # No plan beats winning the heaviest secret at once, and each of the others with a second
        # guess.
        if total == 2 * weight - self._weights[heaviest]:
            return total, plan
        budget = -(-total // self._scale)
        for guess, _, _ in self._engine.moves(codes, constraints, budget):
            if self._engine.total_after(codes, constraints, guess, budget) < budget:
                other = self._after(codes, constraints, guess, weight)
                if other[0] < total:
                    total, plan = other
        return total, plan

    def _after(
        self, codes: bytes, constraints: Constraints, guess: bytes, weight: int
    ) -> tuple[int, Plan]:
        parts, wins = self._codec.open_parts(codes, guess)
        total, branches = weight, []
        for reply, part in sorted(parts.items()):
            cost, plan = self.best(part, constraints.after(guess, reply))
            total += cost
            branches.append((reply, plan))
        return total, self._codec.plan(guess, wins, branches)
