"""The book's trees, which are read quickly and renamed as they are walked.

A long run reads every tree of its game whenever it starts. The parser for users' files would take
twenty times as long, since it checks each code and reply. A long run replays each tree anyway.
"""

from __future__ import annotations

import json
from typing import Any, NamedTuple

from keypeg._model.game import Game
from keypeg._model.rows import Reply, Row, score
from keypeg._model.symbols import LETTERS
from keypeg._search.book.matching import Renaming, renamings


class Subtree(NamedTuple):
    game: Game
    node: Any  # This is a code in letters, or a dict from one code to its branches by reply.
    # These renamings fit the guesses so far. Before the first guess this is `None`, for all of
    # them.
    ways: list[Renaming] | None = None

    @classmethod
    def parse(cls, braces: str, game: Game) -> Subtree:
        """The braces format is JSON without quotes, so this adds them."""
        text = "".join(braces.split())
        for mark in "{}:,":
            text = text.replace(mark, f'"{mark}"')
        return cls(game, json.loads(f'"{text}"'.replace('""', "")))

    @property
    def own_guess(self) -> str:
        """The guess as the book has it, before any renaming."""
        letters: str = self.node if isinstance(self.node, str) else next(iter(self.node))
        return letters.translate(str.maketrans(LETTERS[: self.game.colors], self.game.symbols))

    @property
    def guess(self) -> str:
        guess = self.own_guess
        return self.ways[0].apply(guess, self.game.symbols) if self.ways else guess

    def playing(self, guess: str) -> Subtree | None:
        """The same strategy, renamed to start with this guess, if its rows allow that."""
        ways = renamings(self.game.pegs, self.ways, self.own_guess, guess)
        return self._replace(ways=ways) if ways else None

    @property
    def _branches(self) -> Any:
        return {} if isinstance(self.node, str) else next(iter(self.node.values()))

    def after(self, reply: Reply) -> Subtree | None:
        node = self._branches.get(f"{reply.black}{reply.white}")
        return node and Subtree(self.game, node, self.ways)

    def measure(self, path: list[Row]) -> tuple[int, int, int]:
        """Count the subtree's secrets, total and worst case. `path` has the rows that lead to it,
        with the book's own guesses."""
        own, branches = self.own_guess, self._branches
        size = int(not branches or all(score(guess, own) == reply for guess, reply in path))
        total = worst = 0
        for (black, white), node in branches.items():
            row = Row(own, Reply(int(black), int(white)))
            secrets, guesses, depth = Subtree(self.game, node).measure([row, *path])
            size, total, worst = size + secrets, total + guesses, max(worst, depth)
        return size, total + size, worst + 1
