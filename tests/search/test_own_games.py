"""Games that are made from a function."""

import itertools
import pickle
import random

import naive
import pytest

import keypeg
from keypeg import Game, Goal, IllegalError, InputError, Limit, Position, TooLargeError

ONE = Limit(jobs=1)
WORDS = "a ab abc b ba cab cc".split()


def higher(guess, secret):
    return (guess < secret) - (guess > secret)


def marks(guess, secret):
    """Its winning reply differs from word to word."""
    return len(guess) == len(secret), *map(str.__eq__, guess, secret)


def at_random(guess, secret):
    """Replies of several types, which cannot be sorted."""
    return "won" if guess == secret else random.Random(f"{guess}{secret}").choice([None, 1, ()])


PAIRS = [*itertools.product(range(3), repeat=2)]
every_game = pytest.mark.parametrize(
    ("secrets", "reply", "pieces"),
    [
        (range(9), higher, {}),
        (range(9), higher, {"weights": {n: n * n for n in range(9)}}),
        (WORDS, marks, {"guesses": ["zb", "a"], "weights": range(1, 8)}),
        (PAIRS, at_random, {"guesses": ["probe", 7, 8]}),
        (PAIRS, at_random, {"guesses": ["probe", 7, 8], "weights": range(1, 10)}),
    ],
)


@every_game
def test_answers_match_the_naive_solver(secrets, reply, pieces):
    game = Game.from_function(secrets, reply, **pieces)
    solver = naive.PieceSolver(game, lambda *codes: reply(*map(game.original, codes)))
    start = Position(game)
    for position in start, *start.split([*game.codes(), *game.guesses][-1]).values():
        if position.won or not position.weight:
            continue
        codes = position.candidates
        least, result = solver.total(codes), keypeg.solve(position, limit=ONE)
        assert (result.total, result.proven) == (least, True)
        advice = keypeg.hint(position, limit=Limit(60, jobs=1))
        assert (advice.total, advice.proven) == (least, True)
        assert solver.total_after(codes, advice.guess) == least
        assert game.is_legal(keypeg.hint(position, limit=Limit(0)).guess)
        assert keypeg.hint(position, tries=9, limit=Limit(60, jobs=1)).win_chance == 1
        capped = keypeg.solve(position, Goal(max_guesses=len(position.rows) + 3), ONE)
        assert (capped.total or float("inf")) == solver.total(codes, left=3)
        for row in keypeg.rank(position, exact=True, limit=ONE):
            assert row.total == solver.total_after(codes, row.guess)
        for each in keypeg.compare(position, limit=ONE).values():
            assert keypeg.verify(each.tree).total == each.total >= least


@every_game
@pytest.mark.parametrize("baseline", ["consistent", "free"])
def test_a_review_matches_the_naive_solver(secrets, reply, pieces, baseline):
    game = Game.from_function(secrets, reply, **pieces)
    solver = naive.PieceSolver(game, lambda *codes: reply(*map(game.original, codes)))
    played = [pieces.get("guesses", secrets)[0], secrets[1], secrets[4]]
    rows = [(guess, reply(guess, played[-1])) for guess in played]
    assert Position(game, rows).won
    graded = keypeg.review(Position(game, rows), baseline=baseline, limit=Limit(60, jobs=1))
    assert graded.proven
    for turn, move in enumerate(graded.moves):
        codes, probes = Position(game, rows[:turn]).candidates, baseline == "free"
        assert move.best_total == solver.total(codes, probes=probes)
        assert move.total == solver.total_after(codes, move.guess, probes=probes)
        assert move.consistent == (move.guess in codes)
    assert len(keypeg.review(Position(game, rows), limit=Limit(0)).moves) == 3


def test_more_replies_than_a_byte_holds():
    game = Game.from_function(range(300), lambda guess, secret: abs(guess - secret))
    assert keypeg.solve(game, limit=ONE).total == 599


def test_a_large_plan_is_mended_to_keep_a_cap(monkeypatch):
    monkeypatch.setattr("keypeg._search.runs.tuning.MOST_REPAIRED", 3)
    game = Game.from_function(range(15), higher, weights=[2**n for n in range(15)])
    result = keypeg.solve(game, Goal(max_guesses=4), ONE)
    assert (result.guess, result.worst, keypeg.verify(result.tree).total) == ("7", 4, result.total)


def test_a_position_can_be_sent_to_another_process():
    position = Position(Game.from_function(WORDS, lambda *codes: marks(*codes)))
    sent = pickle.loads(pickle.dumps(position.after("ab", (True, True, True))))
    assert (sent.won, sent.candidates, str(sent)) == (True, ("ab",), "ab=win")


def test_rows_that_contradict_each_other_are_named():
    position = Position(Game.from_function(range(9), higher), [(6, 1), (0, 1), (3, -1)])
    with pytest.raises(keypeg.ContradictionError, match="no secret fits") as caught:
        keypeg.hint(position)
    assert caught.value.conflict == (1, 3)
    assert {(fix.row, fix.reply) for fix in caught.value.repairs} == {(1, -1), (3, 1)}


@pytest.mark.parametrize(
    ("secrets", "reply", "message"),
    [
        (range(3), lambda a, b: a // b, "guess 0 and the secret 0.* raised ZeroDivisionError"),
        (range(3), lambda a, b: [a == b], "must be hashable"),
        (["ab", "ba", "c"], lambda a, b: len({*a} & {*b}), "no guess tells the secrets ab and ba"),
        (range(3), lambda a, b: a < b, "the guess 1 gets False from the secret 0 too"),
        ([1, "1"], higher, "have the same name"),
        (["", "a"], higher, "has no name"),
        ([], higher, "at least one secret"),
        (5, higher, "the secrets are a list"),
        (range(3), "higher", "the reply is a function"),
    ],
)
def test_a_bad_game_is_refused(secrets, reply, message):
    with pytest.raises(IllegalError, match=message):
        Game.from_function(secrets, reply)


@pytest.mark.parametrize("row", [(9, 1), (1, 5), (1, [])])
def test_a_bad_row_is_refused(row):
    with pytest.raises(IllegalError, match=r"row 1: .* is not"):
        Position(Game.from_function(range(3), higher), [row])


def test_a_game_that_is_too_large_is_refused():
    for secrets in range(5001), itertools.count():
        with pytest.raises(TooLargeError):
            Game.from_function(secrets, pytest.fail)
    with pytest.raises(TooLargeError, match="different replies"):
        Game.from_function(range(256), lambda *pair: pair)


def test_what_is_about_pegs_is_refused():
    game = Game.from_function(WORDS, marks)
    position = Position(game).after("a", (False, True))
    for ask in (
        position.to_dict,
        lambda: keypeg.explain(position),
        lambda: keypeg.deduce(position),
        lambda: keypeg.annotate(keypeg.review(position)),
        lambda: keypeg.adversary_reply(position, "a"),
        lambda: keypeg.make_puzzle(game),
        lambda: keypeg.format_tree(keypeg.solve(game).tree, "json"),
        lambda: Position.parse("a=1", game),
    ):
        with pytest.raises(InputError, match="needs a game of pegs or words"):
            ask()
    assert position._repr_svg_() is None
    assert "win" in keypeg.rank(game).to_markdown()
