"""The audit's own scorer, classes and second solver, against the plain and naive ones."""

import itertools
import random

import naive
import numpy as np
import pytest

import keypeg
from keypeg._audit import _solver, rules
from keypeg._audit.classes import classes
from keypeg._model.game_data import game_data
from keypeg._model.game_rows import rows_text

WORDS = "BAKE CAKE LAKE LAME CAME MALE MEAL KALE BALE BEAK BEAM CALM CLAM LACE MACE ABLE".split()
GAMES = [
    keypeg.Game(1, 5),
    keypeg.Game(2, 6),
    keypeg.Game(3, 4),
    keypeg.Game(4, 3),
    keypeg.Game(6, 2),
    keypeg.Game(3, 5, repeats=False),
    keypeg.Game(3, 4, symbols="1203", leading_zero=False),
    keypeg.Game(3, 4, symbols="0123", leading_zero=False, repeats=False),
    keypeg.Game(3, 3, black_only=True),
    keypeg.Game.from_words(WORDS),
    keypeg.Game.from_words(WORDS, black_only=False),
    keypeg.Game.from_words(a + b + "S" for a, b in zip(WORDS, sorted(WORDS), strict=True)),
]


class Second:
    def __init__(self, game):
        self.game = own = rules.Game(**game_data(game))
        self.solver = _solver.Game(
            own.codes.tobytes(), own.pegs, own.colors, own.zero, game.black_only, own.has_words
        )

    def solve(self, secrets, left=None, free=None, target=rules.NEVER, stop=lambda: False):
        limits = (-1 if n is None else n for n in (left, free))
        return self.solver.solve(sorted(map(self.game.find, secrets)), *limits, target, stop)


def random_set(game, rng, most):
    """Some codes drawn at random, or those left by random rows, which have symmetries."""
    codes = list(game.codes())
    if rng.random() < 0.5:
        return tuple(sorted(rng.sample(codes, rng.randint(1, min(most, len(codes))))))
    left, secret = codes, rng.choice(codes)
    while len(left) > most:
        guess = rng.choice(codes)
        left = naive.parts(guess, left, naive.scorer(game))[naive.scorer(game)(guess, secret)]
    return tuple(left)


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_its_codes_and_replies_are_the_games(game):
    own, codes = rules.Game(**game_data(game)), list(game.codes())
    assert [own.text(code) for code in range(len(own.codes))] == codes
    every = rules.Position(own, np.arange(len(codes)))
    for guess, text in enumerate(codes):
        rows = [own.row_text(guess, reply) for reply in every.replies(guess).tolist()]
        assert rows == [rows_text(game, [(text, game.score(text, code))]) for code in codes]


@pytest.mark.parametrize("game", GAMES[1:9], ids=str)
def test_classes_are_those_of_every_renaming_tried_in_turn(game):
    rng, own, codes = random.Random(1), rules.Game(**game_data(game)), list(game.codes())
    renamings = []
    for pegs in itertools.permutations(range(game.pegs)):
        for colors in itertools.permutations(game.symbols):
            table = str.maketrans(game.symbols, "".join(colors))
            images = {code: "".join(code[peg] for peg in pegs).translate(table) for code in codes}
            renamings += [images] * (set(images.values()) == set(codes))
    for trial in range(12):
        secrets = set(random_set(game, rng, rng.choice([3, 8, 30, 99])))
        if trial % 2:  # Close it under a renaming, which need not be a product of swaps.
            images = rng.choice(renamings)
            while more := {images[code] for code in secrets} - secrets:
                secrets |= more
        group = [images for images in renamings if {images[s] for s in secrets} == secrets]
        dead = str.maketrans(dict.fromkeys(set(game.symbols) - set("".join(secrets)), "_"))
        keys = [min(images[code].translate(dead) for images in group) for code in codes]
        candidates = rules.Position(own, np.array(sorted(map(own.find, secrets))))
        assert classes(candidates, np.arange(len(codes))).tolist() == list(map(keys.index, keys))


@pytest.mark.parametrize(("pegs", "colors", "openings"), [(10, 2, 6), (3, 15, 3), (5, 8, 7)])
def test_a_large_group_is_found_without_listing_it(pegs, colors, openings):
    own = rules.Game(**game_data(keypeg.Game(pegs, colors)))
    every = np.arange(len(own.codes))
    assert len(set(classes(rules.Position(own, every), every).tolist())) == openings


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_the_second_solver_agrees_with_the_naive_one(game):
    rng, second, plain = random.Random(2), Second(game), naive.Solver(game)
    for _ in range(25):
        secrets = random_set(game, rng, 18)
        left, free = rng.choice([None, None, 1, 2, 3, 4]), rng.choice([None, None, 0, 1])
        total = min(plain.total(secrets, left, free), rules.NEVER)
        codes = np.array(sorted(map(second.game.find, secrets)))
        assert rules.Position(second.game, codes).floor(left) <= total
        assert second.solve(secrets, left, free) == total
        for target in total - 3, total - 1, total, total + 1:
            assert min(target, total) <= second.solve(secrets, left, free, target) <= total


@pytest.mark.parametrize(
    ("game", "left", "free", "total"),
    [
        ("4x6", None, None, 5625),
        ("4x6", 5, None, 5626),
        ("4x6", None, 0, 5660),
        ("4x6", None, 2, 5636),
        ("4x5", 4, None, rules.NEVER),
        ("2x9", None, None, 388),
        ("7x2", None, None, 496),
    ],
)
def test_the_second_solver_finds_the_published_optima(game, left, free, total):
    game = keypeg.Game.parse(game)
    assert Second(game).solve(game.codes(), left, free, min(total + 1, rules.NEVER)) == total


@pytest.mark.parametrize(
    ("game", "rows"),
    [
        ("8x2", ""),
        ("9x2", "111112222=3b4w"),
        ("16x2", "1111111111111112=14b2w 1111111111112222=13b0w"),
        ("5x8", "11223=2b2w"),
        ("5x8", "11234=0b2w 25612=1b1w 56157=0b1w"),
        pytest.param("5x8", "11234=3b0w", id="large"),
        ("4x10", "0123=1b1w 0456=0b1w"),
        ("6x4", "111223=3b0w"),
        ("4x4 black only", "1111=1b"),
    ],
)
def test_the_two_solvers_agree_where_the_naive_one_is_too_slow(game, rows):
    position = keypeg.Position.parse(rows, keypeg.Game.parse(game))
    total = keypeg.solve(position, limit=keypeg.Limit(jobs=1)).total
    assert Second(position.game).solve(position.candidates, target=total + 1) == total


@pytest.mark.parametrize("cap", [3, 4])
def test_the_two_solvers_agree_on_caps(cap):
    game, rng, kept = keypeg.Game(4, 7), random.Random(cap), set()
    second, codes = Second(game), list(game.codes())
    for _ in range(30):
        secret, position = rng.choice(codes), keypeg.Position(game)
        for guess in rng.sample(codes, 5 - cap):
            position = position.after(guess, game.score(guess, secret))
        goal = keypeg.Goal(max_guesses=len(position.rows) + cap)
        total = keypeg.solve(position, goal, keypeg.Limit(jobs=1)).total or rules.NEVER
        assert second.solve(position.candidates, cap) == total
        assert second.solve(position.candidates, cap, target=total) == total
        kept.add(total < rules.NEVER)
    assert kept == {True, False}


def test_a_search_that_is_stopped_has_no_answer():
    game = keypeg.Game(4, 9)
    assert Second(game).solve(game.codes(), stop=lambda: True) is None
    with pytest.raises(ZeroDivisionError):
        Second(game).solve(game.codes(), stop=lambda: 1 / 0)


@pytest.mark.parametrize("secrets", [[], [-1], [4], [1, 1], [2, 1]])
def test_the_second_solver_refuses_what_is_no_set(secrets):
    with pytest.raises(ValueError, match="ascending codes"):
        Second(keypeg.Game(2, 2)).solver.solve(secrets, -1, -1, 9, lambda: False)
