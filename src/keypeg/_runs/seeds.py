"""Strategies known before a search: a proof starts from them, and no bound may pass one."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from keypeg import _book
from keypeg._core import NEVER
from keypeg._position import Position
from keypeg._rows import Row
from keypeg._runs.planner import MOST_WIDTH
from keypeg._runs.proof import Spot
from keypeg._runs.scripts import replay
from keypeg._runs.steps import Path
from keypeg._tree import Node


def offer_strategy(root: Spot, first: bytes, guesses: Iterator[bytes]) -> bool:
    """Offer a whole strategy to the root, and its parts to theirs. Whether it keeps the cap."""
    codec, branch = root.codec, root.branches.get(first)
    parts, _ = codec.open_parts(root.codes, first)
    plans = {
        reply: replay(codec, codes, guesses, root.terms.next()) for reply, codes in parts.items()
    }
    if root.terms.left == 0:
        return False
    for reply, part in branch.parts.items() if branch else ():
        part.offer(*plans[reply])
    total = root.size + sum(total for total, _ in plans.values())
    root.offer(total, first + b"".join(script for _, script in plans.values()))
    return True


def sow(start: Position, root: Spot) -> None:
    """Give each position that the book covers its best strategy there that meets the goal."""
    if not _book.has(start.game):
        return
    for spot in root.walk():
        if spot.size <= 2 or spot.forced or (not spot.path and spot.depth == 2 and not start.rows):
            continue
        for node in _book.subtrees(_position(start, spot.path)):
            with contextlib.suppress(ValueError, KeyError):
                guesses = _guesses(spot, spot.codes, node)
                spot.offer(*replay(spot.codec, spot.codes, guesses, spot.terms))
                spot.width = max(spot.width, MOST_WIDTH)
    for spot in root.walk():
        spot.settle()


def _guesses(spot: Spot, codes: bytes, node: Node) -> Iterator[bytes]:
    """A tree's script."""
    codec = spot.codec
    yield (guess := codec.encode(node.guess))
    for reply, part in codec.open_parts(codes, guess)[0].items():
        if codec.count(part) > 2:
            yield from _guesses(spot, part, node.branches[codec.replies[reply]])


def beaten(start: Position, root: Spot, spot: Spot) -> str | None:
    """In words, how a known strategy beats a lower bound at this position, if one does."""
    if spot.lower > spot.total:
        rows = start.game._rows_text(_position(start, spot.path).rows)
        where = f"after {rows}" if rows else "from the start"
        claim = (
            "its claim that none keeps the cap"
            if spot.lower == NEVER
            else f"its lower bound of {spot.lower}"
        )
        return f"{where}, a known strategy with a total of {spot.total} beats {claim}"
    return None


def _position(start: Position, path: Path) -> Position:
    codec = start._codec
    rows = (Row(codec.decode(guess), codec.replies[reply]) for guess, reply in path)
    return start._with_rows([*start.rows, *rows])
