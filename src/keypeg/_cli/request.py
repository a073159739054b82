"""What the common options ask for: the text, its reading, the position and the limit."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

import keypeg
from keypeg._errors import InputError, TooLargeError, amend
from keypeg._errors.messages import Note, Remedy
from keypeg._io import files
from keypeg._lists import LISTS, MAX_LIST, read_with_lists
from keypeg._model.reply_rules import REPLY_RULES
from keypeg._notation import MAX_TEXT, Reading, join_arguments, read_rows


@dataclass(frozen=True, eq=False, repr=False)  # Generating those two would slow start-up.
class Request:
    """The common options, as given."""

    rows: tuple[str, ...]
    game: str | None
    symbols: str
    colors: tuple[str, ...] | None
    marks: tuple[str, ...] | None
    no_repeats: bool
    no_leading_zero: bool
    black_only: bool
    total_only: bool
    per_slot: bool
    words: str | None
    guesses: str | None
    weights: str | None
    hard: bool
    blanks: bool
    length: int | None
    file: str | None
    encoding: str | None
    reply: Literal["black-white", "white-black", "black-total"] | None
    seconds: float | None
    jobs: int | None
    memory: int | None
    as_json: bool

    @functools.cached_property
    def reading(self) -> Reading:
        try:
            if [self.file, *self.lists.values()].count("-") > 1:
                first, second, *_ = (n for n in ("file", *LISTS) if getattr(self, n) == "-")
                raise InputError(f"--{first} and --{second} cannot both read standard input")
            texts = {name: self._file_text(path, MAX_LIST) for name, path in self.lists.items()}
            reading = read_with_lists(self.read, texts, self.length, self._blame, self._source)
        except InputError as error:
            self.check_arguments()
            if self._guessed and not error.reason.isascii():
                remedy = Remedy(f"if the text is not {self._guessed[0]}, give {{}}", encoding=None)
                amend(error, remedy=remedy)
            raise
        if not reading.rows and not reading.game.words:
            self.check_arguments()
        if self._guessed and (reading.game.words or not reading.rows):
            remedy = Remedy("{} names another encoding", encoding=None)
            note = Note(f"The text is read as {self._guessed[0]}.", remedy=remedy)
            reading = replace(reading, notes=(*reading.notes, note))
        return reading

    @functools.cached_property
    def _guessed(self) -> list[str]:
        """The encodings that had to be guessed for the files read so far."""
        return []

    @property
    def lists(self) -> dict[str, str]:
        """The path of each list that is given."""
        return {name: path for name in LISTS if (path := getattr(self, name)) is not None}

    @property
    def rules(self) -> dict[str, Any]:
        """The fields of `Game` that the flags set."""
        barred = [name for name in ("repeats", "leading_zero") if getattr(self, f"no_{name}")]
        chosen = [name for name in (*REPLY_RULES, "hard", "blanks") if getattr(self, name)]
        return dict.fromkeys(barred, False) | dict.fromkeys(chosen, True)

    @contextlib.contextmanager
    def _blame(self, name: str) -> Iterator[None]:
        try:
            yield
        except (InputError, TooLargeError) as error:
            raise amend(error, f"in {self._source(name)}") from None

    def _source(self, name: str) -> str:
        return files.name_of(self.lists[name])

    def _file_text(self, path: str, characters: int = MAX_TEXT) -> str:
        most = 4 * characters + 4  # Enough bytes in any encoding.
        return files.read_text(path, most, self.encoding, self._guessed.append)

    def check_arguments(self) -> None:
        """Refuse an argument that is no row but belongs to an option, such as `5x8` without -g."""
        if self.rows:
            from keypeg._cli.suggestions import misplaced_argument

            if advice := misplaced_argument(self.rows):
                raise InputError(advice) from None

    @functools.cached_property
    def text(self) -> str:
        """The rows as written, in the file and then the arguments."""
        texts = [] if self.file is None else [self._file_text(self.file)]
        texts += [join_arguments(self.rows)] * bool(self.rows)
        return "\n".join(texts)

    def read(self, **more: Any) -> Reading:
        """Read the text. At a terminal, ask the user about anything in it that is in doubt."""
        try:
            return self._read(**more)
        except InputError as error:
            from keypeg._cli import asking

            if not error.questions or self.as_json or not asking.can_ask():
                raise
            self.check_arguments()
            return asking.read_asking(lambda: self._read(**more), self.text, self._answers)

    @functools.cached_property
    def _answers(self) -> dict[str, str]:
        """The user's answers so far. They are kept, since a text may be read more than once."""
        return {}

    def _read(self, **more: Any) -> Reading:
        return read_rows(
            self.text,
            self.game,
            symbols=self.symbols,
            colors=self.colors,
            marks=self.marks,
            length=self.length,
            reply=self.reply,
            answers=self._answers,
            **self.rules,
            **more,
        )

    @functools.cached_property
    def position(self) -> keypeg.Position:
        from keypeg._candidates.position import as_position

        return as_position(self.reading)

    @property
    def limit(self) -> keypeg.Limit:
        return keypeg.Limit(self.seconds, jobs=self.jobs, memory=self.memory)
