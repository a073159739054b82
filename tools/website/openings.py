"""Answers what the page asks of an empty board, so that its first guess need not wait for Python.

It runs in Pyodide, which also shows that the routes work there.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path

from keypeg._model.game import Game
from keypeg._model.presets import LIST_PRESETS, PRESETS, WORDLE
from keypeg._web.browser import respond

Request = dict[str, object]


def _boards() -> Iterator[tuple[str, list[tuple[str, Request]]]]:
    """Each preset as the page names it, with the routes and the further keys that it sends."""
    usual: list[tuple[str, Request]] = [("read", {}), ("hint", {}), ("play", {})]
    sizes = (str(Game.parse(name)) for name in PRESETS)
    for size in dict.fromkeys(["4x6", "3x5", *sizes]):
        yield size, [*usual, ("play", {"adversary": True})]
    for name in LIST_PRESETS:
        jotto: Request = {"total_only": True}
        more = [("read", jotto), ("hint", jotto)] * (name == WORDLE)
        yield name, [*usual, ("hint", {"hard": True}), *more]


def _answered(route: str, request: Request) -> list[object]:
    response = respond(route, json.dumps(request), False)
    assert response, request
    assert response.status == 200, response.text
    return [route, request, json.loads(response.text)]


openings = {
    game: [_answered(route, {"game": game, **more}) for route, more in asked]
    for game, asked in _boards()
}
Path("/toolchain/openings.json").write_text(json.dumps(openings))
