"""The codes of a game from `Game.from_function`, which are any values and have no pegs."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NoReturn

from keypeg._errors import IllegalError, TooLargeError, needs_pegs, quote
from keypeg._model.own_rule import OwnRule
from keypeg._model.weights import Weights, weights_in_order

MAX_CODES = 100_000  # This limit also ends an iterable that would go on for ever.
NAME_BYTES = 3  # The core knows each code by its place in the list, written in this many bytes.


class _OnlyWithPegs:
    """A field that such a game lacks. Code that reads it needs pegs, so it gets a clear error."""

    def __get__(self, game: object, owner: type) -> NoReturn:
        raise needs_pegs()


def _lacking() -> Any:
    return field(default=_OnlyWithPegs(), init=False, compare=False)


@dataclass(frozen=True, repr=False, kw_only=True)
class OwnCodes:
    """Replaces the members of `Game` that assume pegs.

    The game's `words` and `guesses` are the names of its codes, in the order given.
    """

    colors: int = _lacking()
    symbols: str = _lacking()
    own_rule: OwnRule

    def _check_codes(self, words: tuple[str, ...]) -> None:
        """`own_codes` has checked them already."""

    def __repr__(self) -> str:
        return f"<Game: {self}>"

    def _size_name(self) -> str:
        """The rule's name follows this, as in "7 codes with own replies"."""
        return f"{self.own_rule.secrets} codes with"

    @property
    def rule(self) -> Any:
        """The reply rule."""
        return self.own_rule

    def parse_code(self, text: object) -> str:
        """Return a code's name, given either the code or its name."""
        if (name := str(text)) not in self.own_rule.codes:
            raise IllegalError(f"{quote(text)} is not one of the game's codes")
        return name

    def original(self, code: str) -> Any:
        """The code that has this name, as it was given."""
        return self.own_rule.codes[self.parse_code(code)]

    def score(self, guess: object, secret: object) -> Any:
        """The reply that `guess` gets if the secret is `secret`."""
        return self.own_rule.score(self.parse_code(guess), self.parse_code(secret))


def own_codes(
    secrets: Iterable[Any],
    reply: Callable[[Any, Any], Hashable],
    guesses: Iterable[Any],
    weights: Weights,
) -> tuple[tuple[str, ...], tuple[str, ...], Weights, OwnRule]:
    """Return the secrets' names, the further guesses' names, the weights and the reply rule."""
    if not callable(reply):
        raise IllegalError(f"the reply is a function of a guess and a secret, not {quote(reply)}")
    codes: dict[str, Any] = {}
    if not (given := _add_by_name(codes, secrets, "secrets")):
        raise IllegalError("a game needs at least one secret")
    words = tuple(codes)
    _add_by_name(codes, guesses, "guesses")
    if not isinstance(weights, Mapping):
        weights = _listed(weights, "weights")
    if weights:  # They are checked first, since the table of replies is slow to make.
        weights = weights_in_order(weights, given, words, str)
    return words, tuple(codes)[len(words) :], weights, OwnRule(codes, len(words), reply)


def _add_by_name(known: dict[str, Any], codes: Iterable[Any], what: str) -> list[str]:
    """Add some codes to those that are known, and return their names."""
    names = []
    for code in _listed(codes, what):
        if not (name := str(code)):
            raise IllegalError(f"the code {code!r} has no name, since str gives nothing for it")
        if (other := known.setdefault(name, code)) is not code and other != code:
            raise IllegalError(f"the codes {other!r} and {code!r} have the same name, {name}")
        names.append(name)
    return names


def _listed(items: Iterable[Any], what: str) -> list[Any]:
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise IllegalError(f"the {what} are a list, not {quote(items)}")
    listed = list(islice(items, MAX_CODES + 1))
    if len(listed) > MAX_CODES:
        raise TooLargeError(f"a game that is made from a function has at most {MAX_CODES:,} {what}")
    return listed
