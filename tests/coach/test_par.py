"""No estimate of a review is below what can be proven."""

import random

import pytest

import keypeg
from keypeg import Game, Goal, Limit, Position
from keypeg._coach import tuning
from keypeg._coach.review import rough
from keypeg._search.estimates import least_total

NO_TIME = Limit(seconds=0)


def word_game(count, **rule):
    """Like real words, these have some letters far more often than others."""
    rng, letters = random.Random(count), "EARIOTNSLCUDPMHGBFYWKVXZJQ"
    weights = [1 / rank for rank in range(2, 28)]
    words = {"".join(rng.choices(letters, weights, k=5)) for _ in range(count)}
    return Game.from_words(sorted(words), **rule)


def played(game, rng, rows):
    codes, position = [*game.codes()], Position(game)
    secret = rng.choice(codes)
    for _ in range(rows):
        guess = rng.choice(
            [c for c in rng.choice([codes, position.candidates]) if c != secret] or codes
        )
        position = position.after(guess, game.score(guess, secret))
    return position


@pytest.mark.parametrize("baseline", ["consistent", "free"])
@pytest.mark.parametrize(
    "game",
    [
        Game(4, 4),
        Game(2, 12),
        Game(7, 2),
        Game(3, 4, black_only=True),
        Game(3, 4, total_only=True),
        Game(4, 4, per_slot=True),
        word_game(300, per_slot=True),
    ],
    ids=str,
)
def test_no_estimate_is_below_the_proven_figure(game, baseline):
    rng = random.Random(str(game))
    for _ in range(3):
        position = played(game, rng, 2)
        estimated = keypeg.review(position, baseline=baseline, limit=NO_TIME)
        proven = keypeg.review(position, baseline=baseline, limit=Limit(60, jobs=1))
        assert (estimated.proven, proven.proven) == (False, True)
        assert proven.par <= estimated.par < 1.15 * proven.par
        assert estimated.average_left >= proven.average_left
        for estimate, exact in zip(estimated.moves, proven.moves, strict=True):
            assert estimate.best_total >= exact.best_total
            assert estimate.total >= exact.total


@pytest.mark.parametrize(
    ("game", "optimum"), [(Game(4, 6), 5625), (Game(4, 7), 11228), (Game(4, 8), 20471)], ids=str
)
def test_par_is_not_below_a_published_optimum(game, optimum):
    graded = keypeg.review(Position.parse("1234=1b1w", game), limit=NO_TIME)
    assert optimum <= graded.par * game.size < 1.05 * optimum


def test_an_estimate_from_a_sample_keeps_the_books_bound(monkeypatch):
    monkeypatch.setattr(tuning, "PLAYED_AT_ONCE", 0)
    graded = keypeg.review(Position.parse("1234=1b1w", Game(4, 8)), limit=NO_TIME)
    assert min(graded.moves[0].best_total, graded.moves[0].total) >= 20471


@pytest.mark.parametrize(("baseline", "total"), [("consistent", 179929), ("free", 178292)])
def test_a_very_long_game_takes_its_par_from_the_book(baseline, total):
    position = Position.parse("12345=1b1w " * 400, Game(5, 8))
    assert keypeg.review(position, baseline=baseline, limit=NO_TIME).moves[0].best_total == total


def test_a_game_too_large_to_list_takes_no_fewer_guesses_than_its_sample():
    """The sizes of its parts suggest 7 guesses, but it takes over 20 even to try every color."""
    game = Game(3, 64, symbols="".join(map(chr, range(0x4E00, 0x4E40))))
    graded = keypeg.review(Position(game, [(game.symbols[:3], (0, 0))]), limit=Limit(60))
    assert graded.par > 13


@pytest.mark.parametrize("game", [Game(1, 5), Game(2, 2), Game(3, 3, per_slot=True)], ids=str)
def test_the_bound_by_size_holds(game):
    assert 2 * game.size - 1 <= least_total(game, game.size) <= keypeg.solve(game, Goal()).total


@pytest.mark.parametrize("opening", ["112233", "978978", "363555"])
def test_a_sample_finds_no_fault_with_the_best_guess_in_other_colors(opening, monkeypatch):
    game = Game(6, 9)
    renamed = opening[::-1].translate(str.maketrans("123456789", "234567891"))
    best = bytes(map(game.symbols.index, renamed))
    monkeypatch.setattr(
        rough.RoughTotals, "of", lambda *_: (3_500_000, rough.Value(3_400_000, best))
    )
    [move] = keypeg.review(Position.parse(f"{opening}=1b1w", game), limit=NO_TIME).moves
    assert (move.delta, move.best_guess) == (0, opening)


def test_a_part_that_was_counted_has_that_size_and_not_a_samples():
    graded = keypeg.review(Position.parse("112233=4b2w", Game(6, 9)), limit=NO_TIME)
    [move] = graded.moves
    assert not move.parts_exact
    assert dict(move.parts)[move.reply] == move.remaining_after == 12


def test_a_picture_marks_an_estimated_par():
    position = Position.parse("1122=1b0w")
    assert "about" in keypeg.review(position, limit=NO_TIME)._repr_svg_()
    assert "about" not in keypeg.review(position, limit=Limit(60))._repr_svg_()


def test_a_review_that_is_proven_at_once_makes_no_estimates(monkeypatch):
    monkeypatch.delattr(rough.RoughTotals, "of")
    assert keypeg.review(Position.parse("1122=1b0w 1344=0b1w"), limit=keypeg.Limit(600)).proven


def test_a_review_with_no_time_fills_no_large_table_of_replies(monkeypatch):
    """Where a reply marks each of many pegs, a table for thousands of codes is slow to fill."""
    quick_play, sizes = rough.QuickPlay, []

    def measured(sample):
        sizes.append(sample.held)
        return quick_play(sample)

    monkeypatch.setattr(rough, "QuickPlay", measured)
    game = Game(8, 9, per_slot=True)
    keypeg.review(game, secret="98765432", guesses=["11111111"], limit=Limit(0))
    assert max(sizes) == tuning.LEAST_TABLE_SAMPLE
