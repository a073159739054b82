"""The core under total-only and per-slot replies, against the naive scorers and solver."""

import functools
import itertools
import random
from collections import Counter

import naive
import pytest
from core.engines import RULES, check_against_naive, engine_for, large_case, never, solver_for

import keypeg
from keypeg import Game, Goal, Position, Reply, Row, _core
from keypeg._candidates.codec import codec_for
from keypeg._core import ALL_PRUNING, NEVER, Constraints
from keypeg._deadline import Deadline
from keypeg._search.strategies import NAMED

WORDS = "LEAST STEAL STALE SLATE SPEED ERASE GEESE THOSE HELLO LLAMA LOLLY CRATE TRACE REACT ABIDE"
SHAPES = [
    (1, 4, {}),
    (2, 5, {}),
    (3, 4, {}),
    (3, 4, {"symbols": "1203", "leading_zero": False}),
    (3, 4, {"symbols": "0123", "leading_zero": False}),
    (3, 5, {"repeats": False, "symbols": "01234", "leading_zero": False}),
    (4, 3, {}),
    (5, 3, {}),
    (7, 2, {}),
]
GAMES = [
    game
    for rule in ({"total_only": True}, {"per_slot": True})
    for game in (
        *(Game(pegs, colors, **more, **rule) for pegs, colors, more in SHAPES),
        Game.from_words(WORDS, **rule),
    )
]
each_game = pytest.mark.parametrize("game", GAMES, ids=str)


def random_set(game, rng, most):
    """Secrets that are scattered, or left by rows and so symmetric and full of anagrams."""
    codes = chosen = list(game.codes())
    score, secret = naive.scorer(game), rng.choice(codes)
    for guess in rng.choices(codes, k=rng.choice([0, 1, 1, 2])):
        part = naive.parts(guess, chosen, score)[score(guess, secret)]
        chosen = part if len(part) > 2 else chosen
    return tuple(sorted(rng.sample(chosen, min(len(chosen), most)), key=codes.index))


@pytest.mark.parametrize("rule", ["total_only", "per_slot"])
@pytest.mark.parametrize("pegs", [1, 2, 4, 5, 6, 16, 20])
def test_parts_and_their_sizes_match_the_naive_scorer(instruction_set, rule, pegs):
    rng = random.Random(pegs)
    for colors, count in (2, 33), (4, 300), (26, 40):
        game = Game(pegs, colors, **{rule: True})
        codec, score = codec_for(game), naive.scorer(game)
        secrets = ["".join(rng.choices(game.symbols, k=pegs)) for _ in range(count)]
        codes, guesses = codec.encode("".join(secrets)), secrets[:: count // 4]
        table = codec.part_sizes(codes, list(map(codec.encode, guesses)), 1, never())
        for guess, (replies, sizes) in zip(guesses, table, strict=True):
            counted = {codec.replies[r]: n for r, n in zip(replies, sizes, strict=True) if n}
            assert counted == Counter(score(guess, secret) for secret in secrets)
        for guess in guesses[1], "_" + guesses[2][1:]:
            parts = _core.partition(codec.rules, codes, codec.encode(guess)).items()
            found = {codec.replies[reply]: codec.decode_all(part) for reply, part in parts}
            assert found == naive.parts(guess, secrets, score)


def random_rows(game, rng, count):
    """Guesses may be illegal, and one reply in five is any reply at all."""
    codec, secret, rows = codec_for(game), rng.choice(list(game.codes())), []
    for _ in range(count):
        guess = "".join(rng.choices(secret * 2 + game.symbols[:5] + "_", k=game.pegs))
        reply = naive.scorer(game)(guess, secret)
        if rng.random() < 0.2:
            reply = codec.replies[rng.randrange(codec.win + 1)]
        rows.append(Row(guess, reply if game.per_slot else Reply(*reply)))
    return rows


@each_game
def test_a_walk_and_a_survey_find_exactly_the_codes_that_fit(game):
    rng, codec = random.Random(str(game)), codec_for(game)
    for attempt in range(24):
        rows = random_rows(game, rng, rng.randint(1, 3))
        expected, clues = codec.encode("".join(naive.candidates(game, rows))), codec.clues(rows)
        count = _core.count_codes(codec.rules, clues, NEVER, NEVER)
        assert _core.list_codes(codec.rules, clues, count) == expected, rows
        if not game.words and attempt < 8:
            assert _core.survey(codec.rules, clues, 999, 9, never())[:2] == (expected, True), rows


@each_game
def test_constraints_find_exactly_the_codes_that_fit(game):
    if game.words:
        pytest.skip("a list of words is never too large to walk")
    pytest.importorskip("ortools", reason="needs the extra huge")
    from keypeg._candidates import cp_sat

    rng, codec = random.Random(str(game)), codec_for(game)
    boards = (random_rows(game, rng, rng.randint(1, 3)) for _ in itertools.count())
    fitting = ((rows, naive.candidates(game, rows)) for rows in boards)
    for rows, codes in itertools.islice((each for each in fitting if len(each[1]) < 40), 3):
        assert cp_sat.find(game, rows, Deadline()) == ([*map(codec.encode, codes)], True), rows


@pytest.mark.parametrize(
    ("game", "rows"),
    [
        (Game(7, 6, per_slot=True), [("1122334", "y-g-y--")]),
        (Game(6, 9, per_slot=True, repeats=False), [("123456", "y-y-y-")]),
        (Game(6, 6, total_only=True), [("112233", "3t"), ("123456", "4t")]),
    ],
    ids=str,
)
def test_a_sample_is_fair(game, rows):
    position = Position(game, [(guess, Reply.parse(reply)) for guess, reply in rows])
    codec, wanted = codec_for(game), min(position.remaining // 2, 1500)
    codes, complete, estimate, _ = _core.survey(
        codec.rules, codec.clues(position.rows), 9, wanted, never()
    )
    sample = codec.decode_all(codes)
    assert not complete
    assert set(sample) < set(position.candidates)
    assert estimate == pytest.approx(position.remaining, rel=0.2)
    sampled, true = (Counter(len(set(c)) for c in each) for each in (sample, position.candidates))
    for colors, count in true.items():
        share = count / position.remaining
        assert sampled[colors] / len(sample) == pytest.approx(share, abs=0.06)


@each_game
def test_totals_caps_and_chances_match_the_naive_solver(game):
    rng, solver = random.Random(str(game)), solver_for(game)
    for _ in range(4):
        secrets = random_set(game, rng, 7 if game.total_only else 16)
        for left, free in (
            (None, None),
            (None, 0),
            (2, None),
            (rng.randint(3, 5), rng.choice([0, 9])),
        ):
            prunings = ALL_PRUNING, 0, ALL_PRUNING - rng.choice(RULES)
            check_against_naive(game, secrets, left, free, prunings, rng)
        engine, codes = engine_for(game, secrets)
        for left in 1, 2, 3:
            chance = engine.best_chance(codes, Constraints(left), b"")[1:]
            assert chance == solver.chance(secrets, left), (secrets, left)


def total_by_mixes(game):
    """The naive search, but a set is only how many secrets it has of each mix, as their order
    cannot matter. A guess is any mix, and one of its secrets if there is one."""
    mixes = Counter("".join(sorted(code)) for code in game.codes())

    @functools.cache
    def total(held):
        totals = []
        for guess in mixes:
            parts = {}
            for mix, count in held:
                if count := count - (mix == guess):
                    parts.setdefault(sum(naive.total(guess, mix)), []).append((mix, count))
            if [*parts.values()] != [list(held)]:
                totals.append(sum(total(tuple(part)) for part in parts.values()))
        return sum(count for _, count in held) + min(totals)

    return total(tuple(mixes.items()))


@pytest.mark.parametrize("size", [(2, 5), (3, 4), (4, 3), (5, 2)], ids=str)
def test_a_whole_total_only_game_has_the_naive_total(size):
    game = Game(*size, total_only=True)
    result = keypeg.solve(game)
    assert (result.total, result.proven) == (total_by_mixes(game), True)
    assert keypeg.verify(result.tree).total == result.total


@pytest.mark.parametrize(("pegs", "colors", "size"), [(3, 4, 64), (5, 3, 130), (6, 2, 50)])
def test_a_large_per_slot_set_has_the_naive_total(pegs, colors, size, instruction_set):
    """Over 120 secrets, the reach comes from counting and not from comparing."""
    game = Game(pegs, colors, per_slot=True)
    secrets, expected = large_case(game, size)
    engine, codes = engine_for(game, secrets, threads=2)
    assert engine.total(codes, Constraints(), NEVER) == expected


@each_game
def test_guesses_of_one_class_have_parts_of_the_same_sizes(game):
    """Moving pegs changes a per-slot reply, but not which secrets share it."""
    rng, codec, score = random.Random(str(game)), codec_for(game), naive.scorer(game)

    def shape(guess, secrets):
        return guess in secrets, *sorted(map(len, naive.parts(guess, secrets, score).values()))

    for secrets in random_set(game, rng, 30), random_set(game, rng, 999):
        codes, found = codec.encode("".join(secrets)), Counter()
        lowest, sizes = _core.distinct_guesses(codec.rules, codes, True, NEVER, never())
        for guess, size in zip(codec.decode_all(lowest), sizes, strict=True):
            found[shape(guess, secrets)] += size
        assert found == Counter(shape(guess, secrets) for guess in game.codes())


@pytest.mark.parametrize("game", [*GAMES, Game(8, 2, per_slot=True)], ids=str)
def test_one_step_guesses_match_a_plain_search(game):
    rng, codes = random.Random(str(game)), list(game.codes())
    large = [tuple(codes[5:])] * (game.pegs == 8)
    for secrets in random_set(game, rng, 6), random_set(game, rng, 40), *large:
        engine, encoded = engine_for(game, secrets)
        for name in rng.sample(list(naive.MEASURES)[1:], 2):
            guess = engine.greedy_guess(encoded, Constraints(), NAMED[name].kind, [], 0, 0)
            expected = naive.one_step_guess(name, codes, secrets, naive.scorer(game))
            assert codec_for(game).decode(guess) == expected, (name, secrets)


def test_anagrams_are_tried_one_by_one():
    position = Position(Game(5, 5, total_only=True), [("12345", Reply.from_total(5))])
    result = keypeg.solve(position, Goal(objective="worst"))
    assert (result.worst, result.total, result.proven) == (119, 119 * 120 // 2, True)
