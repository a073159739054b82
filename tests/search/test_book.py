"""The shipped book: replayed in full, and checked against fresh searches where those are quick."""

import functools
import json
import random
from pathlib import Path

import pytest

import keypeg
from keypeg import Game, Goal, Limit, Position, Tree
from keypeg._model.tree import depth_of
from keypeg._search import book

FOLDER = Path(book.__file__).parent
INDEX = json.loads((FOLDER / "index.json").read_text())
WHOLE = [name for name, entry in INDEX["trees"].items() if entry["total"]]
SUPER = Game(5, 8)


@functools.cache
def tree_of(name):
    return keypeg.read_tree(FOLDER / name, Game.parse(INDEX["trees"][name]["game"]))


def test_the_book_is_small_and_indexed():
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) < 2_000_000
    assert {path.name for path in FOLDER.glob("*.braces")} == set(INDEX["trees"])


@pytest.mark.parametrize("name", WHOLE)
def test_each_tree_replays_to_its_total(name):
    entry, tree = INDEX["trees"][name], tree_of(name)
    verdict = keypeg.verify(tree)
    assert (tree.root.guess, verdict.total, verdict.worst) == (
        entry["guess"],
        entry["total"],
        entry["worst"],
    )
    if entry["proven"] and tree.game != SUPER:  # test_results.py holds 5x8 to its evidence.
        assert keypeg.solve(tree.game).total == entry["total"]


@pytest.mark.parametrize("name", INDEX["trees"])
def test_the_index_has_each_second_move(name):
    entry, tree = INDEX["trees"][name], tree_of(name)
    assert set(entry["after"]) == set(map(str, tree.root.branches))
    for reply, node in tree.root.branches.items():
        total = worst = None
        if name in WHOLE:
            total = keypeg.verify(Tree(tree.game, node, [(tree.root.guess, reply)])).total
            worst = depth_of(node)
        assert entry["after"][str(reply)] == [node.guess, total, worst]


def test_the_best_5x8_strategies():
    verdict = keypeg.verify(keypeg.best_known(SUPER, max_guesses=7))
    assert (verdict.total, verdict.worst) == (178292, 7)
    assert keypeg.best_known(SUPER, max_guesses=6) is None
    assert keypeg.best_known(Game(6, 9)) is None


def test_consistent_totals_add_up_to_the_published_ones():
    published = {
        "11111": 199427,
        "11112": 186905,
        "11122": 183280,
        "11123": 181505,
        "11223": 179929,
        "11234": 180053,
        "12345": 181434,
    }
    for opening, total in published.items():
        entry = INDEX["consistent"][opening]
        assert (
            entry["total"] == total == SUPER.size + sum(part for _, part in entry["after"].values())
        )
        for reply, position in Position(SUPER).split(opening).items():
            if position.remaining < 1300 and not position.won:
                guess, part = entry["after"][str(reply)]
                assert guess in position.candidates
                assert keypeg.solve(position, Goal(consistent=True)).total == part
                assert keypeg.solve(position, Goal(consistent=True, first=guess)).total == part


@pytest.mark.parametrize("game", [Game(6, 9), Game(7, 10)], ids=str)
def test_there_is_a_second_move_for_every_reply(game):
    first = keypeg.hint(game).guess
    for position in Position(game).split(first).values():
        if not position.won:
            [advice] = book.look_up(position, consistent=False)
            assert game.is_legal(advice.guess)


def renamer(game, rng):
    order, colors = (
        rng.sample(range(game.pegs), game.pegs),
        rng.sample("ROYGBIVKWP"[: game.colors], game.colors),
    )
    table = str.maketrans(game.symbols, "".join(colors))
    renamed = Game(
        game.pegs, game.colors, repeats=game.repeats, symbols="ROYGBIVKWP"[: game.colors]
    )
    return renamed, lambda code: "".join(code[peg] for peg in order).translate(table)


@pytest.mark.parametrize("name", ["4x8.braces", "bulls-and-cows.braces", "5x8-11223.braces"])
def test_entries_serve_any_order_of_pegs_and_colors(name):
    tree, rng = tree_of(name), random.Random(name)
    for _ in range(8):
        game, rename = renamer(tree.game, rng)
        node, own, renamed = tree.root, Position(tree.game), Position(game)
        while node.branches:
            reply = rng.choice(list(node.branches))
            own, renamed = own.after(node.guess, reply), renamed.after(rename(node.guess), reply)
            node = node.branches[reply]
            total = keypeg.verify(Tree(tree.game, node, own.rows)).total
            assert any(
                (advice.total, advice.worst) == (total, depth_of(node))
                and sizes(renamed, advice.guess) == sizes(own, node.guess)
                for advice in book.look_up(renamed, consistent=False)
            )


def sizes(position, guess):
    return {reply: part.remaining for reply, part in position.split(guess).items()}


def test_hints_read_the_book():
    quick = Limit(seconds=0)
    advice = keypeg.hint(Position.parse("87654=1b2w"), consistent=True, limit=quick)
    assert (advice.total, advice.proven, advice.consistent) == (21701, True, True)
    assert book.look_up(Position.parse("11223=1b1w 11223=1b1w"), consistent=False) == []


@pytest.mark.parametrize(
    ("rows", "total", "proven"),
    [
        ("", 178292, True),
        ("11234=0b2w", 33151, True),
        ("87656=1b1w", 25025, True),
        ("11223=1b2w", 10341, True),
        ("11223=0b1w", 33313, True),  # From the proof of that opening alone.
        ("11123=0b3w", 3173, False),  # The proof needed only 3172 here.
        ("12345=0b2w", 33211, False),
    ],
)
def test_a_5x8_hint_is_proven_just_where_the_proof_is_exact(rows, total, proven):
    position, quick = Position.parse(rows, SUPER), Limit(seconds=0)
    advice = keypeg.hint(position, limit=quick)
    assert (advice.total, advice.proven) == (total, proven)
    assert not any(other.total_proven for other in advice.alternatives)
    largest = max(position.split(advice.guess).values(), key=lambda part: part.remaining)
    assert keypeg.hint(largest, limit=quick).proven == proven


def test_a_proven_5x8_move_agrees_with_a_fresh_search():
    rng = random.Random(0)
    for opening in "11234", "11234", "11234", "11223":
        position = Position.parse(f"{opening}=2b1w", SUPER)
        [move] = book.look_up(position, consistent=False)
        position = rng.choice([p for p in position.split(move.guess).values() if p.remaining > 30])
        [move] = book.look_up(position, consistent=False)
        assert (move.total, move.proven) == (keypeg.solve(position).total, True)
