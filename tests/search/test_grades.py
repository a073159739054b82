"""Solvers as students write them get the grade that real games give, wherever they are run."""

import csv
import io
import multiprocessing
import random
import shlex
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import keypeg
from keypeg import Game, Goal, Limit, Position, Solver, StrategyError

GAME = Game(3, 3)
MIDGAME = Position.parse("1123=1b0w 1444=1b0w", Game(4, 6))
PYTHON = f"{shlex.quote(sys.executable)} -S"  # Without its site packages, Python starts sooner.

POOL = """
pool = []
def choose(position):
    global pool
    if not position.rows:
        pool = list(position.game.codes())
    else:
        guess, reply = position.rows[-1]
        pool = [code for code in pool if position.game.score(guess, code) == reply]
    return pool[0]
"""
POOL_PROGRAM = """
import sys
input()
for line in sys.stdin:
    rows, codes = line.split(";")
    pool = [code for code in pool if code in codes] if rows else codes.split()
    print(pool[0], flush=True)
"""
LOWEST = "def choose(position):\n    return position.candidates[0]\n"
SECOND = "def choose(position):\n    return position.candidates[1]\n"
WORKERS = """
import multiprocessing
workers = None
def value(code):
    return int(code)
def choose(position):
    with multiprocessing.get_context({method!r}).Pool(1) as workers:
        return str(min(workers.map(value, position.candidates)))
if __name__ == "__main__":
    raise SystemExit("this is only for trying the file by itself")
"""

pytestmark = pytest.mark.usefixtures("cli")


def graded(text, start=GAME, *, name="own.py", program=False, runs=1, **options):
    Path(name).write_text(text)
    solver = Solver.from_command(f"{PYTHON} {name}") if program else Solver.from_file(name)
    return keypeg.compare(start, solver, runs=runs, **options)[name]


def function(text):
    exec(text, names := {})
    return names["choose"]


def lost_by(choose, game):
    """The secrets that a function loses by an IndexError, found by plain games."""
    lost = []
    for secret in game.codes():
        position = Position(game)
        try:
            while not position.won:
                guess = choose(position)
                position = position.after(guess, game.score(guess, secret))
        except IndexError:
            lost.append(secret)
    return lost


@pytest.mark.parametrize("start", [GAME, MIDGAME], ids=["from the start", "in mid-game"])
def test_a_solver_that_keeps_a_pool_plays_as_one_that_does_not(start):
    tree = keypeg.build_tree(start, "simple")
    assert graded(POOL, start).tree == tree
    assert keypeg.build_tree(start, function(POOL)) == tree


@pytest.mark.parametrize("start", [GAME, Position.parse("12=1b0w", Game(2, 3))], ids=str)
def test_a_program_may_keep_a_pool(start):
    result = graded(POOL_PROGRAM, start, program=True, runs=3)
    assert (result.tree, result.totals) == (keypeg.build_tree(start, "simple"), ())


def test_a_solver_that_keeps_a_pool_can_be_followed(cli):
    Path("own.py").write_text(POOL)
    for line in f"hint {MIDGAME} --seconds 60", "solve -g 3x3 --first 123":
        own, simple = (
            cli(f"{line} --json --strategy {each}").data for each in ("own.py", "simple")
        )
        assert (own["guess"], own["total"]) == (simple["guess"], simple["total"])


def test_a_solver_that_crashes_with_one_code_left_loses_those_games(cli):
    lost = lost_by(function(SECOND), GAME)
    result = graded(SECOND)
    assert (result.status, result.solved) == ("failed", 27 - len(lost))
    assert 0 < result.solved < 27
    assert result.failure.secret == lost[0]
    assert Position(GAME, result.failure.rows).candidates == (lost[0],)
    run = cli("solve -g 3x3 --strategy own.py --json")
    assert (run.status, run.data["secret"]) == (1, lost[0])
    with pytest.raises(IndexError):
        keypeg.solve(GAME, strategy=function(SECOND))


def test_a_program_that_crashes_is_started_again_for_the_next_game():
    text = POOL_PROGRAM.replace("pool[0]", "pool[1]")
    lost = lost_by(function(SECOND), Game(2, 3))
    result = graded(text, Game(2, 3), program=True)
    assert (result.solved, result.failure.secret) == (9 - len(lost), lost[0])
    assert "IndexError" in result.failure.reason


def test_a_program_that_prints_a_banner_is_started_only_once():
    text = "open('starts', 'a').write('.')\nprint('Welcome!')" + POOL_PROGRAM
    result = graded(text, program=True)
    assert (result.solved, result.failure.secret) == (0, "111")
    assert "it must print only guesses" in result.failure.reason
    assert Path("starts").read_text() == "."


def test_a_solver_that_forgets_to_clear_what_it_tried_gains_nothing_from_the_secrets_order():
    text = """
tried = set()
def choose(position):
    tried.add(guess := [code for code in position.candidates if code not in tried][0])
    return guess
"""
    assert graded(text).status == "failed"


def test_every_move_of_every_game_is_asked():
    asked = []

    def lowest(position):
        asked.append(len(position.rows))
        return position.candidates[0]

    result = keypeg.solve(GAME, strategy=lowest)
    assert (len(asked), asked.count(0)) == (result.total, 27)


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_solver_may_use_multiprocessing_whatever_its_files_name(method):
    result = graded(WORKERS.format(method=method), Game(1, 2), name="j.smith (2).py")
    assert (result.failure, result.total) == (None, 3)


def test_solve_takes_a_solver_that_uses_multiprocessing(cli):
    Path("own.py").write_text(WORKERS.format(method="spawn"))
    main = sys.modules["__main__"]
    assert cli("solve -g 1x2 --strategy own.py --json").data["total"] == 3
    assert sys.modules["__main__"] is main


@pytest.mark.parametrize("program", [False, True], ids=["function", "program"])
def test_a_leak_is_caught_however_quick_the_answers(monkeypatch, program):
    monkeypatch.setattr("keypeg._io.memory.available", lambda: 160 << 20)
    leak = "    kept.append(b'x' * (1 << 20))\n"
    text, last = (POOL_PROGRAM, "    print(") if program else (LOWEST, "    return")
    result = graded("kept = []\n" + text.replace(last, leak + last), Game(3, 4), program=program)
    assert (result.status, result.failure.reason) == ("failed", "it took over 80 MB of memory")


def test_a_solver_that_never_wins_solves_only_its_one_guess():
    result = graded("def choose(position):\n    return '12'", Game(2, 2))
    assert (result.solved, result.failure.secret, len(result.failure.rows)) == (1, "11", 200)


def test_a_run_that_is_cut_short_after_a_failure_says_so(monkeypatch):
    monkeypatch.setattr("keypeg._io.memory.available", lambda: 160 << 20)
    result = graded("kept = []\ndef choose(at):\n    kept.append(b'x' * (4 << 20))\n    1 / 0")
    assert result.failure.reason.startswith("ZeroDivisionError")
    assert result.failure.reason.endswith("since it took over 80 MB of memory")


def test_a_guess_that_is_not_asked_again_still_counts_against_the_time():
    slow = "def choose(position):\n    sum(range(2_000_000 * (not position.rows)))\n"
    result = graded(slow + "    return position.candidates[0]", Game(4, 8), limit=Limit(1))
    assert (result.status, "the 1 s that it had" in result.failure.reason) == ("unknown", True)


def test_what_a_solver_prints_stays_out_of_the_answer(cli):
    Path("own.py").write_text("print('Hello')\n" + LOWEST.replace(":\n", ":\n    print('Hm')\n"))
    for command in "solve", "hint":
        run = cli(f"{command} -g 2x2 --strategy own.py --json")
        assert (run.data["guess"], run.err.split()[:2]) == ("11", ["Hello", "Hm"])


def test_a_random_function_still_gives_a_tree_with_its_total():
    draw = random.Random(1)
    result = keypeg.solve(GAME, Goal(first="123"), strategy=lambda at: draw.choice(at.candidates))
    assert (result.guess, keypeg.verify(result.tree).total) == ("123", result.total)


def test_a_random_function_that_trusts_its_own_last_guess_is_never_failed():
    draw, last = random.Random(1), []

    def choose(position):
        assert not position.rows or position.rows[-1].guess == last[-1]
        last.append(draw.choice(position.candidates))
        return last[-1]

    result = keypeg.solve(GAME, strategy=choose)
    assert (result.status, sum(result.distribution), result.tree) == ("solved", 27, None)
    with pytest.raises(StrategyError, match="varies its guesses"):
        keypeg.build_tree(GAME, choose)


def test_a_solver_with_a_seed_of_its_own_is_not_called_randomized(cli):
    text = "import random\nrandom.seed(1)\ndef choose(at):\n    return random.choice(at.candidates)"
    Path("own.py").write_text(text)
    out = cli("compare -g 3x3 --strategy own.py").out
    assert ("differs from game to game" in out, "randomized" in out) == (True, False)


def test_an_interrupted_class_still_lists_every_solver():
    def interrupt(_):
        raise KeyboardInterrupt

    for name in "ann.py", "bob.py":
        Path(name).write_text(LOWEST)
    with pytest.raises(keypeg.Interrupted) as stop:
        keypeg.compare(GAME, map(Solver.from_file, ["ann.py", "bob.py"]), progress=interrupt)
    rows = csv.DictReader(io.StringIO(stop.value.result.to_csv()))
    assert [(row["strategy"], row["status"]) for row in rows] == [
        ("ann.py", "not finished"),
        ("bob.py", "not finished"),
    ]


def test_the_sheet_lists_the_students_first_in_every_format(cli):
    Path("class").mkdir()
    for name, text in {"ann": SECOND, "bob": LOWEST, "cy": "def choose(:"}.items():
        Path(f"class/{name}.py").write_text(text)
    solved = 27 - len(lost_by(function(SECOND), GAME))
    sheet = [("ann.py", "failed", solved), ("bob.py", "solved", 27), ("cy.py", "not loaded", 0)]
    line = "compare -g 3x3 --runs 1 --strategy knuth --strategy class"

    shown = cli(f"{line} -o grades.csv --plot grades.svg").out.splitlines()[3:6]
    labels = [text.text or "" for text in ElementTree.parse("grades.svg").iterfind(".//{*}text")]
    labels = [label for label in labels if ": " in label]
    rows = csv.DictReader(Path("grades.csv").read_text().splitlines())
    data = cli(f"{line} -o grades.md --json").data["strategies"]
    marked = Path("grades.md").read_text().splitlines()[2:]
    for (name, status, count), *each in zip(sheet, shown, labels, rows, data, marked, strict=False):
        text, label, row, entry, markdown = each
        assert " ".join(text.split()).startswith(f"{name} {status} {count} of 27 ")
        assert " s" in text.partition(" of 27 ")[2]
        assert (label.startswith(f"{name}: "), f"solved {count} of 27 in " in label) == (True, True)
        assert (row["strategy"], row["status"], row["solved"]) == (name, status, str(count))
        assert (entry["name"], entry["solved"]) == (name, count)
        assert min(float(row["seconds"]), entry["seconds"]) >= 0
        assert markdown.startswith(f"| {name} |")
        assert f"| {status} | {count} | 27 |" in markdown
    assert name == "cy.py"


def after_a_sure_win(action):
    return f"{POOL_PROGRAM}    if len(pool) == 1:\n        {action}\n"


def test_a_program_may_end_after_a_win():
    result = graded(after_a_sure_win("break"), Game(2, 3), program=True)
    assert (result.failure, result.tree) == (None, keypeg.build_tree(Game(2, 3), "simple"))


@pytest.mark.parametrize(
    "action", ["print('Won', flush=True)", "print(pool[0], flush=True)", "print('Won'); break"]
)
def test_a_line_after_the_winning_guess_fails_that_game_and_no_other(action):
    result = graded(after_a_sure_win(f"if pool == ['21']: {action}"), Game(2, 2), program=True)
    failure = result.failure
    assert (result.solved, failure.secret, failure.rows[-1].guess) == (3, "21", "21")
    assert "after its guess; it must print only guesses" in failure.reason


def test_an_illegal_opening_is_not_blamed_on_the_game_before():
    text = POOL_PROGRAM.replace("for line in sys.stdin", "for turn, line in enumerate(sys.stdin)")
    result = graded(text.replace("pool[0]", "9 if turn else 1"), Game(1, 2), program=True)
    assert (result.solved, result.failure.secret, result.failure.rows) == (1, "2", ())


@pytest.mark.parametrize("is_late", [False, True], ids=["while it loads", "while it plays"])
def test_the_seed_sets_numpys_generator_whenever_that_is_imported(is_late):
    numpy = pytest.importorskip("numpy")
    draw = "import numpy; raise ValueError(numpy.random.randint(10**9))"
    result = graded(f"def choose(at): {draw}" if is_late else draw, Game(1, 2), seed=5)
    assert str(numpy.random.RandomState(5).randint(10**9)) in result.failure.reason


def test_a_solver_does_not_wait_for_numpy_unless_it_imports_it():
    assert graded(f"import sys\nassert 'numpy' not in sys.modules\n{LOWEST}").status == "solved"


def test_what_compare_saved_in_a_folder_is_no_submission(cli):
    Path("class").mkdir()
    Path("class/ann.py").write_text(LOWEST)
    line = "compare -g 2x2 --runs 1 --strategy class"
    cli(f"{line} -o class/grades.csv --plot class/plot.svg")
    run = cli(f"{line} --json")
    assert (run.status, run.data["notes"]) == (0, [])
    assert "grades.csv" not in [each["name"] for each in run.data["strategies"]]
