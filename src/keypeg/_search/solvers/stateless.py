"""Tells whether a function must give the same guess whenever it sees the same position.

Such a function need not be asked again in each game, which spares a plain minimax many minutes. The
proof reads the function's bytecode, and every value that it can reach. A value is *cleared* if it
is known to be harmless, or can be watched for changes. A function that reaches any other value is
simply asked about every move.
"""

from __future__ import annotations

import builtins
import dis
import functools
import gc
import operator
from collections.abc import Collection, Iterator
from itertools import chain, islice, starmap
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

from keypeg._candidates.position import Position
from keypeg._model.game import Game
from keypeg._model.rows import Reply, Row
from keypeg._search.solvers.functions import Following

_VALUES = {type(None), bool, int, float, str, bytes, range, Game, Position, Following}
_VALUES |= {Row, Reply, *Reply.__subclasses__()}
_MODULES = {"collections", "itertools", "math"}
_BUILTINS = [
    getattr(builtins, name)
    for name in """abs all any bool chr dict divmod enumerate filter float frozenset int isinstance
    iter len list map max min next ord pow print range reversed round set sorted str sum tuple zip
    AssertionError Exception IndexError KeyError RuntimeError ValueError""".split()
]
# Its lists and dicts may have so many items in all, since they are compared after every guess.
_MOST_WATCHED = 20_000
# Attributes that start like this lead to a function's or a frame's globals, or to a cache's counts.
_HIDDEN = "_", "gi_", "cr_", "ag_", "cache_"
_CACHED = type(functools.cache(len))


class Watch:
    """Watches a function for changes. Make it before the first call, and ask it after each."""

    def __init__(self, function: object) -> None:
        self._seen: set[int] = set()
        self._watched: list[tuple[Any, list[object]]] = []
        self._caches: list[_Cache] = []
        self._room = _MOST_WATCHED
        try:
            self._is_unchanged = self._clears(function)
        # A `ValueError` comes from a closure's unset variable, or from a cache of an unknown form.
        except (RecursionError, ValueError):
            self._is_unchanged = False
        # Only a list, a dict or a cache is left for a cleared function to remember anything in.
        self.can_be_undone = self.is_unchanged() and not self._watched
        self.can_remember = not self.can_be_undone or bool(self._caches)

    def is_unchanged(self) -> bool:
        """Whether the function is as it was at first, so that it would repeat its guesses."""
        self._is_unchanged = (
            self._is_unchanged
            and all(_holds(container, items) for container, items in self._watched)
            and all(cache.holds_only_values() for cache in self._caches)
        )
        return self._is_unchanged

    def undo(self) -> None:
        """Make a function that `can_be_undone` forget all that it has been asked."""
        if not self.is_unchanged():
            for cache in self._caches:
                cache.function.cache_clear()

    def _clears(self, value: Any) -> bool:
        kind = type(value)
        if kind in _VALUES or id(value) in self._seen:
            return True
        self._seen.add(id(value))
        if kind in (tuple, frozenset):
            return all(map(self._clears, value))
        # A set is never cleared, since it remembers more than its items. Where `pop` looks next,
        # and where a new item goes, depend on what was removed before.
        if kind in (list, dict):
            self._room -= len(value)
            if self._room < 0:
                return False
            self._watched.append((value, items := _items(value)))
            return all(map(self._clears, items))
        if kind is FunctionType:
            return not vars(value) and all(map(self._clears, _reached_by(value)))
        if kind is _CACHED:
            self._caches.append(_Cache(value))
            has_attributes = not all(name.startswith(_HIDDEN) for name in vars(value))
            return not has_attributes and self._clears(value.__wrapped__)
        if kind is ModuleType:
            return value.__name__ in _MODULES
        is_harmless = any(value is each for each in _BUILTINS)
        return is_harmless or (kind in (type, BuiltinFunctionType) and value.__module__ in _MODULES)


class _Cache:
    """A function under `functools.lru_cache`. Its caller could keep notes in a result such as a
    list, since it gets the same list back each time. So each new result is examined."""

    def __init__(self, function: Any) -> None:
        self.function, self._misses = function, 0
        held = gc.get_referents(function)
        (self._entries,) = (
            each for each in held if type(each) is dict and each is not vars(function)
        )

    def holds_only_values(self) -> bool:
        before, self._misses = self._misses, self.function.cache_info().misses
        keys = islice(reversed(self._entries), abs(self._misses - before))
        calls = [key if type(key) is tuple else (key,) for key in keys]
        # The cache puts a bare `object` before any arguments that were given by name.
        if object in map(type, chain.from_iterable(calls)):
            return False
        if self.function.cache_parameters()["typed"]:  # The arguments' types follow them.
            calls = [call[: (len(call) + 1) // 2] for call in calls]
        results = list(starmap(self.function, calls))
        while results := [each for each in results if type(each) not in _VALUES]:
            if not {tuple, frozenset}.issuperset(map(type, results)):
                return False
            results = list(chain.from_iterable(results))
        return True


def _holds(container: Collection[object], items: list[object]) -> bool:
    """Whether it still holds the very same items. Equal ones would not do, since 1 equals 1.0."""
    now = _items(container)
    return len(now) == len(items) and all(map(operator.is_, now, items))


def _items(container: Collection[object]) -> list[object]:
    return [*container, *(container.values() if isinstance(container, dict) else ())]


def _reached_by(function: FunctionType) -> Iterator[object]:
    """Yield the values that outlive a call of the function.

    An instruction that could store or fetch any other value is yielded too. It is never cleared, so
    then neither is the function.
    """
    yield from function.__defaults__ or ()
    yield from (function.__kwdefaults__ or {}).values()
    yield from (cell.cell_contents for cell in function.__closure__ or ())
    for step in _instructions(function.__code__):
        name = step.argval
        if step.opname == "LOAD_GLOBAL":
            yield function.__globals__.get(name, getattr(builtins, name, step))
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            if name.startswith(_HIDDEN):
                yield step
        elif step.opcode in dis.hasname or (
            step.opname in ("STORE_DEREF", "DELETE_DEREF") and name in function.__code__.co_freevars
        ):
            yield step


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)
