"""How the web words a remedy: the API names a key of the request, and the page names a control."""

from __future__ import annotations

import json
from collections.abc import Sequence

from keypeg._errors import KeypegError, ReplyError
from keypeg._errors.messages import Choice, Remedy, Wording
from keypeg._errors.questions import Question
from keypeg._model.rows import Reply
from keypeg._report.data import Data

_CONTROLS = {
    "game": "Game",
    "symbols": "Labels",
    "colors": "Color names",
    "marks": "Key peg names",
    "no_repeats": "No repeats",
    "no_leading_zero": "No leading zero",
    "black_only": "Black pegs only",
    "total_only": "Total only",
    "per_slot": "A mark for each peg",
    "length": "Word length",
    "reply": "Two numbers mean",
    "consistent": "Only codes that can win",
}
_KEYS = {*_CONTROLS, "seconds", "secret", "count"}


def wording(*, for_page: bool) -> Wording:
    return _as_controls if for_page else _as_keys


def offers(remedy: Remedy | None, words: Wording) -> list[Data]:
    """The choices that a client can follow by adding their keys to its request."""
    return [
        {"text": text, "request": _request(choice)}
        for choice in (remedy.choices if remedy else ())
        if None not in choice.values() and (text := words(choice))
    ]


def questions(asked: Sequence[Question], *, for_page: bool) -> list[Data]:
    """The questions as JSON. A client answers by asking again with `answers: {id: value}`."""
    words = wording(for_page=for_page)
    return [
        {
            "id": question.id,
            "kind": question.kind,
            "text": question.text,
            "reason": (in_plain_words(question.error) if for_page else question.error).reason,
            "places": [place._asdict() for place in question.places],
            "choices": [
                {"value": value, "text": f"use {named}" if named else text}
                | ({"request": _request(options)} if options and named else {})
                for value, text, options in question.choices
                for named in [options and words(options)]
            ],
            "typed": question.typed,
        }
        for question in asked
    ]


def in_plain_words(error: KeypegError) -> KeypegError:
    """The error with its reply spelled out, since nobody types `3b1w` on the page."""
    if isinstance(error, ReplyError) and error.written.endswith(("b", "w")):
        reply = Reply.parse(error.written)
        whites = f" and {reply.white} white" * bool(reply.white)
        error.reason = error.reason.replace(error.written, f"{reply.black} black{whites}", 1)
    return error


def _request(choice: Choice) -> Data:
    return {
        f"no_{name}" if value is False else name: value is False or value
        for name, value in choice.items()
    }


def _as_keys(choice: Choice) -> str | None:
    request = _request(choice)
    if not request.keys() <= _KEYS:
        return None
    return " and ".join(
        f'"{key}"' + f": {json.dumps(value, ensure_ascii=False)}" * (value is not None)
        for key, value in request.items()
    )


def _as_controls(choice: Choice) -> str | None:
    request = _request(choice)
    if not request.keys() <= _CONTROLS.keys():
        return None
    return " and ".join(_control(key, value) for key, value in request.items())


def _control(key: str, value: object) -> str:
    if value is None or value is True:
        return f"“{_CONTROLS[key]}”"
    if value == ():
        return f"no “{_CONTROLS[key]}”"
    if isinstance(value, tuple | list):
        value = ", ".join(value)
    shown = str(value).replace("-", ", ") if key == "reply" else value  # As its menu has it.
    return f"“{_CONTROLS[key]}: {shown}”"
