"""The exact search against the naive solver, and the settings that must not change its totals."""

import random

import pytest
from core.engines import (
    FILTER,
    MIXES,
    PRUNINGS,
    RULES,
    SHARES,
    SMALL,
    STAGES,
    TERMS,
    check_against_naive,
    engine_for,
    random_set,
    solver_for,
    terms_of,
)
from search.test_variants import each_game as each_variant
from search.test_variants import open_positions

import keypeg
from keypeg import Game, Goal, Limit
from keypeg._candidates.codec import codec_for
from keypeg._core import ALL_PRUNING, NEVER, Constraints


@pytest.mark.parametrize(("game", "most"), SMALL, ids=str)
def test_totals_match_a_naive_solver_under_every_pruning(game, most, instruction_set):
    rng = random.Random(str(game))
    for _ in range(10):
        secrets = random_set(game, rng, most)
        for left, free in rng.sample(TERMS, 4):
            check_against_naive(game, secrets, left, free, PRUNINGS, rng)


@each_variant
def test_variants_match_a_naive_solver_under_every_pruning(game, instruction_set):
    for position in open_positions(game, 8, 13):
        for left, free in (None, None), (None, 0), (3, None), (4, 1):
            expected = min(NEVER, solver_for(game).total(position.candidates, left, free))
            for pruning in ALL_PRUNING, 0, *RULES:
                engine, codes = engine_for(position.game, position.candidates, pruning=pruning)
                total = engine.total(codes, terms_of(left, free), NEVER)
                assert total == expected, (str(position), pruning)


@pytest.mark.parametrize(("game", "most"), SMALL, ids=str)
def test_forced_guesses_match_a_naive_solver(game, most):
    rng, solver = random.Random(f"forced {game}"), solver_for(game)
    secrets = random_set(game, rng, most)
    engine, codes = engine_for(game, secrets)
    for guess in rng.choices(solver.codes, k=20):
        left, free = rng.choice(TERMS)
        expected = solver.total_of(secrets, solver.split(secrets, guess), left, free)
        total = engine.total_after(
            codes, terms_of(left, free), codec_for(game).encode(guess), NEVER
        )
        assert total == min(expected, NEVER)


@pytest.mark.parametrize("off", [MIXES, FILTER, SHARES, STAGES])
@pytest.mark.kernels
def test_vector_and_scalar_bounds_agree_on_parts_over_255(off):
    game = Game(3, 9)
    engine, codes = engine_for(game, game.codes(), pruning=ALL_PRUNING - off, threads=2)
    assert engine.total(codes, Constraints(), 3597) == 3596


def test_other_hash_keys_change_what_a_small_table_keeps_but_not_the_total():
    game, totals, work = Game(4, 5), set(), set()
    for seed in range(3):
        engine, codes = engine_for(game, game.codes(), table_bytes=1 << 10, seed=seed)
        totals.add(engine.total(codes, Constraints(), NEVER))
        work.add(engine.work)
    assert (len(totals), len(work)) == (1, 3)


def test_a_narrow_search_never_passes_for_a_proof():
    game = Game(4, 6)
    engine, codes = engine_for(game, game.codes())
    assert engine.total(codes, Constraints(width=1), NEVER) > 5625
    assert engine.total(codes, Constraints(), NEVER) == 5625


@pytest.mark.parametrize(
    "limit", [Limit(jobs=1, memory=1), Limit(jobs=4, memory=20_000), Limit(jobs=7)], ids=str
)
def test_threads_and_a_full_table_change_no_answer(limit):
    result = keypeg.solve(Game(4, 6), limit=limit)
    assert (result.total, result.proven) == (5625, True)
    assert keypeg.verify(result.tree).total == 5625


def test_a_table_that_grows_while_threads_use_it_changes_no_answer():
    """It first doubles at 4096 entries, and each node stores at least one."""
    game = Game(4, 8)
    engine, codes = engine_for(game, game.codes(), threads=4)
    assert engine.total(codes, Constraints(), NEVER) == 20471
    assert engine.nodes > 4096


def test_node_count_signature(instruction_set):
    """A change to these numbers means that the search itself changed. That may be intended."""
    cases = [
        (Game(4, 6), Goal()),
        (Game(5, 4), Goal(consistent=True)),
        (Game(3, 7), Goal(max_guesses=6)),
        (Game(4, 7), Goal()),
    ]
    nodes = [keypeg.solve(game, goal, Limit(jobs=1)).nodes for game, goal in cases]
    assert nodes == [287, 277, 95, 2300]
