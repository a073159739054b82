"""How likely each secret is. Weights are whole numbers, so that totals stay exact."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from keypeg._errors import IllegalError, is_whole, quote

if TYPE_CHECKING:
    from fractions import Fraction

MAX_WEIGHT = 10**16  # A game's weights add up to at most this, so that any total fits in 64 bits.
MAX_SEARCHED = 1 << 26  # The core can search only if they add up to at most this.
ROUNDED_WEIGHT = MAX_SEARCHED // 16  # Weights that have to be rounded then add up to about this.
Weights = Mapping[str, int] | Sequence[int]


def weights_in_order(
    weights: Weights, given: Sequence[str], order: Iterable[str], parse: Callable[[str], str]
) -> tuple[int, ...]:
    """Check a caller's weights, and return those of the secrets in `order`.

    A sequence has a weight for each secret in the order in which they were `given`. The keys of a
    mapping are turned into codes by `parse`.
    """
    order = tuple(order)
    # Weights that a game already holds, such as Wordle's, are checked all at once, which is quick.
    is_plain = given == order and len(weights) == len(order) and {*map(type, weights)} == {int}
    if is_plain and isinstance(weights, tuple) and min(weights) >= 0:
        return normalized(weights)
    pairs: Iterable[tuple[str, int]]
    if isinstance(weights, Mapping):
        pairs = ((parse(code), weight) for code, weight in weights.items())
    elif len(weights) == len(given):
        pairs = zip(given, weights, strict=True)
    else:
        raise IllegalError(f"there are {len(weights):,} weights, for {len(given):,} secrets")
    found: dict[str, int] = {}
    for code, weight in pairs:
        if not is_whole(weight) or weight < 0:
            raise IllegalError(
                f"the weight of {code} must be a whole number from 0 up, not {quote(weight)}"
            )
        if found.setdefault(code, int(weight)) != weight:
            raise IllegalError(f"{code} has two weights, {found[code]} and {weight}")
    if strangers := found.keys() - given:
        raise IllegalError(f"{min(strangers)} has a weight, but cannot be the secret")
    if missing := set(given) - found.keys():
        raise IllegalError(f"the secret {min(missing)} has no weight")
    return normalized(tuple(found[code] for code in order))


def made_whole(exact: Mapping[str, Fraction]) -> tuple[dict[str, int], bool]:
    """Return whole weights in the same proportions, and whether they had to be rounded.

    Fractions are rounded if, made whole, they would be too large for the search. Whole numbers are
    rounded only if they are too large for any game. A positive weight stays positive.
    """
    scale = math.lcm(*{weight.denominator for weight in exact.values()})
    weights = {code: int(weight * scale) for code, weight in exact.items()}
    most = MAX_WEIGHT if scale == 1 else MAX_SEARCHED
    if sum(weights.values()) > most:
        common = math.gcd(*weights.values())
        weights = {code: weight // common for code, weight in weights.items()}
    if (total := sum(weights.values())) <= most:
        return weights, False
    return {
        code: max(int(weight > 0), (2 * weight * ROUNDED_WEIGHT + total) // (2 * total))
        for code, weight in weights.items()
    }, True


def normalized(weights: tuple[int, ...]) -> tuple[int, ...]:
    """Check the weights' sum. Equal weights make the same game as none, so they become `()`."""
    if not any(weights):
        raise IllegalError("every weight is 0, so no secret would ever be chosen")
    if len(set(weights)) == 1:
        return ()
    if sum(weights) > MAX_WEIGHT:
        raise IllegalError(
            f"as whole numbers the weights add up to over {MAX_WEIGHT:,}; give them fewer digits"
        )
    return weights
