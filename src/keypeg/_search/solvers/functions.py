"""Strategies as functions: from a Python file or module, or following a strategy file."""

from __future__ import annotations

import contextlib
import functools
import importlib
import inspect
import os
import sys
import traceback
from collections.abc import Iterator
from types import ModuleType
from typing import Any, TextIO

from keypeg._candidates.position import Position
from keypeg._errors import Declined, InputError, StrategyError, quote
from keypeg._model.game_rows import rows_text
from keypeg._model.rows import Row
from keypeg._model.tree import Node, Tree
from keypeg._search.strategies import STRATEGIES, Strategy

# A spawned worker of `multiprocessing` loads its parent's script under this name. Using the same
# name here lets the file's functions be pickled, and makes its test for "__main__" false.
_SCRIPT = "__mp_main__"


class FunctionFailed(StrategyError):
    """Someone's function raised an exception. `fault` says which and where, without the rows."""

    fault: str


def split_source(name: str) -> tuple[str, str]:
    """Split a solver's name into its file or module, and the name of the function in that."""
    source, colon, attribute = name.rpartition(":")
    if name.endswith(".py"):
        source, attribute = name, "choose"
    elif not colon:
        raise InputError(
            f"{quote(name, 200)} is not a strategy or a file; choose from {', '.join(STRATEGIES)}, "
            "or give your own as FILE.py:FUNCTION"
        )
    if source.endswith(".py") and not os.path.isfile(source):
        raise InputError(f"cannot load the strategy: there is no file {quote(source, 200)}")
    return source, attribute


class LoadedFunction:
    """The function that `FILE.py:FUNCTION` or `MODULE:FUNCTION` names, as a strategy.

    What it prints goes to `prints`. What it raises becomes a `FunctionFailed` that names its line.
    """

    def __init__(self, name: str, prints: TextIO) -> None:
        source, attribute = split_source(name)
        self.__name__, self._source, self._prints = attribute, source, prints
        self._script = ModuleType(_SCRIPT) if source.endswith(".py") else None
        try:
            with self._running():
                names = self._load()
        except (ImportError, SyntaxError, OSError) as error:
            raise InputError(f"cannot load {quote(source, 200)}: {error}") from None
        except (Exception, SystemExit) as error:
            raise InputError(f"cannot load {quote(source, 200)}: {self._fault(error)}") from None
        if not callable(function := names.get(attribute)):
            own = [
                f"{source}:{each}"
                for each, value in names.items()
                if inspect.isfunction(value) and value.__module__ == names["__name__"]
            ]
            choices = " or ".join(own[:3]) or "FILE.py:FUNCTION"
            raise InputError(
                f"{quote(source, 200)} has no function {quote(attribute)}; write it like {choices}"
            )
        self.function: Strategy = function

    def __call__(self, position: Position) -> str:
        try:
            with self._running():
                return self.function(position)
        except (Exception, SystemExit) as error:
            when = f"after {position}" if position.rows else "on the first guess"
            cause = self._fault(error)
            if isinstance(error, TypeError | AttributeError) and not position.rows:
                cause += "; it is given one keypeg.Position, which has candidates, rows and game"
            failure = FunctionFailed(f"{self.__name__} failed {when}: {cause}")
            failure.fault = cause
            raise failure from error

    def _load(self) -> dict[str, Any]:
        if self._script is None:
            sys.path.insert(0, "")
            return vars(importlib.import_module(self._source))
        self._script.__file__ = path = os.path.abspath(self._source)
        sys.path.insert(0, os.path.dirname(path))
        with open(path, "rb") as file:
            code = compile(file.read(), self._source, "exec", dont_inherit=True)
        exec(code, vars(self._script))
        return vars(self._script)

    @contextlib.contextmanager
    def _running(self) -> Iterator[None]:
        """Redirect the output, and make a file the main module, as `multiprocessing` needs."""
        main = sys.modules["__main__"]
        if self._script:
            sys.modules["__main__"] = sys.modules[_SCRIPT] = self._script
        try:
            with contextlib.redirect_stdout(self._prints):
                yield
        finally:
            sys.modules["__main__"] = main

    def _fault(self, error: BaseException) -> str:
        frames = [
            (f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)
        ]
        file, line = ([frame for frame in frames if frame[0] == self._source] or frames)[-1]
        what = ": ".join(filter(None, [type(error).__name__, str(error)[:300]]))
        return f"{what} ({os.path.basename(file)}, line {line})"


def node_after(tree: Tree, rows: tuple[Row, ...]) -> Node | None:
    """The node that these rows lead to, or None if the tree would not have played them."""
    start = len(tree.rows)
    node: Node | None = tree.root if rows[:start] == tree.rows else None
    for guess, reply in rows[start:]:
        node = node.branches.get(reply) if node and node.guess == guess else None
    return node


class Following:
    """A strategy file as a function. It declines rows that the file would not have played."""

    def __init__(self, path: str) -> None:
        from keypeg._formats import read_tree

        self.__name__ = "strategy"
        self._tree_for = functools.cache(lambda game: read_tree(path, game))

    def __call__(self, position: Position) -> str:
        tree = self._tree_for(position.game)
        if (node := node_after(tree, position.rows)) is None:
            when = f"after {rows_text(tree.game, position.rows)}" if position.rows else "to start"
            raise Declined(f"the strategy file has no guess {when}")
        return node.guess
