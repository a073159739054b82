"""The routes as the static site's workers call them, in Pyodide. docs/web.md describes it."""

from __future__ import annotations

from keypeg._web import routes
from keypeg._web.query import Query

# A worker does one thing at a time. So that a move never waits, the worker that makes moves takes
# only these routes, and leaves even the smallest review to the worker that searches.
_MOVES = ("read", "recount", "score", "play")
_QUICK_IF_SMALL = ("hint", "puzzle")


def _is_quick(name: str, query: Query) -> bool:
    return name in _MOVES or (name in _QUICK_IF_SMALL and not routes.ROUTES[name].searches(query))


def respond(name: str, body: str, only_quick: bool) -> routes.Response | None:
    """Answer a request. With `only_quick`, return `None` if it is for the worker that searches."""
    if len(body.encode()) > routes.MAX_BODY:
        return routes.failure(413, routes.OVERSIZED)
    route = routes.ROUTES[name]
    try:
        query = routes.read_query(route, body, for_page=True)
        return None if only_quick and not _is_quick(name, query) else routes.answer(route, query)
    except routes.REFUSALS as error:
        return routes.refuse(error, for_page=True)
