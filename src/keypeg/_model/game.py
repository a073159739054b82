"""`Game` holds the rules of a game, in plain Python. The core is tested against `Game.score`."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field, fields
from functools import cached_property
from typing import Any

from keypeg._errors import IllegalError, expect, is_whole, quote
from keypeg._errors.messages import Remedy
from keypeg._model.game_names import fields_named
from keypeg._model.own_codes import NAME_BYTES, OwnCodes, own_codes
from keypeg._model.presets import LIST_PRESETS
from keypeg._model.reply_rules import NAMED_RULES, REPLY_RULES, USUAL_RULE, chosen_rules
from keypeg._model.rows import BLANK, Reply
from keypeg._model.rule_base import PegRule
from keypeg._model.symbols import (
    LETTERS,
    MAX_COLORS,
    SIGNS,
    by_plain_spelling,
    capitals,
    default_symbols,
    has_signs,
    in_capitals,
    other_case,
    symbols_of,
)
from keypeg._model.weights import Weights, weights_in_order

MAX_PEGS = 64
MAX_WORDS = 100_000  # This limits each list that a game holds: its words, guesses and weights.
FEW = 30  # Up to this many codes are listed in an answer.


@dataclass(frozen=True, repr=False)
class Game:
    """The rules of a game in which a secret code has `pegs` pegs, each of one of `colors` colors.

    A code is a string with a symbol for each peg. `Game.parse` makes a game from its name,
    `from_words` from a list of `words`, and `from_function` from any secrets and replies.

    - `symbols` has a character for each color, in the order in which codes are sorted. The default
      is 1 to 9 for up to nine colors, 0 to 9 for ten, and letters for more.
    - Without `repeats`, no secret has a color twice. Without `leading_zero`, none starts with 0.
    - With `blanks`, a secret may have empty holes, written `_`. The blank is then one more color,
      which `colors` and `symbols` include.
    - `guesses` are codes that may be guessed although they cannot be the secret.
    - `weights` are whole numbers that say how likely each secret is. Give a mapping, or a sequence
      in the order of `words` or else of `codes()`. The game keeps them in the order of `codes()`,
      and keeps none if they are all equal.
    - `hard` is Wordle's hard mode, in which a guess must use every green and yellow so far.

    A reply counts black and white, unless one of these three rules is set.

    - `black_only` counts only the pegs that are in the right place.
    - `total_only` counts the pegs in common, wherever they are, as in Jotto.
    - `per_slot` gives each peg a mark of its own, as in Wordle.

    >>> Game(4, 6).score("1122", "1234")
    Reply(black=1, white=1)
    >>> Game(4, 6, total_only=True).score("1122", "2121")
    Reply.from_total(4)
    >>> Game(4, 6, per_slot=True).score("1122", "1234")
    Reply.from_slots('g-y-')
    >>> Game.parse("bulls-and-cows").size
    5040
    """

    pegs: int
    colors: int
    _: KW_ONLY
    repeats: bool = True
    symbols: str = ""
    leading_zero: bool = True
    black_only: bool = False
    total_only: bool = False
    per_slot: bool = False
    words: tuple[str, ...] = field(default=(), hash=False)
    guesses: tuple[str, ...] = field(default=(), hash=False)
    weights: Weights = field(default=(), hash=False)
    hard: bool = False
    blanks: bool = False
    _flagless_rules: tuple[str, ...] = ()  # `parse` names here any rule with no field of its own.

    def __post_init__(self) -> None:
        for name in "repeats", "leading_zero", "hard", "blanks", *REPLY_RULES:
            object.__setattr__(self, name, bool(getattr(self, name)))
        if len(chosen := [rule.name for rule in self._chosen_rules]) > 1:
            raise IllegalError(f"a game has one rule for replies, not {' and '.join(chosen)}")
        if self.hard and not self.rule.has_hard_mode:
            raise IllegalError(
                "hard mode needs replies with a mark on each peg",
                remedy=Remedy("use {}", per_slot=True),
            )
        given = tuple(self.words or ())
        self._check_codes(given)
        object.__setattr__(self, "weights", self._in_order_of_codes(self.weights, given))

    def _check_codes(self, words: tuple[str, ...]) -> None:
        for name, most in ("pegs", MAX_PEGS), ("colors", MAX_COLORS):
            if not is_whole(count := getattr(self, name)) or not 1 <= int(count) <= most:
                raise IllegalError(f"a game has from 1 to {most} {name}, not {quote(count)}")
            object.__setattr__(self, name, int(count))
        object.__setattr__(self, "words", words)
        self._check_symbols()
        object.__setattr__(self, "words", self._in_order(words, "word"))
        if not (self.repeats and self.leading_zero):
            for word in itertools.filterfalse(self._could_be, self.words):
                raise IllegalError(f"the word {quote(word)} breaks the game's other rules")
        guesses = self._in_order(tuple(self.guesses or ()), "guess")
        object.__setattr__(self, "guesses", tuple(itertools.filterfalse(self.is_secret, guesses)))

    def _check_symbols(self) -> None:
        expect(self.symbols, str)
        object.__setattr__(self, "symbols", self.symbols or default_symbols(self.colors))
        if len(self.symbols) != self.colors:
            raise IllegalError(
                f"{quote(self.symbols)} is {len(self.symbols)} symbols, for {self.colors} colors"
            )
        if self.blanks and self.words:
            raise IllegalError("a word has no empty holes, so a word game cannot have blanks")
        if self.blanks and not self.symbols[1:].endswith(BLANK):
            if self.colors == MAX_COLORS:
                raise IllegalError(f"a game with blanks has at most {MAX_COLORS - 1} colors")
            object.__setattr__(self, "symbols", self.symbols + BLANK)
            object.__setattr__(self, "colors", self.colors + 1)
        if not self.repeats and self.colors < self.pegs:
            raise IllegalError(f"{self.pegs} pegs without repeats need at least {self.pegs} colors")
        barred = ",;\"'" + "=" * (not self.words) + BLANK * (not self.blanks)
        for symbol in self.symbols:
            if not symbol.isprintable() or symbol.isspace() or symbol in barred:
                raise IllegalError(f"{quote(symbol)} cannot be a symbol")
            if self.symbols.count(symbol) > 1:
                raise IllegalError(f"the symbol {quote(symbol)} is given twice")
        if not self.leading_zero and ("0" not in self.symbols or self.colors == 1):
            raise IllegalError(
                f"no leading zero needs 0 and some other symbol, and the symbols are {self.symbols}"
            )

    def _in_order(self, codes: tuple[str, ...], noun: str) -> tuple[str, ...]:
        """Check the codes' length and symbols, and return them sorted, without duplicates."""
        if len(codes) > MAX_WORDS:
            raise IllegalError(f"a game lists at most {MAX_WORDS:,} words")
        for code in codes:
            if type(code) is not str:
                expect(code, str)
            if len(code) != self.pegs:
                raise IllegalError(
                    f"the {noun} {quote(code)} has {len(code)} letters, "
                    f"but the game has {self.pegs}"
                )
        if not self._symbol_set.issuperset("".join(codes)):
            odd = next(code for code in codes if not self._symbol_set.issuperset(code))
            raise IllegalError(f"the {noun} {quote(odd)} breaks the game's other rules")
        if list(self.symbols) == sorted(self.symbols):
            return tuple(sorted(dict.fromkeys(codes)))
        order = {ord(symbol): color for color, symbol in enumerate(self.symbols)}
        return tuple(sorted(set(codes), key=lambda code: code.translate(order)))

    def _in_order_of_codes(self, weights: Weights | None, words: tuple[str, ...]) -> Weights:
        if weights is None or len(weights) == 0:
            return ()
        if self.size > MAX_WORDS:
            raise IllegalError(f"a game with weights has at most {MAX_WORDS:,} secrets")
        given = words or tuple(self.codes())
        return weights_in_order(weights, given, self.codes(), self.parse_code)

    @property
    def _chosen_rules(self) -> list[PegRule]:
        return chosen_rules(self) + [NAMED_RULES[name] for name in self._flagless_rules]

    @cached_property
    def rule(self) -> PegRule:
        """The rule for replies. Its own attributes and methods may change in any release."""
        return next(iter(self._chosen_rules), USUAL_RULE)

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        repeats: bool | None = None,
        symbols: str = "",
        leading_zero: bool | None = None,
        black_only: bool | None = None,
        total_only: bool | None = None,
        per_slot: bool | None = None,
    ) -> Game:
        """Make a game from its name. Any other argument that is given overrides the name.

        A name is a preset, such as `classic` or `wordle`, or else pegs and colors, such as `5x8`.
        Pegs and colors may be followed by any of `no repeats`, `no leading zero`, `blanks`,
        `black only`, `total only`, `per slot` and `hard mode`. The presets `wordle`, `nerdle` and
        `mini-nerdle` may be followed by `hard mode`.

        >>> game = Game.parse("mini-nerdle hard mode")
        >>> str(game), game.size
        ('mini-nerdle hard mode', 206)
        """
        named = fields_named(text)
        given = {"black_only": black_only, "total_only": total_only, "per_slot": per_slot}
        if any(given.values()):
            named |= dict.fromkeys(REPLY_RULES, False) | {"_flagless_rules": ()}
        given |= {"repeats": repeats, "leading_zero": leading_zero}
        named |= {name: value for name, value in given.items() if value is not None}
        if symbols:
            named["symbols"] = symbols
        return cls(**named)

    @classmethod
    def from_words(
        cls,
        words: Iterable[str],
        *,
        black_only: bool = True,
        total_only: bool = False,
        per_slot: bool = False,
        guesses: Iterable[str] = (),
        weights: Weights = (),
        hard: bool = False,
    ) -> Game:
        """Make a game whose secrets are these words, which are put in capitals.

        The legal guesses are the words and any further `guesses`. `weights` is a mapping, or a
        sequence in the order of `words`. A reply counts the letters that are in the right place,
        unless `total_only` or `per_slot` is set. `Game` explains each argument.

        >>> Game.from_words(["train", "brain", "paint"]).score("train", "brain")
        Reply(black=4, white=None)
        """
        listed, others = in_capitals(words), in_capitals(guesses)
        if not listed:
            raise IllegalError("a word game needs at least one word")
        symbols = symbols_of(listed + others)
        if len(listed[0]) > MAX_PEGS:
            raise IllegalError(f"the word {quote(listed[0])} has over {MAX_PEGS} letters")
        return cls(
            len(listed[0]),
            len(symbols),
            symbols=symbols,
            black_only=black_only and not (total_only or per_slot),
            total_only=total_only,
            per_slot=per_slot,
            words=listed,
            guesses=others,
            weights=weights,
            hard=hard,
        )

    @staticmethod
    def from_function(
        secrets: Iterable[Any],
        reply: Callable[[Any, Any], Hashable],
        *,
        guesses: Iterable[Any] = (),
        weights: Weights = (),
    ) -> Game:
        """Make any guessing game, from its secrets and a function `reply(guess, secret)`.

        Codes may be any values, and replies any hashable values. Answers name each code by its
        `str`, and `original` turns such a name back into the code. The legal guesses are the
        secrets and any further `guesses`. `weights` is a mapping, or a sequence in the order of
        `secrets`.

        >>> game = Game.from_function(range(100), lambda a, b: (a < b) - (a > b))
        >>> game.score(50, 7), game.original("50")
        (-1, 50)
        """
        words, others, weights, rule = own_codes(secrets, reply, guesses, weights)
        return OwnGame(NAME_BYTES, words=words, guesses=others, weights=weights, own_rule=rule)

    def original(self, code: str) -> Any:
        """Return a code as it was given to `from_function`. In other games it stays a string."""
        return self.parse_code(code)

    def __repr__(self) -> str:
        if preset_of(self):
            return f"<Game: {self}>" if self.guesses else f"Game.parse({str(self)!r})"
        usual = {each.name: each.default for each in fields(self) if each.kw_only}
        colors = self.colors - self.blanks
        if colors <= len(LETTERS):
            usual["symbols"] = default_symbols(colors)
        own = {name: getattr(self, name) for name in usual} | {"symbols": self.symbols[:colors]}
        unusual = "".join(f", {name}={own[name]!r}" for name in own if own[name] != usual[name])
        return f"Game({self.pegs}, {colors}{unusual})"

    def __str__(self) -> str:
        """The game's name, as `parse` reads it. It leaves out symbols, and only counts lists."""
        if preset := preset_of(self):
            return " ".join([preset, *pieces_of(self)])
        facts = ["no repeats"] * (not self.repeats) + ["no leading zero"] * (not self.leading_zero)
        return " ".join(filter(None, [self._size_name(), *facts, self.rule.name, *pieces_of(self)]))

    def _size_name(self) -> str:
        if self.words:
            return f"{len(self.words)} words of {self.pegs} letters"
        return f"{self.pegs}x{self.colors - self.blanks}"

    @property
    def size(self) -> int:
        """The number of possible secrets."""
        if self.words:
            return len(self.words)
        count: int = self.colors**self.pegs if self.repeats else math.perm(self.colors, self.pegs)
        return count if self.leading_zero else count - count // self.colors

    def codes(self) -> Iterator[str]:
        """Yield every possible secret, lowest first. These and `guesses` are the legal guesses."""
        if self.words:
            return iter(self.words)
        firsts = self.symbols if self.leading_zero else self.symbols.replace("0", "")
        return itertools.chain.from_iterable(map(self._codes_from, firsts))

    def _codes_from(self, first: str) -> Iterator[str]:
        if self.repeats:
            return map("".join, itertools.product(first, *[self.symbols] * (self.pegs - 1)))
        rests = itertools.permutations(self.symbols.replace(first, ""), self.pegs - 1)
        return (first + "".join(rest) for rest in rests)

    def is_secret(self, code: str) -> bool:
        """Whether the code could be the secret."""
        return code in self._word_set if self.words else self._could_be(code)

    def is_legal(self, code: str) -> bool:
        """Whether the code may be guessed, leaving hard mode aside."""
        return self.is_secret(code) or code in self._guess_set

    def weight(self, code: str) -> int:
        """A secret's weight, which is 1 in a game without weights. Any other code has 0."""
        return self._weight_of.get(code, 0) if self.weights else int(self.is_secret(code))

    def _could_be(self, code: str) -> bool:
        used = set(code)
        fits = len(code) == self.pegs and used <= self._symbol_set
        return (
            fits
            and (self.repeats or len(used) == self.pegs)
            and (self.leading_zero or code[0] != "0")
        )

    def score(self, guess: str, secret: str) -> Reply:
        """The reply that `guess` gets if the secret is `secret`."""
        if BLANK in (secret := self.parse_code(secret)) and not self.blanks:
            raise IllegalError(f"a secret has no blank, but {secret} does")
        return self.rule.score(self.parse_code(guess), secret)

    def parse_code(self, text: str) -> str:
        """Check a code's length and symbols, and put its letters in the game's case.

        A player may have guessed a code that could not be the secret. So this accepts repeats, a
        leading zero, `_` for a blank and unlisted words in any game. A word without its accents
        becomes the listed word that has them, if there is only one.
        """
        if not isinstance(text, str):
            raise IllegalError(
                f"a code is a string, like {self.symbols[0] * self.pegs!r}, not {quote(text)}"
            )
        code = text if self._symbol_set.issuperset(text) else text.translate(self._other_case)
        if self.words and code not in self._word_set:
            code = capitals(code)
            code = code if self.is_legal(code) else self._accented.get(code, code)
        for symbol in code:
            if not (symbol in self._symbol_set or symbol == BLANK or self._may_spell(symbol)):
                raise IllegalError(
                    f"{quote(symbol)} in {quote(text)} is not one of the symbols {self.symbols}"
                )
        if len(code) != self.pegs:
            pegs = f"{len(code)} {'letter' if self.words else 'peg'}{'s' * (len(code) != 1)}"
            raise IllegalError(f"{quote(text)} has {pegs}, but the game has {self.pegs}")
        return code

    def _may_spell(self, symbol: str) -> bool:
        """Whether a player's word may hold this symbol, which is not among the game's own."""
        in_equation = symbol in "0123456789" + SIGNS and has_signs(self.symbols)
        return bool(self.words) and (symbol.isalpha() or in_equation)

    @cached_property
    def _accented(self) -> dict[str, str]:
        return by_plain_spelling((*self.words, *self.guesses), self.symbols)

    @cached_property
    def _weight_of(self) -> dict[str, int]:
        assert not isinstance(self.weights, Mapping)
        return dict(zip(self.codes(), self.weights, strict=True))

    @cached_property
    def _guess_set(self) -> frozenset[str]:
        return frozenset(self.guesses)

    @cached_property
    def _word_set(self) -> frozenset[str]:
        return frozenset(self.words)

    @cached_property
    def _symbol_set(self) -> frozenset[str]:
        return frozenset(self.symbols)

    @cached_property
    def _other_case(self) -> dict[int, str]:
        return other_case(self.symbols)


@dataclass(frozen=True, repr=False)
class OwnGame(OwnCodes, Game):
    """A game from `Game.from_function`. `OwnCodes` has everything that sets it apart."""


def preset_of(game: Game) -> str:
    """Name the preset, such as `wordle`, whose list, weights and rule the game has, or return "".
    Hard mode and further guesses make no difference."""
    for name, preset in LIST_PRESETS.items():
        if (game.pegs, len(game.words)) == preset[:2] and game.per_slot:
            return name if (game.words, game.weights) == preset.load() else ""
    return ""


def pieces_of(game: Game) -> list[str]:
    """Return the phrases in a game's name for its blanks, hard mode, further guesses and weights.
    A preset's own weights go unmentioned."""
    more = f"with {len(game.guesses):,} more guess{'es' * (len(game.guesses) > 1)}"
    named: dict[str, object] = {"blanks": game.blanks, "hard mode": game.hard, more: game.guesses}
    named["weighted"] = game.weights and not preset_of(game)
    return [name for name, is_set in named.items() if is_set]
