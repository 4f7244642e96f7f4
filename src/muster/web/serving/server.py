"""Listening on a port, and stopping promptly."""

import asyncio
import errno
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any

import uvicorn
from msgspec import Struct
from starlette.applications import Starlette

from muster.rules.errors import MusterError
from muster.web.serving.closing import stop_when_closed
from muster.web.serving.network import LOOPBACK, Network, bound, settings
from muster.web.serving.public_address import PublicAddress


class Listener(Struct, frozen=True):
    socket: socket.socket
    local_address: str
    network: Network


def listen(port: int) -> Listener:
    """Open the socket for this computer. `Network` opens the others when players are let in."""
    try:
        check_free(port)
        own = bound(LOOPBACK, port)
    except OSError as error:
        raise MusterError(
            f"Cannot listen on port {port}: {error.strerror}. If another Muster is running, such "
            "as an earlier release, stop it and try again. If not, choose another port with --port."
        ) from error
    port = own.getsockname()[1]
    return Listener(own, f"http://{LOOPBACK}:{port}", Network(port))


def check_free(port: int) -> None:
    """Raise OSError if another program has the port, even one that would share it with us.

    Every system refuses to bind the very same address twice, so both of ours are tried.
    """
    for host in (LOOPBACK, ""):
        with socket.socket() as trial:
            if sys.platform != "win32":  # Otherwise a port stays taken for a minute after use.
                trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            trial.bind((host, port))


def run(
    site: Starlette,
    listener: Listener,
    lan: bool,
    public: PublicAddress | None,
    ready: Callable[[], None],
) -> None:
    """Serve the site until it is stopped. `ready` is called once all its sockets are open."""

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            if public:
                await listener.network.let_in_remote(site, public)
            if lan:
                await listener.network.let_in(site)
            await super().startup(sockets)
            ready()

        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            # This ends the streams, any survey or search, and any wait for a lock.
            site.state.open_campaign.closing = True
            super().handle_exit(sig, frame)

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            await listener.network.shut_out()
            await super().shutdown(sockets)

    server = Server(settings(site))
    stop_when_closed(server.handle_exit)
    site.state.stop = lambda: server.handle_exit(signal.SIGTERM, None)
    # On Windows the default loop stops listening for good if a connection is reset before it has
    # been accepted (CPython issue 93821). Elsewhere this one is the default.
    runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
    with suppress(KeyboardInterrupt), runner:
        runner.get_loop().set_exception_handler(_report_unless_hung_up)
        runner.run(server.serve([listener.socket]))


def _report_unless_hung_up(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    error = context.get("exception")
    if not (isinstance(error, ConnectionError) or getattr(error, "errno", 0) == errno.ENOTCONN):
        loop.default_exception_handler(context)
