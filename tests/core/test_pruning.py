"""The pruning rules that matter only in larger or symmetric sets, against other solvers."""

import bisect
import functools
import math
import random
from collections import Counter

import naive
import pytest
from audit.test_audit_solver import Second as SecondSolver
from core.engines import (
    ALL_BUT_ONE,
    BY_MIX,
    CORES,
    INHERITED_SWAPS,
    MIXES,
    PART_REACHES,
    REACH,
    TABLE,
    TERMS,
    engine_for,
    large_case,
    random_set,
    replay,
    solver_for,
    terms_of,
)

from keypeg import Game, Position, _core
from keypeg._candidates.codec import codec_for
from keypeg._core import ALL_PRUNING, EVERYWHERE, NEVER, Constraints


@pytest.mark.parametrize(
    ("game", "most"),
    [
        (Game(2, 9), 45),
        (Game(3, 6), 70),
        (Game(4, 4), 80),
        (Game(4, 6, repeats=False), 60),
        (Game(5, 3), 90),
        (Game(7, 2), 80),
    ],
    ids=str,
)
def test_no_pruning_rule_changes_a_total_on_larger_sets(game, most):
    rng = random.Random(f"larger {game}")
    for _ in range(6):
        secrets = random_set(game, rng, most)
        constraints = terms_of(*rng.choice([(None, None), (None, 0), (None, 1), (4, None)]))
        totals = set()
        for pruning in [ALL_PRUNING, ALL_PRUNING + EVERYWHERE, TABLE, *ALL_BUT_ONE]:
            engine, codes = engine_for(
                game, secrets, pruning=pruning, threads=rng.choice([1, 3]), seed=pruning
            )
            totals.add(engine.total(codes, constraints, NEVER))
        assert len(totals) == 1, secrets


def check_totals(game, secrets, expected, prunings, rng, free=None):
    """Each engine is asked for a bound a little short, for one that is tight, and for the total."""
    for pruning in prunings:
        engine, codes = engine_for(game, secrets, pruning=pruning, threads=rng.choice([1, 1, 3]))
        budgets = [expected - rng.randint(1, 12), expected, expected + rng.choice([1, 9, 9999])]
        for budget in budgets[rng.randrange(3) :]:
            total = engine.total(codes, terms_of(None, free), budget)
            assert min(budget, expected) <= total <= expected, (pruning, budget, secrets)


@pytest.mark.parametrize(
    ("game", "size"),
    [
        (Game(3, 6), 45),
        (Game(4, 5), 70),
        (Game(4, 6, repeats=False), 50),
        (Game(5, 4), 90),
        (Game(6, 3), 258),
        (Game(7, 2), 100),
        (Game(8, 2), 60),
    ],
    ids=str,
)
def test_large_sets_match_a_naive_solver(game, size, instruction_set):
    prunings = [ALL_PRUNING, ALL_PRUNING + EVERYWHERE, *(ALL_PRUNING - rule for rule in BY_MIX)]
    check_totals(game, *large_case(game, size), prunings, random.Random(instruction_set))


@pytest.mark.parametrize(
    ("game", "row", "size"),
    [
        (Game(3, 8), "111=0b0w", 330),
        (Game(3, 18), "ABC=0b1w", 60),  # The sieve needs a second table for these colors.
        (Game(4, 7), "1123=0b1w", 400),
        (Game(4, 8, repeats=False), "1234=0b2w", 300),
        (Game(5, 5), "11111=0b0w", 500),
        (Game(5, 6), "11223=1b1w", 330),
        (Game(6, 4), "111223=2b2w", 400),
        (Game(7, 3), "1111122=2b2w", 260),
        (Game(8, 3), "11122233=3b4w", 280),
    ],
    ids=str,
)
@pytest.mark.kernels
def test_larger_sets_match_the_audits_solver(game, row, size):
    rng = random.Random(size)
    secrets = sorted(rng.sample(Position.parse(row, game).candidates, size))
    expected = SecondSolver(game).solve(secrets)
    prunings = [ALL_PRUNING, ALL_PRUNING + EVERYWHERE, ALL_PRUNING - rng.choice(BY_MIX)]
    check_totals(game, secrets, expected, prunings, rng)


@pytest.mark.parametrize(
    ("game", "row", "solver"),
    [
        (Game(2, 7), "12=0b1w", solver_for),
        (Game(3, 6), "112=0b2w", solver_for),
        (Game(3, 9), "112=0b1w", SecondSolver),
        (Game(3, 9, repeats=False), "123=0b1w", SecondSolver),
        (Game(4, 8), "1122=1b1w", SecondSolver),
    ],
)
def test_inherited_swaps_change_no_total_where_many_colors_are_unplayed(game, row, solver):
    secrets = tuple(Position.parse(row, game).candidates)
    other = solver(game)
    expected = other.solve(secrets) if solver is SecondSolver else other.total(secrets)
    prunings = [ALL_PRUNING, ALL_PRUNING + EVERYWHERE, ALL_PRUNING - INHERITED_SWAPS]
    check_totals(game, secrets, expected, prunings, random.Random(row))


@functools.cache
def consistent_case(game, size):
    secrets = sorted(random.Random(size).sample(list(game.codes()), size))
    return secrets, SecondSolver(game).solve(secrets, free=0)


@pytest.mark.parametrize(
    ("game", "size"),
    [
        (Game(3, 7), 129),
        (Game(4, 6), 300),
        (Game(4, 7, repeats=False), 97),
        (Game(5, 5), 480),
        (Game(6, 4), 257),
        (Game(7, 3), 550),
        (Game(8, 3), 200),
    ],
    ids=str,
)
def test_consistent_play_in_large_sets_matches_the_audits_solver(game, size, instruction_set):
    """The sizes end within a vector, at its end, and in a later slab of guesses."""
    prunings = [ALL_PRUNING, ALL_PRUNING + EVERYWHERE, PART_REACHES + REACH]
    check_totals(game, *consistent_case(game, size), prunings, random.Random(size), free=0)


@pytest.mark.parametrize("game", [Game(4, 6), Game(5, 5), Game(4, 7, repeats=False)], ids=str)
def test_mixes_rule_out_no_cap_that_can_be_kept(game):
    """A set grows until it breaks the cap, so the last that keeps it has the least room."""
    rng, codes = random.Random(f"caps {game}"), list(game.codes())
    for left in 2, 3, 3, 3:
        order = rng.sample(codes, 200)

        def fits(size, pruning=ALL_PRUNING, order=order, left=left):
            engine, secrets = engine_for(game, sorted(order[:size]), pruning=pruning)
            return engine.fits(secrets, Constraints(left))

        least = bisect.bisect(range(1, len(order) + 1), False, key=lambda size: not fits(size)) + 1
        assert least <= len(order)
        assert fits(least - 1, ALL_PRUNING - MIXES)
        assert not fits(least, ALL_PRUNING - MIXES)


def anagram_groups(game, count, rng):
    """The codes of a few of the game's largest mixes, in a random order."""
    groups = {}
    for code in rng.sample(list(game.codes()), game.size):
        groups.setdefault("".join(sorted(code)), []).append(code)
    chosen = [code for group in sorted(groups.values(), key=len)[-count:] for code in group]
    return rng.sample(chosen, len(chosen))


@pytest.mark.parametrize(
    ("game", "left", "free"),
    [
        (Game(4, 5, repeats=False), 3, None),
        (Game(4, 5, repeats=False), 3, 1),
        (Game(4, 4), 3, None),
        (Game(5, 7, repeats=False), 3, None),
        pytest.param(Game(5, 6, repeats=False), 4, None, id="large"),
    ],
    ids=str,
)
def test_cores_rule_out_no_cap_that_can_be_kept(game, left, free):
    """A set of anagrams grows until it breaks the cap. The naive solver checks the small games."""
    rng, constraints = random.Random(f"cores {game}"), terms_of(left, free)
    for count in 2, 4:
        order = anagram_groups(game, count, rng)

        def fits(size, pruning, order=order):
            engine, secrets = engine_for(game, sorted(order[:size]), pruning=pruning)
            return engine.fits(secrets, constraints)

        most = bisect.bisect(range(1, len(order)), False, key=lambda n: not fits(n, ALL_PRUNING))
        assert most + 1 < len(order)
        for size in most, most + 1:
            expected = fits(size, ALL_PRUNING - CORES)
            assert fits(size, ALL_PRUNING) == fits(size, ALL_PRUNING + EVERYWHERE) == expected
            if game.pegs == 4:
                assert expected == solver_for(game).keeps(tuple(sorted(order[:size])), left, free)


def test_cores_spare_the_search_of_a_large_set_of_anagrams():
    game = Game(5, 10, repeats=False)
    secrets, nodes = Position.parse("01234=0b2w 15367=0b2w 50642=0b1w", game).candidates, []
    for pruning in ALL_PRUNING, ALL_PRUNING - CORES:
        engine, codes = engine_for(game, secrets, pruning=pruning)
        assert not engine.fits(codes, Constraints(4))
        nodes.append(engine.nodes)
    assert 5 * nodes[0] < nodes[1]


@pytest.mark.parametrize("game", [Game(3, 5), Game(4, 4), Game(4, 6, repeats=False)], ids=str)
def test_a_renamed_set_takes_over_a_total_but_finds_its_own_guesses(game):
    rng, codec, shared = random.Random(f"renamed {game}"), codec_for(game), 0
    engine, _ = engine_for(game, game.codes())
    for _ in range(12):
        secrets = random_set(game, rng, 14)
        names = str.maketrans(game.symbols, "".join(rng.sample(game.symbols, game.colors)))
        order = rng.sample(range(game.pegs), game.pegs)
        renamed = sorted("".join(code[peg] for peg in order).translate(names) for code in secrets)
        for left, free in rng.sample(TERMS, 3):
            expected = min(NEVER, solver_for(game).total(secrets, left, free))
            constraints, nodes = terms_of(left, free), [engine.nodes]
            for each in secrets, renamed:
                codes = codec.encode("".join(each))
                assert engine.total(codes, constraints, NEVER) == expected
                nodes.append(engine.nodes)
            shared += nodes[0] < nodes[1] == nodes[2]
            if expected < NEVER:
                assert sum(replay(engine.plan(codes, constraints), game, renamed, free)) == expected
    assert shared > 0


def test_a_renaming_that_keeps_every_count_but_not_the_set_is_no_symmetry():
    """Each set has each color at each place equally often, so only its codes can tell."""
    game, rng = Game(3, 4), random.Random(0)
    codec, solver = codec_for(game), solver_for(game)
    for _ in range(40):
        secrets = set()
        while len(secrets) != 8:
            columns = [rng.sample(2 * game.symbols, 8) for _ in range(game.pegs)]
            secrets = set(map("".join, zip(*columns, strict=True)))
        codes = codec.encode("".join(sorted(secrets)))
        lowest, sizes = _core.distinct_guesses(codec.rules, codes, True, 99, _core.Stop(math.inf))
        found, expected = Counter(), Counter()
        for guess, size in zip(codec.decode_all(lowest), sizes, strict=True):
            found[frozenset(Counter(naive.score(guess, s) for s in secrets).items())] += size
        for guess in solver.codes:
            expected[frozenset(Counter(naive.score(guess, s) for s in secrets).items())] += 1
        assert found == expected, secrets
