"""What would mend rows that no secret fits: another reply, or another rule."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from keypeg import _core
from keypeg._candidates.candidates import Candidates
from keypeg._candidates.position import Position, position_of
from keypeg._deadline import Deadline
from keypeg._errors import InputError
from keypeg._model.game_rows import checked_rows
from keypeg._model.reply_rules import Shortcut
from keypeg._model.rows import Reply, Row
from keypeg._model.rules import FEW, LETTERS, Game, without_blanks

Rule = Literal["repeats", "leading-zero", "white-black", "black-total", "one-more-color"]


@dataclass(frozen=True, kw_only=True)
class Repair:
    """If `row` (counted from 1) had been given `reply`, `remaining` codes would fit.

    `candidates` lists them, likeliest first, if there are up to 30.
    """

    row: int
    reply: Reply
    remaining: int
    candidates: tuple[str, ...] | None = None


@dataclass(frozen=True, kw_only=True)
class OtherRule:
    """The rows would fit under another rule, and would then be `position`.

    `rule` is `"repeats"` or `"leading-zero"` (the secret may have them), `"white-black"` (the
    counts are swapped), `"black-total"` (the second includes the blacks) or `"one-more-color"`.
    """

    rule: Rule
    position: Position


def repairs_of(
    position: Position, conflict: Sequence[int], deadline: Deadline
) -> tuple[Repair, ...]:
    """A repair must change a row of every conflict, so only this one's rows need trying."""
    game, rows = position.game, position.rows
    distances: dict[Repair, tuple[bool, int, int]] = {}
    for done, number in enumerate(conflict):
        guess, given = rows[number - 1]
        others = Candidates(game, rows[: number - 1] + rows[number:])
        if deadline.due():
            break
        share = 1 / min(len(conflict) - done, 10)
        if not (others.is_walkable or others.find(deadline.stage(share), sample=200).complete):
            continue
        parts = others.split(guess)
        if not game.rule.is_complete(given):
            blacks = {Reply(reply.black, None) for reply in parts}
            parts = {reply: others.after(Row(guess, reply)) for reply in blacks}
        for reply, part in parts.items():
            left = part.exact_count()
            few = position_of(part).candidates if left <= FEW else None
            few = few and tuple(sorted(few, key=game.weight, reverse=True))
            repair = Repair(row=number, reply=reply, remaining=left, candidates=few)
            won = game.rule.wins(game.pegs, given)  # A win is seldom a mistake.
            distances[repair] = won, *game.rule.distance(given, reply)
    order = game.rule.order
    return tuple(
        sorted(
            distances,
            key=lambda fix: (distances[fix], -fix.remaining, fix.row, order(fix.reply)[0]),
        )
    )


def other_rules_that_fit(position: Position, deadline: Deadline) -> Iterator[OtherRule]:
    for rule, game, rows in _variations(position.game, position.rows):
        with contextlib.suppress(InputError):
            other = Candidates(game, checked_rows(game, rows))
            if other.find_first(1, deadline.stage(0.3)).codes:
                yield OtherRule(rule=rule, position=position_of(other))


def _variations(game: Game, rows: Sequence[Row]) -> Iterator[tuple[Rule, Game, Sequence[Row]]]:
    def reread(counts: Callable[[int, int], tuple[int, int]]) -> list[Row]:
        return [
            Row(guess, Reply(black, None) if white is None else Reply(*counts(black, white)))
            for guess, (black, white) in rows
        ]

    if not game.words:  # These are for the game's own codes, and decide nothing about what fits.
        game = replace(game, weights=(), guesses=())
    if not game.repeats and not game.words:
        yield "repeats", replace(game, repeats=True), rows
    if not game.leading_zero and not game.words:
        yield "leading-zero", replace(game, leading_zero=True), rows
    if Shortcut.MIXES in game.rule.shortcuts:  # Only then is a reply a pair of counts.
        yield "white-black", game, reread(lambda first, second: (second, first))
        yield "black-total", game, reread(lambda black, total: (black, total - black))
    if game.words:
        return
    family = "1234567890" if without_blanks(game).symbols.isdigit() else LETTERS
    spare = [symbol for symbol in family if symbol not in game.symbols.upper()]
    if spare and game.colors < _core.BLANK:
        symbols = without_blanks(game).symbols + spare[0]
        wider = replace(game, colors=len(symbols), symbols=symbols)
        yield "one-more-color", wider, rows
