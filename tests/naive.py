"""Slow, obvious versions of what the core does. They share nothing with it but the plain scorer."""

import functools
import math
import sys
from collections import Counter, defaultdict

import numpy as np

from keypeg._model.rows import Reply
from keypeg._model.rows import score as plain_score

score = functools.cache(plain_score)


@functools.cache
def likeness(guess, secret):
    return sum(a == b for a, b in zip(guess, secret, strict=True)), None


@functools.cache
def total(guess, secret):
    shared = (Counter(guess) & Counter(secret)).total()
    return (shared, 0) if guess == secret else (0, shared)


@functools.cache
def slots(guess, secret):
    """The k-th misplaced peg of a color is marked if the secret has k of it that are not found."""
    wrong = [place for place in range(len(guess)) if guess[place] != secret[place]]
    marks = ["g"] * len(guess)
    for place in wrong:
        nth = sum(guess[other] == guess[place] for other in wrong if other <= place)
        marks[place] = "y" if nth <= sum(secret[other] == guess[place] for other in wrong) else "-"
    return Reply.from_slots("".join(marks))


@functools.cache
def scorer(game):
    rules = {likeness: game.black_only, total: game.total_only, slots: game.per_slot, score: True}
    return next(rule for rule, holds in rules.items() if holds)


def parts(guess, secrets, score=score):
    found = defaultdict(list)
    for secret in secrets:
        found[score(guess, secret)].append(secret)
    return found


def fits(code, rows, score=score):
    return all(
        (likeness if reply[1] is None else score)(guess, code) == reply for guess, reply in rows
    )


def candidates(game, rows):
    return [code for code in game.codes() if fits(code, rows, scorer(game))]


class Solver:
    """Tries every guess everywhere. `left` and `free` are None where there is no limit."""

    def __init__(self, game):
        self.codes = list(game.codes())
        self.score = scorer(game)
        self.chance = functools.cache(self._chance)
        self.splits = functools.cache(self._splits)
        self.total = functools.cache(self._total)
        self.keeps = functools.cache(self._keeps)
        self.replies = functools.cache(self._replies)

    def _splits(self, secrets, probes):
        guesses = secrets
        if probes:  # Guesses that get the same reply from every secret make the same split.
            by_guess = zip(*map(self.replies, secrets), strict=True)
            guesses = dict(zip(by_guess, self.codes, strict=True)).values()
        return {self.split(secrets, guess) for guess in guesses} - {frozenset([secrets])}

    def _replies(self, secret):
        """The secret's reply to each code, as text, which is quicker to compare than a reply."""
        return [sys.intern(str(self.score(guess, secret))) for guess in self.codes]

    def split(self, secrets, guess):
        found = parts(guess, secrets, self.score).values()
        return frozenset(tuple(part) for part in found if part != [guess])

    def _total(self, secrets, left=None, free=None):
        if left == 0:
            return math.inf
        if len(secrets) == 1:
            return 1
        return min(
            self.total_of(secrets, split, left, free) for split in self.splits(secrets, free != 0)
        )

    def total_of(self, secrets, split, left=None, free=None):
        left, free = left and left - 1, free and free - 1
        return len(secrets) + sum(self.total(part, left, free) for part in split)

    def _keeps(self, secrets, left, free=None):
        """Whether every secret can be won within `left` guesses."""
        if len(secrets) == 1 or left <= 1:
            return len(secrets) <= left
        return any(
            all(self.keeps(part, left - 1, free and free - 1) for part in parts)
            for parts in (sorted(s, key=len, reverse=True) for s in self.splits(secrets, free != 0))
        )

    def _chance(self, secrets, left, free=None):
        """The fewest secrets not won within `left` guesses, and then the least total."""
        if left == 0:
            return len(secrets), self.total(secrets, None, free)
        splits = self.splits(secrets, free != 0)
        return min(self.chance_of(secrets, split, left, free) for split in splits)

    def chance_of(self, secrets, split, left, free=None):
        outcomes = [self.chance(part, left - 1, free) for part in split]
        return sum(lost for lost, _ in outcomes), len(secrets) + sum(total for _, total in outcomes)


def keeps_hard_mode(rows, guess):
    """Greens stay in place, and each symbol is used as often as one row marked it."""
    for played, reply in rows:
        marked = Counter(a for a, mark in zip(played, reply.slots, strict=True) if mark != "-")
        pegs = zip(played, guess, reply.slots, strict=True)
        if marked - Counter(guess) or any(a != b and mark == "g" for a, b, mark in pegs):
            return False
    return True


class PieceSolver:
    """Tries every legal guess everywhere, in a game with further guesses, weights or hard mode."""

    def __init__(self, game, score=None):
        self.game, self.score = game, score or scorer(game)
        self.total = functools.cache(self._total)

    def guesses(self, rows):
        every = [*self.game.codes(), *self.game.guesses]
        return [guess for guess in every if not self.game.hard or keeps_hard_mode(rows, guess)]

    def after(self, rows, row):
        return frozenset([*rows, row] if self.game.hard else [])

    def _total(self, secrets, rows=(), left=math.inf, probes=True):
        if left == 0:
            return math.inf
        if len(secrets) == 1:
            return self.game.weight(secrets[0])
        return min(
            self.total_after(secrets, guess, rows, left, probes)
            for guess in (self.guesses(rows) if probes else secrets)
            if guess in secrets or len(parts(guess, secrets, self.score)) > 1
        )

    def total_after(self, secrets, guess, rows=(), left=math.inf, probes=True):
        others = parts(guess, [secret for secret in secrets if secret != guess], self.score)
        return sum(map(self.game.weight, secrets)) + sum(
            self.total(tuple(part), self.after(rows, (guess, reply)), left - 1, probes)
            for reply, part in others.items()
        )


class LargeSolver:
    """The least total of sets too large for `Solver`. It tries every guess too, but drops one as
    soon as it cannot beat the best. A set is a number, with a bit for each place in `secrets`."""

    def __init__(self, game, secrets):
        score = scorer(game) if game.per_slot else plain_score
        win = score(secrets[0], secrets[0])
        numbers = defaultdict(lambda: len(numbers), {win: 0})
        replies = [[numbers[score(g, s)] for g in game.codes()] for s in secrets]
        self.cells = np.array(replies) * game.size + np.arange(game.size)  # By reply, then guess.
        self.shape = len(numbers), game.size
        self.parts = [[0] * len(numbers) for _ in range(game.size)]  # By guess, then reply.
        for place, row in enumerate(replies):
            for guess, reply in enumerate(row):
                self.parts[guess][reply] |= 1 << place
        self.known = {}

    def total(self, secrets, budget):
        """Exact if it is under the budget; otherwise a lower bound that is not."""
        size = secrets.bit_count()
        bound, exact = self.known.get(secrets, (2 * size - 1, size <= 2))
        if exact or bound >= budget:
            return bound
        places = [place for place in range(secrets.bit_length()) if secrets >> place & 1]
        counts = np.bincount(self.cells[places].ravel(), minlength=math.prod(self.shape))
        counts = counts.astype(np.int32).reshape(self.shape)
        wins, sizes, occurs = counts[0], counts[1:], np.sign(counts[1:])
        # In any subset, one guess wins a secret at most, and a second one more for each part.
        reach = int((2 * wins + occurs.sum(0)).max())
        floors = np.maximum(2 * sizes - occurs, 3 * sizes - reach)
        totals, best = size + floors.sum(0), budget
        hopeful = np.flatnonzero((totals < best) & (sizes.max(0) < size))
        order = hopeful[np.argsort((sizes[:, hopeful] ** 2).sum(0))]
        for guess, total in zip(order.tolist(), totals[order].tolist(), strict=True):
            if total >= best:
                continue
            parts = [secrets & part for part in self.parts[guess][1:]]
            for part in sorted(parts, key=int.bit_count, reverse=True):
                if total >= best or part.bit_count() <= 2:
                    break
                floor = max(2 * part.bit_count() - 1, 3 * part.bit_count() - reach)
                total += self.total(part, best - total + floor) - floor
            best = min(best, total)
        self.known[secrets] = best, best < budget
        return best


MEASURES = {
    "simple": None,
    "knuth": max,
    "expected-size": lambda sizes: sum(size * size for size in sizes),
    "entropy": lambda sizes: math.prod(size**size for size in sizes),
    "most-parts": lambda sizes: -len(sizes),
}


def one_step_guess(name, guesses, secrets, score=plain_score):
    if MEASURES[name] is None or len(secrets) == 1:
        return secrets[0]
    possible = set(secrets)

    def key(guess):
        sizes = Counter(score(guess, secret) for secret in secrets).values()
        return MEASURES[name](sizes), guess not in possible

    return min(guesses, key=key)
