"""The codemaker in `play`, who keeps the secret and replies to guesses."""

from __future__ import annotations

import functools
import math
import random
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from keypeg._candidates.candidates import MAX_WALKED, Candidates
from keypeg._candidates.codec import codec_for
from keypeg._candidates.deadend import require_candidates
from keypeg._candidates.position import Position, Start, as_position, candidates_of, position_of
from keypeg._coach.odds import at_shares, evenly
from keypeg._errors import InputError, TooLargeError, expect, needs_pegs
from keypeg._model.game import Game
from keypeg._model.game_rows import why_refused
from keypeg._model.presets import PRESETS
from keypeg._model.rows import Reply, Row
from keypeg._model.rule_base import Shortcut
from keypeg._model.tree import MAX_DEPTH
from keypeg._search.goal import Goal, Limit
from keypeg._search.solve import solve

_MOST_SOLVED = 150  # Codes. The adversary solves parts up to this size, and judges others by size.
_KEPT_REPLIES = 256  # Each move replays its whole game. This holds the rows of a class's games.


class Codemaker:
    """Its replies depend only on the seed and the guesses, so a game can be played again.

    An `adversary` has no secret. It gives whichever reply makes the game hardest.
    """

    def __init__(
        self, start: Position, seed: int, *, adversary: bool = False, secret: str | None = None
    ) -> None:
        self._seed = seed
        self._secret = secret
        if start.rows:
            require_candidates(start)
        if not adversary:
            self._secret = secret or self._draw(start)
        elif start.game.size > MAX_WALKED:
            raise TooLargeError(f"the adversary plays games of up to {MAX_WALKED:,} codes")

    def reply(self, position: Position, guess: str) -> Reply:
        """The reply to the guess. An adversary ignores weights, and leaves the part that takes the
        most guesses on average. If any part is too large to solve, it leaves the largest."""
        if self._secret is not None:
            return position.game.rule.score(guess, self._secret)
        parts = evenly(position).split(guess)
        solvable = max(part.remaining for part in parts.values()) <= _MOST_SOLVED

        def hardness(reply: Reply) -> tuple[Fraction, int, bool, int]:
            part = parts[reply]
            total = solve(part, Goal(consistent=True), Limit(jobs=1)).total if solvable else 0
            return Fraction(total or 0, part.remaining), part.remaining, not part.won, -reply.black

        return max(parts, key=hardness)

    def secret(self, position: Position) -> str:
        """The secret. An adversary names one of the codes that still fit."""
        return self._secret or self._draw(position)

    def _draw(self, position: Position) -> str:
        game, codec = position.game, codec_for(position.game)
        if not position.rows and not (game.words or game.weights):
            return any_code(game, random.Random(self._seed))
        share = random.Random(self._seed).random()
        return codec.decode(at_shares(candidates_of(position), [share]))


def random_secret(start: Start, /, seed: int | None = None) -> str:
    """A secret that fits the rows, drawn by weight. A seed gives the same one as `play --seed`.

    >>> random_secret(Game(4, 6), seed=1)
    '1652'
    """
    position, seed = as_position(start), random.getrandbits(64) if seed is None else seed
    expect(seed, int)
    return Codemaker(position, seed).secret(position)


def adversary_reply(start: Start, /, guess: str) -> Reply:
    """The reply of `play --adversary`, which has no secret and keeps the hardest codes open.

    >>> str(adversary_reply(Game(4, 6), "1123"))
    '0b1w'
    """
    position = as_position(start)
    if not position.game.rule.has_pegs:
        raise needs_pegs()
    return Codemaker(position, 0, adversary=True).reply(position, guess)


def rows_on_board(name: str, game: Game) -> int:
    """The number of guesses that `play` allows: a preset's own, or else enough for careful play."""
    sized = (preset for preset in PRESETS.values() if preset[:2] == (game.pegs, game.colors))
    preset = PRESETS.get(name.strip().lower()) or next(sized, None)
    if game.rule.marks:  # Wordle's six, or enough to try every color and then place them.
        return 6 if game.words else max(6, math.ceil(game.colors / game.pegs) + 1 + game.pegs // 2)
    if preset and len(game.rule.counts) > 1:
        return preset.rows
    replies = math.comb(game.pegs + len(game.rule.counts), game.pegs)
    rows = max(10, game.colors // 2 + math.ceil(2.5 * math.log(game.size, replies)))
    if Shortcut.ANAGRAMS in game.rule.shortcuts and not game.words:  # Each anagram takes a row.
        even = [len(range(color, game.pegs, game.colors)) for color in range(game.colors)]
        anagrams = math.factorial(game.pegs) // math.prod(map(math.factorial, even))
        return min(rows + anagrams - 1, MAX_DEPTH)
    return rows


def ending_of(position: Position, tries: int) -> str | None:
    """How a game of `play` has ended, which is "won" or "lost", or None if it goes on."""
    return "won" if position.won else "lost" if len(position.rows) >= tries else None


class Replay(NamedTuple):
    position: Position
    status: str  # It is "open", "won", "lost" or "quit".
    secret: str | None  # It is told only once the game is over.


def replay(
    game: Game,
    guesses: Iterable[str],
    *,
    seed: int,
    adversary: bool,
    tries: int,
    quits: bool,
    seconds_left: Callable[[], float],
) -> Replay:
    """Play a whole game of `play` from its guesses, for an interface that keeps nothing between
    moves. With `quits`, the player gives up after them."""
    position = Position(game)
    for text in guesses:
        if not seconds_left():
            raise TooLargeError("the game is too long to play through in time")
        if ending_of(position, tries):
            raise InputError("the game is over")
        guess = game.parse_code(text)
        if refusal := why_refused(game, position.rows, guess):
            raise InputError(refusal.removesuffix("."))
        position = position.after(guess, _reply(game, seed, adversary, position.rows, guess))
    status = ending_of(position, tries) or ("quit" if quits else "open")
    codemaker = Codemaker(Position(game), seed, adversary=adversary)
    return Replay(position, status, None if status == "open" else codemaker.secret(position))


@functools.lru_cache(maxsize=_KEPT_REPLIES)
def _reply(game: Game, seed: int, adversary: bool, rows: tuple[Row, ...], guess: str) -> Reply:
    codemaker = Codemaker(Position(game), seed, adversary=adversary)
    return codemaker.reply(position_of(Candidates(game, rows)), guess)


def any_code(game: Game, rng: random.Random, *, repeats: bool = True) -> str:
    """A random code. It is drawn with `random()`, the one method that gives the same numbers in
    every version of Python."""
    code = ""
    while len(code) < game.pegs:
        symbol = game.symbols[int(rng.random() * game.colors)]
        is_free = (repeats and game.repeats) or symbol not in code
        if is_free and (game.leading_zero or code + symbol != "0"):
            code += symbol
    return code
