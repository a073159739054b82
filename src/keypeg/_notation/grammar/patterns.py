"""Rules are patterns over tokens, as regular expressions are patterns over characters.

`a + b` matches one rule and then the other, and `a | b` matches either. A rule finds every way to
match, by carrying forward the set of positions that it has reached. So no match is preferred, and
nothing is tried twice.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator

from keypeg._notation.kinds import Kind
from keypeg._notation.tokens import Token, Tokens

Step = Callable[[Tokens, set[int]], set[int]]
_KINDS = operator.attrgetter("kinds")


class Rule:
    """`step` takes the tokens and the positions where a match may start, and returns the positions
    where one ends.

    The other arguments only save time. If `needs` is not empty, every match has a token of one of
    those kinds. `in_turn` has the steps that `step` takes one after another, so that a long sum of
    rules is one loop.
    """

    def __init__(
        self, step: Step, needs: frozenset[Kind] = frozenset(), in_turn: tuple[Step, ...] = ()
    ) -> None:
        self.step, self.needs, self._in_turn = step, needs, in_turn or (step,)

    def __add__(self, other: Rule) -> Rule:
        steps = (*self._in_turn, *other._in_turn)

        def step(tokens: Tokens, at: set[int]) -> set[int]:
            for each in steps:
                if not (at := each(tokens, at)):
                    break
            return at

        needs = min(filter(None, [self.needs, other.needs]), key=len, default=self.needs)
        return Rule(step, needs, steps)

    def __or__(self, other: Rule) -> Rule:
        this, that = self.step, other.step
        needs = self.needs and other.needs and self.needs | other.needs
        return Rule(lambda tokens, at: this(tokens, at) | that(tokens, at), needs)

    def ends(self, tokens: Tokens, start: int = 0) -> set[int]:
        return self.step(tokens, {start})

    def matches(self, tokens: Tokens) -> bool:
        return len(tokens) in self.step(tokens, {0})

    def occurs(self, tokens: Tokens) -> bool:
        if self.needs and all(map(self.needs.isdisjoint, map(_KINDS, tokens))):
            return False
        return bool(self.step(tokens, {*range(len(tokens))}))

    def spans(self, tokens: Tokens) -> Iterator[tuple[int, int]]:
        """Yield the start and the end of each longest match, from left to right."""
        end = 0
        for start in range(len(tokens) if self.occurs(tokens) else 0):
            if start >= end and (end := max(self.step(tokens, {start}) or [0])) > start:
                yield start, end

    def removed(self, tokens: Tokens) -> list[Token]:
        """Return the tokens that are left when every match is removed."""
        used = {at for span in self.spans(tokens) for at in range(*span)}
        return [token for at, token in enumerate(tokens) if at not in used]


def where(test: Callable[[Token], object]) -> Rule:
    """One token that passes the test."""
    return Rule(lambda tokens, at: {i + 1 for i in at if i < len(tokens) and test(tokens[i])})


def literal(*keys: str) -> Rule:
    """One token that is any of these words, in any case."""
    return where(lambda token: token.key in keys)


def one(*kinds: Kind) -> Rule:
    """One token of any of these kinds."""
    wanted = frozenset(kinds)

    def step(tokens: Tokens, at: set[int]) -> set[int]:
        ends = set()
        for start in at:
            if start < len(tokens) and not wanted.isdisjoint(tokens[start].kinds):
                ends.add(start + 1)
        return ends

    return Rule(step, wanted)


def maybe(rule: Rule) -> Rule:
    return Rule(lambda tokens, at: at | rule.step(tokens, at))


def many(rule: Rule, most: int = 12) -> Rule:
    """The rule up to `most` times, or not at all."""

    def step(tokens: Tokens, at: set[int]) -> set[int]:
        ends, left = set(at), most
        while left and (at := rule.step(tokens, at) - ends):
            ends, left = ends | at, left - 1
        return ends

    return Rule(step)


def some(rule: Rule, most: int = 12) -> Rule:
    return rule + many(rule, most - 1)


def unless(rule: Rule) -> Rule:
    """Match no token, but only at a position where the rule does not match."""
    return Rule(lambda tokens, at: {i for i in at if not rule.step(tokens, {i})})


def not_after(*kinds: Kind) -> Rule:
    """Match no token, but only if the previous token is of none of these kinds."""
    return Rule(lambda tokens, at: {i for i in at if not (i and tokens[i - 1].has(*kinds))})


ANY = where(lambda _: True)
START = Rule(lambda _, at: at & {0})
END = Rule(lambda tokens, at: at & {len(tokens)})
# SPACED matches where white space or the end comes next, and GLUED where a token touches the last.
SPACED = Rule(lambda tokens, at: {i for i in at if i == len(tokens) or tokens[i].gap})
GLUED = Rule(lambda tokens, at: {i for i in at if i < len(tokens) and not tokens[i].gap})
WRAPPER = one(Kind.OPEN, Kind.CLOSE, Kind.QUOTE)
