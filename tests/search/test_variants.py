"""Listing, ranking, strategies and hints in each variant of the game, against naive versions."""

import math
import random
from collections import Counter

import naive
import pytest

import keypeg
from keypeg import Game, Goal, IllegalError, Limit, Position, Reply, Row, _core
from keypeg._candidates.codec import codec_for
from keypeg._candidates.position import candidates_of
from keypeg._core import NEVER, Constraints
from keypeg._deadline import Deadline

WORDS = "BAKE CAKE FAKE LAKE MAKE RAKE TAKE WAKE LAME CAME CALM BALM TALK WALK ABLE MEAL LEAK TEAM"
GAMES = [
    Game(3, 3, black_only=True),
    Game(4, 2, black_only=True),
    Game(3, 4, repeats=False, black_only=True),
    Game(1, 4, symbols="0123", leading_zero=False),
    Game(3, 4, symbols="0123", leading_zero=False),
    Game(3, 6, symbols="123450", leading_zero=False),
    Game(4, 4, symbols="0123", leading_zero=False),
    Game(4, 5, symbols="01234", repeats=False, leading_zero=False),
    Game(3, 3, symbols="102", leading_zero=False, black_only=True),
    Game.from_words(WORDS.split()),
    Game.from_words(WORDS.split(), black_only=False),
]
AMPLE = Limit(seconds=60)
each_game = pytest.mark.parametrize("game", GAMES, ids=str)


def any_guess(game, rng):
    """Any code at all may be played: blanks, repeats, a leading zero, a word that is not listed."""
    symbols = "ABCEFKLMRTWZ\xc9" if game.words else game.symbols
    return "".join(rng.choices(symbols + "_" * (rng.random() < 0.3), k=game.pegs))


def random_rows(game, rng, most):
    secret, rows = rng.choice(list(game.codes())), []
    while len(naive.candidates(game, rows)) > most:
        guess = any_guess(game, rng)
        black, white = naive.scorer(game)(guess, secret)
        rows.append(Row(guess, Reply(black, None if rng.random() < 0.2 else white)))
    return rows


def open_positions(game, count, most):
    rng = random.Random(str(game))
    positions = (Position(game, random_rows(game, rng, most)) for _ in range(count))
    return [position for position in positions if not position.won]


@each_game
def test_the_size_counts_the_legal_codes(game):
    codes = list(game.codes())
    assert len(set(codes)) == game.size
    assert all(map(game.is_legal, codes))
    assert Position(game).candidates == tuple(codes)
    assert game.words or Game.parse(str(game), symbols=game.symbols) == game


@each_game
def test_every_way_of_listing_agrees(game):
    rng, codec = random.Random(str(game)), codec_for(game)
    for most in 1, 3, 10, 30:
        rows = random_rows(game, rng, most)
        expected, stepped = naive.candidates(game, rows), Position(game)
        for row in rows:
            assert stepped.candidates
            stepped = stepped.after(*row)
        assert list(stepped.candidates) == list(Position(game, rows).candidates) == expected
        if not game.words:
            clues = codec.clues(stepped.rows)
            codes = _core.survey(codec.rules, clues, 10**6, 9, _core.Stop(math.inf))[0]
            assert codec.decode_all(codes) == expected


@pytest.mark.parametrize("game", [game for game in GAMES if not game.words], ids=str)
def test_the_constraint_solver_lists_the_same_codes(game):
    constraints = pytest.importorskip(
        "keypeg._candidates.cp_sat", reason="needs the extra named huge"
    )
    rng, codec = random.Random(str(game)), codec_for(game)
    for most in 1, 3, 10, 30:
        position = Position(game, random_rows(game, rng, most))
        solved, complete = constraints.find(game, position.rows, Deadline(60))
        assert (tuple(map(codec.decode, solved)), complete) == (position.candidates, True)


@pytest.mark.parametrize("game", [game for game in GAMES if game.size < 60], ids=str)
def test_symmetry_leaves_a_whole_games_total_alone(game):
    start = Position(game)
    plain = _core.Engine(
        codec_for(start.game).rules, candidates_of(start).all_codes(), _core.Stop(60), pruning=1
    )
    total = keypeg.solve(game).total
    assert total == plain.total(candidates_of(start).all_codes(), Constraints(), NEVER)
    assert game.size > 27 or total == naive.Solver(game).total(start.candidates)


@each_game
def test_classes_of_guesses_cover_the_legal_ones(game):
    for position in Position(game), *open_positions(game, 6, 20):
        listed = Counter()
        for row in keypeg.rank(position):
            assert game.is_legal(row.guess)
            listed[frozenset(row.parts.items())] += row.equivalent
        splits = (
            naive.parts(code, position.candidates, naive.scorer(game)) for code in game.codes()
        )
        assert listed == Counter(
            frozenset((reply, len(part)) for reply, part in split.items()) for split in splits
        )


@each_game
def test_named_strategies_follow_their_definitions(game):
    for position in Position(game), *open_positions(game, 4, 40):
        for name in naive.MEASURES:
            expected = naive.one_step_guess(
                name, list(game.codes()), position.candidates, naive.scorer(game)
            )
            assert keypeg.hint(position, strategy=name, limit=AMPLE).guess == expected


@each_game
@pytest.mark.parametrize("name", ["json", "csv", "braces"])
def test_strategy_files_read_back(game, name):
    for position in Position(game), *open_positions(game, 2, 20):
        result = keypeg.solve(position, strategy="knuth")
        given = {} if name == "json" else {"game": game, "rows": position.rows}
        tree = keypeg.parse_tree(keypeg.format_tree(result.tree, name), **given)
        assert tree == result.tree
        assert keypeg.verify(tree).distribution == result.distribution


@pytest.mark.parametrize("consistent", [False, True])
@pytest.mark.parametrize("game", [Game(3, 4), Game(2, 6), Game(4, 3), *GAMES], ids=str)
def test_the_best_chance_matches_a_naive_solver(game, consistent):
    solver, free = naive.Solver(game), 0 if consistent else None
    for position in open_positions(game, 6, 16):
        secrets = position.candidates
        for left in 1, 2, 3, 4:
            tries = left + len(position.rows)
            advice = keypeg.hint(position, consistent=consistent, tries=tries, limit=AMPLE)
            lost, total = solver.chance(secrets, left, free)
            assert advice.proven
            assert (advice.win_chance, advice.total) == (
                (len(secrets) - lost) / len(secrets),
                total,
            ), (str(position), left)
            for each in advice, *advice.alternatives:
                lost, total = solver.chance_of(
                    secrets, solver.split(secrets, each.guess), left, free
                )
                assert (each.win_chance, each.total) == (
                    (len(secrets) - lost) / len(secrets),
                    total,
                )


def test_chances_on_the_classic_board():
    assert keypeg.hint(Game(4, 6), tries=2).win_chance == 14 / 1296
    sure = keypeg.hint(Game(4, 6), tries=5, limit=AMPLE)
    assert (sure.win_chance, sure.total, sure.proven) == (1, 5626, True)
    assert keypeg.hint(Game(4, 6), strategy="knuth", tries=4).win_chance == 602 / 1296
    assert keypeg.hint(Position.parse("1122=1b0w"), tries=1).win_chance == 0


@pytest.mark.parametrize(
    "game",
    [
        Game(9, 10, leading_zero=False),
        Game(12, 6, black_only=True),
        Game(10, 10, repeats=False, leading_zero=False),
    ],
    ids=str,
)
def test_hints_in_large_variants_are_legal_and_win(game):
    secret = "9876543210"[: game.pegs] if game.colors == 10 else "123456" * 2
    position = Position(game)
    while not position.won:
        guess = keypeg.hint(position, limit=Limit(seconds=0.05)).guess
        assert game.is_legal(guess)
        position = position.after(guess, game.score(guess, secret))
        assert len(position.rows) < 60


def test_what_a_variant_forbids_is_named():
    with pytest.raises(IllegalError, match="black only"):
        Position(Game(3, 3, black_only=True), [("123", (1, 1))])
    with pytest.raises(IllegalError, match="needs 0"):
        Game(4, 6, leading_zero=False)
    with pytest.raises(IllegalError, match="'CAKES' has 5 letters"):
        Game.from_words(["bake", "cakes"])
    with pytest.raises(IllegalError, match="starts with 0"):
        keypeg.solve(Game(2, 10, leading_zero=False), Goal(first="01"))
    with pytest.raises(keypeg.ContradictionError):
        keypeg.hint(Position(Game.from_words(["bake", "cake"]), [("bake", (1, None))]))
