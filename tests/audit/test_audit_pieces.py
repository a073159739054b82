"""Proofs of games with other reply rules, further guesses, weights and hard mode, and forgeries."""

import math
import random
from pathlib import Path

import naive
import pytest
from audit.records import (
    BUILD,
    NEVER,
    SAMPLES,
    load,
    save,
    solved,
    without_claims,
)
from audit.word_games import COMBINATIONS, least_total, obeys, random_game

import keypeg
from keypeg import Game

FAMILY = [letter + "AT" for letter in "BCFHMP"]
EQUATIONS = ["1+2=3", "2+1=3", "1+3=4", "3+1=4", "2+2=4", "4-1=3", "4-3=1", "3-1=2", "3-2=1"]


def records_of(tmp_path, game, rows=(), **goal):
    solved(path := tmp_path / "proof", game, rows, **goal)
    records = load(path)
    path.unlink()
    return records


@pytest.mark.parametrize(("rule", "has_guesses", "has_weights"), COMBINATIONS)
def test_a_checkpoint_proves_the_naive_total(tmp_path, rule, has_guesses, has_weights):
    game = random_game(random.Random(rule), rule, has_guesses, has_weights)
    goals = {}, {"max_guesses": 3}, {"consistent": True}, {"consistent_after": 1, "max_guesses": 4}
    for number, goal in enumerate(goals):
        free = 0 if "consistent" in goal else goal.get("consistent_after")
        legal = [*game.words, *game.guesses]
        total = least_total(game, game.words, legal, goal.get("max_guesses"), free)
        result = solved(path := tmp_path / str(number), game, **goal)
        found = keypeg.audit(path, recheck="all", jobs=1)
        assert (result.proven, found.proven) == (True, True)
        assert result.total == found.total == (None if total == math.inf else total)


@pytest.mark.parametrize(
    ("game", "rows", "goal"),
    [
        (Game(3, 4, total_only=True), ["112=1t"], {}),
        (Game(3, 3, total_only=True), [], {}),
        (Game(3, 4, per_slot=True, hard=True), [], {}),
        (Game(3, 5, per_slot=True, hard=True), ["112=y--"], {"first": "231"}),
        (Game(3, 3, weights=[1 + n // 9 for n in range(27)]), [], {}),
        (Game(3, 4, repeats=False, guesses=["111", "112"]), [], {}),
        (Game(6, 2, per_slot=True), [], {}),
        (Game.from_words([word * 3 for word in FAMILY], per_slot=True), [], {}),
        (Game.from_words(EQUATIONS, per_slot=True, hard=True), ["4+4=8=-g-g-"], {}),
    ],
    ids=str,
)
def test_other_games_are_proven(tmp_path, audited, game, rows, goal):
    assert audited(records_of(tmp_path, game, rows, **goal), recheck="all").proven


@pytest.mark.parametrize(
    "game",
    [
        Game.from_words([*EQUATIONS, "9*1=9"], per_slot=True),
        Game.from_words(EQUATIONS, per_slot=True, hard=True, weights=range(9), guesses=["9*1=9"]),
        Game(3, 3, per_slot=True, hard=True),
    ],
    ids=str,
)
def test_evidence_that_is_two_guesses_deep(tmp_path, audited, monkeypatch, game):
    monkeypatch.setattr("keypeg._search.runs.proof.depth_for", lambda *_: 2)
    records = records_of(tmp_path, game)
    assert any(each.get("at") and "evidence" in each for each in records)
    assert audited(records, recheck="all").proven


@pytest.mark.parametrize("version", [3, 4])
def test_the_stored_files_are_proven(cli, version):
    run = cli(f"audit {SAMPLES / f'checkpoint-v{version}.checkpoint'} --recheck all")
    assert "Proven" in run.out
    assert ("Rows: 112=--y" if version == 3 else "blanks") in run.out


@pytest.mark.parametrize("rule", ["total-only", "hard"])
def test_a_leaf_that_is_one_too_high_is_caught(tmp_path, audited, rule):
    game = random_game(rng := random.Random(1), rule, has_guesses=True, has_weights=True, size=12)
    records, legal = records_of(tmp_path, game), [*game.words, *game.guesses]
    for guess in rng.sample(legal, 5):
        parts = naive.parts(guess, sorted(set(game.words) - {guess}), naive.scorer(game))
        order = sorted(parts, key=game.rule.replies(3).index)
        reply = max(order, key=lambda reply: len(parts[reply]))
        allowed = [each for each in legal if not game.hard or obeys(each, guess, reply.slots)]
        total = least_total(game, parts[reply], allowed)

        def with_bound(bound, guess=guess, order=order, reply=reply):
            shown = {guess: [bound * (each == reply) for each in order]}
            return [*records, {"at": "", "build": 0, "evidence": shown}]

        assert audited(with_bound(total), recheck="all").proven  # The truth is no forgery.
        assert not audited(with_bound(total + 1), recheck="all").valid


def test_a_strategy_that_breaks_hard_mode_is_caught(tmp_path, audited):
    game = Game.from_words(FAMILY, guesses=["BCF"], per_slot=True)
    records = records_of(tmp_path, game, first="PAT")
    records[0]["game"]["hard"] = True
    assert audited(records).reason == "the strategy's guess BCF after PAT=-gg breaks hard mode"


def test_a_proof_for_hard_mode_is_none_for_the_free_game(tmp_path, audited):
    game = Game.from_words(FAMILY, guesses=["BCF"], per_slot=True, hard=True)
    records = records_of(tmp_path, game, first="PAT")
    assert audited(records, recheck="all").proven
    del records[0]["game"]["hard"]
    assert "the second solver finds" in audited(records, recheck="all").reason


def test_in_hard_mode_guesses_with_the_same_parts_are_not_alike(tmp_path, audited):
    """ZAT and ZZT both set only DOG apart, but the probe BCT may follow only ZZT."""
    game = Game.from_words(
        [*FAMILY, "DOG"], guesses=["BCT", "ZAT", "ZZT"], per_slot=True, hard=True
    )
    header = records_of(tmp_path, game, first="ZZT")[0]
    best = keypeg.solve(game, keypeg.Goal(first="ZZT")).total
    header["goal"]["first"] = None
    shown = {word: [1, 15] for word in FAMILY} | {"DOG": [21], "BCT": [1, 10, 1, 1], "ZAT": [1, 21]}
    records = [header, BUILD, {"at": "", "build": 0, "evidence": shown}]
    assert best < 7 + 1 + 21
    assert "no evidence for the guess ZZT" in audited(records).reason
    del header["game"]["hard"]
    assert "ZZT" not in audited(records).reason


def test_a_renaming_that_changes_weights_joins_no_classes(tmp_path, audited):
    """The weights tell the first peg and the color 1 apart, and the evidence ignores that."""
    records = without_claims(records_of(tmp_path, Game(3, 4, weights=[2] * 16 + [1] * 48)))
    assert audited(records).adds_up
    (shown,) = (each["evidence"] for each in records if "evidence" in each)
    assert len(shown) < 64
    for guess in shown.keys() - {"111", "112", "123"}:
        del shown[guess]
    found = audited(records)
    assert (found.valid, found.adds_up) == (True, False)
    assert "no evidence for the guess" in found.reason


def test_a_further_guess_needs_evidence(tmp_path, audited):
    records = records_of(tmp_path, Game.from_words(FAMILY, guesses=["BZZ"], per_slot=True))
    records[0]["game"]["guesses"].append("BCF")
    assert audited(records).reason.endswith("no evidence for the guess BCF at the start")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"weights": [1, 2]}, "each secret needs a weight"),
        ({"weights": [1, 2, 3, 4, 5, -6]}, "game's weights"),
        ({"weights": [1, 2, 3, 4, 5, 6.0]}, "game's weights"),
        ({"weights": [NEVER] * 6}, "weights add up"),
        ({"words": FAMILY[::-1]}, "game's words"),
        ({"guesses": ["TOOLONG"]}, "game's guesses"),
        ({"guesses": "BCF"}, "game's guesses"),
        ({"total_only": True}, "game's rule"),
        ({"per_slot": False}, "game's rule"),
        ({"blanks": True}, "game's symbols"),
        ({"rows": [{"guess": "BAT", "black": 2, "white": 0, "slots": "-gy"}]}, "row's reply"),
        ({"rows": [{"guess": "BAT", "black": 2, "white": 0}]}, "row's slots"),
    ],
    ids=str,
)
def test_a_damaged_header_is_refused(tmp_path, cli, change, message):
    game = Game.from_words(FAMILY, weights=range(6), per_slot=True, hard=True)
    records = records_of(tmp_path, game)
    (records[0] if "rows" in change else records[0]["game"]).update(change)
    run = cli(f"audit {save(Path('file'), records)}")
    assert (run.status, run.out) == (2, "")
    assert message in run.err
