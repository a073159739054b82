"""The rules of the game, in plain Python. The C++ core is tested against `Game.score`."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NoReturn

from keypeg._errors import IllegalError, MalformedError, expect, is_whole, needs_pegs, quote
from keypeg._errors.messages import Remedy
from keypeg._model.presets import FALLOUT, LIST_PRESETS, NAMES, PRESETS
from keypeg._model.reply_rules import REPLY_RULES, USUAL_RULE, PegRule, chosen_rules
from keypeg._model.rows import BLANK as BLANK
from keypeg._model.rows import Reply
from keypeg._model.weights import Weights, weights_in_order

if TYPE_CHECKING:
    from keypeg._model.own_rule import OwnRule

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
MAX_PEGS = 64
MAX_COLORS = 64
MAX_WORDS = 100_000
SIGNS = "+-*/="  # Those that a word may hold beside digits, as an equation does.
FEW = 30  # Up to this many codes are listed in an answer.
# The fields that the first versions of the stored formats lack.
_PIECES = "guesses", "weights", "hard", "blanks"
_LATER_FIELDS = *(key for key, rule in REPLY_RULES.items() if not rule.in_first_formats), *_PIECES
_VARIANTS = "|".join(
    [
        "no repeats",
        "no leading zero",
        "blanks",
        "hard mode",
        *(r.name for r in REPLY_RULES.values()),
    ]
)


def default_symbols(colors: int) -> str:
    if colors > len(LETTERS):
        raise IllegalError(
            f"a game of {colors} colors has no usual symbols",
            remedy=Remedy("give them with {}", symbols=None),
        )
    return (
        "123456789"[:colors] if colors < 10 else "0123456789" if colors == 10 else LETTERS[:colors]
    )


@dataclass(frozen=True, repr=False)
class Game:
    """A game of `pegs` pegs and `colors` colors. A code is a string of its symbols.

    Symbols default to 1..9 for up to nine colors, 0..9 for ten, and letters beyond.
    Their order is the order of codes. Without `repeats` no secret has a color twice, and without
    `leading_zero` none starts with the symbol 0. `from_words` makes a game whose secrets are a
    list of `words`.

    A reply counts black and white, unless one of three rules is set. `black_only` leaves out the
    whites. `total_only` gives only their sum, as in Jotto, and tells a win apart. `per_slot` marks
    each peg, as in Wordle.

    `guesses` are legal guesses besides the secrets. `weights` are whole numbers that say how
    likely each secret is: a mapping, or a sequence in the order of `words` or else of `codes`.
    They are kept in the order of `codes`, and equal weights are kept as none. `hard` is Wordle's
    hard mode. With `blanks` a secret may have empty holes: `_` is then one more color, which
    `colors` and `symbols` include.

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

    def __post_init__(self) -> None:
        for name, most in ("pegs", MAX_PEGS), ("colors", MAX_COLORS):
            if not is_whole(count := getattr(self, name)) or not 1 <= int(count) <= most:
                raise IllegalError(f"a game has from 1 to {most} {name}, not {quote(count)}")
            object.__setattr__(self, name, int(count))
        for name in "repeats", "leading_zero", "hard", "blanks", *REPLY_RULES:
            object.__setattr__(self, name, bool(getattr(self, name)))
        if len(chosen := [rule.name for rule in chosen_rules(self)]) > 1:
            raise IllegalError(f"a game has one rule for replies, not {' and '.join(chosen)}")
        if self.hard and not self.rule.has_hard_mode:
            raise IllegalError(
                "hard mode needs replies with a mark on each peg",
                remedy=Remedy("use {}", per_slot=True),
            )
        given = tuple(self.words or ())
        object.__setattr__(self, "words", given)
        self._check_symbols()
        if given:
            object.__setattr__(self, "words", self._in_order(given, "word"))
            self._check_words()
        guesses = self._in_order(tuple(self.guesses or ()), "guess")
        object.__setattr__(self, "guesses", tuple(itertools.filterfalse(self.is_secret, guesses)))
        object.__setattr__(self, "weights", self._in_order_of_codes(self.weights, given))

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
        """The codes, each once and lowest first, if they have the game's length and symbols."""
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

    def _check_words(self) -> None:
        if not (self.repeats and self.leading_zero):
            for word in itertools.filterfalse(self._could_be, self.words):
                raise IllegalError(f"the word {quote(word)} breaks the game's other rules")

    def _in_order_of_codes(self, weights: Weights | None, words: tuple[str, ...]) -> Weights:
        if weights is None or len(weights) == 0:
            return ()
        if self.size > MAX_WORDS:
            raise IllegalError(f"a game with weights has at most {MAX_WORDS:,} secrets")
        given = words or tuple(self.codes())
        return weights_in_order(weights, given, self.codes(), self.parse_code)

    @cached_property
    def rule(self) -> PegRule:
        """The reply rule. Its own attributes and methods may change in any release."""
        return next(iter(chosen_rules(self)), USUAL_RULE)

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
        """Read a preset's name, or `5x8` followed by any of `no repeats`, `no leading zero`,
        `blanks`, `black only`, `total only`, `per slot` and `hard mode`. The name of `wordle`,
        `nerdle` or `mini-nerdle` may be followed by `hard mode`. The other arguments override the
        text.

        >>> game = Game.parse("mini-nerdle hard mode")
        >>> str(game), game.size
        ('mini-nerdle hard mode', 206)
        """
        name = text.strip().lower()
        words: tuple[str, ...] = ()
        weights: Weights = ()
        pattern = "([0-9]{1,6}) ?[x\u00d7] ?([0-9]{1,6})"
        pattern += f"((?:,? (?:{_VARIANTS}))*)"
        if found := re.fullmatch(pattern, name):
            pegs, colors, variants = int(found[1]), int(found[2]), found[3]
        elif preset := list_preset_in(name):
            words, weights = LIST_PRESETS[preset].load()
            own, variants = _symbols_of(words), f"per slot {name}"
            pegs, colors, symbols = len(words[0]), len(own), symbols or own
        elif name in PRESETS:
            pegs, colors, usual, _ = PRESETS[name]
            variants = "" if usual else "no repeats"
        elif name == FALLOUT:
            raise IllegalError("fallout needs its words: give the terminal's text or a word list")
        else:
            raise MalformedError(
                f"{quote(text)} is not a game; give pegs x colors, like 4x6, "
                f"or one of {', '.join(NAMES)}"
            )
        if black_only or total_only or per_slot:
            variants = re.sub("|".join(rule.name for rule in REPLY_RULES.values()), "", variants)
        return cls(
            pegs,
            colors,
            repeats="no repeats" not in variants if repeats is None else repeats,
            symbols=symbols,
            leading_zero="zero" not in variants if leading_zero is None else leading_zero,
            black_only="black" in variants if black_only is None else black_only,
            total_only="total" in variants if total_only is None else total_only,
            per_slot="slot" in variants if per_slot is None else per_slot,
            hard="hard" in variants,
            blanks="blanks" in variants,
            words=words,
            weights=weights,
        )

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
        """The game whose secrets are these words, put in capitals. They and any other `guesses`
        are its legal guesses. `weights` is a mapping, or a sequence in the order of `words`.

        By default a reply is a likeness: the number of letters in the right place.
        `total_only` or `per_slot` replaces that rule.

        >>> Game.from_words(["train", "brain", "paint"]).score("train", "brain")
        Reply(black=4, white=None)
        """
        listed, others = _in_capitals(words), _in_capitals(guesses)
        if not listed:
            raise IllegalError("a word game needs at least one word")
        symbols = _symbols_of(listed + others)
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
        """Any guessing game: `reply(guess, secret)` may give any hashable value.

        Codes may be any values. Answers name each by its `str`, which `original` turns back. The
        secrets and any other `guesses` are the legal guesses. `weights` is a mapping, or a sequence
        in the order of `secrets`.

        >>> game = Game.from_function(range(100), lambda a, b: (a < b) - (a > b))
        >>> game.score(50, 7), game.original("50")
        (-1, 50)
        """
        from keypeg._model.own_codes import NAME_BYTES, own_codes

        words, others, weights, rule = own_codes(secrets, reply, guesses, weights)
        return OwnGame(NAME_BYTES, words=words, guesses=others, weights=weights, own_rule=rule)

    def original(self, code: str) -> Any:
        """The code as it was given to `from_function`. In any other game, it is the string."""
        return self.parse_code(code)

    def __repr__(self) -> str:
        if preset_of(self):
            return f"<Game: {self}>" if self.guesses else f"Game.parse({str(self)!r})"
        usual = {"repeats": True, "leading_zero": True, "black_only": False, "words": ()}
        colors = self.colors - self.blanks
        if colors <= len(LETTERS):
            usual["symbols"] = default_symbols(colors)
        _, _, *rules = (game_data(self) | {"symbols": self.symbols[:colors]}).items()
        unusual = "".join(
            f", {name}={value!r}" for name, value in rules if value != usual.get(name)
        )
        return f"Game({self.pegs}, {colors}{unusual})"

    def __str__(self) -> str:
        """The rules, as `parse` reads them. Symbols are left out, and lists are only counted."""
        if preset := preset_of(self):
            return " ".join([preset, *pieces_of(self)])
        size = f"{self.pegs}x{self.colors - self.blanks}"
        if self.words:
            size = f"{len(self.words)} words of {self.pegs} letters"
        facts = ["no repeats"] * (not self.repeats) + ["no leading zero"] * (not self.leading_zero)
        return " ".join(filter(None, [size, *facts, self.rule.name, *pieces_of(self)]))

    @property
    def size(self) -> int:
        """The number of possible secrets."""
        if self.words:
            return len(self.words)
        count: int = self.colors**self.pegs if self.repeats else math.perm(self.colors, self.pegs)
        return count if self.leading_zero else count - count // self.colors

    def codes(self) -> Iterator[str]:
        """Every possible secret, lowest first. These and `guesses` are the legal guesses."""
        if self.words:
            return iter(self.words)
        return itertools.chain.from_iterable(
            map(
                self._codes_from,
                self.symbols if self.leading_zero else self.symbols.replace("0", ""),
            )
        )

    def _codes_from(self, first: str) -> Iterator[str]:
        if self.repeats:
            return map("".join, itertools.product(first, *[self.symbols] * (self.pegs - 1)))
        rests = itertools.permutations(self.symbols.replace(first, ""), self.pegs - 1)
        return (first + "".join(rest) for rest in rests)

    def is_secret(self, code: str) -> bool:
        """Whether the code could be the secret."""
        return code in self._word_set if self.words else self._could_be(code)

    def is_legal(self, code: str) -> bool:
        """Whether the code is a secret or one of `guesses`. Hard mode may bar it after a row."""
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
        return reply_to(self, self.parse_code(guess), secret)

    def parse_code(self, text: str) -> str:
        """Check a code's length and symbols, and put its letters in the game's case.

        A played row may hold what no secret could: repeats, a leading zero, `_` for a blank, or
        a word that is not listed. Those all pass. A word without accents stands for the listed
        word that has them, if there is only one.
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
        """Whether an unlisted word may have a symbol that no listed one has."""
        in_equation = symbol in "0123456789" + SIGNS and has_signs(self.symbols)
        return bool(self.words) and (symbol.isalpha() or in_equation)

    @cached_property
    def _accented(self) -> dict[str, str]:
        """The listed words by their spelling without accents, where no two share one."""
        if self.symbols.isascii():
            return {}
        import unicodedata

        bare = {ord(symbol): unicodedata.normalize("NFD", symbol) for symbol in self.symbols}
        bare = {own: text[0] for own, text in bare.items() if unicodedata.combining(text[-1])}
        alike: dict[str, list[str]] = {}
        for word in (*self.words, *self.guesses):
            alike.setdefault(word.translate(bare), []).append(word)
        return {plain: words[0] for plain, words in alike.items() if len(words) == 1}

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
        pairs = ((symbol.swapcase(), symbol) for symbol in self.symbols)
        return {
            ord(other): symbol
            for other, symbol in pairs
            if len(other) == 1 and other not in self.symbols
        }


class _OnlyWithPegs:
    """A field that such a game lacks. Whatever asks for it is about pegs, and so is refused."""

    def __get__(self, game: object, owner: type) -> NoReturn:
        raise needs_pegs()


def _lacking() -> Any:
    return field(default=_OnlyWithPegs(), init=False, compare=False)


@dataclass(frozen=True, repr=False, kw_only=True)
class OwnGame(Game):
    """Its `words` and `guesses` are the names of its codes, in the order they were given."""

    colors: int = _lacking()
    symbols: str = _lacking()
    own_rule: OwnRule

    def __post_init__(self) -> None:
        if self.hard:
            raise IllegalError("hard mode needs replies with a mark on each peg")
        object.__setattr__(self, "weights", self._in_order_of_codes(self.weights, self.words))

    def __repr__(self) -> str:
        return f"<Game: {self}>"

    def __str__(self) -> str:
        return " ".join([f"{self.size} codes with {self.own_rule.name}", *pieces_of(self)])

    @property
    def rule(self) -> Any:
        """The reply rule."""
        return self.own_rule

    def parse_code(self, text: object) -> str:
        """The name of a code, from either the code or its name."""
        if (name := str(text)) not in self.own_rule.codes:
            raise IllegalError(f"{quote(text)} is not one of the game's codes")
        return name

    def original(self, code: str) -> Any:
        """The code that has this name, as it was given."""
        return self.own_rule.codes[self.parse_code(code)]

    def score(self, guess: object, secret: object) -> Reply:
        """The reply that `guess` gets if the secret is `secret`."""
        return reply_to(self, self.parse_code(guess), self.parse_code(secret))


def list_preset_in(name: str) -> str:
    """The preset of a shipped list that a game's name, in small letters, stands for, or ""."""
    preset = re.sub(",? hard mode$", "", name)
    return preset if preset in LIST_PRESETS else ""


def preset_of(game: Game) -> str:
    """The preset whose shipped list, weights and rule the game has, or "". Hard mode and further
    guesses may be added."""
    for name, preset in LIST_PRESETS.items():
        if (game.pegs, len(game.words)) == preset[:2] and game.per_slot:
            return name if (game.words, game.weights) == preset.load() else ""
    return ""


def reply_to(game: Game, guess: str, secret: str) -> Reply:
    """`Game.score`, for codes that need no checking."""
    return game.rule.score(guess, secret)


def game_data(game: Game) -> dict[str, object]:
    """The game as JSON holds it. A stored game is matched whole, so a field that earlier formats
    lack is left out unless it is set."""
    data = {each.name: getattr(game, each.name) for each in fields(game)}
    return {name: value for name, value in data.items() if value or name not in _LATER_FIELDS}


def shown_data(game: Game) -> dict[str, object]:
    """`game_data` for an answer, where a preset's name stands for its long lists. A stored file
    holds the lists themselves, since a later release may ship others."""
    if not (preset := preset_of(game)):
        return game_data(game)
    lists = dict.fromkeys(["words", *["weights"] * bool(game.weights)])
    return game_data(game) | lists | {"preset": preset}


def format_level(game: Game) -> int:
    """What a stored format must know to hold the game: 0 for no more than its first version, 1 for
    total-only and per-slot replies, and 2 for guesses, weights, hard mode and blanks."""
    has_pieces = any(getattr(game, piece) for piece in _PIECES)
    return 2 if has_pieces else int(not game.rule.in_first_formats)


def pieces_of(game: Game) -> list[str]:
    """The game's blanks, hard mode, further guesses and weights, as its name has them. The name
    of a preset stands for its weights."""
    more = f"with {len(game.guesses):,} more guess{'es' * (len(game.guesses) > 1)}"
    named: dict[str, object] = {"blanks": game.blanks, "hard mode": game.hard, more: game.guesses}
    named["weighted"] = game.weights and not preset_of(game)
    return [name for name, is_set in named.items() if is_set]


def without_blanks(game: Game) -> Game:
    """The game of the colors alone, which is all that a writer has names for."""
    if not game.blanks:
        return game
    colors = game.colors - 1
    repeats = game.repeats or colors < game.pegs
    return Game(game.pegs, colors, repeats=repeats, symbols=game.symbols[:-1])


def with_guesses(game: Game, guesses: Iterable[str]) -> Game:
    """The game with these legal guesses too. Those of a word game may bring new letters."""
    if not game.words:
        return replace(game, guesses=(*game.guesses, *map(game.parse_code, guesses)))
    others = game.guesses + _in_capitals(guesses)
    symbols = _symbols_of(game.words + others)
    return replace(game, guesses=others, symbols=symbols, colors=len(symbols))


def with_secrets(game: Game, words: Sequence[str]) -> Game:
    """The word game with these secrets, which may bring new letters. Where there are weights, a new
    word gets their mean."""
    symbols = game.symbols + "".join(sorted(set("".join(words)) - set(game.symbols)))
    weights = {word: game.weight(word) for word in game.words} if game.weights else {}
    if weights:
        mean = max(1, sum(weights.values()) // len(weights))
        weights = {word: weights.get(word, mean) for word in words}
    return replace(game, words=tuple(words), weights=weights, symbols=symbols, colors=len(symbols))


def has_signs(symbols: str) -> bool:
    """Whether words of these symbols may be equations."""
    return not set(symbols).isdisjoint(SIGNS)


def _symbols_of(words: tuple[str, ...]) -> str:
    used = set("".join(words))
    if len(used) > MAX_COLORS:
        raise IllegalError(
            f"the words have {len(used)} different letters; the most is {MAX_COLORS}"
        )
    return LETTERS if used <= set(LETTERS) else "".join(sorted(used))


def _in_capitals(words: Iterable[str]) -> tuple[str, ...]:
    listed = words.split() if isinstance(words, str) else words
    return tuple(w.upper() if type(w) is str and w.isascii() else capitals(w) for w in listed)


def capitals(word: str) -> str:
    """The word in capitals, keeping its length."""
    expect(word, str)
    upper = word.upper()
    if len(upper) == len(word):
        return upper
    return "".join(char if len(char.upper()) > 1 else char.upper() for char in word)
