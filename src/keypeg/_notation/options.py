"""The arguments of `read_rows`, and the checks on the names that they give."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from keypeg._errors import IllegalError, InputError, expect, quote
from keypeg._model.game import Game
from keypeg._model.reply_rules import REPLY_RULES, chosen_rules
from keypeg._model.weights import Weights
from keypeg._notation.settle.convention import Order
from keypeg._notation.sheet import Known, known_of

_LONGEST_NAME = 40


class Options(NamedTuple):
    """`read_rows` explains each of these. A rule that is `None` is left to the game or the text."""

    game: Game | str | None = None
    repeats: bool | None = None
    symbols: str = ""
    leading_zero: bool | None = None
    black_only: bool | None = None
    total_only: bool | None = None
    per_slot: bool | None = None
    hard: bool = False
    blanks: bool = False
    reply: Order | None = None
    colors: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    words: Sequence[str] | None = None
    length: int | None = None
    guesses: Sequence[str] = ()
    weights: Weights = ()
    answers: Mapping[str, str] = {}

    @property
    def rules(self) -> dict[str, Any]:
        """The options that `Game.parse` takes."""
        names = "repeats", "symbols", "leading_zero", *REPLY_RULES
        return {name: getattr(self, name) for name in names}

    def parse_game(self, name: str) -> Game:
        return Game.parse(name, **self.rules)

    @property
    def is_exact_game(self) -> bool:
        """Whether the caller gave a `Game`, whose rules the text may not change."""
        return isinstance(self.game, Game) and self.words is None

    @property
    def allows_shipped_list(self) -> bool:
        """Whether the game could still be Wordle or Nerdle, because no option contradicts them."""
        has_other_rules = self._replace(per_slot=None).rules != Options().rules
        contradicts = has_other_rules or self.colors or self.reply or self.blanks
        return self.per_slot is not False and not contradicts

    def sets_reply_rule(self, game: Game | None) -> bool:
        """Whether the options or the named game decide the kind of reply, so the text does not."""
        is_set = any(getattr(self, rule) is not None for rule in REPLY_RULES)
        return bool(is_set or self.reply or (game and game.rule.key and not game.words))

    def known(self, game: Game | None) -> Known:
        known = known_of(game) if game else Known(symbols=self.symbols)
        rule = next(iter(chosen_rules(self)), known.rule)
        has_order = bool(self.reply)
        return known._replace(rule=rule, colors=self.colors, marks=self.marks, ordered=has_order)


def checked_marks(given: Sequence[str]) -> tuple[str, ...]:
    marks = checked_names(given, "marks")
    if len(marks) not in (2, 3):
        raise InputError("marks are two or three names: for black, for white, and for a miss")
    if not marks[2:] and any(map(str.isdecimal, marks)):
        raise InputError("a number can name a mark only if all three are named")
    return marks


def checked_names(given: Sequence[str], what: str) -> tuple[str, ...]:
    expect(given, list, tuple)
    for name in given:
        expect(name, str)
    if what == "colors" and given[1:]:  # A list of colors may end with "white and black".
        last = re.sub(r"(?i)^\s*(?:and|&) ", "", given[-1])
        given = [*given[:-1], *re.split("(?i) (?:and|&) ", last)]
    names: dict[str, str] = {}
    for name in given:
        name = " ".join(name.split())
        if not name.isprintable() or not 0 < len(name) <= _LONGEST_NAME or set(name) & set(",;="):
            raise IllegalError(f"{quote(name)} cannot be a name among the {what}")
        if name.casefold() in names:
            raise IllegalError(f"{quote(name)} is given twice among the {what}")
        names[name.casefold()] = name
    return tuple(names.values())
