import random

import pytest

from keypeg import Game, InputError, Limit, Position, Reading, annotate, hint, read_rows, review
from keypeg._coach.multipv import MultiPV, ScoredGuess
from keypeg._coach.tuning import PLACES
from keypeg._search import book
from keypeg._search.session import Session


def last_note(rows, game=None, **options):
    reading = read_rows(rows, game)
    graded = review(Position(reading.game, reading.rows), **options)
    return annotate(graded, reading=reading, limit=Limit(60))[-1]


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (
            "112=0b0w 134=0b2w",
            "It asks again about 1, which row 1 had ruled out. It has 4 possible replies and "
            "leaves at most 2 of the 8 codes;",
        ),
        ("red red green 0 0\nred blue yellow 0 2", "It asks again about red, which row 1"),
        ("111=1b0w 112=1b1w", "It asks again about a second 1, which row 1 had ruled out."),
        ("112=0b1w 112=0b1w", "It repeats row 1, so its reply was known. It tells nothing;"),
        ("123=1b1w 132=0b2w", "It reorders row 1, so it was known how many digits are right."),
        ("123=0b2w 111=1b0w", "It asks again about the 1 in place 1, which row 1 had ruled out."),
        ("112=0b1w 211=1b0w", "It reorders row 1"),
        (
            "111=0b0w",
            "It tries only one digit. It has 4 possible replies and leaves at most 27 of the 64 "
            "codes;",
        ),
        ("123=0b0w 444=3b0w", "It was the only code left."),
        ("123=0b0w 144=2b0w", "Only 444 was left"),
    ],
)
def test_a_reason_names_the_fault(rows, said):
    assert said in last_note(rows, "3x4").reason


def test_a_good_probe_is_praised():
    assert last_note("1122=1b0w 1344=0b1w 3526=1b2w 1462=1b1w").reason.startswith(
        "It could not win, but it was a good way to learn more: it tells all 7 codes apart;"
    )


def test_a_reason_says_in_what_sense_a_guess_is_best():
    reason = last_note("1111=2b0w 1122=0b2w 3344=0b0w").reason
    said = "3411, the best guess that could win, has 5 possible replies and leaves at most 6."
    assert said in reason


def test_an_equal_split_loses_to_a_guess_that_could_win():
    reason = last_note("11=1b0w 12=1b0w 33=0b0w", "2x5").reason
    said = "2 possible replies and leaves at most 2 of the 3 codes; 13 does too, and could win."
    assert said in reason


def test_both_splits_are_those_of_the_position():
    before = Position.parse("1122=1b0w")
    move = review(before.after("1344", (0, 1))).moves[1]
    for guess, parts in (move.guess, move.parts), (move.best_guess, move.best_parts):
        assert dict(parts) == {reply: p.remaining for reply, p in before.split(guess).items()}


def test_it_says_where_hint_differs_by_its_baseline():
    note = last_note("1111=2b0w 1223=0b1w")
    assert note.hint_guess == hint(Position.parse("1111=2b0w"), limit=Limit(60)).guess
    assert f"A hint would play {note.hint_guess} rather than" in note.reason
    assert last_note("1111=2b0w 1223=0b1w", baseline="free").hint_guess is None


def test_the_books_guess_is_named_where_it_beats_the_baselines_best():
    graded = review(Position.parse("11111=0b0w", Game(5, 8)), limit=Limit(60))
    [note] = annotate(graded, limit=Limit(60))
    assert note.hint_guess == "11234"
    assert "A hint would play 11234 and need 0.05 fewer guesses on average" in note.reason


def test_a_guess_a_hair_behind_the_best_is_not_called_best():
    graded = review(Position.parse("11234=0b0w", Game(5, 8)), limit=Limit(60))
    assert graded.moves[0].label == "optimal"
    assert annotate(graded)[0].reason.startswith("It was nearly as good as 11223")


def test_a_reading_of_another_game_is_refused():
    with pytest.raises(InputError, match="the reading is of 3x3"):
        annotate(review(Position.parse("1122=1b0w")), reading=Reading(Game(3, 3)))


def test_play_takes_why(cli):
    out = cli("play -g 3x4 --seed 1", typed="why\n111\nwhy\nwhy 222\nquit\n").out
    during = out.partition("The game ends")[0]
    assert "Make a guess first" in during
    assert "Row 1, mistake. It tries only one digit." in during
    assert "111  █ █ ▃ ▁\n" in during
    assert "Row 1 rules out 222" in during


@pytest.mark.parametrize(
    "game",
    [Game(4, 6), Game(4, 7), Game(4, 6, repeats=False), Game(4, 4, per_slot=True), Game(5, 4)],
    ids=str,
)
def test_ties_are_broken_as_a_whole_hint_breaks_them(game):
    rng, codes, limit = random.Random(str(game)), list(game.codes()), Limit(60)
    for _ in range(12):
        secret, position = rng.choice(codes), Position(game)
        while position.remaining > 2:
            if position.remaining <= 150:
                advice, session = hint(position, limit=limit), Session(position, limit)
                session.reserve(probes=True)
                known = book.look_up(position, consistent=False)
                seeds = [ScoredGuess(session.codec.encode(move.guess)) for move in known]
                search = MultiPV(session, session.constraints(), PLACES, seeds)
                first = search.first_of_the_best(advice.total)
                assert session.codec.decode(first) == advice.guess
            guess = rng.choice(codes)
            position = position.after(guess, game.score(guess, secret))


def test_a_proof_that_would_take_too_long_is_not_begun(monkeypatch):
    graded = review(Position.parse("41364=1b2w 43781=1b1w 26321=2b2w", Game(5, 8)), limit=Limit(60))
    assert graded.moves[2].remaining > 400
    assert "A hint would play" in annotate(graded, limit=Limit(60))[2].reason
    monkeypatch.setattr("keypeg._coach.review.beside_hint._WORK_A_SECOND", 0)
    assert "hint" not in annotate(graded, limit=Limit(60))[2].reason.lower()
