"""Total-only and per-slot replies, in the plain model."""

import copy
import pickle
import random

import naive
import pytest

from keypeg import Game, IllegalError, MalformedError, Reply, Row
from keypeg._model.game_data import game_data
from keypeg._model.game_rows import checked_reply, row_data
from keypeg._model.tree import secrets_after

TOTAL, SLOTS = Game(4, 3, total_only=True), Game(4, 3, per_slot=True)


@pytest.mark.parametrize(
    ("guess", "secret", "marks"),
    [
        ("SPEED", "ABIDE", "--y-y"),
        ("SPEED", "ERASE", "y-yy-"),
        ("GEESE", "THOSE", "---gg"),
        ("LLAMA", "HELLO", "yy---"),
        ("LOLLY", "HELLO", "-ygg-"),
        ("CRANE", "CRANE", "ggggg"),
    ],
)
def test_exact_places_come_first_and_then_repeats_from_the_left(guess, secret, marks):
    assert str(Game(5, 26, per_slot=True).score(guess, secret)) == marks


def test_a_full_total_is_not_a_win():
    game = Game.from_words(["least", "steal"], total_only=True)
    assert game.score("least", "steal") == Reply.from_total(5) == (0, 5)
    assert game.score("least", "least") == (5, 0)


@pytest.mark.parametrize("game", [TOTAL, SLOTS], ids=str)
def test_replies_match_the_naive_scorer_and_survive_text_and_copying(game):
    for guess in game.codes():
        for secret in game.codes():
            assert game.score(guess, secret) == naive.scorer(game)(guess, secret)
        row = Row(guess, game.score(guess, "1123"))
        for same in Row.parse(str(row)), pickle.loads(pickle.dumps(row)), copy.deepcopy(row):
            assert (same, hash(same), str(same)) == (row, hash(row), str(row))
        assert checked_reply(game, row.reply) == eval(repr(row.reply)) == row.reply


def test_slots_with_the_same_counts_are_different_replies():
    first, second = Reply.parse("g-y-"), Reply.parse("gy--")
    assert tuple(first) == tuple(second) == (1, 1)
    assert len({first, second, Reply(1, 1)}) == 3
    assert first != second != Reply(1, 1) != first
    assert sorted([second, first, Reply.parse("yy--")]) == [Reply.parse("yy--"), first, second]


@pytest.mark.parametrize("game", [TOTAL, SLOTS], ids=str)
def test_secrets_are_listed_without_the_core(game):
    rng, codes = random.Random(0), list(game.codes())
    for _ in range(60):
        secret = rng.choice(codes)
        rows = tuple(Row(guess, game.score(guess, secret)) for guess in rng.sample(codes, 2))
        assert list(secrets_after(game, rows)) == naive.candidates(game, rows)


@pytest.mark.parametrize(
    ("game", "reply", "why"),
    [
        (Game(4, 3), "gy--", "marks each peg.*per_slot=True"),
        (Game(4, 3), "2t", "is a total.*total_only=True"),
        (TOTAL, "gy--", "marks each peg"),
        (TOTAL, "1b1w", "give the total, like 2t"),
        (TOTAL, "0bxw", "total only"),
        (TOTAL, "5t", "more key pegs"),
        (SLOTS, "1b1w", "a mark for each peg, like gy--"),
        (SLOTS, "gy-", "3 marks, for 4 pegs"),
        (SLOTS, "ggyg", "the last cannot be misplaced"),
    ],
)
def test_a_reply_of_another_rule_is_refused(game, reply, why):
    with pytest.raises(IllegalError, match=why):
        checked_reply(game, Reply.parse(reply))


def test_counts_that_can_mean_only_one_reply_are_taken():
    marks = [str(checked_reply(SLOTS, counts)) for counts in [(4, 0), (4, None), (0, 0), (0, 4)]]
    assert marks == ["gggg", "gggg", "----", "yyyy"]
    assert [str(checked_reply(TOTAL, counts)) for counts in [(4, None), (0, 4)]] == ["4b0w", "4t"]


def test_a_game_has_one_rule_and_its_text_names_it():
    assert [Game.parse(str(game)) for game in (TOTAL, SLOTS)] == [TOTAL, SLOTS]
    assert [eval(repr(game)) for game in (TOTAL, SLOTS)] == [TOTAL, SLOTS]
    assert Game.parse("4x3 black only", per_slot=True) == SLOTS
    with pytest.raises(IllegalError, match="not total only and per slot"):
        Game.parse("4x3 total only per slot")
    with pytest.raises(MalformedError, match="a mark for each peg"):
        Reply.from_slots("gyb")


def test_only_a_game_with_such_a_rule_has_new_json_keys():
    assert game_data(SLOTS).keys() - game_data(Game(4, 3)).keys() == {"per_slot"}
    assert row_data(Row.parse("11=1b0w")) == {"guess": "11", "black": 1, "white": 0}
    assert row_data(Row.parse("11=-g")) == {"guess": "11", "black": 1, "white": 0, "slots": "-g"}
