"""`keypeg audit` on files whose evidence, strategy or goal has been changed."""

import random

import pytest
from audit.records import NEVER, evidence, one_guess_deep, save, strategy, without_claims

import keypeg
from keypeg import Game, Goal


def test_a_raised_claim_is_caught(proof, cli):
    save("file", [*proof("3x5"), {"at": "", "lower": 452}])
    run = cli("audit file --json")
    assert (run.status, run.data["proven"], run.data["lower_bound"]) == (1, False, None)
    assert not run.data["adds_up"]
    assert "at least 452, but the evidence supports only 451" in run.data["reason"]


def test_a_claim_with_no_evidence_proves_nothing(proof, audited):
    records = proof("3x5")
    found = audited([records[0], strategy(records), {"at": "", "lower": 451}])
    assert not found.valid
    assert "line 3 claims" in found.reason


def test_a_leaf_raised_anywhere_is_caught_by_the_recheck(proof, audited):
    rng, game, caught_at_once = random.Random(0), Game(3, 5), 0
    for _ in range(12):
        records = proof("3x5")
        record = rng.choice([each for each in records if each.get("evidence")])
        guess, bounds = rng.choice(list(record["evidence"].items()))
        position = keypeg.Position.parse(record["at"], game)
        replies = {game.score(guess, code) for code in position.candidates} - {(3, 0)}
        replies = sorted(replies, key=lambda reply: (sum(reply), reply.black))
        part = rng.randrange(len(bounds))
        bounds[part] = keypeg.solve(position.after(guess, replies[part])).total
        assert audited(records, recheck="all").proven  # The truth is no forgery.
        bounds[part] += 1
        found = audited(records, recheck="all")
        assert not found.valid
        assert f"after {record['at']}" in found.reason
        caught_at_once += not audited(records).valid
    assert 0 < caught_at_once < 12


def test_a_bound_above_the_files_own_strategy_needs_no_recheck(proof, tmp_path, audited):
    opening = strategy(proof("3x4"))["strategy"][:3]
    for guess in opening, opening.translate(str.maketrans("1234", "2341")):
        records = one_guess_deep(tmp_path / guess, Game(3, 4), [guess])
        assert audited(records).valid
        bounds = records[-1]["evidence"][guess]
        bounds[bounds.index(max(bounds))] += 1
        reason = audited(records).reason
        assert "the file's own strategy totals" in reason
        assert (f"after {opening}=" if guess == opening else f"with the guess {opening}") in reason


def test_a_missing_class_is_caught_and_named(proof, audited):
    records = proof("4x5")
    opening = strategy(records)["strategy"][:4]
    at = f"{opening}=0b1w"
    parts = {guess: len(each) for lines in evidence(records, at) for guess, each in lines.items()}
    guess = max(parts, key=parts.get)  # A poor guess needs no evidence: the floor refutes it.
    for lines in evidence(records, at):
        lines.pop(guess, None)
    gap = f"there is no evidence for the guess {guess} after {at}"
    found = audited(records)
    assert not found.valid
    assert found.reason.endswith(gap)
    found = audited(without_claims(records))
    assert (found.valid, found.adds_up) == (True, False)
    assert found.lower_bound < found.total
    assert found.reason.endswith(gap)


def test_a_missing_opening_is_caught_and_named(proof, audited):
    records = [each for each in proof("4x5") if not each.get("at", "").startswith("1234")]
    found = audited(records)
    assert not found.valid
    assert found.reason.endswith("there is no evidence for the guess 1234 at the start")


def test_any_guess_of_a_class_may_stand_for_it(tmp_path, audited):
    records = one_guess_deep(tmp_path / "file", Game(3, 4), ["444", "343", "432"])
    assert audited(records, recheck="all").proven
    del records[-1]["evidence"]["432"]
    assert audited(records).reason.endswith("no evidence for the guess 123 at the start")


def test_a_guess_with_the_very_same_parts_may_stand_for_another(tmp_path, audited):
    words = "BAKE CAKE FAKE LAKE MAKE RAKE".split()
    game = Game.from_words([*words, "BXXX", "BZZZ", "CXXX"])
    rows = ["QAKE=3bxw"]
    records = one_guess_deep(tmp_path / "file", game, [*words, "BZZZ", "CXXX"], rows)
    assert audited(records, recheck="all").proven
    del records[-1]["evidence"]["CXXX"]  # Its parts have the same sizes as those of BZZZ.
    assert audited(records).reason.endswith("no evidence for the guess CXXX at the start")


@pytest.mark.parametrize(
    ("made_with", "change", "gap"),
    [
        ({"consistent": True}, {"consistent": False}, "no evidence for the guess"),
        ({"consistent_after": 1}, {"consistent_after": 2}, "no evidence for the guess"),
        ({}, {"consistent": True}, "is not a candidate"),
        ({}, {"consistent_after": 2}, "is not a candidate"),
        ({"first": "1122"}, {"first": None}, "no evidence for the guess"),
        ({}, {"first": "1122"}, "not the goal's first"),
        ({}, {"max_guesses": 5}, "exceeds the goal's max_guesses"),
        ({"max_guesses": 5}, {"max_guesses": None}, "no strategy keeps the cap, but"),
    ],
    ids=str,
)
def test_a_changed_goal_is_caught(proof, audited, made_with, change, gap):
    records = proof(**made_with)
    records[0]["goal"] |= change
    found = audited(records)
    assert (found.valid, found.adds_up, found.proven) == (False, False, False)
    assert gap in found.reason


def test_a_goal_loosened_below_the_evidence_needs_the_recheck(proof, audited):
    records = proof("4x5", consistent_after=2)
    assert audited(records).total > audited(proof("4x5")).total
    records[0]["goal"]["consistent_after"] = None
    assert audited(records).adds_up
    assert "the second solver finds a strategy" in audited(records, recheck="all").reason


def test_a_false_total_that_adds_up_is_never_called_proven(proof, cli):
    records = proof("4x6", consistent_after=2)
    records[0]["goal"]["consistent_after"] = None
    save("file", records)
    run = cli("audit file --json")
    assert (run.status, run.data["total"]) == (0, 5636)
    assert (run.data["adds_up"], run.data["proven"]) == (True, False)
    assert "Proven" not in cli("audit file").out
    run = cli("audit file --recheck all --json")
    assert (run.status, run.data["adds_up"], run.data["proven"]) == (1, False, False)


@pytest.mark.parametrize(
    ("change", "gap"),
    [
        (lambda text: text[:-3], "has no guess after"),
        (lambda text: text + "111", "guesses left over"),
        (lambda text: "119" + text[3:], "'119' at the start is not a legal code"),
    ],
)
def test_a_broken_strategy_is_caught(proof, audited, change, gap):
    records = proof("3x4")
    strategy(records)["strategy"] = change(strategy(records)["strategy"])
    found = audited(records)
    assert (found.valid, found.total) == (False, None)
    assert gap in found.reason


@pytest.mark.parametrize(
    ("record", "gap"),
    [
        ({"at": "123=2b1w", "lower": 1}, "cannot arise"),
        ({"at": "129=0b0w", "lower": 1}, "not a legal guess"),
        ({"at": "123=0b1w", "build": 0, "evidence": {"444": [1] * 9}}, "parts"),
        ({"at": "123=0b1w", "build": 7, "evidence": {}}, "no declared build"),
        ({"at": "123=0b1w", "build": 0, "evidence": {"444": [1.0]}}, "not totals"),
        ({"at": "", "build": 0, "evidence": {}}, "not for guess 2"),
        ({"build": 0, "keypeg": "9", "source": "0"}, "declared as something else"),
    ],
    ids=str,
)
def test_a_line_that_makes_no_sense_is_caught(proof, audited, record, gap):
    found = audited([*proof("3x4"), record])
    assert not found.valid
    assert gap in found.reason


def test_no_change_to_one_value_gives_a_traceback_or_a_false_proof(proof, audited):
    rng = random.Random(0)
    junk = [None, True, -1, 0, 1, 3, 2.0, NEVER, 1 << 70, "", "=", "11", "\ud800", [], [[]], {}]
    outcomes = set()
    for trial in range(400):
        records = proof("2x3")
        holder = records[0] if trial % 2 else rng.choice(records)
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.8):
                break
            holder = holder[key]
        holder[key] = rng.choice(junk)
        try:
            found = audited(records, recheck="all")
        except keypeg.KeypegError:
            outcomes.add("refused")
            continue
        outcomes.add((found.valid, found.proven))
        assert (found.reason or "").isprintable()
        if found.proven:
            assert found.total == keypeg.solve(Game(**found.game), Goal(**found.goal)).total
    assert outcomes >= {"refused", (True, True), (False, False)}
