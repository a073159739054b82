"""`keypeg serve`."""

from __future__ import annotations

import errno
import socket
import threading

import click

from keypeg._cli.options import between
from keypeg._cli.output import echo, good
from keypeg._errors import InputError, quote

_PORT = 8046
_MOST_CONNECTIONS = 500  # Far more than a class needs. The queues limit the work itself.


@click.command()
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="HOST",
    help="The address to listen on. [default: 127.0.0.1]",
)
@click.option(
    "--port",
    type=int,
    callback=between(0, 65535),
    default=_PORT,
    metavar="N",
    help=f"The port to listen on; 0 picks any free one. [default: {_PORT}]",
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def serve(host: str, port: int, no_browser: bool) -> None:
    """Run the web app on this machine, and open it in a browser.

    \b
    Examples:
      keypeg serve
      keypeg serve --port 9000 --no-browser
    """
    import webbrowser

    import uvicorn

    from keypeg._web.app import Api, create_app
    from keypeg._web.guard import is_loopback

    api = Api()

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            api.close()  # Without this, Ctrl-C would wait for every search to finish.
            await super().shutdown(sockets)

    with _listen(host, port) as listener:
        name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        address = f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}/"
        config = uvicorn.Config(
            create_app(host, api),
            log_level="warning",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_MOST_CONNECTIONS,
        )
        echo(f"keypeg is at {good(address)} until you press Ctrl-C.")
        if not is_loopback(host):
            echo("Anyone who can reach this address can use it; it asks for no password.", err=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(
                f"port {port} is in use, perhaps by another keypeg; --port 0 takes a free one"
            ) from None
        # `create_server` raises a failed bind again, with the address added to its message.
        cause = getattr(error.__context__ or error, "strerror", error)
        raise InputError(f"cannot listen on {quote(host)}, port {port}: {cause}") from None
    # Connections inherit this, and without it every answer waits 40 ms for an acknowledgment.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
