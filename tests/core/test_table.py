"""The table search against a naive solver, which shares nothing with it."""

import itertools
import random
from array import array
from collections import Counter
from dataclasses import dataclass
from functools import cache

import pytest

from keypeg import _core
from keypeg._core import (
    ALL_TABLE_PRUNING,
    EVERYWHERE,
    NEVER,
    UNLIMITED,
    Constraints,
    Kind,
    Rules,
    Scoring,
    Stop,
    TableEngine,
)

SWITCHES = [1 << bit for bit in range(ALL_TABLE_PRUNING.bit_length())]
PRUNINGS = [ALL_TABLE_PRUNING, 0, ALL_TABLE_PRUNING | EVERYWHERE] + [
    ALL_TABLE_PRUNING & ~switch | EVERYWHERE for switch in SWITCHES
]
# Each rule's pegs, colors and scoring. A number in place of a scoring is a count of random replies.
RULES = {
    "black-white": (3, 4, Scoring.BLACK_WHITE),
    "black-only": (3, 3, Scoring.BLACK_ONLY),
    "total-only": (3, 4, Scoring.TOTAL_ONLY),
    "3 slots": (3, 6, Scoring.PER_SLOT),
    "5 slots": (5, 7, Scoring.PER_SLOT),
    "8 slots": (8, 5, Scoring.PER_SLOT),
    "12 slots": (12, 4, Scoring.PER_SLOT),
    "given": (2, 8, 3),
    "given, wide": (2, 8, 700),
}
RULES_AND_MODES = [(rule, False) for rule in RULES] + [
    (rule, True) for rule in RULES if "slots" in rule
]


def marks(guess, secret):
    left_over = Counter(
        theirs for ours, theirs in zip(guess, secret, strict=True) if ours != theirs
    )
    found = []
    for ours, theirs in zip(guess, secret, strict=True):
        found.append(2 if ours == theirs else int(left_over[ours] > 0))
        left_over[ours] -= ours != theirs
    return found


def score(scoring, guess, secret):
    found = marks(guess, secret)
    black, matches = found.count(2), len(found) - found.count(0)
    return {
        Scoring.BLACK_WHITE: matches * (matches + 1) // 2 + black,
        Scoring.BLACK_ONLY: black,
        Scoring.TOTAL_ONLY: matches,
        Scoring.PER_SLOT: sum(mark * 3**peg for peg, mark in enumerate(found)),
    }[scoring]


@cache
def obeys(guess, played, reply):
    """Hard mode: greens stay in place, and each marked color is used as often as it was marked."""
    found = [reply // 3**peg % 3 for peg in range(len(played))]
    marked = Counter(color for color, mark in zip(played, found, strict=True) if mark)
    return marked <= Counter(guess) and all(
        guess[peg] == played[peg] for peg, mark in enumerate(found) if mark == 2
    )


@dataclass(eq=False)
class Naive:
    rules: Rules
    weights: dict[bytes, int]
    guesses: tuple[bytes, ...]
    replies: dict[tuple[bytes, bytes], int]
    given: bool = False
    hard: bool = False

    def __post_init__(self):
        self.parts, self.narrowed = cache(self.parts), cache(self.narrowed)
        self.after, self.best = cache(self.after), cache(self.best)

    @property
    def secrets(self):
        return tuple(self.weights)

    def engine(self, **options):
        if self.given:
            pairs = itertools.product(self.guesses, self.secrets)
            options["replies"] = array("H", map(self.replies.get, pairs)).tobytes()
        more, weights = b"".join(self.guesses), list(self.weights.values())
        codes = b"".join(self.secrets)
        return TableEngine(self.rules, codes, Stop(60), guesses=more, weights=weights, **options)

    def parts(self, secrets, guess):
        parts = {}
        for secret in secrets:
            if secret != guess:
                parts.setdefault(self.replies[guess, secret], []).append(secret)
        return {reply: tuple(part) for reply, part in parts.items()}

    def narrowed(self, legal, guess, reply):
        return tuple(each for each in legal if obeys(each, guess, reply)) if self.hard else legal

    def after(self, secrets, legal, left, free, guess):
        """As `best`, with this guess first."""
        weight = sum(map(self.weights.get, secrets))
        sums = [0, 0, weight]
        for reply, part in self.parts(secrets, guess).items():
            later = self.narrowed(legal, guess, reply)
            kept, chance = self.best(part, later, max(left - 1, 0), max(free - 1, 0))
            sums = [sums[0] + kept, sums[1] + chance[0], sums[2] + chance[1]]
        kept = min(weight + sums[0], NEVER) if left else NEVER
        return kept, (sums[1] if left else weight, sums[2])

    def best(self, secrets, legal, left, free):
        """The least total within the cap; and the least weight missed, with its least total."""
        outcomes = [
            self.after(secrets, legal, min(left, len(secrets)), min(free, len(secrets)), guess)
            for guess in (legal if free else secrets)
            if secrets not in self.parts(secrets, guess).values()
        ]
        return tuple(map(min, zip(*outcomes, strict=True)))

    def replay(self, plan, secrets, legal, left, free):
        """The plan's total, having checked that it is legal."""
        assert left > 0
        assert plan.guess in (legal if free > 0 else secrets)
        assert plan.wins == (plan.guess in secrets)
        assert (plan.size, plan.weight) == (len(secrets), sum(map(self.weights.get, secrets)))
        parts = self.parts(secrets, plan.guess)
        assert [reply for reply, _ in plan.branches] == sorted(parts)
        total = plan.weight
        for reply, branch in plan.branches:
            later = self.narrowed(legal, plan.guess, reply)
            total += self.replay(branch, parts[reply], later, left - 1, free - 1)
        assert plan.total == total
        return total


def random_game(rng, rule, more, weights, hard, size=9):
    """The secrets differ from one code in few pegs, which makes them hard to tell apart."""
    pegs, colors, scoring = RULES[rule]
    base, loose = rng.choices(range(colors), k=pegs), rng.sample(range(pegs), min(pegs, 3))
    secrets = set()
    while len(secrets) < size:
        changed = rng.choice([loose[:1], loose[:1], loose[:2], loose])
        secrets.add(
            bytes(rng.randrange(colors) if peg in changed else base[peg] for peg in range(pegs))
        )
    ordered = sorted(secrets)
    others = {bytes(rng.choices(range(colors), k=pegs)) for _ in range(more)}
    others |= {bytes(rng.sample(list(secret), pegs)) for secret in ordered[:more]}
    guesses = tuple(sorted(secrets | others))
    given = isinstance(scoring, int)
    replies = {
        pair: rng.choice([0, 0, 0, scoring // 2, scoring - 1]) if given else score(scoring, *pair)
        for pair in itertools.product(guesses, ordered)
    }
    rules = Rules(pegs, colors, True, Scoring.PER_SLOT if given else scoring, -1, b"".join(ordered))
    weighed = {secret: rng.choice(weights) for secret in ordered}
    return Naive(rules, weighed, guesses, replies, given, hard)


def check(game, engine, left, free, rng):
    secrets, legal = game.secrets, game.guesses
    codes, constraints = b"".join(secrets), Constraints(left, free, hard=game.hard)
    total, chance = game.best(secrets, legal, left, free)
    for budget in (total - 2, total):
        assert budget <= engine.total(codes, constraints, budget) <= total
    assert engine.total(codes, constraints, total + 1) == total
    assert engine.fits(codes, constraints) == (total < NEVER)

    guess, *found = engine.best_chance(codes, constraints, b"")
    assert tuple(found) == chance == game.after(secrets, legal, left, free, guess)[1]
    guess = rng.choice(legal)
    after, chance = game.after(secrets, legal, left, free, guess)
    assert engine.total_after(codes, constraints, guess, after) == after
    assert engine.total_after(codes, constraints, guess, NEVER) == after
    assert engine.best_chance(codes, constraints, guess) == (guess, *chance)
    [(_, bounds, _, finished)] = engine.bound_parts(codes, constraints, [(guess, {})], NEVER)
    assert finished
    assert bounds.keys() == game.parts(secrets, guess).keys()
    assert min(NEVER, sum(game.weights.values()) + sum(bounds.values())) == after
    if total == NEVER:
        return

    assert engine.best(codes, constraints)[0] == total
    assert game.replay(engine.plan(codes, constraints), secrets, legal, left, free) == total
    game.replay(engine.plan(codes, constraints.to_fit()), secrets, legal, left, free)
    moves = engine.moves(codes, constraints, total + 1)
    totals = [game.after(secrets, legal, left, free, guess)[0] for guess, _, _ in moves]
    assert min(totals) == total
    assert all(bound <= each for (_, bound, _), each in zip(moves, totals, strict=True))


@pytest.mark.parametrize("weights", [[1], [1, 2, 3], [0, 0, 1, 700, 90_000]], ids=str)
@pytest.mark.parametrize("more", [0, 8])
@pytest.mark.parametrize(("rule", "hard"), RULES_AND_MODES)
def test_agrees_with_a_naive_solver(rule, hard, more, weights):
    rng = random.Random(f"{rule} {hard} {more} {weights}")
    game = random_game(rng, rule, more, weights, hard)
    for pruning in PRUNINGS:
        engine = game.engine(pruning=pruning)
        for left, free in itertools.product([UNLIMITED, 4, 3, 2, 1], [UNLIMITED, 1, 0]):
            check(game, engine, left, free, rng)


@pytest.mark.parametrize("kind", [Kind.NONE, Kind.LARGEST_PART, Kind.ENTROPY, Kind.PARTS])
@pytest.mark.parametrize(("rule", "hard"), RULES_AND_MODES)
def test_one_step_plans_are_legal(rule, hard, kind):
    game = random_game(random.Random(rule), rule, 8, [0, 1, 5], hard)
    codes, constraints = b"".join(game.secrets), Constraints(hard=hard)
    plan = game.engine().greedy_plan(codes, constraints, kind, [], 0, 0)
    game.replay(plan, game.secrets, game.guesses, UNLIMITED, UNLIMITED)
    assert sum(plan.distribution()) == plan.size
    assert sum(turn * won for turn, won in enumerate(plan.distribution(True), 1)) == plan.total


def test_hard_mode_starts_from_the_rows_played():
    game = random_game(random.Random(1), "5 slots", 30, [1], True, size=12)
    engine = game.engine()
    for guess in game.guesses:
        for reply, part in game.parts(game.secrets, guess).items():
            total = game.best(part, game.narrowed(game.guesses, guess, reply), 4, UNLIMITED)[0]
            started = Constraints(4, hard=True, rows=[(guess, reply)])
            reached = Constraints(5, hard=True).after(guess, reply)
            assert (reached.left, reached.rows) == (started.left, started.rows)
            assert engine.total(b"".join(part), started, NEVER) == total
    with pytest.raises(ValueError, match="after"):
        started.next()


def test_a_set_that_no_guess_splits_is_guessed_in_order():
    size = 600
    codes = b"".join(bytes(divmod(number, 64)) for number in range(size))
    rules = Rules(2, 64, True, words=codes)
    engine = TableEngine(rules, codes, Stop(60), replies=bytes(2 * size * size))
    total = size * (size + 1) // 2
    assert engine.plan(codes, Constraints()).total == total
    assert engine.total(codes, Constraints(width=2), NEVER) == total
    assert not engine.fits(codes, Constraints(size - 1))
    assert engine.best_chance(codes, Constraints(6), b"")[1:] == (size - 6, total)


def test_a_table_that_is_too_large_is_refused():
    rules = Rules(12, 12, True, Scoring.PER_SLOT)
    assert _core.reply_table_bytes(rules, 1, 12**12) > _core.MAX_REPLY_TABLE_BYTES
    with pytest.raises(ValueError, match="too large"):
        TableEngine(rules, bytes(12), Stop(60))
