"""Notes, and the remedies that notes and errors offer.

A remedy is kept as data, because each interface words it differently. The library says
`per_slot=True` where the command line says `--per-slot`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

Choice = Mapping[str, Any]  # It maps the names of some arguments to the values to give them.
# A wording names a choice for one interface. It gives `None` if that interface lacks the choice.
Wording = Callable[[Choice], str | None]


def as_arguments(choice: Choice) -> str:
    """Word a choice for the library, as the arguments of a call."""
    return " and ".join(
        f"`{name}`" if value is None else f"{name}={value!r}" for name, value in choice.items()
    )


class Remedy:
    """What to do about an error or a note.

    `choices` are alternatives. Each maps the names of arguments to the values to give them, or to
    `None` if the value is the caller's to choose. They are named at the `{}` in `text`.

    >>> remedy = Remedy("{} would fit", game="4x7")
    >>> str(remedy), remedy.choices
    ("game='4x7' would fit", ({'game': '4x7'},))
    """

    def __init__(self, text: str, /, *choices: Choice, **choice: Any) -> None:
        self.text = text
        self.choices = (*choices, choice) if choice else choices

    def __str__(self) -> str:
        return word_remedy(self, as_arguments)

    def __repr__(self) -> str:
        return f"Remedy({', '.join(map(repr, (self.text, *self.choices)))})"


def word_remedy(remedy: Remedy | None, wording: Wording) -> str:
    """Word a remedy, or return "" if there is none or the interface has none of its choices."""
    if remedy is None or not remedy.choices:
        return remedy.text if remedy else ""
    named = " or ".join(filter(None, map(wording, remedy.choices)))
    return named and remedy.text.replace("{}", named)


class Note(str):
    """A sentence about how input was read. It is a string with a few more attributes.

    `row` and `line` say what it is about, counted from 1. `remedy` says how to have the input read
    another way. Each of these may be `None`. `reason` is the sentence without the remedy.

    >>> Note("X is read as black.", remedy=Remedy("{} swaps them", reply="white-black"))
    "X is read as black; reply='white-black' swaps them."
    """

    reason: str
    row: int | None
    line: int | None
    remedy: Remedy | None

    def __new__(
        cls,
        reason: str,
        *,
        row: int | None = None,
        line: int | None = None,
        remedy: Remedy | None = None,
    ) -> Note:
        note = super().__new__(cls, _sentence(reason, word_remedy(remedy, as_arguments)))
        note.reason, note.row, note.line, note.remedy = reason, row, line, remedy
        return note


def word_note(note: str, wording: Wording) -> str:
    if not isinstance(note, Note):
        return note
    return _sentence(note.reason, word_remedy(note.remedy, wording))


def _sentence(reason: str, remedy: str) -> str:
    return f"{reason.removesuffix('.')}; {remedy}." if remedy else reason
