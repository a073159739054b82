"""The process in which a Python solver plays. It answers each pickle with a line of JSON."""

from __future__ import annotations

import gc
import importlib.util
import json
import os
import pickle
import random
import sys
import time
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import ModuleType

from keypeg._errors import KeypegError
from keypeg._search.solvers import Rows
from keypeg._search.solvers.functions import FunctionFailed, LoadedFunction
from keypeg._search.solvers.positions import Positions
from keypeg._search.solvers.stateless import Watch


class _NumpySeeder:
    """An import hook that seeds NumPy's global generator if the solver imports it.

    Importing NumPy just to seed it would slow down every solver that does not use it.
    """

    def __init__(self, seed: int) -> None:
        self._seed, self._is_looking = seed % 2**32, False

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name != "numpy.random" or self._is_looking:
            return None
        self._is_looking, seed = True, self._seed
        try:
            spec = importlib.util.find_spec(name)  # This asks every hook, this one included.
        finally:
            self._is_looking = False

        class Loader(SourceFileLoader):
            def exec_module(self, module: ModuleType) -> None:
                super().exec_module(module)
                module.seed(seed)

        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = Loader(name, spec.loader.path)
        return spec


def main(source: str) -> None:
    gc.freeze()  # The search for garbage need not walk keypeg's modules in the solver's time.
    # The solver's own `print` and `input` must not reach these two streams.
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", buffering=1)
    for stream in 0, 1:
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    dropped = os.fdopen(1, "w", encoding="utf-8", errors="replace", closefd=False)

    own = os.getpid()

    def answer(**fields: object) -> None:
        if os.getpid() != own:  # The solver forked, and its copy came back here too.
            os._exit(0)
        answers.write(json.dumps(fields) + "\n")

    answer()  # From here on, the time is the solver's.
    start, seed = pickle.load(questions)
    random.seed(seed)
    sys.meta_path.insert(0, _NumpySeeder(seed))
    try:
        strategy = LoadedFunction(source, dropped)
    except KeypegError as error:
        answer(error=error.reason[:500])
        return
    positions, watch = Positions(start), Watch(strategy.function)
    answer(can_remember=watch.can_remember)
    rows: Rows = ()
    while questions.peek(1):
        kept, added = pickle.load(questions)
        rows = rows[:kept] + added
        position, began = positions.at(rows), time.perf_counter()
        try:
            if isinstance(guess := strategy(position), str):
                outcome = {"guess": guess[:500]}
            else:
                outcome = {"error": f"it returned {guess!r:.40}, but a guess is a string"}
        except FunctionFailed as error:
            outcome = {"error": error.fault}
        seconds = time.perf_counter() - began
        answer(**outcome, seconds=seconds, is_unchanged=watch.is_unchanged())


if __name__ == "__main__":
    main(sys.argv[1])
