"""The strategies found so far, kept in pieces so that they can be put together in new ways."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from keypeg._candidates.codec import Codec
from keypeg._core import Plan
from keypeg._search.value.program import weighted

_LEVELS = 2  # Plans are taken apart for so many guesses. What follows those is kept whole.

Totals = tuple[int, ...]  # For each class, this has the guesses that its secrets take together.


@dataclass(slots=True)
class _Choices:
    """What the strategies have played in one position.

    Near the start, `guesses` maps each guess to whether it wins a secret, and to the choices after
    each other reply. Further on, `plans` holds whole plans by their totals.
    """

    plans: dict[Totals, Plan] = field(default_factory=dict)
    guesses: dict[bytes, tuple[bool, dict[int, _Choices]]] = field(default_factory=dict)


class Pool:
    """Two strategies that reach a position by the same rows can trade what they do from there. So
    a few searches give a great many strategies, and the best of those is quickly found."""

    def __init__(self, codec: Codec, classes: Sequence[Sequence[str]]) -> None:
        self._codec, self._count = codec, len(classes)
        self.class_of: Mapping[bytes, int] = {
            codec.encode(code): index for index, codes in enumerate(classes) for code in codes
        }
        self._root = _Choices()

    def totals(self, plan: Plan, turn: int = 1) -> Totals:
        """The totals of a plan whose first guess is played on this turn."""
        totals, level = [0] * self._count, [plan]
        while level:
            for each in level:
                if each.wins:
                    totals[self.class_of[each.guess]] += turn
            level, turn = [child for each in level for _, child in each.branches], turn + 1
        return tuple(totals)

    def add(self, plan: Plan) -> None:
        self._add(self._root, plan, 1)

    def _add(self, choices: _Choices, plan: Plan, turn: int) -> None:
        if turn > _LEVELS or plan.size == 1:
            choices.plans.setdefault(self.totals(plan, turn), plan)
            return
        _, after = choices.guesses.setdefault(plan.guess, (plan.wins, {}))
        for reply, child in plan.branches:
            self._add(after.setdefault(reply, _Choices()), child, turn + 1)

    def best(self, weights: Sequence[int]) -> Plan:
        """The strategy with the least total, if each secret has its class's weight."""
        chosen: dict[int, Plan | bytes] = {}

        def least(choices: _Choices, turn: int) -> int:
            costs: list[tuple[int, Plan | bytes]] = [
                (weighted(weights, totals), plan) for totals, plan in choices.plans.items()
            ]
            for guess, (wins, after) in choices.guesses.items():
                won = turn * weights[self.class_of[guess]] if wins else 0
                costs.append((won + sum(least(each, turn + 1) for each in after.values()), guess))
            cost, chosen[id(choices)] = min(costs, key=lambda pair: pair[0])
            return cost

        def build(choices: _Choices) -> Plan:
            if isinstance(choice := chosen[id(choices)], Plan):
                return choice
            wins, after = choices.guesses[choice]
            branches = [(reply, build(each)) for reply, each in after.items()]
            return self._codec.plan(choice, wins, branches)

        least(self._root, 1)
        return build(self._root)
