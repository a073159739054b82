"""The `Sheet` holds what a text says, before a game or a convention gives it any meaning.

This module also has the limits on a text, and a few helpers that every step uses.
"""

import enum
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from keypeg._errors import IllegalError, InputError, TooLargeError, quote
from keypeg._errors.messages import Note, Remedy
from keypeg._errors.questions import Answer
from keypeg._model.game import Game
from keypeg._model.reply_rules import USUAL_RULE
from keypeg._model.rule_base import PegRule
from keypeg._model.symbols import SIGNS, has_signs

MAX_TEXT = 1 << 21  # The most characters in a text. Only a word list can use them all.
MAX_BOARD = 100_000  # The most characters outside a word list.
MAX_ROWS = 1000
MAX_LINES = 5000  # The most lines outside a word list, not counting empty ones.
USUAL_PEGS, USUAL_COLORS = 4, 6
DIGITS = "0123456789"
SKIP = "skip"  # This answer leaves out the text that a question is about.
NO_ROW = "put # before a line that is not a row"
# In a list of words, # begins a comment, unless it numbers a word, as in "#1 cigar".
WORD_NUMBER = r"#[0-9]{1,6}[.):\s,;]"
COMMENT = rf"(?<!\S)(?!{WORD_NUMBER})#.*"
_LINES_NOTED = 5

Pegs = tuple[str, ...]  # A code as written: a character, a name or an emoji for each peg.


class Span(NamedTuple):
    """A stretch of the plain lines, from column `start` of `line` to column `end` of line `last`.

    If `end` is 0, the span stands for something that was made from the line, such as a JSON record,
    and `start` tells it from the others on that line.
    """

    line: int
    start: int
    last: int
    end: int


class Form(enum.Enum):
    """How a reply is written. Each value is an example."""

    COUNT, DIGITS, PAIR, FRACTION = "1", "10", "1 0", "1/4"
    MARKS, WIN, LABELED, LOCK = "BBW", "win", "2 black", "two digits are in place"
    PHRASE = "words that are not understood"


class Said(NamedTuple):
    """A reply as it is written."""

    counts: dict[str, int | None]  # The count for each label, or `None` if it is unknown.
    form: Form = Form.LABELED
    marks: tuple[str, ...] = ()  # Its key pegs or tiles, in the order written.
    speaker: str = ""  # Unknown words before it, which are passed over.
    phrase: str = ""  # Its text, if it is not understood.
    spans: tuple[Span, ...] = ()  # Where its phrase or its unknown names are.

    @property
    def is_labeled(self) -> bool:
        return self.form in (Form.LABELED, Form.LOCK)

    @property
    def phrase_id(self) -> str:
        """The id of the question about its phrase."""
        return f"phrase {self.phrase.casefold()}"

    def is_firm(self, pegs: int) -> bool:
        """Whether it is clearly a reply, even after a word that could be part of a title."""
        return self.is_labeled or self.form is Form.PAIR or len(self.marks) == pegs

    @property
    def total(self) -> int:
        return sum(filter(None, self.counts.values()))


class Written(NamedTuple):
    """A row as it is written."""

    pegs: Pegs
    said: Said
    span: Span
    turn: int | None = None
    owner: str = ""  # Whose row it is, or which game's, if the text says.
    is_bare: bool = False  # Whether its turn is a bare number, which may not be a turn at all.
    is_numeric: bool = False  # Whether a spreadsheet may have taken its guess for a number.


class Known(NamedTuple):
    """What is known of the game before the text is read."""

    pegs: int | None = None
    symbols: str = ""
    rule: PegRule = USUAL_RULE
    colors: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    words: bool = False  # Whether the game's codes are words from a list.
    listed: frozenset[str] = frozenset()  # The game's words, as far as they are known.
    length: int | None = None  # The length of the words to pick from a mixed list.
    ordered: bool = False  # Whether the order of two bare numbers was given.

    @property
    def one_count(self) -> bool:
        """Whether one number can be a whole reply."""
        return self.rule.from_count(0) is not None

    @property
    def marks_each_peg(self) -> bool:
        return self.rule.from_marks("-").slots is not None

    @property
    def example(self) -> str:
        """A reply that a message can show as an example."""
        return self.rule.example(self.pegs or USUAL_PEGS)[0]


def known_of(game: Game, colors: tuple[str, ...] = (), marks: tuple[str, ...] = ()) -> Known:
    listed = frozenset(game.words + game.guesses)
    return Known(game.pegs, game.symbols, game.rule, colors, marks, bool(game.words), listed)


class Stated(NamedTuple):
    """A rule that the text states. Its name is a key of `grammar.stated.RULES`."""

    name: str
    value: Any
    span: Span
    text: str


class Doubt(NamedTuple):
    """Something that the reader cannot decide. `questions` turns it into a `Question`."""

    error: InputError  # It is raised if no one is there to answer.
    spans: tuple[Span, ...]
    choices: tuple[Answer, ...] = ()
    kind: str = "line"
    text: str = ""  # The question to ask, if it is not the usual one for its kind.
    id: str = ""  # If this is empty, the id is made from the spans.
    is_remark: bool = False  # Whether it is about a remark, and so has no row number.


class Sheet:
    """The rows and words of a text, its open questions, and notes on the rest."""

    def __init__(self, answers: Mapping[str, str]) -> None:
        self.answers = answers
        self.lines: dict[int, str] = {}  # The lines as `text` made them plain, by number.
        self.rows: list[Written] = []
        self.words: list[str] = []
        self.doubts: list[Doubt] = []
        self.stated: list[Stated] = []
        self.legend: dict[str, str] = {}  # What the text says that its key pegs count.
        self.labels: dict[int, tuple[str, ...]] = {}  # A header's labels for each line below it.
        self.tries: int | None = None
        # Each span that is passed over, with its text and what it is read as.
        self.passed: list[tuple[Span, str, str]] = []
        self._notes: dict[str, None] = {}

    @property
    def codes(self) -> list[Pegs]:
        return [row.pegs for row in self.rows]

    @property
    def speaks_of_digits(self) -> bool:
        return any(row.said.form is Form.LOCK for row in self.rows)

    def whole(self, line: int) -> Span:
        return Span(line, 0, line, len(self.lines.get(line, "")))

    def id_of(self, span: Span) -> str:
        """Name the question about a span. Only a span that fills its lines is a "line", which the
        writer may type again, because replacing it moves no other span."""
        line, start, last, end = span
        around = self.lines.get(line, "")[:start] + self.lines.get(last, "")[end : end + 200]
        if not end or start > 200 or any(map(str.isalnum, around)):
            return f"part {line}:{start}"
        return f"line {line}" if line == last else f"lines {line}-{last}"

    def skips(self, span: Span) -> bool:
        """Whether the writer has answered that this text is to be left out."""
        if is_skipped := bool(self.answers) and self.answers.get(self.id_of(span)) == SKIP:
            self.pass_over(span, kind=SKIP)
        return is_skipped

    def add(self, *rows: Written) -> None:
        check_count(len(self.rows) + len(rows), MAX_ROWS, "rows")
        self.rows += (row for row in rows if not self.skips(row.span))

    def ask(self, error: InputError, span: Span, *choices: Answer, **more: Any) -> None:
        if not self.skips(span):
            self.doubts.append(Doubt(error, (span,), choices, **more))

    def note(self, *sentences: str) -> None:
        self._notes.update(dict.fromkeys(sentences))

    def states(self, name: str) -> bool:
        return any(rule.name == name and rule.value for rule in self.stated)

    def pass_over(self, span: Span, text: str = "", kind: str = "") -> None:
        """Record some text that is not a row. `kind` says what it is read as, if not as a title."""
        if not text:
            text = self.lines.get(span.line, "")
            if span.end:
                text = text[span.start : span.end if span.last == span.line else None]
        self.passed.append((span, text, kind))

    @property
    def notes(self) -> tuple[Note, ...]:
        fates = {"": "holds no row and is passed over", SKIP: "is skipped, as was asked"}
        passed = sorted({*self.passed})
        notes = []
        for span, text, kind in passed[: _LINES_NOTED + 1]:
            fate = fates.get(kind, f"is read as {kind}")
            notes.append(Note(f"Line {span.line}, {quote(text.strip())}, {fate}.", line=span.line))
        if len(more := passed[_LINES_NOTED:]) > 1:
            where = f"from line {more[0][0].line} to line {more[-1][0].line}"
            notes[-1] = Note(f"{len(more)} more lines hold no row and are passed over, {where}.")
        return (*(each if isinstance(each, Note) else Note(each) for each in self._notes), *notes)


def check_size(characters: int, limit: int, what: str = "the text") -> None:
    if characters > limit:
        raise TooLargeError(f"{what} is over {limit:,} characters long")


def check_count(count: int, limit: int, noun: str) -> None:
    if count > limit:
        raise TooLargeError(f"there are over {limit:,} {noun}")


def wrong_length(word: str, size: int, line: int | None = None) -> IllegalError:
    """Make the error for a listed word that is not as long as the others."""
    cause = f"{quote(word)} has {len(word)} letters, but the other words have {size}"
    remedy = Remedy("{} picks the words of one length", length=size)
    return IllegalError(cause, line=line, remedy=remedy)


def spelled(pegs: Pegs) -> str:
    return ("" if all(len(peg) == 1 for peg in pegs) else " ").join(pegs)


def in_prose(items: Sequence[str], last: str = "and") -> str:
    """Join the items as in "a, b and c"."""
    return f" {last} ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def of_length(words: Sequence[str], length: int) -> list[str]:
    """Pick the words of one length from a mixed list. If there are none, pick its equations."""
    sized = [word for word in words if len(word) == length]
    picked = [*filter(str.isalpha, sized)] or [*filter(is_equation, sized)]
    if not picked:
        raise IllegalError(f"the list has no word of {quote(length)[1:-1]} letters")
    return picked


def is_equation(word: str) -> bool:
    """Whether a word is made of digits and signs, and has some of each."""
    return has_signs(word) and word.translate(dict.fromkeys(map(ord, SIGNS))).isdecimal()
