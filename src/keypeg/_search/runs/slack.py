"""How much to ask of each part of a guess, so that together they reach a budget."""

from __future__ import annotations

from keypeg._core import NEVER
from keypeg._search.runs.proof import Branch, ProofNode
from keypeg._search.runs.tuning import SLACK_LEEWAY, SLACK_POWER


def targets(branch: Branch, budget: int) -> dict[ProofNode, int]:
    """What to ask of each part that is still short, smallest first.

    The slack is how far the parts' plans add up past the budget, so the bounds may fall that far
    short of the plans. A bound costs steeply more as it nears the total, and more so in a large
    part. So the large parts get most of the slack.
    """
    asked, missing = branch.unsolved(), budget - branch.lower
    if planless := [part for part in asked if part.total == NEVER]:
        if budget == NEVER:  # The largest is the likeliest to break the cap.
            return dict.fromkeys(reversed(planless), NEVER)
        return {part: part.lower + missing for part in planless}
    while asked and missing > 0:
        slack = max(0, sum(part.total - part.lower for part in asked) - missing)
        weight = sum(part.size**SLACK_POWER for part in asked)
        shares = {part: int(slack * part.size**SLACK_POWER // weight) for part in asked}
        # A bound costs nearly as much to raise by a little as it did to reach.
        near = [part for part in asked if part.total - part.lower <= SLACK_LEEWAY * shares[part]]
        done = [part for part in near if part.total - part.lower <= min(shares[part], slack)]
        if not (done := done or [part for part in near if part.total - part.lower <= slack][:1]):
            return {part: part.total - shares[part] for part in asked}
        asked = [part for part in asked if part not in done]
    return {}
