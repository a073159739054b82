"""Replay a strategy against every secret. This never imports the core, so it can check it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass

from keypeg._errors import StrategyError, expect
from keypeg._model.game import Game
from keypeg._model.game_rows import rows_text, why_unplayable
from keypeg._model.rows import Row
from keypeg._model.tree import MAX_DEPTH, Node, Tree, secrets_after


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What `verify` found by playing a strategy against every secret. It is true if `valid`.

    For a valid strategy, `total` adds up the guesses over all the secrets, and `worst` is the most
    guesses that any secret takes. `distribution` counts the secrets that are won in 1, 2, ...
    guesses. In a game with weights, each secret counts as often as its weight.

    For an invalid strategy, `reason` says what is wrong, and `secret` is the first that it fails.
    """

    valid: bool
    total: int | None = None
    worst: int | None = None
    distribution: tuple[int, ...] | None = None
    secret: str | None = None
    reason: str | None = None

    def to_dict(self) -> dict[str, object]:
        """Return what `keypeg verify --json` prints, without the game and the rows."""
        return asdict(self) | {"distribution": self.distribution and list(self.distribution)}

    def __bool__(self) -> bool:
        return self.valid


def verify(tree: Tree) -> Verdict:
    """Play the tree against every secret with the plain Python scorer.

    This shows that the tree wins, and with what total. It does not show that no tree does better.

    >>> verify(Tree(Game(1, 2), Node("1"))).reason
    'the strategy fails on the secret 2: after 1=0b0w it has no next guess'
    """
    expect(tree, Tree)
    lengths = Counter[int]()
    try:
        for guesses in games(tree):
            lengths[len(guesses)] += tree.game.weight(guesses[-1]) if tree.game.weights else 1
    except StrategyError as error:
        return Verdict(valid=False, secret=error.secret, reason=str(error))
    if not lengths:
        return Verdict(valid=False, reason="no secret fits the rows that the strategy starts from")
    distribution = tuple(lengths[length] for length in range(1, max(lengths) + 1))
    total = sum(length * count for length, count in lengths.items())
    return Verdict(valid=True, total=total, worst=len(distribution), distribution=distribution)


def games(tree: Tree) -> Iterator[list[str]]:
    """Yield the guesses that the tree plays against each secret. The last one is the secret."""
    game, legal = tree.game, set[str]()
    for secret in secrets_after(tree.game, tree.rows):
        node: Node | None = tree.root
        guesses: list[str] = []
        rows = list(tree.rows)
        while node is not None and node.guess != secret and len(guesses) < MAX_DEPTH:
            if node.guess not in legal:
                if not game.is_legal(node.guess):
                    fault = f"it plays {node.guess}, which is not legal in {game}"
                    raise _failure(game, secret, guesses, fault)
                legal.add(node.guess)
            reply = game.rule.score(node.guess, secret)
            if game.hard:
                if why := why_unplayable(game, rows, node.guess):
                    raise _failure(game, secret, guesses, f"it plays {node.guess}. {why[:-1]}")
                rows.append(Row(node.guess, reply))
            guesses.append(node.guess)
            node = node.branches.get(reply)
        if node is None:
            raise _failure(game, secret, guesses, "it has no next guess")
        if len(guesses) == MAX_DEPTH:
            raise _failure(game, secret, [], f"it has not won in {MAX_DEPTH} guesses")
        guesses.append(secret)
        yield guesses


def history(game: Game, secret: str, guesses: Sequence[str]) -> str:
    """Name a point in a game for a message: `after 1122=1b0w 1344=0b1w`, or `at the start`."""
    rows = rows_text(game, [Row(guess, game.rule.score(guess, secret)) for guess in guesses])
    return f"after {rows}" if rows else "at the start"


def _failure(game: Game, secret: str, guesses: list[str], why: str) -> StrategyError:
    return StrategyError(
        f"the strategy fails on the secret {secret}: {history(game, secret, guesses)} {why}", secret
    )
