"""Long searches on this machine: the split proof and its checkpoint."""

import json
import math
import random
import resource
import shutil
import signal
import subprocess
import sys
import threading
import time
import zlib
from pathlib import Path

import pytest
from filelock import FileLock

import keypeg
from keypeg import Game, Goal, InputError, Limit, Position, _core
from keypeg._search.runs import driver, steps, tuning
from keypeg._search.runs.checkpoint import file as checkpoint_file

SAMPLE = Path(__file__).parents[2] / "samples" / "checkpoint-v1.checkpoint"
SOLVE = [sys.executable, "-m", "keypeg", "solve", "--json", "--checkpoint"]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "run.checkpoint"


@pytest.fixture
def tiny_slices(monkeypatch):
    """Searches are cut short at once, and then split, even in a small game."""
    monkeypatch.setattr(driver.Driver, "_is_spent", lambda *_: True)
    for seconds in "MOST_SLICE", "LEAST_ALLOWANCE", "MOST_ALLOWANCE":
        monkeypatch.setattr(tuning, seconds, 1e-5)
    for work in "INTERIM_DELAY", "HEAD_START", "QUICK_CODES", "COSTLY":
        monkeypatch.setattr(tuning, work, 0)
    monkeypatch.setattr(tuning, "FIRST_WIDTH", 1)


def solve_for(tasks, start, goal, file, monkeypatch, jobs=1):
    """Stop after some tasks, and return the result."""
    stop, submit, count = threading.Event(), steps.LocalPool.submit, iter(range(tasks))

    def counted(pool, *task):
        if next(count, None) is None:
            stop.set()
        submit(pool, *task)

    with monkeypatch.context() as patch:
        patch.setattr(steps.LocalPool, "submit", counted)
        return keypeg.solve(start, goal, Limit(jobs=jobs, stop=stop), checkpoint=file)


CASES = [
    (Game(4, 6), Goal()),
    (Game(4, 6), Goal(max_guesses=5)),
    (Game(4, 6), Goal(max_guesses=4)),
    (Game(4, 6), Goal(consistent=True)),
    (Game(4, 6), Goal(consistent_after=2, first="1122")),
    (Game(4, 6), Goal(first="1111", max_guesses=5)),
    (Game(3, 9), Goal()),
    (Game(4, 7), Goal(first="1122")),
    (Game(4, 3, black_only=True), Goal()),
    (Position.parse("1122=1bxw 12__=0b1w"), Goal()),
    (Game.from_words("cat cot dog dot bat bad cab cob dab tab tag bog".split()), Goal()),
    (Position.parse("1122=0b4w"), Goal(first="1111")),
    (Position.parse("1122=0b4w"), Goal(max_guesses=1)),
    (Position.parse("1122=0b4w"), Goal(first="2211", max_guesses=1)),
    (Game(1, 2), Goal()),
]


@pytest.mark.parametrize(("start", "goal"), CASES)
def test_a_proof_that_is_split_and_resumed_agrees_with_a_whole_one(
    start, goal, file, tiny_slices, monkeypatch
):
    whole, tasks, last = keypeg.solve(start, goal), 3, None
    while not (result := solve_for(tasks, start, goal, file, monkeypatch, 1 + tasks % 2)).proven:
        assert result.lower_bound <= (whole.total or 2**30) <= (result.total or 2**30)
        assert last is None or result.lower_bound >= last.lower_bound
        assert last is None or (result.total or 2**30) <= (last.total or 2**30)
        tasks, last = 2 * tasks + 1, result
    assert (result.status, result.total) == (whole.status, whole.total)
    assert result.total is None or keypeg.verify(result.tree).total == whole.total
    checked = keypeg.audit(file, recheck=20)
    assert (checked.valid, checked.adds_up, checked.total) == (True, True, whole.total)
    again = solve_for(0, start, goal, file, monkeypatch)
    assert (again.proven, again.total, again.nodes) == (True, whole.total, 0)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (Game(4, 6), {}),
        (Game(4, 6), {"consistent": True}),
        (Game(4, 6), {"first": "1111"}),
        (Game(4, 6), {"max_guesses": 4}),
        (Game(8, 2), {}),
        (Game(3, 9), {}),
        (Game(1, 1), {}),
        (Position.parse("1122=0b4w"), {"first": "2211"}),
    ],
)
def test_a_worst_case_is_split_and_resumed_too(game, options, file, tiny_slices, monkeypatch):
    goal, tasks = Goal(objective="worst", **options), 1
    whole = keypeg.solve(game, goal)
    while not (result := solve_for(tasks, game, goal, file, monkeypatch)).proven:
        assert result.lower_bound <= (whole.worst or 99) <= (result.worst or 99)
        tasks *= 2
    assert (result.status, result.worst, result.lower_bound) == (
        whole.status,
        whole.worst,
        whole.lower_bound,
    )
    assert result.worst is None or keypeg.verify(result.tree).worst == whole.worst


def test_a_cap_out_of_reach_does_not_hold_up_the_others(file, monkeypatch):
    run = driver.Driver.run

    def stuck_at_some_caps(self, root, work=math.inf):
        if root.constraints.left != 6:
            run(self, root, work)
        elif work > 100 * tuning.SECOND:
            raise _core.Stopped

    monkeypatch.setattr(driver.Driver, "run", stuck_at_some_caps)
    result = keypeg.solve(Game(3, 10), Goal(objective="worst"), checkpoint=file)
    assert (result.lower_bound, result.worst, result.proven) == (6, 7, False)


def test_a_sample_of_the_worst_case_rules_out_no_cap_that_it_left_open(tiny_slices):
    assert keypeg.estimate_proof(Game(3, 9), Goal(objective="worst")).lower_bound <= 6


def test_a_file_cut_anywhere_resumes(file, tiny_slices, monkeypatch):
    monkeypatch.setattr(checkpoint_file.Checkpoint, "__exit__", lambda self, *_: self._lock.close())
    monkeypatch.setattr(checkpoint_file, "_SHORT", 1 << 30)
    game, goal = Game(4, 7), Goal(first="1122")
    total = keypeg.solve(game, goal, checkpoint=file).total
    whole = file.read_bytes()
    assert whole.count(b"\n") > 100
    assert b'"branches"' in whole
    monkeypatch.undo()
    for cut in 0, 20, len(whole) - 1, *random.Random(1).sample(range(len(whole)), 6):
        file.write_bytes(whole[:cut] + b"\0" * 9 * (cut > 999))
        result = keypeg.solve(game, goal, checkpoint=file)
        assert (result.total, result.proven) == (total, True)
        assert keypeg.audit(file).adds_up


def test_a_killed_run_resumes_with_its_work(file):
    command = [*SOLVE, str(file), "-g", "3x13"]
    with subprocess.Popen([*command, "--jobs", "1"], stdout=subprocess.DEVNULL) as first:
        while not (file.exists() and b'"spent"' in file.read_bytes()):
            assert first.poll() is None
            time.sleep(0.01)
        first.send_signal(signal.SIGSTOP)  # So that it cannot finish meanwhile.
        second = subprocess.run(command, capture_output=True, text=True)
        first.kill()
    assert (second.returncode, "another run" in second.stderr) == (2, True)
    kept = keypeg.solve(Game(3, 13), limit=Limit(0), checkpoint=file)
    assert kept.core_seconds > 0
    assert not kept.proven
    answer = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert (answer["total"], answer["proven"]) == (13438, True)


def test_a_full_disk_is_a_clear_error_and_loses_nothing(file):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    full = subprocess.run([*SOLVE, str(file)], capture_output=True, text=True, preexec_fn=fill_disk)
    assert (full.returncode, full.stderr.count("\n")) == (2, 1)
    assert "cannot write" in full.stderr
    assert keypeg.solve(Game(4, 6), checkpoint=file).total == 5625


def line(fact):
    text = json.dumps(fact)
    return f"{zlib.crc32(text.encode()):08x} {text}\n".encode()


@pytest.mark.parametrize(
    ("change", "start", "goal", "message"),
    [
        (bytes, Game(4, 7), None, "another game"),
        (bytes, Position.parse("1122=1b0w"), None, "other rows"),
        (bytes, Game(4, 6), Goal(consistent=True), "another goal"),
        (lambda _: b"my notes\n", Game(4, 6), None, "not a keypeg checkpoint"),
        (
            lambda _: line({"format": checkpoint_file.NAME, "version": 9}),
            Game(4, 6),
            None,
            "version '9'",
        ),
        (
            lambda text: text.replace(b'"lower":', b'"lower":1', 1),
            Game(4, 6),
            None,
            "line 2: .* damaged",
        ),
        (lambda text: text + line({"at": "9=1b"}), Game(4, 6), None, "does not fit"),
        (
            lambda text: text + line({"at": "", "lower": 0, "width": 0, "plan": "1122"}),
            Game(4, 6),
            None,
            "does not fit",
        ),
        (
            lambda text: text + line({"at": "", "lower": 9999, "width": 0}),
            Game(4, 6),
            None,
            "beats",
        ),
    ],
)
def test_the_wrong_file_is_refused_and_left_alone(file, change, start, goal, message):
    file.write_bytes(before := change(SAMPLE.read_bytes()))
    with pytest.raises(InputError, match=message):
        keypeg.solve(start, goal, checkpoint=file)
    assert file.read_bytes() == before


def test_the_stored_sample_resumes(file):
    shutil.copy(SAMPLE, file)
    kept = keypeg.solve(Game(4, 6), limit=Limit(0), checkpoint=file)
    assert not kept.proven
    assert 4900 < kept.lower_bound < 5625 <= keypeg.verify(kept.tree).total < 5660
    assert keypeg.solve(Game(4, 6), checkpoint=file).total == 5625


def test_the_stored_sample_of_version_2_resumes(file):
    shutil.copy(SAMPLE.with_name("checkpoint-v2.checkpoint"), file)
    game, goal, checked = Game(4, 7), Goal(first="1122"), keypeg.audit(file)
    kept = keypeg.solve(game, goal, Limit(0), checkpoint=file)
    assert (kept.proven, kept.has_evidence) == (False, True)
    assert (kept.lower_bound, kept.total) == (checked.lower_bound, checked.total)
    assert keypeg.solve(game, goal, checkpoint=file).total == keypeg.solve(game, goal).total
    assert keypeg.audit(file).adds_up


def test_a_run_that_keeps_nothing_says_so(file, cli):
    for seconds, nothing in (0, True), (60, False), (0, False):
        done = cli(f"solve --checkpoint {file} --seconds {seconds} --json").data
        assert done["kept_nothing"] == nothing == any("--seconds" in n for n in done["notes"])
    assert "kept nothing" in cli(f"solve -g 3x3 --checkpoint {file}2 --seconds 0").out


def test_a_stop_keeps_the_parts_of_a_guess_and_the_next_run_splits_it(file, monkeypatch):
    """The guess is stopped for real, far into a search that would take seconds."""
    start, bound, stopped = Position.parse("11223=1b1w", Game(5, 8)), steps.Worker._bound_each, []

    def stopping(searcher, outcome, whole, until):
        guess, known = outcome.step.guesses[0]
        stopped.append((searcher.session.codec.decode(guess), sum(dict(known).values())))
        work = whole.engine.work

        def stop_soon():
            while whole.engine.work < work + 10**6:
                time.sleep(0.001)
            searcher.session.stop.request()

        threading.Thread(target=stop_soon, daemon=True).start()
        return bound(searcher, outcome, whole, until)

    monkeypatch.setattr(steps.Worker, "_bound_each", stopping)
    monkeypatch.setattr(tuning, "TOO_LONG_SHARE", 0)
    monkeypatch.setattr(tuning, "BOOK_CODES", 0)  # Its plan leaves only guesses to refute.
    result = keypeg.solve(start, limit=Limit(jobs=1), checkpoint=file)
    ((guess, before),) = stopped
    facts = [json.loads(text[9:]) for text in file.read_text().splitlines()]
    (after,) = (sum(fact["evidence"][guess]) for fact in facts if "evidence" in fact)
    assert before < after < result.total - start.remaining
    assert [fact["branches"] for fact in facts if "branches" in fact] == [[guess]]
    assert (result.kept_nothing, result.core_seconds > 0) == (False, True)


def test_guesses_take_turns_under_a_cap_and_a_stop_splits_the_costliest(file, monkeypatch):
    """No guess here is decided within one turn, and none has a third of the run to itself."""
    start, fit, turns = (
        Position.parse("01234=0b2w", Game(5, 10, repeats=False)),
        steps.Worker._fit,
        [],
    )

    def watched(worker, whole, guess, bounds):
        turns.append(worker.session.codec.decode(guess))
        if len(turns) == 12:
            worker.session.stop.request()
        return fit(worker, whole, guess, bounds)

    monkeypatch.setattr(steps.Worker, "_fit", watched)
    monkeypatch.setattr(tuning, "LEAST_ALLOWANCE", 0.02)
    for work in "FIRST_GUESS_TURN", "CAP_PATIENCE":
        monkeypatch.setattr(tuning, work, tuning.SECOND // 50)
    keypeg.solve(start, Goal(objective="worst", max_guesses=7), Limit(jobs=1), checkpoint=file)
    assert len(set(turns)) > 3
    assert turns.count(turns[0]) > 1
    facts = [json.loads(text[9:]) for text in file.read_text().splitlines()]
    assert [fact["branches"] for fact in facts if fact.get("branches")][-1] == [turns[0]]


def test_every_run_lifts_the_lower_bound(file, monkeypatch):
    monkeypatch.setattr(tuning, "INTERIM_DELAY", 0)
    game = Game(4, 10)  # No machine proves it in so few tasks.
    bounds = [solve_for(25, game, Goal(), file, monkeypatch).lower_bound for _ in range(4)]
    assert bounds == sorted(set(bounds))


def test_a_bound_that_a_plan_beats_stops_the_run_and_is_not_stored(file, monkeypatch):
    def inflated(outcome):
        outcome.trials = [t._replace(bounds=dict.fromkeys(t.bounds, 9999)) for t in outcome.trials]
        return outcome

    do = steps.Worker._do
    with monkeypatch.context() as patch:
        patch.setattr(steps.Worker, "_do", lambda *given: inflated(do(*given)))
        with pytest.raises(keypeg.KeypegError, match="beat its own lower bound"):
            keypeg.solve(Game(4, 6), checkpoint=file)
    assert keypeg.solve(Game(4, 6), checkpoint=file).total == 5625


def test_a_file_put_in_its_place_in_mid_run_is_left_alone(file, monkeypatch):
    monkeypatch.setattr(
        steps.LocalPool, "has_room", lambda pool: file.write_text("notes") and not pool._task
    )
    with pytest.raises(InputError, match="changed during the run"):
        keypeg.solve(Game(4, 6), checkpoint=file)
    assert file.read_text() == "notes"


def test_two_runs_cannot_share_a_file(file):
    with FileLock(f"{file}.lock"), pytest.raises(InputError, match="another run"):
        keypeg.solve(Game(4, 6), checkpoint=file)
