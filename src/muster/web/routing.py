"""Routes that cannot be declared without saying who may use them."""

from collections.abc import Awaitable, Callable
from inspect import isawaitable
from typing import Literal

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from muster.app.game import Play
from muster.app.seats import Seat, seat_of
from muster.web.visit import Venue, Visit

Role = Literal["referee", "player"]
Handler = Callable[[Visit], Response | Awaitable[Response]]
Command = Callable[[Visit, Play], str | None]


def cookie_name(request: Request, role: Role) -> str:
    """One for each role, so that a referee can try a player's link and stay signed in.

    Browsers share cookies between ports, so the port keeps two campaigns apart.
    """
    return f"muster_{role}_{request.url.port or 80}"


def seated(request: Request, role: Role) -> Seat | None:
    venue: Venue = request.app.state.venue
    session = request.cookies.get(cookie_name(request, role))
    seat = seat_of(venue.game, session) if session else None
    return seat if seat and seat.referee == (role == "referee") else None


class Routes(list[Route]):
    """Routes under `/referee` or `/player`, open to that role alone."""

    def __init__(self, role: Role) -> None:
        self._role = role

    def get(self, path: str) -> Callable[[Handler], Handler]:
        return lambda handler: self._add("GET", path, handler)

    def post(self, path: str) -> Callable[[Handler], Handler]:
        return lambda handler: self._add("POST", path, handler)

    def command(self, path: str, name: str) -> Callable[[Command], Handler]:
        """A form that runs one command of play. It may return the address to go on to."""

        def add(command: Command) -> Handler:
            def handler(visit: Visit) -> Response:
                with visit.game.command(name, visit.dice if visit.seat.referee else ()) as play:
                    then = command(visit, play)
                    if play.dice.unused:
                        play.notices.append("There were more real dice than throws.")
                return visit.done(play, then)

            return self._add("POST", path, handler)

        return add

    def _add(self, method: str, path: str, handler: Handler) -> Handler:
        async def endpoint(request: Request) -> Response:
            seat = seated(request, self._role)
            if not seat:
                raise HTTPException(403)
            async with request.form(max_files=2, max_fields=2000) as form:
                fields = form if method == "POST" else request.query_params
                response = handler(Visit(request, request.app.state.venue, seat, fields))
                return await response if isawaitable(response) else response

        self.append(Route(f"/{self._role}{path}", endpoint, methods=[method]))
        return handler
