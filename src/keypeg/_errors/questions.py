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

    If choosing it is the same as giving some arguments to `read_rows`, `options` holds them.
    """

    value: str
    text: str
    options: Choice | None = None


class Question(NamedTuple):
    """A question about a part of a text that `read_rows` cannot decide on its own.

    `text` is the question, and `places` are the parts of the text that it is about. `kind` is
    "line", "phrase", "mark", "order", "rows", "pegs" or "rule". `error` is the `InputError` that
    says why it is asked.

    To answer it, read the text again with `answers={question.id: value}`, where the value is that
    of one of the `choices`. If `typed` is "line", the value may instead be a corrected line. If
    `typed` is "reply", it may be any reply.
    """

    id: str
    kind: str
    text: str
    places: tuple[Place, ...]
    choices: tuple[Answer, ...]
    typed: str | None
    error: Any
