"""Shares out the slack of a guess among its parts."""

from __future__ import annotations

from keypeg._core import NEVER
from keypeg._search.runs.proof import Branch, ProofNode
from keypeg._search.runs.tuning import SLACK_LEEWAY, SLACK_POWER


def targets(branch: Branch, budget: int) -> dict[ProofNode, int]:
    """A target for each part that needs more search, such that the guess then reaches the budget.

    A part's target is the total of its plan, less its share of the slack. A bound costs steeply
    more as it nears the true total, and more so in a large part, so the large parts get most of the
    slack. The smallest part comes first.
    """
    asked, missing = branch.unsolved(), budget - branch.lower
    if planless := [part for part in asked if part.total == NEVER]:
        if budget == NEVER:  # The largest goes first, since it is the likeliest to break the cap.
            return dict.fromkeys(reversed(planless), NEVER)
        return {part: part.lower + missing for part in planless}
    while asked and missing > 0:
        slack = max(0, sum(part.total - part.lower for part in asked) - missing)
        weight = sum(part.size**SLACK_POWER for part in asked)
        shares = {part: int(slack * part.size**SLACK_POWER // weight) for part in asked}
        # Leave a part as it is if the slack can cover its gap, and share out the rest again.
        near = [part for part in asked if part.total - part.lower <= SLACK_LEEWAY * shares[part]]
        done = [part for part in near if part.total - part.lower <= min(shares[part], slack)]
        if not (done := done or [part for part in near if part.total - part.lower <= slack][:1]):
            return {part: part.total - shares[part] for part in asked}
        asked = [part for part in asked if part not in done]
    return {}
