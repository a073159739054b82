"""The pieces of JSON that answers share. docs/commands.md lists the keys, and none is removed."""

from __future__ import annotations

from collections.abc import Mapping

from keypeg._errors import Declined, StrategyError
from keypeg._errors.messages import Wording, word_note
from keypeg._model.game_data import shown_data
from keypeg._model.game_rows import row_data, winning_row
from keypeg._notation import Reading

Data = dict[str, object]

_ANSWER_KEYS = (
    "guess guess_text consistent total average worst distribution lower_bound win_chance".split()
)


def fields(owner: object, names: str) -> Data:
    """The attributes with these names, which are separated by spaces."""
    return {name: getattr(owner, name) for name in names.split()}


def board(reading: Reading) -> Data:
    return {
        "game": shown_data(reading.game),
        "rows": [row_data(row) for row in reading.rows],
        "notes": list(reading.notes),
    }


def with_notes_worded(answer: Mapping[str, object], wording: Wording) -> Data:
    """The answer, with the remedies in its notes as an interface words them."""
    if not isinstance(notes := answer.get("notes"), list | tuple):
        return dict(answer)
    return {**answer, "notes": [word_note(note, wording) for note in notes]}


def refusal(message: str) -> Data:
    return {"error": message, "field": None, "row": None, "line": None, "remedies": []}


def position(reading: Reading) -> Data:
    return {
        "status": "won" if winning_row(reading.game, reading.rows) else "open",
        **board(reading),
    }


def no_strategy(reading: Reading, remaining: int, error: StrategyError) -> Data:
    return {
        "status": "declined" if isinstance(error, Declined) else "failed",
        **board(reading),
        "remaining": remaining,
        **dict.fromkeys(_ANSWER_KEYS),
        "proven": False,
        "secret": error.secret,
        "reason": str(error),
    }
