"""`keypeg audit` on the files that `solve` writes."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from audit.records import SAMPLES, save, solved

import keypeg
from keypeg import Game

WORDS = "BAKE CAKE LAKE LAME CAME MALE MEAL KALE BALE BEAK BEAM CALM CLAM LACE MACE ABLE".split()


def test_4x6_with_every_leaf_proven_again(proof, cli):
    save("file", proof())
    run = cli("audit file --recheck all --jobs 2 --json")
    found = run.data
    assert (run.status, found["proven"], found["reason"]) == (0, True, None)
    assert found["total"] == found["lower_bound"] == 5625
    assert found["rechecked"] == found["leaves"] > 10_000
    assert sum(group["leaves"] - group["trivial"] for group in found["groups"]) > 1000
    assert found["builds"][0]["keypeg"] == keypeg.__version__


def test_the_text_says_what_still_rests_on_the_first_solver(proof, cli):
    save("file", proof("3x5"))
    alone, some, every = (
        " ".join(cli(f"audit file --recheck {how_many}").out.split()) for how_many in (0, 5, "all")
    )
    assert "The evidence adds up: if its leaves hold, the strategy totals 451" in alone
    assert "Proven" not in alone + some
    assert "The others are taken on trust" in alone
    assert "proved 5 of all the leaves again" in some
    assert "The other leaves are taken on trust" in some
    assert "Proven: the strategy totals 451" in every
    assert "on trust" not in every


def test_nothing_is_said_to_rest_on_the_first_solver_before_it_has_run(cli):
    cli("solve -g 3x4 --checkpoint file --seconds 0")
    said = " ".join(cli("audit file").out.split())
    assert said.endswith("it follows from the number of codes alone.")


@pytest.mark.parametrize(
    ("game", "rows", "goal"),
    [
        (Game(1, 1), [], {}),
        (Game(1, 2), [], {}),
        (Game(1, 6), [], {}),
        (Game(2, 9), [], {}),
        (Game(7, 2), [], {}),
        (Game(3, 6, repeats=False), [], {}),
        (Game(3, 5, symbols="12034", leading_zero=False), [], {}),
        (Game(3, 5, symbols="01234", leading_zero=False, repeats=False), ["012=0b1w"], {}),
        (Game(3, 4, symbols="0123", leading_zero=False), ["000=0b0w"], {"consistent_after": 2}),
        (Game(3, 4, symbols="0123", leading_zero=False), [], {"consistent": True}),
        (Game(3, 4, black_only=True), ["112=1bxw"], {}),
        (Game(3, 4, symbols="δγβ♠"), [], {}),
        (Game.from_words(WORDS), [], {}),
        (Game.from_words(WORDS, black_only=False), ["ZAZE=2b0w"], {}),
        (Game(3, 5), ["1_2=0b1w", "345=1bxw"], {}),
        (Game(3, 5), ["1_2=0b1w", "345=1bxw"], {"consistent_after": 3, "max_guesses": 6}),
        (Game(4, 6), ["1122=1b0w", "1344=0b1w", "3526=1b2w", "1462=1b1w"], {}),
        (Game(4, 4), [], {"consistent": True}),
        (Game(4, 4), [], {"consistent_after": 1}),
        (Game(4, 4), [], {"max_guesses": 4}),
        (Game(4, 4), [], {"first": "1111"}),
        (Game(3, 4), ["123=1b0w"], {"first": "123", "consistent": True}),
        (Game(2, 2), ["11=1b0w"], {"first": "22"}),
        (Game(4, 5), [], {"max_guesses": 4}),
        (Game(3, 4), [], {"max_guesses": 2}),
        (Game(3, 4), [], {"max_guesses": 4, "first": "111"}),
        (Game(3, 4), ["123=1b0w", "112=1b1w"], {"max_guesses": 1}),
    ],
    ids=str,
)
def test_every_kind_of_game_and_goal(tmp_path, game, rows, goal):
    result = solved(tmp_path / "file", game, rows, **goal)
    found = keypeg.audit(tmp_path / "file", recheck="all")
    assert (found.valid, found.proven, found.reason) == (True, True, None)
    assert found.total == found.lower_bound == result.total
    assert found.rechecked == found.leaves


def test_an_impossible_cap_is_said_to_be_so(proof, cli):
    save("file", proof("4x5", max_guesses=4))
    said = " ".join(cli("audit file").out.split())
    assert "no strategy always wins within that many guesses" in said


def test_every_start_of_a_file_is_a_bracket(proof, audited):
    records = proof("3x5")
    found = [audited(records[:end]) for end in [*range(1, len(records), 4), len(records)]]
    assert all(each.valid for each in found)
    bounds = [each.lower_bound for each in found]
    assert bounds == sorted(bounds)
    assert bounds[0] < bounds[-1] == 451
    assert all(
        each.adds_up == (each.lower_bound == each.total) != bool(each.reason) for each in found
    )


def test_a_torn_last_line_is_dropped_and_other_damage_is_named(proof, cli):
    whole = save(Path("file"), proof("3x4")).read_bytes()
    Path("file").write_bytes(whole.replace(b"\n", b"\r\n") + b'12345678 {"at":')
    assert cli("audit file --json").data["adds_up"]
    Path("file").write_bytes(whole.replace(b"\n", b"\n\n", 3) + b"1234\n\0\0\n")
    assert cli("audit file --json").data["adds_up"]
    first, second, rest = whole.split(b"\n", 2)
    Path("file").write_bytes(b"\n".join([first, second + b" ", rest]))
    run = cli("audit file")
    assert run.status == 1
    assert "line 2 is damaged" in run.out


def test_version_1_has_no_evidence(cli):
    run = cli(f"audit {SAMPLES / 'checkpoint-v1.checkpoint'} --recheck all --json")
    assert (run.status, run.data["adds_up"], run.data["leaves"]) == (0, False, 0)
    assert "no evidence" in run.data["reason"]


def test_bounds_taken_over_from_version_1_do_not_count(proof, audited, tmp_path):
    header = proof("3x5")[0]
    found = audited([header, {"at": "", "inherited": 451}])
    assert found.lower_bound == audited([header]).lower_bound
    assert "version 1" in found.notes[0]

    shutil.copy(SAMPLES / "checkpoint-v1.checkpoint", tmp_path / "old")
    solved(tmp_path / "old", Game(4, 6))
    found = keypeg.audit(tmp_path / "old")
    assert (found.valid, found.total) == (True, 5625)


def test_it_needs_nothing_of_the_search_or_the_core(proof, tmp_path):
    script = """if True:
        import sys
        sys.modules["keypeg._core"] = None
        import keypeg
        assert keypeg.audit(sys.argv[1], recheck="all").proven
        used = {name.split(".")[1] for name in sys.modules if name.startswith("keypeg.")}
        assert used == {"_audit", "_io", "_errors", "_core"}, used
        from keypeg._cli import main
        main(["audit", sys.argv[1], "--recheck", "all"])"""
    command = [sys.executable, "-c", script, save(tmp_path / "file", proof("3x4"))]
    assert "Proven: " in subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_other_commands_do_not_import_numpy():
    script = """if True:
        import sys
        from keypeg._cli import main
        for line in "--help", "hint 1122=1b1w", "solve -g 3x3":
            try:
                main(line.split())
            except SystemExit as end:
                assert not end.code
        assert "numpy" not in sys.modules"""
    subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
