"""Telling a browser when its page has changed. It then fetches the page again."""

import asyncio
from collections.abc import AsyncIterator, Callable

from sse_starlette import EventSourceResponse
from starlette.responses import Response

from muster.app.seats import Seat
from muster.rules.errors import MusterError
from muster.web.routing import Role, seated
from muster.web.visit import Visit

# The terminal writes to the file without telling the server, so each stream looks for itself.
LOOK_EVERY_SECONDS = 0.08


def stream(visit: Visit, role: Role, seen_by: Callable[[Seat], object]) -> Response:
    """A signal is sent only when what `seen_by` returns is different, and carries nothing.

    So a secret event, which changes nothing that a player sees, sends that player nothing. The
    first signal is sent at once, which is how a browser catches up after a sleep or a restart.
    """

    async def signals() -> AsyncIterator[str]:
        stamp = shown = None
        while not visit.venue.closing:
            try:
                latest = visit.venue.stamp()
                if latest != stamp:
                    stamp = latest
                    seat = seated(visit.request, role)
                    if not seat:
                        yield "changed"
                        return
                    view = seen_by(seat)
                    if view != shown:
                        shown = view
                        yield "changed"
            except (MusterError, OSError):
                return  # The browser reconnects, and is then told what is wrong with the file.
            await asyncio.sleep(LOOK_EVERY_SECONDS)

    return EventSourceResponse(signals())
