"""A stop or Ctrl-C reaches every stage of a hint and a review.

Each call here has an hour, and would use it. How soon it ends is measured by benchmarks/limits.py.
"""

import contextlib
import random
import signal
import subprocess
import sys
import threading

import naive
import pytest

import keypeg
from keypeg import Game, Limit, Position, _core


def board(game, rows):
    rng = random.Random(rows)
    secret, *guesses = ("".join(rng.choices(game.symbols, k=game.pegs)) for _ in range(rows + 1))
    return Position(game, [(guess, naive.score(guess, secret)) for guess in guesses])


def ends_once_stopped(call, position, stop):
    def run():
        with contextlib.suppress(keypeg.TooLargeError):
            call(position, limit=Limit(3600, stop=stop))
        ended.set()

    ended = threading.Event()
    threading.Thread(target=run, daemon=True).start()
    return stop.wait(120) and ended.wait(120)


@pytest.mark.parametrize("call", [keypeg.hint, keypeg.review])
@pytest.mark.parametrize(("game", "rows"), [(Game(20, 26), 25), (Game(6, 9), 1)], ids=str)
def test_a_stop_ends_the_survey_and_the_search(call, game, rows):
    position, stop = board(game, rows), threading.Event()
    threading.Timer(0.3, stop.set).start()
    assert ends_once_stopped(call, position, stop)


@pytest.mark.parametrize("stage", ["add_exactly_one", "solve"])
def test_a_stop_ends_cp_sat_and_the_building_of_its_model(stage, monkeypatch):
    cp_model = pytest.importorskip("ortools.sat.python.cp_model", reason="needs the extra huge")
    owner = cp_model.CpSolver if stage == "solve" else cp_model.CpModel
    position, stop, real = board(Game(20, 26), 25), threading.Event(), getattr(owner, stage)
    monkeypatch.setattr(_core, "survey", lambda *_: (b"", False, 0, bytes(20)))
    monkeypatch.setattr(owner, stage, lambda *arguments: (stop.set(), real(*arguments))[1])
    assert ends_once_stopped(keypeg.hint, position, stop)


CTRL_C = """
import os, signal, sys, threading, keypeg
from ortools.sat.python.cp_model import CpSolver
from keypeg import _core
from keypeg.__main__ import run

signal.signal(signal.SIGINT, signal.default_int_handler)
_core.survey = lambda *_: (b"", False, 0, bytes(20))
rows = sys.argv.pop()
keypeg.hint(keypeg.Position.parse(rows, keypeg.Game(20, 26)), limit=keypeg.Limit(0.5))
try:
    signal.raise_signal(signal.SIGINT)
except KeyboardInterrupt:
    print("Python saw Ctrl-C after the search.")

solve = CpSolver.solve
def interrupted(*arguments):
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    return solve(*arguments)
CpSolver.solve = interrupted
sys.argv += ["hint", "-g", "20x26", "--seconds", "3600", rows]
run()
"""


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")
def test_cp_sat_leaves_ctrl_c_to_python_after_a_search_and_during_one():
    pytest.importorskip("ortools", reason="needs the extra huge")
    command = [sys.executable, "-c", CTRL_C, str(board(Game(20, 26), 25))]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.stdout.startswith("Python saw Ctrl-C after the search.")
    assert (done.returncode, "Traceback" in done.stderr) == (130, False)


def test_ctrl_c_in_the_hint_behind_an_annotation_still_gives_the_review(cli, monkeypatch):
    def interrupted(session, *_):
        raise keypeg.Interrupted(keypeg.hint(session.position))

    monkeypatch.setattr("keypeg._coach.review.beside_hint._prove", interrupted)
    run = cli("review -g 3x4 112=1b0w 134=0b2w --json")
    assert (run.status, [bool(move["reason"]) for move in run.data["moves"]]) == (130, [True, True])
