"""The three sockets that a request can arrive on. Trust goes by the socket, and by nothing else.

A proxy's requests come from this computer's own address, and anyone can write any header, so
neither says who is asking.
"""

from typing import Literal

from starlette.types import ASGIApp, Receive, Scope, Send

Entrance = Literal["this computer", "local network", "public"]
_KEY = "muster.entrance"


def entrance_of(scope: Scope) -> Entrance:
    """Return the socket that a request came by. One that `through` has not marked is local."""
    entrance: Entrance = scope.get(_KEY, "this computer")
    return entrance


def is_from_this_computer(scope: Scope) -> bool:
    return entrance_of(scope) == "this computer"


def is_public(scope: Scope) -> bool:
    return entrance_of(scope) == "public"


def through(entrance: Entrance, site: ASGIApp) -> ASGIApp:
    """Wrap the site so that every request is marked as having come by this entrance."""
    scheme = "https" if entrance == "public" else "http"

    async def marked(scope: Scope, receive: Receive, send: Send) -> None:
        await site({**scope, _KEY: entrance, "scheme": scheme}, receive, send)

    return marked
