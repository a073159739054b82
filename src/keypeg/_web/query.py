"""A request's JSON, checked and turned into the library's values."""

from __future__ import annotations

import contextlib
import functools
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from keypeg._candidates.position import Position, reading_of, with_reading
from keypeg._errors import InputError, KeypegError, amend, quote
from keypeg._io import memory
from keypeg._lists import LISTS, read_with_lists
from keypeg._model.game import MAX_PEGS
from keypeg._model.presets import LIST_PRESETS
from keypeg._model.rows import Reply
from keypeg._notation import Reading, is_screen, read_rows
from keypeg._notation.sheet import MAX_ROWS
from keypeg._search.goal import Limit
from keypeg._search.strategies import NAMED, OPTIMAL

T = TypeVar("T")

MAX_SECONDS = 10  # No request may hold one of the server's few threads for longer.
_TABLE_BYTES = 128 << 20  # The memory for one search, kept small because several run at once.
_BOARD_KEYS = (
    "game symbols colors marks no_repeats no_leading_zero black_only total_only per_slot words "
    "guesses weights hard blanks length reply text rows answers"
).split()
_KINDS = {
    str: "a string",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


class FieldError(Exception):
    """Bad input, and the key of the request that holds it."""

    def __init__(self, field: str, error: KeypegError) -> None:
        super().__init__(str(error))
        self.field = field
        self.error = error


@contextlib.contextmanager
def in_field(field: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise FieldError(field, error) from None


class Query:
    def __init__(
        self, given: dict[str, Any], own_keys: str, *, for_page: bool, scored: bool = False
    ) -> None:
        self.for_page = for_page  # The page gets more keys than the API promises.
        self._given = given
        self._scored = scored  # Whether a `secret` gives the replies to the guesses in the text.
        self.stop = threading.Event()  # Set when the client leaves.
        self.jobs = 1
        self._position: Position | None = None
        for key in given.keys() - {*_BOARD_KEYS, *own_keys.split()}:
            raise FieldError(key[:40], InputError(f"{quote(key)} is not a key of this request"))

    def get(self, key: str, kind: type[T]) -> T | None:
        value = self._given.get(key)
        if value is not None and type(value) is not kind:
            raise FieldError(key, InputError(f"{key} must be {_KINDS[kind]}"))
        return value

    def flag(self, key: str) -> bool:
        return bool(self.get(key, bool))

    def count(self, key: str, most: int) -> int | None:
        number = self.get(key, int)
        if number is not None and not 1 <= number <= most:
            raise FieldError(key, InputError(f"{key} must be from 1 to {most}"))
        return number

    def code(self, key: str) -> str | None:
        """A code, which may be written as the request writes its rows."""
        reading, text = self.reading, self.get(key, str)
        with in_field(key):
            return reading.parse_code(text) if text else None

    def strings(self, key: str) -> list[str]:
        values = self.get(key, list) or []
        if len(values) > MAX_ROWS or not all(isinstance(value, str) for value in values):
            raise FieldError(key, InputError(f"{key} must be a list of up to {MAX_ROWS} strings"))
        return values

    def choice(self, key: str, choices: tuple[T, ...]) -> T:
        """The key's value, which must be one of the choices. The first choice is the default."""
        value = self._given.get(key)
        if value is not None and value not in choices:
            listed = ", ".join(map(str, choices))
            raise FieldError(key, InputError(f"{key} is one of {listed}, not {quote(value)}"))
        return choices[0] if value is None else choices[choices.index(value)]

    def strategy(self) -> str:
        return self.choice("strategy", (OPTIMAL, *NAMED))

    def tries(self) -> int | None:
        return self.count("tries", MAX_ROWS) or self.reading.tries

    def limit(self, default: float | None) -> Limit:
        seconds = self._given.get("seconds")
        if seconds is not None and not (
            type(seconds) in (int, float) and 0 <= seconds <= MAX_SECONDS
        ):
            raise FieldError("seconds", InputError(f"seconds must be from 0 to {MAX_SECONDS}"))
        seconds = default if seconds is None else seconds
        # A browser has little memory, and Jotto needs most of it for its table of replies.
        table = min(_TABLE_BYTES, memory.available() // 4)
        return Limit(seconds, jobs=self.jobs, memory=table, stop=self.stop)

    def countdown(self) -> Callable[[], float]:
        """Start a clock for work that is done in many steps. Calling it gives the seconds left."""
        end = time.monotonic() + MAX_SECONDS
        return lambda: 0 if self.stop.is_set() else max(0, end - time.monotonic())

    @property
    def reading(self) -> Reading:
        return reading_of(self.position)

    @property
    def position(self) -> Position:
        # In Python 3.11, cached_property would make every request wait for the one being read.
        self._position = self._position or self._read()
        return self._position

    def _read(self) -> Position:
        text, words = self.get("text", str) or "", self.get("words", str)
        if text and self._given.get("rows"):
            raise FieldError("rows", InputError("give the rows or a text, not both"))
        if words and not (text or self._given.get("rows")) and is_screen(words):
            self._given = {**self._given, "text": words, "words": None}  # A screen has rows too.
            return self._read()
        if len(marks := self.strings("marks")) not in (0, 2, 3):
            wanted = "give names for the black and white key pegs, and perhaps one for a miss"
            raise FieldError("marks", InputError(wanted))
        answers = self.get("answers", dict) or {}
        if not all(isinstance(value, str) for value in answers.values()):
            raise FieldError("answers", InputError("each of the answers must be a string"))
        length = self.count("length", MAX_PEGS)
        texts = {name: given for name in LISTS if (given := self.get(name, str)) is not None}
        secret = self.get("secret", str) if self._scored else None
        if secret is not None and self._given.get("rows"):
            raise FieldError("rows", InputError("with a secret, give the guesses as a text"))
        with in_field("text" if text else "words" if words else "game"):
            read = functools.partial(
                read_rows,
                text,
                self.get("game", str),
                repeats=False if self.flag("no_repeats") else None,
                symbols=self.get("symbols", str) or "",
                colors=self.strings("colors") or None,
                marks=marks or None,
                leading_zero=False if self.flag("no_leading_zero") else None,
                black_only=self.get("black_only", bool) or None,
                total_only=self.get("total_only", bool) or None,
                per_slot=self.get("per_slot", bool) or None,
                hard=self.flag("hard"),
                blanks=self.flag("blanks"),
                length=length,
                secret=secret,
                answers=answers,
                reply=self.choice("reply", (None, "black-white", "white-black", "black-total")),
            )
            reading = read_with_lists(read, texts, length, in_field)
        if self.for_page and reading.game.total_only and self.get("game", str) in LIST_PRESETS:
            reading = replace(reading, tries=None)  # Jotto has Wordle's list, but not its limit.
        with in_field("text" if text else "rows"):
            position = Position(reading.game, reading.rows or self._rows())
        return with_reading(position, reading)

    def _rows(self) -> Iterator[tuple[Any, tuple[Any, Any]]]:
        rows = self.get("rows", list) or []
        if len(rows) > MAX_ROWS:
            raise InputError(f"there are over {MAX_ROWS} rows")
        for number, row in enumerate(rows, 1):
            try:
                yield _row(row)
            except InputError as error:
                raise amend(error, row=number) from None


def _row(row: Any) -> tuple[Any, tuple[Any, Any]]:
    """A row with `slots` needs no counts, but may have them, as it does in an answer."""
    keys = row.keys() if isinstance(row, dict) else set()
    if keys == {"guess", "black", "white"}:
        return row["guess"], (row["black"], row["white"])
    if keys - {"black", "white"} != {"guess", "slots"}:
        raise InputError("a row has a guess, black and white, or else a guess and slots")
    reply = Reply.from_slots(row["slots"])
    if (row.get("black", reply.black), row.get("white", reply.white)) != tuple(reply):
        raise InputError(f"its black and white are not the counts of {reply}")
    return row["guess"], reply
