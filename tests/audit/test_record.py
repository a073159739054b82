"""`keypeg audit --record`: what it keeps, what it resumes, and what it refuses."""

import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from audit.records import SAMPLES, evidence, load, one_hard_leaf, save

import keypeg
from keypeg._audit import _solver, workers
from keypeg._io import locks


def counts(run):
    return tuple(run.data[key] for key in ("rechecked_now", "from_record", "rechecked", "proven"))


def test_runs_add_up_and_no_leaf_is_proven_twice(proof, cli, monkeypatch):
    save("file", proof("3x5"))
    assert counts(cli("audit file --recheck 30 --record kept --json")) == (30, 0, 30, False)
    assert counts(cli("audit file --recheck 50 --record kept --json")) == (20, 30, 50, False)
    assert counts(cli("audit file --record kept --json")) == (0, 50, 50, False)
    run = cli("audit file --recheck all --record kept --json")
    leaves = run.data["leaves"]
    assert counts(run) == (leaves - 50, 50, leaves, True)
    assert sum(group["from_record"] for group in run.data["groups"]) == 50

    whole = Path("kept").read_bytes()
    monkeypatch.delattr(workers.Prover, "prove")
    assert counts(cli("audit file --recheck all --record kept --json")) == (0, leaves, leaves, True)
    said = " ".join(cli("audit file --record kept").out.split())
    assert "Proven: the strategy totals 451" in said
    assert "The record shows that an earlier recheck proved every leaf again, in " in said
    assert "of work. This run proved no leaf itself." in said
    assert Path("kept").read_bytes() == whole


def test_a_killed_run_keeps_what_it_had_reported(proof, cli):
    script = """if True:
        import os, keypeg
        from keypeg._audit import recheck
        recheck._REPORT_EVERY, recheck._MOST_IN_TASK = 0, 5
        def die(found):
            if found.rechecked > 100 + sum(group.trivial for group in found.groups):
                print(found.rechecked, flush=True)
                os._exit(9)
        keypeg.audit("file", recheck="all", record="kept", progress=die)"""
    save("file", proof("4x5"))
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert run.returncode == 9
    with open("kept", "ab") as file:
        file.write(b'0badf00d {"at":"11')
    found = keypeg.audit("file", recheck="all", record="kept")
    assert (found.proven, found.from_record) == (True, int(run.stdout))
    assert found.rechecked_now > 0
    assert keypeg.audit("file", record="kept").proven


def test_ctrl_c_keeps_the_finished_leaves_and_not_the_one_under_way(cli):
    save("file", one_hard_leaf())
    with pytest.raises(keypeg.Interrupted):
        keypeg.audit(
            "file",
            recheck="all",
            record="kept",
            progress=lambda _: signal.raise_signal(signal.SIGINT),
        )
    assert [line["proven"] for line in load("kept") if "proven" in line] == [{"11111": "....x"}]


def test_a_record_remembers_a_false_leaf(proof, cli):
    records = proof("4x5", consistent_after=2)
    records[0]["goal"]["consistent_after"] = None
    save("file", records)
    command = [sys.executable, "-m", "keypeg", "audit", "file", "--recheck=all", "--record=kept"]
    first = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (first.returncode, "nanobind" in first.stderr) == (1, False)
    for more in "", "--recheck all":
        run = cli(f"audit file --record kept {more} --json")
        assert (run.status, run.data["adds_up"], run.data["rechecked_now"]) == (1, False, 0)
        assert "the record says that the second solver found" in run.data["reason"]


def raise_a_leaf(records):
    at = next(each["at"] for each in records if "evidence" in each)
    next(iter(evidence(records, at)[0].values()))[0] += 1


@pytest.mark.parametrize(
    "change",
    [
        raise_a_leaf,
        lambda records: records[0]["goal"].update(max_guesses=9),
        lambda records: records[0]["game"].update(black_only=True),
        lambda records: records[0].update(version=1),
        lambda records: records.__delitem__(slice(3, None)),
    ],
)
def test_a_record_is_refused_for_any_other_checkpoint(proof, cli, change):
    save("file", records := proof("3x4"))
    cli("audit file --recheck all --record kept")
    whole = Path("kept").read_bytes()
    change(records)
    save("file", records)
    for more in "", "--recheck all":
        run = cli(f"audit file --record kept {more}")
        assert (run.status, run.out) == (2, "")
        assert "'kept' is for another checkpoint" in run.err
    assert Path("kept").read_bytes() == whole


def test_other_line_ends_and_another_name_make_no_other_checkpoint(proof, cli):
    save("file", proof("3x4"))
    cli("audit file --recheck all --record kept")
    for old, new in ("file", "copy"), ("kept", "kept2"):
        Path(new).write_bytes(Path(old).read_bytes().replace(b"\n", b"\r\n"))
    assert cli("audit copy --record kept2 --json").data["proven"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ({"version": 2}, "is of version '2'"),
        ({"at": "", "solver": "", "proven": {"111": "1_1"}}, "line 2 of the record 'kept'"),
        ({"seconds": {"4": -1}}, "line 2 of the record 'kept'"),
        ({"seconds": {"four": 1}}, "line 2 of the record 'kept'"),
        ({"luck": 1}, "line 2 of the record 'kept'"),
    ],
    ids=str,
)
def test_a_record_that_cannot_be_read_is_left_as_it_is(proof, cli, line, message):
    save("file", proof("3x4"))
    cli("audit file --recheck 3 --record kept")
    header, *rest = load("kept")
    save("kept", [header | line, *rest] if "version" in line else [header, line, *rest])
    before = Path("kept").read_bytes()
    run = cli("audit file --recheck all --record kept")
    assert (run.status, message in run.err) == (2, True)
    assert Path("kept").read_bytes() == before


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("notes", "is not a recheck record"),
        ("copy", "is not a recheck record"),
        ("file", "also an input"),
        (".", "must be a plain file"),
        ("absent/kept", "its folder does not exist"),
    ],
)
def test_no_other_file_becomes_a_record(proof, cli, record, message):
    shutil.copy(save("file", proof("3x4")), "copy")
    Path("notes").write_text("My notes.")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    run = cli(f"audit file --recheck all --record {record}")
    assert (run.status, message in run.err) == (2, True), run.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_record_is_made_only_by_a_recheck_and_by_one_at_a_time(proof, cli):
    save("file", proof("3x4"))
    assert "there is no record 'kept'" in cli("audit file --record kept").err
    Path("kept").touch()
    with locks.hold("kept", "it"):
        assert "another run is using" in cli("audit file --recheck all --record kept").err
    assert cli("audit file --recheck all --record kept --json").data["proven"]


def test_a_record_of_version_1_opens(cli):
    shutil.copy(SAMPLES / "recheck-v1.recheck", "kept")
    checkpoint = SAMPLES / "checkpoint-v2.checkpoint"
    found = keypeg.audit(checkpoint, recheck=120, seed=1, record="kept")
    assert (found.from_record, found.rechecked_now) == (100, 20)
    assert set(found.solvers) == {"34fa5f460acc", _solver.SOURCE}
