"""The reply rule of a game from `Game.from_function`."""

from __future__ import annotations

import enum
import reprlib
from array import array
from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import islice
from typing import Any, NoReturn

from keypeg._errors import (
    IllegalError,
    MalformedError,
    TooLargeError,
    needs_pegs,
    printable,
    quote,
)
from keypeg._model.rule_base import Rule

MAX_PAIRS = 25_000_000  # Python scores each pair of a guess and a secret, so they are limited.
MAX_REPLIES = 65_000  # The core numbers them in 16 bits.


class _Win(enum.Enum):
    """The winning reply, where the function has no one value that always and only means a win."""

    WIN = "win"

    def __repr__(self) -> str:
        return self.value

    __str__ = __repr__


class OwnRule(Rule[Hashable]):
    """A caller's reply function, as a table. The function is asked once about each pair of codes.

    `codes` maps the name of each legal guess to the caller's own value. The first `secrets` of them
    can be the secret. `table` has a row for each guess, with the number of each secret's reply.
    The function itself is not kept, so that the rule can be sent to another process.
    """

    name = "own replies"

    def __init__(
        self, codes: Mapping[str, Any], secrets: int, reply: Callable[[Any, Any], Hashable]
    ) -> None:
        if len(codes) * secrets > MAX_PAIRS:
            raise TooLargeError(
                f"{len(codes):,} guesses and {secrets:,} secrets make over {MAX_PAIRS:,} pairs, "
                "which is the most for a game that is made from a function"
            )
        self.codes, self.secrets = dict(codes), secrets
        self._place = {name: place for place, name in enumerate(codes)}
        self._number: dict[Hashable, int] = {}
        self._on_win: dict[str, Hashable] = {}  # What the function gives when a guess wins.
        self.table = [self._row(guess, reply) for guess in codes]
        self._check_wins()
        # The function's own winning reply is kept if there is only one, and it means nothing else.
        won = set(self._on_win.values())
        is_clear = len(won) == 1 and won.isdisjoint(self._number)
        self._win = won.pop() if is_clear else _Win.WIN
        self._number[self._win] = len(self._number)
        self._replies = [*self._number]
        for place in range(secrets):
            self.table[place][place] = self._number[self._win]

    def __getattr__(self, name: str) -> NoReturn:
        """Code that asks for what only a `PegRule` has needs pegs, so it gets a clear error."""
        raise AttributeError(name) if name.startswith("_") else needs_pegs()

    def _row(self, guess: str, function: Callable[[Any, Any], Hashable]) -> array[int]:
        """Make a guess's row of the table. The win gets the last number, which is not known yet, so
        its cell holds `MAX_REPLIES` for now."""
        row, numbers, played = array("H"), self._number, self.codes[guess]
        for secret, hidden in islice(self.codes.items(), self.secrets):
            try:
                reply = function(played, hidden)
            except Exception as error:
                fault = f"raised {type(error).__name__}: {printable(str(error))}"
                raise _fault(guess, secret, fault) from error
            try:
                hash(reply)
            except TypeError:
                fault = f"gave {_shown(reply)}, but a reply must be hashable, as a tuple is"
                raise _fault(guess, secret, fault) from None
            if guess == secret:
                self._on_win[guess] = reply
            row.append(MAX_REPLIES if guess == secret else numbers.setdefault(reply, len(numbers)))
            if len(numbers) > MAX_REPLIES:
                raise TooLargeError(
                    f"the reply function gives over {MAX_REPLIES:,} different replies"
                )
        return row

    def _check_wins(self) -> None:
        """Require that no other secret gives a guess the reply that it gets when it wins. This also
        ensures that any two secrets can be told apart."""
        for guess, reply in self._on_win.items():
            row = self.table[self._place[guess]]
            if reply not in self._number or self._number[reply] not in row:
                continue
            other = [*self.codes][row.index(self._number[reply])]
            if all(self._given(each, guess) == self._given(each, other) for each in self.codes):
                fault = f"no guess tells the secrets {guess} and {other} apart"
            else:
                fault = f"the guess {guess} gets {_shown(reply)} from the secret {other} too"
            raise IllegalError(
                f"{fault}, so a win would not show; let the reply function give something else "
                "when the guess is the secret"
            )

    def _given(self, guess: str, secret: str) -> int | None:
        """Return the number of the function's reply, or `None` if only wins get that reply."""
        if guess == secret:
            return self._number.get(self._on_win[guess])
        return self.table[self._place[guess]][self._place[secret]]

    def score(self, guess: str, secret: str) -> Hashable:
        if self._place[secret] >= self.secrets:
            raise IllegalError(f"{secret} is not one of the secrets")
        return self._replies[self.table[self._place[guess]][self._place[secret]]]

    def replies(self, pegs: int) -> Sequence[Hashable]:
        return self._replies

    def wins(self, pegs: int, reply: Hashable) -> bool:
        return self._number[reply] == len(self._replies) - 1

    def order(self, reply: Hashable) -> tuple[Any, ...]:
        return (self._number[reply],)

    def checked(self, pegs: int, reply: Any) -> Hashable:
        try:
            return self._replies[self._number[reply]]
        except (KeyError, TypeError):
            raise IllegalError(f"{_shown(reply)} is not a reply of this game") from None

    def checked_for(self, pegs: int, guess: str, reply: Any) -> Hashable:
        if guess in self._on_win and self._on_win[guess] == reply:
            return self._win
        return self.checked(pegs, reply)

    def parse(self, pegs: int, text: str) -> Hashable:
        if len(found := [reply for reply in self._replies if str(reply) == text]) != 1:
            raise MalformedError(f"{quote(text)} does not name one reply of this game")
        return found[0]


def _shown(reply: object) -> str:
    return printable(reprlib.repr(reply))


def _fault(guess: str, secret: str, fault: str) -> IllegalError:
    return IllegalError(
        f"for the guess {guess} and the secret {secret}, the reply function {fault}"
    )
