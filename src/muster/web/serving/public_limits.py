"""Limits on the public socket, which anyone on the internet can reach.

They are all applied on the event loop, before a request is given a thread or reads the campaign.
"""

import asyncio
import time
from contextlib import suppress

import h11
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from muster.web.serving.public_address import REFUSAL_HEADER

MAX_BYTES = 10_000
MAX_HEADER_BYTES = 16_000
MAX_CONNECTIONS = 200
MAX_STREAMS = 48
# For a request's headers to arrive, and again for its body.
TIMEOUT_SECONDS = 5
# A refusal that came at once would bring the next request at once, and keep the server busy.
REFUSAL_DELAY_SECONDS = 0.25
_REMEMBERED_BROWSERS = 500


class LimitedConnection(H11Protocol):
    """Drops a connection that is one too many, or whose headers are slow to come."""

    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > MAX_CONNECTIONS:
            transport.abort()
        self._time_headers()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._time_headers()

    def _time_headers(self) -> None:
        if self.conn.their_state is h11.IDLE:
            self._timer = self._timer or self.loop.call_later(TIMEOUT_SECONDS, self.transport.abort)
        elif self._timer:
            self._timer.cancel()
            self._timer = None


class _Allowance:
    """A token bucket, which also limits how many requests run at once."""

    def __init__(self, per_second: int, in_a_burst: int, at_once: int) -> None:
        self._per_second, self._in_a_burst, self._at_once = per_second, in_a_burst, at_once
        self._left, self._counted_at = float(in_a_burst), time.monotonic()
        self.running: set[object] = set()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(self._in_a_burst, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        if self._left < 1 or len(self.running) >= self._at_once:
            return False
        self._left -= 1
        return True


class PublicLimits:
    """Limits the size and rate of requests, without letting strangers crowd players out.

    Every request comes from the proxy, so an address cannot tell one visitor from another. Instead,
    browsers that have been given a player's page share one allowance, and everyone else shares a
    smaller one.
    """

    def __init__(self, site: ASGIApp) -> None:
        self._site = site
        self._players = _Allowance(per_second=20, in_a_burst=200, at_once=24)
        self._strangers = _Allowance(per_second=4, in_a_burst=60, at_once=12)
        # These are served from memory, and a first visit asks for a dozen.
        self._static_files = _Allowance(per_second=50, in_a_burst=400, at_once=MAX_CONNECTIONS)
        self._player_cookies: dict[str, None] = {}
        self._streams: set[object] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        if refusal := _refusal_of_size(request):
            return await _refuse(*refusal, request, send)
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                body = await request.body()
        except TimeoutError:
            return await _refuse(408, "That request took too long to arrive.", request, send)
        except ClientDisconnect:
            return None
        allowance = self._allowance_for(request)
        no_stream_left = scope["path"].endswith("/live") and len(self._streams) >= MAX_STREAMS
        if no_stream_left or not allowance.take():
            return await _refuse(429, "Muster is busy. Try again in a moment.", request, send)
        return await self._serve(request, body, allowance, send)

    def _allowance_for(self, request: Request) -> _Allowance:
        if request.scope["path"].startswith("/static/"):
            return self._static_files
        is_player = request.headers.get("cookie") in self._player_cookies
        return self._players if is_player else self._strangers

    async def _serve(
        self, request: Request, body: bytes, allowance: _Allowance, send: Send
    ) -> None:
        unread: list[Message] = [{"type": "http.request", "body": body}]
        this_request = object()

        async def receive_again() -> Message:
            return unread.pop() if unread else await request.receive()

        async def send_and_count(message: Message) -> None:
            if message["type"] == "http.response.start":
                allowance.running.discard(this_request)  # A stream lasts, but does no work.
                self._note_whether_player(request, message["status"])
            await send(message)

        allowance.running.add(this_request)
        if request.scope["path"].endswith("/live"):
            self._streams.add(this_request)
        try:
            await self._site(request.scope, receive_again, send_and_count)
        finally:
            allowance.running.discard(this_request)
            self._streams.discard(this_request)

    def _note_whether_player(self, request: Request, status: int) -> None:
        cookies, known = request.headers.get("cookie", ""), self._player_cookies
        if status == 403:
            known.pop(cookies, None)
        elif status == 200 and request.scope["path"].startswith("/player"):
            known[cookies] = None
            if len(known) > _REMEMBERED_BROWSERS:
                del known[next(iter(known))]


def _refusal_of_size(request: Request) -> tuple[int, str] | None:
    scope, headers = request.scope, request.headers
    head = [scope["raw_path"], scope["query_string"], *(name + text for name, text in headers.raw)]
    if sum(map(len, head)) > MAX_HEADER_BYTES:
        return 431, "That request's address and headers are too long."
    if "transfer-encoding" in headers:
        return 411, "A request must state its length."
    with suppress(ValueError):
        if int(headers.get("content-length", 0)) <= MAX_BYTES:
            return None
    return 413, f"That is larger than the limit of {MAX_BYTES:,} bytes."


async def _refuse(status: int, message: str, request: Request, send: Send) -> None:
    await asyncio.sleep(REFUSAL_DELAY_SECONDS)
    # Any other refusal leaves a body unread, which only closing the connection gets rid of.
    busy = {"Retry-After": "2", REFUSAL_HEADER: "busy"}
    headers = {"Cache-Control": "no-store"} | (busy if status == 429 else {"Connection": "close"})
    await PlainTextResponse(message, status, headers)(request.scope, request.receive, send)
