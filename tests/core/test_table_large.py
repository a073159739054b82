"""The table search on games that are too large for a naive solver, and its limits on work."""

import itertools
import random

import pytest

from keypeg import _core
from keypeg._core import (
    ALL_TABLE_PRUNING,
    MAX_WEIGHT,
    NEVER,
    UNLIMITED,
    Constraints,
    Engine,
    Kind,
    Rules,
    Scoring,
    Stop,
    Stopped,
    TableEngine,
)

SWITCHES = [1 << bit for bit in range(ALL_TABLE_PRUNING.bit_length())]


def every_code(pegs, colors):
    return list(map(bytes, itertools.product(range(colors), repeat=pegs)))


def made_up_words(count, pegs=5, seed=0):
    """As in a language, each place has few likely letters, so many words differ in only one."""
    rng = random.Random(seed)
    letters = [rng.sample(range(16), 16) for _ in range(pegs)]
    words = set()
    while len(words) < count:
        words.add(bytes(place[min(15, int(rng.expovariate(0.4)))] for place in letters))
    return sorted(words)


def word_game(secrets=150, pegs=5):
    guesses = made_up_words(500, pegs)
    chosen = sorted(random.Random(1).sample(guesses, secrets))
    return Rules(pegs, 16, True, Scoring.PER_SLOT, -1, b"".join(guesses)), b"".join(chosen)


@pytest.mark.parametrize("scoring", list(Scoring), ids=str)
@pytest.mark.parametrize(("repeats", "zero"), [(True, -1), (False, -1), (True, 0)])
def test_agrees_with_the_other_engine_on_whole_games(scoring, repeats, zero):
    rules = Rules(3, 4, repeats, scoring, zero)
    codes = _core.list_codes(rules, [], _core.count_codes(rules, [], 100, 10**6))
    ours, theirs = TableEngine(rules, codes, Stop(60)), Engine(rules, codes, Stop(60))
    for left, free in [(UNLIMITED, UNLIMITED), (UNLIMITED, 0), (4, UNLIMITED), (5, 1)]:
        limits = Constraints(left, free)
        assert ours.total(codes, limits, NEVER) == theirs.total(codes, limits, NEVER)
    three = Constraints(3)
    assert ours.best_chance(codes, three, b"")[1:] == theirs.best_chance(codes, three, b"")[1:]
    for kind in Kind.LARGEST_PART, Kind.SQUARES, Kind.ENTROPY, Kind.PARTS:
        asked = codes, Constraints(), kind, [], 0, 0
        assert ours.greedy_plan(*asked).distribution() == theirs.greedy_plan(*asked).distribution()


@pytest.mark.parametrize(
    ("weigh", "total"), [(lambda _: 1, 5625), (lambda code: len({*code}) > 1, 5600)]
)
def test_reaches_the_published_totals_of_the_classic_game(weigh, total):
    """They are Koyama and Lai's, and Wiener's for a codemaker who avoids codes of one color."""
    codes = every_code(4, 6)
    weights = [int(weigh(code)) for code in codes]
    engine = TableEngine(Rules(4, 6, True), b"".join(codes), Stop(600), weights=weights)
    assert engine.plan(b"".join(codes), Constraints()).total == total


@pytest.mark.parametrize("scoring", [Scoring.BLACK_WHITE, Scoring.PER_SLOT], ids=str)
@pytest.mark.parametrize("weigh", [lambda code: 7 ** len({*code}), lambda code: sum(code) ** 3])
def test_symmetry_respects_the_weights(scoring, weigh):
    codes = every_code(3, 4)
    rules, weights, joined = Rules(3, 4, True, scoring), list(map(weigh, codes)), b"".join(codes)
    totals = {
        TableEngine(
            rules, joined, Stop(60), pruning=ALL_TABLE_PRUNING & ~switch, weights=weights
        ).total(joined, Constraints(), NEVER)
        for switch in [0, *SWITCHES]
    }
    assert len(totals) == 1


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("pegs", [4, 6])
def test_no_setting_changes_a_total(pegs, hard, weighted):
    rules, codes = word_game(pegs=pegs)
    rng = random.Random(2)
    weights = [int(1.2 ** rng.randrange(60)) - 1 if weighted else 1 for _ in range(150)]

    def totals(**options):
        engine = TableEngine(rules, codes, Stop(600), weights=weights, **options)
        return [engine.total(codes, Constraints(left, hard=hard), NEVER) for left in (UNLIMITED, 4)]

    expected = totals()
    for switch in SWITCHES:
        assert totals(pruning=ALL_TABLE_PRUNING & ~switch) == expected
    assert totals(threads=3) == totals(table_bytes=4096) == expected
    try:
        for name in _core.instruction_sets():
            _core.use_instruction_set(name)
            assert totals() == expected
    finally:
        _core.use_instruction_set(_core.instruction_sets()[0])


def test_words_total_what_the_other_engine_finds():
    rules, codes = word_game()
    totals = [
        kind(rules, codes, Stop(60)).total(codes, Constraints(), NEVER)
        for kind in (Engine, TableEngine)
    ]
    assert totals[0] == totals[1]


@pytest.mark.parametrize("hard", [False, True])
def test_a_limited_width_gives_a_strategy_and_proves_nothing(hard):
    rules, codes = word_game(400)
    engine = TableEngine(rules, codes, Stop(60))
    narrow = Constraints(width=2, hard=hard)
    reached = engine.total(codes, narrow, NEVER)
    assert len(engine.moves(codes, narrow, NEVER)) == 2
    assert engine.plan(codes, narrow).total == reached
    fresh = TableEngine(rules, codes, Stop(60)).total(codes, narrow.with_width(0), NEVER)
    assert engine.total(codes, narrow.with_width(0), NEVER) == fresh <= reached


@pytest.mark.parametrize(
    "constraints", [Constraints(), Constraints(width=2), Constraints(left=5).to_fit()]
)
def test_a_set_that_is_solved_is_not_searched_again(constraints):
    rules, codes = word_game(400)
    engine = TableEngine(rules, codes, Stop(60))
    total = engine.total(codes, constraints, NEVER)
    nodes = engine.nodes
    assert engine.total(codes, constraints, NEVER) == total < NEVER
    assert engine.nodes == nodes > 0


def test_a_search_goes_on_after_its_work_is_spent():
    rules, codes = word_game(400)
    guess = bytes(5)  # A poor one, which leaves a large part.
    whole = TableEngine(rules, codes, Stop(60))
    total = whole.total_after(codes, Constraints(), guess, NEVER)
    engine, bounds, finished, calls = TableEngine(rules, codes, Stop(60)), {}, False, 0
    while not finished:
        calls += 1
        engine.allow(calls * whole.work // 20)
        [(_, bounds, _, finished)] = engine.bound_parts(
            codes, Constraints(), [(guess, bounds)], NEVER
        )
        assert 400 + sum(bounds.values()) <= total
    assert calls > 1
    assert 400 + sum(bounds.values()) == total
    engine.allow(1)
    with pytest.raises(Stopped):
        engine.total(codes, Constraints(), NEVER)


def test_a_stop_ends_the_filling_of_the_table():
    with pytest.raises(Stopped):
        TableEngine(*word_game(), Stop(0))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"weights": [1]}, "a weight for each"),
        ({"weights": [1, -1]}, "negative"),
        ({"weights": [MAX_WEIGHT, 1]}, "too much"),
        ({"replies": b""}, "a reply for each"),
        ({"replies": b"\xff" * 8}, "too large"),
        ({"guesses": b"\1\0"}, "ascending"),
    ],
)
def test_a_bad_game_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        TableEngine(Rules(1, 2, True), b"\0\1", Stop(60), **options)


def test_hard_mode_is_refused_where_it_has_no_meaning():
    rules, codes = Rules(1, 2, True), b"\0\1"
    for engine in Engine(rules, codes, Stop(60)), TableEngine(rules, codes, Stop(60)):
        with pytest.raises(ValueError, match="hard mode"):
            engine.total(codes, Constraints(hard=True), NEVER)


def test_a_total_too_large_to_hold_is_not_taken_for_a_broken_cap():
    codes = bytes(range(64))
    weights = [MAX_WEIGHT // 64] * 64
    engine = TableEngine(Rules(1, 64, True), codes, Stop(60), weights=weights)
    with pytest.raises(OverflowError):
        engine.total(codes, Constraints(), NEVER)
