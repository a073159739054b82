"""Refuses requests from other sites, and sets the headers that keep their content off the page."""

from __future__ import annotations

import contextlib
import ipaddress
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from keypeg._report.data import refusal

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def is_loopback(host: str) -> bool:
    with contextlib.suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host.lower() == "localhost"


class Guard:
    """Answers only to known host names, since another site can point its name at this machine."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self.app = app
        self.shared = not is_loopback(host)
        own = socket.gethostname().lower()
        self.names = {host.lower(), *([own, f"{own}.local"] if self.shared else [])}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self.app
        if scope["type"] == "http" and (fault := self._fault(Headers(scope=scope))):
            app = JSONResponse(refusal(fault), 403)
        await app(scope, receive, send_with_headers)

    def _fault(self, headers: Headers) -> str | None:
        host = headers.get("host", "")
        if not self._serves(host):
            return "this server does not answer to that Host; start it with that name as its host"
        if headers.get("origin", f"http://{host}") not in (f"http://{host}", f"https://{host}"):
            return "requests from another Origin are refused"
        return None

    def _serves(self, host: str) -> bool:
        with contextlib.suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
            if name in self.names or is_loopback(name):
                return True
            return bool(ipaddress.ip_address(name)) and self.shared
        return False
