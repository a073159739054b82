"""What the reader asks about a text, as data that each interface can show."""

from typing import Any, NamedTuple

from keypeg._errors.messages import Choice


class Place(NamedTuple):
    """A part of one line of a text: `text.splitlines()[line - 1][start:end]`."""

    line: int
    start: int
    end: int


class Answer(NamedTuple):
    """One way to answer a question: the `value` to give, and the `text` to show.

    If the answer stands for some arguments, they are its `options`.
    """

    value: str
    text: str
    options: Choice | None = None


class Question(NamedTuple):
    """Something in a text that `read_rows` does not decide alone.

    Read the text again with `answers={question.id: value}`. The value is that of one of the
    `choices`. If `typed` is "line" it may also be the line written anew, and if it is "reply", any
    reply. `kind` is "line", "phrase", "mark", "order", "rows", "pegs" or "rule". `error` is the
    `InputError` that says why it is asked.
    """

    id: str
    kind: str
    text: str
    places: tuple[Place, ...]
    choices: tuple[Answer, ...]
    typed: str | None
    error: Any
