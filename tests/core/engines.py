"""What the tests of the search share: pruning switches, random sets and the naive comparison."""

import functools
import math
import random

import naive

from keypeg import Game, _core
from keypeg._candidates.codec import codec_for
from keypeg._core import ALL_PRUNING, EVERYWHERE, NEVER, UNLIMITED, Constraints

RULES = [1 << bit for bit in range(ALL_PRUNING.bit_length())]
TABLE, RENAMINGS, ABSENT_COLORS, MIXES, REACH, FILTER, SHARES = RULES[:7]
*BY_MIX, RENAMED_SETS, ANAGRAMS, PART_REACHES, INHERITED_SWAPS, CORES = RULES[7:]
STAGES, RANKING, BUCKETS, PRICES, SAMPLES = BY_MIX
ALL_BUT_ONE = [ALL_PRUNING - rule for rule in RULES]
# Each rule alone, with those that it builds on; and each left out. The rules that are meant for
# large sets are used on the smallest too.
ALONE = [
    *(rule for rule in RULES if rule not in [*BY_MIX, RENAMED_SETS, INHERITED_SWAPS, CORES]),
    *(MIXES + rule for rule in (STAGES, RANKING, PRICES, PRICES + SAMPLES, CORES)),
    MIXES + STAGES + RANKING + BUCKETS,
    TABLE + RENAMED_SETS,
    PART_REACHES + PRICES,
    MIXES + REACH + RENAMINGS + INHERITED_SWAPS,
]
PRUNINGS = [ALL_PRUNING, *(EVERYWHERE + each for each in [ALL_PRUNING, 0, *ALONE, *ALL_BUT_ONE])]
TERMS = [(None, None), (None, 0), (None, 1), (2, None), (3, None), (3, 0), (4, None), (4, 1)]

SMALL = [
    (Game(1, 7), 7),
    (Game(2, 5), 16),
    (Game(2, 6, repeats=False), 14),
    (Game(3, 3), 18),
    (Game(3, 5), 14),
    (Game(3, 5, repeats=False), 14),
    (Game(4, 3), 16),
    (Game(4, 5), 10),
    (Game(4, 5, repeats=False), 13),
    (Game(5, 3), 12),
    (Game(6, 2), 16),
    (Game(9, 2), 9),
]


solver_for = functools.cache(naive.Solver)


def never():
    return _core.Stop(math.inf)


def engine_for(game, secrets, **settings):
    codes = codec_for(game).encode("".join(secrets))
    kind = _core.TableEngine if codec_for(game).has_long_slots else _core.Engine
    return kind(codec_for(game).rules, codes, never(), **settings), codes


def terms_of(left, free):
    return Constraints(UNLIMITED if left is None else left, UNLIMITED if free is None else free)


def random_set(game, rng, most):
    """Secrets that are scattered, or alike and hard to split, or left by rows and so symmetric."""
    codes = list(game.codes())
    kind, secret = rng.choice(["scattered", "alike", "rows"]), rng.choice(codes)
    chosen = codes
    if kind == "alike":
        chosen = sorted(codes, key=lambda code: -naive.score(code, secret).black)[: 2 * most]
    while kind == "rows" and len(chosen) > most:
        guess = rng.choice(codes)
        chosen = naive.parts(guess, chosen)[naive.score(guess, secret)]
    if kind != "rows":
        chosen = rng.sample(chosen, min(len(chosen), rng.randint(3, most)))
    return tuple(sorted(chosen, key=codes.index))


@functools.cache
def large_case(game, size):
    secrets = sorted(random.Random(size).sample(list(game.codes()), size))
    return secrets, naive.LargeSolver(game, secrets).total(2**size - 1, 5 * size)


def replay(plan, game, secrets, free):
    """The number of guesses for each secret."""
    codec, found = codec_for(game), []
    guess = codec.decode(plan.guess)
    assert guess in secrets if free == 0 else game.is_legal(guess)
    branches = {codec.replies[reply]: child for reply, child in plan.branches}
    for reply, part in naive.parts(guess, secrets, naive.scorer(game)).items():
        rest = [0] if part == [guess] else replay(branches[reply], game, part, free and free - 1)
        found += [1 + length for length in rest]
    return found


def check_against_naive(game, secrets, left, free, prunings, rng):
    """Under each pruning, the engine's cap, bound, total and plans suit the naive total."""
    expected = min(NEVER, solver_for(game).total(secrets, left, free))
    constraints = terms_of(left, free)
    for pruning in prunings:
        case = secrets, left, free, pruning
        engine, codes = engine_for(game, secrets, pruning=pruning, table_bytes=1 << 12)
        assert engine.fits(codes, constraints) == (expected < NEVER), case
        short = min(expected, 4 * len(secrets)) - rng.randint(0, 2)
        assert short <= engine.total(codes, constraints, short) <= expected, case
        for ample in rng.choice([expected + 1, NEVER]), NEVER:
            assert engine.total(codes, constraints, ample) == expected, case
        if expected < NEVER:
            lengths = replay(engine.plan(codes, constraints), game, secrets, free)
            assert sum(lengths) == expected, case
            lengths += replay(engine.plan(codes, constraints.to_fit()), game, secrets, free)
            assert max(lengths) <= constraints.left, case
