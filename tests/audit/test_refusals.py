"""What `keypeg audit` refuses to check."""

import lzma
from pathlib import Path

import pytest
from audit.records import SAMPLES, save


@pytest.mark.parametrize(
    ("part", "change", "message"),
    [
        ("goal", {"objective": "worst"}, "the objective 'worst'"),
        ("goal", {"luck": 1}, "a goal with 'luck'"),
        ("game", {"pegs": 20}, "20x4 is too large"),
        ("game", {"symbols": "1123"}, "its game's symbols cannot be read"),
        ("game", {"per_slot": True}, "a game with 'per_slot'"),
        (None, {"version": 5}, "version '5'"),
        (None, {"format": "other"}, "not a checkpoint"),
        (None, {"rows": [{"guess": "111", "black": 0, "white": 2}]}, "no secret fits"),
    ],
    ids=str,
)
def test_what_it_cannot_check_is_refused_by_name(proof, cli, part, change, message):
    records = proof("3x4")
    (records[0][part] if part else records[0]).update(change)
    save("file", records)
    run = cli("audit file")
    assert (run.status, run.out) == (2, "")
    assert message in run.err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("absent", "cannot read"),
        (".", "cannot read"),
        (f"{SAMPLES / 'strategy-v1.json'}", "not a checkpoint"),
        ("file --recheck some", "neither a number of leaves nor all"),
        ("file --seconds nan", "time limit"),
        ("file --jobs 0", "jobs"),
        ("file --scheduler tcp://127.0.0.1:1", "only a recheck"),
    ],
)
def test_bad_input(cli, line, message):
    run = cli(f"audit {line}")
    assert run.status == 2
    assert message in run.err


def test_a_packed_checkpoint_is_audited_if_it_is_whole_and_is_never_added_to(proof, cli):
    packed = lzma.compress(Path(save("file", proof("3x4"))).read_bytes())
    Path("file.xz").write_bytes(packed)
    assert cli("audit file.xz --recheck all --json").data["proven"]
    run = cli("solve -g 3x4 --checkpoint file.xz")
    assert (run.status, "unpack" in run.err, Path("file.xz").read_bytes()) == (2, True, packed)
    assert cli("solve -g 2x2 -o file.xz --format json").status == 2
    assert Path("file.xz").read_bytes() == packed
    for damaged in packed[:-20], Path("file").read_bytes():
        Path("file.xz").write_bytes(damaged)
        assert "not a whole xz file" in cli("audit file.xz").err


def test_a_packed_record_is_read_and_is_never_added_to(proof, cli):
    save("file", proof("3x4"))
    cli("audit file --recheck 5 --record kept")
    packed = lzma.compress(Path("kept").read_bytes())
    Path("kept.xz").write_bytes(packed)
    assert cli("audit file --record kept.xz --json").data["from_record"] == 5
    for name in "kept.xz", "new.xz":
        run = cli(f"audit file --recheck all --record {name}")
        assert (run.status, "cannot add to a packed record" in run.err) == (2, True)
    assert cli("solve -g 2x2 -o kept.xz --format json").status == 2
    assert (Path("kept.xz").read_bytes(), Path("new.xz").exists()) == (packed, False)
