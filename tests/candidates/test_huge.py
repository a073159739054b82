"""Hints in games that are too large to search, or to list."""

import math
import random
import sys
from collections import Counter

import naive
import pytest

import keypeg
from keypeg import ContradictionError, Game, Limit, Position, Row, TooLargeError, _core
from keypeg._candidates import deadend
from keypeg._candidates.codec import codec_for
from keypeg._deadline import Deadline

GAMES = [Game(1, 4), Game(3, 7), Game(4, 6), Game(4, 7, repeats=False), Game(6, 3), Game(9, 2)]


def random_rows(game, rng, count, *, lies=False):
    def code():
        return "".join(
            rng.choices(game.symbols, k=game.pegs)
            if game.repeats
            else rng.sample(game.symbols, game.pegs)
        )

    secret = code()
    return [
        Row(guess := code(), naive.score(guess, code() if lies else secret)) for _ in range(count)
    ]


def survey(game, rows, most, wanted):
    codec = codec_for(game)
    codes, complete, estimate, _ = _core.survey(
        codec.rules, codec.clues(rows), most, wanted, _core.Stop(math.inf)
    )
    return codec.decode_all(codes), complete, estimate


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_a_survey_lists_exactly_the_codes_that_fit(game):
    rng = random.Random(str(game))
    for count in 0, 1, 1, 2, 2, 3, 3, 5, 20:
        rows = random_rows(game, rng, count, lies=rng.random() < 0.3)
        assert survey(game, rows, 10**6, 10)[:2] == (naive.candidates(game, rows), True)


@pytest.mark.parametrize("count", [1, 3])
def test_a_sample_is_fair(count):
    game = Game(7, 10)
    rows = random_rows(game, random.Random(8), count)
    every = Position(game, rows).candidates
    sample, complete, estimate = survey(game, rows, 100, 4000)
    assert not complete
    assert set(sample) <= set(every)
    assert estimate == pytest.approx(len(every), rel=0.15)
    drawn, true = (Counter(len(set(code)) for code in codes) for codes in (sample, every))
    for colors, number in true.items():
        assert drawn[colors] / len(sample) == pytest.approx(number / len(every), abs=0.04)


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_the_constraint_model_has_exactly_the_codes_that_fit(game):
    constraints = pytest.importorskip(
        "keypeg._candidates.cp_sat", reason="needs the extra named huge"
    )
    rng = random.Random(f"model {game}")
    for count in 1, 2, 3, 3, 4, 6:
        rows = random_rows(game, rng, count, lies=rng.random() < 0.4)
        expected = naive.candidates(game, rows)
        codes, complete = constraints.find(game, rows, Deadline(60))
        found = [codec_for(game).decode(code) for code in codes]
        assert found == expected if complete else set(found) <= set(expected) and len(found) >= 40
        if not expected:
            assert not naive.candidates(
                game, [rows[i] for i in constraints.conflict(game, rows, Deadline(60))]
            )


@pytest.mark.parametrize("game", ["6x9", "7x10", "8x12", "8x12 no repeats", "12x3"])
@pytest.mark.parametrize("consistent", [False, True])
def test_hints_win_a_large_game(game, consistent):
    game = Game.parse(game)
    [(secret, _)] = random_rows(game, random.Random(5), 1)
    position = Position(game)
    while not position.won:
        advice = keypeg.hint(position, consistent=consistent, limit=Limit(seconds=0.08))
        assert game.is_legal(advice.guess)
        assert advice.consistent or not consistent
        position = position.after(advice.guess, game.score(advice.guess, secret))
        assert len(position.rows) <= 14


def test_a_search_without_every_guess_claims_no_proof():
    """Only probes can tell these apart quickly, and 8x12 has too many to try."""
    position = Position.parse("ABCDEFGA=7b ABCDEFGB=7b", Game(8, 12))
    advice = keypeg.hint(position, limit=Limit(seconds=5))
    assert (advice.remaining, advice.proven, advice.method, advice.consistent) == (
        10,
        False,
        "look-ahead",
        False,
    )
    assert advice.total < keypeg.hint(position, consistent=True, limit=Limit(seconds=5)).total == 55


def test_a_contradiction_in_a_huge_game_is_found():
    rows = "AAAAAAAAAABBBBBBBBBB=9b3w CDEFGHIJKLMNOPQRSTUV=1b1w AAAAAAAAAABBBBBBBBBB=8b3w"
    with pytest.raises(ContradictionError) as caught:
        keypeg.hint(Position.parse(rows, Game(20, 26)))
    assert caught.value.conflict == (1, 3)


@pytest.fixture
def beyond_sampling(monkeypatch):
    """A position in which listing and sampling found nothing in their time."""
    monkeypatch.setattr(_core, "survey", lambda *_: (b"", False, 0, bytes(12)))
    game = Game(12, 16)
    return Position(game, random_rows(game, random.Random(1), 5))


def test_the_constraint_solver_takes_over(beyond_sampling, monkeypatch):
    monkeypatch.setitem(deadend._EXPLAINING_TIME, "most", 0.3)  # No repair is looked at.
    pytest.importorskip("ortools", reason="needs the extra named huge")
    advice = keypeg.hint(beyond_sampling, limit=Limit(seconds=60))
    assert (advice.method, advice.consistent, advice.remaining) == ("constraints", True, None)
    guess, reply = beyond_sampling.rows[0]
    with pytest.raises(ContradictionError):
        keypeg.hint(
            beyond_sampling.after(guess, (reply.black + 1, reply.white)), limit=Limit(seconds=60)
        )


def test_without_the_extra_the_message_says_what_to_install(beyond_sampling, monkeypatch):
    monkeypatch.setitem(sys.modules, "ortools", None)
    with pytest.raises(TooLargeError, match=r"pip install '\.\[huge\]'"):
        keypeg.hint(beyond_sampling)


def test_without_the_extra_a_slow_machine_gets_a_second_and_longer_survey(monkeypatch):
    answers = iter([lambda *_: (b"", False, 0, bytes(12))])
    survey = _core.survey
    monkeypatch.setattr(_core, "survey", lambda *asked: next(answers, survey)(*asked))
    monkeypatch.setitem(sys.modules, "ortools", None)
    game = Game(12, 16)
    position = Position(game, random_rows(game, random.Random(1), 1))
    assert keypeg.hint(position, consistent=True, limit=Limit(seconds=0.05)).consistent
