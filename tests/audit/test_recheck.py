"""Which leaves a recheck takes, and how it stops."""

import signal
import subprocess
import sys

import pytest
from audit.records import one_hard_leaf, save

import keypeg
from keypeg._audit import order, reader, workers
from keypeg._audit.replay import replay
from keypeg._audit.sums import Sums


def test_a_sample_is_seeded_and_spread_over_sizes(proof, audited):
    def counts(seed):
        groups = audited(proof("4x5"), recheck=40, seed=seed).groups
        return [group.rechecked for group in groups if group.leaves > group.trivial]

    first = counts(1)
    assert sum(first) == 40
    assert min(first) > 0
    assert first == counts(1)
    assert any(counts(seed) != first for seed in range(2, 30))  # Two seeds often deal alike.


def test_a_leaf_that_runs_out_of_time_is_neither_rechecked_nor_wrong(audited):
    found = audited(one_hard_leaf(), recheck="all", seconds=0.5)
    assert (found.valid, found.leaves, found.rechecked) == (True, 2, 1)
    assert [group.unfinished for group in found.groups] == [0, 1]


def test_ctrl_c_keeps_the_answer_so_far(audited):
    with pytest.raises(keypeg.Interrupted) as stop:
        audited(
            one_hard_leaf(), recheck="all", progress=lambda _: signal.raise_signal(signal.SIGINT)
        )
    assert stop.value.result.valid
    assert stop.value.result.rechecked < stop.value.result.leaves


def test_a_recheck_that_runs_out_of_time_prints_no_warning(tmp_path):
    file = save(tmp_path / "file", one_hard_leaf())
    command = [sys.executable, "-m", "keypeg", "audit", file, "--recheck", "all", "--seconds", ".3"]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "proved 1 of all the leaves" in " ".join(run.stdout.split())
    assert "nanobind" not in run.stderr


def test_it_uses_every_core_unless_told_otherwise(proof, audited, monkeypatch):
    asked, pool = [], workers.pool
    monkeypatch.setattr("keypeg._audit.cores", lambda: 3)
    monkeypatch.setattr(workers, "pool", lambda *given: asked.append(given[1]) or pool(*given))
    assert audited(proof("3x4"), recheck="all").proven
    assert audited(proof("3x4"), recheck="all", jobs=1).proven
    assert asked == [3, 1]


def test_progress_has_the_time_left(proof, audited, monkeypatch):
    monkeypatch.setattr("keypeg._audit.recheck._REPORT_EVERY", 0)
    monkeypatch.setattr("keypeg._audit.recheck._MOST_IN_TASK", 20)
    seen = []
    found = audited(proof("4x5"), recheck="all", progress=seen.append)
    counts = [each.rechecked for each in seen]
    assert counts == sorted(counts)
    assert any(each.seconds_left for each in seen)
    assert not any(each.proven for each in seen if each.rechecked < each.leaves)
    assert (found.proven, found.seconds_left) == (True, None)


def leaves_of(path):
    header, lines = reader.read(path)
    (start, goal), facts = reader.start(header), reader.facts(header, lines)
    plays = replay(facts.strategy, start, goal, facts.depth)
    every = Sums(facts, plays, start, goal).leaves
    return [leaf for leaves in every for leaf in leaves.chosen(~leaves.is_trivial)]


@pytest.mark.parametrize("game", ["3x6", "4x5", "4x6 no repeats"])
def test_the_leaves_of_a_family_have_one_total(proof, tmp_path, monkeypatch, game):
    monkeypatch.setattr(order, "_LEAST_SIZE_FOR_IMAGES", 0)
    leaves = leaves_of(save(tmp_path / "file", proof(game)))
    families = list(order.families(leaves))
    assert sorted(x.rows for each in families for x in each) == sorted(x.rows for x in leaves)
    assert len(families) < len(leaves)
    prover = workers.Prover(leaves[0].position.game)
    for family in families:
        assert family[0].bound == max(leaf.bound for leaf in family)
        claims = [workers.Claim(leaf.secrets, leaf.goal, 10**6, 60) for leaf in family]
        assert len({outcome.total for outcome in prover.prove(claims, lambda: False)}) == 1


def test_a_false_leaf_does_not_pass_with_its_true_image(proof, audited, tmp_path, monkeypatch):
    monkeypatch.setattr(order, "_LEAST_SIZE_FOR_IMAGES", 0)
    leaves = leaves_of(save(tmp_path / "file", proof("3x6")))
    family = max(order.families(leaves), key=lambda each: (len(each) > 2, each[0].size))
    for leaf in family:
        records = proof("3x6")
        for each in records:
            if each.get("at") == leaf.at and leaf.guess_text in each.get("evidence", ()):
                each["evidence"][leaf.guess_text][leaf.part] = 5 * leaf.size
        assert f"after {leaf.rows} " in audited(records, recheck="all").reason
