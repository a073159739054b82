"""Playing someone's solver as the game is played: one secret at a time, with every move asked."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Iterator

from keypeg._candidates.position import Position
from keypeg._errors import StrategyError
from keypeg._model.rows import Row
from keypeg._model.tree import MAX_DEPTH, Node, Tree
from keypeg._search.result import Result, with_strategy
from keypeg._search.solvers import Rows

# A game of more codes has no lead-in, since a solver could not even list them all.
_MOST_LED_IN = 1_000_000


def lead_in(start: Position) -> list[Rows]:
    """The rows of each turn before the start, from the empty board on."""
    turns = len(start.rows) if start.game.size <= _MOST_LED_IN else 0
    return [start.rows[:turn] for turn in range(turns)]


class Referee:
    """Plays games from `start`, and keeps their record. `rows` is the board of the latest."""

    def __init__(self, start: Position) -> None:
        self.start, self.rows = start, start.rows
        self.fingerprint = 0  # Two runs of the same games have the same fingerprint.
        self.solved = 0
        self._lengths = Counter[int]()  # The weight that was won in each number of guesses.
        self._openings = Counter[str]()
        self._root: Node | None = None
        self._is_one_tree = True

    def secrets(self) -> Iterator[tuple[int, str]]:
        """Yield each secret with its place among the candidates. The lowest comes first, and the
        rest follow in a fixed shuffled order.

        In ascending order, a solver that wrongly never repeats a guess would win each game at once.
        """
        codes = self.start.candidates
        places = random.Random(0).sample(range(1, len(codes)), len(codes) - 1)
        return ((place, codes[place]) for place in [0, *places])

    def play(self, secret: str, ask: Callable[[Rows], str]) -> None:
        """Play one game. `ask` must give a legal guess, and whatever it raises ends the game."""
        game, self.rows = self.start.game, self.start.rows
        for _ in range(MAX_DEPTH):
            guess = ask(self.rows)
            self.rows += (Row(guess, game.rule.score(guess, secret)),)
            if guess == secret:
                self._record(self.rows[len(self.start.rows) :])
                return
        raise StrategyError(f"it has not won after {MAX_DEPTH} guesses")

    def take_back(self, won: Rows) -> None:
        """A game that ended with these rows no longer counts as solved."""
        self.solved -= 1
        self._lengths[len(won) - len(self.start.rows)] -= self.start.game.weight(won[-1].guess)

    def _record(self, won: Rows) -> None:
        self.solved += 1
        self._lengths[len(won)] += self.start.game.weight(won[-1].guess)
        self._openings[won[0].guess] += 1
        self.fingerprint = hash((self.fingerprint, won))
        if self._is_one_tree:
            node = self._root = self._root or Node(won[0].guess)
            for turn, (guess, _) in enumerate(won):
                if turn:
                    node = node.branches.setdefault(won[turn - 1].reply, Node(guess))
                if node.guess != guess:
                    self._is_one_tree, self._root = False, None
                    break

    def result(self) -> Result:
        """The result once all games are won. It has a tree if the guesses never varied."""
        start, lengths = self.start, self._lengths
        tree = Tree(start.game, self._root, start.rows) if self._root else None
        won = tuple(lengths[length] for length in range(1, max(lengths) + 1))
        [(opening, _)] = self._openings.most_common(1)
        return with_strategy(Result(position=start, status="solved"), opening, won, tree)
