"""Everything that keypeg raises on purpose."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar

from keypeg._errors.messages import Remedy, Wording, as_arguments, word_remedy

if TYPE_CHECKING:
    from keypeg._errors.questions import Question


class KeypegError(Exception):
    """The base of every keypeg error. Its message is one line, fit to show to a person.

    The message has three pieces, which are also attributes. `row`, `line` and `column` say where
    the fault is, counted from 1. `reason` says what is wrong, and `remedy` what to do about it.
    All but the reason may be `None`.
    """

    def __init__(
        self,
        *args: object,
        row: int | None = None,
        line: int | None = None,
        column: int | None = None,
        remedy: Remedy | None = None,
    ) -> None:
        super().__init__(*args)
        self.reason = super().__str__()
        self.row, self.line, self.column, self.remedy = row, line, column, remedy
        if row or line or remedy:
            self.args = (word_error(self, as_arguments),)


E = TypeVar("E", bound=KeypegError)


def word_error(error: KeypegError, wording: Wording) -> str:
    """Write an error's message, with its remedy in the words of one interface."""
    row, line = error.row, error.line
    place = f"line {line}" if line else ""
    if error.column:
        place += f", column {error.column}"
    if row:
        place = f"row {row}" if line in (None, row) else f"row {row} ({place})"
    remedy = word_remedy(error.remedy, wording)
    return f"{place}: " * bool(place) + error.reason + f"; {remedy}" * bool(remedy)


def amend(
    error: E,
    about: str = "",
    *,
    row: int | None = None,
    line: int | None = None,
    remedy: Remedy | None = None,
) -> E:
    """Add to a caught error what it is about, its place or a remedy, and return it.

    >>> str(amend(InputError("it is too short"), "the guess", row=2, line=3))
    'row 2 (line 3): the guess: it is too short'
    """
    error.reason = f"{about}: {error.reason}" if about else error.reason
    error.row, error.line = row or error.row, line or error.line
    error.remedy = remedy or error.remedy
    error.args = (word_error(error, as_arguments),)
    return error


class InputError(KeypegError, ValueError):
    """Input that cannot be used.

    If the input is a text of rows, `questions` has a `Question` for each part of it that is
    unclear, and the message is about the first. `reading` is then the `Reading` of the rows that
    are clear, or `None` if they do not show which game is played.
    """

    questions: tuple[Question, ...] = ()
    reading: Any = None


class MalformedError(InputError):
    """Text that cannot be read as what it should be: a row, a game, a strategy file."""


class IllegalError(InputError):
    """Input that can be read but that the game's rules forbid, such as an unknown symbol."""


class ReplyError(IllegalError):
    """A reply that no secret can give.

    `written` is the reply as it stands in the message, such as `3b1w`, so that the web app can put
    words in its place.
    """

    def __init__(self, message: str, written: str = "") -> None:
        super().__init__(message)
        self.written = written


class TooLargeError(KeypegError):
    """A request that needs more memory or time than there is, or the extra named `huge`.

    A lack of memory is noticed before any is taken.
    """


class StrategyError(KeypegError):
    """A strategy that cannot go on: it declines a position, never wins, or contradicts itself.

    `secret` is the first secret on which it fails, or `None` if no one secret shows the fault.
    """

    def __init__(self, message: str, secret: str | None = None, *, line: int | None = None) -> None:
        super().__init__(message, line=line)
        self.secret = secret


class Declined(StrategyError):
    """A strategy with fixed moves was asked to go on from rows that it would not have played."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C ended a search. `result` is what the call would have returned had time run out.

    For `build_tree`, that is the best tree so far, or `None`.
    """

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.result,)


def needs_pegs() -> InputError:
    """Make the error for a job that needs pegs or text, in a game made from a function."""
    return InputError(
        "this needs a game of pegs or words; one that is made from a function works with "
        "Position, hint, solve, review, rank, compare and verify"
    )


def quote(text: object, limit: int = 40) -> str:
    """Quote a user's text, escaped and cut short so that it is safe in a one-line message."""
    shown = str(text)
    return repr(shown if len(shown) <= limit else shown[: limit - 3] + "...")


def printable(text: str) -> str:
    """Put a space for each line break, terminal escape or other control in a user's text."""
    return "".join(char if char.isprintable() else " " for char in text)


def expect(value: object, *kinds: type) -> None:
    """Raise `TypeError` for an argument of the wrong type, before it is used."""
    if not isinstance(value, kinds):
        wanted = " or ".join(kind.__name__ for kind in kinds)
        parser = next((kind for kind in kinds if hasattr(kind, "parse")), None)
        remedy = f"; {parser.__name__}.parse reads text" if parser and type(value) is str else ""
        raise TypeError(f"expected a {wanted}, not a {type(value).__name__}{remedy}")


def is_whole(value: object) -> bool:
    """Whether the value is an integer. NumPy's integers count, but `True` and `False` do not."""
    return hasattr(value, "__index__") and not isinstance(value, bool)
