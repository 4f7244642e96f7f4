"""Telling a browser when its page has changed. It then fetches the page again."""

from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, suppress
from functools import partial

from sse_starlette import EventSourceResponse
from starlette.requests import Request
from starlette.responses import Response

from muster.app.seats.links import Seat
from muster.rules.errors import MusterError
from muster.web.serving.open_campaign import OpenCampaign
from muster.web.serving.sessions import role_of, seated
from muster.web.serving.threads import in_thread

# `static/stream.js` treats a longer silence as a dead connection.
PING_SECONDS = 10


def stream(
    request: Request,
    open_campaign: OpenCampaign,
    seat: Seat,
    seen_by: Callable[[Seat], object] | None = None,
    shows_drafts: Callable[[], bool] = lambda: False,
) -> Response:
    """A signal carries nothing. With `seen_by`, it is sent only when what that returns differs.

    So a secret event, which changes nothing that a player sees, sends that player nothing. The
    first signal is sent at once, which is how a browser catches up after a sleep or a restart.
    A change to the drafts alone is looked at only while the page `shows_drafts`.
    """

    def current_view(stamp: object) -> object:
        """Returns None once the browser is signed out."""
        now = seated(request, open_campaign.game, role_of(seat))
        return now and (seen_by(now) if seen_by else stamp)

    async def signals() -> AsyncIterator[str]:
        shown = shared = None
        # The browser reconnects, and is then told what is wrong with the file.
        with suppress(MusterError, OSError):
            async with aclosing(open_campaign.watcher.changes()) as changes:
                async for stamp in changes:
                    if open_campaign.closing:
                        return
                    assert isinstance(stamp, tuple)
                    # The second part of a stamp is that of the drafts.
                    if seen_by and stamp[0] == shared and not shows_drafts():
                        continue
                    shared = stamp[0]
                    view = await in_thread(partial(current_view, stamp))
                    if view is None:
                        yield "changed"
                        return
                    if view != shown:
                        shown = view
                        yield "changed"

    return EventSourceResponse(signals(), ping=PING_SECONDS)
