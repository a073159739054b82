"""The core against the plain scorer, for each build of the kernels."""

import itertools
import random
from collections import Counter

import naive
import pytest
from core.engines import never
from hypothesis import given, settings
from hypothesis import strategies as st

import keypeg
from keypeg import Game, Position, _core
from keypeg._candidates.codec import codec_for
from keypeg._candidates.position import candidates_of
from keypeg._model.rows import score
from keypeg._search.strategies import NAMED

SYMBOLS = "".join(map(chr, range(0x100, 0x140)))


@st.composite
def code_lists(draw):
    """Some guesses and secrets of any game. Few colors in use make large parts."""
    pegs, colors = draw(st.integers(1, 20)), draw(st.integers(1, 64))
    rng = random.Random(draw(st.integers(0, 2**32)))
    game = Game(pegs, colors, symbols=SYMBOLS[:colors])
    used = rng.sample(game.symbols, rng.choice([colors, min(colors, 2), min(colors, 4)]))
    counts = (
        draw(st.sampled_from([1, 31, 32, 33, 70])),
        draw(st.sampled_from([1, 15, 16, 33, 255, 256, 600])),
    )
    return game, *(["".join(rng.choices(used, k=pegs)) for _ in range(count)] for count in counts)


def tabulate(game, guesses, secrets):
    codec = codec_for(game)
    encoded = codec.encode("".join(secrets)), codec.encode("".join(guesses))
    counts = iter(memoryview(_core.tabulate(codec.rules, *encoded, 2, never())).cast("I"))
    return [{reply: count for reply in codec.replies if (count := next(counts))} for _ in guesses]


def test_a_build_for_any_processor_is_always_there():
    assert _core.instruction_sets()[-1] in ("portable", "plain")


@settings(max_examples=60)
@given(code_lists())
def test_counts_match_the_plain_scorer(instruction_set, case):
    game, guesses, secrets = case
    expected = [Counter(score(guess, secret) for secret in secrets) for guess in guesses]
    assert tabulate(game, guesses, secrets) == expected


@settings(max_examples=60)
@given(code_lists())
def test_parts_match_the_plain_scorer(instruction_set, case):
    game, (guess, *_), secrets = case
    codec = codec_for(game)
    parts = _core.partition(codec.rules, codec.encode("".join(secrets)), codec.encode(guess))
    assert {
        codec.replies[reply]: codec.decode_all(codes) for reply, codes in parts.items()
    } == naive.parts(guess, secrets)


def test_a_part_can_pass_65535(instruction_set):
    sizes = next(row.parts for row in keypeg.rank(Game(7, 7)) if row.guess == "1111111")
    assert sizes[0, 0] == 6**7
    assert sizes[1, 0] == 7 * 6**6


def random_position(game, rng, most):
    codes = list(game.codes())
    secret, position = rng.choice(codes), Position(game)
    while position.remaining > most:
        guess = rng.choice(codes)
        position = position.after(guess, score(guess, secret))
    return position


GAMES = [
    Game(1, 5),
    Game(2, 7),
    Game(3, 6),
    Game(3, 6, repeats=False),
    Game(4, 4),
    Game(4, 6),
    Game(4, 7, repeats=False),
    Game(5, 4),
    Game(5, 6, repeats=False),
    Game(6, 3),
    Game(7, 3),
    Game(8, 2),
    Game(10, 2),
]


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_listing_finds_exactly_the_codes_that_fit(game):
    rng = random.Random(str(game))
    for most in 1, 5, 50, 500:
        position = random_position(game, rng, most)
        assert list(position.candidates) == naive.candidates(game, position.rows)


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_one_step_guesses_match_a_plain_search(game):
    rng = random.Random(str(game))
    codes, codec = list(game.codes()), codec_for(game)
    try:
        for most in 4, 9, 20, 60, 400:
            position = random_position(game, rng, most)
            for name in naive.MEASURES if most < 400 else [rng.choice(list(naive.MEASURES)[1:])]:
                consistent = rng.random() < 0.2
                secrets = position.candidates
                expected = naive.one_step_guess(name, secrets if consistent else codes, secrets)
                constraints, kind = _core.Constraints(free=int(not consistent)), NAMED[name].kind
                for build, pruning in itertools.product(
                    _core.instruction_sets(), (0, _core.ALL_PRUNING)
                ):
                    _core.use_instruction_set(build)
                    engine = _core.Engine(
                        codec.rules, candidates_of(position).all_codes(), never(), pruning=pruning
                    )
                    guess = engine.greedy_guess(
                        candidates_of(position).all_codes(), constraints, kind, [], 0, 0
                    )
                    assert codec.decode(guess) == expected, (name, str(position), build, pruning)
    finally:
        _core.use_instruction_set(_core.instruction_sets()[0])


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_classes_of_guesses_cover_every_guess(game):
    """Weighted by class size, the table's rows must give the part sizes of all the guesses."""
    rng = random.Random(str(game))
    for most in 3, 30, 300:
        position = random_position(game, rng, most)
        if position.won:
            continue
        listed = Counter()
        for row in keypeg.rank(position):
            listed[frozenset(row.parts.items())] += row.equivalent
        every = tabulate(game, list(game.codes()), position.candidates)
        assert listed == Counter(frozenset(sizes.items()) for sizes in every)


def test_the_core_refuses_what_is_not_a_code():
    rules = _core.Rules(2, 3, False)
    for codes in b"\0", b"\0\3", b"\1\1", b"\1\0\0\1":
        with pytest.raises(ValueError, match=r"code|candidate"):
            _core.Engine(rules, codes, never())
    with pytest.raises(ValueError, match="not among"):
        _core.Engine(rules, b"\0\1", never()).total(b"\0\2", _core.Constraints(), 9)
