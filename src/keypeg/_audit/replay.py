"""The upper bound, which comes from playing the file's strategy against every secret."""

from collections import Counter
from typing import NamedTuple

from keypeg._audit.rules import Codes, Goal, Position, WrongEvidence
from keypeg._errors import quote

_ROWS_SHOWN = 9  # A message names a position by at most this many rows.


class Play(NamedTuple):
    """What the strategy does at one position. A file has no guess for one or two codes."""

    guess: int | None
    total: int


def after(at: str) -> str:
    return f"after {at}" if at else "at the start"


def replay(strategy: str, start: Position, goal: Goal, depth: int) -> dict[str, Play]:
    """Check the strategy, and give its play at each position that has at most `depth` rows."""
    game = start.game
    written = (strategy[i : i + game.pegs] for i in range(0, len(strategy), game.pegs))
    guesses: dict[tuple[str, ...], int] = {}
    totals: Counter[tuple[str, ...]] = Counter()
    # The file lists its guesses depth first, so the positions wait on a stack.
    waiting: list[tuple[tuple[str, ...], Codes, Codes | None, Goal]]
    waiting = [((), start.codes, start.allowed, goal)]
    while waiting:
        rows, codes, allowed, goal = waiting.pop()
        where = after(" ".join(rows[:_ROWS_SHOWN]) + " ..." * (len(rows) > _ROWS_SHOWN))
        # With two codes, the heavier is guessed first, and the other is won one guess later.
        is_short = bool(rows) and len(codes) <= 2
        if goal.left is not None and goal.left < (len(codes) if is_short else 1):
            raise WrongEvidence(f"the strategy exceeds the goal's max_guesses {where}")
        weights = game.weights[codes].tolist()
        cost = 2 * sum(weights) - max(weights) if is_short else sum(weights)
        for length in range(min(depth, len(rows)) + 1):
            totals[rows[:length]] += cost
        if is_short:
            continue

        if (text := next(written, None)) is None:
            raise WrongEvidence(f"the strategy has no guess {where}")
        if (guess := game.find(text)) is None:
            raise WrongEvidence(f"the strategy's guess {quote(text)} {where} is not a legal code")
        if goal.first not in (None, guess):
            raise WrongEvidence(f"the strategy starts with {text}, which is not the goal's first")
        if goal.first is None and goal.free == 0 and guess not in codes:
            raise WrongEvidence(
                f"the strategy's guess {text} {where} is not a candidate, which the goal requires"
            )
        if allowed is not None and guess not in allowed:
            raise WrongEvidence(f"the strategy's guess {text} {where} breaks hard mode")
        position = Position(game, codes, allowed)
        if len(rows) <= depth:
            guesses[rows] = guess
        later = goal.after_guess()
        for reply, part in reversed(position.parts(guess).items()):
            shown = (*rows, game.row_text(guess, reply))[: _ROWS_SHOWN + 1]
            allowed = position.allowed_after(game.codes[guess], reply) if len(part) > 2 else None
            waiting.append((shown, part, allowed, later))
    if next(written, None) is not None:
        raise WrongEvidence("the strategy has guesses left over when every secret is won")
    return {" ".join(rows): Play(guesses.get(rows), total) for rows, total in totals.items()}
