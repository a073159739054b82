"""Rows that no secret fits may be mended by changing one reply, or one rule of the game."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from keypeg import _core
from keypeg._candidates.candidates import Candidates
from keypeg._candidates.position import Position, position_of
from keypeg._deadline import Deadline
from keypeg._errors import InputError
from keypeg._model.game import FEW, Game
from keypeg._model.game_changes import without_blanks
from keypeg._model.game_rows import checked_rows
from keypeg._model.rows import Reply, Row
from keypeg._model.rule_base import Shortcut
from keypeg._model.symbols import LETTERS

RuleChange = Literal["repeats", "leading-zero", "white-black", "black-total", "one-more-color"]

_MOST_SHARING = 10  # The rows of a conflict share the time, but each may take a tenth of the rest.
_SAMPLE = 200  # Only a complete list of codes is of use here, so little time goes to a sample.
_OTHER_RULE_SHARE = 0.3  # Each other rule may take this share of the time left.


@dataclass(frozen=True, kw_only=True)
class Repair:
    """A change to one reply that would let some secret fit all the rows.

    If row number `row`, counted from 1, had been given `reply`, then `remaining` codes would fit.
    `candidates` lists them, the likeliest first, or is `None` if there are over 30.
    """

    row: int
    reply: Reply
    remaining: int
    candidates: tuple[str, ...] | None = None


@dataclass(frozen=True, kw_only=True)
class OtherRule:
    """A change to the rules under which the rows would fit. They would then be `position`.

    `rule` is one of these.

    - `"repeats"`: the secret may repeat a color.
    - `"leading-zero"`: the secret may start with 0.
    - `"white-black"`: each reply gives the whites first and the blacks second.
    - `"black-total"`: the second number of each reply includes the blacks.
    - `"one-more-color"`: the game has one more color.
    """

    rule: RuleChange
    position: Position


def repairs_of(
    position: Position, conflict: Sequence[int], deadline: Deadline
) -> tuple[Repair, ...]:
    """Find the repairs, the likeliest first.

    `conflict` holds the numbers of rows that cannot all be true. Any repair must change one of
    them, so no other row is tried.
    """
    game, rows = position.game, position.rows
    distances: dict[Repair, tuple[bool, int, int]] = {}
    for done, number in enumerate(conflict):
        guess, given = rows[number - 1]
        others = Candidates(game, rows[: number - 1] + rows[number:])
        if deadline.due():
            break
        share = 1 / min(len(conflict) - done, _MOST_SHARING)
        if not (others.is_walkable or others.find(deadline.stage(share), sample=_SAMPLE).complete):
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
            if other.find_first(1, deadline.stage(_OTHER_RULE_SHARE)).codes:
                yield OtherRule(rule=rule, position=position_of(other))


def _variations(
    game: Game, rows: Sequence[Row]
) -> Iterator[tuple[RuleChange, Game, Sequence[Row]]]:
    """Yield each change of rule that applies, with the game and the rows that it would give."""

    def reread(counts: Callable[[int, int], tuple[int, int]]) -> list[Row]:
        return [
            Row(guess, Reply(black, None) if white is None else Reply(*counts(black, white)))
            for guess, (black, white) in rows
        ]

    if not game.words:  # Weights and guesses may not suit a wider game, and rule nothing out.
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
