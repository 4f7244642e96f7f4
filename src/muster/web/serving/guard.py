"""What every request must pass before it reaches a route, and what every response carries."""

from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from muster.app.files import backups
from muster.web.serving.entrances import entrance_of, is_public
from muster.web.serving.network import Network, own_names
from muster.web.serving.public_address import CHECK_PATH, REFUSAL_HEADER

MAX_REFEREE_BYTES = 2_000_000
MAX_OTHER_BYTES = 10_000

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
# The first parts of all the paths that answer at the public address.
PUBLIC_PATHS = {"/", "/join", "/notice", "/player", "/static", CHECK_PATH}
_FORWARDING_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via", "cf-connecting-ip")


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                # Going back must show the campaign as it is, and never a form from an earlier step.
                if not scope["path"].startswith("/static/") or "cache-control" not in headers:
                    headers["Cache-Control"] = "no-store"
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal(scope)
        await (refusal or self._app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        network: Network = scope["app"].state.open_campaign.network
        if entrance_of(scope) not in network.admitted:  # Its socket is being closed.
            return PlainTextResponse("The referee has shut phones out for now.", 403)
        if is_public(scope):
            ours = f"https://{host}" == network.public_url
        elif any(name.startswith(_FORWARDING_HEADERS) for name in headers):
            message = "A proxy cannot use this port. Use the public port shown on the Players page."
            return PlainTextResponse(message, 403, {REFUSAL_HEADER: "forwarded"})
        else:
            ours = _is_this_machine(host, "local network" in network.admitted)
        if not ours:
            message = "Muster does not answer at this address. Ask the referee for a new link."
            return PlainTextResponse(message, 400, {REFUSAL_HEADER: "host"})
        if is_public(scope) and "/".join(scope["path"].split("/")[:2]) not in PUBLIC_PATHS:
            return PlainTextResponse("Only players' pages are available at this address.", 403)
        if scope["method"] in ("GET", "HEAD"):
            return None
        if headers.get("origin") != f"{scope['scheme']}://{host}":
            return PlainTextResponse("Changes can come only from Muster's own pages.", 403)
        length = headers.get("content-length", "")
        if not length.isdecimal() or "transfer-encoding" in headers:
            return PlainTextResponse("A request must state its length.", 411)
        limit = MAX_REFEREE_BYTES if scope["path"].startswith("/referee/") else MAX_OTHER_BYTES
        if scope["path"] in ("/referee/backups/upload", "/campaigns/upload"):
            limit = backups.MAX_BYTES
        if int(length) > limit:
            return PlainTextResponse(f"That is larger than the limit of {limit:,} bytes.", 413)
        return None


def _is_this_machine(host: str, lan: bool) -> bool:
    """Check the Host header, since another site can point its own name at this computer."""
    name, _, port = host.rpartition(":")
    name = (name if port.isdecimal() else host).strip("[]").lower()
    try:
        return ip_address(name).is_loopback or lan
    except ValueError:
        return name == "localhost" or (lan and name in own_names())
