"""The routes over HTTP, for `keypeg serve`."""

from __future__ import annotations

import mimetypes
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from keypeg._io.processors import cores
from keypeg._web import routes
from keypeg._web.guard import Guard
from keypeg._web.query import Query
from keypeg._web.queues import Busy, ClientLeft, JobQueue

SEARCHES = 2  # How many searches may run at once. The largest take about 400 MB each.
_QUICK_THREADS = 4  # Quick work takes little memory, so more of it may run at once.
_QUICK_WAITING = 60  # There is room for two requests from everyone in a class.
_SLOW_WAITING = 4 * SEARCHES  # Any more would seldom get a turn before their wait is over.
# The seconds that a request may wait for a thread before it is told to try again.
_QUICK_WAIT, _SLOW_WAIT = 10, 6


class Api:
    """Quick work has its own queue, so a move or a small hint never waits behind a search."""

    def __init__(self) -> None:
        self.quick = JobQueue(_QUICK_THREADS, _QUICK_WAITING, _QUICK_WAIT)
        self.slow = JobQueue(SEARCHES, _SLOW_WAITING, _SLOW_WAIT)

    def close(self) -> None:
        """Stop the running searches, and refuse new requests."""
        self.quick.close()
        self.slow.close()

    async def respond(self, request: Request) -> Response:
        name, for_page = request.path_params["name"], request.url.path.startswith("/_page/")
        if name not in (routes.ROUTES if for_page else routes.PUBLIC):
            raise HTTPException(404, f"the API has {', '.join(routes.PUBLIC)}")
        route = routes.ROUTES[name]
        try:
            query = routes.read_query(route, await _body(request), for_page=for_page)
            found = await self._run(route, query, request)
        except Busy:
            found = routes.failure(503, "keypeg is busy with other searches; try again in a moment")
        except (ClientLeft, ClientDisconnect):
            found = routes.failure(400, "the client left")
        except routes.REFUSALS as error:
            found = routes.refuse(error, for_page=for_page)
        return _over_http(found)

    async def _run(self, route: routes.Route, query: Query, request: Request) -> routes.Response:
        if found := await self.quick.run(
            lambda: None if route.searches(query) else routes.answer(route, query),
            query.stop.set,
            request.receive,
        ):
            return found
        query.jobs = cores() if self.slow.load == 0 else max(1, cores() // SEARCHES)
        return await self.slow.run(
            lambda: routes.answer(route, query), query.stop.set, request.receive
        )


async def _body(request: Request) -> bytearray:
    if request.headers.get("content-type", "").split(";")[0].strip().lower() != "application/json":
        raise HTTPException(415, "send JSON, with Content-Type: application/json")
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > routes.MAX_BODY:
            raise HTTPException(413, routes.OVERSIZED)
    return body


def _over_http(found: routes.Response) -> Response:
    headers = {"Retry-After": "1"} if found.status == 503 else None
    return Response(found.text, found.status, headers, "application/json")


def _http_error(_request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return _over_http(routes.failure(error.status_code, error.detail))


def create_app(host: str, api: Api) -> ASGIApp:
    mimetypes.add_type("text/javascript", ".js")  # Some systems call it plain text.
    paths = [
        Route("/api/{name}", api.respond, methods=["POST"]),
        Route("/_page/{name}", api.respond, methods=["POST"]),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
    ]
    return Guard(Starlette(routes=paths, exception_handlers={HTTPException: _http_error}), host)
