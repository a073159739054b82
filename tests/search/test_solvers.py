"""`compare` with other people's solvers, each in its own process."""

import os
import shlex
import shutil
import statistics
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest

import keypeg
from keypeg import Game, Limit, Position, Row, Solver

GAME = Game(3, 3)
SOLVERS_PAGE = Path(__file__).parents[2] / "docs" / "strategies.md"
LOWEST = "def choose(position):\n    print('thinking')\n    return position.candidates[0]\n"
PYTHON = f"{shlex.quote(sys.executable)} -S"  # Without its site packages, Python starts sooner.
posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and process groups")


def save(**files):
    for name, text in files.items():
        Path(f"{name}.py").write_text(text)


def late(action):
    """A solver that does this on its second guess."""
    return f"import os\ndef choose(at):\n    if at.rows:\n        {action}\n    return '112'\n"


def graded(solver, start=GAME, **options):
    return keypeg.compare(start, solver, **options)[solver.name]


def test_each_solver_of_a_class_gets_its_own_line(cli):
    Path("class").mkdir()
    save(**{"class/ann": LOWEST, "class/bob": late("1 / 0"), "class/cy": "def choose(:"})
    cli("solve -g 3x3 --strategy knuth -o class/di.csv")
    run = cli("compare -g 3x3 --strategy class --runs 1 -o class/grades.csv --json")
    lines = {line["name"]: line for line in run.data["strategies"]}
    assert (run.status, run.data["status"]) == (1, "failed")
    assert lines["ann.py"]["distribution"] == lines["simple"]["distribution"]
    assert lines["di.csv"]["distribution"] == lines["knuth"]["distribution"]
    bob = lines["bob.py"]
    assert (bob["status"], bob["secret"], bob["total"]) == ("failed", "111", None)
    assert bob["rows"] == [{"guess": "112", "black": 2, "white": 0}]
    assert bob["reason"] == "ZeroDivisionError: division by zero (bob.py, line 4)"
    assert "line 1" in lines["cy.py"]["reason"]
    assert "bob.py,,,,,,failed,1,27," in Path("class/grades.csv").read_text()


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("os._exit(3)", "it ended with status 3"),
        pytest.param("os.kill(os.getpid(), 9)", "it was ended by signal 9 (Killed", marks=posix),
        ("input()", "EOFError"),
        ("return 112", "it returned 112, but a guess is a string"),
        ("return '9'", "its guess is not legal: '9'"),
        ("raise ValueError('\\x1b[2J\\nlate')", "ValueError:  [2J late"),
        ("pass", "it has not won after 200 guesses"),
    ],
)
def test_a_failure_has_its_reason_and_its_secret_and_rows(cli, action, reason):
    save(own=late(action).replace("'112'", "'1'"))
    result = graded(Solver.from_file("own.py"), Game(1, 2))
    assert (result.status, result.failure.reason[: len(reason)]) == ("failed", reason)
    assert (result.solved, result.failure.secret) == (1, "2")
    assert result.failure.rows[0] == Row.parse("1=0b0w")


def has_ended(pid_file):
    try:
        process = psutil.Process(int(Path(pid_file).read_text()))
        for _ in range(100):
            if process.status() == psutil.STATUS_ZOMBIE:
                return True
            time.sleep(0.05)
        process.kill()
    except psutil.NoSuchProcess:
        return True
    return False


SLEEPER = (
    "import subprocess, sys\n"
    "child = subprocess.Popen([sys.executable, '-Sc', 'import time; time.sleep(60)'])\n"
    "with open('pid', 'w') as file: file.write(str(child.pid))\n"
)


def test_an_endless_loop_is_ended_with_the_processes_that_it_started(cli):
    save(own=SLEEPER + late("while True: __import__('time').sleep(0.1)"))
    run = cli("compare -g 3x3 --strategy own.py --seconds 1")
    assert (run.status, "own.py: timed out on the secret" in run.out) == (0, True)
    assert "optimal " in run.out
    assert has_ended("pid")


@posix
def test_a_program_that_ends_and_leaves_a_child_on_its_pipes_has_failed(cli):
    save(own=SLEEPER + "sys.exit(3)")
    result = graded(Solver.from_command(f"{PYTHON} own.py"))
    assert (result.status, result.failure.reason) == ("failed", "it ended with status 3")
    assert has_ended("pid")


@posix
def test_a_solver_that_forks_is_graded_once(cli):
    save(own="import os\ndef choose(at):\n    os.fork()\n    return at.candidates[0]")
    assert graded(Solver.from_file("own.py"), runs=1).tree == keypeg.build_tree(GAME, "simple")


@posix
def test_a_solver_ends_when_keypeg_is_killed(cli):
    save(own=SLEEPER + "import os; os.kill(os.getppid(), 9); child.wait()")
    command = [sys.executable, "-m", "keypeg", "compare", "-g", "2x2", "--strategy", "own.py"]
    assert subprocess.run(command, check=False).returncode == -9
    assert has_ended("pid")


def test_a_folders_files_that_were_not_graded_are_named(cli):
    Path("class/late").mkdir(parents=True)
    save(**{"class/ann": LOWEST})
    for name in "Eve.java", "_notes.txt":
        Path("class", name).touch()
    line = "compare -g 2x2 --strategy class --runs 1 --plot class/plot.svg --json"
    assert cli(line).data["notes"][0].startswith("Not graded in 'class': Eve.java, late. ")


def test_json_names_solvers_by_function_only_if_they_share_a_file(cli):
    save(ann=LOWEST + "other = choose", bob=LOWEST)
    for second, names in ("ann.py:other", "choose other"), ("bob.py:choose", "ann.py bob.py"):
        run = cli(f"compare -g 2x2 --runs 1 --strategy ann.py:choose --strategy {second} --json")
        assert [line["name"] for line in run.data["strategies"][:2]] == names.split()


def test_a_stop_ends_the_wait_for_a_solver(cli):
    save(own=late("while True: pass"))
    limit = Limit(stop=threading.Event())
    result = graded(Solver.from_file("own.py"), limit=limit, progress=lambda _: limit.stop.set())
    assert (result.status, result.failure) == ("unknown", None)


def test_a_solver_that_takes_too_much_memory_fails(cli, monkeypatch):
    monkeypatch.setattr("keypeg._io.memory.available", lambda: 200 << 20)
    save(own=late("kept = b'x' * (150 << 20); __import__('time').sleep(30)"))
    assert graded(Solver.from_file("own.py")).failure.reason == "it took over 100 MB of memory"


def test_a_randomized_solver_gets_the_same_mean_and_spread_each_time(cli):
    save(own="import random\ndef choose(position):\n    return random.choice(position.candidates)")
    solver, game = Solver.from_file("own.py"), Game(3, 4)
    result = graded(solver, game, runs=3)
    assert (len(set(result.totals)) > 1, result.total) == (True, statistics.median(result.totals))
    assert result.mean == pytest.approx(statistics.mean(result.totals))
    assert result.spread == statistics.stdev(result.totals)
    assert graded(solver, game, runs=1, seed=2).total == result.totals[2]


def test_solvers_with_one_file_name_are_told_apart_and_play_from_mid_game(cli):
    for folder in "ab":
        Path(folder).mkdir()
        save(**{f"{folder}/solver": LOWEST})
    position, paths = Position.parse("1122=1b1w"), ["a/solver.py", "b/solver.py"]
    results = keypeg.compare(position, [*map(Solver.from_file, paths), "simple"], runs=1)
    assert {name: each.tree for name, each in results.items()} == dict.fromkeys(
        [*paths, "simple"], results["simple"].tree
    )


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_documented_program_plays_as_its_twin_in_python(cli):
    Path("dana.js").write_text(SOLVERS_PAGE.read_text().split("```js\n")[1].split("```")[0])
    result = graded(Solver.from_command("node dana.js"), Game(3, 5))
    twin = keypeg.build_tree(Game(3, 5), lambda p: p.candidates[p.remaining // 2])
    assert (result.tree, result.totals) == (twin, ())


def test_a_program_is_sent_version_1_of_the_protocol(cli):
    save(own="import sys\nsys.exit('An error: ' + input() + '/' + input())")
    solver = Solver.from_command(f"{PYTHON} own.py")
    result = graded(solver, Position.parse("11=1b0w", Game(2, 2)), seed=7)
    sample = Path(__file__).parents[1] / "samples" / "protocol-v1.txt"
    assert result.failure.reason.endswith("/".join(sample.read_text().splitlines()))


def test_a_program_that_never_reads_a_long_line_times_out(cli):
    solver = Solver.from_command(f"{PYTHON} -c 'import time; time.sleep(60)'")
    result = graded(solver, Game(5, 8), limit=Limit(0.3))
    assert (result.status, result.failure.secret) == ("unknown", "11111")


@posix
@pytest.mark.parametrize("answer", ["", "echo 11;"])
def test_only_a_program_that_never_answered_is_told_to_flush(answer):
    result = graded(Solver.from_command(f"sh -c '{answer} sleep 60'"), Game(2, 3), limit=Limit(1))
    assert ("flushes" in result.failure.reason) == (not answer)


def test_each_solver_is_named_if_none_can_be_loaded(cli):
    save(ann="def choose(:", bob="")
    run = cli("compare -g 2x2 --strategy ann.py --strategy bob.py")
    assert (run.status, "ann.py" in run.err, "bob.py" in run.err) == (2, True, True)


def test_a_broken_strategy_file_has_its_secret_and_rows(cli):
    Path("own.braces").write_text("{AB:{10:{AC:{10:AA,01:CB}},02:BA,01:{BC:{01:CA}},00:CC}}")
    result = graded(Solver.from_file("own.braces"), Game(2, 3))
    failure = result.failure
    assert result.solved == 8
    assert (failure.secret, failure.rows) == ("22", (Row.parse("12=1b0w"), Row.parse("13=0b0w")))


def test_hint_follows_a_strategy_file_and_declines_other_rows(cli):
    cli("solve --strategy knuth -o knuth.json")
    assert cli("hint --strategy knuth.json 1122=1b0w 1344=0b1w --json").data["guess"] == "3526"
    assert cli("hint --strategy knuth.json 1123=1b0w --json").data["status"] == "declined"


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("--program", "absent-solver -x", "no such program"),
        ("--program", "", "no such program"),
        ("--program", "node 'a", "no closing quotation"),
        ("--strategy", "absent.py", "no file"),
        ("--strategy", "absent.json", "not a strategy or a file"),
        ("--strategy", ".", "has no Python file"),
        ("--runs", "0", "at least 1"),
    ],
)
def test_a_solver_that_is_not_there_is_bad_input(cli, option, value, message):
    run = cli("compare -g 2x2", option, value)
    assert (run.status, message in run.err) == (2, True)
