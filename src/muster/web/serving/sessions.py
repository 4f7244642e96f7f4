"""The cookies that keep a browser signed in.

Several campaigns may be served in turn at one address, so a cookie holds a session for each that
the browser has joined, the latest first. A campaign knows only its own among them.

A browser may also hold several seats in one campaign. All but the latest are marked as set aside,
and serve only a tab that names them (`static/seat.js`).
"""

from collections.abc import Iterable, Iterator
from typing import Literal

from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from muster.app.files.backups import UNREADABLE
from muster.app.game import Game
from muster.app.seats import addresses
from muster.app.seats.links import Seat, referee_session, seat_for, seat_of, server_session, sign_in
from muster.web.serving.entrances import is_from_this_computer, is_public
from muster.web.serving.open_campaign import OpenCampaign

Role = Literal["referee", "player"]
ROLES: tuple[Role, ...] = ("referee", "player")

MAX_SESSIONS = 40
_YEAR_SECONDS = 365 * 24 * 60 * 60
RECOVERY_SEAT = Seat(0, True, True, "Referee", None, None)
_ASIDE = "~"
_INVALID_LINK = (
    "This link does not work any more, or the referee has another campaign open. Ask the referee."
)


def role_of(seat: Seat) -> Role:
    return "referee" if seat.referee else "player"


def _cookie_name(request: Request, role: Role) -> str:
    """Return the role's own cookie name, so that a referee can also try a player's link.

    Browsers share cookies between ports, so the port keeps two servers apart.
    """
    if is_public(request.scope):  # With this prefix, no neighbouring host name can set it.
        return f"__Host-muster_{role}_{request.url.port or 443}"
    return f"muster_{role}_{request.url.port or 80}"


def _may_hold(request: Request, role: Role) -> bool:
    return role == "player" or not is_public(request.scope)


def _sessions(request: Request, role: Role) -> list[str]:
    cookie = request.cookies.get(_cookie_name(request, role))
    return cookie.split(".")[:MAX_SESSIONS] if cookie and _may_hold(request, role) else []


def seated(request: Request, game: Game, role: Role) -> Seat | None:
    """Return the seat that the requesting tab is signed in to, if any."""
    if role == "player" and (number := _seat_named(request)):
        sessions = (session.removeprefix(_ASIDE) for session in _sessions(request, role))
        return next((seat for seat in _seats(game, sessions, role) if str(seat.id) == number), None)
    return latest_seat(request, game, role)


def latest_seat(request: Request, game: Game, role: Role) -> Seat | None:
    return next(_seats(game, _sessions(request, role), role), None)


def _seats(game: Game, sessions: Iterable[str], role: Role) -> Iterator[Seat]:
    seats = (seat_of(game, session) for session in sessions)
    return (seat for seat in seats if seat and role_of(seat) == role)


def _seat_named(request: Request) -> str | None:
    referrer = request.headers.get("referer", "").partition("?")[2]
    return request.query_params.get("seat") or QueryParams(referrer).get("seat")


def has_recovery_token(request: Request, open_campaign: OpenCampaign) -> bool:
    return any(
        map(open_campaign.auto_backup.recovery_tokens.accepts, _sessions(request, "referee"))
    )


def seated_or_recovering(request: Request, open_campaign: OpenCampaign) -> Seat | None:
    """Return the referee's seat, even if the file is too damaged to say who the referee is."""
    try:
        return seated(request, open_campaign.game, "referee")
    except UNREADABLE:
        return RECOVERY_SEAT if has_recovery_token(request, open_campaign) else None


def keep_referee_in(request: Request, game: Game, response: Response) -> None:
    """Sign the referee in again, if a restore has removed their session."""
    if not seated(request, game, "referee"):
        _add_referee_session(request, response, referee_session(game))


def admit_referee(request: Request, open_campaign: OpenCampaign, response: Response) -> str:
    """Sign in whoever started Muster, with no link. Return the page to go to."""
    try:
        if seated(request, open_campaign.game, "referee"):
            return "/referee"
        session, page = server_session(open_campaign.game), "/referee"
    except UNREADABLE:
        session, page = open_campaign.auto_backup.recovery_tokens.issue(), "/referee/backups"
    _add_referee_session(request, response, session)
    return page


def renew_cookie(request: Request, role: Role, response: Response) -> None:
    """Give the sign-in another year, whenever a page is opened.

    What a page's script fetches is left out. Its answer could arrive just after another tab has
    signed in, and would put the older cookie back.
    """
    headers = request.headers
    from_script = "referer" in headers and "text/html" not in headers.get("accept", "")
    sessions = _sessions(request, role)
    if sessions and not from_script and "set-cookie" not in response.headers:
        _set_cookie(request, response, role, sessions)


def take_seat(request: Request, open_campaign: OpenCampaign) -> Response | None:
    """Sign in with a link. Returns None if the visitor must first press the link's button."""
    token, tokens = request.path_params["token"], open_campaign.auto_backup.recovery_tokens
    if request.method == "POST":  # A link made in the terminal has had no address until now.
        addresses.changed(open_campaign.id, open_campaign.network.addresses)
    try:
        return _sign_in(request, open_campaign.game, token)
    except UNREADABLE:
        tokens.refresh()
        if is_public(request.scope) or not tokens.accepts(token):
            raise
    # No session can be stored, so the link stands in for one.
    response = RedirectResponse("/referee/backups", 303)
    _add_referee_session(request, response, token)
    return response


def _sign_in(request: Request, game: Game, token: str) -> Response | None:
    """Sign in to the link's seat. Any other player's seat in this campaign is set aside."""
    if not (seat := seat_for(game, token)) or not _may_hold(request, role_of(seat)):
        raise HTTPException(403, _INVALID_LINK)
    role = role_of(seat)
    held = {each: seat_of(game, each.removeprefix(_ASIDE)) for each in _sessions(request, role)}
    # A session that still works is kept, since a copy of this campaign may know it too.
    own = [each.removeprefix(_ASIDE) for each, its in held.items() if its and its.id == seat.id]
    if not own:
        # Chat programs fetch a link to make a preview. They cannot reach this computer's socket.
        at_once = request.method == "GET" and seat.referee and is_from_this_computer(request.scope)
        if request.method != "POST" and not at_once:
            return None
        if not (signed_in := sign_in(game, token)):
            raise HTTPException(403, _INVALID_LINK)
        own = [signed_in[1]]
    others = [each for each, its in held.items() if its and its.id != seat.id]
    aside = [_ASIDE + each.removeprefix(_ASIDE) for each in others if role == "player"]
    kept = own + aside + [each for each, its in held.items() if not its]
    # Otherwise a link opened from one seat's page would lead back to that seat.
    named = f"?seat={seat.id}" if role == "player" and _seat_named(request) else ""
    response = RedirectResponse(f"/{role}{named}", 303)
    _set_cookie(request, response, role, kept)
    return response


def _add_referee_session(request: Request, response: Response, session: str) -> None:
    _set_cookie(request, response, "referee", [session, *_sessions(request, "referee")])


def _set_cookie(request: Request, response: Response, role: Role, sessions: list[str]) -> None:
    name, value = _cookie_name(request, role), ".".join(sessions[:MAX_SESSIONS])
    # Lax and not Strict, which would drop the cookie when the link is opened from a message.
    secure = is_public(request.scope)
    response.set_cookie(name, value, _YEAR_SECONDS, secure=secure, httponly=True, samesite="lax")
