"""A strategy, written out as a tree."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from keypeg._errors import StrategyError, TooLargeError, expect
from keypeg._model.game import Game
from keypeg._model.game_rows import agrees, checked_rows
from keypeg._model.rows import Reply, Row, RowLike
from keypeg._model.rule_base import Shortcut

MAX_DEPTH = 200  # A game takes at most this many guesses, since trees are walked by recursion.
_MAX_CHECKS = 200_000_000  # `secrets_after` gives up after so many checks of a peg against a row.


@dataclass(slots=True)
class Node:
    """A guess, and the node to go on to after each reply that does not win.

    Nodes can be changed, so that a tree can be built by hand. To change the tree of a `Result`,
    copy its nodes first.
    """

    guess: str
    branches: dict[Reply, Node] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Node {self.guess}, branches: {len(self.branches)}>"


@dataclass(frozen=True, init=False)
class Tree:
    """A strategy for `game`, from the position after `rows`. `keypeg.verify` checks it.

    >>> Tree(Game(1, 2), Node("1", {Reply(0, 0): Node("2")})).root
    <Node 1, branches: 1>
    """

    game: Game
    root: Node
    rows: tuple[Row, ...]

    def __init__(self, game: Game, root: Node, rows: Iterable[RowLike] = ()) -> None:
        expect(game, Game)
        expect(root, Node)
        vars(self).update(game=game, root=root, rows=checked_rows(game, rows))


def depth_of(node: Node) -> int:
    """The most guesses that a game takes from the node."""
    return 1 + max(map(depth_of, node.branches.values()), default=0)


def open_parts(game: Game, guess: str, secrets: Iterable[str]) -> dict[Reply, list[str]]:
    """Group the secrets by their reply to the guess, leaving out the one that it wins."""
    parts: dict[Reply, list[str]] = {}
    for secret in secrets:
        if secret != guess:
            parts.setdefault(game.rule.score(guess, secret), []).append(secret)
    return parts


def check_depth(root: Node) -> None:
    """Refuse a tree that is too deep to save. This also catches a loop in one made by hand."""
    level = [root]
    for _ in range(MAX_DEPTH):
        level = list(
            {id(child): child for node in level for child in node.branches.values()}.values()
        )
    if level:
        raise StrategyError(f"the strategy is over {MAX_DEPTH} guesses deep")


def secrets_after(game: Game, rows: tuple[Row, ...]) -> Iterator[str]:
    """List the codes that fit the rows, lowest first. This does not use the core."""
    rows = tuple(dict.fromkeys(rows))
    if game.words or not rows:
        return (code for code in game.codes() if all(agrees(game, row, code) for row in rows))
    checks, told = 0, [game.rule.told(row.reply) for row in rows]

    def extend(prefix: str, needs: list[tuple[int, int]]) -> Iterator[str]:
        """Yield the codes that start with the prefix and give each row its counts. For each row,
        `needs` says how many of the remaining pegs must be in place, and how many in common."""
        nonlocal checks
        if checks > _MAX_CHECKS:
            raise TooLargeError(
                f"{game} is too large to list the secrets of in plain Python: that takes over "
                f"{_MAX_CHECKS:,} checks of a peg against a row"
            )
        place = len(prefix)
        left = game.pegs - place - 1
        for symbol in game.symbols:
            used = prefix.count(symbol)
            if (used and not game.repeats) or (prefix + symbol == "0" and not game.leading_zero):
                continue
            after = []
            for (guess, reply), (placed, common), (black, matches) in zip(
                rows, told, needs, strict=True
            ):
                checks += 1
                black -= guess[place] == symbol and placed is not None
                if reply.slots and (reply.slots[place] == "g") != (guess[place] == symbol):
                    break
                matches -= common is not None and guess.count(symbol) > used
                if not (0 <= black <= left and 0 <= matches <= left):
                    break
                after.append((black, matches))
            else:
                yield from extend(prefix + symbol, after) if left else (prefix + symbol,)

    counted = extend("", [(placed or 0, common or 0) for placed, common in told])
    if Shortcut.MIXES in game.rule.shortcuts:  # Then a reply is nothing but those counts.
        return counted
    return (code for code in counted if all(agrees(game, row, code) for row in rows))
