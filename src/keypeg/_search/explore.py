"""`explore`: one line of play through a strategy's tree, and the branches at its end."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from keypeg._candidates.position import Position, reading_of
from keypeg._errors import InputError, quote
from keypeg._model.game_rows import checked_reply, reply_data
from keypeg._model.rows import Reply
from keypeg._model.tree import Tree, depth_of
from keypeg._notation import Reading
from keypeg._report import data
from keypeg._report.answer import Answer
from keypeg._search.strategies import legal_guess


class Branch(NamedTuple):
    reply: Reply
    remaining: int
    guess: str | None  # The strategy's next guess, or None after the winning reply.
    worst: int  # The most guesses that are still needed.


@dataclass(frozen=True, kw_only=True)
class Line(Answer):
    """The rows that were played, and the strategy's next `guess` unless the game is won."""

    reading: Reading
    remaining: int
    remaining_by_row: tuple[int, ...]  # This covers only the rows that the strategy played.
    guess: str | None
    branches: tuple[Branch, ...]

    def _data(self) -> data.Data:
        text = self.reading.game.rule.text
        return {
            **data.position(self.reading),
            **data.fields(self, "remaining remaining_by_row guess"),
            "branches": [
                reply_data(each.reply) | each._asdict() | {"reply": text(each.reply)}
                for each in self.branches
            ],
        }


def explore(start: Position, tree: Tree, replies: Sequence[str], secret: str | None) -> Line:
    """Follow the tree from its start along the replies, or play it against the secret."""
    game, position, node, counts = start.game, start, tree.root, list[int]()
    if secret:
        secret = legal_guess(game, secret)
        if replies:
            raise InputError("give the replies or a secret, not both")
        if not start.is_consistent(secret):
            raise InputError(f"{secret} does not fit the rows")
    while len(counts) < len(replies) or (secret and not position.won):
        if position.won:
            raise InputError("a reply follows the winning one")
        if secret:
            reply = game.rule.score(node.guess, secret)
        else:
            reply = checked_reply(game, Reply.parse(replies[len(counts)]))
        if (part := position.split(node.guess).get(reply)) is None:
            raise InputError(f"no secret gives {quote(game.rule.text(reply))} to {node.guess} here")
        position, node = part, node.branches.get(reply, node)
        counts.append(position.remaining)
    parts, branches = {} if position.won else position.split(node.guess), []
    for reply in sorted(parts):
        after = node.branches.get(reply)
        guess, worst = (after.guess, depth_of(after)) if after else (None, 0)
        branches.append(Branch(reply, parts[reply].remaining, guess, worst))
    return Line(
        reading=replace(reading_of(start), rows=position.rows),
        remaining=position.remaining,
        remaining_by_row=tuple(counts),
        guess=None if position.won else node.guess,
        branches=tuple(branches),
    )
