"""A scanner for the formats that nest in brackets, which are braces and knuth."""

import contextlib
import re
from collections.abc import Iterator

from keypeg._errors import InputError, MalformedError, quote


class Tokens:
    """A text's words and single marks. `token` is the next one, or is empty at the end."""

    def __init__(self, text: str, word: str, brackets: str) -> None:
        self._text, self._brackets = text, brackets
        self._rest = re.finditer(rf"{word}|\S|\Z", text)
        self.token, self.offset = "", 0
        self.advance()

    def advance(self) -> None:
        if found := next(self._rest, None):
            self.token, self.offset = found[0], found.start()

    def accept(self, *marks: str) -> bool:
        """Move past the next token if it is one of these, and return whether it was."""
        found = self.token in marks
        if found:
            self.advance()
        return found

    def expect(self, marks: str) -> None:
        for mark in marks:
            if self.token != mark:
                raise MalformedError(f"expected {mark!r}, not {quote(self.token)}")
            self.advance()

    def line(self, offset: int) -> int:
        return self._text.count("\n", 0, offset) + 1

    @contextlib.contextmanager
    def placing_errors(self) -> Iterator[None]:
        """Give an error the line and column of the token that it stopped at."""
        try:
            yield
        except InputError as error:
            text, (opened, closed) = self._text, map(self._text.count, self._brackets)
            cut = opened > closed and not text[self.offset + len(self.token) :].strip()
            raise MalformedError(
                "the brackets end early; the file looks truncated" if cut else error.reason,
                line=self.line(self.offset),
                column=self.offset - text.rfind("\n", 0, self.offset),
            ) from None
