"""The routes, and how a request becomes an answer or an error. docs/web.md describes the API.

The server and the static site both use this table, so nothing here may import Starlette.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from keypeg._candidates.deadend import ContradictionError
from keypeg._errors import InputError, KeypegError, StrategyError, TooLargeError, word_error
from keypeg._errors.messages import Wording
from keypeg._report import data
from keypeg._report.data import Data
from keypeg._web import boards, remedies, strategies, teaching
from keypeg._web.query import FieldError, Query

MAX_BODY = 2 << 20  # Bytes. A system's dictionary, sent as a word list, is a little over half.
OVERSIZED = f"the request is over {MAX_BODY >> 20} MB"
_QUICK_GAME = 1300  # Up to this many codes, a hint or a review counts as quick work.
_QUICK_ADVERSARY = 1_000_000  # The same for the adversary's move, which lists every code.


class Route(NamedTuple):
    answer: Callable[[Query], Data]
    keys: str  # The request's keys, besides those that describe the board.
    searches: Callable[[Query], bool]  # Whether this request may take long.
    page_keys: str = ""  # Keys that only the page may send.
    scored: bool = False  # Whether the replies are worked out from the request's `secret`.


class Response(NamedTuple):
    status: int  # As in HTTP.
    text: str  # JSON.


def _is_large(query: Query) -> bool:
    return query.position.game.size > _QUICK_GAME


def _has_large_adversary(query: Query) -> bool:
    return query.flag("adversary") and query.position.game.size > _QUICK_ADVERSARY


ROUTES = {
    "read": Route(boards.read, "hues", lambda _: False),
    "recount": Route(boards.recount, "rule", lambda _: False),
    "score": Route(boards.score, "secret", lambda _: False, scored=True),
    "play": Route(boards.play, "seed adversary played tries quit", _has_large_adversary),
    "hint": Route(boards.hint, "strategy consistent tries why seconds", _is_large, "shown"),
    "review": Route(boards.review, "baseline secret seconds", _is_large, scored=True),
    "choices": Route(boards.choices, "seconds", _is_large),
    "steps": Route(teaching.steps, "seconds", _is_large),
    "new_puzzle": Route(teaching.new_puzzle, "seed difficulty day", _is_large),
    "sheet": Route(teaching.sheet, "count seed difficulty", lambda _: True, "hues"),
    "puzzle": Route(teaching.puzzle, "answer", _is_large),
    "check_puzzle": Route(teaching.check, "secret", _is_large),
    "retry": Route(teaching.retry, "guess", _is_large),
    "rank": Route(strategies.rank, "exact consistent seconds", lambda _: True),
    "compare": Route(strategies.compare, "", lambda _: True),
    "explore": Route(strategies.explore, "strategy tree_id replies secret", lambda _: True),
    "export": Route(strategies.export, "strategy tree_id format", lambda _: True),
}
PUBLIC = ("hint", "review", "rank", "compare", "export", "sheet")  # The rest are the page's.

REFUSALS = (FieldError, KeypegError, MemoryError)  # What `refuse` takes.


def read_query(route: Route, body: str | bytearray, *, for_page: bool) -> Query:
    try:
        given: Any = json.loads(body)
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict):
        raise InputError("the request must be one JSON object")
    keys = f"{route.keys} {route.page_keys * for_page}"
    return Query(given, keys, for_page=for_page, scored=route.scored)


def answer(route: Route, query: Query) -> Response:
    try:
        found = route.answer(query)
    except ContradictionError as error:
        found = boards.dead_end(query, error)
    except StrategyError as error:
        found = data.no_strategy(query.reading, query.position.remaining, error)
    wording = remedies.wording(for_page=query.for_page)
    return Response(200, json.dumps(data.with_notes_worded(found, wording)))


def failure(status: int, message: str, **known: object) -> Response:
    return Response(status, json.dumps(data.refusal(message) | known))


def _open_questions(error: KeypegError, wording: Wording, *, for_page: bool) -> Data:
    """The questions about a text that is in doubt, and the board as far as it could be read."""
    if not isinstance(error, InputError) or not error.questions:
        return {}
    shown = error.reading and (boards.drawn if for_page else data.board)(error.reading)
    return {
        "questions": remedies.questions(error.questions, for_page=for_page),
        "read": shown and data.with_notes_worded(shown, wording),
    }


def refuse(error: FieldError | KeypegError | MemoryError, *, for_page: bool) -> Response:
    field = None
    if isinstance(error, FieldError):
        field, error = error.field, error.error
    if not isinstance(error, KeypegError):
        return failure(422, "the request is too large: memory ran out")
    wording = remedies.wording(for_page=for_page)
    return failure(
        422 if isinstance(error, TooLargeError) else 400,
        word_error(remedies.in_plain_words(error) if for_page else error, wording),
        field=field,
        row=error.row,
        line=error.line,
        remedies=remedies.offers(error.remedy, wording),
        **_open_questions(error, wording, for_page=for_page),
    )
