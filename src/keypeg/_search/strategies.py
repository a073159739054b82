"""The named strategies. Most pick the guess whose part sizes are best by some measure."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from keypeg._candidates.codec import codec_for
from keypeg._candidates.position import Position
from keypeg._core import Kind
from keypeg._errors import Declined, IllegalError, InputError, quote
from keypeg._model.game import Game
from keypeg._model.game_rows import why_unplayable
from keypeg._model.rows import Reply, Row

Strategy = Callable[[Position], str]
"""Any function from a position to its next guess. It is asked about a lone candidate too."""

# The weights below are Gur's (arXiv 2511.19446). They go with these replies, in this order.
_WEIGHTED_REPLIES = [
    Reply(*divmod(n, 10)) for n in (0, 1, 2, 3, 4, 10, 11, 12, 13, 20, 21, 22, 30, 40)
]
# fmt: off
_FIXED_WEIGHTS = (.473, .446, .523, .41, .35, .534, .486, .423, .383, .406, .413, .458, .424, .8)
_WEIGHTS_BY_TURN = (
    _FIXED_WEIGHTS,  # The first turn uses these only if the opening 1123 is not legal.
    (.7, .6,  .6,  .51, .43, .6, .85, .6, .32, .34, .4,  .6, .4, 1),
    (.7, .41, .53, .47, .37, .4, .47, .5, .46, .48, .46, .5, .5, .9),
    (.3, .5,  .4,  .5,  .4,  .5, .5,  .4, .6,  .4,  .5,  .5, .5, 1),
    (.4, .6,  .3,  .6,  .5,  .4, .5,  .5, .5,  .6,  .6,  .7, .6, .8),
    (.2, .8,  .4,  .6,  .6,  .6, .7,  .5, .2,  .6,  .4,  .3, .5, .4),
)
# fmt: on


@dataclass(frozen=True)
class Measured:
    """A strategy that measures the parts of every legal guess, and plays the best.

    Ties go to a candidate, then to the heavier guess, and then to the lowest.
    """

    kind: Kind
    weights_by_turn: tuple[tuple[float, ...], ...] = ()
    opening: tuple[int, ...] = ()  # This fixed first guess numbers its colors from 0.

    def unfit(self, game: Game) -> str | None:
        """If the strategy cannot play this game, say what kind of game it needs."""
        fits = game.pegs == 4 and set(game.rule.replies(4)) >= set(_WEIGHTED_REPLIES)
        return (
            "four pegs with black and white replies" if self.weights_by_turn and not fits else None
        )

    def weights(self, replies: Iterable[Reply]) -> list[list[float]]:
        tables = (dict(zip(_WEIGHTED_REPLIES, row, strict=True)) for row in self.weights_by_turn)
        return [[table.get(reply, 0) for reply in replies] for table in tables]

    def factors(self, position: Position) -> list[float]:
        """The weight of each reply on this turn. It is empty if the measure has no weights."""
        by_turn = self.weights(codec_for(position.game).replies) or [[]]
        return by_turn[min(len(position.rows), len(by_turn) - 1)]

    def value(self, replies: Sequence[int], sizes: Sequence[int], factors: list[float]) -> float:
        """Measure a guess's parts as the core does. The least value is the best."""
        if self.kind is Kind.LARGEST_PART:
            return max(sizes)
        if self.kind is Kind.SQUARES:
            return sum(size * size for size in sizes)
        if self.kind is Kind.ENTROPY:
            return math.fsum(size * math.log2(size) for size in sizes if size)
        if self.kind is Kind.PARTS:
            return -sum(map(bool, sizes))
        whole = sum(sizes)
        return math.fsum(
            factors[reply] * size / whole * math.log2(size / whole)
            for reply, size in zip(replies, sizes, strict=True)
            if size
        )

    def tolerance(self, weight: int) -> float:
        """How close two values must be to tie, as in the core, for candidates of this weight."""
        if self.kind is Kind.WEIGHTED_ENTROPY:
            return 1e-6
        return 1e-12 * max(weight, 1) if self.kind is Kind.ENTROPY else 0

    def fixed_guess(self, position: Position) -> str | None:
        game = position.game
        if not self.opening or position.rows or max(self.opening) >= game.colors:
            return None
        code = "".join(game.symbols[color] for color in self.opening)
        return code if game.is_secret(code) else None


@dataclass(frozen=True)
class Script:
    """A method for playing by hand, which makes sense only after its own guesses."""

    name: str
    step: Strategy
    fits: Callable[[Game], bool]
    needs: str

    def unfit(self, game: Game) -> str | None:
        if not (game.rule.has_pegs and self.fits(game)):
            return self.needs
        return "games without hard mode" if game.hard else None

    def guess(self, position: Position) -> str:
        return position.candidates[0] if position.remaining == 1 else self.step(position)

    def check_rows(self, position: Position) -> None:
        so_far = Position(position.game)
        for number, (guess, reply) in enumerate(position.rows, 1):
            own = self.guess(so_far)
            if guess != own:
                raise Declined(
                    f"{self.name} is a fixed script and declines this position: "
                    f"in row {number} it would have played {own}, not {guess}"
                )
            if reply not in codec_for(position.game).replies:
                raise Declined(
                    f"{self.name} is a fixed script and declines this position: "
                    f"it needs the white count of row {number}"
                )
            so_far = so_far.after(guess, reply)


def _savitt(position: Position) -> str:
    """Play the first color in every place, and then try the second color in each place in turn."""
    first, second = list(position.game.symbols)
    turn = len(position.rows)
    return "".join(second if place == turn else first for place in range(1, position.game.pegs + 1))


def _pope(position: Position) -> str:
    """Count the colors with three guesses, then place them."""
    symbols, turn = position.game.symbols, len(position.rows)
    if turn < 3:
        return symbols[turn] * 4
    lowest = position.candidates[0]  # Every candidate now has the same colors.
    if len(set(lowest)) < 4:
        if turn >= 6:
            return lowest
        repeated = max(symbols, key=lowest.count)
        absent = min(symbols, key=lowest.count)
        return "".join(repeated if place == turn - 3 else absent for place in range(4))
    a, b, c, d = list(symbols)
    if turn == 3:
        return a + a + a + b
    if len({code[3] for code in position.candidates}) > 1:
        return c + c + c + d
    if len({code[2] for code in position.candidates}) > 1:
        a, b, _ = (symbol for symbol in symbols if symbol != lowest[3])
        return a + a + b + lowest[3]
    return lowest


NAMED: dict[str, Measured | Script] = {
    "simple": Measured(Kind.NONE),
    "knuth": Measured(Kind.LARGEST_PART),
    "expected-size": Measured(Kind.SQUARES),
    "entropy": Measured(Kind.ENTROPY),
    "most-parts": Measured(Kind.PARTS),
    "weighted-entropy": Measured(Kind.WEIGHTED_ENTROPY, (_FIXED_WEIGHTS,)),
    "staged-entropy": Measured(Kind.WEIGHTED_ENTROPY, _WEIGHTS_BY_TURN, opening=(0, 0, 1, 2)),
    "savitt": Script(
        "savitt",
        _savitt,
        lambda game: game.colors == 2 and game.size == 2**game.pegs and game.rule.sees_places,
        "two colors with repeats, and replies that show what is in place",
    ),
    "pope": Script("pope", _pope, lambda game: str(game) == "4x4", "4x4 with repeats"),
}
OPTIMAL = "optimal"
STRATEGIES = (*NAMED, OPTIMAL)


def find(name: str | Strategy, game: Game) -> Measured | Script | Strategy:
    """Look up a named strategy, and check that it fits the game. A function is left as it is."""
    if callable(name):
        return name
    if name not in NAMED:
        raise InputError(f"{quote(name)} is not a strategy; choose from {', '.join(STRATEGIES)}")
    if needs := NAMED[name].unfit(game):
        raise IllegalError(f"{name} is only for {needs}, not for {game}")
    return NAMED[name]


def name_of(strategy: str | Strategy) -> str:
    return (
        strategy
        if isinstance(strategy, str)
        else getattr(strategy, "__name__", type(strategy).__name__)
    )


def legal_guess(game: Game, text: str, rows: Iterable[Row] = ()) -> str:
    """Parse a guess. Raises `IllegalError` if it may not be played after these rows."""
    guess = game.parse_code(text)
    if why := why_unplayable(game, rows, guess):
        raise IllegalError(why.removesuffix(".").replace("In hard", "in hard", 1))
    return guess
