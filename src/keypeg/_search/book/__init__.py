"""The book: strategies and totals that take too long to find for a hint.

Each tree is a file in this folder. index.json has three sections: `trees` describes those files,
`consistent` has the first moves and totals of consistent play, and `openings` has good first
guesses for the word lists.

The book holds each strategy only once. A *renaming* of the pegs and colors fits it to the guesses
that were really played. tools/make_book.py makes the book.
"""

from __future__ import annotations

import functools
import json
import os
from dataclasses import replace
from typing import Any, NamedTuple

from keypeg._candidates.position import Position
from keypeg._errors import expect
from keypeg._model.game import Game
from keypeg._model.rows import BLANK, Reply, Row
from keypeg._model.tree import Tree
from keypeg._search.book.matching import Renaming, renamings
from keypeg._search.book.subtree import Subtree

_FOLDER = os.path.dirname(__file__)


class BookMove(NamedTuple):
    guess: str
    total: int | None  # This is None if the book has only the first moves.
    proven: bool  # Whether it is proven that no strategy from the position totals less.
    worst: int | None = None  # This is known only for trees.
    # An opening for a word list has the weight that it wins in 1, 2, ... guesses.
    won: tuple[int, ...] = ()


def best_known(game: Game, /, *, max_guesses: int | None = None) -> Tree | None:
    """The best whole strategy in keypeg's book for this game, or `None` if it has none.

    It has none for a game, such as 4x6, that `solve` proves in a moment.

    >>> from keypeg import verify
    >>> verify(best_known(Game(4, 8))).total
    20471
    """
    from keypeg._formats import read_tree

    expect(game, Game)
    fitting = [
        (entry["total"], entry["worst"], name)
        for name, entry in _entries("trees", game).items()
        if entry["total"] and (max_guesses is None or entry["worst"] <= max_guesses)
    ]
    if not fitting:
        return None
    return read_tree(os.path.join(_FOLDER, min(fitting)[-1]), game, encoding="ascii")


def has(game: Game) -> bool:
    return bool(_entries("trees", game) or _entries("openings", game))


def is_proven(game: Game) -> bool:
    return any(entry["proven"] for entry in _entries("trees", game).values())


def look_up(position: Position, *, consistent: bool) -> list[BookMove]:
    """The book's moves for this position or any renaming of it, with the best first."""
    if _has_gaps(position):
        return []
    section, find = ("consistent", _consistent) if consistent else ("trees", _in_tree)
    found = [
        find(position, name, entry) for name, entry in _entries(section, position.game).items()
    ]
    if not (position.rows or consistent):
        found += _openings(position.game)
    return sorted(filter(None, found), key=lambda move: (move.total or 0, not move.proven))


def subtrees(position: Position) -> list[Subtree]:
    """The book's whole strategies from this position, renamed to suit its rows.

    They are in the order of their totals for the whole game.
    """
    if _has_gaps(position):
        return []
    found = []
    trees = _entries("trees", position.game)
    for name, entry in sorted(trees.items(), key=lambda item: item[1]["total"] or 0):
        if entry["total"]:
            with open(os.path.join(_FOLDER, name), encoding="ascii") as file:
                tree: Subtree | None = Subtree.parse(file.read(), position.game)
            for guess, reply in position.rows:
                tree = tree and tree.playing(guess)
                tree = tree and tree.after(reply)
            found.append(tree)
    return list(filter(None, found))


def _has_gaps(position: Position) -> bool:
    """Whether a row has a blank, or a reply that leaves something unknown."""
    is_complete = position.game.rule.is_complete
    return any(BLANK in guess or not is_complete(reply) for guess, reply in position.rows)


@functools.cache
def _index() -> Any:
    with open(os.path.join(_FOLDER, "index.json"), encoding="utf-8") as file:
        return json.load(file)


def _entries(section: str, game: Game) -> dict[str, Any]:
    named = str(game)
    return {name: entry for name, entry in _index()[section].items() if entry["game"] == named}


def _openings(game: Game) -> list[BookMove]:
    """The best first guesses found for a list that ships with keypeg."""
    return [
        BookMove(guess, sum(turn * each for turn, each in enumerate(won, 1)), False, won=tuple(won))
        for entry in _entries("openings", game).values()
        for guess, won in entry["won"].items()
    ]


@functools.lru_cache(maxsize=256)
def _in_own_symbols(game: Game, code: str) -> str:
    return code.translate(str.maketrans(replace(game, symbols="").symbols, game.symbols))


@functools.lru_cache(maxsize=64)
def _first_renamings(pegs: int, opening: str, played: str) -> list[Renaming]:
    return renamings(pegs, None, opening, played)


def _consistent(position: Position, opening: str, entry: Any) -> BookMove | None:
    game, opening = position.game, _in_own_symbols(position.game, opening)
    if not position.rows:
        return BookMove(opening, entry["total"], proven=True)
    (guess, reply), *later = position.rows
    ways = [] if later else _first_renamings(game.pegs, opening, guess)
    if not ways or str(reply) not in entry["after"]:
        return None
    best, total = entry["after"][str(reply)]
    return BookMove(ways[0].apply(_in_own_symbols(game, best), game.symbols), total, proven=True)


def _in_tree(position: Position, name: str, entry: Any) -> BookMove | None:
    game, opening = position.game, _in_own_symbols(position.game, entry["guess"])
    if not position.rows:
        return BookMove(opening, entry["total"], entry["proven"], entry["worst"])
    (guess, first), *later = position.rows
    ways = _first_renamings(game.pegs, opening, guess)
    if not ways or str(first) not in entry["after"]:
        return None
    second, total, worst = entry["after"][str(first)]
    second = _in_own_symbols(game, second)
    guess = ways[0].apply(second, game.symbols)
    if later:
        if not renamings(game.pegs, ways, second, later[0].guess):
            return None  # Most games leave the tree here, and its file need not be read.
        tree: Subtree | None = _branch(game, name, first)._replace(ways=ways)
        path = [Row(opening, first)]
        for guess, reply in later:
            if not (tree := tree and tree.playing(guess)):
                return None
            path.append(Row(tree.own_guess, reply))
            tree = tree.after(reply)
        if not tree:
            return None
        guess = tree.guess
        if entry["total"]:  # A tree of first moves has no totals.
            _, total, worst = tree.measure(path)
    # A best strategy is also the best from each position that it reaches.
    proven = entry["proven"] or str(first) in entry.get("proven_after", ())
    return BookMove(guess, total, proven, worst)


@functools.lru_cache(maxsize=8)
def _branch(game: Game, name: str, reply: Reply) -> Subtree:
    """Read one branch of a tree's root. Each has its own line, so the rest need not be parsed."""
    with open(os.path.join(_FOLDER, name), encoding="ascii") as file:
        line = next(line for line in file if line.startswith(f"{reply.black}{reply.white}:"))
    return Subtree.parse(line[3:].rstrip(",\n"), game)
