"""The searches that one step makes for one set of secrets."""

from __future__ import annotations

from keypeg._candidates.codec import AnyEngine, Codec
from keypeg._core import NEVER, Constraints, Plan
from keypeg._model.tree import MAX_DEPTH
from keypeg._search import estimates
from keypeg._search.runs import tuning


class Part:
    """A set of secrets, with their best plan so far and a lower bound on their total."""

    def __init__(
        self, engine: AnyEngine, codec: Codec, codes: bytes, constraints: Constraints
    ) -> None:
        self.engine, self.codec, self.codes, self.constraints = engine, codec, codes, constraints
        self.weight = codec.weight(codes)
        self.plan: Plan | None = None
        self.lower = 0

    @property
    def total(self) -> int:
        return NEVER if self.plan is None else self.plan.total

    def sketch(self) -> None:
        """Make a first plan with no search, and repair it if it breaks the cap."""
        quick = estimates.sketch(self.engine, self.codes)
        if repaired := self._within_cap(quick, self.codes, self.constraints):
            self._offer(repaired)

    def _within_cap(self, plan: Plan, codes: bytes, constraints: Constraints) -> Plan | None:
        """Search the small branches that break the cap again. Return None if that fails."""
        if (depth := len(plan.distribution())) <= constraints.left:
            return plan
        if depth > MAX_DEPTH:  # Only anagrams make a plan so deep, and no search shortens them.
            return None
        if plan.size <= tuning.MOST_REPAIRED:
            narrow = constraints.with_width(tuning.REPAIR_WIDTH)
            kept = self.engine.total(codes, narrow, NEVER) < NEVER
            return self.engine.plan(codes, narrow) if kept else None
        parts, branches = self.codec.partition(codes, plan.guess), []
        for reply, child in plan.branches:
            after = constraints.after(plan.guess, reply)
            if (repaired := self._within_cap(child, parts[reply], after)) is None:
                return None
            branches.append((reply, repaired))
        return self.codec.plan(plan.guess, plan.wins, branches)

    def fit(self) -> bool:
        """Find any plan that keeps the cap, or show that none does."""
        if self.plan is None and self.lower < NEVER:
            if self.engine.fits(self.codes, self.constraints):
                self._offer(self.engine.plan(self.codes, self.constraints.to_fit()))
            else:
                self.lower = NEVER
        return self.plan is not None

    def widen(self, width: int, budget: int) -> None:
        constraints, budget = self.constraints.with_width(width), min(budget, self.total)
        if self.engine.total(self.codes, constraints, budget) < budget:
            self._offer(self.engine.plan(self.codes, constraints))

    def raise_bound(self, target: int) -> None:
        """Show that the total is at least `target`, or else find the best plan."""
        target = min(target, self.total)
        value = self.engine.total(self.codes, self.constraints, target)
        self.lower = max(self.lower, value)
        if value < target:
            self._offer(self.engine.plan(self.codes, self.constraints))

    def _offer(self, plan: Plan) -> None:
        if plan.total >= NEVER:
            raise OverflowError
        if plan.total < self.total and len(plan.distribution()) <= self.constraints.left:
            self.plan = plan
