"""The exact search against a naive solver, and against itself with its pruning switched off."""

import bisect
import functools
import math
import pickle
import random
from collections import Counter

import naive
import pytest
from audit.test_audit_solver import Second as SecondSolver

import keypeg
from keypeg import Game, Goal, Limit, Position, _core
from keypeg._candidates.codec import codec_for
from keypeg._core import ALL_PRUNING, EVERYWHERE, NEVER, UNLIMITED, Constraints

RULES = [1 << bit for bit in range(ALL_PRUNING.bit_length())]
TABLE, RENAMINGS, ABSENT_COLORS, MIXES, REACH, FILTER, SHARES = RULES[:7]
*BY_MIX, RENAMED_SETS, ANAGRAMS, PART_REACHES, INHERITED_SWAPS = RULES[7:]
STAGES, RANKING, BUCKETS, PRICES, SAMPLES = BY_MIX
ALL_BUT_ONE = [ALL_PRUNING - rule for rule in RULES]
# Each rule alone, with those that it builds on; and each left out. The rules that are meant for
# large sets are used on the smallest too.
ALONE = [
    *(rule for rule in RULES if rule not in [*BY_MIX, RENAMED_SETS, INHERITED_SWAPS]),
    *(MIXES + rule for rule in (STAGES, RANKING, PRICES, PRICES + SAMPLES)),
    MIXES + STAGES + RANKING + BUCKETS,
    TABLE + RENAMED_SETS,
    PART_REACHES + PRICES,
    MIXES + REACH + RENAMINGS + INHERITED_SWAPS,
]
PRUNINGS = [ALL_PRUNING, *(EVERYWHERE + each for each in [ALL_PRUNING, 0, *ALONE, *ALL_BUT_ONE])]
TERMS = [(None, None), (None, 0), (None, 1), (2, None), (3, None), (3, 0), (4, None), (4, 1)]

solver_for = functools.cache(naive.Solver)


def engine_for(game, secrets, **settings):
    codec = codec_for(game)
    codes = codec.encode("".join(secrets))
    return _core.Engine(codec.rules, codes, _core.Stop(math.inf), **settings), codes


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


def replay(plan, codec, secrets, free):
    """The number of guesses for each secret."""
    guess = codec.decode(plan.guess)
    assert free != 0 or guess in secrets
    branches = {codec.replies[reply]: child for reply, child in plan.branches}
    lengths = []
    for reply, part in naive.parts(guess, secrets).items():
        rest = [0] if part == [guess] else replay(branches[reply], codec, part, free and free - 1)
        lengths += [1 + length for length in rest]
    return lengths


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


@pytest.mark.parametrize(("game", "most"), SMALL, ids=str)
def test_totals_match_a_naive_solver_under_every_pruning(game, most, instruction_set):
    rng, codec = random.Random(str(game)), codec_for(game)
    for _ in range(10):
        secrets = random_set(game, rng, most)
        for left, free in rng.sample(TERMS, 4):
            expected, constraints = (
                min(NEVER, solver_for(game).total(secrets, left, free)),
                terms_of(left, free),
            )
            for pruning in PRUNINGS:
                case = secrets, left, free, pruning
                engine, codes = engine_for(game, secrets, pruning=pruning, table_bytes=1 << 12)
                assert engine.fits(codes, constraints) == (expected < NEVER), case
                budget = min(expected, 4 * len(secrets)) - rng.randint(0, 2)
                assert budget <= engine.total(codes, constraints, budget) <= expected, case
                assert (
                    engine.total(codes, constraints, rng.choice([expected + 1, NEVER])) == expected
                ), case
                if expected < NEVER:
                    lengths = replay(engine.plan(codes, constraints), codec, secrets, free)
                    assert sum(lengths) == expected, case
                    lengths += replay(
                        engine.plan(codes, constraints.to_fit()), codec, secrets, free
                    )
                    assert max(lengths) <= constraints.left, case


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


@functools.cache
def large_case(game, size):
    secrets = sorted(random.Random(size).sample(list(game.codes()), size))
    return secrets, naive.LargeSolver(game, secrets).total(2**size - 1, 5 * size)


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


@pytest.mark.parametrize(("game", "most"), SMALL, ids=str)
def test_the_bounds_of_a_guesss_parts_hold_and_add_up(game, most):
    rng, solver, codec = random.Random(f"parts {game}"), solver_for(game), codec_for(game)
    secrets = random_set(game, rng, most)
    for guess in rng.choices(solver.codes, k=10):
        totals = {
            codec.replies.index(reply): solver.total(tuple(part))
            for reply, part in naive.parts(guess, secrets).items()
            if part != [guess]
        }
        total = len(secrets) + sum(totals.values())
        budget = total + rng.randint(-3, 1)
        known = {reply: totals[reply] - rng.randint(0, 1) for reply in list(totals)[:2]}
        engine, codes = engine_for(game, secrets, pruning=ALL_PRUNING + EVERYWHERE)
        [(_, bounds, _, finished)] = engine.bound_parts(
            codes, Constraints(), [(codec.encode(guess), known)], budget
        )
        assert finished
        assert bounds.keys() == totals.keys()
        assert all(known.get(reply, 1) <= bounds[reply] <= totals[reply] for reply in totals)
        assert len(secrets) + sum(bounds.values()) >= min(budget, total)


@pytest.mark.parametrize("threads", [1, 3])
def test_threads_bound_guesses_until_one_beats_the_budget_or_the_work_is_spent(threads):
    game = Game(4, 5)
    secrets = Position.parse("1122=1b1w", game).candidates
    engine, codes = engine_for(game, secrets, threads=threads)
    guesses = [codec_for(game).encode(code) for code in secrets]
    totals = {guess: engine.total_after(codes, Constraints(), guess, NEVER) for guess in guesses}
    asked, least = [(guess, {}) for guess in guesses], min(totals.values())

    def bound(budget, **limits):
        engine, _ = engine_for(game, secrets, threads=threads)
        tried = engine.bound_parts(codes, Constraints(), asked, budget, **limits)
        return {guess: len(secrets) + sum(bounds.values()) for guess, bounds, _, _ in tried}

    assert list(reached := bound(least)) == guesses
    assert all(least <= reached[guess] <= totals[guess] for guess in guesses)
    assert min(bound(least + 1).values()) == least
    assert 1 <= len(bound(NEVER)) <= threads
    assert 1 <= len(bound(least, until=0)) <= threads


def test_a_stop_keeps_the_bounds_that_were_shown_and_no_planned_ones():
    game = Game(4, 7)
    guess, (engine, codes) = codec_for(game).encode("1122"), engine_for(game, game.codes())
    [(_, totals, _, _)] = engine.bound_parts(codes, Constraints(), [(guess, {})], NEVER)
    budget, reached, finished = game.size + sum(totals.values()), [{}], False
    while not finished:
        engine, _ = engine_for(game, game.codes())
        engine.allow(100_000 * 2 ** len(reached))
        [(_, bounds, _, finished)] = engine.bound_parts(
            codes, Constraints(), [(guess, reached[-1])], budget
        )
        assert all(reached[-1].get(part, 1) <= bounds[part] <= totals[part] for part in totals)
        reached.append(bounds)
    assert len(reached) > 4
    assert bounds == totals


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
                assert (
                    sum(replay(engine.plan(codes, constraints), codec, renamed, free)) == expected
                )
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


@pytest.mark.parametrize("off", [MIXES, FILTER, SHARES, STAGES])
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


@pytest.mark.parametrize(
    "game", [Game(2, 4), Game(3, 3), Game(4, 2), Game(3, 4, repeats=False)], ids=str
)
def test_every_goal_matches_a_naive_solver_from_any_position(game):
    rng, solver = random.Random(f"goals {game}"), solver_for(game)
    for _ in range(60):
        position = Position(game)
        for guess in rng.choices(solver.codes, k=rng.randint(0, 2)):
            position = rng.choice(list(position.split(guess).values()))
        if position.won:
            continue
        secrets, played = position.candidates, len(position.rows)
        goal = Goal(
            objective=rng.choice(["total", "worst"]),
            max_guesses=rng.choice([None, None, 1, 2, 3, 4, 5]),
            consistent_after=rng.choice([None, 0, 1, 2]),
            first=rng.choice([None, rng.choice(solver.codes)]),
        )
        free = None if goal.consistent_after is None else max(0, goal.consistent_after - played)
        cap = 9 if goal.max_guesses is None else goal.max_guesses - played
        totals = {
            left: solver.total_of(secrets, solver.split(secrets, goal.first), left, free)
            if goal.first
            else solver.total(secrets, left, free)
            for left in range(1, cap + 1)
        }
        feasible = [left for left, total in totals.items() if total < math.inf]
        result = keypeg.solve(position, goal)
        assert result.proven
        assert result.status == ("solved" if feasible else "impossible"), (position, goal)
        if feasible:
            best = totals[cap] if goal.objective == "total" else feasible[0]
            assert getattr(result, goal.objective) == result.lower_bound == best, (position, goal)
            assert keypeg.verify(result.tree).distribution == result.distribution
            assert result.worst <= cap
            assert goal.first in (None, result.guess)


def test_a_forced_probe_is_not_bound_by_consistent_play():
    game = Game(4, 6)
    solver, rng = solver_for(game), random.Random(3)
    for _ in range(60):
        position = Position(game)
        while position.remaining > 12 or position.won:
            position = Position(game) if position.won else position
            position = rng.choice(list(position.split(rng.choice(solver.codes)).values()))
        first, secrets = keypeg.solve(position).guess, position.candidates
        result = keypeg.solve(position, Goal(consistent=True, first=first))
        expected = solver.total_of(secrets, solver.split(secrets, first), None, 0)
        assert result.total == result.lower_bound == expected


def test_a_result_can_be_sent_to_another_process():
    result = keypeg.solve(Game(3, 3))
    assert pickle.loads(pickle.dumps(result)).tree == result.tree


def test_node_count_signature(instruction_set):
    """A change to these numbers means that the search itself changed. That may be intended."""
    cases = [
        (Game(4, 6), Goal()),
        (Game(5, 4), Goal(consistent=True)),
        (Game(3, 7), Goal(max_guesses=6)),
        (Game(4, 7), Goal()),
    ]
    nodes = [keypeg.solve(game, goal, Limit(jobs=1)).nodes for game, goal in cases]
    assert nodes == [287, 277, 95, 2296]


@pytest.mark.parametrize(
    "goal", [Goal(), Goal(first="11234"), Goal(max_guesses=8), Goal(consistent=True)], ids=str
)
def test_a_stopped_search_has_a_strategy_and_an_honest_bound(goal):
    class Enough(KeyboardInterrupt):
        pass

    def stop_once_there_is_a_strategy(progress):
        if progress.upper_bound is not None:
            raise Enough

    with pytest.raises(keypeg.Interrupted) as stop:
        keypeg.solve(Game(5, 8), goal, progress=stop_once_there_is_a_strategy)
    result = stop.value.result
    assert (result.status, result.proven) == ("solved", False)
    least = 179929 if goal.consistent else 178292
    assert 3 * 32768 < result.lower_bound < least <= result.total
    assert keypeg.verify(result.tree).total == result.total
    assert result.worst <= (goal.max_guesses or 99)


def test_no_time_gives_no_strategy():
    result = keypeg.solve(Game(5, 7), limit=Limit(seconds=0))
    assert (result.status, result.total, result.tree, result.proven) == (
        "unknown",
        None,
        None,
        False,
    )
