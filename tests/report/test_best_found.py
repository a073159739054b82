"""What a comparison calls "best found" is never worse than another strategy in it."""

import importlib
from dataclasses import replace

import pytest
from cachetools import LRUCache

import keypeg
from keypeg import Game
from keypeg._search.compare import side_by_side
from keypeg._search.comparison import finished
from keypeg._web import strategies
from keypeg._web.query import Query

GAME = Game(4, 6)
LOWER_BOUND = 5000


@pytest.fixture
def search_ends_early(monkeypatch):
    """Each search for an optimum ends with the strategy `simple`, which totals 7471."""

    def solve(position, goal, limit, *, strategy="optimal", progress=None):
        if strategy != "optimal":
            return keypeg.solve(position, strategy=strategy)
        return replace(keypeg.solve(position, strategy="simple"), lower_bound=LOWER_BOUND)

    monkeypatch.setattr(importlib.import_module("keypeg._search.compare"), "solve", solve)


@pytest.mark.usefixtures("search_ends_early")
def test_it_takes_the_best_strategy_that_keeps_its_cap():
    names = ["optimal", "optimal-within-5", "knuth", "most-parts"]
    results = keypeg.compare(GAME, names)
    assert [results[name].total for name in names] == [5668, 5801, 5801, 5668]
    for name in names[:2]:
        found, verdict = results[name], keypeg.verify(results[name].tree)
        assert (verdict.total, verdict.distribution) == (found.total, found.distribution)
        assert (found.guess, found.worst) == (found.tree.root.guess, verdict.worst)
        assert (found.proven, found.lower_bound) == (False, LOWER_BOUND)
    assert dict(finished(results))["best found"].total == 5668


def test_so_does_the_capped_optimum_that_is_added(request):
    results = keypeg.compare(GAME, ["knuth", "optimal"])
    request.getfixturevalue("search_ends_early")
    known = results | keypeg.compare(GAME, "optimal-within-5")
    assert known["optimal-within-5"].total == 7471
    with_cap = side_by_side(results.position, [*results], known.get, adds_capped=True)
    assert [*with_cap] == ["knuth", "optimal-within-5", "optimal"]
    assert with_cap["optimal-within-5"].total == 5801


def test_a_function_named_optimal_keeps_its_own_result():
    def optimal(position):
        return position.candidates[0]

    assert keypeg.compare(GAME, [optimal, "knuth"])["optimal"].total == 7471


@pytest.mark.usefixtures("search_ends_early")
def test_the_page_shows_and_saves_the_same_best_found(monkeypatch):
    monkeypatch.setattr(strategies, "_optima", LRUCache(1))
    *named, best = strategies.compare(Query({"game": "4x6"}, "", for_page=True))["strategies"]
    assert (best["name"], best["proven"]) == ("optimal", False)
    assert best["total"] == min(each["total"] for each in named) < 7471
    asked = {"game": "4x6", "strategy": "optimal", "tree_id": best["tree_id"]}
    saved = strategies.export(Query(asked, "strategy tree_id", for_page=True))
    assert keypeg.verify(keypeg.parse_tree(saved["text"])).total == best["total"]
