"""The audit's scorers, its classes and its solver on a table, in games with every piece."""

import itertools
import random
from dataclasses import replace

import numpy as np
import pytest
from audit.word_games import COMBINATIONS, RULES, least_total, obeys, random_game

from keypeg import Game
from keypeg._audit import _solver, rules
from keypeg._audit.classes import classes
from keypeg._audit.rules import NEVER
from keypeg._model.game_data import game_data
from keypeg._model.game_rows import rows_text


def start_of(game):
    own = rules.Game(**game_data(game))
    return rules.Position(own, own.secrets)


def table_of(own):
    weights = own.weights.tolist()
    return _solver.TableGame(own.codes.tobytes(), own.pegs, own.rule.number, own.hard, weights)


def solve(position, left=None, free=None, target=NEVER, stop=lambda: False):
    limits = (-1 if n is None else n for n in (left, free))
    codes, legal = position.codes.tolist(), position.legal.tolist()
    return table_of(position.game).solve(codes, legal, *limits, target, stop)


@pytest.mark.parametrize("rule", ["total-only", "hard"])
def test_its_replies_and_duties_are_the_games(rule):
    game = Game(4, 3, **RULES[rule])
    start, codes = start_of(game), list(game.codes())
    for guess, text in enumerate(codes):
        for code, reply in zip(codes, start.replies(guess).tolist(), strict=True):
            if code != text:
                row = rows_text(game, [(text, game.score(text, code))])
                assert start.game.row_text(guess, reply) == row
        for reply in start.parts(guess) if game.hard and guess % 7 == 0 else ():
            allowed = start.allowed_after(start.game.codes[guess], reply)
            marks = start.game.rule.text(reply)
            assert [codes[n] for n in allowed] == [c for c in codes if obeys(c, text, marks)]


@pytest.mark.parametrize(("batch", "left"), [(5, 1), (100, None)])
@pytest.mark.parametrize(("rule", "has_guesses", "has_weights"), COMBINATIONS)
def test_an_outline_of_many_guesses_has_the_parts_of_each(
    monkeypatch, rule, has_guesses, has_weights, batch, left
):
    monkeypatch.setattr(rules, "_BATCH", batch)
    start = start_of(random_game(random.Random(rule), rule, has_guesses, has_weights))
    guesses, expected = start.legal.tolist(), []
    for guess in guesses:
        for reply, codes in start.parts(guess).items():
            part = rules.Position(start.game, codes)
            heaviest_first = enumerate(sorted(part.weights, reverse=True), 1)
            in_turn = sum(turn * weight for turn, weight in heaviest_first)
            expected.append((reply, len(part), part.floor(left), in_turn))
    parts = start.outline(guesses, left)
    assert list(zip(*parts[1:], strict=True)) == expected
    assert parts.by_guess(parts.reply) == [list(start.parts(guess)) for guess in guesses]


@pytest.mark.parametrize(("rule", "has_guesses", "has_weights"), COMBINATIONS)
def test_totals_are_those_of_the_naive_solver(rule, has_guesses, has_weights):
    rng, kept = random.Random(rule), set()
    for _ in range(2):
        game = random_game(rng, rule, has_guesses, has_weights)
        start, legal = start_of(game), [*game.words, *game.guesses]
        for left, free in itertools.product([None, 1, 2, 3, 4], [None, 0, 1]):
            total = min(least_total(game, game.words, legal, left, free), NEVER)
            kept.add(total < NEVER)
            assert start.floor(left) <= total == solve(start, left, free)
            for target in (total - 2, total, total + 1) if total < NEVER else (50,):
                assert min(target, total) <= solve(start, left, free, target) <= total
    assert kept == {False, True}


@pytest.mark.parametrize(
    ("game", "total"), [("3x4", 206), ("3x4 per slot", 170), ("4x4 no repeats total only", 300)]
)
def test_the_totals_of_whole_games(game, total):
    assert solve(start_of(Game.parse(game))) == total


@pytest.mark.parametrize(("seed", "has_weights"), [(25, False), (38, False), (17, True)])
def test_games_in_which_hard_mode_costs_something(seed, has_weights):
    game = random_game(random.Random(seed), "hard", True, has_weights, size=10)
    total = least_total(game, game.words, [*game.words, *game.guesses])
    assert solve(start_of(replace(game, hard=False))) < solve(start_of(game)) == total


def test_a_row_before_the_leaf_bars_the_probe_that_would_split_a_family():
    words = [letter + "AT" for letter in "BCFHMP"]
    start = start_of(Game.from_words(words, guesses=["BCF"], per_slot=True, hard=True))
    after = start.after(start.game.colors_of("ZZT"), [2 * 3**2])  # Only its T is green.
    assert (len(after), solve(after), solve(after, left=5)) == (6, 21, NEVER)
    assert solve(start) == 15


@pytest.mark.parametrize("rule", ["black-white", "total-only", "hard"])
def test_the_guesses_of_a_class_have_one_total(rule):
    weights = [1 + 4 * code.startswith("1") for code in Game(2, 4, repeats=False).codes()]
    for more in {"weights": weights}, {"guesses": ["11"]}:
        start = start_of(Game(2, 4, repeats=False, **RULES[rule], **more))
        own, totals = start.game, []
        for guess in start.legal:
            parts = [start.after(own.codes[guess], [reply]) for reply in start.parts(guess)]
            totals.append(sum(map(solve, parts)))
        lowest = classes(start, start.legal)
        assert np.array(totals)[lowest].tolist() == totals
        assert 1 < len(set(lowest.tolist())) < len(totals)


def test_a_total_too_large_to_hold_is_not_taken_for_a_broken_cap():
    words = [letter + "AT" for letter in "BCFHMP"]
    weights = [NEVER // 7] * 5 + [1]
    assert solve(start_of(Game.from_words(words, weights=weights))) == NEVER - 1
    assert rules.add_up(1, [NEVER - 1, 5]) == NEVER - 1


def test_it_stops_when_told_to():
    assert solve(start_of(Game(4, 6, per_slot=True)), stop=lambda: True) is None


@pytest.mark.parametrize(
    ("secrets", "guesses"), [([], None), ([1, 0], None), ([9], None), ([0], [1])]
)
def test_bad_sets_are_refused(secrets, guesses):
    with pytest.raises(ValueError, match="ascending"):
        table_of(start_of(Game(2, 3)).game).solve(secrets, guesses, -1, -1, 9, lambda: False)
