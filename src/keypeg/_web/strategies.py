"""The routes for whole strategies: comparing, the table of guesses, walking a tree, its files."""

from __future__ import annotations

import contextlib
import hashlib
import threading
from typing import Any, NamedTuple

from cachetools import LRUCache

from keypeg._candidates.position import Position
from keypeg._errors import InputError, TooLargeError
from keypeg._formats import FORMATS, check_format, format_tree
from keypeg._model.game import Game
from keypeg._model.tree import Tree
from keypeg._report.answer import data_of
from keypeg._report.data import Data
from keypeg._search.compare import compare as compare_strategies
from keypeg._search.compare import fitting_strategies, side_by_side
from keypeg._search.explore import explore as explore_tree
from keypeg._search.rank import rank as rank_guesses
from keypeg._search.result import Result
from keypeg._search.strategies import OPTIMAL
from keypeg._web.query import MAX_SECONDS, Query, in_field

_MOST_CODES = 40_000  # This admits 5x8. Larger games take too long for a request.
_SECONDS = 3  # The default for a search, which proves small games and keeps the page responsive.
_KEPT = 12  # Trees in each cache. That is enough for all the named strategies of one game.


class _Solved(NamedTuple):
    result: Result
    tree_id: str  # A hash of the tree. A search with a time limit may find another each time.


# The optima have a cache of their own, so that one game's named strategies do not evict them.
_named: LRUCache[tuple[Position, str], _Solved] = LRUCache(_KEPT)
_optima: LRUCache[tuple[Position, str], _Solved] = LRUCache(_KEPT)
_lock = threading.Lock()


def _position(query: Query) -> Position:
    game = query.position.game
    if game.size > _MOST_CODES:
        raise TooLargeError(
            f"{game} is too large for strategies on this page, which takes up to {_MOST_CODES:,} "
            "codes; keypeg solve takes more"
        )
    return query.position


def _solved(query: Query, name: str, seconds: float = MAX_SECONDS) -> _Solved:
    position = _position(query)
    cache = _optima if name == OPTIMAL else _named
    with _lock:
        if kept := cache.get((position, name)):
            return kept
    limit = query.limit(_SECONDS if name == OPTIMAL else seconds)
    result = compare_strategies(position, name, limit=limit)[name]
    if position.won:
        raise InputError("the game is already won")
    if result.tree is None:
        raise TooLargeError(f"{name} found no strategy for {position.game} in time")
    found = _with_id(result)
    with _lock:  # If two searches ran at once, both answer with the tree that was found first.
        return found if query.stop.is_set() else cache.setdefault((position, name), found)


def _with_id(result: Result) -> _Solved:
    assert result.tree
    return _Solved(result, hashlib.sha256(format_tree(result.tree).encode()).hexdigest()[:16])


def _chosen(query: Query) -> Tree:
    with in_field("strategy"):
        result, tree_id = _solved(query, query.strategy())
    with in_field("tree_id"):
        if query.get("tree_id", str) not in (None, tree_id):
            raise InputError("that tree is no longer kept, and a new search found another")
    assert result.tree
    return result.tree


def compare(query: Query) -> Data:
    position, seconds_left = _position(query), query.countdown()
    names, kept = fitting_strategies(position), dict[object, _Solved]()

    def play(name: object) -> Result | None:
        with contextlib.suppress(TooLargeError):
            kept[name] = _solved(query, str(name), seconds_left())
            return kept[name].result
        return None

    if not (results := side_by_side(position, names, play)):
        raise TooLargeError(f"no strategy for {position.game} was finished in time")
    if OPTIMAL in kept and results[OPTIMAL].total != kept[OPTIMAL].result.total:
        # A named strategy beat an unfinished search, so the page must explore and save that one.
        kept[OPTIMAL] = _with_id(results[OPTIMAL])
        with _lock:
            _optima[position, OPTIMAL] = kept[OPTIMAL]
    answer: dict[str, Any] = data_of(results)
    for strategy in answer["strategies"]:
        strategy["tree_id"] = kept[strategy["name"]].tree_id
    return answer | {
        "unfinished": [name for name in names if name not in results],
        "formats": [name for name in FORMATS if _holds(name, position.game)],
    }


def _holds(file_format: str, game: Game) -> bool:
    try:
        check_format(file_format, game)
    except InputError:
        return False
    return True


def rank(query: Query) -> Data:
    position = _position(query)
    exact, consistent = query.flag("exact"), query.flag("consistent")
    limit = query.limit(_SECONDS)
    return data_of(rank_guesses(position, exact=exact, consistent=consistent, limit=limit))


def explore(query: Query) -> Data:
    tree, replies, secret = _chosen(query), query.strings("replies"), query.code("secret")
    with in_field("secret" if secret else "replies"):
        return data_of(explore_tree(query.position, tree, replies, secret))


def export(query: Query) -> Data:
    file_format = query.choice("format", FORMATS)
    with in_field("format"):
        return {"format": file_format, "text": format_tree(_chosen(query), file_format)}
