"""Routes that cannot be declared without saying who may use them.

Each request has a thread of its own, so a handler is a plain function that may wait or be slow.
"""

import asyncio
from collections.abc import Callable
from functools import partial

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from muster.app.game import Play
from muster.app.seats.links import Seat
from muster.web.serving.entrances import is_from_this_computer
from muster.web.serving.open_campaign import OpenCampaign
from muster.web.serving.sessions import Role, renew_cookie, seated, seated_or_recovering
from muster.web.serving.threads import in_thread
from muster.web.visit import Visit

Handler = Callable[[Visit], Response]
Command = Callable[[Visit, Play], str | None]


class Routes(list[Route]):
    """Routes under `/referee` or `/player`, open to that role alone.

    With `while_damaged`, they are the referee's, and stay open when the campaign file is damaged.
    With `local_only`, they answer only on the computer that runs Muster.
    """

    def __init__(
        self, role: Role, while_damaged: bool = False, under: str = "", local_only: bool = False
    ) -> None:
        self._role = role
        self._while_damaged = while_damaged
        self._local_only = local_only
        self._under = under or f"/{role}"

    def get(self, path: str) -> Callable[[Handler], Handler]:
        return lambda handler: self._add("GET", path, handler)

    def post(self, path: str) -> Callable[[Handler], Handler]:
        return lambda handler: self._add("POST", path, handler)

    def command(self, path: str, name: str) -> Callable[[Command], Handler]:
        """Declare a form that runs one command of play. It may return the address to go to next."""

        def add(command: Command) -> Handler:
            def handler(visit: Visit) -> Response:
                referee = visit.seat.referee
                dice = visit.dice if referee else ()
                with visit.game.command(name, dice, "browser" if referee else "phone") as play:
                    then = command(visit, play)
                    if play.dice.unused:
                        play.notices.append("You gave more real dice than were needed.")
                return visit.done(play, then)

            return self._add("POST", path, handler)

        return add

    def _seat(self, request: Request, open_campaign: OpenCampaign) -> Seat | None:
        if self._role == "referee":
            # The recovery tokens must be up to date in case the file is lost.
            open_campaign.auto_backup.recovery_tokens.refresh()
        if self._while_damaged:
            return seated_or_recovering(request, open_campaign)
        return seated(request, open_campaign.game, self._role)

    def _add(self, method: str, path: str, handler: Handler) -> Handler:
        async def endpoint(request: Request) -> Response:
            open_campaign: OpenCampaign = request.app.state.open_campaign
            if self._local_only and not is_from_this_computer(request.scope):
                raise HTTPException(403)
            seat = await in_thread(lambda: self._seat(request, open_campaign))
            if not seat:
                raise HTTPException(403)
            if request.headers.get("muster-campaign", open_campaign.id) != open_campaign.id:
                raise HTTPException(409, "This page's campaign is no longer open. Reload the page.")
            if method == "GET":
                visit = Visit(request, open_campaign, seat, request.query_params)
                response = await in_thread(partial(handler, visit))
                renew_cookie(request, self._role, response)
                return response
            async with request.form(max_files=2, max_fields=2000) as form:
                visit = Visit(request, open_campaign, seat, form)
                watching = asyncio.create_task(_watch_for_disconnect(visit))
                try:
                    response = await in_thread(partial(_once, handler, visit))
                finally:
                    watching.cancel()
            open_campaign.watcher.nudge()
            return response

        self.append(Route(self._under + path, endpoint, methods=[method]))
        return handler


async def _watch_for_disconnect(visit: Visit) -> None:
    """Mark the visit abandoned if its browser leaves, unless its ticket will be sent again."""
    while (await visit.request.receive())["type"] != "http.disconnect":
        pass
    visit.abandoned = "muster-ticket" not in visit.request.headers


def _once(handler: Handler, visit: Visit) -> Response:
    """Act once on a form's ticket, which `static/sending.js` sends with its age in ms."""
    ticket, _, age = visit.request.headers.get("muster-ticket", "")[:80].partition(" ")
    if not age.isdecimal():
        return handler(visit)
    key = (visit.seat.id, visit.request.url.path, ticket)
    return visit.open_campaign.answers.once(key, int(age) / 1000, lambda: handler(visit))
