import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import keypeg

KEYPEG = [sys.executable, "-m", "keypeg"]


def test_hint_shows_its_reading_the_codes_and_the_runners_up(cli):
    run = cli("hint 1122=1b0w 1344=0b1w 3526=1b2w --seconds 60")
    assert run.status == 0
    for text in (
        "Row 2: 1344 got 0 black, 1 white",
        "7 codes remain: 3632 3662",
        "Next guess: 3632",
        "Proven best",
        "Runners-up",
    ):
        assert text in run.out


def test_hint_answers_in_the_users_letters(cli):
    data = cli("hint aabb=1b0w acdd=0b1w --strategy knuth --json").data
    assert (data["guess"], data["guess_text"]) == ("3526", "cebf")
    assert data["rows"][1] == {"guess": "1344", "black": 0, "white": 1}
    assert (
        cli("hint --symbols RGBYOP RRGG=1b RBYY=1w --strategy knuth --json").data["guess"] == "BOGP"
    )


def test_an_assumed_game_is_noted(cli):
    data = cli("hint 0123=1b2w --json").data
    assert data["remaining"] == 216
    assert "bulls-and-cows" in data["notes"][0]


def test_rows_can_come_from_a_file(cli):
    Path("rows.txt").write_bytes("1122=1b0w\r\n\r\n1344=0b1w\r\n".encode("utf-16"))
    assert cli("hint --file rows.txt --json").data["remaining"] == 44


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("hint -g 4x6 1122=1b 1127=1b", "row 2: '7'"),
        ("hint -g 4x6 112=1b", "row 1: '112' has 3 pegs"),
        ("hint 1122=1b 134=1b", "row 2: '134' has 3 pegs"),
        ("hint 1234=3b1w", "row 1: no secret gives 3b1w"),
        ("hint 1122=1b 1111=0b1w", "row 2: no secret gives 0b1w"),
        ("hint 1234=4b1w", "row 1"),
        ("hint -g 4x2 1122=0b0w", "row 1"),
        ("hint 1122=maybe", "row 1"),
        ("hint 11\x1b[2J=1b", "row 1"),
        ("hint -g huge", "not a game"),
        ("hint -g 5x4 --no-repeats", "at least 5 colors"),
        ("hint -g 4x6 --symbols RGB", "3 symbols"),
        ("hint --strategy best", "not a strategy"),
        ("hint --strategy absent.py:choose", "no file"),
        ("hint --file absent.txt", "cannot read"),
        ("hint --seconds -1", "seconds"),
        ("hint --seconds nan", "seconds"),
        ("hint --jobs 0", "jobs"),
        ("hint --memory lots", "not a size"),
        ("hint --colour", "--colour"),
        ("hnt", "Did you mean hint?"),
        ("help solve", "keypeg solve --help"),
        ("1122=1b1w", "keypeg hint 1122=1b1w"),
        ("--json hint", "Options follow a command"),
        ("hint --gme 5x8", "Did you mean --game?"),
        ("hint --colors 8", "-g 5x8"),
        ("hint --zzz", "hint --help"),
        ("hint --tries 0", "at least 1"),
        ("serve --port 65536", "at most 65535"),
        ("hint --symbols red,blue,green,yellow,white,black", "use --colors"),
        ("hint --symbols R,G,B,Y", "like RGBY"),
        ("hint --colors RGBYWK", "--symbols RGBYWK"),
        ("hint --colours red,blue", "--colors?"),
        ("hint --marks cow", "two names"),
        ("hint red,red,yelow,blue=1w", "did you mean yellow?"),
        ("solve 5x8", "put -g before it"),
        ("play super", "put -g before it"),
        ("compare knuth mine.py:choose", "put --strategy before it"),
        ("solve --first 1127", "--first"),
        ("solve -g bulls-and-cows --first 1122", "repeats"),
        ("solve --max-guesses 0", "at least 1"),
        ("solve --memory 9999TB", "too large"),
        ("solve -o absent/best.json", "folder"),
        ("solve -g 10x2 -o best.braces", "9 pegs"),
        ("solve --format csv --json", "-o FILE"),
        ("solve -g 12x16", "too large"),
        ("solve -g 10x10 --strategy knuth", "too large"),
        ("solve -g 30x2", "too large"),
        ("rank -g 12x16", "too large"),
        ("compare -g 12x16", "too large"),
        ("compare --plot plot.png", ".svg"),
        ("verify absent.json", "cannot read"),
        ("verify .", "cannot read"),
    ],
)
def test_bad_input_gets_one_clear_line(cli, line, message):
    run = cli(line)
    assert (run.status, run.out) == (2, "")
    first, *others = run.err.splitlines()
    assert message in first
    assert first.isprintable()
    assert others in ([], ["keypeg: the rows that were read: --game 4x6 1122=1b0w"])


@pytest.mark.parametrize("command", ["hint", "solve", "rank", "compare"])
def test_a_contradiction_is_an_answer(cli, command):
    line = f"{command} 1122=1b0w 1344=0b1w 3526=1b2w 1462=1b2w 3632=3b0w"
    run = cli(line, "--json")
    assert (run.status, run.data["status"], run.data["remaining"]) == (1, "contradiction", 0)
    assert run.data["conflict"] == [2, 4, 5]
    repair = {"row": 2, "black": 1, "white": 1, "remaining": 1, "candidates": ["3642"]}
    assert repair in run.data["repairs"]
    assert "rows 2, 4 and 5 contradict" in cli(line).out


@pytest.mark.parametrize("command", ["hint", "solve", "rank", "compare"])
def test_a_won_game_is_said_to_be(cli, command):
    run = cli(f"{command} 1122=1b0w 1345=4b0w")
    assert run.status == 0
    assert "won" in run.out.lower()


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("solve --max-guesses 4", "impossible"),
        ("solve --max-guesses 1 1122=1b", "impossible"),
        ("solve -g 5x7 --seconds 0", "unknown"),
        ("solve --strategy pope -g 4x4 1234=1b1w", "declined"),
    ],
)
def test_no_answer_exits_with_1(cli, line, status):
    run = cli(line, "--json", "-o", "best.json")
    assert (run.status, run.data["status"]) == (1, status)
    assert not Path("best.json").exists()


def test_solve_saves_and_verify_converts(cli):
    assert cli("solve -g 3x5 -o best.json --json").data["total"] == 451
    for source, target in (
        ("best.json", "best.csv"),
        ("best.csv", "best.braces"),
        ("best.braces", "again.json"),
    ):
        run = cli(f"verify {source} -o {target} --json")
        assert (run.status, run.data["valid"], run.data["total"]) == (0, True, 451)
    assert Path("again.json").read_text() == Path("best.json").read_text()
    assert cli("verify best.json --format dot").out.startswith("digraph")


def test_verify_takes_the_rows_of_a_strategy_from_mid_game(cli):
    cli("solve 1122=1b1w -o rest.csv")
    assert cli("verify rest.csv 1122=1b1w --json").data["total"] == 718
    assert cli("verify rest.csv --json").data["valid"] is False


@pytest.mark.parametrize(
    ("flags", "row"), [("-g 3x5 --no-repeats", "123=1b0w"), ("-g 3x4 --symbols ABCD", "ABC=1b0w")]
)
def test_verify_reads_rows_in_the_game_of_a_json_file(cli, flags, row):
    total = cli(f"solve {flags} {row} -o rest.json --json").data["total"]
    assert cli(f"verify rest.json {row} --json").data["total"] == total
    assert cli(f"verify rest.json {flags} {row} --json").data["total"] == total
    assert "they differ" in cli(f"verify rest.json {row.replace('1b', '2b')}").err


def test_verify_takes_the_word_list_that_a_file_was_solved_from(cli):
    Path("list.txt").write_text("BAKE\nCAKE\nLAKE\nLAME\nCAME\n")
    total = cli("solve -g fallout --file list.txt -o best.json --json").data["total"]
    for flags in "", "--file list.txt", "-g fallout --file list.txt", "--words list.txt":
        assert cli(f"verify best.json {flags} --json").data["total"] == total


@pytest.mark.parametrize("name", ["best.json", "best.csv"])
@pytest.mark.parametrize("extra", ["best.json", "out.dot"])
def test_verify_does_not_pass_over_a_second_file(cli, name, extra):
    cli("solve -o best.json")
    cli("solve -o best.csv")
    run = cli(f"verify {name} {extra}")
    assert (run.status, "not a row" in run.err) == (2, True)


@pytest.mark.parametrize("name", ["best.json", "best.csv", "best.braces"])
@pytest.mark.parametrize("flags", ["--symbols RGBYO", "--no-repeats"])
def test_verify_takes_the_flags_that_a_file_was_saved_with(cli, flags, name):
    total = cli(f"solve -g 3x5 {flags} -o {name} --json").data["total"]
    assert cli(f"verify {name} {flags} --json").data["total"] == total


def test_verify_tells_broken_from_malformed(cli):
    Path("broken.txt").write_text("{AB:{10:{AC:{10:AA,01:CB}},02:BA,01:{BC:{01:CA}},00:CC}}")
    run = cli("verify broken.txt -o out.json --json")
    assert (run.status, run.data["valid"], run.data["secret"]) == (1, False, "22")
    assert not Path("out.json").exists()
    Path("cut.txt").write_text("{AB:{10:{AC:{10:AA,01:C")
    run = cli("verify cut.txt")
    assert run.status == 2
    assert "truncated" in run.err


def test_rank_marks_the_best_by_each_measure(cli):
    lines = cli("rank --exact").out.splitlines()
    assert max(map(len, lines)) <= 80
    marked = {
        line.split()[0]: [cell for cell in line.split() if cell.endswith("*")]
        for line in lines
        if "yes" in line
    }
    assert marked["1122"] == ["256*"]
    assert marked["1234"] == ["14*", "3.0567*"]
    assert marked["1123"][-1] == "5625*"


def test_compare_takes_a_users_strategy_and_draws(cli):
    Path("mine.py").write_text("def highest(position):\n    return position.candidates[-1]\n")
    data = cli("compare -g 4x4 --strategy mine.py:highest --plot plot.svg --json").data
    totals = {row["name"]: row["total"] for row in data["strategies"]}
    assert set(totals) == {"highest", *keypeg.STRATEGIES} - {"savitt"}
    assert totals["highest"] == totals["simple"]
    assert min(totals.values()) == totals["optimal"] == 905
    labels = {text.text for text in ElementTree.parse("plot.svg").iterfind(".//{*}text")}
    assert {label.split(",")[0] for label in labels if label} >= {
        f"{name.replace('highest', 'mine.py')}: total {total}" for name, total in totals.items()
    }
    assert "█" in cli("compare -g 4x4").out


def test_an_error_in_a_users_strategy_names_its_line(cli):
    Path("mine.py").write_text("def choose(position):\n    return 1 / 0\n")
    run = cli("solve --strategy mine.py:choose --json")
    assert run.status == 1
    assert "ZeroDivisionError" in run.data["reason"]
    assert "mine.py, line 2" in run.data["reason"]


def test_a_users_strategy_gets_told_how_it_is_named_and_called(cli):
    Path("mine.py").write_text("def choose(candidates):\n    return candidates[0]\n")
    for command in "solve", "compare":
        run = cli(f"{command} -g 2x2 --strategy mine.py:chose")
        assert (run.status, "like mine.py:choose" in run.err) == (2, True)
    assert "keypeg.Position" in cli("solve --strategy mine.py:choose --json").data["reason"]


def test_a_file_is_not_passed_over_as_a_title(cli):
    Path("rows.txt").write_text("1122=1b0w\n")
    run = cli("hint rows.txt")
    assert (run.status, "put --file before it" in run.err) == (2, True)
    assert cli("hint -g fallout simple knight mellow --json").data["remaining"] == 3


def test_a_checkpoint_is_said_to_be_resumed_and_is_no_strategy(cli):
    assert "Resuming" not in cli("solve -g 4x7 --checkpoint run --seconds 0.01").err
    assert "Resuming from 'run'" in cli("solve -g 4x7 --checkpoint run").err
    assert "is a checkpoint" in cli("verify run").err


def test_a_run_that_ends_before_any_progress_is_still_said_to_be_resumed(cli):
    cli("solve -g 2x2 --checkpoint run")
    assert cli("solve -g 2x2 --checkpoint run").err.count("Resuming from 'run'") == 1
    assert "Resuming" not in cli("solve -g 2x3 --checkpoint run").err  # This run is refused.


@pytest.mark.parametrize("line", ["--help", "hint", "solve -g 3x3 --format csv"])
def test_a_closed_pipe_ends_it_quietly(line):
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([*KEYPEG, *line.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (141, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_keeps_the_best_strategy_so_far(tmp_path):
    path = tmp_path / "best.json"
    code = """from keypeg.__main__ import run
from keypeg._cli import progress
progress._QUIET_AT_FIRST = progress._FIRST_LOG = progress._LOG_EVERY = 0
run()"""
    with subprocess.Popen(
        [sys.executable, "-c", code, "solve", "-g", "5x7", "--json", "-o", path],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert any(re.search(r"best \d", line) for line in process.stderr)
        process.send_signal(signal.SIGINT)
        data = json.loads(process.stdout.read())
    assert (process.returncode, data["status"], data["proven"]) == (130, "solved", False)
    assert data["lower_bound"] < data["total"] == keypeg.verify(keypeg.read_tree(path)).total


def test_verify_runs_without_the_core():
    sample = Path(__file__).parents[1] / "samples" / "strategy.csv"
    code = "import sys; sys.modules['keypeg._core'] = None; from keypeg._cli import main; main()"
    run = subprocess.run(
        [sys.executable, "-c", code, "verify", sample, "--json"], capture_output=True, check=True
    )
    assert json.loads(run.stdout)["total"] == 21
