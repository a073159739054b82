"""What `value` answers."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from keypeg._candidates.position import Position, reading_of
from keypeg._model.tree import Tree
from keypeg._report.answer import Answer
from keypeg._report.data import Data, board


@dataclass(frozen=True, kw_only=True)
class SecretClass:
    """The `size` secrets that the game's symmetries turn into each other. The lowest is `example`.

    The codemaker picks this class with the given `chance`, and then any of its secrets. Each of
    them thus has the whole number `weight`, as `Game` takes it.
    """

    example: str
    size: int
    weight: int
    chance: Fraction


@dataclass(frozen=True, kw_only=True)
class MixedStrategy:
    """One `tree` of the codebreaker's mix, and the `chance` that it is played.

    `totals` has the guesses that it takes for each class of secret, from a replay in plain Python.
    """

    chance: Fraction
    totals: tuple[int, ...]
    tree: Tree = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class GameValue(Answer):
    """The average number of guesses when the codemaker and the codebreaker both play best.

    The codebreaker draws a strategy from the `mix`, and disguises it by a random symmetry of the
    game. No secret then averages more than `value`. The codemaker draws a secret by the odds in
    `classes`, and no strategy then averages less than `lower_bound`. `proven` means that the two
    are equal, or that a complete search showed the goal to be impossible.

    `status` is `"solved"`, `"impossible"` (nothing keeps the cap) or `"unknown"` (time ran out
    before any strategy was found). The search took `seconds`.
    """

    position: Position
    status: Literal["solved", "impossible", "unknown"]
    value: Fraction | None = None
    lower_bound: Fraction | None = None
    proven: bool = False
    classes: tuple[SecretClass, ...] = ()
    mix: tuple[MixedStrategy, ...] = ()
    seconds: float = field(default=0, compare=False)

    def _data(self) -> Data:
        from keypeg._formats import format_tree

        return {
            "status": self.status,
            **board(reading_of(self.position)),
            **_fraction(self.value),
            "average": None if self.value is None else float(self.value),
            "proven": self.proven,
            "lower_bound": None if self.lower_bound is None else _fraction(self.lower_bound),
            "classes": [vars(each) | {"chance": _fraction(each.chance)} for each in self.classes],
            "mix": [
                {
                    "chance": _fraction(each.chance),
                    "guess": each.tree.root.guess,
                    "totals": each.totals,
                    "strategy": format_tree(each.tree),
                }
                for each in self.mix
            ],
            "seconds": self.seconds,
        }


def _fraction(number: Fraction | None) -> Data:
    numerator, denominator = (None, None) if number is None else number.as_integer_ratio()
    return {"numerator": numerator, "denominator": denominator}
