"""Letting players in, from the local network or through a proxy, and shutting them out again.

This computer has a socket of its own throughout. The local network comes in by a second, and a
proxy by a third. Each of those exists only while its players are let in.
"""

import asyncio
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import uvicorn
from starlette.types import ASGIApp

from muster.rules.errors import MusterError
from muster.web.serving.entrances import Entrance, through
from muster.web.serving.public_address import PublicAddress
from muster.web.serving.public_limits import LimitedConnection, PublicLimits

LOOPBACK = "127.0.0.1"


def bound(host: str, port: int, shared: bool = True) -> socket.socket:
    # Linux lets the two sockets share a port only if both ask to, and only for the same user.
    made = socket.create_server((host, port), reuse_port=shared and sys.platform == "linux")
    # Otherwise each small reply waits some 40 ms for the last one to be acknowledged.
    made.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return made


def settings(site: ASGIApp) -> uvicorn.Config:
    """Return uvicorn's settings. There is no access log, because it would hold sign-in links."""
    return uvicorn.Config(
        site,
        access_log=False,
        log_config=None,  # The default prints from the event loop, and needs a standard output.
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        ws="none",
        lifespan="off",
        timeout_graceful_shutdown=1,
    )


def own_host() -> str:
    """Return this computer's address on the local network. Connecting by UDP sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # Reserved for documentation, so it is nobody's.
        return str(probe.getsockname()[0])
    return f"{_short_name()}.local"


def own_names() -> set[str]:
    """Return the names by which phones may know this computer. A Mac's can change at any time."""
    return {socket.gethostname().lower(), _short_name(), f"{_short_name()}.local"}


def _short_name() -> str:
    return socket.gethostname().lower().partition(".")[0]


class _ExtraServer(uvicorn.Server):
    """Serves one more socket, beside the first server and on its event loop."""

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # The first server handles Ctrl-C.

    async def start(self, listening: socket.socket) -> None:
        self._serving = asyncio.create_task(self.serve([listening]))
        while not self.started and not self._serving.done():
            await asyncio.sleep(0.01)

    async def stop(self) -> None:
        """Close the socket and cut its connections, since a phone's stream never ends."""
        for listening in self.servers:
            listening.close()
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        self.should_exit = self.force_exit = True
        await self._serving


class Network:
    """The entrances that are open. `public` is kept while it is closed, to be used again."""

    def __init__(self, port: int = 0) -> None:
        self.port = port
        self.public: PublicAddress | None = None
        self.admitted: set[Entrance] = {"this computer"}
        self._switching = asyncio.Lock()
        self._servers: dict[Entrance, _ExtraServer] = {}

    @property
    def address(self) -> str | None:
        """Where phones on the local network reach the table. It changes with the computer's own."""
        return f"http://{own_host()}:{self.port}" if "local network" in self.admitted else None

    @property
    def public_url(self) -> str | None:
        """Where remote players reach the table, or None while they are shut out."""
        public = self.public
        return public.url if public and "public" in self.admitted else None

    @property
    def addresses(self) -> dict[str, str]:
        """The address of each entrance that is open to players, with the public one first."""
        found = {"public": self.public_url, "local network": self.address}
        return {entrance: address for entrance, address in found.items() if address}

    async def let_in(self, site: ASGIApp) -> None:
        """Open the table to the local network."""
        async with self._switching:
            if "local network" not in self._servers:
                try:
                    outer = bound("", self.port)
                except OSError as error:
                    raise MusterError(f"Phones cannot be let in: {error.strerror}.") from error
                await self._open("local network", settings(through("local network", site)), outer)

    async def let_in_remote(self, site: ASGIApp, public: PublicAddress) -> None:
        """Open the table to a proxy on this computer, in place of any earlier public address."""
        async with self._switching:
            if self.public and self.public.port == public.port:
                await self._close("public")
            try:
                listening = bound(LOOPBACK, public.port, shared=False)
            except OSError as error:
                raise MusterError(
                    f"Remote players cannot be let in on port {public.port}: "
                    f"{os.strerror(error.errno or 0)}. Choose another public port.",
                    "public_port",
                ) from error
            await self._close("public")
            public.port, self.public = listening.getsockname()[1], public
            config = settings(PublicLimits(through("public", site)))
            config.http = LimitedConnection
            await self._open("public", config, listening)

    async def stop_remote(self) -> None:
        async with self._switching:
            await self._close("public")
            self.public = None

    async def shut_out(self) -> None:
        """Disconnect everyone but this computer."""
        async with self._switching:
            self.admitted = {"this computer"}
            for entrance in list(self._servers):
                await self._close(entrance)

    async def _open(
        self, entrance: Entrance, config: uvicorn.Config, listening: socket.socket
    ) -> None:
        self.admitted.add(entrance)
        self._servers[entrance] = _ExtraServer(config)
        await self._servers[entrance].start(listening)

    async def _close(self, entrance: Entrance) -> None:
        self.admitted.discard(entrance)
        if server := self._servers.pop(entrance, None):
            await server.stop()
