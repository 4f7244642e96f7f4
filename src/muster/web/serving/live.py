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
    home_page: Callable[[Seat], str] | None = None,
) -> Response:
    """Send an empty signal at each change or, for a player, only when their `home_page` differs.

    So a secret event, which changes nothing that a player sees, sends that player nothing. The
    first signal is sent at once, which is how a browser catches up after a sleep or a restart.
    """

    def current_view(stamp: object) -> object:
        """Return what is compared with the last signal, or None if the browser is signed out."""
        now = seated(request, open_campaign.game, role_of(seat))
        return now and (home_page(now) if home_page else stamp)

    async def signals() -> AsyncIterator[str]:
        pages, shown, campaign = open_campaign.home_pages, None, None
        # The browser reconnects, and is then told what is wrong with the file.
        with suppress(MusterError, OSError):
            async with aclosing(open_campaign.watcher.changes()) as changes:
                async for stamp in changes:
                    if open_campaign.closing:
                        return
                    only_drafts, campaign = stamp.campaign == campaign, stamp.campaign
                    if only_drafts and home_page and not pages.depends_on_drafts(seat):
                        continue
                    view = await in_thread(partial(current_view, stamp))
                    if view is None:
                        yield "changed"
                        return
                    if view != shown:
                        shown = view
                        yield "changed"

    return EventSourceResponse(signals(), ping=PING_SECONDS)
