"""The whole site: its routes, and the few pages that need no sign-in."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from pkgutil import iter_modules
from threading import Lock

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from muster.web import player, referee
from muster.web.errors import EXPECTED_ERRORS, error_response
from muster.web.rendering import render
from muster.web.serving.entrances import is_from_this_computer, is_public
from muster.web.serving.guard import Guard
from muster.web.serving.open_campaign import OpenCampaign
from muster.web.serving.public_address import CHECK_PATH
from muster.web.serving.sessions import ROLES, latest_seat, take_seat
from muster.web.serving.single_use import SingleUseTokens, is_single_use
from muster.web.serving.static_files import static_file
from muster.web.serving.switcher import CampaignSwitcher, switcher_for
from muster.web.serving.threads import in_thread

_USED_UP = "This address works only once, just after Muster starts. Start Muster again to sign in."


def make_site(open_campaign: OpenCampaign, switcher: CampaignSwitcher | None = None) -> Starlette:
    site = Starlette(
        routes=[
            Route("/", _root),
            Route("/join/{token}", _join, methods=["GET", "POST"]),
            Route("/notice", _notice),
            Route("/static/{name:path}", static_file),
            Route(CHECK_PATH, _proof),
            *_page_routes(),
        ],
        middleware=[Middleware(Guard)],
        exception_handlers=dict.fromkeys(EXPECTED_ERRORS, error_response),
    )
    site.state.open_campaign, site.state.switcher = open_campaign, switcher
    site.state.switching = Lock()
    # Whoever serves the site replaces these two.
    site.state.single_use, site.state.stop = None, lambda: None
    return site


@contextmanager
def backing_up(site: Starlette) -> Iterator[Starlette]:
    """Check and back up whichever campaign the site has open, until the block ends."""
    site.state.open_campaign.auto_backup.__enter__()
    try:
        yield site
    finally:
        with site.state.switching:
            site.state.open_campaign.auto_backup.__exit__()


def _page_routes() -> Iterator[Route]:
    for package in (referee, player):
        for module in iter_modules(package.__path__, f"{package.__name__}."):
            yield from getattr(import_module(module.name), "routes", ())


def _role_held(request: Request) -> str | None:
    game = request.app.state.open_campaign.game
    return next((role for role in ROLES if latest_seat(request, game, role)), None)


async def _root(request: Request) -> Response:
    if role := await in_thread(partial(_role_held, request)):
        return RedirectResponse(f"/{role}", 303)
    if switcher_for(request):
        return RedirectResponse("/campaigns", 303)
    raise HTTPException(403)


async def _join(request: Request) -> Response:
    """Exchange a link for a cookie, or show the button that does so."""
    token = request.path_params["token"]
    if is_single_use(token):
        return _redeem(request, token)
    switcher: CampaignSwitcher | None = request.app.state.switcher
    if switcher and switcher.accepts(request, token):
        return await in_thread(partial(switcher.sign_in, request))
    seated = await in_thread(partial(take_seat, request, request.app.state.open_campaign))
    return seated or HTMLResponse(render("join", link=request.url.path))


def _redeem(request: Request, token: str) -> Response:
    tokens: SingleUseTokens | None = request.app.state.single_use
    if tokens and is_from_this_computer(request.scope) and (link := tokens.redeem(token)):
        return RedirectResponse(link, 303)
    raise HTTPException(403, _USED_UP)


async def _notice(request: Request) -> Response:
    return HTMLResponse(render("notice"))


async def _proof(request: Request) -> Response:
    """Answer the Players page's check that the public address leads to this very server."""
    public = request.app.state.open_campaign.network.public
    if not public or not is_public(request.scope):
        raise HTTPException(403)
    return PlainTextResponse(public.proof)
