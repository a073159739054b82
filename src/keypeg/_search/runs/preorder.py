"""Plans in a compact form, which takes about a hundredth of the memory of the core's `Plan`.

The *preorder* of a plan is its guesses, joined together depth first, with the parts in order of
reply. A set of one or two codes adds nothing to it. Such a set always plays its heavier code, or
the lower one if they weigh the same.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from keypeg._candidates.codec import Codec
from keypeg._core import NEVER, Constraints, Plan
from keypeg._model.tree import MAX_DEPTH


class Packed(NamedTuple):
    """A plan as a search keeps it. `won` is the weight that it wins in 1, 2, ... guesses."""

    total: int
    preorder: bytes
    won: tuple[int, ...]


NO_PLAN = Packed(NEVER, b"", ())


def pack(codec: Codec, plan: Plan) -> Packed:
    """Pack a plan of the core. Anagrams can make it too deep for recursion, so none is used."""
    guesses, waiting = [], [plan] * (plan.size > 2)
    while waiting:
        guesses.append((node := waiting.pop()).guess)
        # A total of at most two guesses a secret shows that no part has three codes, so the parts
        # need not be looked at.
        if codec.game.weights or node.total > 2 * node.size:
            waiting += [child for _, child in reversed(node.branches) if child.size > 2]
    return Packed(plan.total, b"".join(guesses), tuple(plan.distribution(weighted=True)))


def one_or_two(codec: Codec, codes: bytes) -> Packed:
    """The plan for a set of one or two codes."""
    won = tuple(sorted(codec.weights(codes), reverse=True))
    return Packed(2 * sum(won) - won[0], b"", won)


def joined(guess: bytes, weight: int, parts: Sequence[Packed]) -> Packed:
    """The plan that plays a guess for secrets of this weight, and then its parts' plans."""
    totals, preorders, wins = zip(*parts, strict=True) if parts else ((), (), ())
    later = tuple(map(sum, zip_longest(*wins, fillvalue=0)))
    return Packed(weight + sum(totals), guess + b"".join(preorders), (weight - sum(later), *later))


def first_to_guess(codec: Codec, codes: bytes) -> bytes:
    """The guess that a set of one or two codes plays."""
    return max(codec.each(codes), key=codec.weight) if codec.game.weights else codes[: codec.pegs]


def breaks_hard_mode(codec: Codec, rows: Iterable[tuple[bytes, int]], guess: bytes) -> bool:
    """Whether these rows bar the guess. Outside hard mode, the constraints have no rows to give."""
    why, decode = codec.game.rule.why_not_hard, codec.decode
    return any(why(decode(played), codec.replies[reply], decode(guess)) for played, reply in rows)


def replay(
    codec: Codec, codes: bytes, guesses: Iterator[bytes], constraints: Constraints
) -> Packed:
    """Take guesses from a preorder until they make a whole plan for these codes, and return it.

    Raises `ValueError` if they make no plan, or break the constraints.
    """
    pegs, used, hard = codec.pegs, [], constraints.hard
    left, free, is_weighted = min(constraints.left, MAX_DEPTH), constraints.free, codec.game.weights
    won: dict[int, int] = {}  # The weight that is won, by the number of earlier guesses.

    def play(codes: bytes, turn: int, rows: list[tuple[bytes, int]]) -> None:
        size = len(codes) // pegs
        if left - turn < min(size, 2):
            raise ValueError("the plan breaks the cap")
        if size <= 2:
            weights = one_or_two(codec, codes).won if is_weighted else (1,) * size
            for later, weight in enumerate(weights, turn):
                won[later] = won.get(later, 0) + weight
            return
        used.append(guess := next(guesses, b""))
        parts, wins = codec.open_parts(codes, guess)
        if not wins and (free <= turn or len(parts) == 1 or breaks_hard_mode(codec, rows, guess)):
            raise ValueError("the plan has a probe that it may not")
        won[turn] = won.get(turn, 0) + (codec.weight(guess) if wins else 0)
        turn += 1
        for reply, part in parts.items():
            if len(part) == pegs and turn < left and not is_weighted:
                won[turn] = won.get(turn, 0) + 1  # Most parts are one code, and a call is slow.
            else:
                play(part, turn, [*rows, (guess, reply)] if hard else rows)

    play(codes, 0, constraints.rows)
    total = sum((turn + 1) * weight for turn, weight in won.items())
    return Packed(total, b"".join(used), tuple(won[turn] for turn in range(len(won))))


def plan_of(codec: Codec, codes: bytes, preorder: bytes) -> Plan:
    """Turn a valid preorder, which must include its first guess, into a plan of the core."""
    guesses = iter(codec.each(preorder))

    def guess_for(codes: bytes) -> bytes:
        return next(guesses) if codec.count(codes) > 2 else first_to_guess(codec, codes)

    def grow(codes: bytes, guess: bytes) -> Plan:
        if codes == guess:
            return codec.plan(guess, True, [])
        parts, wins = codec.open_parts(codes, guess)
        branches = [(reply, grow(part, guess_for(part))) for reply, part in parts.items()]
        return codec.plan(guess, wins, branches)

    return grow(codes, next(guesses))
